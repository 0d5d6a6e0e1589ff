"""The outline of a range: the cost of each lattice point near the limit, contoured, with the roads added."""

from collections.abc import Sequence
from typing import Any, cast

import contourpy
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nappy.table.arrays import Floats, Ints, Mask, Positions, strokes
from nappy.table.search.field import Field, Source, Starts
from nappy.table.search.network import Network
from nappy.table.supply.cost_rasters import Sheets

_BEYOND = 1.2
"""The search runs on a little, so that the contour has costs on both sides of it."""
_FAR = 10.0
"""Inches out of range, for a point that no path leads to."""
_HALF_ROAD = 0.04
_SMOOTH = 0.015


class Outliner:
    def __init__(self, network: Network, sheets: Sheets) -> None:
        self._network, self._ground = network, network.ground
        self._sheets, self._lattice = sheets, sheets.lattice

    def outline(self, ranges: Sequence[tuple[Source, float]]) -> BaseGeometry:
        """All that any of these sources reaches within its limit. One inside an enemy circle comes alone."""
        ranges = [
            (source, min(limit, 1e9)) for source, limit in ranges if limit > 0 and len(source.stands.on)
        ]
        if not ranges:
            return shapely.Polygon()
        sources, limits = zip(*ranges, strict=True)
        limit = max(limits)
        field = Field(sources, limit + _BEYOND, [limit - own for own in limits])
        over, stands = field.costs(), field.stands._replace(cost=field.stands.cost - limit)
        # A piece inside a circle reaches spots there that the network has no links to.
        np.minimum.at(over, field.exits.on, field.exits.cost)
        over -= limit
        touched = np.zeros(len(self._ground.price), dtype=bool)
        touched[self._network.spots.patches.take(field.reached)[1]] = True
        touched[stands.on] = True
        sheet = self._sheets.fill(
            self._network, np.flatnonzero(touched & ~self._ground.is_line), over, stands
        )
        corner = np.array([sheet.columns.start, sheet.rows.start])
        excess = self._up_to_banks(corner, sheet.excess)
        whole = _contour(self._lattice.step, corner, excess)
        lines = np.flatnonzero(touched & self._ground.is_line & self._ground.passable)
        tails, heads = self._stretches(lines, over, stands)
        showing = ~self._is_within(np.append(tails, heads), corner, excess).reshape(2, -1).all(axis=0)
        return whole.union(self._ribbons(tails[showing], heads[showing])) if showing.any() else whole

    def _up_to_banks(self, corner: Ints, excess: Floats) -> Floats:
        """Beside water, an enemy or the table's edge, the distance to it puts the contour on the bank."""
        flat, columns = excess.reshape(-1), excess.shape[1]
        inside = flat < 0
        banks = []
        for apart in (1, columns):
            first = np.flatnonzero(inside[:-apart] != inside[apart:])
            first = first[np.maximum(flat[first], flat[first + apart]) == np.inf]
            banks += [first, first + apart]
        point = np.concatenate(banks)
        row, column = np.divmod(point, columns)
        room = self._lattice.room(row + corner[1], column + corner[0], self._ground.circles) + 1e-6
        flat = np.minimum(flat, _FAR, dtype=float)
        flat[point] = np.where(inside[point], np.maximum(flat[point], -room), room)
        return flat.reshape(excess.shape)

    def _ribbons(self, tails: Positions, heads: Positions) -> BaseGeometry:
        roads = shapely.line_merge(cast(BaseGeometry, shapely.multilinestrings(strokes(tails, heads))))
        ribbons = roads.simplify(1e-6).buffer(_HALF_ROAD, cap_style="square", join_style="bevel")
        table = self._ground.mesh.tabletop.outline
        return ribbons if table.covers(ribbons) else _areas(ribbons.intersection(table))

    def _stretches(self, lines: Ints, over: Floats, stands: Starts) -> tuple[Positions, Positions]:
        """The parts of these roads and pontoons that are in range."""
        ground = self._ground
        which, spots = self._network.members.take(lines)
        stood = np.isin(stands.on, lines)
        line = np.append(lines[which], stands.on[stood])
        at = np.append(self._network.spots.at[spots], stands.at[stood])
        left = -np.append(over[spots], stands.cost[stood]) / ground.price[line]
        order = np.lexsort((at.imag, at.real.round(6), line))
        line, at, left = line[order], at[order], left[order]
        gap = np.flatnonzero((line[1:] == line[:-1]) & (np.abs(np.diff(at)) > 1e-6))
        whole = left[gap].clip(0) + left[gap + 1].clip(0) >= np.abs(at[gap + 1] - at[gap])
        near, far = np.concatenate([gap, gap[~whole] + 1]), np.concatenate([gap + 1, gap[~whole]])
        share = np.minimum(left[near].clip(0) / np.abs(at[far] - at[near]), 1)
        share[: len(gap)][whole] = 1
        tails, heads = at[near], np.where(share == 1, at[far], at[near] + (at[far] - at[near]) * share)
        escaping = np.broadcast_to(stands.escaping[0], tails.shape)
        shown = (share > 1e-6) & ~ground.circles.bar(tails, heads, line[near], escaping, escaping)
        return tails[shown], heads[shown]

    def _is_within(self, at: Positions, corner: Ints, excess: Floats) -> Mask:
        """Whether the lattice points all round are in range, so that the contour already holds this point."""
        rows, columns = excess.shape
        column = np.floor(at.real / self._lattice.step[0] + 0.5).astype(int) - corner[0]
        row = np.floor(at.imag / self._lattice.step[1] + 0.5).astype(int) - corner[1]
        around = np.arange(-1, 3)[:, None]
        block = excess[(row + around).clip(0, rows - 1)[:, None], (column + around).clip(0, columns - 1)]
        return np.asarray((block < 0).all(axis=(0, 1)))


def _contour(step: Floats, corner: Ints, excess: Floats) -> BaseGeometry:
    rows, columns = excess.shape
    x, y = (corner[0] - 0.5 + np.arange(columns)) * step[0], (corner[1] - 0.5 + np.arange(rows)) * step[1]
    generator = contourpy.contour_generator(x, y, excess, fill_type="ChunkCombinedOffsetOffset")
    [points], [rings], [shells] = cast("tuple[list[Any], ...]", generator.filled(-np.inf, 0))
    if points is None:
        return shapely.Polygon()
    polygons = shapely.from_ragged_array(shapely.GeometryType.POLYGON, points, (rings, shells))
    rough = cast(BaseGeometry, shapely.multipolygons(polygons))
    smooth = rough.simplify(_SMOOTH, preserve_topology=False)
    return smooth if smooth.is_valid else _areas(shapely.make_valid(smooth))


def _areas(shape: BaseGeometry) -> BaseGeometry:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon(parts[shapely.get_dimensions(parts) == 2].tolist())
