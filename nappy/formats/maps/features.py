"""What the two kinds of map file share: GeoJSON's features, shapes and numbers, and the limits on them."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from nappy.engine.words import inches
from nappy.errors import NappyError, naming
from nappy.formats.text import decode, read_json
from nappy.plane import Bounds, Caption, Point, Underlay

FindPicture = Callable[[str], bytes]
"""Given the file name of the picture under a map."""

MOST_FEATURES = 20_000
MOST_POINTS = 2_000_000
MOST_BYTES = 250_000_000
_FARTHEST = 1e6
_FEATURE = re.compile(r'"type"\s*:\s*"feature"', re.I)
_POINT = re.compile(r'\[\s*["\d-]')
_SHAPE_NAMES = {"Point": "a point", "LineString": "a line", "Polygon": "a polygon"}


def read_document(data: bytes, encoding: str | None = None) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise NappyError(f"the map is past the limit of {MOST_BYTES // 1_000_000} MB")
    text = decode(data, encoding)
    _check_bulk(text)
    document = fields_of(read_json(text))
    if str(document.get("type")).casefold() != "featurecollection":
        raise NappyError("a map must be a GeoJSON FeatureCollection")
    if not isinstance(features := document.get("features"), list):
        raise NappyError('there is no list of "features"')
    if len(features) > MOST_FEATURES:
        raise NappyError(f"{len(features):,} features is past the limit of {MOST_FEATURES:,}")
    return document


def settle_size(document: dict[str, Any]) -> str:
    """A GIS saves no bbox, or the features' own. Give the map one from 0, 0, and say what was taken."""
    bbox = document.get("bbox")
    if isinstance(bbox, list) and len(bbox) == 6:
        bbox = document["bbox"] = bbox[:2] + bbox[3:5]
    if bbox is not None:
        with naming("bbox"):
            if not isinstance(bbox, list) or len(bbox) != 4:
                raise NappyError("must be [0, 0, width, height]")
            west, south, *corner = map(number_of, bbox)
        if not west and not south:
            return ""
    reaches = [(0.0, 0.0)] if bbox is None else [point_of(corner)]
    for number, feature in enumerate(document["features"], 1):
        with naming(f"feature {number}"):
            if points := list(_points_in(fields_of(feature).get("geometry"))):
                reaches.append(point_of(np.max(points, axis=0).tolist()))
                if min(reaches[-1]) < 0:
                    raise NappyError("it lies west or south of 0, 0, which is the map's south-west corner")
    width, height = np.max(reaches, axis=0).tolist()
    if min(width, height) < 1:
        raise NappyError('the map needs "bbox": [0, 0, width, height]')
    document["bbox"] = [0, 0, width, height]
    return (
        f"Took the map to be {width:g} × {height:g}, from 0, 0 to its farthest features. "
        'For another size, give it "bbox": [0, 0, width, height].'
    )


def _points_in(geometry: object) -> Iterator[Point]:
    """Whatever is misshapen is left for the reader of that kind of feature, which can say more."""
    waiting = [geometry]
    while waiting:
        match waiting.pop():
            case dict() as shape:
                waiting += map(fields_of(shape).get, ("coordinates", "geometries"))
            case [int() | float() | str(), *_] as point:
                yield point_of(point)
            case list() as parts:
                waiting += parts


def _check_bulk(text: str) -> None:
    """Counted in the text, since parsing takes many times its memory. The exact counts come later."""
    if next(islice(_FEATURE.finditer(text), MOST_FEATURES, None), None):
        raise NappyError(f"the map is past the limit of {MOST_FEATURES:,} features")
    # Each feature may also have a bbox, which looks like a point.
    most = MOST_POINTS + 2 * MOST_FEATURES
    if text.count("[") > most and next(islice(_POINT.finditer(text), most, None), None):
        raise NappyError(f"the map is past the limit of {MOST_POINTS:,} points")


class Shapes:
    """Reads lines and polygons, and counts their points against the limit."""

    def __init__(self) -> None:
        self._points = 0

    def line(self, coordinates: object) -> LineString:
        line = LineString(self._path(coordinates, least=2))
        if not line.length:
            raise NappyError("the line has no length")
        return line

    def polygons(self, rings: object) -> list[Polygon]:
        paths = [self._path(ring, least=3) for ring in items_of(rings)]
        # An outline drawn by hand often crosses itself; what it encloses is what was meant.
        whole = shapely.make_valid(Polygon(paths[0], paths[1:]) if paths else Polygon(), method="structure")
        shapes = [part for part in shapely.get_parts(whole) if isinstance(part, Polygon) and part.area]
        if not shapes:
            raise NappyError("the polygon encloses no area")
        return shapes

    def _path(self, coordinates: object, least: int) -> np.ndarray:
        points = items_of(coordinates)
        self.count(len(points))
        if len(points) < least:
            raise NappyError(f"needs at least {least} points, but has {len(points)}")
        return np.array([point_of(point) for point in points])

    def count(self, points: int) -> None:
        self._points += points
        if self._points > MOST_POINTS:
            raise NappyError(f"the map is past the limit of {MOST_POINTS:,} points")


def read_features(document: dict[str, Any], add: Callable[[dict[str, Any], object], None]) -> None:
    """Call `add` with each feature's properties and geometry."""
    for number, feature in enumerate(document["features"], 1):
        with naming(f"feature {number}"):
            fields = fields_of(feature)
            add(fields_of(fields.get("properties") or {}), fields.get("geometry"))


def parts_of(geometry: object, wanted: str) -> list[Any]:
    if geometry is None:
        raise NappyError("it has no geometry")
    fields = fields_of(geometry)
    found = str(fields.get("type")).casefold()
    if found == wanted.casefold():
        return [fields.get("coordinates")]
    if found == f"multi{wanted}".casefold():
        return items_of(fields.get("coordinates"))
    if found == "geometrycollection":
        return [part for member in items_of(fields.get("geometries")) for part in parts_of(member, wanted)]
    raise NappyError(f"must be {_SHAPE_NAMES[wanted]}, not a {fields.get('type')}")


def captions_of(document: dict[str, Any]) -> tuple[Caption, ...]:
    with naming("captions"):
        return tuple(_caption(fields_of(caption)) for caption in items_of(document.get("captions", [])))


def _caption(fields: dict[str, Any]) -> Caption:
    return Caption(str(fields.get("text", "")), point_of(fields.get("at")), number_of(fields.get("angle", 0)))


def underlay_of(document: dict[str, Any], find_picture: FindPicture | None) -> Underlay | None:
    if not document.get("picture"):
        return None
    with naming("picture"):
        fields = fields_of(document["picture"])
        name = str(fields.get("file") or "")
        if not name or re.search(r"[/\\:\0]", name) or find_picture is None:
            raise NappyError(f"{name!r} must be the name of a file in the same folder as the map")
        return Underlay(find_picture(name), bounds_of(fields.get("bbox")))


def bounds_of(bbox: object) -> Bounds:
    if isinstance(bbox, list) and len(bbox) == 4:
        west, south, east, north = map(number_of, bbox)
        if west < east and south < north:
            return west, south, east, north
    raise NappyError('needs "bbox": [west, south, east, north]')


def fields_of(value: object) -> dict[str, Any]:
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


def items_of(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise NappyError(f"expected a list, not {value!r:.40}")
    return value


def point_of(value: object) -> Point:
    if not isinstance(value, list) or len(value) < 2:
        raise NappyError(f"{value!r:.40} is not a point [x, y]")
    return number_of(value[0]), number_of(value[1])


def number_of(value: object) -> float:
    if isinstance(value, str):
        value = inches(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise NappyError(f"{value!r:.40} is not a number")
    if abs(value) > _FARTHEST or math.isnan(value):
        raise NappyError(f"{value!r:.40} is not a usable number")
    return float(value)


def picture_name(underlay: Underlay) -> str:
    ending = {b"\x89P": "png", b"RI": "webp", b"\0\0": "heic"}.get(underlay.data[:2], "jpg")
    return f"picture-{underlay.digest[:16]}.{ending}"


def written_picture(underlay: Underlay | None) -> dict[str, object] | None:
    return {"file": picture_name(underlay), "bbox": underlay.bounds} if underlay else None


def written_captions(captions: Iterable[Caption]) -> list[dict[str, object]]:
    return [{"text": caption.text, "at": caption.at, "angle": caption.angle} for caption in captions]


def written_feature(shape: BaseGeometry | Point, /, **properties: object) -> dict[str, object]:
    geometry = {"type": "Point", "coordinates": shape} if isinstance(shape, tuple) else mapping(shape)
    given = {key: value for key, value in properties.items() if value not in (None, "")}
    return {"type": "Feature", "properties": given, "geometry": geometry}


def written_document(size: Point, members: dict[str, object], features: Iterable[object]) -> bytes:
    """One feature a line, so that it reads well and compares well."""
    head: dict[str, object] = {"type": "FeatureCollection", "bbox": [0, 0, *size]}
    head |= {key: value for key, value in members.items() if value}
    lines = ",\n".join(map(_json, features))
    return f'{_json(head)[:-1]},"features":[\n{lines}\n]}}\n'.encode(errors="replace")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
