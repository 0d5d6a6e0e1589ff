"""A map as files of its own: GeoJSON, with any picture beside it."""

import json
from pathlib import Path
from typing import Any

from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from nappy.errors import NappyError, naming
from nappy.formats.files import read_file, write_file
from nappy.formats.geojson import MOST_BYTES, read_tabletop
from nappy.game.board import Board
from nappy.game.order import Draft, Order
from nappy.table.tabletop import Tabletop, Underlay


def load_board(path: Path) -> Board:
    source = read_file(path, MOST_BYTES)
    with naming(path):
        tabletop = read_tabletop(source, lambda name: read_file(path.with_name(name)))
    # Written afresh, the map names its picture by its digest, as a saved game needs.
    return Board(geojson(tabletop) if tabletop.underlay else source, tabletop)


def board_of(tabletop: Tabletop) -> Board:
    """By way of its file, so that a map from the editor meets the same checks as any other."""
    source, underlay = geojson(tabletop), tabletop.underlay
    return Board(source, read_tabletop(source, lambda _: underlay.data if underlay else b""))


def save_map(tabletop: Tabletop, path: Path) -> None:
    source = board_of(tabletop).source
    if underlay := tabletop.underlay:
        write_file(path.with_name(picture_name(underlay)), underlay.data)
    write_file(path, source)


def picture_name(underlay: Underlay) -> str:
    ending = {b"\x89P": "png", b"RI": "webp"}.get(underlay.data[:2], "jpg")
    return f"picture-{underlay.digest[:16]}.{ending}"


def geojson(table: Tabletop) -> bytes:
    """One feature a line, so that it reads well and compares well."""
    underlay = table.underlay
    extras: dict[str, object] = {
        "name": table.name,
        "credit": table.credit,
        "edges": dict(table.edges),
        "tables": [{"name": section.name, "bbox": section.bounds} for section in table.sections],
        "picture": underlay and {"file": picture_name(underlay), "bbox": underlay.bounds},
        "captions": [
            {"text": caption.text, "at": caption.at, "angle": caption.angle} for caption in table.captions
        ],
        "frontiers": [list(line.coords) for line in table.frontiers],
    }
    head: dict[str, object] = {"type": "FeatureCollection", "bbox": [0, 0, table.width, table.height]}
    head |= {key: value for key, value in extras.items() if value}
    features = [
        *(
            _feature(patch.shape, kind=patch.kind, name=patch.name, cost=patch.cost)
            for patch in table.terrain
        ),
        *(
            _feature(river.line, kind=river.kind, name=river.name, width=river.width)
            for river in table.rivers
        ),
        *(_feature(road.line, kind="road", name=road.name) for road in table.roads),
        *(
            _feature(place.at, **{**place.notes, "kind": place.kind, "name": place.name})
            for place in table.places
        ),
    ]
    lines = ",\n".join(map(_json, features))
    return f'{_json(head)[:-1]},"features":[\n{lines}\n]}}\n'.encode(errors="replace")


def _feature(shape: BaseGeometry | tuple[float, float], /, **properties: object) -> dict[str, object]:
    geometry = {"type": "Point", "coordinates": shape} if isinstance(shape, tuple) else mapping(shape)
    given = {key: value for key, value in properties.items() if value not in (None, "")}
    return {"type": "Feature", "properties": given, "geometry": geometry}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class SetMap(Order, frozen=True, kw_only=True):
    """Correct the map in mid-game, from a file."""

    file: str

    def carry_out(self, draft: Draft[Any]) -> None:
        if "\0" in self.file:
            raise NappyError(f"{self.file!r} is not a file name")
        UseMap(board=load_board(Path(self.file))).carry_out(draft)


class UseMap(Order, frozen=True, kw_only=True):
    """The same, with a map that is already in hand."""

    board: Board

    def carry_out(self, draft: Draft[Any]) -> None:
        if self.board.digest != draft.position.board.digest:
            draft.change_map(self.board)
