"""The circles round enemy units, which no line may enter."""

import math

import numpy as np
import shapely

from nappy.plane import Point
from nappy.table.arrays import Floats, Ints, Mask, Positions, Ragged, Shapes, as_points, positions
from nappy.table.mesh.patches import Mesh
from nappy.table.obstacles import GRAZE, Obstacles

NOWHERE = complex(math.inf, 0)
"""Stands for the start of a line that has no piece there, and so is inside no circle."""

_SIDES = 48


class Circles:
    def __init__(self, obstacles: Obstacles, patches: Shapes, mesh: Mesh) -> None:
        """The mesh has the first of the patches; the few after those are pontoons."""
        self._floor, tree = mesh.tabletop.floor, mesh.patch_tree
        self.centres = positions(dict.fromkeys(obstacles.enemies) if obstacles.radius > 0 else ())
        self.radius = obstacles.radius - GRAZE
        enemies, known = as_points(self.centres), len(tree.geometries)
        circle, patch = tree.query(enemies, "dwithin", obstacles.radius)
        pontoon, other = np.nonzero(shapely.dwithin(patches[known:, None], enemies, obstacles.radius))
        patch, circle = np.append(patch, known + pontoon), np.append(circle, other)
        reached = self.reach(self.centres[circle], patches[patch])
        self.over = Ragged.of(patch[reached], circle[reached], len(patches))
        """The circles that overlap each patch."""
        self.crowded = self.over.sizes() > 0
        sides = 4 * math.ceil(_SIDES / 4 * math.sqrt(max(self.radius, 0.1)))
        reach = (self.radius + 2 * GRAZE) / math.cos(math.pi / sides)
        self.corners: Positions = np.asarray(
            reach * np.exp(2j * np.pi * (np.arange(sides) + 0.5) / sides), complex
        )
        """From a centre, the corners of a polygon that just clears the circle: the way round."""
        self._enclosed: dict[Point, bool] = {}

    def reach(self, centres: Positions, shapes: Shapes) -> Mask:
        """Which of these circles may lie on its shape. One lies on a road in an aisle, but not beyond."""
        if len(self._floor.grounds) < 2:
            return np.ones(len(centres), dtype=bool)
        within = map(tuple, shapely.get_coordinates(shapely.point_on_surface(shapes)).tolist())
        own = (self._floor.ground_by((centre.real, centre.imag)) for centre in centres.tolist())
        pairs = zip(within, own, strict=True)
        return np.array(
            [not self._floor.holds(at) or self._floor.ground_by(at) == g for at, g in pairs], bool
        )

    def around(self, at: complex) -> Positions:
        """The centres of the circles that hold this point."""
        near = self.centres.compress(np.abs(self.centres - at) < self.radius)
        if len(near) and len(self._floor.grounds) > 1:
            return near.compress(self.reach(near, as_points(np.full(len(near), at))))
        return near

    def enclose(self, at: Point) -> bool:
        if at not in self._enclosed:
            self._enclosed[at] = bool(len(self.around(complex(*at))))
        return self._enclosed[at]

    def radii(self, centres: Positions, *pieces: Positions | complex) -> Floats:
        """Of these circles, for a line to or from these pieces: one that holds a piece shrinks to meet it."""
        radii = np.full(len(centres), self.radius)
        for piece in pieces:
            radii = np.minimum(radii, np.abs(piece - centres) - GRAZE)
        return radii.clip(0)

    def hold(self, at: Positions, patches: Ints) -> Mask:
        return self.block(at, at, patches)

    def block(
        self,
        tails: Positions,
        heads: Positions,
        patches: Ints,
        leaving: Positions | None = None,
        reaching: Positions | None = None,
    ) -> Mask:
        """Which of these lines, each on its patch, enter a circle.

        A line may be part of a path `leaving` one piece and `reaching` another, for which circles shrink.
        """
        blocked = np.zeros(len(patches), dtype=bool)
        near = np.flatnonzero(self.crowded[patches])
        if not len(near):
            return blocked
        which, circle = self.over.take(patches[near])
        line, centres = near[which], self.centres[circle]
        radii = self.radii(centres, *(ends[line] for ends in (leaving, reaching) if ends is not None))
        blocked[line[passes_within(tails.take(line) - centres, heads.take(line) - centres, radii)]] = True
        return blocked

    def shade(self, tails: Positions, heads: Positions, patch: int, leaving: complex) -> Mask:
        """The same for one patch, from each tail (a row) to each head (a column)."""
        shaded = np.zeros((len(tails), len(heads)), dtype=bool)
        centres = self.centres[self.over[patch]]
        for centre, radius in zip(centres, self.radii(centres, leaving), strict=True):
            shaded |= passes_within(tails[:, None] - centre, heads - centre, radius)
        return shaded


def passes_within(tails: Positions, heads: Positions, radius: float | Floats) -> Mask:
    """Of the origin. In squares, because this is asked of every link near every enemy."""
    x, y = tails.real, tails.imag
    east, north = heads.real - x, heads.imag - y
    share = np.clip(-(x * east + y * north) / (east * east + north * north + 1e-300), 0, 1)
    within: Mask = (x + share * east) ** 2 + (y + share * north) ** 2 < radius * radius
    return within
