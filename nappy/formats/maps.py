"""A map of either kind as files of its own: GeoJSON, with any picture beside it."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any, overload

from nappy.areas.atlas import Atlas
from nappy.errors import NappyError, naming
from nappy.formats.atlases import atlas_of, is_atlas, write_atlas
from nappy.formats.features import MOST_BYTES, FindPicture, picture_name, read_document
from nappy.formats.files import read_file, write_file
from nappy.formats.geojson import tabletop_of, write_tabletop
from nappy.game.board import AnyBoard, AreaBoard, Board, Map
from nappy.game.order import Draft, Order
from nappy.table.tabletop import Tabletop


def read_board(source: bytes, find_picture: FindPicture | None = None) -> AnyBoard:
    document = read_document(source)
    if is_atlas(document):
        return AreaBoard(source, atlas_of(document, find_picture))
    return Board(source, tabletop_of(document, find_picture))


def load_board(path: Path) -> AnyBoard:
    source = read_file(path, MOST_BYTES)
    with naming(path):
        board = read_board(source, lambda name: read_file(path.with_name(name)))
    if not board.map.underlay:
        return board
    from nappy.formats.pictures import check_header  # Slow to load, and most maps have no picture.

    with naming(path), naming("picture"):
        check_header(board.map.underlay.data)
    # Written afresh, the map names its picture by its digest, as a saved game needs.
    source = geojson(board.map)
    return Board(source, board.tabletop) if isinstance(board, Board) else AreaBoard(source, board.atlas)


@overload
def board_of(map: Tabletop) -> Board: ...
@overload
def board_of(map: Atlas) -> AreaBoard: ...
def board_of(map: Map) -> AnyBoard:
    """By way of its file, so that a map from the editor meets the same checks as any other."""
    return read_board(geojson(map), lambda _: map.underlay.data if map.underlay else b"")


def save_map(map: Map, path: Path) -> None:
    source = board_of(map).source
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
    return write_atlas(map) if isinstance(map, Atlas) else write_tabletop(map)


class SetMap(Order, frozen=True, kw_only=True):
    """Correct the map in mid-game, from a file."""

    file: str

    def carry_out(self, draft: Draft[Any]) -> None:
        if "\0" in self.file:
            raise NappyError(f"{self.file!r} is not a file name")
        UseMap(board=load_board(Path(self.file))).carry_out(draft)


class UseMap(Order, frozen=True, kw_only=True):
    """The same, with a map that is already in hand."""

    board: AnyBoard

    def carry_out(self, draft: Draft[Any]) -> None:
        if self.board.digest != draft.position.board.digest:
            draft.change_map(type(draft.position.board).only(self.board))
