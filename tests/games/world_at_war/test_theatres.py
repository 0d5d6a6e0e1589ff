from dataclasses import replace

import pytest

from nappy import catalog
from nappy.engine.state import Dice
from nappy.errors import NappyError
from nappy.formats.maps.files import UseMap, board_of
from nappy.formats.saves.archive import load_game, save_game
from nappy.host.game_host import save_scenario
from tests.area_games import given, order, squares
from tests.fronts import EAST, new_game, power, shown, typed

TO_PACIFIC, TO_EUROPE = (order("switch-theatre", theatre=name) for name in ("Pacific", "Europe"))


@pytest.mark.parametrize(
    ("switch", "cities"),
    [
        (TO_EUROPE, {"Lisbon": "V8", "Dublin": "H22", "Rome": "Y22", "Berlin": "L31", "Moscow": "H47"}),
        (TO_PACIFIC, {"Tokyo": "L32", "Manila": "W21"}),
    ],
)
def test_the_cities_stand_on_their_labels_and_every_hex_is_on_a_front(switch, cities):
    area_map = given(new_game(), switch).position.area_map
    assert {city: area_map.called(city).name for city in cities} == cities
    assert all(area_map.grid.numbering.cells(area.name) == [area.cell] for area in area_map.areas)
    assert len(fronts := {area.front for area in area_map.areas}) == 3 and "" not in fronts
    assert "approximate" in area_map.credit


def test_each_map_keeps_its_own_pieces_control_and_ops():
    game = given(
        new_game(),
        order("add", side="Germany", kind="infantry", name="1 Inf", at="L31"),
        order("add", side="Germany", kind="infantry", name="2 Inf", at="L31"),
        order("set-control", area="L32", side="Russia"),
    )
    game = given(typed(game, "Germany attack L32 3"), TO_PACIFIC)
    position = game.position
    assert (position.on_map(), position.owner("L32"), position.backdrop().signs) == ([], "Japan", ())
    assert shown(game)["free_to_attrition"]["European Axis"]["western"] == ["1 Inf", "2 Inf"]
    game = typed(game, "Japan attack W21 2", "Germany east attack H47 1")
    assert [op.hexes for op in game.position.state.ops] == [("L32",), ("Manila (W21)",), ("Moscow (H47)",)]
    position = given(game, order("edit", piece="2 Inf", box=EAST), TO_EUROPE).position
    assert [position.whereabouts(piece) for piece in position.state.pieces] == [
        "Berlin (L31)",
        "Eastern front",
    ]
    assert (position.owner("L32"), [sign.area for sign in position.backdrop().signs]) == (
        "Russia",
        ["L32", "H47"],
    )


@pytest.mark.parametrize(
    ("in_play", "line", "hex", "front"),
    [
        (TO_EUROPE, "Japan attack W21 3", "Manila (W21)", "southeast-asian"),
        (TO_EUROPE, "US attack Manila 3", "Manila (W21)", "southeast-asian"),
        (TO_PACIFIC, "US attack W21 3, map of Europe", "W21", "mediterranean"),
        (TO_PACIFIC, "Germany attack h47 3", "Moscow (H47)", EAST),
        (TO_PACIFIC, "Russia attack Berlin 3", "Berlin (L31)", "western"),
    ],
)
def test_a_town_or_the_power_says_which_map_is_meant(in_play, line, hex, front):
    (op,) = typed(given(new_game(), in_play), line).position.state.ops
    assert (op.hexes, op.fronts) == ((hex,), (front,))


def test_a_town_is_not_taken_for_its_label_on_the_other_map():
    with pytest.raises(NappyError, match="there is no hex 'Rome"):
        typed(new_game(), "Japan asia attack Rome 3")


@pytest.mark.slow
def test_a_save_without_the_other_map_is_refused(tmp_path):
    game = new_game()
    save_game(replace(game, boards={game.position.state.map: game.position.board}), tmp_path / "half.nappy")
    with pytest.raises(NappyError, match="damaged"):
        load_game(tmp_path / "half.nappy", lambda _: game.rules)


def test_a_hidden_piece_on_the_other_map_stays_secret():
    add = order("add", side="Germany", kind="infantry", name="Reserve", at="L31", hidden=True)
    game = given(new_game(), add, TO_PACIFIC)
    assert game.seen_by("Britain").position.state.folded.hexes == ()
    assert ["Reserve" in str(shown(game, side)) for side in ("Britain", "Italy")] == [False, True]


def test_a_corrected_map_changes_no_tally_and_a_scenario_keeps_both_maps(tmp_path):
    def painted(front):
        area_map = squares("..")
        return UseMap(
            board=board_of(
                replace(area_map, areas=(replace(area_map.areas[0], front=front), area_map.areas[1]))
            )
        )

    game = given(typed(new_game(), "Germany attack Warsaw 3"), order("set-brps", power="Germany", brps=10))
    with pytest.raises(NappyError, match="area A1: 'Northern' is not a front"):
        game.apply(painted("Northern"))
    game = typed(game.apply(painted("East")), "attack A1 2")
    assert power(game, "Germany", EAST) == (5, 5, False)
    with pytest.raises(NappyError, match="B1 is on no front"):
        typed(game, "attack B1 2")
    assert game.position.restarted(Dice(0)).state.ops == ()
    save_scenario(game, tmp_path / "mine.nappy")
    position = given(catalog.new_game(str(tmp_path / "mine.nappy")), TO_PACIFIC).position
    assert (position.area_map.name, position.balance("Germany")) == ("The Pacific", 5)


@pytest.mark.parametrize("damage", [{"theatre": "moon"}, {"opening": {"Prussia": 1}}])
def test_a_damaged_state_is_refused(damage):
    with pytest.raises(ValueError, match="unknown"):
        new_game().position.changed(**damage).check()
