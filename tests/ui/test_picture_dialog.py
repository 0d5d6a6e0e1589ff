import threading

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton, QWidget

from nappy.draw.common.squaring import squared
from nappy.ui.dialogs import picture
from nappy.ui.dialogs.picture import PictureDialog
from tests.photos import DOTS, Photo, click_on, dots_in, worst_miss

LEFT = Qt.MouseButton.LeftButton
PHOTO = Photo()
PATIENCE = 60_000


@pytest.fixture
def opened(qtbot):
    """Opens the dialog on a file. What it hands over collects in its `results`."""
    parent = QWidget()
    qtbot.addWidget(parent)

    def opened(path, size=PHOTO.size):
        dialog = PictureDialog(parent, size, path)
        results = dialog.results = []
        dialog.fitted.connect(lambda *result: results.append(result))
        dialog.resize(1240, 700)
        dialog.show()
        qtbot.waitUntil(dialog.progress.isHidden, timeout=PATIENCE)
        return dialog

    return opened


@pytest.fixture
def dialog(opened, tmp_path):
    return opened(PHOTO.save(tmp_path / "table.jpg"))


def press(dialog, words):
    QTest.mouseClick(next(b for b in dialog.findChildren(QPushButton) if b.text() == words), LEFT)


def type_in(box, text):
    box.selectAll()
    QTest.keyClicks(box, text)


def drag(dialog, start, end):
    start, end = (dialog.photo.to_screen(at).toPoint() for at in (start, end))
    QTest.mousePress(dialog.photo, LEFT, pos=start)
    QTest.mouseMove(dialog.photo, end)
    QTest.mouseRelease(dialog.photo, LEFT, pos=end)


def used(qtbot, dialog):
    results = dialog.results
    press(dialog, "Use this picture")
    qtbot.waitUntil(lambda: bool(results), timeout=PATIENCE)
    return results[0]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "orientation"), [("a.jpg", 6), ("a.png", 1), ("a.webp", 8)])
def test_four_clicks_in_any_order_square_a_photo(qtbot, opened, tmp_path, name, orientation):
    dialog = opened(PHOTO.save(tmp_path / name, orientation), size=(10, 10))
    assert not dialog.isModal()
    click_on(dialog, *(PHOTO.corners[number] for number in (2, 0, 1)))
    assert "1 click to go" in dialog.advice.text() and not dialog.use.isEnabled()
    click_on(dialog, PHOTO.corners[3])
    dialog.unit.setCurrentText("feet")
    type_in(dialog.across, "6")
    type_in(dialog.deep, "4")
    underlay, size = used(qtbot, dialog)
    assert size == (72, 48) and underlay.data.startswith(b"\xff\xd8")
    assert worst_miss(underlay) < 0.25


@pytest.mark.slow
def test_corners_may_lie_outside_the_photo(qtbot, opened, tmp_path):
    close = Photo(zoom=1.18)
    assert any(x > close.pixels[0] for x, _ in close.corners)
    dialog = opened(close.save(tmp_path / "close.jpg"))
    click_on(dialog, *close.corners)
    assert worst_miss(used(qtbot, dialog)[0]) < 0.25


def test_any_edge_can_be_north(qtbot, dialog):
    click_on(dialog, *PHOTO.corners)
    dialog.north.setCurrentText("the right edge")
    type_in(dialog.across, "4")
    type_in(dialog.deep, "6")
    found = dots_in(used(qtbot, dialog)[0])
    assert all(found[colour] == pytest.approx((48 - y, x), abs=0.25) for colour, (x, y) in DOTS.items())


def test_a_corner_dragged_across_another_is_refused_until_it_is_put_right(qtbot, dialog):
    north_west, north_east, *south = PHOTO.corners
    click_on(dialog, (300, 500), north_east, *south)
    drag(dialog, (300, 500), beyond := (1550, 300))
    assert "crossed" in dialog.advice.text() and not dialog.use.isEnabled()
    drag(dialog, beyond, north_west)
    assert worst_miss(used(qtbot, dialog)[0]) < 0.25


def test_zooming_and_panning_make_a_click_exact_and_keys_nudge_it(dialog):
    view, corner = dialog.photo, PHOTO.corners[0]
    at, keys = view.to_screen(corner), Qt.KeyboardModifier.NoModifier
    notches = QPoint(0, 12 * 120)
    wheel = QWheelEvent(
        at, at, QPoint(), notches, Qt.MouseButton.NoButton, keys, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(view, wheel)
    drag(dialog, corner, (corner[0] + 20, corner[1]))
    assert view.pins == [] and (view.to_screen(corner) - at - QPointF(100, 0)).x() > 0
    click_on(dialog, corner)
    [(x, y)] = view.pins
    assert (x, y) == pytest.approx(corner, abs=0.1)
    QTest.keyClick(view, Qt.Key.Key_Down)
    assert view.pins[0][0] == x and y < view.pins[0][1] < y + 0.1
    QTest.keyClick(view, Qt.Key.Key_Delete)
    assert view.pins == []


def test_two_points_and_their_distance_scale_a_scan(qtbot, dialog):
    QTest.mouseClick(dialog.by_scale, LEFT, pos=QPoint(8, dialog.by_scale.height() // 2))
    click_on(dialog, (200, 100), (1400, 1000))
    type_in(dialog.apart, "190,5")
    dialog.unit.setCurrentText("centimetres")
    underlay, size = used(qtbot, dialog)
    assert size == pytest.approx((80, 60), abs=0.25) and underlay.bounds == (0, 0, *size)


def test_a_change_of_unit_keeps_the_size_that_was_given(qtbot, dialog):
    dialog.unit.setCurrentText("centimetres")
    assert dialog.across.text() == "182.88 cm"
    click_on(dialog, *PHOTO.corners)
    assert used(qtbot, dialog)[1] == (72, 48)


def test_a_table_past_the_limit_is_refused(dialog):
    click_on(dialog, *PHOTO.corners)
    type_in(dialog.across, "600")
    assert "limit of 150,000" in dialog.advice.text() and not dialog.use.isEnabled()


@pytest.mark.parametrize(("data", "cause"), [(b"name,side", "not a JPEG"), (None, "No such file")])
def test_a_bad_file_is_named_and_another_can_be_chosen(qtbot, opened, tmp_path, monkeypatch, data, cause):
    path = tmp_path / "<b>table.jpg"
    if data:
        path.write_bytes(data)
    dialog = opened(path)
    assert path.name in dialog.advice.text() and cause in dialog.advice.text()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(PHOTO.save(path)), ""))
    press(dialog, "Choose a picture…")
    qtbot.waitUntil(lambda: "4 clicks to go" in dialog.advice.text(), timeout=PATIENCE)


@pytest.mark.slow
def test_cancel_stops_the_work_and_keeps_the_corners(qtbot, dialog, monkeypatch):
    begun, cancelled, finished = threading.Event(), threading.Event(), []

    def held_back(*arguments):
        begun.set()
        cancelled.wait(60)
        finished.append(squared(*arguments))

    click_on(dialog, *PHOTO.corners)
    with monkeypatch.context() as patch:
        patch.setattr(picture, "squared", held_back)
        press(dialog, "Use this picture")
        assert begun.wait(60) and dialog.progress.isVisible() and not dialog.use.isEnabled()
        press(dialog, "Cancel")
        cancelled.set()
        dialog.progress.worker.wait()
    QApplication.processEvents()
    assert finished == dialog.results == []
    assert worst_miss(used(qtbot, dialog)[0]) < 0.25
