"""Nothing is lost: not to a crash, a full disk, a damaged file or a fault of Nappy's own."""

import shutil

from PySide6.QtWidgets import QPushButton

from nappy import catalog
from nappy.formats.saves import save_game
from tests.tables import game_of, get, give, piece


def marched(hands):
    hands.open(game_of(piece("Friant", "infantry", 10)))
    hands.drag((10, 36), (20, 36))
    return hands.game


def test_a_crashed_game_is_offered_at_the_next_start(launch, home, tmp_path):
    hands = launch()
    game = marched(hands)
    # What a crash would leave behind: the file as it was opened, and the autosave with no living owner.
    shutil.copytree(home / "autosave", tmp_path / "left", ignore=shutil.ignore_patterns("lock"))
    opened = (tmp_path / "game.nappy").read_bytes()
    hands.window.close()
    assert not list((home / "autosave").iterdir())
    shutil.copytree(tmp_path / "left", home / "autosave", dirs_exist_ok=True)
    (tmp_path / "game.nappy").write_bytes(opened)

    hands = launch()
    hands.press("Recover it")
    assert hands.game.history == game.history == catalog.open_game(tmp_path / "game.nappy").history
    assert len(list((home / "autosave").iterdir())) == 1


def test_another_windows_game_is_not_taken_for_a_crash(launch):
    marched(launch())
    assert "Recover it" not in [button.text() for button in launch().window.findChildren(QPushButton)]


def test_a_game_that_cannot_be_saved_stays_open(hands, tmp_path):
    hands.folder = tmp_path / "stick"
    hands.folder.mkdir()
    game = marched(hands)
    shutil.rmtree(hands.folder)
    assert not hands.window.close()
    assert "could not be saved" in hands.window.notices.words.text()
    hands.screen.desk.save(tmp_path / "elsewhere.nappy")
    hands.settle()
    assert hands.window.close()
    assert catalog.open_game(tmp_path / "elsewhere.nappy").history == game.history


def test_a_file_changed_by_something_else_is_not_written_over(hands, tmp_path):
    game = marched(hands)
    save_game(give(game, "add", kind="urn", at=[1, 1]), tmp_path / "game.nappy")
    hands.menu("File", "Save")
    assert get(catalog.open_game(tmp_path / "game.nappy"), "Urn 1")
    assert catalog.open_game(tmp_path / "game (2).nappy").history == game.history


def test_a_damaged_file_is_refused_by_name(hands, tmp_path):
    (tmp_path / "torn.nappy").write_bytes(b"PK\x03\x04")
    hands.window.open(tmp_path / "torn.nappy")
    hands.settle()
    assert "torn.nappy: the file is damaged" in hands.window.notices.words.text()
    assert hands.screen is None


def test_an_unexpected_error_saves_the_game_and_says_so(hands, tmp_path):
    game = marched(hands)
    hands.window.rescue(ZeroDivisionError("division by zero"))
    assert "Your game is saved" in hands.window.notices.words.text()
    assert catalog.open_game(tmp_path / "game.nappy").history == game.history
