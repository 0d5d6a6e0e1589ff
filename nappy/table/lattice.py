"""A fine lattice over the table, on which ranges are contoured. It measures nothing by itself."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from nappy.table.arrays import Floats, Ints, Positions, Ragged, nearest_on
from nappy.table.circles import Circles
from nappy.table.mesh import Mesh
from nappy.table.recent import Recent
from nappy.table.spots import Spots

STEP = 0.2


class Tile(NamedTuple):
    """The lattice points of one face."""

    cells: Ints
    """A row of columns over a row of rows."""
    at: Positions
    room: Floats
    """How far each is from a change of ground or the table's edge, up to one step."""
    spots: Ints
    inches: Floats
    """From each spot (a row) to each point; infinite where it is out of sight."""


class Lattice:
    def __init__(self, mesh: Mesh, spots: Spots) -> None:
        self._mesh, self._spots = mesh, spots
        width, height = mesh.tabletop.width, mesh.tabletop.height
        # The points lie half a step in from each edge of the table.
        self.step = np.array([width / math.ceil(width / STEP), height / math.ceil(height / STEP)])
        self.depth = np.sqrt(shapely.area(mesh.faces) / math.pi)
        """No point of a face is further than this from its borders."""
        self._bounds = shapely.bounds(mesh.faces)
        self._members = spots.patches.transposed(len(mesh.patches))
        border, patch = mesh.beside.pairs()
        is_face = patch < len(mesh.faces)
        border, face = border[is_face], patch[is_face]
        same = mesh.cover[face] == mesh.cover[face[border.searchsorted(border)]]
        real = np.bincount(border, same, len(mesh.tails))[border] < 2
        self._limits = Ragged.of(face[real], border[real], len(mesh.faces))
        self._tiles: dict[int, Tile] = {}
        self._changed: Recent[Tile] = Recent(1024)

    def warm(self) -> None:
        for face in range(len(self._mesh.faces)):
            self.tile(face)

    def tile(self, face: int) -> Tile:
        if face not in self._tiles:
            self._tiles[face] = self._tile(face)
        return self._tiles[face]

    def changed_tile(
        self, face: int, spots: Ints, at: Positions, circles: Circles, escaping: complex
    ) -> Tile:
        """With the spots that obstacles have added to the face, and the shadows of enemy circles."""
        tile, centres, tails = self.tile(face), circles.centres[circles.over[face]], at[spots]
        added = tails[len(tile.spots) :]

        def shaded() -> Tile:
            inches, room = np.concatenate([tile.inches, self.inches(added, tile.at, face)]), tile.room
            inches[circles.shade(tails, tile.at, face, escaping)] = np.inf
            for centre in centres:
                room = np.minimum(room, np.abs(np.abs(tile.at - centre) - circles.radius), dtype=np.float32)
            return tile._replace(room=room, inches=inches)

        # One enemy's move renumbers the spots round all the others, but leaves their shadows as they were.
        escapes = tuple(abs(centre - escaping) < circles.radius for centre in centres.tolist())
        key = face, added.tobytes(), centres.tobytes(), circles.radius, escapes
        return self._changed.get(key, shaded)._replace(spots=spots)

    def inches(self, tails: Positions, at: Positions, face: int) -> Floats:
        inches = np.abs(at - tails[:, None]).astype(np.float32)
        inches[self._mesh.walls.hide_across(tails, at, face)] = np.inf
        return inches

    def _tile(self, face: int) -> Tile:
        mesh = self._mesh
        (west, south), (east, north) = np.ceil(self._bounds[face].reshape(2, 2) / self.step - 0.5).astype(int)
        cells = np.indices((east - west, north - south), dtype=np.int32).reshape(2, -1)
        cells += np.array([[west], [south]], dtype=np.int32)
        x, y = (cells + 0.5) * self.step[:, None]
        inside = shapely.intersects_xy(mesh.faces[face], x, y)
        at, limits = (x + 1j * y)[inside], self._limits[face][:, None]
        room = np.abs(nearest_on(mesh.tails[limits], mesh.heads[limits], at) - at).min(axis=0, initial=STEP)
        spots = self._members[face][: 0 if mesh.deep[face] else None]
        inches = self.inches(self._spots.at[spots], at, face)
        return Tile(cells[:, inside], at, room.astype(np.float32), spots, inches)
