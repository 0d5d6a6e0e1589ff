"""Measuring, under one price list and one set of obstacles."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from shapely.geometry.base import BaseGeometry

from nappy.plane import Point
from nappy.table.arrays import Floats
from nappy.table.obstacles import Obstacles
from nappy.table.prices import Prices
from nappy.table.route import Route
from nappy.table.search.field import Edge
from nappy.table.tabletop import Tabletop

Range = tuple[Point | Edge, float]
"""An origin, and how far it reaches."""


class Pathfinder(ABC):
    """A point inside enemy circles is treated as a unit is: for its line, they shrink to pass through it."""

    def __init__(self, tabletop: Tabletop, prices: Prices, obstacles: Obstacles) -> None:
        self.tabletop, self.prices, self.obstacles = tabletop, prices, obstacles

    @abstractmethod
    def route(self, start: Point | Edge, end: Point, *, exact: bool = True) -> Route | None:
        """The cheapest path. Unless `exact`, it is a real path found quickly, and may be a little dearer."""

    def route_without_links(self, start: Point, end: Point, *, exact: bool = True) -> Route | None:
        return self.route(start, end, exact=exact)

    def costs(self, start: Point, ends: Sequence[Point], limit: float = math.inf) -> Floats:
        """Quick upper bounds from one search; infinite beyond the limit."""
        if limit < 0 or not len(ends):
            return np.full(len(ends), np.inf)
        return self.costs_from(start, limit)(ends)

    @abstractmethod
    def costs_from(self, start: Point, limit: float = math.inf) -> Callable[[Sequence[Point]], Floats]:
        """For one search and many questions: `costs` from this start to any points."""

    @abstractmethod
    def costs_among(self, points: Sequence[Point]) -> Callable[[Point, float], Floats]:
        """For many searches: `costs` from any one of these points to them all, within a limit."""

    @abstractmethod
    def max_error(self, cost: float) -> float:
        """How far above the true cost a quick one may be."""

    @abstractmethod
    def tape(self, points: Sequence[Point]) -> Route | None:
        """These straight lines pro-rated, whatever the enemy; None if they cross impassable ground."""

    @abstractmethod
    def reach(self, origin: Point | Edge, limit: float) -> BaseGeometry:
        """All that can be reached for no more than the limit."""

    @abstractmethod
    def reaches(self, ranges: Iterable[Range]) -> list[BaseGeometry]:
        """The same from several origins, in as few shapes as may be: one outline is far quicker than many."""

    @abstractmethod
    def ground_at(self, at: Point) -> str: ...

    @abstractmethod
    def passable(self, at: Point) -> bool:
        """Whether a piece may stand here, whatever the enemy."""

    @abstractmethod
    def encloses(self, at: Point) -> bool:
        """Whether an enemy's circle holds this point."""
