"""Turns a grid into areas."""

import math
from collections.abc import Iterable

from nappy.areas.area_map import Area
from nappy.areas.hexes import Cell, HexGrid, cells_around
from nappy.errors import NappyError
from nappy.plane import Bounds

MOST_AREAS = 20_000


def cells_within(grid: HexGrid, bounds: Bounds) -> list[Cell]:
    """Those whose centres are inside."""
    west, south, east, north = bounds
    if west > east or south > north:
        return []
    (ax, ay), (bx, by) = grid.across, grid.along
    if not (east - west) * (north - south) <= abs(ax * by - ay * bx) * MOST_AREAS:
        raise NappyError(f"that grid is past the limit of {MOST_AREAS:,} hexes")
    corners = [grid.place_of((x, y)) for x in (west, east) for y in (south, north)]
    columns, rows = (
        range(math.floor(min(ends)) - 1, math.ceil(max(ends)) + 1) for ends in zip(*corners, strict=True)
    )
    if len(columns) * len(rows) > 20 * MOST_AREAS:
        raise NappyError("that grid's hexes are too long and thin")
    centres = {(column, row): grid.centre((column, row)) for column in columns for row in rows}
    return [cell for cell, (x, y) in centres.items() if west <= x <= east and south <= y <= north]


def hex_areas(grid: HexGrid, cells: Iterable[Cell]) -> list[Area]:
    labels = {cell: grid.numbering.label(cell) for cell in cells}
    if len(set(labels.values())) < len(labels):
        raise NappyError("two hexes would have the same label; use more digits, or a separator")
    return [
        Area(
            label, grid.outline(cell), tuple(labels[c] for c in cells_around(cell) if c in labels), cell=cell
        )
        for cell, label in labels.items()
    ]
