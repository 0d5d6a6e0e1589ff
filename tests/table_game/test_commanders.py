import pypdfium2
import pytest

from nappy import catalog
from nappy.cli import main
from nappy.engine.position import Reader
from nappy.errors import NappyError
from nappy.formats.saves.archive import save_game
from tests.commanders import corps, later, letters, log, names, on_two_tables, send, shown
from tests.tables import enemy, game_of, give, piece, place

NEY, MURAT = {"Ney", "Ney's foot"}, {"Murat", "Murat's foot"}


def fogged(*more, **options):
    return game_of(
        *corps("Ney", 10), *corps("Murat", 100), *more, **{"fog": "commander", "sighting": 12} | options
    )


def test_he_sees_his_command_and_whatever_is_within_sight_of_it():
    game = fogged(
        enemy("Near", 22),
        enemy("Far", 22.1),
        enemy("Lurking", 12, 40, status="hidden"),
        piece("Scouts", "cavalry", 12, 30, status="hidden"),
        piece("Barrel", "barrel", 5),
        piece("Late", "infantry", 0, commander="Ney", arrives=3),
        piece("Later", "infantry", 0, commander="Murat", arrives=3),
    )
    assert names(game, "Ney") == NEY | {"Near", "Scouts", "Barrel", "Late"}
    assert names(game, "murat") == MURAT | {"Later"}
    assert names(game, side="French") >= NEY | MURAT


def test_he_learns_no_more_of_a_friend_than_he_can_see():
    game = fogged(piece("Train", "supply-train", 12, load="3 barrels", commander="Murat"))
    (train,) = (each for each in shown(game, "Ney")["pieces"] if each["name"] == "Train")
    assert "load" not in train and shown(game, "Ney")["stock"] == {}
    assert [row["name"] for row in game.roster(Reader(commander="Ney"))] == ["Ney", "Ney's foot"]


def test_his_verdicts_are_true_though_he_cannot_see_the_depot():
    game = game_of(*corps("Ney", 50), piece("Barrel", "barrel", 34), fog="commander", sighting=5)
    assert [(p["in_supply"], p["supplier"]) for p in shown(game, "Ney")["pieces"]] == [(True, None)] * 2
    assert not any(p["in_supply"] for p in shown(give(game, "remove", piece="Barrel"), "Ney")["pieces"])


@pytest.mark.parametrize("sighting", [12, "unlimited"])
def test_sight_does_not_cross_an_aisle(sighting):
    pieces = *corps("Ney", 69), enemy("Across", 75), enemy("Here", 60)
    game = on_two_tables(*pieces, fog="commander", sighting=sighting)
    assert names(game, "Ney") == NEY | {"Here"}
    assert ("Across" in names(game, side="French")) == (sighting == "unlimited")


def test_his_log_has_what_he_saw_and_keeps_it():
    game = fogged(enemy("Cossacks", 15, 42))
    game = give(give(game, "move", piece="Cossacks", by=[1, 0]), "move", piece="Murat", by=[1, 0])
    game = give(give(game, "move", piece="Cossacks", to=[60, 60]), "move", piece="Cossacks", by=[1, 0])
    assert [line.split(" to ")[0] for line in log(game, "Ney")] == ["Cossacks moved"]


def test_a_piece_that_is_hidden_before_his_eyes_leaves_his_log():
    game = give(
        give(fogged(), "add", kind="cavalry", side="Russian", at=[15, 42], name="Spy"), "hide", piece="Spy"
    )
    assert "Spy" not in str(log(game, "Ney"))


def test_what_was_logged_before_the_fog_came_down_is_not_his_either():
    game = give(fogged(fog="side"), "move", piece="Murat", by=[1, 0])
    assert log(game, "Ney")[0].startswith("Murat moved")
    assert "Murat" not in str(log(give(game, "set-options", options={"fog": "commander"}), "Ney"))


def test_he_knows_who_holds_a_place_as_he_last_saw_it():
    game = fogged(enemy("Cossacks", 40, 70), features=[place("Vilna", 40, 36), place("Minsk", 110, 36)])
    game = give(give(game, "move", commander="Ney", to=[60, 36]), "move", commander="Murat", to=[110, 36])
    assert shown(game, "Ney")["places"] == {"Vilna": "French", "Minsk": "Russian"}
    assert [line for line in log(game, "Ney") if "took" in line.lower() or "taken" in line.lower()]
    assert "Minsk" not in str(log(game, "Ney"))
    game = give(game, "move", commander="Ney", to=[102, 36])
    game = give(game, "move", commander="Ney", to=[80, 36])
    game = give(game, "move", piece="Cossacks", to=[40, 36])
    assert shown(game, "Ney")["places"] == {"Vilna": "French", "Minsk": "French"}
    assert shown(game, "Murat")["places"] == {"Vilna": "Russian", "Minsk": "French"}


def test_the_referees_word_on_a_place_reaches_everyone():
    game = give(fogged(features=[place("Vilna", 60, 36)]), "set-control", place="Vilna", side="French")
    assert shown(game, "Ney")["places"] == {"Vilna": "French"}


def test_a_player_knows_what_each_of_his_commanders_does():
    game = send(fogged(*corps("Davout", 60, 60)), "Murat", "Davout")
    game = give(game, "set-player", name="Ann", commanders=["Ney", "murat"])
    assert names(game, player="ann") == NEY | MURAT
    assert len(letters(game, player="Ann")) == 1
    assert "Ann (Ney and Murat)" in game.summary("Turn summary", Reader(player="Ann")).subtitle
    game = give(game, "set-player", name="Bob", commanders=["Murat", "Davout"])
    assert [each["commanders"] for each in shown(game)["players"]] == [["Ney"], ["Murat", "Davout"]]
    assert shown(catalog.as_scenario(later(game), "Again"))["players"] == shown(game)["players"]
    assert [
        each["name"] for each in shown(give(game, "set-player", name="Ann", commanders=[]))["players"]
    ] == ["Bob"]


@pytest.mark.parametrize(
    ("name", "commanders", "words"),
    [
        ("Ann", ["Soult"], "there is no commander 'Soult'"),
        ("Ann", ["Ney", "Platov"], "Ann cannot play for more than one side: French and Russian"),
        ("Ann", [], "there is no player 'Ann'"),
        (" ", ["Ney"], "from 1 to 60 characters"),
    ],
)
def test_mistakes_are_named(name, commanders, words):
    with pytest.raises(NappyError, match=words):
        give(
            fogged(enemy("Cossacks", 60, commander="Platov")), "set-player", name=name, commanders=commanders
        )


def test_a_commanders_piece_may_have_a_longer_name():
    game = game_of(piece("Marshal Ney", "commander", 10, commander="Ney"), piece("Murat", "commander", 90))
    assert [each.name for each in game.position.all_commanders] == ["Ney", "Murat"]
    assert letters(send(game, "Marshal Ney", "Murat"), "Ney")[0][:2] == ("Ney", "Murat")


@pytest.mark.slow
def test_one_command_prints_a_page_for_each_player(tmp_path, qapp):
    game = give(fogged(*corps("Platov", 60, 60, "Russian")), "set-player", name="Ann", commanders=["Ney"])
    game = give(game, "set-player", name="Bob", commanders=["Murat"])
    save_game(give(game, "set-player", name="Cy", commanders=["Platov"]), tmp_path / "g.nappy")
    main(["report", str(tmp_path / "g.nappy"), str(tmp_path / "all.pdf"), "--kind", "players-sheets"])
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "all.pdf")]
    everyone = ("Ney", "Murat", "Platov")
    assert [[name for name in everyone if name in page] for page in pages] == [[name] for name in everyone]
