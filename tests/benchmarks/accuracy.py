"""The cases with known answers."""

import math

from nappy.table.supply.chain import Chain
from nappy.table.survey import Survey
from tests.benchmarks.row import Row
from tests.table.tables import (
    Pricer,
    case_position,
    case_survey,
    closed_forms,
    club_routes,
    outline_error,
    verdicts,
)


def rows():
    worst = max(_error(case) for case in closed_forms())
    yield Row("closed-form routes", f"worst error {worst:.4f}", "0.02", worst <= 0.02)

    club = case_survey("club-table")
    routes = [(club.pathfinder().route(start, end), best) for start, end, best in club_routes()]
    worst = max(route.cost - best for route, best in routes)
    yield Row("club routes", f"at most {worst:.4f} above the best known", "0.05", worst <= 0.05)
    pricer = Pricer(club.tabletop)
    worst = max(abs(pricer.cost(route.path) - route.cost) for route, _ in routes)
    yield Row("club routes, priced again", f"worst difference {worst:.4f}", "0.02", worst <= 0.02)

    for name in ("club-table", "tenfold-table"):
        obstacles, edge, depots, units, ids = case_position(name)
        links = Chain(case_survey(name).pathfinder(obstacles=obstacles), edge, depots, units).links
        right = [links[ids[piece]].in_supply == verdict for piece, verdict in verdicts(name).items()]
        yield Row(f"verdicts, {name}", f"{sum(right)} of {len(right)}", "all", all(right))

    obstacles, _, depots, _, _ = case_position("club-table")
    pathfinder = club.pathfinder(obstacles=obstacles)
    worst = max(outline_error(pathfinder, depot.at, depot.range, samples=25) for depot in depots[::4])
    yield Row("range outlines, 275 sampled points", f'worst error {worst:.2f}"', '0.3"', worst <= 0.3)


def _error(case):
    route = Survey(case["map"]).pathfinder().route(case["from"], case["to"])
    if route is None or case["cost"] is None:
        return 0 if route is case["cost"] else math.inf
    return abs(route.cost - case["cost"])
