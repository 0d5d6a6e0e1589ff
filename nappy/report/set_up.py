"""The set-up sheet: a gridded map and the coordinates of everything on it, to lay the real table out from."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from nappy.draw.table.sections import FOOT, feet, square_of, tables_of
from nappy.engine.scene import Marker, Scene
from nappy.engine.spots import coordinates_on
from nappy.engine.summary import Band, Block, Column, GridMap, Heading, Listing, NewPage, Row, Summary, Text
from nappy.engine.words import CM, counted
from nappy.plane import Bounds, Point
from nappy.table.tabletop import Section, Tabletop

_MOST_FEET = (5, 3)
"""Across and up a tile: as much as a page can show with a name beside every piece."""


@dataclass(frozen=True)
class _Tile:
    number: int
    table: Section
    area: Section
    """Named as the index map shows it."""


def set_up_sheet(scene: Scene, title: str, metric: bool = False, tiled: bool = False) -> Summary:
    scene, tabletop = _as_laid_out(scene), scene.tabletop
    whole = (0, 0, tabletop.width, tabletop.height)
    tiles = _tiles(tabletop) if tiled else []
    landscape = tiled or tabletop.width >= tabletop.height
    maps: list[Block] = [Text(_directions(tabletop, metric), quiet=True)]
    if len(tiles) > 1:
        index = GridMap(Scene(tabletop), whole, metric, sheets=tuple(tile.area for tile in tiles))
        maps += [index, *_tile_pages(scene, tiles, metric)]
    else:
        maps.append(GridMap(scene, whole, metric))
    lists = list(_Lists(scene, tiles if len(tiles) > 1 else [], metric).blocks())
    # A position that names its table needs more than half the width of an upright page.
    columns = 2 if landscape or not tabletop.sections else 1
    blocks = (*maps, NewPage(columns), *lists) if lists else tuple(maps)
    return Summary(title, f"Set-up sheet · {_size(whole, metric)}", blocks, landscape)


def _as_laid_out(scene: Scene) -> Scene:
    """Only what stands on the real table."""
    return Scene(
        scene.tabletop,
        scene.sides,
        tuple(
            replace(marker, status="", badge="", selected=False, waiting=False, morale=None)
            for marker in scene.markers
            if not marker.ghost
        ),
        lines=tuple(line for line in scene.lines if line.style == "pontoon"),
        notes=tuple(note for note in scene.notes if note.style == "broken-bridge"),
        flags=scene.flags,
        colours=scene.colours,
    )


def _size(bounds: Bounds, metric: bool) -> str:
    sides = bounds[2] - bounds[0], bounds[3] - bounds[1]
    whole_feet = all(round(side, 2) % FOOT == 0 for side in sides)
    factor, unit = (CM, "cm") if metric else (1 / FOOT, "feet") if whole_feet else (1, "inches")
    return f"{' by '.join(f'{round(side * factor, 1):g}' for side in sides)} {unit}"


def _directions(tabletop: Tabletop, metric: bool) -> str:
    foot = f"one foot ({FOOT * CM:.1f} cm)" if metric else "one foot"
    corner = "each table's own south-west corner" if tabletop.sections else "the south-west corner"
    tables = "; ".join(f"{table.name}, {_size(table.bounds, metric)}" for table in tabletop.sections)
    return (
        f"North is at the top. Each square is {foot}. Squares and positions count east (E) and north (N) "
        f"from {corner}, where square A1 lies." + (f" The tables: {tables}." if tables else "")
    )


def _tiles(tabletop: Tabletop) -> list[_Tile]:
    """Table by table, and on each as one reads a page."""
    areas = []
    for table in tables_of(tabletop):
        west, south, east, north = table.bounds
        for bottom, top in reversed(_cuts(south, north, _MOST_FEET[1])):
            areas += [(table, (left, bottom, right, top)) for left, right in _cuts(west, east, _MOST_FEET[0])]
    return [
        _Tile(number, table, Section(f"Sheet {number}", bounds))
        for number, (table, bounds) in enumerate(areas, 1)
    ]


def _cuts(start: float, end: float, most: int) -> list[tuple[float, float]]:
    """As few stretches as will do, as even as whole feet allow."""
    squares = feet(end - start)
    step = math.ceil(squares / math.ceil(squares / most))
    return [(start + foot * FOOT, min(start + (foot + step) * FOOT, end)) for foot in range(0, squares, step)]


def _tile_pages(scene: Scene, tiles: Sequence[_Tile], metric: bool) -> Iterator[Block]:
    areas = [tile.area.bounds for tile in tiles]
    span = max(area[2] - area[0] for area in areas), max(area[3] - area[1] for area in areas)
    for tile in tiles:
        west, south, east, north = tile.area.bounds
        first, last = (
            square_of(at, tile.table) for at in ((west + 0.01, south + 0.01), (east - 0.01, north - 0.01))
        )
        # With no group, each piece is labelled with its own name.
        markers = tuple(replace(marker, group="") for marker in scene.markers if tile.area.holds(marker.at))
        yield NewPage()
        yield Heading(" · ".join(filter(None, (tile.area.name, tile.table.name, f"{first} to {last}"))))
        yield GridMap(replace(scene, markers=markers), tile.area.bounds, metric, span)


@dataclass(frozen=True)
class _Lists:
    scene: Scene
    tiles: Sequence[_Tile]
    metric: bool

    def blocks(self) -> Iterator[Block]:
        places = sorted(self.scene.tabletop.places, key=lambda place: place.name.casefold())
        if places:
            yield Heading("Places")
            yield self._listing([self._row(place.name, place.kind, place.at) for place in places])
        for side in sorted({marker.side for marker in self.scene.markers}):
            pieces = [marker for marker in self.scene.markers if marker.side == side]
            name = self.scene.sides[side] if side < len(self.scene.sides) else f"Side {side + 1}"
            yield Heading(f"{name}: {counted(len(pieces), 'piece')}")
            yield self._listing(list(self._piece_rows(pieces)))

    def _piece_rows(self, pieces: Sequence[Marker]) -> Iterator[Row | Band]:
        """Groups in the order that they first appear, after the pieces that are in none."""
        ranks = {group: rank for rank, group in enumerate(dict.fromkeys(["", *(m.group for m in pieces)]))}
        for group, members in groupby(sorted(pieces, key=lambda m: ranks[m.group]), lambda m: m.group):
            if group:
                yield Band(group)
            for piece in members:
                yield self._row(piece.label, piece.symbol + (", hidden" if piece.hidden else ""), piece.at)

    def _listing(self, rows: Sequence[Row | Band]) -> Listing:
        sheet = (Column("Sheet"),) if self.tiles else ()
        columns = (Column("Name"), Column("Kind"), *sheet, Column("Square"), Column("Position", numeric=True))
        return Listing(columns, tuple(rows))

    def _row(self, name: str, kind: str, at: Point) -> Row:
        tabletop = self.scene.tabletop
        square = next((square_of(at, table) for table in tables_of(tabletop) if table.holds(at)), "")
        sheet = (self._sheet(at),) if self.tiles else ()
        return Row((name, kind.replace("-", " "), *sheet, square, coordinates_on(at, tabletop, self.metric)))

    def _sheet(self, at: Point) -> str:
        """On a line between two, the one that holds its square: the one to the north or the east."""
        holding = [tile for tile in self.tiles if tile.area.holds(at)]
        own = (tile for tile in holding if tile.table == holding[0].table)
        return str(max(own, key=lambda tile: tile.area.bounds).number) if holding else ""
