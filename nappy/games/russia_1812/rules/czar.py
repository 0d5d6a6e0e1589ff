"""The call on the Czar, and the armistice."""

import math

import shapely
from msgspec.structs import replace

from nappy.engine.order import Order
from nappy.games.russia_1812.rules.position import RussiaPosition
from nappy.games.russia_1812.rules.state import FRENCH, RUSSIAN
from nappy.games.russia_1812.rules.transaction import RussiaTransaction
from nappy.table.supply.chain import TOLERANCE
from nappy.table_game.options import RALLY
from nappy.table_game.orders.combat import away_from
from nappy.table_game.pieces import TablePiece

_DOMINANCE = {"hills": 2, "woods": 1}


def call_barred(position: RussiaPosition) -> list[str]:
    """The rules that keep Napoleon from rolling now."""
    state = position.state
    bars = {
        "The game is over.": bool(state.outcome),
        "Russia has been insulted: there can be no further call.": state.talks.insulted,
        "Napoleon needs at least one objective to call on the Czar.": not position.objectives_held
        and not state.talks.armistice,
        "The Czar is called on in the Rally phase.": state.phase != RALLY,
        "There is one roll with the Czar in a Rally phase.": state.talks.turn == state.turn,
    }
    return [rule for rule, applies in bars.items() if applies]


class CallCzar(Order, frozen=True, kw_only=True):
    """Ask for an armistice; during one, roll for the treaty."""

    die: int | None = None

    def carry_out(self, tx: RussiaTransaction) -> None:
        position = tx.position
        for rule in call_barred(position):
            tx.forbid(rule)
        call, die = position.next_call, tx.roll(10, self.die)
        succeeds, insults = die >= call.needs, die <= call.insults_on
        talks = replace(position.state.talks, turn=position.state.turn, armistice=False)
        if call.for_treaty:
            event = "treaty" if succeeds else "war-resumes"
            tx.change(talks=talks, outcome="treaty" if succeeds else position.state.outcome)
        else:
            event = "insult" if insults else "armistice" if succeeds else "refused"
            held = position.objectives_held
            armistice, insulted = event == "armistice", insults or talks.insulted
            tx.change(talks=replace(talks, objectives=held, armistice=armistice, insulted=insulted))
        tx.note(event, objectives=call.objectives, needs=call.needs, modifier=call.modifier, dice=(die,))
        if event == "armistice":
            _part_melees(tx)


def _part_melees(tx: RussiaTransaction) -> None:
    position = tx.position
    reach = position.state.options.melee_distance + TOLERANCE
    for unit in (*position.troops(FRENCH), *position.troops(RUSSIAN)):
        foes = position.enemy_troops(unit.side)
        foe = min(foes, key=lambda other: math.dist(other.at, unit.at), default=None)
        if foe is None or math.dist(foe.at, unit.at) > reach:
            continue
        ours, theirs = _dominance(position, unit), _dominance(position, foe)
        if ours <= theirs:
            distance = 1.0 if ours == theirs else 2.0
            distance = math.dist(unit.at, tx.update(unit, at=away_from(tx, unit, foe.at, distance)).at)
            tx.note("parted", piece=unit.name, foe=foe.name, distance=distance, about=(unit.id, foe.id))


def _dominance(position: RussiaPosition, unit: TablePiece) -> int:
    """Hills dominate woods, and either dominates the open, whether or not a road runs through."""
    under = (
        patch for patch in position.board.tabletop.terrain if shapely.intersects_xy(patch.shape, *unit.at)
    )
    return max((_DOMINANCE.get(patch.kind, 0) for patch in under), default=0)
