"""The orders other than ops: each power's BRPs, and the two maps."""

from nappy.engine.order import Order
from nappy.engine.words import counted
from nappy.errors import NappyError
from nappy.games.world_at_war.rules.names import THEATRE_NAMES
from nappy.games.world_at_war.rules.state import MOST_BRPS, Adjustment
from nappy.games.world_at_war.rules.transaction import WorldAtWarTransaction


def _checked(brps: int) -> int:
    if abs(brps) > MOST_BRPS:
        raise NappyError(f"{brps:,} is past the limit of {MOST_BRPS:,} BRPs")
    return brps


class SetBrps(Order, frozen=True, kw_only=True):
    """What a power had as this player turn began."""

    power: str
    brps: int

    def carry_out(self, tx: WorldAtWarTransaction) -> None:
        power, opening = tx.position.side_called(self.power), tx.position.state.opening
        if opening.get(power) != _checked(self.brps):
            tx.change(opening=opening | {power: self.brps})
            tx.note("opening", power=power, brps=self.brps)


class Adjust(Order, frozen=True, kw_only=True):
    """BRPs gained, or with a minus spent, on anything but ops."""

    power: str
    brps: int
    label: str

    def carry_out(self, tx: WorldAtWarTransaction) -> None:
        power, label = tx.position.side_called(self.power), " ".join(self.label.split())
        if not label:
            raise NappyError("say what the BRPs are for, such as builds")
        if not _checked(self.brps):
            raise NappyError("say how many BRPs")
        tx.change(adjustments=(*tx.position.state.adjustments, Adjustment(power, self.brps, label)))
        tx.note("gained" if self.brps > 0 else "spent", power=power, brps=abs(self.brps), label=label)


class RemoveAdjustment(Order, frozen=True, kw_only=True):
    number: int

    def carry_out(self, tx: WorldAtWarTransaction) -> None:
        kept = list(tx.position.state.adjustments)
        if not 1 <= self.number <= len(kept):
            have = counted(len(kept), "adjustment")
            raise NappyError(f"there is no adjustment {self.number}; this player turn has {have}")
        gone = kept.pop(self.number - 1)
        tx.change(adjustments=tuple(kept))
        tx.note("adjustment-removed", power=gone.power, brps=gone.brps, label=gone.label)


class SwitchTheatre(Order, frozen=True, kw_only=True):
    """Put that theatre's map in play."""

    theatre: str

    def carry_out(self, tx: WorldAtWarTransaction) -> None:
        if (theatre := THEATRE_NAMES.called(self.theatre)) != tx.position.state.theatre:
            tx.switch_theatre(theatre)
