"""Placing, moving, loading and landing."""

from collections.abc import Sequence

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.orders import GroupOrder
from nappy.game.pieces import Name
from nappy.rules.civil_war import moves
from nappy.rules.civil_war.draft import WarDraft
from nappy.rules.civil_war.roles import commander_for
from nappy.rules.civil_war.state import COMMANDER_IN_1861, CORPS, ENEMY, FLEET, PLACE_IN_1861, SIDES, Force


def move(draft: WarDraft, pieces: Sequence[Force], to: str) -> None:
    war, side = draft.position, pieces[0].side
    if any(piece.side != side for piece in pieces):
        raise NappyError("move one side's pieces at a time")
    for piece in pieces:
        if reason := moves.misfit(war, piece, to):
            raise NappyError(reason)
    for rule in moves.objections(war, pieces, to):
        draft.forbid(rule)
    if war.is_held_against(to, side):
        _storm(draft, pieces, to)
    elif all(moves.is_placed(war, piece) for piece in pieces):
        for piece in pieces:
            draft.put(piece, to, commander=piece.commander or commander_for(draft.position, piece, to))
        draft.note_on(pieces, "placed", to=to)
    elif all(piece.retreating for piece in pieces):
        retreat(draft, pieces, to)
    else:
        draft.note_on(pieces, "landed" if all(p.aboard is not None for p in pieces) else "moved", to=to)
        draft.enter(pieces, to)
        _take_states_left(draft, pieces)
        if to in war.country.ports and draft.position.is_blockaded(to) and not war.is_blockaded(to):
            draft.note("blockade", port=to)


def _take_states_left(draft: WarDraft, gone: Sequence[Force]) -> None:
    """The last army through a state takes it."""
    for left, side in dict.fromkeys((p.area, p.side) for p in gone if p.kind == CORPS and p.aboard is None):
        if left in draft.position.country.fields and not any(draft.position.army(left, s) for s in SIDES):
            draft.capture(left, side)


def retreat(draft: WarDraft, pieces: Sequence[Force], to: str) -> None:
    draft.note_on(pieces, "retreated", to=to)
    draft.enter(pieces, to)
    draft.take_undefended_states()


def _storm(draft: WarDraft, pieces: Sequence[Force], town: str) -> None:
    """Fleets sail up to it, and wait there."""
    war = draft.position
    if any(moves.is_placed(war, piece) or piece.retreating or piece.aboard is not None for piece in pieces):
        raise NappyError(f"the {ENEMY[pieces[0].side]} is in {town}, and only one side at a time may be")
    seas = sorted(
        (name for name in war.atlas[town].neighbours if name in war.country.waters),
        key=war.country.rivers.__contains__,
    )
    for piece in pieces:
        stays = piece.kind == CORPS or piece.area in seas or not seas
        draft.put(piece, piece.area if stays else seas[0], moved=True, storming=town)
    draft.note_on(pieces, "storming", town=town)


class Load(GroupOrder, frozen=True, kw_only=True):
    """With no `fleet`, on any that have room in a port of their state, those yet to sail first."""

    fleet: Name | None = None

    def carry_out(self, draft: WarDraft) -> None:
        corps = self.members(draft)
        for rule in moves.out_of_turn(draft.position, corps):
            draft.forbid(rule)
        for each in corps:
            if each.kind != CORPS or not each.area or each.aboard is not None:
                raise NappyError(f"only a corps on land can be loaded, so not {each.name}")
            fleet = self._fleet_for(draft, each)
            draft.put(each, fleet.area, aboard=fleet.id, moved=True, storming="", retreating=False)
            draft.note_on([each], "loaded", fleet=fleet.name, port=fleet.area)
        _take_states_left(draft, corps)

    def _fleet_for(self, draft: WarDraft, corps: Force) -> Force:
        war = draft.position
        fleets = moves.transports(war, corps)
        if self.fleet is None:
            if not fleets:
                raise NappyError(f"no fleet with room for {corps.name} is in a port of {corps.area}")
            return min(fleets, key=lambda fleet: fleet.moved)
        fleet = war.piece(self.fleet)
        if (fleet.kind, fleet.side) != (FLEET, corps.side) or not fleet.area or fleet.aboard is not None:
            raise NappyError(f"{fleet.name} is not a fleet of its side on the map")
        if len(war.cargo(fleet)) >= moves.CORPS_A_FLEET:
            draft.forbid(f"A fleet carries at most {moves.CORPS_A_FLEET} corps.")
        elif fleet not in fleets:
            draft.forbid("To load, the fleet must be in a port, and the corps in that state.")
        return fleet


class Unload(GroupOrder, frozen=True, kw_only=True):
    """Name the corps, or their fleets. With no `to`, they land in the port where they lie."""

    to: str | None = None

    def carry_out(self, draft: WarDraft) -> None:
        war = draft.position
        named = (each for piece in self.members(draft) for each in (piece, *war.cargo(piece)))
        corps = list({piece.id: piece for piece in named if piece.aboard is not None}.values())
        if not corps:
            raise NappyError("there is no corps aboard")
        if self.to is None and (corps[0].area in war.country.waters or not corps[0].area):
            raise NappyError("sail into a port first, or from the river name a state to land in")
        move(draft, corps, corps[0].area if self.to is None else draft.area(self.to))


class HistoricalSetUp(Order, frozen=True, kw_only=True):
    """For one side, or for both. A piece goes where its roster says that it stood in 1861."""

    side: str | None = None

    def carry_out(self, draft: WarDraft) -> None:
        war = draft.position
        if war.state.turn > 1:
            draft.forbid("Forces are set up only at the start of the war.")
        for side in SIDES if self.side is None else (war.side_called(self.side),):
            known = [p for p in war.pieces.values() if p.side == side and PLACE_IN_1861 in p.notes]
            if not known:
                raise NappyError(f'no piece of the {side} has an "{PLACE_IN_1861}" in its roster')
            for piece in known:
                commander = piece.commander or piece.notes.get(COMMANDER_IN_1861, "")
                draft.put(piece, draft.area(piece.notes[PLACE_IN_1861]), commander=commander, storming="")
            draft.note("historical-set-up", side=side)
