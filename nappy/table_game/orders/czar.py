"""The call on the Czar, the armistice, and the end of the game."""

import math

import shapely
from msgspec.structs import replace

from nappy.engine.order import Order
from nappy.engine.words import suggestion
from nappy.errors import NappyError
from nappy.table.supply.chain import TOLERANCE
from nappy.table_game import victory
from nappy.table_game.options import RALLY
from nappy.table_game.orders.combat import away_from
from nappy.table_game.pieces import FRENCH, RUSSIAN, SIDES, Piece, choose, enemy_of
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import TableTransaction

_DOMINANCE = {"hills": 2, "woods": 1}


def call_barred(position: TablePosition) -> list[str]:
    """The rules that keep Napoleon from rolling now."""
    state = position.state
    bars = {
        "The game is over.": bool(state.outcome),
        "Russia has been insulted: there can be no further call.": state.talks.insulted,
        "Napoleon needs at least one objective to call on the Czar.": not victory.objectives_held(position)
        and not state.talks.armistice,
        "The Czar is called on in the Rally phase.": state.phase != RALLY,
        "There is one roll with the Czar in a Rally phase.": state.talks.turn == state.turn,
    }
    return [rule for rule, applies in bars.items() if applies]


class CallCzar(Order, frozen=True, kw_only=True):
    """Ask for an armistice; during one, roll for the treaty."""

    die: int | None = None

    def carry_out(self, tx: TableTransaction) -> None:
        position = tx.position
        for rule in call_barred(position):
            tx.forbid(rule)
        call, die = victory.next_call(position), tx.roll(10, self.die)
        succeeds, insults = die >= call.needs, die <= call.insults_on
        talks = replace(position.state.talks, turn=position.state.turn, armistice=False)
        if call.for_treaty:
            event = "treaty" if succeeds else "war-resumes"
            tx.change(talks=talks, outcome="treaty" if succeeds else position.state.outcome)
        else:
            event = "insult" if insults else "armistice" if succeeds else "refused"
            held = victory.objectives_held(position)
            armistice, insulted = event == "armistice", insults or talks.insulted
            tx.change(talks=replace(talks, objectives=held, armistice=armistice, insulted=insulted))
        tx.note(event, objectives=call.objectives, needs=call.needs, modifier=call.modifier, dice=(die,))
        if event == "armistice":
            _part_melees(tx)


def _part_melees(tx: TableTransaction) -> None:
    position = tx.position
    reach = position.options.melee_distance + TOLERANCE
    for unit in (*position.troops(FRENCH), *position.troops(RUSSIAN)):
        foes = position.troops(enemy_of(unit.side))
        foe = min(foes, key=lambda other: math.dist(other.at, unit.at), default=None)
        if foe is None or math.dist(foe.at, unit.at) > reach:
            continue
        ours, theirs = _dominance(position, unit), _dominance(position, foe)
        if ours <= theirs:
            distance = 1.0 if ours == theirs else 2.0
            distance = math.dist(unit.at, tx.update(unit, at=away_from(tx, unit, foe.at, distance)).at)
            tx.note("parted", piece=unit.name, foe=foe.name, distance=distance, about=(unit.id, foe.id))


def _dominance(position: TablePosition, unit: Piece) -> int:
    """Hills dominate woods, and either dominates the open, whether or not a road runs through."""
    under = (
        patch for patch in position.board.tabletop.terrain if shapely.intersects_xy(patch.shape, *unit.at)
    )
    return max((_DOMINANCE.get(patch.kind, 0) for patch in under), default=0)


class SetControl(Order, frozen=True, kw_only=True):
    """Correct who holds a place."""

    place: str
    side: str

    def carry_out(self, tx: TableTransaction) -> None:
        position, side = tx.position, choose(self.side, SIDES, "side")
        names = {name.casefold(): name for name in victory.prizes(position.board.tabletop)}
        if (name := names.get(self.place.strip().casefold())) is None:
            raise NappyError(f"there is no place {self.place!r}{suggestion(self.place, names.values(), 0)}")
        unreported = {place: known for place, known in position.state.unreported.items() if place != name}
        tx.change(control=position.state.control | {name: side}, unreported=unreported)
        other = enemy_of(side)
        if name in [p.name for p in victory.taken_by(tx.position, other, victory.standing(position, other))]:
            raise NappyError(f"{other} troops stand alone at {name}, so it is theirs; move them first")
        tx.note("took", side=side, places=[name])


class EndGame(Order, frozen=True, kw_only=True):
    def carry_out(self, tx: TableTransaction) -> None:
        tx.needs_play()
        tx.change(outcome="tally")
        tx.note("tally", score=victory.score(tx.position))
