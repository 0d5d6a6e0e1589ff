"""The computing behind a drag on the club table; the painting is not included."""

from dataclasses import replace
from statistics import median

from nappy.table.supply.chain import Chain
from tests.benchmarks.row import Row, milliseconds, seconds
from tests.table.tables import case_position, case_survey


class _Table:
    def __init__(self):
        self.survey = case_survey("club-table")
        self.survey.warm()
        self.obstacles, self.edge, self.depots, self.units, _ = case_position("club-table")
        self.chain = None
        self.follow(exact=True)

    def follow(self, exact):
        self.pathfinder = self.survey.pathfinder(obstacles=self.obstacles)
        self.chain = Chain(
            self.pathfinder, self.edge, self.depots, self.units, exact=exact, previous=self.chain
        )
        for depot in self.depots:
            self.chain.route(depot.id, exact=False)

    def drag_depot(self, index, at):
        depot = self.depots[index] = replace(self.depots[index], at=at)
        self.follow(exact=False)
        self.pathfinder.reach(at, depot.range)

    def drag_unit(self, unit, at):
        self.units[unit] = at
        self.follow(exact=False)
        self.chain.route(unit, exact=False)

    def drop_enemy(self, index, at):
        enemies = self.obstacles.enemies
        self.obstacles = replace(self.obstacles, enemies=(*enemies[:index], at, *enemies[index + 1 :]))
        self.follow(exact=True)


def rows():
    table = _Table()
    depots = list(enumerate(depot.at for depot in table.depots))[::3]
    yield _frames("a frame of a depot's drag", table.drag_depot, depots)
    yield _frames("a frame of a unit's drag", table.drag_unit, list(table.units.items())[::10])
    table.follow(exact=True)
    enemies = list(enumerate(table.obstacles.enemies))[::2]
    times = [seconds(table.drop_enemy, index, (x - 1.5, y)) for index, (x, y) in enemies]
    yield Row("verdicts after an enemy's drop", milliseconds(times), "median 150 ms", median(times) <= 0.150)


def _frames(measure, drag, pieces):
    """Each piece is dragged three inches and put back."""
    shifts = (0.5, 1, 1.5, 2, 2.5, 3, 0)
    times = [seconds(drag, piece, (x + shift, y)) for piece, (x, y) in pieces for shift in shifts]
    return Row(measure, milliseconds(times), "median 33 ms", median(times) <= 1 / 30)
