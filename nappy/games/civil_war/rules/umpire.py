"""What is left to the head umpire: some rows of the morale table, strikes, and who has won."""

from nappy.engine.order import Order
from nappy.engine.words import choose
from nappy.errors import NappyError
from nappy.games.civil_war.rules.position import War
from nappy.games.civil_war.rules.state import CONFEDERACY, STRIKES_ALLOWED, UNION, Infraction
from nappy.games.civil_war.rules.transaction import WarDraft

AWARDS = {
    "underdog": (3, "Won as the underdog"),
    "should-have-won": (-3, "Lost a battle it should have won"),
    "british-support": (-2, "Lost British support"),
    "casualties": (-10, "Exceedingly high casualties"),
}
_ONLY_FOR = {"british-support": CONFEDERACY, "casualties": UNION}
INFRACTIONS = ("Broke the talking rules", "Left their seat", "Moved another commander's pieces")
MOST_POINTS = 20


class Award(Order, frozen=True, kw_only=True):
    """A `row` of the morale table, or else any `points` with their `reason`."""

    side: str
    row: str | None = None
    battle: str | None = None
    points: int = 0
    reason: str = ""

    def carry_out(self, tx: WarDraft) -> None:
        war, points, reason = tx.position, self.points, " ".join(self.reason.split())
        side = war.side_called(self.side)
        if self.row is not None:
            if points or reason:
                raise NappyError('give a "row", or else "points" and a "reason"')
            row = choose(self.row, AWARDS, "row of the umpire's")
            points, reason = AWARDS[row]
            if _ONLY_FOR.get(row, side) != side:
                tx.forbid(f"That row is only for the {_ONLY_FOR[row]}.")
            if row == "casualties" and not war.has_run_its_course:
                tx.forbid("Northern casualties are judged only after Fall 1864.")
        if not reason or not 0 < abs(points) <= MOST_POINTS:
            raise NappyError(f"give a reason, and from 1 to {MOST_POINTS} points up or down")
        tx.battle = "" if self.battle is None else tx.area(self.battle)
        tx.shift_morale(side, points, reason)
        tx.battle = ""


def is_awarded(war: War, row: str, battle: str = "") -> bool:
    """This turn."""
    wanted = (war.state.turn, AWARDS[row][1], battle)
    return any((change.turn, change.reason, change.battle) == wanted for change in war.state.morale)


class Strike(Order, frozen=True, kw_only=True):
    side: str
    reason: str = "Broke a rule"

    def carry_out(self, tx: WarDraft) -> None:
        state, side = tx.position.state, tx.position.side_called(self.side)
        if not (reason := " ".join(self.reason.split())):
            raise NappyError("give a reason for the strike")
        tx.change(strikes=(*state.strikes, Infraction(state.turn, side, reason)))
        tx.note("strike", side=side, number=tx.position.strikes(side), reason=reason)
        if tx.position.strikes(side) == STRIKES_ALLOWED:
            tx.note("disqualified", side=side)


class Declare(Order, frozen=True, kw_only=True):
    """With an empty `winner`, a draw."""

    winner: str

    def carry_out(self, tx: WarDraft) -> None:
        if tx.position.state.phase != "over":
            tx.forbid("The war lasts until Fall 1864, unless a settlement ends it.")
        declare(tx, self.winner)


def declare(tx: WarDraft, words: str) -> None:
    winner = words.strip() and tx.position.side_called(words)
    tx.change(phase="over", winner=winner)
    tx.note("winner" if winner else "no-winner", side=winner)
