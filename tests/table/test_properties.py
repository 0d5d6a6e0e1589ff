import math
from dataclasses import replace
from functools import cache

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from nappy.table.obstacles import Obstacles
from nappy.table.survey import Survey
from tests.table.tables import Pricer, patch, random_table

inches = st.integers(0, 2400).map(lambda hundredths: hundredths / 100)
points = st.tuples(inches, inches)
surveys = st.integers(0, 7).map(cache(lambda seed: Survey(random_table(seed))))


def distance(pathfinder, start, end):
    route = pathfinder.route(start, end)
    return route.cost if route else math.inf


@given(surveys, points, points, st.lists(points, max_size=4))
def test_distance_is_symmetric(survey, one, other, enemies):
    pathfinder = survey.pathfinder(obstacles=Obstacles(tuple(enemies)))
    assert distance(pathfinder, one, other) == approx(distance(pathfinder, other, one), abs=0.02)


@given(surveys, points, points, points)
def test_no_waypoint_makes_a_route_cheaper(survey, start, waypoint, end):
    pathfinder = survey.pathfinder()
    assert (
        distance(pathfinder, start, end)
        <= distance(pathfinder, start, waypoint) + distance(pathfinder, waypoint, end) + 0.02
    )


@given(surveys, points, points, points, st.sampled_from(["woods", "marsh", "lake"]))
def test_more_terrain_never_shortens_a_route(survey, start, end, corner, kind):
    more = (*survey.tabletop.terrain, patch(kind, *corner, corner[0] + 7, corner[1] + 7))
    rougher = Survey(replace(survey.tabletop, terrain=more))
    assert distance(rougher.pathfinder(), start, end) >= distance(survey.pathfinder(), start, end) - 0.02


@given(surveys, points, points)
def test_a_route_costs_what_it_says_and_no_more_than_the_tape(survey, start, end):
    route, straight = survey.pathfinder().route(start, end), survey.pathfinder().tape([start, end])
    if route and route.legs:
        assert Pricer(survey.tabletop).cost(route.path) == approx(route.cost, abs=0.06)
    if straight:
        assert route.cost <= straight.cost + 0.02
