"""Bringing a roster into a game that is under way."""

from msgspec.structs import replace

from nappy.game.pieces import RosterOrder
from nappy.rules.russia_1812.orders.draft import Dispatch
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.roster import enlist, recruit
from nappy.rules.russia_1812.roster_row import COLUMNS


class ImportRoster(RosterOrder, frozen=True, kw_only=True):
    def carry_out(self, draft: Dispatch) -> None:
        roster = self.roster(COLUMNS)
        if self.replace:
            draft.position = cleared(draft.position)
        state = draft.position.state
        pieces = [replace(piece, updated=True) for piece in enlist(recruit(draft.position, roster))]
        draft.change(pieces=(*state.pieces, *pieces), next_id=state.next_id + len(pieces))
        draft.note("roster-replaced" if self.replace else "roster-added")


def cleared(situation: Situation) -> Situation:
    """Without its pieces, or the plans that were made for them."""
    return situation.changed(pieces=(), plans={})
