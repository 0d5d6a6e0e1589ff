"""A tabletop as GeoJSON, in inches."""

from typing import Any

from nappy.engine.words import keyword
from nappy.errors import NappyError, naming
from nappy.formats.maps.features import (
    FindPicture,
    Shapes,
    bounds_of,
    captions_of,
    fields_of,
    items_of,
    number_of,
    parts_of,
    point_of,
    read_document,
    read_features,
    settle_size,
    underlay_of,
    written_captions,
    written_document,
    written_feature,
    written_picture,
)
from nappy.plane import Point
from nappy.table.tabletop import (
    COMPASS,
    PLACE_KINDS,
    RIVER_WIDTHS,
    TERRAIN_KINDS,
    Place,
    River,
    Road,
    Section,
    Tabletop,
    Terrain,
)

MOST_SQUARE_INCHES = 150_000


def read_tabletop(data: bytes, find_picture: FindPicture | None = None) -> Tabletop:
    document = read_document(data)
    settle_size(document)
    return tabletop_of(document, find_picture)


def tabletop_of(document: dict[str, Any], find_picture: FindPicture | None) -> Tabletop:
    width, height = _size(document["bbox"])
    reader = _TableReader()
    read_features(document, reader.add)
    with naming("frontiers"):
        frontiers = tuple(reader.line(line) for line in items_of(document.get("frontiers", [])))
    with naming("tables"):
        sections = _sections(items_of(document.get("tables", [])))
    with naming("edges"):
        edges = {side.title(): _compass(word) for side, word in fields_of(document.get("edges", {})).items()}
    return Tabletop(
        width,
        height,
        roads=tuple(reader.roads),
        rivers=tuple(reader.rivers),
        terrain=tuple(reader.terrain),
        places=tuple(reader.places),
        name=str(document.get("name") or ""),
        credit=str(document.get("credit") or ""),
        captions=captions_of(document),
        frontiers=frontiers,
        sections=sections,
        underlay=underlay_of(document, find_picture),
        edges=edges,
    )


def _size(bbox: list[object]) -> Point:
    with naming("bbox"):
        _, _, width, height = (number_of(value) for value in bbox)
        if min(width, height) < 1:
            raise NappyError("must be [0, 0, width, height], at least an inch each way")
        if width * height > MOST_SQUARE_INCHES:
            raise NappyError(
                f"{width * height:,.0f} square inches is past the limit of {MOST_SQUARE_INCHES:,}"
            )
    return width, height


class _TableReader(Shapes):
    def __init__(self) -> None:
        super().__init__()
        self.roads: list[Road] = []
        self.rivers: list[River] = []
        self.terrain: list[Terrain] = []
        self.places: list[Place] = []

    def add(self, properties: dict[str, Any], geometry: object) -> None:
        kind = properties.pop("kind", None)
        if not isinstance(kind, str) or not keyword(kind):
            raise NappyError('its properties give no "kind", such as road, woods or town')
        name = str(properties.pop("name", None) or "").strip()
        with naming(f"{kind} {name}".strip()):
            self._add(keyword(kind), name, properties, geometry)

    def _add(self, kind: str, name: str, properties: dict[str, Any], geometry: object) -> None:
        if kind == "road":
            self.roads += [Road(self.line(part), name) for part in parts_of(geometry, "LineString")]
        elif kind in RIVER_WIDTHS:
            width = _positive(properties, "width") or RIVER_WIDTHS[kind]
            self.rivers += [
                River(kind, self.line(part), width, name) for part in parts_of(geometry, "LineString")
            ]
        elif kind in PLACE_KINDS:
            points = parts_of(geometry, "Point")
            self.count(len(points))
            self.places += [Place(name, kind, point_of(point), properties) for point in points]
        else:
            priced = kind == "ford" or kind not in TERRAIN_KINDS
            cost = _positive(properties, "cost") if priced else None
            if cost is None and kind not in TERRAIN_KINDS:
                raise NappyError('not a kind that Nappy knows; terrain of your own needs a "cost"')
            for part in parts_of(geometry, "Polygon"):
                self.terrain += [Terrain(kind, shape, name, cost) for shape in self.polygons(part)]


def _sections(items: list[Any]) -> tuple[Section, ...]:
    sections: dict[str, Section] = {}
    for fields in map(fields_of, items):
        name = str(fields.get("name") or "").strip()
        if not name or name.casefold() in sections:
            raise NappyError(f"each needs a name of its own, not {name!r}")
        with naming(name):
            sections[name.casefold()] = Section(name, bounds_of(fields.get("bbox")))
    return tuple(sections.values())


def _compass(word: object) -> str:
    if (compass := keyword(str(word))) not in COMPASS:
        raise NappyError(f"{word!r} is not an edge; use west, east, south or north")
    return compass


def _positive(properties: dict[str, Any], key: str) -> float | None:
    if properties.get(key) is None:
        return None
    with naming(key):
        value = number_of(properties[key])
        if value <= 0:
            raise NappyError(f"must be above 0, not {value:g}")
    return value


def write_tabletop(table: Tabletop) -> bytes:
    extras: dict[str, object] = {
        "name": table.name,
        "credit": table.credit,
        "edges": dict(table.edges),
        "tables": [{"name": section.name, "bbox": section.bounds} for section in table.sections],
        "picture": written_picture(table.underlay),
        "captions": written_captions(table.captions),
        "frontiers": [list(line.coords) for line in table.frontiers],
    }
    features = [
        *(
            written_feature(patch.shape, kind=patch.kind, name=patch.name, cost=patch.cost)
            for patch in table.terrain
        ),
        *(
            written_feature(river.line, kind=river.kind, name=river.name, width=river.width)
            for river in table.rivers
        ),
        *(written_feature(road.line, kind="road", name=road.name) for road in table.roads),
        *(
            written_feature(place.at, **{**place.notes, "kind": place.kind, "name": place.name})
            for place in table.places
        ),
    ]
    return written_document((table.width, table.height), extras, features)
