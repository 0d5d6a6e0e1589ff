"""The armies as rows of a spreadsheet, in and out."""

from collections.abc import Mapping
from typing import get_args

from msgspec.structs import replace

from nappy.errors import NappyError, naming
from nappy.game.rules import Reader, RosterRow, SetUp
from nappy.game.spots import find_spot
from nappy.game.words import inches, keyword, suggestion
from nappy.rules.russia_1812.explain import margin, word
from nappy.rules.russia_1812.options import Options
from nappy.rules.russia_1812.orders.draft import MOST_PIECES, Dispatch, with_usual_morale
from nappy.rules.russia_1812.orders.movement import is_afloat
from nappy.rules.russia_1812.pieces import (
    KINDS,
    QUALITIES,
    SIDES,
    Piece,
    Whereabouts,
    choose,
    describe_load,
    overloaded,
    read_load,
)
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.state import Campaign
from nappy.rules.russia_1812.supply import supplier_name

_READ = (
    "name",
    "side",
    "kind",
    "x",
    "y",
    "formation",
    "commander",
    "quality",
    "morale",
    "load",
    "status",
    "arrives",
)
_WORKED_OUT = ("verdict", "supplier", "margin")
_STATUSES = (*get_args(Whereabouts), "emplaced")


def start(set_up: SetUp) -> Situation:
    options = set_up.options
    assert isinstance(options, Options)
    if len(set_up.roster) > MOST_PIECES:
        raise NappyError(f"{len(set_up.roster):,} pieces is past the limit of {MOST_PIECES:,}")
    state = Campaign(map=set_up.board.digest, dice=set_up.dice, options=options, phase=options.phases[0])
    empty = Situation(state, set_up.board)
    pieces = []
    for number, row in enumerate(set_up.roster, 1):
        with naming(_place_of(row)):
            pieces.append(_placed(empty, _piece(number, row.cells, options), set_up.roster_fits))
    draft = Dispatch(empty.changed(pieces=tuple(pieces), next_id=len(pieces) + 1))
    # Footing comes last: a unit may stand on a pontoon that a later row lays.
    for row, piece in zip(set_up.roster, pieces, strict=True):
        try:
            with naming(_place_of(row)):
                if piece.on_table and not piece.emplaced:
                    draft.position.check_footing(piece.at)
        except NappyError:
            if set_up.roster_fits:
                raise
            draft.update(piece, where="waiting")
    draft.settle()
    return draft.position


def _place_of(row: RosterRow) -> str:
    return f"row {row.number}" + (f" ({row.cells['name']})" if row.cells["name"] else "")


def _piece(id: int, cells: Mapping[str, str], options: Options) -> Piece:
    cell = {column: cells.get(column, "") for column in _READ}
    if not cell["name"]:
        raise NappyError("the piece has no name")
    kind = choose(cell["kind"], KINDS, "kind of piece")
    side = choose(cell["side"], SIDES, "side")
    words = [
        choose(part, (*_STATUSES, "halved"), "status") for part in cell["status"].replace(",", " ").split()
    ]
    where: Whereabouts = next((place for place in get_args(Whereabouts) if place in words), "table")
    if where == "table" and not cell["x"] and not cell["y"]:
        where = "waiting"
    x, y = (_number(cell, column, 0 if where != "table" else None) for column in "xy")
    quality, morale = _morale(cell["quality"], cell["morale"], options)
    arrives = _number(cell, "arrives", 1)
    if arrives % 1 or not 1 <= arrives <= 10_000:
        raise NappyError(f"arrives: {cell['arrives']!r} is not a turn")
    piece = Piece(
        id=id,
        name=cell["name"],
        side=side,
        kind=kind,
        at=(x, y),
        where=where,
        arrives=int(arrives),
        formation=cell["formation"],
        commander=cell["commander"],
        quality=quality,
        morale=morale,
        load=read_load(cell["load"]),
        emplaced="emplaced" in words,
        halved="halved" in words,
        notes={
            column: text for column, text in cells.items() if text and column not in (*_READ, *_WORKED_OUT)
        },
    )
    if rule := overloaded(piece):
        raise NappyError(rule)
    return with_usual_morale(piece, options.starting_level)


def _number(cell: Mapping[str, str], column: str, blank: float | None) -> float:
    if not cell[column] and blank is not None:
        return blank
    with naming(column):
        if not cell[column]:
            raise NappyError("is empty; give both x and y, or neither for a piece that waits off the table")
        return inches(cell[column])


def _morale(quality: str, morale: str, options: Options) -> tuple[str, str]:
    """Snappy Nappy says "morale is Veteran" as well as "morale is Firm", so the column may hold either."""
    quality = choose(quality, QUALITIES, "quality") if quality else ""
    if not morale:
        return quality, ""
    found = choose(morale, (*options.levels, *QUALITIES), "level of morale or a quality")
    if found in options.levels:
        return quality, found
    if quality not in ("", found):
        raise NappyError(f"its quality is {quality}, but its morale says {found}")
    return found, ""


def _placed(empty: Situation, piece: Piece, must_fit: bool) -> Piece:
    if not piece.on_table:
        return replace(piece, emplaced=False)
    try:
        find_spot(piece.at, empty.board)
        afloat = piece.kind == "bridging-train" and is_afloat(empty, piece.at)
        if piece.emplaced and not afloat:
            raise NappyError("only a bridging train in a river can be emplaced")
    except NappyError:
        if must_fit:
            raise
        return replace(piece, where="waiting", emplaced=False)
    return replace(piece, emplaced=afloat)


def command(situation: Situation, reader: Reader) -> list[Piece]:
    """The pieces that a reader answers for."""
    pieces = [piece for piece in situation.state.pieces if reader.side in (None, piece.side)]
    if reader.commander is None:
        return pieces
    found = [
        piece for piece in pieces if piece.commander and keyword(piece.commander) == keyword(reader.commander)
    ]
    if not found:
        known = sorted({piece.commander for piece in pieces} - {""})
        raise NappyError(f"there is no commander {reader.commander!r}{suggestion(reader.commander, known)}")
    if len({piece.side for piece in found}) > 1:
        raise NappyError(f"both armies have a commander {reader.commander}; give the side")
    return found


def rows(situation: Situation, reader: Reader) -> list[dict[str, str | float]]:
    """A roster that can start another game, with each piece's verdict beside it."""
    pieces = command(situation, reader)
    extra = dict.fromkeys((column for piece in pieces for column in piece.notes if column), "")
    return [_row(situation, piece) | extra | {k: v for k, v in piece.notes.items() if k} for piece in pieces]


def _row(situation: Situation, piece: Piece) -> dict[str, str | float]:
    verdict = situation.supply.verdict(piece, exact=True)
    status = "emplaced" if piece.emplaced else "" if piece.on_table else piece.where
    return {
        "name": piece.name,
        "side": piece.side,
        "kind": piece.kind,
        "x": round(piece.at[0], 4),
        "y": round(piece.at[1], 4),
        "formation": piece.formation,
        "commander": piece.commander,
        "quality": piece.quality,
        "morale": piece.morale,
        "load": describe_load(piece.load),
        "status": f"{status} halved".strip() if piece.halved else status,
        "arrives": piece.arrives if piece.where == "waiting" else "",
        "verdict": word(piece, verdict),
        "supplier": supplier_name(situation, piece.side, verdict.supplier),
        "margin": margin(situation, verdict),
    }
