"""What follows any order on joined tables: forces arrive, and a change of map or options is allowed for."""

import math

from msgspec.structs import replace

from nappy.errors import NappyError
from nappy.table.exits import TableExit, exits_of
from nappy.table_game.orders.transit import arrive, way_out_of
from nappy.table_game.pace import TableClock, clock_of, clocks, set_clocks
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.tables import TablesRecord
from nappy.table_game.transaction import TableTransaction

_SAME_EXIT = 6.0
"""An exit that a correction has moved no further than this, in inches, is still the same one."""


def keep_up(tx: TableTransaction, before: TablePosition) -> None:
    if tx.position.state.tables != TablesRecord() and tx.position.options != before.options:
        _follow_options(tx, before)
    if tx.position.board is not before.board:
        _follow_map(tx, before)
    position = tx.position
    due = [piece for piece in position.state.pieces if piece.in_transit and is_due(position, piece)]
    if due and not position.state.outcome:
        arrive(tx, due)
        tx.settle()


def is_held(piece: TablePiece) -> bool:
    return piece.in_transit and piece.passage is not None and piece.passage.held


def is_due(position: TablePosition, piece: TablePiece) -> bool:
    return piece.arrives <= position.turn_at(piece.at) and not is_held(piece)


def _follow_options(tx: TableTransaction, before: TablePosition) -> None:
    old, options = clocks(before), tx.position.options
    if not options.own_pace:
        first, last = min(old, key=old.__getitem__), max(old, key=old.__getitem__)
        raise NappyError(f"option own-pace: {first} is behind {last}; bring every table level first")
    if options.phases != before.options.phases:

        def place(phase: int) -> int:
            name = before.options.phases[phase]
            return (
                options.phases.index(name) if name in options.phases else min(phase, len(options.phases) - 1)
            )

        new = {name: clock._replace(phase=place(clock.phase)) for name, clock in old.items()}
        set_clocks(tx, new)


def _follow_map(tx: TableTransaction, before: TablePosition) -> None:
    if before.state.tables != TablesRecord():
        _carry_clocks_over(tx, before)
    for piece in before.state.pieces:
        if piece.in_transit:
            _redirect(tx, before, piece)


def _carry_clocks_over(tx: TableTransaction, before: TablePosition) -> None:
    """A table keeps its turn by its name or, if that is new, takes that of the table that stood there."""
    old, new = clocks(before), dict[str, TableClock]()
    for section in tx.position.board.tabletop.sections:
        west, south, east, north = section.bounds
        stood = before.board.tabletop.section_at(((west + east) / 2, (south + north) / 2))
        new[section.name] = clock_of(before, section.name if section.name in old or not stood else stood.name)
    tx.change(tables=TablesRecord())
    if new:
        set_clocks(tx, new)


def _redirect(tx: TableTransaction, before: TablePosition, piece: TablePiece) -> None:
    """It keeps to its link wherever that now ends, with as many turns to go."""
    old, tabletop = way_out_of(before, piece), tx.position.board.tabletop
    way = _heir(old, tx.position) if old else None
    at = way.far if way else piece.at
    if way is None and not (tabletop.holds(at) and tabletop.floor.holds(at)):
        tx.update(piece, where="waiting", arrives=1, passage=None)
        tx.note("set-aside", piece=piece.name, about=(piece.id,))
        return
    passage = piece.passage
    if passage and way:
        passage = replace(passage, link=way.link.name, left_at=way.at)
    arrives = piece.arrives + tx.position.turn_at(at) - before.turn_at(piece.at)
    tx.update(piece, at=at, passage=passage, arrives=max(1, arrives))


def _heir(old: TableExit, position: TablePosition) -> TableExit | None:
    def moved(way: TableExit) -> float:
        return math.dist(way.at, old.at) + math.dist(way.far, old.far)

    ways = exits_of(position.board.tabletop)
    named = [way for way in ways if old.link.name and way.link.name == old.link.name]
    joining = [way for way in named if (way.table, way.leads_to) == (old.table, old.leads_to)]
    return min(
        joining or named or [way for way in ways if moved(way) <= 2 * _SAME_EXIT], key=moved, default=None
    )
