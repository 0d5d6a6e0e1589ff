"""How far out of range each point of the lattice is: what an outline is contoured from."""

from collections import deque
from typing import NamedTuple

import numpy as np

from nappy.table.arrays import Floats, Ints, Mask, Positions
from nappy.table.mesh.lattice import STEP, Lattice, Tile
from nappy.table.mesh.spots import SPACING
from nappy.table.search.changes import GONE
from nappy.table.search.field import Starts
from nappy.table.search.network import Network


class Sheet(NamedTuple):
    """A window of the lattice, and what it was worked out from."""

    network: Network
    over: Floats
    """By how much each spot costs more than the limit."""
    stands: Starts
    """Likewise, their costs are less the limit."""
    rows: slice
    columns: slice
    excess: Floats
    """About how many inches out of range each point is; infinite where no path leads."""


class Sheets:
    """A sheet for many sources is kept, since the next is mostly the same."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self._kept: deque[Sheet] = deque(maxlen=3)

    def fill(self, network: Network, faces: Ints, over: Floats, stands: Starts) -> Sheet:
        """Over these faces, which are all that the search touched."""
        lattice, ground = self.lattice, network.ground
        rows, columns = lattice.window(faces)
        faces = faces[ground.passable[faces]]
        which, spots = network.members.take(faces)
        firsts = which.searchsorted(np.arange(len(faces) + 1))
        inches = (over[spots] / ground.price[faces][which]).astype(np.float32)
        furthest = np.maximum.reduceat(inches, firsts[:-1]) + lattice.depth[faces] + SPACING / 2
        wanted = (furthest >= 0) | network.altered[faces]
        # The spare last place is for the points off the table.
        plain = np.full(len(lattice.depth) + 1, np.inf, dtype=np.float32)
        plain[faces] = np.where(wanted, np.nan, -STEP)
        sheet = Sheet(network, over, stands, rows, columns, plain.take(lattice.faces[rows, columns]))
        if many := stands.source.any():
            wanted &= self._copy_into(sheet)[faces]
        self._measure(sheet, np.column_stack([faces, firsts[:-1], firsts[1:]])[wanted], inches[:, None])
        if many:
            self._kept.append(sheet)
        return sheet

    def _copy_into(self, sheet: Sheet) -> Mask:
        """Fill its blanks from the most alike of the kept sheets. Returns the patches that differ."""
        network, stood = sheet.network, set(sheet.stands.at.tolist())
        alike = [
            (len(stood.intersection(old.stands.at.tolist())), old) for old in reversed(self._kept.copy())
        ]
        for _, old in sorted(alike, key=lambda pair: -pair[0]):
            if changes := network.since(old.network):
                break
        else:
            return np.ones(len(network.altered), dtype=bool)
        was, stayed = np.full(len(sheet.over), np.nan), changes.numbers != GONE
        was[changes.numbers[stayed]] = old.over[stayed]
        differs = changes.patches.copy()
        differs[network.spots.patches.take(np.flatnonzero(was != sheet.over))[1]] = True
        differs[sheet.stands.on] = differs[old.stands.on] = True
        (rows, old_rows), (columns, old_columns) = (
            _shared(sheet.rows, old.rows),
            _shared(sheet.columns, old.columns),
        )
        blanks = sheet.excess[rows, columns]
        np.copyto(blanks, old.excess[old_rows, old_columns], where=np.isnan(blanks))
        return differs

    def _measure(self, sheet: Sheet, faces: Ints, inches: Floats) -> None:
        """Each face comes with the first and last rows of `inches` that are its spots'."""
        stood_on, tiles, parts = set(sheet.stands.on.tolist()), [], []
        for face, first, last in faces.tolist():
            tile = self._tile(sheet, face)
            part = np.minimum.reduce(tile.inches + inches[first:last])
            tiles.append(tile)
            parts.append(
                np.minimum(part, self._from_stands(sheet, face, tile.at)) if face in stood_on else part
            )
        if tiles:
            row = np.concatenate([tile.rows for tile in tiles]) - sheet.rows.start
            column = np.concatenate([tile.columns for tile in tiles]) - sheet.columns.start
            sheet.excess.reshape(-1)[row * sheet.excess.shape[1] + column] = np.concatenate(parts)

    def _tile(self, sheet: Sheet, face: int) -> Tile:
        network = sheet.network
        if not network.altered[face]:
            return self.lattice.tile(face)
        spots = network.spots.at[network.members[face]]
        return self.lattice.changed_tile(face, spots, network.ground.circles, sheet.stands.escaping[0])

    def _from_stands(self, sheet: Sheet, face: int, at: Positions) -> Floats:
        """The same for points reached straight from a source."""
        stands, ground = sheet.stands, sheet.network.ground
        here = stands.on == face
        inches = self.lattice.inches(stands.at[here], at, face)
        inches[ground.circles.shade(stands.at[here], at, face, stands.escaping[0])] = np.inf
        lowest: Floats = (inches + (stands.cost[here] / ground.price[face])[:, None]).min(axis=0)
        return lowest


def _shared(one: slice, other: slice) -> tuple[slice, slice]:
    """What two runs have in common, as a part of each."""
    start = max(one.start, other.start)
    stop = max(start, min(one.stop, other.stop))
    return slice(start - one.start, stop - one.start), slice(start - other.start, stop - other.start)
