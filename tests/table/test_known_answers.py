import math
from dataclasses import replace

import pytest
import shapely
from shapely.affinity import rotate

from nappy.table.supply.chain import Chain
from nappy.table.survey import Survey
from tests.table.tables import Pricer, case_position, case_survey, closed_forms, club_routes, verdicts

CLOSED_FORMS = list(closed_forms())
# These run from edge to edge, so a turned copy would leave a way round.
FENCED = ("round by the only bridge", "a major river with no bridge")


def named(case):
    return f"{case['name']} at {case['degrees']}"


@pytest.mark.slow
@pytest.mark.parametrize("case", CLOSED_FORMS, ids=named)
def test_closed_form(case):
    route = Survey(case["map"]).pathfinder().route(case["from"], case["to"])
    assert (route and route.cost) == pytest.approx(case["cost"], abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("degrees", [3, 45, 118])
@pytest.mark.parametrize("case", [case for case in CLOSED_FORMS if not case["degrees"]], ids=named)
def test_closed_form_turned(case, degrees):
    def turned(shape):
        return rotate(shape, degrees, origin=(36, 36))

    def from_edge_to_edge(line):
        return shapely.affinity.scale(line, 2, 2) if case["name"] in FENCED else line

    old = case["map"]
    tabletop = replace(
        old,
        roads=tuple(replace(road, line=turned(road.line)) for road in old.roads),
        rivers=tuple(replace(river, line=turned(from_edge_to_edge(river.line))) for river in old.rivers),
        terrain=tuple(replace(area, shape=turned(area.shape)) for area in old.terrain),
    )
    start, end = (turned(shapely.Point(case[end])).coords[0] for end in ("from", "to"))
    route = Survey(tabletop).pathfinder().route(start, end)
    assert (route and route.cost) == pytest.approx(case["cost"], abs=0.02)


@pytest.mark.slow
def test_club_routes_are_as_cheap_as_the_best_known_and_cost_what_they_say():
    survey = case_survey("club-table")
    pricer = Pricer(survey.tabletop)
    for start, end, best in club_routes():
        route = survey.pathfinder().route(start, end)
        assert route.cost <= best + 0.05
        assert (route.path[0], route.path[-1]) == (start, end)
        assert pricer.cost(route.path) == pytest.approx(route.cost, abs=0.02)


@pytest.mark.slow
def test_quick_routes_are_real_paths_and_never_cheaper():
    survey = case_survey("club-table")
    pathfinder, pricer = survey.pathfinder(), Pricer(survey.tabletop)
    for start, end, _ in list(club_routes())[::3]:
        quick = pathfinder.route(start, end, exact=False)
        assert -1e-6 <= quick.cost - pathfinder.route(start, end).cost < 1
        assert pricer.cost(quick.path) == pytest.approx(quick.cost, abs=0.02)
        assert pathfinder.costs(start, [end]) == pytest.approx([quick.cost])
        assert pathfinder.costs(start, [end], limit=quick.cost - 0.01) == [math.inf]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["club-table", "tenfold-table"])
def test_verdicts(name):
    obstacles, edge, depots, units, ids = case_position(name)
    links = Chain(case_survey(name).pathfinder(obstacles=obstacles), edge, depots, units).links
    assert {piece: links[ids[piece]].in_supply for piece in verdicts(name)} == verdicts(name)
