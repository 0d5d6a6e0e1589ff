import json
import random
import zipfile

import pytest

from nappy import catalog
from nappy.errors import NappyError
from nappy.formats.autosave import Autosave
from nappy.formats.maps import UseMap
from nappy.formats.saves import save_game
from tests.tables import game_of, get, give, patch, piece, said


@pytest.fixture
def game():
    game = game_of(piece("Обоз «<b>»", "supply-train", 10, load="2 urns"))
    return give(give(give(game, "drop", piece=1), "next-turn"), "move", piece=1, by=[5, 0])


@pytest.fixture
def saved(game, tmp_path):
    save_game(game, tmp_path / "game.nappy")
    return tmp_path / "game.nappy"


def test_a_saved_game_comes_back_with_its_past(game, saved):
    back = catalog.open_game(saved)
    assert back.history == game.history
    assert get(back.at_end_of(1), 1).at == (10, 36)
    assert get(give(give(back, "go-back", turn=1), "undo"), 1).load == ("urn", "urn")
    assert [path.name for path in saved.parent.iterdir()] == ["game.nappy"]


def test_a_damaged_save_is_refused_or_whole(game, saved):
    data, dice, refused = saved.read_bytes(), random.Random(1), 0
    for _ in range(150):
        spot = dice.randrange(len(data))
        flipped = data[:spot] + bytes([data[spot] ^ 1 << dice.randrange(8)]) + data[spot + 1 :]
        saved.write_bytes(dice.choice([flipped, data[:spot]]))
        try:
            assert catalog.open_game(saved).history == game.history
        except NappyError as error:
            assert str(error).startswith(f"{saved}: ")
            refused += 1
    assert refused > 120


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"kind":"urn"', b'"kind":"keg"'),
        (b'"woods":4.0', b'"woods":0.0'),
        (b'"morale":"Firm"', b'"morale":"Limp"'),
        (b'["pieces",', b'["peaces",'),
        (b'"event":"moved"', b'"event":"mowed"'),
    ],
)
def test_a_save_spoilt_by_hand_is_an_error_and_no_crash(saved, old, new):
    with zipfile.ZipFile(saved) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert old in members["game.json"]
    with zipfile.ZipFile(saved, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data.replace(old, new))
    with pytest.raises(NappyError, match=r"damaged|must be a number"):
        game = catalog.open_game(saved)
        said(game)
        give(game, "undo")


def test_a_newer_save_is_refused_naming_both_formats(tmp_path):
    with zipfile.ZipFile(tmp_path / "future.nappy", "w") as archive:
        archive.writestr("game.json", json.dumps({"format": 99}))
    with pytest.raises(NappyError, match="format 99, and this Nappy reads up to format 1"):
        catalog.open_game(tmp_path / "future.nappy")


def test_a_failed_save_leaves_the_old_file(game, saved, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(NappyError, match=r"game\.nappy: No space left on device"):
        save_game(give(game, "next-phase"), saved)
    assert saved.read_bytes() == before
    assert [path.name for path in saved.parent.iterdir()] == ["game.nappy"]


def recovered(autosave):
    return Autosave(autosave.folder).recover(catalog.find_rules)


def test_the_autosave_holds_every_order_undo_and_redo(game, tmp_path):
    autosave, dice = Autosave(tmp_path / "auto"), random.Random(2)
    for count in range(420):
        choices = ["next-phase", "next-phase", "undo", *["redo"] * bool(game.history.undone)]
        game = give(game, dice.choice(choices if game.history.done else ["next-phase"]))
        autosave.record(game)
        if count % 60 == 0:
            assert recovered(autosave).history == game.history
    assert recovered(autosave).history == game.history
    assert len(list(autosave.folder.glob("*.nappy"))) == 3


def test_the_autosave_follows_many_orders_at_once_and_a_new_map(game, tmp_path):
    autosave = Autosave(tmp_path / "auto")
    autosave.record(game)
    game = give(give(game, "next-phase"), "next-phase")
    autosave.record(game)
    assert recovered(autosave).history == game.history
    game = game.after(UseMap(board=game_of(features=[patch("woods", 50, 50, 60, 60)]).position.board))
    autosave.record(game)
    assert len(recovered(autosave).position.board.tabletop.terrain) == 1


def test_a_torn_journal_loses_only_its_last_line_and_a_bad_snapshot_falls_back(game, tmp_path):
    autosave, games = Autosave(tmp_path / "auto"), [game]
    for _ in range(104):
        autosave.record(games[-1])
        games.append(give(games[-1], "next-phase"))
    journal = autosave.folder / "2.journal"
    journal.write_bytes(journal.read_bytes()[:-9])
    assert recovered(autosave).history == games[102].history
    (autosave.folder / "2.nappy").write_bytes(b"")
    assert recovered(autosave).history == games[100].history
