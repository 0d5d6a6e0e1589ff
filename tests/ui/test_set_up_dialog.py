import pypdfium2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest

from nappy.engine.scene import Marker, Scene
from nappy.table.tabletop import Tabletop
from nappy.ui.dialogs import printing
from nappy.ui.dialogs.printing import SetUpDialog

SCENE = Scene(Tabletop(72, 48), ("French",), (Marker(1, (10, 20), "infantry", 0, "Morand"),))


@pytest.fixture
def dialog(qtbot, tmp_path):
    dialog = SetUpDialog(None, SCENE, "Club night", tmp_path, metric=True)
    dialog.show()
    settle(qtbot, dialog)
    yield dialog
    dialog.close()


def settle(qtbot, dialog):
    qtbot.waitUntil(lambda: not (dialog.worker.busy or dialog.notices.worker.busy), timeout=60_000)


def click(qtbot, dialog, button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    settle(qtbot, dialog)


def test_the_preview_follows_the_choice_and_is_what_gets_saved(qtbot, dialog, tmp_path, monkeypatch):
    assert dialog.page_label.text() == "Page 1 of 2" and not dialog.sheet.pixmap().isNull()
    QTest.keyClick(dialog.tiling, Qt.Key.Key_Down)
    settle(qtbot, dialog)
    click(qtbot, dialog, dialog.next)
    assert dialog.page_label.text() == "Page 2 of 6"
    monkeypatch.setattr(printing, "ask_where", lambda parent, question, suggested, kinds: suggested)
    click(qtbot, dialog, dialog.save)
    document = pypdfium2.PdfDocument(tmp_path / "Set-up sheet.pdf")
    assert len(document) == 6
    assert "25.4 cm E, 50.8 cm N" in document[5].get_textpage().get_text_range()


def test_the_printer_gets_the_pages_on_their_side(qtbot, dialog, tmp_path, monkeypatch):
    def print_to_a_file(choosing):
        choosing.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return True

    monkeypatch.setattr(QPrintDialog, "exec", print_to_a_file)
    click(qtbot, dialog, dialog.print)
    document = pypdfium2.PdfDocument(tmp_path / "printed.pdf")
    assert len(document) == 2 and document[0].get_width() > document[0].get_height()


def test_a_file_that_cannot_be_written_is_reported(qtbot, dialog, tmp_path):
    dialog.save_as(tmp_path / "missing" / "sheet.pdf")
    settle(qtbot, dialog)
    assert dialog.notices.isVisible() and "sheet.pdf" in dialog.notices.words.text()
