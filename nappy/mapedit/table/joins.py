"""Tables that stand apart: adding one, and moving or copying it with all that lies on it."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import shapely

from nappy.errors import NappyError
from nappy.mapedit.table.edits import added
from nappy.mapedit.table.features import Feature, Ref, everything, shape_of, shifted
from nappy.plane import Bounds, Point
from nappy.table.tabletop import Section, TableLink, Tabletop

_TOUCHING = 0.01


def with_tables(
    table: Tabletop, size: Point, aisle: float, northwards: bool, count: int = 1, beside: int = -1
) -> Tabletop:
    """In the first clear spots east or north of the table numbered `beside`. The map grows to hold them."""
    if not table.sections:
        table = added(table, Section("Table 1", table.bounds))
    x, y = table.sections[beside].bounds[:2]
    for _ in range(count):
        while blocking := [s.bounds for s in table.sections if _crowds(s.bounds, (x, y), size, aisle)]:
            if northwards:
                y = max(bounds[3] for bounds in blocking) + aisle
            else:
                x = max(bounds[2] for bounds in blocking) + aisle
        east, north = x + size[0], y + size[1]
        table = replace(table, width=max(table.width, east), height=max(table.height, north))
        table = added(table, Section(f"Table {len(table.sections) + 1}", (x, y, east, north)))
    return table


def _crowds(bounds: Bounds, corner: Point, size: Point, aisle: float) -> bool:
    room = aisle - _TOUCHING
    return all(
        corner[axis] < bounds[axis + 2] + room and bounds[axis] < corner[axis] + size[axis] + room
        for axis in (0, 1)
    )


def link_of(table: Tabletop, ends: tuple[Point, Point], length: float, turns: int) -> TableLink:
    """Named for the tables that it joins."""
    if not all(map(table.floor.holds, ends)):
        raise NappyError("each end of a link must be on a table")
    names = dict.fromkeys(section.name for section in map(table.section_at, ends) if section)
    return TableLink("–".join(names), ends, length, turns)


def with_contents(table: Tabletop, refs: Collection[Ref], leaving: bool = True) -> list[Ref]:
    """These, and what lies on any of them that is a table with ground of its own.

    Links that lead to other tables are among them only if `leaving`.
    """
    found, tables = dict.fromkeys(refs), []
    for ref in refs:
        if ref.layer == "sections" and (contents := _contents(table, ref.number)) is not None:
            tables.append(table.sections[ref.number])
            found |= dict.fromkeys(contents)
    for number, link in enumerate(table.links):
        if (any if leaving else all)(_is_on(tables, end) for end in link.ends):
            found[Ref("links", number)] = None
    return list(found)


def _contents(table: Tabletop, number: int) -> list[Ref] | None:
    """None for a table that is only a border: it is the only one, or it shares a side or a feature."""
    others = [shapely.box(*section.bounds) for section in table.sections]
    own = others.pop(number)
    refs = [ref for ref, _ in everything(table) if ref.layer not in ("sections", "links")]
    shapes = shapely.STRtree([shape_of(ref.on(table)) for ref in refs])
    on_it = sorted(shapes.query(own, "dwithin", _TOUCHING).tolist())
    reached = shapely.STRtree(others).query([own, *shapes.geometries[on_it]], "dwithin", _TOUCHING)
    return None if reached.size or not others else [refs[index] for index in on_it]


def shifted_together(features: Collection[Feature], by: Point) -> list[Feature]:
    """A link that leads from their tables to some other keeps its far end there."""
    tables = [feature for feature in features if isinstance(feature, Section)]
    moved = []
    for old in features:
        new = shifted(old, by)
        if isinstance(old, TableLink) and isinstance(new, TableLink):
            carried = [_is_on(tables, end) for end in old.ends]
            if any(carried):
                one, other = ((new if carried[end] else old).ends[end] for end in (0, 1))
                new = replace(new, ends=(one, other))
        moved.append(new)
    return moved


def _is_on(tables: Iterable[Section], at: Point) -> bool:
    return any(section.holds(at) for section in tables)


def sides_named(table: Tabletop) -> list[str]:
    """Those that have an edge or a source, each once."""
    names: dict[str, str] = {}
    for side in (*table.edges, *(source.side for source in table.sources if source.side)):
        names.setdefault(side.casefold(), side)
    return list(names.values())


def with_edge(table: Tabletop, side: str, compass: str) -> Tabletop:
    """With no compass point, that side has no edge."""
    if not side:
        raise NappyError("give the side's name")
    side = next((known for known in table.edges if known.casefold() == side.casefold()), side)
    return replace(table, edges={name: way for name, way in {**table.edges, side: compass}.items() if way})
