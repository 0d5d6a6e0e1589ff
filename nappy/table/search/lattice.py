"""A fine lattice over the table, on which ranges are contoured. It measures nothing by itself."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from nappy.table.arrays import Floats, Ints, Positions, Ragged, count_up, nearest_on, segments
from nappy.table.caching import LazyProperty, SharedCache
from nappy.table.mesh.mesh_arrays import MeshArrays
from nappy.table.mesh.patches import Mesh
from nappy.table.mesh.visibility_graph import Spots
from nappy.table.search.circles import Circles

STEP = 0.2
OFF_TABLE = -1


class FacePoints(NamedTuple):
    """The lattice points of one face."""

    rows: Ints
    columns: Ints
    at: Positions
    inches: Floats
    """From each spot of the face (a row) to each point; infinite where it is out of sight."""


class Lattice:
    """Its outermost points lie half a step beyond each edge of the table."""

    def __init__(self, mesh: Mesh, spots: Spots, arrays: MeshArrays) -> None:
        self._mesh, self._spots, self._arrays = mesh, spots, arrays
        self.origin = np.array(mesh.tabletop.bounds[:2], dtype=float)
        self._corner = complex(*self.origin)
        size = mesh.tabletop.bounds[2:] - self.origin
        self._counts = np.ceil(size / STEP).astype(int) + 2
        self.step = size / (self._counts - 2)
        self.depth = np.sqrt(shapely.area(mesh.faces) / math.pi)
        """No point of a face is further than this from its borders."""
        corners = shapely.bounds(mesh.faces).reshape(-1, 2, 2) - self.origin
        self._boxes = np.ceil(corners / self.step + 0.5).astype(int).clip(1, self._counts - 1)
        border, patch = mesh.beside.pairs()
        is_face = patch < len(mesh.faces)
        border, face = border[is_face], patch[is_face]
        same = mesh.cover[face] == mesh.cover[face[border.searchsorted(border)]]
        real = np.bincount(border, same, len(mesh.tails))[border] < 2
        self._limits = Ragged.of(face[real], border[real], len(mesh.faces))
        self._points: dict[int, FacePoints] = {}
        self._changed = SharedCache[FacePoints](1024)

    @LazyProperty
    def faces(self) -> Ints:
        """The face under each point, by row and column."""
        return self._arrays.get_or_make("lattice", lambda: (self._faces(),))[0]

    def _faces(self) -> Ints:
        rings, owner = shapely.get_rings(self._mesh.faces, return_index=True)
        ring, tails, heads = segments(rings)
        tails, heads = tails - self._corner, heads - self._corner
        # Northwards always, so that two faces agree to the last bit on where a row crosses between them.
        rising = heads.imag > tails.imag
        tails, heads = np.where(rising, tails, heads), np.where(rising, heads, tails)
        low, high = (np.ceil(ends.imag / self.step[1] + 0.5).astype(int) for ends in (tails, heads))
        side, row = count_up(low, high - low)
        tails, runs, face = tails[side], (heads - tails)[side], owner[ring[side]]
        x = tails.real + runs.real * ((row - 0.5) * self.step[1] - tails.imag) / runs.imag
        columns, rows = self._counts
        crossed = row * columns + np.ceil(x / self.step[0] + 0.5).astype(int).clip(1, columns - 1)
        # A row enters a face at one crossing, and leaves it at the next.
        enters, leaves = np.lexsort((crossed, face)).reshape(-1, 2).T
        stretch, point = count_up(crossed[enters], crossed[leaves] - crossed[enters])
        faces = np.full((rows, columns), OFF_TABLE, dtype=np.int32)
        faces.flat[point] = face[enters][stretch]
        return faces

    def window(self, faces: Ints) -> tuple[slice, slice]:
        """The rows and columns that hold these faces, with one more all round."""
        boxes = self._boxes[faces]
        (west, south), (east, north) = boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)
        return slice(south - 1, north + 1), slice(west - 1, east + 1)

    def at(self, rows: Ints, columns: Ints) -> Positions:
        return np.asarray(self._corner + (columns - 0.5) * self.step[0] + 1j * self.step[1] * (rows - 0.5))

    def clearance(self, rows: Ints, columns: Ints, circles: Circles) -> Floats:
        """How far each point is from a change of ground, an enemy or the table's edge, up to one step."""
        at, faces = self.at(rows, columns), self.faces[rows, columns]
        clearance = np.where(faces == OFF_TABLE, STEP / 2, STEP)
        on_table = np.flatnonzero(faces != OFF_TABLE)
        which, border = self._limits.take(faces[on_table])
        point = on_table[which]
        feet = nearest_on(self._mesh.tails[border], self._mesh.heads[border], at[point])
        np.minimum.at(clearance, point, np.abs(feet - at[point]))
        which, circle = circles.over.take(faces[on_table])
        point = on_table[which]
        np.minimum.at(clearance, point, np.abs(np.abs(at[point] - circles.centres[circle]) - circles.radius))
        return clearance

    def warm(self) -> None:
        for face in np.flatnonzero(~self._mesh.deep[: len(self._mesh.faces)]).tolist():
            self.points(face)

    def points(self, face: int) -> FacePoints:
        if face not in self._points:
            self._points[face] = self._face_points(face)
        return self._points[face]

    def changed_points(self, face: int, spots: Positions, circles: Circles, escaping: complex) -> FacePoints:
        """With the spots that obstacles have added to the face, and the shadows of enemy circles."""
        points, centres = self.points(face), circles.centres[circles.over[face]]
        added = spots[len(points.inches) :]

        def shaded() -> FacePoints:
            inches = np.concatenate([points.inches, self.inches(added, points.at, face)])
            inches[circles.shade(spots, points.at, face, escaping)] = np.inf
            return points._replace(inches=inches)

        # One enemy's move renumbers the spots round all the others, but leaves their shadows as they were.
        radii = circles.radii(centres, escaping)
        return self._changed.get_or_make((face, added.tobytes(), centres.tobytes(), radii.tobytes()), shaded)

    def inches(self, tails: Positions, at: Positions, face: int) -> Floats:
        inches = np.abs(at - tails[:, None]).astype(np.float32)
        inches[self._mesh.walls.hide_across(tails, at, face)] = np.inf
        return inches

    def _face_points(self, face: int) -> FacePoints:
        (west, south), (east, north) = self._boxes[face].tolist()
        rows, columns = (self.faces[south:north, west:east] == face).nonzero()
        rows, columns = (rows + south).astype(np.int32), (columns + west).astype(np.int32)
        at = self.at(rows, columns)
        return FacePoints(rows, columns, at, self.inches(self._spots.at[self._spots.members[face]], at, face))
