import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from nappy.engine.area_scene import AreaScene, Counter
from nappy.ui.areas.canvas import AreaCanvas
from tests.made_up_maps import hexes


@pytest.fixture
def shown(qtbot):
    def canvas_of(scene):
        canvas = AreaCanvas(scene)
        qtbot.addWidget(canvas)
        canvas.resize(700, 500)
        canvas.show()
        qtbot.waitUntil(lambda: canvas.finished)
        return canvas

    return canvas_of


def test_a_counter_is_found_where_it_is_seen_after_a_pan(isle, shown, qtbot):
    counter = Counter((1,), "Eastmark", "Red", "corps")
    canvas = shown(AreaScene(isle, counters=(counter,)))
    before = canvas.placed()[0].rect.center()
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=QPoint(300, 50))
    QTest.mouseMove(canvas, QPoint(200, 80))
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=QPoint(200, 80))
    qtbot.waitUntil(lambda: canvas.finished)
    after = before + QPointF(-100, 30)
    assert (canvas.counter_at(before), canvas.counter_at(after)) == (None, counter)
    assert canvas.grab().toImage().pixelColor((after + QPointF(0, 15)).toPoint()).lightness() < 120


def test_the_key_can_be_shut_down(isle, shown):
    canvas = shown(AreaScene(isle))
    keyed = canvas.grab().toImage()
    canvas.toggle_key()
    assert canvas.grab().toImage() != keyed


def test_a_hex_can_be_zoomed_to_a_comfortable_size(shown):
    canvas = shown(AreaScene(hexes(20, 12)))
    canvas.zoom(1000)
    assert 150 < canvas.view.rect_of(canvas.map.areas[0].shape.bounds).height() < 300
