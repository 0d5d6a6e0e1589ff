"""Forces that go from one table to another."""

import math
from itertools import combinations

import pytest

from nappy.engine.position import Reader
from nappy.engine.state import Dice
from nappy.engine.summary import Heading, Listing
from nappy.errors import IllegalOrder, NappyError
from nappy.formats.maps.files import UseMap
from tests.club_tables import HIGH_ROAD, SHORT_CUT, TABLES, board_of, club_game, corps, link, unit
from tests.tables import game_of, get, give, patch, piece, said


def turns(game, number, **fields):
    for _ in range(number):
        game = give(game, "next-turn", overrule=True, **fields)
    return game


def on_the_road(*others, **options):
    return give(club_game(unit("Foot", 44), *others, **options), "leave", piece="Foot")


def logged(game, side):
    view = game.seen_by(side)
    return " ".join(view.tell(entry) for entry in view.log())


def test_a_link_of_no_turns_is_paid_for_and_crossed_at_once():
    game = give(club_game(unit("Foot", 104)), "move", piece="Foot", to=[123, 18])
    foot = get(game, "Foot")
    assert (foot.where, foot.at, foot.moved) == ("table", (123, 18), pytest.approx(4 + 3 + 3))


def test_a_link_that_takes_turns_keeps_a_piece_off_the_tables_for_that_long():
    game = give(club_game(unit("Foot", 44)), "move", piece="Foot", to="Birch")
    assert said(game)[:2] == [
        'Foot left West by High road, costing 9.0".',
        "Foot will reach Middle on turn 3.",
    ]
    assert (get(game, "Foot").at, get(game, "Foot").moved) == ((60, 18), pytest.approx(9))
    assert get(turns(game, 1), "Foot").where == "transit"
    game = turns(game, 2)
    assert (get(game, "Foot").where, get(game, "Foot").at, get(game, "Foot").moved) == ("table", (60, 18), 0)
    assert "Foot arrived on Middle by High road." in said(game)
    assert get(give(game, "undo"), "Foot").where == "transit"


def test_places_are_taken_before_the_exit_and_not_across_the_aisle():
    features = link("Lane", (48, 18), (120, 18), length=1), SHORT_CUT
    game = give(club_game(unit("Foot", 38), features=features), "move", piece="Foot", to=[121, 18])
    assert game.position.state.control == {"Ash": "French"}


def test_a_depot_cannot_be_dropped_under_the_link():
    features = link("Lane", (48, 18), (120, 18), length=1), SHORT_CUT
    game = club_game(unit("Train", 44, kind="supply-train", load="2 barrels"), features=features)
    game = give(game, "move", piece="Train", to=[122, 18])
    assert len(give(game, "drop", piece="Train", at=[46, 18]).position.depots("French")) == 1
    with pytest.raises(IllegalOrder, match="only along this turn's move"):
        give(game, "drop", piece="Train", at=[90, 18])


def test_only_the_way_to_the_exit_must_be_within_the_move():
    far = link("High road", (48, 18), (60, 18), length=40, turns=2), SHORT_CUT
    game = club_game(unit("Near", 37), unit("Far", 30), features=far, enforce_moves=True)
    assert get(give(game, "leave", piece="Near"), "Near").moved == pytest.approx(12)
    with pytest.raises(IllegalOrder, match=r'this makes 18\.0"'):
        give(game, "leave", piece="Far")
    game = give(game, "move", pieces=["Near", "Far"], to="Birch", halt=True)
    assert (get(game, "Near").where, get(game, "Far").at) == ("transit", pytest.approx((42, 18)))


def test_a_whole_move_crosses_a_link_of_no_turns_however_long():
    far = HIGH_ROAD, link("Short cut", (108, 18), (120, 18), length=30)
    game = club_game(unit("Foot", 104), features=far, enforce_moves=True)
    game = give(game, "move", piece="Foot", to="Cedar", halt=True)
    assert get(game, "Foot").at == (108, 18)
    game = give(turns(game, 1), "move", piece="Foot", to="Cedar", halt=True)
    assert (get(game, "Foot").at, get(game, "Foot").moved) == ((120, 18), 12)


def test_a_move_within_a_table_does_not_go_round_by_another():
    marsh = patch("marsh", 20, 20, 48, 32)
    features = HIGH_ROAD, SHORT_CUT, marsh, link("Lane", (48, 34), (60, 20), turns=1)
    game = club_game(unit("Foot", 47), features=features)
    assert game.position.pathfinder().route((47, 18), (47, 34)).links
    for order in ("move", "march"):
        assert get(give(game, order, piece="Foot", to=[47, 34]), "Foot").at == (47, 34)


def test_a_corps_arrives_in_a_body_on_the_ground_clear_of_others():
    lake = patch("lake", 60, 19, 70, 30)
    game = club_game(*corps(*range(36, 48)), unit("There", 60), features=(HIGH_ROAD, SHORT_CUT, lake))
    game = turns(give(game, "march", formation="I Corps", to="Birch"), 2)
    spots = [piece.at for piece in game.position.on_table()]
    assert len(spots) == 13
    assert all(at[0] >= 60 and math.dist(at, (60, 18)) <= 9 for at in spots)
    assert all(map(game.position.pathfinder().passable, spots))
    assert min(math.dist(*pair) for pair in combinations(spots, 2)) > 1


@pytest.mark.parametrize("order", [{"order": "march", "to": "Birch"}, {"order": "leave"}])
def test_those_who_cannot_reach_the_exit_close_up(order):
    game = give(club_game(*corps(44, 40, 30, 28)), formation="I Corps", halt=True, **order)
    first, second, third, fourth = game.position.state.pieces
    assert first.in_transit and second.in_transit
    assert (third.at[0], fourth.at[0]) == pytest.approx((41.2, 40))


def test_a_column_lies_on_both_tables_and_not_in_the_aisle():
    game = give(club_game(*corps(100, 101, 102, 103)), "march", formation="I Corps", to=[122, 18])
    assert sorted(p.at[0] for p in game.position.on_table()) == pytest.approx([106.4, 107.6, 120.8, 122])


def test_leaving_by_a_link_of_no_turns_forms_up_at_the_far_end():
    game = give(club_game(*corps(104, 105, 106)), "leave", formation="I Corps", exit="east")
    spots = {piece.at for piece in game.position.on_table()}
    assert len(spots) == 3 and all(math.dist(at, (120, 18)) <= 3 for at in spots)
    assert [(a["table"], a["status"]) for a in game.standing()["arrivals"]] == [("East", "arrived")]
    assert turns(game, 1).standing()["arrivals"] == []


@pytest.mark.parametrize("by", [[3, 0], [14, 0]])
def test_an_offset_never_leaves_the_table(by):
    with pytest.raises(NappyError, match="that would put Foot off the table West"):
        give(club_game(unit("Foot", 47)), "move", piece="Foot", by=by)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({}, r'say which "exit": give High road \(to West\) or Short cut \(to East\)'),
        ({"exit": "Low road"}, "Foot's table has no exit 'Low road': give High road"),
        ({"pieces": ["Other"], "exit": "West"}, "Other and Foot are on different tables"),
    ],
)
def test_an_exit_is_never_guessed(fields, fault):
    with pytest.raises(NappyError, match=fault):
        give(club_game(unit("Foot", 70), unit("Other", 10)), "leave", piece="Foot", **fields)


def test_the_enemy_sees_it_go_and_come_but_nothing_between():
    game = give(on_the_road(unit("Cossack", 30, side="Russian")), "hold-force", piece="Foot", turns=1)
    seen = game.seen_by("Russian").standing()
    assert [piece["name"] for piece in seen["pieces"]] == ["Cossack"] and seen["arrivals"] == []
    assert "Foot left West" in logged(game, "Russian") and "turn" not in logged(game, "Russian")
    assert not game.scene(Reader("Russian")).notes
    assert "Foot" not in str(game.summary("Arrivals", Reader("Russian")))
    assert "Foot arrived on Middle" in logged(turns(game, 3), "Russian")


def test_an_enemy_who_cannot_see_the_exit_does_not_learn_which_was_taken():
    game = club_game(unit("Foot", 38), unit("Cossack", 34, side="Russian"), sighting=6)
    assert "High road" not in logged(give(game, "leave", piece="Foot"), "Russian")


def test_the_standing_lists_arrivals_and_reinforcements():
    game = on_the_road(*corps(120, 120, name="V Corps", arrives=4))
    standing = game.seen_by("French").standing()
    assert (standing["pieces"][0]["status"], standing["pieces"][0]["x"]) == ("transit", None)
    assert [[a[key] for key in ("table", "turn", "who", "road", "from")] for a in standing["arrivals"]] == [
        ["Middle", 3, "Foot", "High road", "West"],
        ["East", 4, "V Corps", "Short cut", None],
    ]
    assert get(give(turns(game, 3), "enter", formation="V Corps"), "V Corps 1").at == (120, 18)


def test_a_commander_is_sent_only_his_own_arrivals():
    game = club_game(unit("Foot", 44, commander="Ney"), unit("Horse", 45, commander="Murat"))
    sheet = str(give(game, "leave", pieces=["Foot", "Horse"]).summary("Arrivals", Reader(commander="Ney")))
    assert "Foot" in sheet and "Horse" not in sheet


def test_the_referee_hurries_holds_and_recalls():
    game = on_the_road()
    assert get(give(game, "hurry-force", piece="Foot"), "Foot").at == (60, 18)
    assert get(give(game, "hurry-force", piece="Foot", turns=1), "Foot").arrives == 2
    assert get(give(game, "hold-force", piece="Foot", turns=2), "Foot").arrives == 5
    held = turns(give(game, "hold-force", piece="Foot"), 4)
    assert held.standing()["arrivals"][0]["status"] == "held"
    assert get(give(held, "hold-force", piece="Foot", on=False), "Foot").on_table
    back = get(give(game, "recall-force", piece="Foot"), "Foot")
    assert (back.where, back.at, back.moved) == ("table", (48, 18), pytest.approx(4))


def test_orders_say_where_a_piece_is():
    with pytest.raises(NappyError, match="Foot is on the road between tables"):
        give(on_the_road(), "move", piece="Foot", to="Ash")
    with pytest.raises(NappyError, match="Foot is not in transit"):
        give(club_game(unit("Foot", 44)), "recall-force", piece="Foot")
    assert give(on_the_road(), "remove", piece="Foot").standing()["arrivals"] == []


def test_the_road_neither_starves_nor_feeds():
    game = give(club_game(unit("Foot", 44), edge_range=10), "check-supply", dice={"Foot": 10})
    game = give(turns(game, 1), "leave", piece="Foot")
    game = give(game, "check-supply")
    assert get(game, "Foot").hungry and "check:" not in " ".join(said(game))


def test_a_force_follows_its_link_when_the_map_is_corrected():
    game = on_the_road()
    moved = game.apply(UseMap(board=board_of(link("High road", (48, 30), (60, 5), turns=1), SHORT_CUT)))
    assert (get(moved, "Foot").at, get(moved, "Foot").arrives) == ((60, 5), 3)
    assert get(give(moved, "recall-force", piece="Foot"), "Foot").at == (48, 30)
    unlinked = game.apply(UseMap(board=board_of(link("Lane", (48, 2), (120, 2)), SHORT_CUT)))
    assert get(turns(unlinked, 2), "Foot").at == (60, 18)
    tables = TABLES | {"Middle": (80, 0, 108, 36)}
    cut = game.apply(UseMap(board=board_of(link("Lane", (48, 2), (120, 2)), SHORT_CUT, tables=tables)))
    assert get(cut, "Foot").in_tray


def test_a_scenario_and_a_roster_keep_a_force_on_the_road():
    game = turns(on_the_road(), 1)
    foot = game.position.restarted(Dice(2)).piece("Foot")
    assert (foot.where, foot.arrives) == ("transit", 2)
    again = club_game(*game.roster(Reader()))
    assert again.standing()["arrivals"] == game.standing()["arrivals"]
    assert get(turns(again, 2), "Foot").on_table


def test_one_table_has_none_of_this():
    game = game_of(piece("Foot", "infantry", 10))
    assert not {"arrivals", "tables"} & game.standing().keys()
    assert not {"Arrivals", "Table cards"} & set(game.rules.prints_for(game.position))
    with pytest.raises(NappyError, match="Foot's table has no exit"):
        give(game, "leave", piece="Foot")


@pytest.mark.parametrize("order", ["march", "move"])
def test_a_corps_goes_by_one_road(order):
    features = HIGH_ROAD, SHORT_CUT, link("Lane", (48, 2), (60, 16), length=5, turns=1)
    pieces = unit("Van", 47, formation="I Corps"), unit("Rear", 47, 3, formation="I Corps")
    game = give(club_game(*pieces, features=features), order, formation="I Corps", to="Birch")
    assert [(a["who"], a["road"]) for a in game.standing()["arrivals"]] == [("I Corps", "High road")]


def test_a_force_in_transit_is_not_seen_at_the_far_end():
    game = on_the_road(unit("Cossack", 61, side="Russian"), sighting=6)
    assert "Cossack" not in " ".join(said(game)) and "Foot" not in logged(game, "Russian")


def test_with_fog_by_commander_only_its_own_commander_hears_of_it():
    pieces = unit("Foot", 44, commander="Ney"), unit("Horse", 62, commander="Murat")
    game = give(club_game(*pieces, fog="commander", sighting=6), "leave", piece="Foot")
    ney, murat = (game.read_by(Reader(commander=name)) for name in ("Ney", "Murat"))
    assert [arrival["who"] for arrival in ney.standing()["arrivals"]] == ["Foot"]
    assert "Horse" not in [piece["name"] for piece in ney.standing()["pieces"]]
    assert "Foot will reach Middle on turn 3." in map(ney.tell, ney.log())
    assert murat.standing()["arrivals"] == [] and "Foot" not in " ".join(map(murat.tell, murat.log()))


def test_a_card_has_its_tables_exits_and_no_pieces():
    blocks = club_game(unit("Foot", 70)).summary("Table cards", Reader()).blocks
    assert [block.text for block in blocks if isinstance(block, Heading)] == list(TABLES)
    middle = [block for block in blocks if isinstance(block, Listing)][1]
    assert [row.cells for row in middle.rows] == [
        ("High road", "West", "left", '0.0" E, 18.0" N', '5.0"', "2"),
        ("Short cut", "East", "right", '48.0" E, 18.0" N', '3.0"', "none"),
    ]
    assert "Foot" not in str(blocks)


@pytest.mark.parametrize("order", ["march", "move"])
def test_a_corps_that_goes_straight_on_leaves_nobody_in_transit(order):
    features = HIGH_ROAD, SHORT_CUT, link("Lane", (108, 2), (120, 16), length=5, turns=1)
    pieces = unit("Van", 107, formation="I Corps"), unit("Rear", 107, 3, formation="I Corps")
    game = give(club_game(*pieces, features=features), order, formation="I Corps", to=[140, 18])
    assert [piece.at[0] > 135 for piece in game.position.on_table()] == [True, True]


def test_an_exit_beyond_the_water_cannot_be_left_by():
    features = HIGH_ROAD, SHORT_CUT, link("Lane", (48, 34), (60, 34), turns=1), patch("lake", -1, 24, 49, 28)
    with pytest.raises(NappyError, match="Foot has no way to Lane on this table"):
        give(club_game(unit("Foot", 44), features=features), "leave", piece="Foot", exit="Lane")


def test_parts_of_a_corps_on_different_roads_are_not_called_the_corps():
    features = HIGH_ROAD, link("Lane", (120, 18), (108, 18), turns=2)
    game = give(
        club_game(*corps(44, 45, 122, 123), features=features), "march", formation="I Corps", to="Birch"
    )
    lines = [line for line in said(game) + said(turns(game, 2)) if "Middle" in line or " left " in line]
    assert len(lines) == 6 and all("I Corps 1" in line or "I Corps 3" in line for line in lines)


FERRY = link("Ferry", (4, 18), (44, 18), length=3, turns=1)


@pytest.mark.parametrize("order", ["march", "move"])
def test_a_link_on_one_table_is_taken_where_it_is_sooner_than_walking(order):
    game = club_game(*corps(2, 3), features=(FERRY, HIGH_ROAD, SHORT_CUT))
    gone = give(game, order, formation="I Corps", to=[46, 18])
    assert [(p.where, p.at) for p in gone.position.state.pieces] == [("transit", (44, 18))] * 2
    slow = link("Ferry", (4, 18), (44, 18), length=3, turns=4)
    game = club_game(*corps(2, 3), features=(slow, HIGH_ROAD, SHORT_CUT))
    walked = give(game, order, formation="I Corps", to=[46, 18], halt=True)
    assert all(p.on_table and p.at[0] > 12 for p in walked.position.state.pieces)


def test_a_link_on_one_table_is_entered_by_its_nearer_end():
    game = club_game(unit("Foot", 40), features=(FERRY, HIGH_ROAD, SHORT_CUT))
    assert get(give(game, "leave", piece="Foot", exit="Ferry"), "Foot").at == (4, 18)


def test_of_two_links_with_the_same_ends_the_longer_is_refused_by_name():
    game = club_game(
        unit("Foot", 46), features=(link("Lane", (48, 18), (60, 18), length=9), HIGH_ROAD, SHORT_CUT)
    )
    with pytest.raises(NappyError, match="Lane has the same two ends as High road"):
        give(game, "leave", piece="Foot", exit="Lane")


def test_a_corps_of_reinforcements_enters_where_the_roster_and_the_arrivals_put_it():
    game = turns(club_game(*corps(44, 45.5, 47, name="V Corps", arrives=2)), 1)
    assert [arrival["road"] for arrival in game.standing()["arrivals"]] == ["Ash"]
    game = give(game, "enter", formation="V Corps")
    assert [one.at for one in game.position.on_table()] == [(44, 18), (45.5, 18), (47, 18)]
    assert "V Corps entered at Ash." in said(game)


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        (unit("Foot", "", "", table="East", arrives=3), "the x and y at which it comes onto the table East"),
        (unit("Foot", "", "", status="transit", arrives=3), "give the x and y at which it arrives"),
        (unit("Foot", 54, 5, status="transit", arrives=3), "is in the aisle"),
    ],
)
def test_a_roster_must_say_where_a_force_comes_on(row, complaint):
    with pytest.raises(NappyError, match=complaint):
        club_game(row)
