import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import shapely
from pytest import approx

from nappy.errors import NappyError
from nappy.table.obstacles import Obstacles
from nappy.table.prices import Prices
from nappy.table.search import graph
from nappy.table.survey import Survey
from nappy.table.tabletop import Terrain
from tests.table.tables import patch, pathfinder, random_table, river, road, table

HIGHWAY = road((0, 36), (72, 36))
RIVER = river((40, -5), (40, 53))


def grounds(route):
    return [leg.ground for leg in route.legs]


def test_a_route_to_the_same_spot_is_free():
    route = pathfinder().route((5, 5), (5, 5))
    assert (route.cost, route.legs, route.point_at(3)) == (0, (), (5, 5))


def test_open_ground_is_crossed_in_one_straight_line():
    route = pathfinder().route((1.3, 2.9), (60.1, 41.7))
    assert route.path == ((1.3, 2.9), (60.1, 41.7))
    assert route.cost == approx(2 * math.dist(*route.path))


def test_road_then_country():
    route = pathfinder(HIGHWAY).route((30, 36), (42, 42))
    assert grounds(route) == ["road", "open"]
    assert route.cost == approx(12 + 6 * math.sqrt(3), abs=0.001)
    assert route.inches == approx(8.536 + 6.928, abs=0.01)


def test_a_route_splits_where_a_cost_is_spent():
    route = pathfinder(HIGHWAY).tape([(30, 36), (36, 36), (36, 39)])
    assert route.split(8) == (((30, 36), (36, 36), (36, 37)), ((36, 37), (36, 39)))
    assert [route.point_at(cost) for cost in (-1, 3, 99)] == [(30, 36), (33, 36), (36, 39)]


@pytest.mark.parametrize("off", [0.02, 0.1, 0.3, 0.6])
def test_a_piece_off_a_road_joins_it_at_the_best_point(off):
    measure = pathfinder(road((0, 20.1), (72, 20.1)), patch("marsh", 0, 0, 72, 48))
    assert measure.route((10.26, 20.1 + off), (30, 20.1)).cost == approx(
        19.74 + off * math.sqrt(35), abs=0.002
    )


def test_a_piece_within_a_hundredth_of_a_road_is_on_it():
    measure = pathfinder(HIGHWAY, patch("lake", 20, 30, 30, 40))
    assert measure.ground_at((25, 36.009)) == "road"
    assert grounds(measure.route((25, 36.009), (35, 36))) == ["road"]
    assert not measure.passable((25, 36.02))
    assert measure.route((25, 36.02), (35, 36)) is None


def test_a_road_that_stops_a_hair_short_still_joins():
    survey = Survey(table(road((0, 10), (40, 20.3)), road((20, 15.154), (20, 40))))
    assert survey.pathfinder(Prices().roads_only()).route((0, 10), (20, 40)).cost == approx(45.5, abs=0.01)


def test_a_gap_between_roads_is_crossed_where_it_is_narrowest():
    measure = pathfinder(
        road((0, 10.1), (40, 10.1)), road((20.25, 10.15), (20.25, 40)), patch("marsh", 0, 0, 72, 48)
    )
    assert measure.route((5, 10.1), (20.25, 30), exact=False).cost == approx(35.4, abs=0.02)


def test_a_road_along_the_edge_of_the_table():
    measure = pathfinder(road((0, 0), (72, 0)), RIVER)
    assert measure.route((30, 0), (50, 0)).cost == approx(20)
    assert measure.route((0, 0), (0, 48)).cost == approx(96)


def test_no_path_leaves_the_table():
    measure = pathfinder(road((10, 1), (10, -1), (50, -1), (50, 1)), RIVER)
    assert measure.route((10, 1), (50, 1)) is None
    assert measure.route((10, 1), (10, -0.5)) is None


@pytest.mark.parametrize(
    "water",
    [
        [river((40, 0), (40, 48))],
        [river((40, 0.5), (40, 47.5))],
        [river((40, 0), (37, 20)), river((37, 20), (44, 48))],
        [patch("lake", 30, 0, 40, 20), patch("sea", 40, 20, 50, 48)],
    ],
    ids=["ends at the edge", "touches the edge", "a joint", "corner to corner"],
)
def test_nothing_slips_past_water(water):
    assert pathfinder(*water).route((10, 20), (60, 20)) is None


@pytest.mark.slow
def test_a_piece_may_stand_on_a_bank_or_a_bridge():
    measure = pathfinder(HIGHWAY, RIVER)
    assert measure.ground_at((39.5, 10)) == "open"
    assert measure.ground_at((39.6, 10)) == "major-river"
    assert measure.route((39.5, 10), (39.5, 20)).cost == approx(20)
    assert measure.route((40.1, 36), (45, 36)).cost == approx(4.9)


def test_a_ford_replaces_the_water_but_not_the_woods():
    assert pathfinder(RIVER, patch("ford", 39.5, 9, 40.5, 11)).route((38, 10), (42, 10)).cost == approx(12)
    cheap = patch("ford", 39.5, 9, 40.5, 11, cost=3)
    assert pathfinder(RIVER, cheap).route((38, 10), (42, 10)).cost == approx(9)
    assert pathfinder(RIVER, cheap, patch("woods", 30, 0, 50, 48)).route((38, 10), (42, 10)).cost == approx(
        16
    )


def test_a_ford_drawn_wider_than_the_water_leaves_the_banks_as_they_are():
    assert pathfinder(RIVER, patch("ford", 37, 9, 43, 11)).route((38, 10), (42, 10)).cost == approx(12)


def test_a_hole_is_open_ground():
    ring = shapely.box(10, 10, 30, 30).difference(shapely.box(19.2, 19.2, 20.2, 20.2))
    assert pathfinder(Terrain("woods", ring)).route((19.7, 19.7), (35, 19.7)).cost == approx(1 + 39.2 + 10)
    assert pathfinder(Terrain("lake", ring)).route((19.7, 19.7), (35, 19.7)) is None


def test_a_pond_within_one_cell_is_walked_round():
    cost = pathfinder(patch("lake", 19, 19, 20, 20)).route((18.5, 19.5), (20.5, 19.5)).cost
    assert cost == approx(2 + 2 * math.sqrt(2))


def test_terrain_of_ones_own_may_be_cheaper_than_a_road():
    measure = pathfinder(patch("ice", 0, 20, 72, 22, cost=0.5))
    assert measure.route((10, 23), (60, 23)).cost == approx(25 + 2 * math.sqrt(3.75), abs=0.005)
    assert measure.ground_at((5, 21)) == "ice"


def test_the_dearest_ground_depends_on_the_prices():
    survey = Survey(table(patch("woods", 0, 0, 72, 48), patch("hills", 0, 0, 72, 48)))
    assert survey.pathfinder(Prices(woods=5)).ground_at((5, 5)) == "woods"
    assert survey.pathfinder(Prices(hills=9)).route((5, 5), (8, 9)).cost == approx(45)


def test_wagons_keep_to_road_and_open_ground():
    survey = Survey(table(HIGHWAY, patch("woods", 50, 30, 60, 42)))
    wagons = survey.pathfinder(Prices().for_wagons())
    assert wagons.tape([(30, 36), (36, 36), (36, 39)]).cost == approx(12)
    assert wagons.route((30, 36), (36, 39)).cost == approx(11.196, abs=0.001)
    assert wagons.route((48, 36), (55, 37)) is None
    assert wagons.route((48, 36), (55, 36)).cost == approx(7)
    assert survey.pathfinder(Prices().roads_only()).route((30, 36), (36, 39)) is None


def test_the_tape_prorates_a_straight_line():
    measure = pathfinder(road((10.2, 7), (20.7, 7)), patch("woods", 15, 0, 25, 48), RIVER)
    route = measure.tape([(5, 7), (30, 7)])
    assert grounds(route) == ["open", "road", "woods", "open"]
    assert route.cost == approx(10.4 + 10.5 + 17.2 + 10)
    assert grounds(measure.tape([(12, 2), (12, 12)])) == ["open"]
    assert measure.tape([(30, 7), (50, 7)]) is None
    assert measure.tape([(30, 7), (30, 50)]) is None


def test_a_line_goes_round_an_enemy():
    route = pathfinder(enemies=((20, 20),)).route((15, 20), (25, 20))
    assert route.cost == approx(2 * (2 * math.sqrt(24) + 2 * math.asin(0.2)), abs=0.005)
    assert shapely.LineString(route.path).distance(shapely.Point(20, 20)) > 1 - 1e-6
    assert pathfinder(enemies=((20, 20),), radius=0).route((15, 20), (25, 20)).cost == approx(20)


def test_a_road_just_clear_of_two_enemies_stays_open():
    assert pathfinder(HIGHWAY, enemies=((20, 35), (20, 37))).route((10, 36), (30, 36)).cost == approx(20)


def test_freehand_lines_lose_no_accuracy():
    angles = np.linspace(0, np.pi, 20_000)
    arc = road(*np.column_stack([36 + 20 * np.cos(angles), 10 + 20 * np.sin(angles)]))
    measure = pathfinder(arc, Terrain("lake", shapely.Point(36, 10).buffer(19, quad_segs=5000)))
    assert measure.route((56, 10), (16, 10)).cost == approx(20 * np.pi, abs=0.01)
    assert all(measure.ground_at(at) == "road" for at in arc.line.coords[::500])
    assert len(measure.network.spots) < 10_000


def test_a_shaky_hand_is_smoothed_and_its_road_still_crosses_the_river():
    xs = np.linspace(5, 65, 6000)
    shaky = road(*np.column_stack([xs, 20.3 + np.random.default_rng(0).uniform(-0.01, 0.01, len(xs))]))
    measure = pathfinder(shaky, RIVER)
    assert measure.route(shaky.line.coords[0], shaky.line.coords[-1]).cost == approx(60, abs=0.1)
    assert all(measure.ground_at(at) == "road" for at in shaky.line.coords[::50])


def test_a_scribble_too_dense_to_measure_is_refused(monkeypatch):
    monkeypatch.setattr("nappy.table.mesh.visibility_graph._MOST_LINKS", 1000)
    with pytest.raises(NappyError, match="past the limit of 1,000 lines of sight; it is densest near"):
        Survey(random_table(0))


def test_threads_may_share_a_survey():
    def measure(survey, x):
        shared = survey.pathfinder(obstacles=Obstacles(((12, 3 + x % 2),)))
        return shared.costs((x, 0), [(12, 0), (0, 24)]).tolist(), shared.reach((x, 0), 15).area

    alone, together = Survey(random_table(1)), Survey(random_table(1))
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(measure, [together] * 24, range(24)))
    assert answers == [measure(alone, x) for x in range(24)]


def test_a_search_begun_during_another_neither_waits_for_it_nor_disturbs_it(monkeypatch):
    survey = Survey(table(road((0, 24), (72, 24)), river((40, -5), (40, 53))))
    held, free = (survey.pathfinder(obstacles=Obstacles((at,))) for at in ((40, 24), (10, 40)))
    search, inner = graph.search, []

    def interrupted(*arguments):
        monkeypatch.undo()
        inner.extend(free.costs((21, 24), [(50, 24)]))
        return search(*arguments)

    monkeypatch.setattr(graph, "search", interrupted)
    assert held.costs((20, 24), [(30, 24), (50, 24)]).tolist() == [approx(10), math.inf]
    assert inner == [approx(29)]
