"""A measured path, and its price leg by leg."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from nappy.plane import Point
from nappy.table.prices import LINK
from nappy.table.tabletop import TableLink

_STRAIGHT = 1e-7


@dataclass(frozen=True)
class Leg:
    ground: str
    inches: float
    cost: float
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Route:
    legs: tuple[Leg, ...]
    path: tuple[Point, ...]
    cost: float
    links: tuple[TableLink, ...] = ()
    """Those that it takes, in order. Each has a leg of ground LINK, whose two points are its ends."""

    @property
    def inches(self) -> float:
        return sum(leg.inches for leg in self.legs)

    def point_at(self, cost: float) -> Point:
        """Where the route has got to when this much is spent."""
        return self.split(cost)[1][0]

    def split(self, cost: float) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
        """The path up to, and beyond, the point where this much is spent. Both hold that point.

        It stops at the near end of a link that it cannot pay for in full.
        """
        if cost <= 0:
            return self.path[:1], self.path
        passed = 0
        for leg in self.legs if cost < self.cost else ():
            for tail, head in pairwise(leg.points):
                passed += 1
                is_link = self.links and leg.ground == LINK
                price = leg.cost if is_link else math.dist(tail, head) * leg.cost / leg.inches
                if cost < price and is_link:
                    return self.path[:passed], self.path[passed - 1 :]
                if cost < price:
                    share = cost / price
                    at = (tail[0] + (head[0] - tail[0]) * share, tail[1] + (head[1] - tail[1]) * share)
                    return (*self.path[:passed], at), (at, *self.path[passed:])
                cost -= price
        return self.path, self.path[-1:]


def route_over(link: TableLink, start: Point) -> Route:
    ends = start, link.far_end(start)
    return Route((Leg(LINK, link.length, link.length, ends),), ends, link.length, (link,))


def end_to_end(routes: Sequence[Route]) -> Route:
    """Each starts where the one before it ends."""
    return Route(
        tuple(leg for route in routes for leg in route.legs),
        (routes[0].path[0], *(point for route in routes for point in route.path[1:])),
        math.fsum(route.cost for route in routes),
        tuple(link for route in routes for link in route.links),
    )


class Segment(NamedTuple):
    """A straight move over one ground."""

    to: complex
    ground: str
    price: float


def route_along(start: complex, segments: Iterable[Segment]) -> Route:
    """Join segments into legs, leaving out the points where the path neither turns nor changes ground."""
    legs = []
    path = [(start.real, start.imag)]
    real = []
    at = start
    for segment in segments:
        if abs(segment.to - at) > _STRAIGHT:
            real.append(segment)
            at = segment.to
    for (ground, price), run in groupby(real, key=lambda segment: segment[1:]):
        turns = [start]
        for segment in run:
            if len(turns) > 1 and _is_straight(turns[-2], turns[-1], segment.to):
                turns.pop()
            turns.append(segment.to)
        inches = sum(abs(head - tail) for tail, head in pairwise(turns))
        points = tuple((turn.real, turn.imag) for turn in turns)
        legs.append(Leg(ground, inches, inches * price, points))
        path += points[1:]
        start = turns[-1]
    return Route(tuple(legs), tuple(path), math.fsum(leg.cost for leg in legs))


def _is_straight(tail: complex, middle: complex, head: complex) -> bool:
    turn = (middle - tail).conjugate() * (head - middle)
    return turn.real > 0 and abs(turn.imag) <= _STRAIGHT * abs(head - tail)
