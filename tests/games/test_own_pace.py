"""Tables that each keep their own turn."""

import pytest

from nappy.engine.position import Reader
from nappy.engine.summary import Text
from nappy.errors import IllegalOrder, NappyError
from nappy.formats.maps.files import UseMap
from tests.club_tables import TABLES, board_of, club_game, link, unit
from tests.tables import get, give, said


def turns(game, **tables):
    for table, number in tables.items():
        for _ in range(number):
            game = give(game, "next-turn", table=table)
    return game


def clock(game):
    return game.turn, [table["turn"] for table in game.standing()["tables"]]


def test_the_game_is_on_the_turn_of_its_slowest_table():
    game = turns(club_game(own_pace=True), West=3, East=1)
    assert clock(game) == (1, [4, 1, 2])
    assert said(game) == [f"East, turn 2: {game.position.options.phases[0]}."]
    game = turns(game, Middle=2)
    assert clock(game) == (2, [4, 3, 2]) and game.position.turn_at((10, 10)) == 4
    assert clock(give(game, "next-turn")) == (3, [5, 4, 3])
    assert clock(give(game, "undo")) == (2, [4, 2, 2])


def test_only_that_tables_pieces_rest():
    game = club_game(unit("Left", 10), unit("Right", 70), own_pace=True)
    game = turns(give(game, "move", pieces=["Left", "Right"], by=[2, 0]), West=1)
    assert (get(game, "Left").moved, get(game, "Right").moved) == (0, pytest.approx(2))
    game = turns(give(game, "move", piece="Left", by=[3, 0]), Middle=1, East=1)
    assert (game.turn, get(game, "Left").moved, get(game, "Right").moved) == (2, pytest.approx(3), 0)


def test_each_table_checks_its_own_supply():
    game = club_game(unit("Left", 40), unit("Right", 70), own_pace=True, edge_range=10)
    with pytest.raises(IllegalOrder, match="Units on West are out of supply"):
        turns(game, West=1)
    with pytest.raises(NappyError, match="Right takes no check"):
        give(game, "check-supply", table="West", dice={"Right": 1})
    game = turns(give(game, "check-supply", table="West", dice={"Left": 10}), West=1, East=1)
    assert (get(game, "Left").hungry, get(game, "Right").hungry) == (True, False)
    game = give(game, "check-supply", table="Middle")
    assert (get(game, "Left").hungry, get(game, "Right").hungry) == (True, True)
    with pytest.raises(IllegalOrder, match="once a turn"):
        give(game, "check-supply", table="Middle")


def test_each_table_has_its_own_phase():
    game = club_game(unit("Left", 10), unit("Right", 70), own_pace=True, enforce_moves=True)
    while game.standing()["tables"][0]["phase"] != "Russian move":
        game = give(game, "next-phase", table="west")
    assert get(give(game, "move", piece="Right", by=[1, 0]), "Right").moved == pytest.approx(1)
    with pytest.raises(IllegalOrder, match="this is Russian move"):
        give(game, "move", piece="Left", by=[1, 0])


def test_a_force_waits_the_turns_of_the_table_that_it_goes_to():
    game = turns(club_game(unit("Foot", 44), own_pace=True), West=6, Middle=2)
    game = turns(give(game, "leave", piece="Foot"), West=3, Middle=1)
    assert (get(game, "Foot").where, get(game, "Foot").arrives) == ("transit", 5)
    assert get(turns(game, Middle=1), "Foot").on_table


def test_reinforcements_are_due_by_their_own_table():
    game = turns(club_game(unit("Late", 120, arrives=2), own_pace=True), West=1)
    with pytest.raises(IllegalOrder, match="not due until turn 2"):
        give(game, "enter", piece="Late")
    game = turns(game, East=1)
    assert "Due on the table this turn: Late." in said(game)
    assert get(give(game, "enter", piece="Late"), "Late").on_table


def test_a_past_turn_is_the_game_as_the_last_table_finished_it():
    game = turns(club_game(unit("Foot", 70), own_pace=True), West=2, East=1)
    game = turns(give(game, "move", piece="Foot", by=[2, 0]), Middle=1)
    past = game.at_end_of(1)
    assert clock(past) == (1, [3, 1, 2]) and get(past, "Foot").moved == pytest.approx(2)
    assert clock(give(game, "go-back", turn=1)) == (1, [3, 1, 2])


def test_a_table_must_exist_and_have_its_own_pace():
    with pytest.raises(NappyError, match=r"no table named 'Wets'.*West"):
        turns(club_game(own_pace=True), Wets=1)
    with pytest.raises(NappyError, match="set the option own-pace"):
        turns(club_game(), West=1)


def test_one_turn_for_all_needs_the_tables_level():
    game = turns(club_game(own_pace=True), West=1)
    with pytest.raises(NappyError, match="Middle is behind West"):
        give(game, "set-options", options={"own-pace": False})
    game = give(turns(game, Middle=1, East=1), "set-options", options={"own-pace": False})
    assert clock(give(game, "next-turn")) == (3, [3, 3, 3])


def test_phases_may_be_renamed_while_tables_differ():
    game = give(club_game(own_pace=True), "next-phase", table="East")
    phases = ["One", "Two", "Check Supply", "Rally"]
    game = give(game, "set-options", options={"phases": phases})
    assert [table["phase"] for table in game.standing()["tables"]] == ["One", "One", "Two"]


def test_a_corrected_map_keeps_each_tables_turn():
    game = turns(club_game(own_pace=True), West=3, Middle=1)
    renamed = {"Left": TABLES["West"], "Middle": TABLES["Middle"], "East": TABLES["East"]}
    assert clock(game.apply(UseMap(board=board_of(tables=renamed)))) == (1, [4, 2, 1])
    fewer = {"West": TABLES["West"], "Middle": (60, 0, 168, 36)}
    assert clock(game.apply(UseMap(board=board_of(link("Road", (48, 18), (60, 18)), tables=fewer)))) == (
        2,
        [4, 2],
    )


def test_a_fast_tables_summary_tells_of_its_own_last_turns():
    game = club_game(unit("Early", 10), unit("Late", 14), own_pace=True)
    game = turns(give(game, "move", piece="Early", by=[1, 0]), West=3)
    game = give(game, "move", piece="Late", by=[1, 0])
    side = get(game, "Late").side
    assert Text(f"{side} moves: Late.") in game.summary("Turn summary", Reader(side)).blocks
