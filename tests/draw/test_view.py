import pytest
from PySide6.QtCore import QPointF

from nappy.draw.common.view import View

VIEW = View(scale=10, left=5, top=40, width=300, height=200)


def test_north_is_up_and_every_conversion_agrees():
    assert VIEW.to_screen((7, 37)) == QPointF(20, 30)
    assert VIEW.transform().map(QPointF(7, 37)) == QPointF(20, 30)
    assert VIEW.to_table(QPointF(20, 30)) == (7, 37)
    assert VIEW.bounds() == (5, 20, 35, 40)


def test_zooming_keeps_the_spot_under_the_pointer():
    zoomed = VIEW.zoomed(2.5, QPointF(120, 45))
    assert zoomed.scale == 25
    assert zoomed.to_table(QPointF(120, 45)) == pytest.approx((17, 35.5))


def test_the_map_moves_with_a_pan():
    assert VIEW.panned(15, -5).to_screen((7, 37)) == QPointF(35, 25)


def test_resizing_keeps_the_centre():
    assert VIEW.resized(500, 100).to_table(QPointF(250, 50)) == (20, 30)


def test_fitting_centres_the_bounds_within_the_margin():
    view = View.fitting((0, 0, 72, 48), 760, 760, margin=20)
    assert view.to_screen((0, 48)) == QPointF(20, 140)
    assert view.to_screen((72, 0)) == QPointF(740, 620)


def test_a_point_can_be_fitted_in_no_room_at_all():
    assert View.fitting((3, 3, 3, 3), 0, 0, margin=10).scale > 0
