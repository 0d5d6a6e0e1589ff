"""A club night from the first screen to the next, with real mouse and key events."""

import pypdfium2
from PySide6.QtPrintSupport import QPrinter
from pytest import approx

from nappy.ui.dialogs.printing import PrintWindow
from tests.tables import get, verdict


def along(hands, inches, start="Kovno", end="Vilna"):
    board = hands.game.position.board
    point = board.roads.way(board.tabletop.place(start).at, board.tabletop.place(end).at).interpolate(inches)
    return point.x, point.y


def markers(hands):
    return {marker.label: marker for marker in hands.screen.canvas.scene.markers}


def pdf_text(path):
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def test_a_referee_marches_east_drops_barrels_prints_and_comes_back(launch, tmp_path):
    hands = launch()
    hands.press("Russia 1812")
    screen = hands.screen
    assert {marker.side for marker in screen.canvas.scene.markers} == {0, 1}
    screen.canvas.frame((10, 80, 85, 125))

    hands.press("March")
    head = along(hands, 24, "Vilna", "Minsk")
    hands.pull(get(hands.game, "Friant").at, along(hands, 14), head)
    assert markers(hands)["Friant"].status == "out"
    assert "out of supply" in screen.status.warning.text()
    assert hands.game.history.done == 0
    hands.let_go(head)
    assert hands.game.history.done == 1
    assert not verdict(hands.game, "Friant").in_supply
    assert screen.roster.groups["French", "I Corps"].text(1) == "0/6"

    hands.press("Depot")
    behind = along(hands, 9, "Vilna", "Minsk")
    ranges = len(screen.canvas.scene.zones)
    hands.hover(behind)
    assert markers(hands)["Barrel 1"].ghost
    assert markers(hands)["Friant"].status != "out"
    assert len(screen.canvas.scene.zones) > ranges
    hands.click(behind)
    assert verdict(hands.game, "Friant").supplier == get(hands.game, "Barrel 1").id

    hands.press("Select")
    hands.click(get(hands.game, "Friant").at)
    assert screen.piece.name.text() == "Friant"
    assert screen.piece.headline.text().startswith("In supply")
    assert screen.piece.source.text() == 'Barrel 1 gives 24.0"'
    *legs, total = (float(row[2].rstrip('"')) for row in screen.piece.legs.rows)
    assert screen.piece.legs.rows[0][0] == "road"
    assert sum(legs) == approx(total, abs=0.15) == approx(verdict(hands.game, "Friant").cost, abs=0.15)
    assert "route" in [line.style for line in screen.canvas.scene.lines]

    hands.press("Print…")
    preview = hands.dialog(PrintWindow)
    assert preview.page_label.text().startswith("Page 1 of")
    assert not preview.sheet.pixmap().isNull()
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    preview.print_on(printer)
    hands.settle()
    assert all(words in pdf_text(tmp_path / "printed.pdf") for words in ("Turn 1", "I Corps", "Barrel 1"))
    preview.close()

    left, path = hands.game.history, screen.client.path
    hands.window.close()
    hands = launch()
    hands.press(path.stem)
    assert hands.game.history == left
    assert "Barrel 1" in hands.window.notices.words.text()
    hands.menu("Edit", "Undo")
    assert "Barrel 1" not in markers(hands)
