"""The outline of a range: the cost of each lattice point near the limit, contoured, with the roads added."""

from typing import cast

import contourpy
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nappy.table.arrays import Floats, Ints, Mask, Positions, strokes
from nappy.table.field import Field, Source, Starts
from nappy.table.lattice import STEP, Lattice, Tile
from nappy.table.network import Network
from nappy.table.spots import SPACING

_BEYOND = 1.2
"""The search runs on a little, so that the contour has costs on both sides of it."""
_HALF_ROAD = 0.04
_SMOOTH = 0.015


class Outliner:
    def __init__(self, network: Network, lattice: Lattice) -> None:
        self._network, self._ground, self._lattice = network, network.ground, lattice
        self._changed = self._ground.circles.crowded.copy()
        self._changed[network.spots.patches.take(np.arange(network.bare, len(network.spots)))[1]] = True

    def outline(self, source: Source, limit: float) -> BaseGeometry:
        if limit <= 0 or not len(source.stands.on):
            return shapely.Polygon()
        limit = min(limit, 1e9)
        field = Field([source], limit + _BEYOND)
        costs = field.costs()
        # A piece inside a circle reaches spots there that the network has no links to.
        np.minimum.at(costs, source.exits.on, source.exits.cost)
        touched = np.zeros(len(self._ground.price), dtype=bool)
        touched[self._network.spots.patches.take(field.reached)[1]] = True
        touched[source.stands.on] = True
        faces = np.flatnonzero(touched & ~self._ground.is_line)
        corner, excess = self._excess(faces, costs, source.stands, limit)
        lines = np.flatnonzero(touched & self._ground.is_line & self._ground.passable)
        tails, heads = self._stretches(lines, costs, source.stands, limit)
        showing = ~self._is_within(np.append(tails, heads), corner, excess).reshape(2, -1).all(axis=0)
        roads = shapely.line_merge(shapely.MultiLineString(strokes(tails[showing], heads[showing]).tolist()))
        ribbons = roads.simplify(1e-6).buffer(_HALF_ROAD, cap_style="square", join_style="bevel")
        whole = _contour(self._lattice.step, corner, excess).union(ribbons)
        table = self._ground.mesh.tabletop.outline
        return whole if ribbons.is_empty or table.covers(ribbons) else _areas(whole.intersection(table))

    def _excess(self, faces: Ints, costs: Floats, stands: Starts, limit: float) -> tuple[Ints, Floats]:
        """A window of the lattice, by its corner: about how many inches out of range each point is."""
        which, spots = self._network.members.take(faces)
        dearest = np.maximum.reduceat(costs[spots], which.searchsorted(np.arange(len(faces))))
        prices = self._ground.price[faces]
        furthest = dearest + prices * (self._lattice.depth[faces] + SPACING / 2)
        within, shut = (furthest < limit) & ~self._changed[faces], prices == np.inf
        stood_on, over = set(stands.on.tolist()), (costs - limit).astype(np.float32)[:, None]
        tiles, parts = [], []
        for face in faces[~within & ~shut].tolist():
            tile, price = self._tile(face, stands.escaping[0]), self._ground.price.item(face)
            part = np.minimum.reduce(tile.inches + over.take(tile.spots, axis=0) / price)
            if face in stood_on:
                part = np.minimum(part, self._from_stands(stands, face, tile.at) - limit / price)
            tiles.append(tile)
            parts.append(part)
        for plain, value in ((within, -STEP), (shut, np.inf)):
            more = list(map(self._lattice.tile, faces[plain].tolist()))
            tiles += more
            parts.append(np.full(sum(len(tile.at) for tile in more), value, dtype=np.float32))
        return _window(tiles, np.concatenate(parts))

    def _tile(self, face: int, escaping: complex) -> Tile:
        if not self._changed[face]:
            return self._lattice.tile(face)
        spots = self._network.members[face]
        return self._lattice.changed_tile(face, spots, self._network.spots.at, self._ground.circles, escaping)

    def _from_stands(self, stands: Starts, face: int, at: Positions) -> Floats:
        """The cost of points straight from the source, in inches of this face's ground."""
        here = stands.on == face
        inches = self._lattice.inches(stands.at[here], at, face)
        inches[self._ground.circles.shade(stands.at[here], at, face, stands.escaping[0])] = np.inf
        lowest: Floats = (inches + (stands.cost[here] / self._ground.price[face])[:, None]).min(axis=0)
        return lowest

    def _stretches(
        self, lines: Ints, costs: Floats, stands: Starts, limit: float
    ) -> tuple[Positions, Positions]:
        """The parts of these roads and pontoons that are in range."""
        ground = self._ground
        which, spots = self._network.members.take(lines)
        stood = np.isin(stands.on, lines)
        line = np.append(lines[which], stands.on[stood])
        at = np.append(self._network.spots.at[spots], stands.at[stood])
        left = (limit - np.append(costs[spots], stands.cost[stood])) / ground.price[line]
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
        column = np.floor(at.real / self._lattice.step[0] - 0.5).astype(int) - corner[0]
        row = np.floor(at.imag / self._lattice.step[1] - 0.5).astype(int) - corner[1]
        around = np.arange(-1, 3)[:, None]
        block = excess[(row + around).clip(0, rows - 1)[:, None], (column + around).clip(0, columns - 1)]
        return np.asarray((block < 0).all(axis=(0, 1)))


def _window(tiles: list[Tile], values: Floats) -> tuple[Ints, Floats]:
    """Lay out the values of these tiles, with a margin all round."""
    cells = np.concatenate([tile.cells for tile in tiles], axis=1)
    if not cells.size:
        return np.zeros(2, dtype=int), np.ones((2, 2))
    corner = cells.min(axis=1) - 1
    columns, rows = cells.max(axis=1) - corner + 2
    index = ((cells[1] - corner[1]) * columns + (cells[0] - corner[0])).astype(int)
    excess, room = (np.full(rows * columns, value, dtype=np.float32) for value in (np.inf, STEP / 2))
    excess[index], room[index] = values, np.concatenate([tile.room for tile in tiles]) + 1e-6
    # Beside water, an enemy or the table's edge, the distance to it puts the contour right on the bank.
    shut = excess == np.inf
    beside = np.roll(shut, 1) | np.roll(shut, -1) | np.roll(shut, columns) | np.roll(shut, -columns)
    ashore = np.flatnonzero(beside & ~shut)
    excess[ashore] = np.maximum(excess[ashore], -room[ashore])
    np.copyto(excess, room, where=shut)
    return corner, excess.reshape(rows, columns)


def _contour(step: Floats, corner: Ints, excess: Floats) -> BaseGeometry:
    rows, columns = excess.shape
    x, y = (corner[0] + 0.5 + np.arange(columns)) * step[0], (corner[1] + 0.5 + np.arange(rows)) * step[1]
    generator = contourpy.contour_generator(x, y, excess, fill_type="OuterOffset")
    filled = cast("tuple[list[Floats], list[Ints]]", generator.filled(-np.inf, 0))
    rings = [np.split(points, offsets[1:-1]) for points, offsets in zip(*filled, strict=True)]
    rough = shapely.MultiPolygon([shapely.Polygon(shell, holes) for shell, *holes in rings])
    smooth = rough.simplify(_SMOOTH, preserve_topology=False)
    return smooth if smooth.is_valid else _areas(shapely.make_valid(smooth))


def _areas(shape: BaseGeometry) -> BaseGeometry:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon(parts[shapely.get_dimensions(parts) == 2].tolist())
