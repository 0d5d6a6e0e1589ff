"""Lines of communication on small maps, with answers that can be seen by eye."""

import pytest

from nappy.engine.position import Reader
from nappy.table_game.lines.show import briefs, drawn_lines, in_full
from nappy.table_game.lines.tracing import lines_of
from tests.games.lines.roads_home import TWO_TABLES, campaign, corps, found, lines, link, source
from tests.tables import HIGHWAY, enemy, game_of, get, give, patch, piece, place, river, road

TOWNS = place("Kovno", 20, 36), place("Evye", 50, 36), place("Vilna", 80, 36)
ALL = ["Vilna", "Evye", "Kovno"]
NORTH_ROAD = road((80, 36), (60, 60), (0, 60)), place("Troki", 40, 60)


def on_the_highway(*pieces, more=(), **options):
    return campaign(*pieces, features=(HIGHWAY, *TOWNS, *more), **options)


def words(game):
    return briefs(game.position)["French", "I Corps"]


def test_show_has_the_agreed_fields_for_each_formation_that_traces_supply():
    others = piece("Loner", "cavalry", 9), corps(5, name="Late", formation="II Corps", arrives=3)
    game = game_of(corps(100), *others, enemy("Platov", 120, formation="Cossacks"), features=TOWNS)
    assert game.rules.standing(game.position)["lines"] == [
        {"formation": "I Corps", "side": "French", "places": ALL, "cut_by": 1}
    ]


@pytest.mark.parametrize(
    ("at", "answer"),
    [
        ((65, 36), (["Evye", "Kovno"], 1)),
        ((65, 50), (["Evye", "Kovno"], 1)),
        ((50, 36), (["Evye", "Kovno"], 1)),
        ((20, 36), (["Kovno"], None)),
        ((19.5, 36.3), (["Kovno"], None)),
        ((20, 41), (["Kovno"], 1)),
        ((10, 36), ([], None)),
        ((0, 36), ([], None)),
        ((3, 70), ([], None)),
    ],
)
def test_a_formation_on_the_road_off_it_or_in_a_town(at, answer):
    assert found(on_the_highway(corps(*at))) == answer


@pytest.mark.parametrize(
    ("roads", "cut_by"),
    [
        ([HIGHWAY], None),
        ([road((0, 36), (50, 36)), road((50.005, 36), (144, 36))], None),
        ([road((0.5, 36), (144, 36))], None),
        ([HIGHWAY, road((50, 36), (50, 50))], 1),
        ([HIGHWAY, road((50, 36), (0, 60))], 1),
        ([HIGHWAY, road((100, 36), (0, 60)), road((20, 0), (20, 72))], 2),
        ([HIGHWAY, road((100, 36), (50, 60), (0, 36))], 1),
    ],
)
def test_only_a_real_junction_can_be_held(roads, cut_by):
    assert found(campaign(corps(100), features=roads)) == ([], cut_by)


def test_two_roads_need_two_points_unless_they_part_behind_the_formation():
    assert found(on_the_highway(corps(80), more=NORTH_ROAD)) == (ALL, 2)
    assert found(on_the_highway(corps(100), more=NORTH_ROAD)) == (ALL, 1)
    assert found(on_the_highway(corps(80), more=NORTH_ROAD[:1])) == (ALL, None)


def test_a_blocked_road_has_no_places_and_takes_nothing_more_to_cut():
    assert found(on_the_highway(corps(100), enemy("Platov", 60, 36.9))) == (None, 0)
    assert found(on_the_highway(corps(100), enemy("Platov", 60, 37.1))) == (ALL, 1)
    assert found(on_the_highway(corps(100), enemy("Platov", 90))) == (None, 0)
    assert found(on_the_highway(corps(100), enemy("Platov", 110))) == (ALL, 1)
    assert found(on_the_highway(corps(100), enemy("Platov", 60), enemy_radius=0)) == (ALL, 1)
    assert found(campaign(corps(100), features=TOWNS)) == (None, 0)
    assert found(campaign(corps(100), features=[road((30, 36), (144, 36))])) == (None, 0)


def test_an_enemy_in_contact_closes_the_road_only_from_behind():
    assert found(on_the_highway(corps(80.2), enemy("Platov", 80.7))) == (ALL, 1)
    assert found(on_the_highway(corps(100), enemy("Platov", 99.5))) == (None, 0)


def test_the_line_goes_round_the_enemy_and_a_broken_bridge_and_over_a_pontoon():
    assert found(on_the_highway(corps(80), enemy("Platov", 50), more=NORTH_ROAD)) == (["Vilna", "Troki"], 1)
    boats = piece("Boats", "bridging-train", 24, 40)
    game = on_the_highway(corps(100), boats, more=[river(23)])
    assert words(game).startswith("by Vilna, Evye and the Kovno bridge to the west edge;")
    game = give(game, "destroy-bridge", bridge="bridge-23.0-36.0", overrule=True)
    assert (found(game), words(game)) == ((None, 0), "no open road home")
    game = give(game, "set-up", piece="Boats")
    assert found(game) == (ALL, 1)
    assert words(game) == "by Vilna, Evye and the Kovno pontoon to the west edge; cut by holding Vilna"


def test_a_bridge_and_a_pontoon_beside_it_are_two_points():
    boats = piece("Boats", "bridging-train", 30, 40, status="emplaced")
    assert found(campaign(corps(100), features=[HIGHWAY, river(30)])) == ([], 1)
    assert found(campaign(corps(100), boats, features=[HIGHWAY, river(30)])) == ([], 2)


def test_a_formation_does_not_swim_to_the_nearest_road():
    north = road((0, 60), (144, 60)), place("Troki", 40, 60)
    assert found(on_the_highway(corps(100, 42), more=north))[0] == ALL
    assert found(on_the_highway(corps(100, 42), more=[*north, patch("lake", 60, 37, 140, 40)]))[0] == [
        "Troki"
    ]


def test_a_formation_is_traced_from_its_middle_unit():
    column = corps(45, name="Rear"), corps(55), corps(85, name="Van")
    chief = piece("Davout", "commander", 140, formation="I Corps")
    assert found(on_the_highway(chief, *column))[0] == ["Evye", "Kovno"]


def test_home_is_the_nearest_edge_or_source_of_the_side_or_an_ally():
    stores = [source("Stores", 40, 39, side="Saxon")]
    saxon = piece("Reynier", "cavalry", 5, 5, "Saxon")
    allied = [{"sides": ["French", "Saxon"]}]
    assert found(on_the_highway(corps(100), saxon, more=stores))[0] == ALL
    game = on_the_highway(corps(100), saxon, more=stores, edges={}, alliances=allied)
    assert words(game) == "by Vilna and Evye to Stores; cut by holding Vilna"
    game = on_the_highway(corps(75), saxon, edges={"French": "west", "Saxon": "east"}, alliances=allied)
    assert found(game) == (["Vilna"], 2)


def test_an_enemy_on_the_source_closes_it():
    stores = {"more": [source("Stores", 50)], "edges": {}}
    assert found(on_the_highway(corps(70), **stores)) == (["Evye"], 1)
    assert found(on_the_highway(corps(70), enemy("Platov", 49.5), **stores)) == (None, 0)


def test_a_line_takes_the_shortest_link_and_is_not_drawn_across_the_aisle():
    roads = road((0, 36), (60, 36)), road((84, 20), (144, 20)), road((0, 60), (60, 60))
    towns = place("Kovno", 20, 36), place("Troki", 20, 60), place("Vilna", 100, 20)
    links = link((60, 36), (84, 20), length=9), link((60, 60), (144, 20), length=2)
    game = campaign(corps(110, 20), features=(*roads, *towns, *links), tables=TWO_TABLES)
    assert found(game) == (["Vilna", "Kovno"], 2)
    assert in_full(game.position, lines_of(game.position)[0]) == [
        'I Corps: by Vilna and Kovno to the west edge, 95.0".',
        'Next best: by Troki to the west edge, 96.0".',
        "An enemy cuts every road by holding Troki and Vilna.",
    ]
    drawn = [(line.points[0], line.points[-1]) for line in drawn_lines(game.position, None, frozenset())]
    assert drawn == [((110, 20), (84, 20)), ((60, 36), (0, 36))]


def test_the_words_give_the_road_the_next_best_and_the_cut():
    game = on_the_highway(corps(70), more=NORTH_ROAD)
    assert (
        words(game)
        == "by Evye and Kovno to the west edge; else by Vilna and Troki; cut by holding Evye and Vilna"
    )
    marks = drawn_lines(game.position, None, frozenset({get(game, "Friant").id}))
    assert [mark.style for mark in marks] == ["road", "next-road", "cut-point", "cut-point"]


@pytest.mark.slow
@pytest.mark.parametrize("reader", [Reader(side="French"), Reader(commander="Davout")])
def test_a_view_has_no_enemy_line_and_betrays_no_hidden_enemy(reader):
    def seen(x, y):
        pieces = corps(80, commander="Davout"), enemy("Platov", x, y, formation="Cossacks")
        game = on_the_highway(
            *pieces, more=NORTH_ROAD, edges={"French": "west", "Russian": "east"}, sighting=6
        )
        assert len(lines(game)) == 2
        view = game.read_by(reader)
        marks = list(drawn_lines(view.position, None, frozenset({get(game, "Friant").id})))
        return lines(view), briefs(view.position), marks

    assert seen(50, 36) == seen(130, 10)
    assert seen(50, 36)[0] == [{"formation": "I Corps", "side": "French", "places": ALL, "cut_by": 2}]
    assert [(line["side"], line["places"]) for line in seen(76, 36)[0]] == [("French", ["Vilna", "Troki"])]


def test_with_fog_by_commander_he_has_only_his_own_line():
    pieces = (
        corps(80, commander="Davout"),
        corps(82, name="Legrand", formation="II Corps", commander="Oudinot"),
    )
    view = on_the_highway(*pieces, fog="commander", sighting=6).read_by(Reader(commander="Davout"))
    assert [line["formation"] for line in lines(view)] == ["I Corps"]


def test_a_road_drawn_twice_is_not_its_own_next_best():
    twice = road((30, 36), (35, 36.2), (40, 36))
    game = on_the_highway(corps(70), more=(twice, *NORTH_ROAD))
    assert "; else by Vilna and Troki;" in words(game)
    assert "else" not in words(on_the_highway(corps(70), more=(twice,)))
