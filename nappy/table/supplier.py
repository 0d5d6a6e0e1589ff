"""What is known of the distances from one supplier. It outlives a chain, so a drag searches little."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from nappy.plane import Point
from nappy.table.arrays import Mask, Positions, dots, positions
from nappy.table.edge import Edge
from nappy.table.field import Field, Source
from nappy.table.going import Going
from nappy.table.muster import Muster, Search
from nappy.table.recent import Once
from nappy.table.refine import doubt, slack
from nappy.table.route import Route
from nappy.table.verdict import TOLERANCE


@dataclass(frozen=True)
class Upheaval:
    """Enemies have come or gone, and nothing else has changed."""

    at: Positions
    spots: Mask
    """Which spots of the bare table lie round them."""

    @classmethod
    def between(cls, old: Going, new: Going) -> Self | None:
        same = replace(old.obstacles, enemies=new.obstacles.enemies) == new.obstacles
        if old is new or not same or old.prices != new.prices or old.ground.mesh is not new.ground.mesh:
            return None
        at = positions(set(old.obstacles.enemies) ^ set(new.obstacles.enemies))
        _, patches = new.ground.mesh.patch_tree.query(dots(at), "dwithin", new.obstacles.radius + 0.5)
        spots = np.zeros(len(new.network.spots), dtype=bool)
        spots[new.network.members.take(patches)[1]] = True
        return cls(at, spots[: new.network.bare])


class Supplier:
    def __init__(self, origin: Edge | Point, source: Source, furthest: float) -> None:
        self.origin, self.source, self.furthest = origin, source, furthest
        self._ground = source.approach.network.ground
        doubtful = furthest + doubt(self._ground, furthest)
        self._limit = doubtful + slack(self._ground, doubtful)
        """Far enough to refine any call that is close at `furthest`."""
        self.exact: dict[Point, Route] = {}
        self._costs: dict[Point, float] = {}
        self._routes: dict[Point, Route | None] = {}
        self._reached = np.empty(0, dtype=int)

    def costs(self, muster: Muster, points: Collection[Point]) -> list[float]:
        """The best figures known; infinite for a point well out of range."""
        exact, quick = self.exact, self._costs
        for point in [point for point in points if point not in quick]:
            if point in quick:
                continue
            if self.inches_to(point) * self._ground.lowest_price > self._limit:
                quick[point] = math.inf
            else:
                group = muster.group(point)
                quick.update(zip(group.points, self._search.arrivals(group).cost.tolist(), strict=True))
        return [exact[point].cost if point in exact else quick[point] for point in points]

    def is_close(self, cost: float, reach: float) -> bool:
        """Whether a quick cost is out of range by so little that the true one may not be."""
        return reach + TOLERANCE < cost <= reach + doubt(self._ground, reach)

    def route(self, muster: Muster, point: Point) -> Route | None:
        """A quick route, if the point is in or near range."""
        if point not in self._routes:
            self._routes[point] = self._search.route(muster.group(point), point)
        return self._routes[point]

    def refined(self, muster: Muster, point: Point) -> Route:
        """The true route to a point whose cost is finite."""
        if point in self.exact:
            return self.exact[point]
        return self.exact.setdefault(point, self._search.refine(muster.group(point), point)[1])

    def inherit(self, old: "Supplier", upheaval: Upheaval) -> None:
        """Keep whatever was learnt before that the enemy's move cannot have changed."""
        if len(old._reached) and not upheaval.spots[old._reached].any():
            self._reached, self._costs, self._routes = old._reached, dict(old._costs), dict(old._routes)
        out = np.array([self.inches_to((at.real, at.imag)) for at in upheaval.at.tolist()])
        for point, route in dict(old.exact).items():
            by_way_of_enemy = out + np.abs(upheaval.at - complex(*point)) - 2.1 * self._ground.circles.radius
            if (by_way_of_enemy * self._ground.lowest_price > route.cost).all():
                self.exact[point] = route

    def inches_to(self, point: Point) -> float:
        """At least this far, as the crow flies."""
        if isinstance(self.origin, Edge):
            return self.origin.inches_to(point)
        return math.dist(self.origin, point)

    @Once
    def _search(self) -> Search:
        field = Field([self.source], self._limit)
        self._reached = field.reached[field.reached < field.network.bare]
        return Search(field)
