"""The orders that keep each power's BRPs."""

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.words import counted
from nappy.rules.world_at_war.draft import Bookkeeper
from nappy.rules.world_at_war.state import MOST_BRPS, Adjustment


def _checked(brps: int) -> int:
    if abs(brps) > MOST_BRPS:
        raise NappyError(f"{brps:,} is past the limit of {MOST_BRPS:,} BRPs")
    return brps


class SetBrps(Order, frozen=True, kw_only=True):
    """What a power had as this player turn began."""

    power: str
    brps: int

    def carry_out(self, draft: Bookkeeper) -> None:
        power, opening = draft.position.side_called(self.power), draft.position.state.opening
        if opening.get(power) != _checked(self.brps):
            draft.change(opening=opening | {power: self.brps})
            draft.note("opening", power=power, brps=self.brps)


class Adjust(Order, frozen=True, kw_only=True):
    """BRPs gained, or with a minus spent, on anything but ops."""

    power: str
    brps: int
    label: str

    def carry_out(self, draft: Bookkeeper) -> None:
        power, label = draft.position.side_called(self.power), " ".join(self.label.split())
        if not label:
            raise NappyError("say what the BRPs are for, such as builds")
        if not _checked(self.brps):
            raise NappyError("say how many BRPs")
        draft.change(adjustments=(*draft.position.state.adjustments, Adjustment(power, self.brps, label)))
        draft.note("gained" if self.brps > 0 else "spent", power=power, brps=abs(self.brps), label=label)


class RemoveAdjustment(Order, frozen=True, kw_only=True):
    number: int

    def carry_out(self, draft: Bookkeeper) -> None:
        kept = list(draft.position.state.adjustments)
        if not 1 <= self.number <= len(kept):
            have = counted(len(kept), "adjustment")
            raise NappyError(f"there is no adjustment {self.number}; this player turn has {have}")
        gone = kept.pop(self.number - 1)
        draft.change(adjustments=tuple(kept))
        draft.note("adjustment-removed", power=gone.power, brps=gone.brps, label=gone.label)
