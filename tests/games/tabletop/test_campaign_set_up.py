"""A campaign's sides, kinds of unit and dates, and the scenario that is only data."""

import json
import re
from typing import get_args

import pytest

from nappy import catalog, cli
from nappy.engine.colours import SIDE_COLOURS
from nappy.engine.position import Reader
from nappy.errors import NappyError
from nappy.formats.maps.files import UseMap, read_board
from nappy.games.tabletop.rules.sides import Colour
from tests.campaigns import ALLIES, ARMIES, TOWNS, campaign, map_of
from tests.tables import feature, get, give, piece, place, said, verdict
from tests.views import flat


def armies(*sides):
    return [piece(f"Unit {n}", "infantry", 5 + 10 * n, side=side) for n, side in enumerate(sides)]


def source(side, x=50):
    return feature("source", "Point", (x, 36), name="Store", side=side, range=12)


def test_the_sides_are_the_rosters_and_each_has_a_colour_of_its_own():
    sides = ("Austria", "Red", "C", "Blue", "E", "F", "G", "H")
    position = campaign(armies=armies(*sides)).position
    assert position.sides == sides
    assert [side.colour for side in position.options.sides[:4]] == ["green", "red", "brown", "blue"]
    assert len(set(position.colours)) == 8
    assert get_args(Colour)[1:] == tuple(SIDE_COLOURS)


def test_a_side_traces_supply_only_if_it_or_an_ally_has_an_edge_or_a_source():
    table = map_of(*TOWNS, source("prussian", 95))
    alone, allied = campaign(table=table), campaign(table=table, alliances=ALLIES)
    assert [side["traces_supply"] for side in alone.standing()["sides"]] == [False, False, True]
    assert [side["traces_supply"] for side in allied.standing()["sides"]] == [False, True, True]
    assert [verdict(allied, row["name"]).in_supply for row in ARMIES] == [True, True, False]


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"armies": armies("French")}, "from 2 to 8 sides, and this has 1: French"),
        ({"armies": armies(*"ABCDEFGHI")}, "this has 9: A, B, C, D, E, F, G, H and I"),
        ({"armies": armies("French", "Referee")}, "row 3: 'Referee' has a meaning of its own"),
        ({"armies": armies("French", "both")}, "row 3: 'both' has a meaning of its own"),
        ({"armies": armies("Prussian", "Prussians")}, "row 3: the side 'Prussians' is 'Prussian' in row 2"),
        ({"armies": armies("French", "", "Dutch")}, "row 3 (Unit 1): no side is given"),
        ({"alliances": [{"sides": ["British", "Prusian"]}]}, "alliances: row 1: 'Prusian' is not a side"),
        ({"alliances": [{"sides": ["British", "british"]}]}, "an alliance needs two sides"),
        ({"alliances": [*ALLIES, {"sides": ["French", "British"]}]}, "row 2: British is in two alliances"),
        ({"sides": [{"name": "French"}, {"name": "British"}]}, "row 4 (Ziethen): 'Prussian' is not a side"),
        ({"sides": [{"name": "A", "colour": "red"}, {"name": "B", "colour": "red"}]}, "A and B are both red"),
        ({"sides": [{"name": "Dutch"}, {"name": "dutch"}]}, "'Dutch' and 'dutch' are too alike"),
        ({"table": map_of(edges={"Dutch": "north"})}, "the map gives the north edge to 'Dutch'"),
        ({"table": map_of(source("Dutch"))}, "the map gives the source Store to 'Dutch'"),
        ({"table": map_of(place("Mons", 3, 3, holder="Dutch"))}, "the holder of Mons on the map: 'Dutch'"),
        ({"table": map_of(place("Mons", 3, 3, score="many"))}, "the score of Mons on the map"),
        ({"objectives": [{"place": "Monz"}]}, "no place 'Monz' on the map; did you mean 'Mons'?"),
        ({"objectives": [{"place": "Mons", "holder": "Dutch"}]}, "objectives: row 1: 'Dutch' is not a side"),
        ({"objectives": [{"place": "Mons"}, {"place": "mons"}]}, "row 2: it scores the same thing as row 1"),
        ({"exits": [{"side": "Dutch", "edge": "north"}]}, "exits: row 1: 'Dutch' is not a side"),
        ({"losses": [{"kind": "camels", "points": 1}]}, "losses: row 1: 'camels' is not a kind of unit"),
        ({"unit-kinds": [{"name": "urn", "counts-as": "cavalry"}]}, "two kinds of piece are called 'urn'"),
        ({"unit-kinds": [{"name": "camels", "counts-as": "ships"}]}, "counts-as: cannot be 'ships'"),
        ({"start": "31 June 1815"}, "option start: there is no such day or time"),
        ({"start": "6/7/1815"}, "option start: cannot read '6/7/1815'"),
        ({"turn-length": "2"}, "option turn-length: cannot read '2'"),
        ({"turn-length": "0 days"}, "from 1 minute to 52 weeks"),
        ({"turn-length": "5 hours", "turns-a-day": 5}, "5 turns of 5 hours are more than a day"),
    ],
)
def test_bad_input_is_refused_by_name(given, complaint):
    with pytest.raises(NappyError, match=re.escape(complaint)):
        campaign(**given)


def test_an_unknown_kind_says_how_to_define_it():
    with pytest.raises(NappyError, match=r"row 5 \(Lancers\): 'Uhlans' is not a kind.*option unit-kinds"):
        campaign(piece("Lancers", "Uhlans", 20))


def test_a_kind_has_its_own_move_and_keeps_its_name_and_its_nation():
    kinds = {
        "Light Cavalry": 24,
        "heavy cavalry": 18,
        "horse artillery": 18,
        "uhlan": 26,
        "Jäger": 12,
        "cav": 20,
    }
    own = [{"name": "Uhlans", "counts-as": "cavalry", "move": 26}, {"name": "jäger", "counts-as": "infantry"}]
    game = campaign(*(piece(kind, kind, 20, Nation="Polish") for kind in kinds), unit_kinds=own)
    assert {kind: game.position.allowance(get(game, kind)) for kind in kinds} == kinds
    for viewer in (None, "British"):
        shown = next(p for p in game.seen_by(viewer).standing()["pieces"] if p["name"] == "uhlan")
        assert (shown["kind"], shown["counts_as"], shown["nation"]) == ("uhlans", "cavalry", "Polish")
    assert "Polish light cavalry" in str(flat(game.summary("Full summary", Reader("French"))))
    again = campaign(armies=game.roster(Reader()), unit_kinds=own)
    assert again.position.state.pieces == game.position.state.pieces


def test_add_and_edit_take_a_kind_and_a_nation():
    game = give(
        campaign(), "add", name="Uxbridge", side="british", kind="light cavalry", nation="KGL", at="Wavre"
    )
    assert get(game, "Uxbridge").description == "KGL light cavalry"
    assert (
        get(give(game, "edit", piece="Uxbridge", kind="infantry"), "Uxbridge").description == "KGL infantry"
    )


def test_a_kind_in_use_cannot_be_removed_and_its_pieces_follow_a_change():
    game = campaign(piece("A", "camels", 20), unit_kinds=[{"name": "camels", "counts-as": "cavalry"}])
    with pytest.raises(NappyError, match="camels is in use, by A"):
        give(game, "set-options", options={"unit-kinds": []})
    game = give(game, "set-options", options={"unit-kinds": [{"name": "camels", "counts-as": "infantry"}]})
    assert (get(game, "A").kind, game.position.allowance(get(game, "A"))) == ("infantry", 12)


def test_a_side_joins_only_through_the_options_and_leaves_only_with_nothing():
    game, dutch = campaign(), {"rows": [piece("Chassé", "infantry", 50, side="Dutch")]}
    for order, fields in (
        ("import-roster", dutch),
        ("add", {"side": "Dutch", "kind": "infantry", "at": "Mill"}),
    ):
        with pytest.raises(NappyError, match=r"'Dutch' is not a side.*option sides"):
            give(game, order, **fields)
    old = [{"name": side} for side in game.position.sides]
    joined = give(game, "set-options", options={"sides": [*old, {"name": "Dutch"}]})
    assert give(joined, "set-options", options={"sides": old}).position.sides == game.position.sides
    with pytest.raises(NappyError, match="Dutch cannot be removed or renamed while it has Chassé"):
        give(give(joined, "import-roster", **dutch), "set-options", options={"sides": old})


def test_a_corrected_map_keeps_a_renamed_objective_and_may_not_lose_one_or_name_a_stranger():
    game = campaign(objectives=[{"place": "mons", "points": 3, "holder": "British"}])
    renamed = game.apply(UseMap(board=read_board(map_of(place("Bergen", 30, 36)))))
    assert (renamed.position.holders, renamed.position.points["British"]) == ({"Bergen": "British"}, 3)
    for table, complaint in (
        (map_of(TOWNS[1]), "Mons is not on this map"),
        (map_of(edges={"X": "west"}), "'X'"),
    ):
        with pytest.raises(NappyError, match=complaint):
            game.apply(UseMap(board=read_board(table)))


@pytest.mark.parametrize(
    ("start", "length", "a_day", "third"),
    [
        ("15 June 1815", "1 day", 0, "17 June 1815"),
        ("1815-06-15 23:00", "45 minutes", 0, "16 June 1815, 00:30"),
        ("June 15th, 1815 at 2:00 pm", "1.5 hours", 0, "15 June 1815, 17:00"),
        ("15 jun 1815 06:00", "2 hours", 2, "16 June 1815, 06:00"),
        ("20 February 1812", "a week", 0, "5 March 1812"),
    ],
)
def test_turns_have_dates(start, length, a_day, third):
    game = give(give(campaign(start=start, turn_length=length, turns_a_day=a_day), "next-turn"), "next-turn")
    assert (game.position.stage, game.standing()["date"]) == (f"Turn 3 · {third} · Move", third)
    assert said(game)[-1] == f"It is {third}."


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "June").mkdir()
    (folder / "north.geojson").write_bytes(map_of())
    (folder / "north.csv").write_text("name,side,kind\nA,French,inf\nB,British,inf\nC,Prussian,inf\n")
    options = {"alliances": ALLIES, "turn_length": "2 hours"}
    (folder / "scenario.json").write_text(
        json.dumps({"title": "Hundred Days", "map": "north.geojson", "options": options})
    )
    return folder


def test_a_folder_is_a_scenario_whose_options_can_be_changed(folder, tmp_path):
    cli.main(["new", str(folder), str(tmp_path / "g.nappy"), "--set", "turn-length=1 week"])
    game = catalog.open_game(tmp_path / "g.nappy")
    assert (game.title, game.scenario, game.position.options.turn_length) == (
        "Hundred Days",
        "tabletop",
        "1 week",
    )
    assert game.position.friends("British") == ["British", "Prussian"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("{", "it is not a scenario"),
        ('{"title": "A", "map": "north.geojson", "option": {}}', "unknown field `option`"),
        ('{"title": "A", "map": "../north.geojson"}', "is not in the same folder"),
        ('{"title": "A", "map": "north.geojson", "game": "chess"}', "there is no scenario 'chess'"),
        ('{"title": "A", "map": "north.geojson", "options": {"fogg": 1}}', "there is no option 'fogg'"),
    ],
)
def test_a_faulty_scenario_file_is_named(folder, text, complaint):
    (folder / "scenario.json").write_text(text)
    with pytest.raises(NappyError, match=f"scenario.json: .*{complaint}"):
        catalog.new_game(str(folder))


def test_a_side_may_be_typed_in_any_letter_case():
    sides = ("old guard", "British", "Old Guard", "BRITISH", "OLD-GUARD")
    game = campaign(armies=[piece(f"Unit {n}", "infantry", 9 * n, side=side) for n, side in enumerate(sides)])
    assert [one.side for one in game.position.state.pieces] == ["Old Guard", "British"] * 2 + ["Old Guard"]
