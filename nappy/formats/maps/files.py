"""A map of either kind as files of its own: GeoJSON, with any picture beside it."""

import json
import re
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, overload

from nappy.areas.area_map import AreaMap
from nappy.engine.board import AnyBoard, AreaBoard, Map, TableBoard
from nappy.engine.order import Order
from nappy.engine.transaction import Transaction
from nappy.errors import naming
from nappy.formats.files import read_file, write_file
from nappy.formats.maps.areas import area_map_of, is_area_map, write_area_map
from nappy.formats.maps.features import MOST_BYTES, FindPicture, picture_name, read_document, settle_size
from nappy.formats.maps.tables import tabletop_of, write_tabletop
from nappy.formats.text import decode, json_without_controls
from nappy.table.tabletop import Tabletop

Remark = Callable[[str], object]
"""Is told what a reader has taken a file to mean."""


def read_board(source: bytes, find_picture: FindPicture | None = None, *, finished: bool = True) -> AnyBoard:
    """A map as a saved game holds it."""
    document = read_document(source, _stored_encoding(source))
    settle_size(document)
    return _board(source, document, find_picture, finished)


def _stored_encoding(source: bytes) -> str:
    """A save in format 1 may hold a map that is not UTF-8. Its game knows the names as they read this way."""
    if b"\0" in source[:2]:
        return json.detect_encoding(source)
    return "cp1251" if re.search(rb"[\xc0-\xff]{4}", source) else "cp1252"


def _board(
    source: bytes, document: dict[str, Any], find_picture: FindPicture | None, finished: bool
) -> AnyBoard:
    if is_area_map(document):
        return AreaBoard(source, area_map_of(document, find_picture))
    return TableBoard(source, tabletop_of(document, find_picture, finished=finished))


def load_board(
    path: Path, encoding: str | None = None, remark: Remark | None = None, *, finished: bool = True
) -> AnyBoard:
    """Unless `finished`, it is for the editor: its links, sources and tables need not fit together yet."""
    source = read_file(path, MOST_BYTES)
    with naming(path):
        source = _as_stored(source, encoding)
        document = read_document(source)
        taken = settle_size(document)
        board = _board(source, document, lambda name: read_file(path.with_name(name)), finished)
    if taken and remark:
        remark(f"{path}: {taken}")
    if not board.map.underlay:
        return board
    from nappy.formats.maps.pictures import check_header

    with naming(path), naming("picture"):
        check_header(board.map.underlay.data)
    # Written afresh, the map names its picture by its digest, as a saved game needs.
    source = geojson(board.map)
    return (
        TableBoard(source, board.tabletop)
        if isinstance(board, TableBoard)
        else AreaBoard(source, board.area_map)
    )


def _as_stored(source: bytes, encoding: str | None) -> bytes:
    """Without control characters, and in UTF-8: nobody names an encoding when a saved game is opened."""
    text = decode(source, encoding)
    clean = json_without_controls(text)
    return clean.encode() if encoding or clean != text else source


@overload
def board_of(map: Tabletop) -> TableBoard: ...
@overload
def board_of(map: AreaMap) -> AreaBoard: ...
def board_of(map: Map) -> AnyBoard:
    """By way of its file, so that a map from the editor meets the same checks as any other."""
    return _read_back(map, finished=True)


def _read_back(map: Map, finished: bool) -> AnyBoard:
    return read_board(geojson(map), lambda _: map.underlay.data if map.underlay else b"", finished=finished)


def save_map(map: Map, path: Path) -> None:
    source = _read_back(map, finished=False).source
    with ExitStack() as undo:
        if underlay := map.underlay:
            picture = path.parent / picture_name(underlay)
            with naming(path):
                is_new = not picture.exists()
            write_file(picture, underlay.data)
            if is_new:
                undo.callback(picture.unlink)
        write_file(path, source)
        undo.pop_all()


def geojson(map: Map) -> bytes:
    return write_area_map(map) if isinstance(map, AreaMap) else write_tabletop(map)


class SetMap(Order, frozen=True, kw_only=True):
    """Correct the map in mid-game, from a file."""

    file: str
    encoding: str | None = None

    def carry_out(self, tx: Transaction[Any, Any]) -> None:
        self.loaded().carry_out(tx)

    def loaded(self, remark: Remark | None = None) -> "UseMap":
        return UseMap(board=load_board(Path(self.file), self.encoding, remark), overrule=self.overrule)


class UseMap(Order, frozen=True, kw_only=True):
    """The same, with a map that is already in hand."""

    board: AnyBoard

    def carry_out(self, tx: Transaction[Any, Any]) -> None:
        if self.board.digest != tx.position.board.digest:
            tx.change_map(type(tx.position.board).only(self.board))
