"""The sequence of play, and what falls due as each part of it ends."""

from collections.abc import Iterator

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.words import few, listed
from nappy.rules.civil_war import moves, winter
from nappy.rules.civil_war.battles import battles
from nappy.rules.civil_war.draft import WarDraft
from nappy.rules.civil_war.fighting import enter_empty_towns
from nappy.rules.civil_war.position import RESERVE, War
from nappy.rules.civil_war.state import CONFEDERACY, LAST_TURN, SIDES, UNION, Phase, is_winter, year_of


class NextPhase(Order, frozen=True, kw_only=True):
    def carry_out(self, draft: WarDraft) -> None:
        next_phase(draft)


def unfinished(war: War) -> Iterator[str]:
    """What stands in the way of the next phase."""
    phase = war.state.phase
    if army := war.retreating():
        yield f"The beaten army in {army[0].area} has still to retreat."
    if phase == "battles" and (waiting := battles(war)):
        yield f"There is still a battle in {listed(list(waiting), most=3)}."
    for side in SIDES:
        if phase == "strengths" and war.lot_is_due(side):
            yield f"The {side} has still to lose a corps at random."
        if phase == "strengths" and war.owed(side):
            yield f"The {side} has still to give up {war.owed(side)} corps."
        placing = phase == "strengths" or (war.state.turn == 1 and war.mover == side)
        if placing and (names := [p.name for p in war.in_box(RESERVE, side) if moves.destinations(war, [p])]):
            yield f"The {side} has still to place {few(names, most=2)}."


def next_phase(draft: WarDraft) -> None:
    war = draft.position
    for rule in unfinished(war):
        draft.forbid(rule)
    match war.state.phase:
        case "over":
            raise NappyError("the war is over")
        case "union-moves":
            _begin(draft, "confederate-moves")
        case "confederate-moves" if war.state.turn > 1:
            _begin(draft, "battles")
            draft.take_undefended_states()
            enter_empty_towns(draft)
        case "battles":
            draft.take_undefended_states()
            _end_season(draft)
        case "politics":
            _begin(draft, "strengths")
            winter.reckon(draft)
        case _:
            _end_season(draft)


def _begin(draft: WarDraft, phase: Phase) -> None:
    draft.change(phase=phase)
    draft.note("stage", stage=draft.position.stage)


def _end_season(draft: WarDraft) -> None:
    war = draft.position
    for side in SIDES:
        for area in war.cut_off_armies(side):
            draft.shift_morale(side, -1, f"The army in {area} is cut off")
    draft.update_all(war.pieces.values(), storming="", retreating=False)
    draft.change(choices={}, starving=war.all_ports_lost())
    if war.state.turn >= LAST_TURN:
        _end_war(draft)
        return
    draft.end_turn()
    draft.update_all(war.pieces.values(), moved=False)
    draft.change(revisions=(), lots=(), owed={} if war.state.phase == "strengths" else war.state.owed)
    if is_winter(draft.position.state.turn):
        _begin(draft, "politics")
        winter.recover(draft)
        _blame_an_idle_north(draft)
    else:
        _begin(draft, "union-moves")


def _blame_an_idle_north(draft: WarDraft) -> None:
    state = draft.position.state
    year = year_of(state.turn)
    if not any(result.throws and year_of(result.turn) == year for result in state.results):
        draft.shift_morale(UNION, -2, f"The North fought no battle in {year}")


def _end_war(draft: WarDraft) -> None:
    _begin(draft, "over")
    _blame_an_idle_north(draft)
    home = draft.position.country.home_states(CONFEDERACY)
    lost = len(home) - draft.position.states_held(CONFEDERACY, home)
    if 2 * lost > len(home):
        draft.shift_morale(CONFEDERACY, -10, f"The South has lost {lost} of its {len(home)} states")


def count_the_ports(draft: WarDraft) -> None:
    """It can be charged again only after a season that ends with a port open."""
    if draft.position.all_ports_lost() and not draft.position.state.starving:
        draft.change(starving=True)
        draft.shift_morale(CONFEDERACY, -5, "Every port is lost: shortages and food riots")
