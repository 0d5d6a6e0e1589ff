"""What a side may know. Its window, its prints and its plans are all made from this view and nothing else."""

from collections.abc import Iterable

import numpy as np
import shapely
from msgspec.structs import replace

from nappy.game.log import REFEREE, Entry
from nappy.game.state import Dice
from nappy.rules.russia_1812.pieces import SIDES, Piece, enemy_of
from nappy.rules.russia_1812.position import Situation
from nappy.table.chain import TOLERANCE


def in_sight(situation: Situation) -> frozenset[int]:
    """The pieces that their enemy can see."""
    sighting, seen = situation.options.sighting, set[int]()
    for side in SIDES:
        pieces = [piece for piece in situation.on_table(side) if not piece.hidden]
        if sighting != "unlimited":
            eyes = shapely.MultiPoint([p.at for p in situation.on_table(enemy_of(side)) if not p.is_depot])
            spots = shapely.points(np.reshape([piece.at for piece in pieces], (-1, 2)))
            near = np.asarray(shapely.dwithin(eyes, spots, sighting + TOLERANCE))
            pieces = [piece for piece, is_near in zip(pieces, near, strict=True) if is_near]
        seen.update(piece.id for piece in pieces)
    return frozenset(seen)


def view(situation: Situation, viewer: str) -> Situation:
    """The position as that side knows it; for any other viewer, what both know."""
    state, seen = situation.state, in_sight(situation)
    known = (piece if piece.side == viewer else _glimpse(situation, piece, seen) for piece in state.pieces)
    pieces = tuple(piece for piece in known if piece is not None)
    believed = {place: viewer if viewer in SIDES else known for place, known in state.unreported.items()}
    return Situation(
        replace(
            state,
            pieces=pieces,
            dice=Dice(0),
            next_id=max((piece.id for piece in pieces), default=0) + 1,
            drawn={side: load for side, load in state.drawn.items() if side == viewer},
            plans={side: plan for side, plan in state.plans.items() if side == viewer},
            control=state.control if state.outcome else state.control | believed,
            unreported={},
        ),
        situation.board,
        told={piece.id: situation.supply.in_supply(situation.pieces[piece.id]) for piece in pieces},
    )


def _glimpse(situation: Situation, piece: Piece, seen: frozenset[int]) -> Piece | None:
    """An enemy piece, with only what shows on the table."""
    if piece.where == "exited" and situation.counts_for_victory(piece):
        # It counts towards an objective, so its going is known, though not who it was.
        return Piece(id=piece.id, name="A unit", side=piece.side, kind="infantry", where="exited")
    if piece.id not in seen:
        return None
    return replace(piece, load=(), notes={}, moved=0.0, track=(), force_march=False, ruling=None, bank=None)


def addressed(entries: Iterable[Entry], before: Situation, after: Situation) -> list[Entry]:
    """Each entry is kept from a side that did not see all its pieces, both before and after the order."""
    secrets = _secrets(before, before.on_table()) | _secrets(after, after.on_table())
    off_table = (piece for piece in (*before.state.pieces, *after.state.pieces) if not piece.on_table)
    present = {piece.id for piece in (*before.on_table(), *after.on_table())}
    secrets |= {piece.id: piece.side for piece in off_table if piece.id not in present}
    found = []
    for entry in entries:
        owners = {entry.side, *map(secrets.get, entry.pieces)} - {None}
        found.append(replace(entry, side=REFEREE if len(owners) > 1 else next(iter(owners), None)))
    return found


def readable(entries: Iterable[Entry], situation: Situation, viewer: str) -> list[Entry]:
    """A piece that is out of sight now takes its past with it, since that would tell where it stands."""
    secrets = _secrets(situation, [p for p in situation.state.pieces if p.on_table or p.hidden])
    return [
        entry
        for entry in entries
        if entry.side in (None, viewer) and all(secrets.get(id, viewer) == viewer for id in entry.pieces)
    ]


def _secrets(situation: Situation, pieces: Iterable[Piece]) -> dict[int, str]:
    seen = in_sight(situation)
    return {piece.id: piece.side for piece in pieces if piece.id not in seen}
