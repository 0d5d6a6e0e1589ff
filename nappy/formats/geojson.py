"""Reads a tabletop from GeoJSON in inches."""

import math
import re
from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
import shapely
from shapely import LineString, Polygon

from nappy.errors import NappyError, naming
from nappy.formats.text import decode, read_json
from nappy.game.words import inches, keyword
from nappy.table.tabletop import (
    COMPASS,
    PLACE_KINDS,
    RIVER_WIDTHS,
    TERRAIN_KINDS,
    Bounds,
    Caption,
    Place,
    Point,
    River,
    Road,
    Section,
    Tabletop,
    Terrain,
    Underlay,
)

MOST_SQUARE_INCHES = 150_000
MOST_FEATURES = 20_000
MOST_POINTS = 2_000_000
MOST_BYTES = 250_000_000
_FARTHEST = 1e6
_FEATURE = re.compile(r'"type"\s*:\s*"feature"', re.I)
_POINT = re.compile(r'\[\s*["\d-]')
_SHAPE_NAMES = {"Point": "a point", "LineString": "a line", "Polygon": "a polygon"}


def read_tabletop(data: bytes, find_picture: Callable[[str], bytes] | None = None) -> Tabletop:
    """`find_picture` is given the file name of the picture under the map, if there is one."""
    document = _document(data)
    width, height = _size(document.get("bbox"))
    features = document.get("features")
    if not isinstance(features, list):
        raise NappyError('there is no list of "features"')
    if len(features) > MOST_FEATURES:
        raise NappyError(f"{len(features):,} features is past the limit of {MOST_FEATURES:,}")
    reader = _Reader()
    for number, feature in enumerate(features, 1):
        with naming(f"feature {number}"):
            reader.add(_fields(feature))
    with naming("captions"):
        captions = tuple(_caption(_fields(caption)) for caption in _items(document.get("captions", [])))
    with naming("frontiers"):
        frontiers = tuple(reader.line(line) for line in _items(document.get("frontiers", [])))
    with naming("tables"):
        sections = _sections(_items(document.get("tables", [])))
    with naming("edges"):
        edges = {side.title(): _compass(word) for side, word in _fields(document.get("edges", {})).items()}
    with naming("picture"):
        underlay = _underlay(_fields(document["picture"]), find_picture) if document.get("picture") else None
    return Tabletop(
        width,
        height,
        roads=tuple(reader.roads),
        rivers=tuple(reader.rivers),
        terrain=tuple(reader.terrain),
        places=tuple(reader.places),
        name=str(document.get("name") or ""),
        credit=str(document.get("credit") or ""),
        captions=captions,
        frontiers=frontiers,
        sections=sections,
        underlay=underlay,
        edges=edges,
    )


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise NappyError(f"the map is past the limit of {MOST_BYTES // 1_000_000} MB")
    text = decode(data)
    _check_bulk(text)
    document = _fields(read_json(text))
    if str(document.get("type")).casefold() != "featurecollection":
        raise NappyError("a map must be a GeoJSON FeatureCollection")
    return document


def _check_bulk(text: str) -> None:
    """Counted in the text, since parsing takes many times its memory. The exact counts come later."""
    if next(islice(_FEATURE.finditer(text), MOST_FEATURES, None), None):
        raise NappyError(f"the map is past the limit of {MOST_FEATURES:,} features")
    # Each feature may also have a bbox, which looks like a point.
    most = MOST_POINTS + 2 * MOST_FEATURES
    if text.count("[") > most and next(islice(_POINT.finditer(text), most, None), None):
        raise NappyError(f"the map is past the limit of {MOST_POINTS:,} points")


def _size(bbox: object) -> Point:
    if not isinstance(bbox, list) or len(bbox) != 4:
        raise NappyError('the map needs "bbox": [0, 0, width, height], in inches')
    with naming("bbox"):
        west, south, width, height = (_number(value) for value in bbox)
        if west or south or min(width, height) < 1:
            raise NappyError("must be [0, 0, width, height], at least an inch each way")
        if width * height > MOST_SQUARE_INCHES:
            raise NappyError(
                f"{width * height:,.0f} square inches is past the limit of {MOST_SQUARE_INCHES:,}"
            )
    return width, height


class _Reader:
    def __init__(self) -> None:
        self.roads: list[Road] = []
        self.rivers: list[River] = []
        self.terrain: list[Terrain] = []
        self.places: list[Place] = []
        self._points = 0

    def add(self, feature: dict[str, Any]) -> None:
        properties = _fields(feature.get("properties") or {})
        kind = properties.pop("kind", None)
        if not isinstance(kind, str) or not keyword(kind):
            raise NappyError('its properties give no "kind", such as road, woods or town')
        name = str(properties.pop("name", None) or "").strip()
        with naming(f"{kind} {name}".strip()):
            self._add(keyword(kind), name, properties, feature.get("geometry"))

    def _add(self, kind: str, name: str, properties: dict[str, Any], geometry: object) -> None:
        if kind == "road":
            self.roads += [Road(self.line(part), name) for part in _parts(geometry, "LineString")]
        elif kind in RIVER_WIDTHS:
            width = _positive(properties, "width") or RIVER_WIDTHS[kind]
            self.rivers += [
                River(kind, self.line(part), width, name) for part in _parts(geometry, "LineString")
            ]
        elif kind in PLACE_KINDS:
            points = _parts(geometry, "Point")
            self._count(len(points))
            self.places += [Place(name, kind, _point(point), properties) for point in points]
        else:
            priced = kind == "ford" or kind not in TERRAIN_KINDS
            cost = _positive(properties, "cost") if priced else None
            if cost is None and kind not in TERRAIN_KINDS:
                raise NappyError('not a kind that Nappy knows; terrain of your own needs a "cost"')
            for part in _parts(geometry, "Polygon"):
                self.terrain += [Terrain(kind, shape, name, cost) for shape in self._polygons(part)]

    def line(self, coordinates: object) -> LineString:
        line = LineString(self._path(coordinates, least=2))
        if not line.length:
            raise NappyError("the line has no length")
        return line

    def _polygons(self, rings: object) -> list[Polygon]:
        paths = [self._path(ring, least=3) for ring in _items(rings)]
        # An outline drawn by hand often crosses itself; what it encloses is what was meant.
        whole = shapely.make_valid(Polygon(paths[0], paths[1:]) if paths else Polygon(), method="structure")
        shapes = [part for part in shapely.get_parts(whole) if isinstance(part, Polygon) and part.area]
        if not shapes:
            raise NappyError("the polygon encloses no area")
        return shapes

    def _path(self, coordinates: object, least: int) -> np.ndarray:
        points = _items(coordinates)
        self._count(len(points))
        if len(points) < least:
            raise NappyError(f"needs at least {least} points, but has {len(points)}")
        return np.array([_point(point) for point in points])

    def _count(self, points: int) -> None:
        self._points += points
        if self._points > MOST_POINTS:
            raise NappyError(f"the map is past the limit of {MOST_POINTS:,} points")


def _parts(geometry: object, wanted: str) -> list[Any]:
    if geometry is None:
        raise NappyError("it has no geometry")
    fields = _fields(geometry)
    found = str(fields.get("type")).casefold()
    if found == wanted.casefold():
        return [fields.get("coordinates")]
    if found == f"multi{wanted}".casefold():
        return _items(fields.get("coordinates"))
    if found == "geometrycollection":
        return [part for member in _items(fields.get("geometries")) for part in _parts(member, wanted)]
    raise NappyError(f"must be {_SHAPE_NAMES[wanted]}, not a {fields.get('type')}")


def _caption(fields: dict[str, Any]) -> Caption:
    return Caption(str(fields.get("text", "")), _point(fields.get("at")), _number(fields.get("angle", 0)))


def _sections(items: list[Any]) -> tuple[Section, ...]:
    sections: dict[str, Section] = {}
    for fields in map(_fields, items):
        name = str(fields.get("name") or "").strip()
        if not name or name.casefold() in sections:
            raise NappyError(f"each needs a name of its own, not {name!r}")
        with naming(name):
            sections[name.casefold()] = Section(name, _bounds(fields.get("bbox")))
    return tuple(sections.values())


def _compass(word: object) -> str:
    if (compass := keyword(str(word))) not in COMPASS:
        raise NappyError(f"{word!r} is not an edge; use west, east, south or north")
    return compass


def _underlay(fields: dict[str, Any], find_picture: Callable[[str], bytes] | None) -> Underlay:
    name = str(fields.get("file") or "")
    if not name or re.search(r"[/\\:\0]", name) or find_picture is None:
        raise NappyError(f"{name!r} must be the name of a file in the same folder as the map")
    return Underlay(find_picture(name), _bounds(fields.get("bbox")))


def _bounds(bbox: object) -> Bounds:
    if isinstance(bbox, list) and len(bbox) == 4:
        west, south, east, north = map(_number, bbox)
        if west < east and south < north:
            return west, south, east, north
    raise NappyError('needs "bbox": [west, south, east, north], in inches')


def _fields(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise NappyError(f"expected a JSON object, not {value!r:.40}")
    fields = {key.strip().casefold(): item for key, item in value.items()}
    for key, item in value.items() if len(fields) < len(value) else ():
        # A GIS gives every feature every property, as null where it has none.
        if item is not None and fields[plain := key.strip().casefold()] != item:
            if fields[plain] is not None:
                raise NappyError(f"{plain!r} is given twice, in different letter case")
            fields[plain] = item
    return fields


def _items(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise NappyError(f"expected a list, not {value!r:.40}")
    return value


def _point(value: object) -> Point:
    if not isinstance(value, list) or len(value) < 2:
        raise NappyError(f"{value!r:.40} is not a point [x, y]")
    return _number(value[0]), _number(value[1])


def _number(value: object) -> float:
    if isinstance(value, str):
        value = inches(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise NappyError(f"{value!r:.40} is not a number")
    if abs(value) > _FARTHEST or math.isnan(value):
        raise NappyError(f"{value!r:.40} is not a usable number of inches")
    return float(value)


def _positive(properties: dict[str, Any], key: str) -> float | None:
    if properties.get(key) is None:
        return None
    with naming(key):
        value = _number(properties[key])
        if value <= 0:
            raise NappyError(f"must be above 0, not {value:g}")
    return value
