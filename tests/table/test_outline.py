import math

import pytest
import shapely
from shapely import Point

from nappy.table.bridges import Pontoon
from nappy.table.obstacles import Obstacles
from nappy.table.prices import Prices
from nappy.table.supply.chain import Edge
from nappy.table.survey import Survey
from tests.table.tables import (
    case_position,
    case_survey,
    outline_error,
    patch,
    pathfinder,
    river,
    road,
    table,
)

HIGHWAY = road((0, 24), (72, 24))
RIVER = river((40, -5), (40, 53))


def apart(one, other):
    return shapely.hausdorff_distance(one.boundary, other.boundary, densify=0.05)


def test_a_range_in_the_open_is_a_circle():
    assert apart(pathfinder().reach((30.2, 23.1), 36), Point(30.2, 23.1).buffer(18)) < 0.2


def test_a_range_is_drawn_out_along_a_road():
    ends = shapely.MultiPoint([(12, 24), (60, 24)])
    assert (
        apart(pathfinder(HIGHWAY).reach((36, 24), 24), Point(36, 24).buffer(12).union(ends).convex_hull) < 0.3
    )


@pytest.mark.parametrize("crossing", [{}, {"pontoons": (Pontoon((40, 24)),)}], ids=["bridge", "pontoon"])
def test_a_range_is_carried_over_a_river(crossing):
    reach = pathfinder(RIVER, *([] if crossing else [HIGHWAY]), **crossing).reach((36, 24), 20)
    assert reach.geom_type == "Polygon"
    assert reach.covers(shapely.LineString([(36, 24), (45, 24)]))
    assert not reach.intersects(shapely.box(39.55, 24.1, 40.45, 48))


def test_a_wagons_range_follows_the_road_through_a_wood():
    wagons = Survey(table(HIGHWAY, patch("woods", 20, 0, 72, 48))).pathfinder(Prices().for_wagons())
    in_the_wood = wagons.reach((18, 24), 12).intersection(shapely.box(21, 0, 72, 48))
    assert in_the_wood.bounds == pytest.approx((21, 24, 30, 24), abs=0.05)


@pytest.mark.parametrize("limit", [0.01, 0.3])
def test_a_short_range_on_a_road_through_closed_ground_is_just_the_road(limit):
    wagons = Survey(table(HIGHWAY, patch("woods", 20, 0, 72, 48))).pathfinder(Prices().for_wagons())
    assert wagons.reach((40.3, 24), limit).bounds == pytest.approx(
        (40.3 - limit, 24, 40.3 + limit, 24), abs=0.05
    )


def test_an_enemy_leaves_a_hole_which_shrinks_for_a_unit_inside_it():
    measure = pathfinder(enemies=((30, 24),))
    hole = shapely.Polygon(measure.reach((25, 24), 24).interiors[0])
    assert apart(hole, Point(30, 24).buffer(1)) < 0.05
    shrunk = shapely.Polygon(measure.reach((30.4, 24.3), 8).interiors[0])
    assert apart(shrunk, Point(30, 24).buffer(0.5)) < 0.2


def test_the_edges_range():
    measure = pathfinder(RIVER)
    assert apart(measure.reach(Edge((0, 0), (0, 48), 36), 36), shapely.box(0, 0, 18, 48)) < 0.15
    assert apart(measure.reach(Edge((72, 0), (72, 48), 36), math.inf), shapely.box(40.5, 0, 72, 48)) < 0.15


@pytest.mark.parametrize(("origin", "limit"), [((40, 10), 12), ((-5, 10), 12), ((10, 10), 0)])
def test_nothing_is_in_range_from_water_or_for_nothing(origin, limit):
    assert pathfinder(RIVER).reach(origin, limit).is_empty


@pytest.mark.slow
def test_outlines_on_the_club_table_are_close_to_the_true_limit():
    obstacles, _, depots, _, _ = case_position("club-table")
    measure = case_survey("club-table").pathfinder(obstacles=obstacles)
    for depot in depots[::9]:
        assert measure.reach(depot.at, depot.range).is_valid
        assert outline_error(measure, depot.at, depot.range, samples=12) <= 0.3


def test_an_outline_is_kept_after_an_enemys_move_only_if_he_is_nowhere_near():
    survey, here, far = Survey(table(HIGHWAY)), (20, 24), (65, 40)

    def reach(enemy, of=survey):
        return of.pathfinder(obstacles=Obstacles(enemies=(enemy,))).reach(here, 24)

    first = reach(far)
    assert reach((66, 40)) is first
    for enemy in ((30, 24), (44.5, 24), (60, 5)):
        assert apart(reach(enemy), reach(enemy, of=Survey(table(HIGHWAY)))) < 0.01
    assert reach((30, 24)).area < first.area - 3
