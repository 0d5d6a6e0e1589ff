"""The call on the Czar, the armistice, and the end of the game."""

import math

import shapely
from msgspec.structs import replace

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.words import suggestion
from nappy.rules.russia_1812 import victory
from nappy.rules.russia_1812.options import RALLY
from nappy.rules.russia_1812.orders.combat import away_from
from nappy.rules.russia_1812.orders.draft import Dispatch
from nappy.rules.russia_1812.pieces import FRENCH, RUSSIAN, SIDES, Piece, choose, enemy_of
from nappy.rules.russia_1812.position import Situation
from nappy.table.chain import TOLERANCE

_DOMINANCE = {"hills": 2, "woods": 1}


def call_barred(situation: Situation) -> list[str]:
    """The rules that keep Napoleon from rolling now."""
    state = situation.state
    bars = {
        "The game is over.": bool(state.outcome),
        "Russia has been insulted: there can be no further call.": state.talks.insulted,
        "Napoleon needs at least one objective to call on the Czar.": not victory.objectives_held(situation)
        and not state.talks.armistice,
        "The Czar is called on in the Rally phase.": state.phase != RALLY,
        "There is one roll with the Czar in a Rally phase.": state.talks.turn == state.turn,
    }
    return [rule for rule, applies in bars.items() if applies]


class CallCzar(Order, frozen=True, kw_only=True):
    """Ask for an armistice; during one, roll for the treaty."""

    die: int | None = None

    def carry_out(self, draft: Dispatch) -> None:
        situation = draft.position
        for rule in call_barred(situation):
            draft.forbid(rule)
        call, die = victory.next_call(situation), draft.roll(10, self.die)
        succeeds, insults = die >= call.needs, die <= call.insults_on
        talks = replace(situation.state.talks, turn=situation.state.turn, armistice=False)
        if call.for_treaty:
            event = "treaty" if succeeds else "war-resumes"
            draft.change(talks=talks, outcome="treaty" if succeeds else situation.state.outcome)
        else:
            event = "insult" if insults else "armistice" if succeeds else "refused"
            held = victory.objectives_held(situation)
            armistice, insulted = event == "armistice", insults or talks.insulted
            draft.change(talks=replace(talks, objectives=held, armistice=armistice, insulted=insulted))
        draft.note(event, objectives=call.objectives, needs=call.needs, modifier=call.modifier, dice=(die,))
        if event == "armistice":
            _part_melees(draft)


def _part_melees(draft: Dispatch) -> None:
    situation = draft.position
    reach = situation.options.melee_distance + TOLERANCE
    for unit in (*situation.troops(FRENCH), *situation.troops(RUSSIAN)):
        foes = situation.troops(enemy_of(unit.side))
        foe = min(foes, key=lambda other: math.dist(other.at, unit.at), default=None)
        if foe is None or math.dist(foe.at, unit.at) > reach:
            continue
        ours, theirs = _dominance(situation, unit), _dominance(situation, foe)
        if ours <= theirs:
            distance = 1.0 if ours == theirs else 2.0
            distance = math.dist(unit.at, draft.update(unit, at=away_from(draft, unit, foe.at, distance)).at)
            draft.note("parted", piece=unit.name, foe=foe.name, distance=distance, about=(unit.id, foe.id))


def _dominance(situation: Situation, unit: Piece) -> int:
    """Hills dominate woods, and either dominates the open, whether or not a road runs through."""
    under = (
        patch for patch in situation.board.tabletop.terrain if shapely.intersects_xy(patch.shape, *unit.at)
    )
    return max((_DOMINANCE.get(patch.kind, 0) for patch in under), default=0)


class SetControl(Order, frozen=True, kw_only=True):
    """Correct who holds a place."""

    place: str
    side: str

    def carry_out(self, draft: Dispatch) -> None:
        situation, side = draft.position, choose(self.side, SIDES, "side")
        names = {name.casefold(): name for name in victory.prizes(situation.board.tabletop)}
        if (name := names.get(self.place.strip().casefold())) is None:
            raise NappyError(f"there is no place {self.place!r}{suggestion(self.place, names.values(), 0)}")
        unreported = {place: known for place, known in situation.state.unreported.items() if place != name}
        draft.change(control=situation.state.control | {name: side}, unreported=unreported)
        other = enemy_of(side)
        if name in [
            p.name for p in victory.taken_by(draft.position, other, victory.standing(situation, other))
        ]:
            raise NappyError(f"{other} troops stand alone at {name}, so it is theirs; move them first")
        draft.note("took", side=side, places=[name])


class EndGame(Order, frozen=True, kw_only=True):
    def carry_out(self, draft: Dispatch) -> None:
        draft.needs_play()
        draft.change(outcome="tally")
        draft.note("tally", score=victory.score(draft.position))
