"""Measuring, under one price list and one set of obstacles."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nappy.plane import Point
from nappy.table.arrays import Floats, Shapes, dots, positions
from nappy.table.caching import LazyProperty, Recent
from nappy.table.mesh.visibility_graph import VisibilityGraph
from nappy.table.obstacles import Obstacles
from nappy.table.prices import OPEN, Prices
from nappy.table.route import Route
from nappy.table.search.approach import Approach
from nappy.table.search.field import Field, Source
from nappy.table.search.ground import Ground
from nappy.table.search.network import Network
from nappy.table.search.refine import refine, slack
from nappy.table.search.tape import tape
from nappy.table.supply.approach_cache import Muster
from nappy.table.supply.edge import Edge
from nappy.table.supply.outline import Outliner

Range = tuple[Point | Edge, float]
"""An origin, and how far it reaches."""

_OUTLINE_ERROR = 0.5
_FEW_ENEMIES = 40


class Pathfinder:
    """A point inside enemy circles is treated as a unit is: for its line, they shrink to pass through it."""

    def __init__(self, web: VisibilityGraph, prices: Prices, obstacles: Obstacles) -> None:
        self.tabletop, self.prices, self.obstacles = web.mesh.tabletop, prices, obstacles
        self.ground = Ground(web.mesh, prices, obstacles)
        self._web = web
        self._sources: Recent[Source] = Recent(512)
        self._reaches: Recent[BaseGeometry] = Recent(512)

    @LazyProperty
    def network(self) -> Network:
        return self._web.network(self.ground)

    @LazyProperty
    def _outliner(self) -> Outliner:
        return Outliner(self.network, self._web.sheets)

    def route(self, start: Point | Edge, end: Point, *, exact: bool = True) -> Route | None:
        """The cheapest path. Unless `exact`, it is a real path found quickly, and may be a little dearer."""
        if not (self.passable(end) and (isinstance(start, Edge) or self.passable(start))):
            return None
        if start == end:
            return Route((), (end,), 0.0)
        if isinstance(start, Edge):
            approach, source, inches = Approach(self.network, [end]), self.source(start), start.inches_to(end)
        else:
            approach, inches = Approach(self.network, [end, start]), math.dist(start, end)
            source = Source.at(approach, start)
        # Most routes cost little more than open ground, and a bounded search is much the quicker.
        for limit in (2.5 * inches + 4, 5 * inches + 40, math.inf):
            field = Field([source], limit)
            arrivals = field.arrivals(approach)
            quick = float(arrivals.cost[0])
            if quick + slack(self.ground, quick) < limit:
                return refine(field, approach, end, quick)[1] if exact else field.route(approach, arrivals, 0)
        return None

    def costs(self, start: Point, ends: Sequence[Point], limit: float = math.inf) -> Floats:
        """Quick upper bounds from one search; infinite beyond the limit."""
        if limit < 0 or not len(ends):
            return np.full(len(ends), np.inf)
        return self.costs_from(start, limit)(ends)

    def costs_from(self, start: Point, limit: float = math.inf) -> Callable[[Sequence[Point]], Floats]:
        """For one search and many questions: `costs` from this start to any points."""
        field = Field([Source.of(self.network, start)], limit)
        return lambda ends: field.arrivals(Approach(self.network, ends)).cost

    def costs_among(self, points: Sequence[Point]) -> Callable[[Point, float], Floats]:
        """For many searches: `costs` from any one of these points to them all, within a limit."""
        approach = Approach(self.network, points)
        return lambda start, limit: Field([Source.at(approach, start)], limit).arrivals(approach).cost

    def tape(self, points: Sequence[Point]) -> Route | None:
        """These straight lines pro-rated, whatever the enemy; None if they cross impassable ground."""
        return tape(self.ground, points) if points and all(map(self.passable, points)) else None

    def reach(self, origin: Point | Edge, limit: float) -> BaseGeometry:
        """All that can be reached for no more than the limit."""
        return self._reach(frozenset({(origin, limit)}))

    def reaches(self, ranges: Iterable[Range]) -> list[BaseGeometry]:
        """The same from several origins, in as few shapes as may be: one outline is far quicker than many."""
        together: list[Range] = []
        groups, enclosed = [together], self.ground.circles.enclose
        for origin, limit in ranges:
            if not isinstance(origin, Edge) and enclosed(origin):
                groups.append([(origin, limit)])
            else:
                together.append((origin, limit))
        return [self._reach(frozenset(group)) for group in groups if group]

    def _reach(self, ranges: frozenset[Range]) -> BaseGeometry:
        def outline() -> BaseGeometry:
            return self._outliner.outline([(self.source(origin), limit) for origin, limit in ranges])

        return self._reaches.get(ranges, outline)

    def source(self, origin: Point | Edge, muster: Muster | None = None, old: Source | None = None) -> Source:
        """Where a search starts. A muster that holds the point, or the edge's old source, saves most work."""

        def make() -> Source:
            if muster and not isinstance(origin, Edge):
                return muster.source(origin)
            return (old and old.edge_on(self.network)) or Source.of(self.network, origin)

        return self._sources.get(origin, make)

    def enemies_moved(self, old: "Pathfinder") -> set[Point] | None:
        """Where enemies have come or gone; None if very many have, or if anything else has changed."""
        same = replace(old.obstacles, enemies=self.obstacles.enemies) == self.obstacles
        if not same or old.prices != self.prices or old.ground.mesh is not self.ground.mesh:
            return None
        moved = set(old.obstacles.enemies) ^ set(self.obstacles.enemies)
        return moved if len(moved) <= _FEW_ENEMIES else None

    def inherit(self, old: "Pathfinder") -> None:
        """If only some enemies have moved, keep the outlines that none of them touched or now touches."""
        changed = self.enemies_moved(old)
        if changed is None:
            return
        moved = dots(positions(changed))
        for key, shape in old._reaches.items():
            if self._reaches.find(key) is None and _is_clear_of(shape, moved, self.obstacles.radius):
                self._reaches.put(key, shape)

    def ground_at(self, at: Point) -> str:
        patch = self.ground.patch_at(at)
        return OPEN if patch is None else self.ground.word(patch)

    def passable(self, at: Point) -> bool:
        """Whether a piece may stand here, whatever the enemy."""
        patch = self.ground.patch_at(at) if self.tabletop.holds(at) else None
        return patch is not None and bool(self.ground.passable[patch])


def _is_clear_of(shape: BaseGeometry, enemies: Shapes, radius: float) -> bool:
    return not shape.is_empty and not shapely.dwithin(shape, enemies, radius + _OUTLINE_ERROR).any()
