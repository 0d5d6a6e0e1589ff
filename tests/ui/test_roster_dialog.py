import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from nappy.formats.sheets import files
from nappy.host.game_host import host_new
from nappy.ui.play import roster_dialog
from nappy.ui.play.client import GameClient
from nappy.ui.play.roster_dialog import RosterDialog
from nappy.ui.widgets.notices import Notices
from tests.tables import game_of, piece
from tests.ui.encodings import answer, question

SOUND = (
    "June 1812\nUnit\tArmy\tType\tX\tY\tMen\n<b>Ney</b>\tFrench\tCav\t12,5\t36\t3500\nVictor\tFrench\tInf\n"
)
FAULTY = SOUND + "Blücher\tSwiss\tTank\t1\t1\nPlatov\tRussian\tCav\t1.234\t5\n"


@pytest.fixture
def client(qtbot, tmp_path):
    window = QWidget()
    qtbot.addWidget(window)
    client = GameClient(
        host_new(game_of(piece("Davout", "commander", 5)), tmp_path / "game.nappy"), Notices(window)
    )
    client.begin()
    yield client
    client.close()


@pytest.fixture
def dialog(client):
    dialog = RosterDialog(client.notices.parentWidget(), client)
    dialog.show()
    return dialog


@pytest.fixture
def settle(qtbot, client, dialog):
    lanes = client.worker, dialog.worker
    return lambda: qtbot.waitUntil(lambda: not any(worker.busy for worker in lanes), timeout=60_000)


@pytest.fixture
def bring_in(qtbot, client, dialog, settle):
    def bring_in():
        qtbot.mouseClick(dialog.import_button, Qt.MouseButton.LeftButton)
        settle()
        return [piece.name for piece in client.game.position.state.pieces]

    return bring_in


def shown(dialog, column):
    model = dialog.model
    return [model.index(row, column).data() for row in range(model.rowCount())]


def test_a_paste_is_previewed_and_added(qtbot, dialog, settle, bring_in):
    QGuiApplication.clipboard().setText(SOUND)
    with qtbot.waitActive(dialog):
        dialog.activateWindow()
    qtbot.keyClick(dialog.table, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert not dialog.isModal()
    assert shown(dialog, 4) == ['12.5" E, 36.0" N', ""]
    assert shown(dialog, 6)[1].startswith("In the tray")
    assert "&lt;b&gt;Ney" in dialog.model.index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
    assert "“June 1812”" in dialog.remarks.text()
    assert "not used: “Men”" in dialog.remarks.text()
    assert bring_in() == ["Davout", "<b>Ney</b>", "Victor"]


def test_a_workbook_replaces_the_pieces(tmp_path, dialog, settle, bring_in):
    (path := tmp_path / "armies.xlsx").write_bytes(files.write_xlsx([piece("Ney", "cavalry", 9)]))
    dialog.load(path)
    dialog.replacing.click()
    settle()
    assert bring_in() == ["Ney"]


def test_every_fault_is_shown_and_stops_the_import_until_left_out(dialog, settle, bring_in):
    dialog.paste(FAULTY)
    settle()
    dialog.only_faulty.click()
    assert shown(dialog, 0) == ["5", "6"]
    first, second = shown(dialog, 6)
    assert "✗ 'Swiss' is not a side" in first
    assert "✗ 'Tank' is not a kind" in first
    assert "may be a decimal or 1234" in second
    assert bring_in() == ["Davout"]
    dialog.leave_out.click()
    assert bring_in() == ["Davout", "<b>Ney</b>", "Victor"]


def test_another_roster_needs_consent_afresh(dialog, settle):
    dialog.paste(FAULTY)
    settle()
    dialog.leave_out.click()
    dialog.paste(FAULTY)
    settle()
    assert not dialog.import_button.isEnabled()


def test_an_unreadable_file_takes_the_last_preview_away(tmp_path, dialog, settle):
    dialog.paste(SOUND)
    settle()
    dialog.load(tmp_path / "gone.csv")
    settle()
    assert "gone.csv: " in dialog.verdict.text()
    assert not shown(dialog, 0)
    assert not dialog.import_button.isEnabled()


@pytest.mark.slow
def test_ten_thousand_rows_are_read_off_the_windows_thread(monkeypatch, dialog, settle):
    threads = set()

    def watched(job):
        return lambda *args: threads.add(threading.current_thread()) or job(*args)

    for module, name in ((roster_dialog, "pasted_roster"), (roster_dialog, "preview")):
        monkeypatch.setattr(module, name, watched(getattr(module, name)))
    dialog.paste("name,side,kind\n" + "Urn,French,urn\n" * 10_000)
    settle()
    assert "10,001 pieces is past the limit of 10,000" in dialog.verdict.text()
    dialog.replacing.click()
    settle()
    assert dialog.model.rowCount() == 10_000
    assert dialog.import_button.isEnabled()
    assert threads
    assert threading.main_thread() not in threads


def roster(tmp_path, name, encoding):
    path = tmp_path / f"{encoding}.csv"
    path.write_bytes(f"name;side;kind\n{name};French;Inf\nNey;French;Cav\n".encode(encoding))
    return path


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zajączek", "cp1250"),
        ("Šiaulių pulkas", "cp1257"),
        ("Ağa Paşa", "cp1254"),
        ("Υψηλάντης", "cp1253"),
        ("Платов", "cp1251"),
        ("東郷", "cp932"),
        ("Blücher", "utf-16-le"),
    ],
)
def test_the_user_picks_the_encoding_by_the_names(qtbot, dialog, settle, bring_in, tmp_path, name, encoding):
    dialog.load(roster(tmp_path, name, encoding))
    answer(qtbot, dialog, name)
    settle()
    assert bring_in() == ["Davout", name, "Ney"]


def test_an_encoding_is_remembered_for_the_same_names_and_can_be_corrected(qtbot, dialog, settle, tmp_path):
    polish = roster(tmp_path, "Zajączek", "cp1250")
    dialog.load(polish)
    answer(qtbot, dialog, "Zaj¹czek")
    settle()
    qtbot.mouseClick(dialog.encoding_button, Qt.MouseButton.LeftButton)
    answer(qtbot, dialog, "Zajączek")
    settle()
    polish.write_bytes(polish.read_bytes().replace(b"Ney", b"Murat"))
    dialog.load(polish)
    settle()
    assert shown(dialog, 1) == ["Zajączek", "Murat"]

    dialog.load(roster(tmp_path, "Υψηλάντης", "cp1253"))
    asked = question(qtbot, dialog)
    assert asked.choices.selectedItems()[0].text(0) == "Central European"
    qtbot.keyClick(asked, Qt.Key.Key_Escape)
    assert not dialog.import_button.isEnabled()
    assert "--encoding" not in dialog.verdict.text()


def test_no_encoding_is_chosen_for_the_user(qtbot, dialog, tmp_path):
    dialog.load(roster(tmp_path, "Zajączek", "cp1250"))
    asked = question(qtbot, dialog)
    qtbot.keyClick(asked.choices, Qt.Key.Key_Return)
    assert asked.isVisible() and "Click the line" in asked.trouble.text()


@pytest.fixture
def call(qtbot, dialog, settle):
    """Says what each column is, from its box's list."""

    def call(**places):
        settle()
        for name, place in places.items():
            box = dialog.columns.boxes[place]
            box.showPopup()
            box.view().setCurrentIndex(box.model().index(box.findText(name), 0))
            qtbot.keyClick(box.view(), Qt.Key.Key_Return)
            settle()

    return call


def test_the_user_says_which_column_is_which(dialog, call, bring_in):
    dialog.paste("Czerwiec 1812\nNazwa;Strona;Rodzaj;Wschód (cm);Północ (cm)\nNey;French;Cav;25,4;50,8\n")
    call(name=0, side=1, kind=2, x=3)
    assert "none named y" in dialog.verdict.text()
    call(y=4)
    assert shown(dialog, 4) == ['10.0" E, 20.0" N']
    assert bring_in() == ["Davout", "Ney"]


def test_a_column_that_gives_up_its_meaning_is_kept_as_a_note(client, dialog, call, bring_in):
    dialog.paste("Regiment,name,side,kind\n33rd Line,Pouchelon,French,Inf\n")
    call(name=0)
    assert bring_in() == ["Davout", "33rd Line"]
    assert "Pouchelon" in dict(client.game.position.state.pieces[1].notes).values()


def test_rows_without_headings_all_come_in(qtbot, dialog, settle, call, bring_in):
    dialog.paste("French\tNey\tCav\nFrench\tVictor\tInf\n")
    settle()
    qtbot.keyClick(dialog.columns.unheaded, Qt.Key.Key_Space)
    call(side=0, name=1, kind=2)
    assert bring_in() == ["Davout", "Ney", "Victor"]
