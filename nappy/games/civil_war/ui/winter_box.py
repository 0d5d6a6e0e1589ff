"""The winter as a checklist, and the pieces that wait to be placed."""

from functools import partial
from typing import TYPE_CHECKING

from nappy.engine.words import counted, figure
from nappy.games.civil_war.rules import explain, standing
from nappy.games.civil_war.rules.position import RESERVE, War
from nappy.games.civil_war.rules.state import ADJECTIVE, SIDES, Force, year_of
from nappy.games.civil_war.rules.transaction import ALLIED_ADJECTIVE
from nappy.games.civil_war.rules.winter import DrawLot
from nappy.ui.areas.panel import Panel
from nappy.ui.widgets.basics import column, label
from nappy.ui.widgets.blocks_view import BlocksView
from nappy.ui.widgets.controls import Acts, Buttons

if TYPE_CHECKING:
    from nappy.games.civil_war.ui.screen import CivilWarScreen


def placings(screen: "CivilWarScreen", sides: tuple[str, ...]) -> Acts:
    """Each picks up what a commander has in the reserve. Of those with none: all, or one at a time."""
    groups: dict[tuple[str, str, str], list[Force]] = {}
    for piece in screen.position.in_box(RESERVE):
        if piece.side in sides:
            whose = ALLIED_ADJECTIVE.get(piece.ally, ADJECTIVE[piece.side])
            groups.setdefault((whose, piece.kind, piece.commander), []).append(piece)
    picks = {}
    for (whose, kind, commander), pieces in groups.items():
        if commander:
            picks[f"{commander}: {explain.tally(pieces)}"] = pieces
        else:
            picks[f"Place {pieces[0].name}"] = pieces[:1]
            picks |= {f"All {counted(len(pieces), f'{whose} {kind}')}": pieces} if pieces[1:] else {}
    return {words: partial(screen.selection.pick, [p.id for p in each]) for words, each in picks.items()}


class WinterBox(Panel["CivilWarScreen"]):
    def __init__(self, screen: "CivilWarScreen") -> None:
        super().__init__(screen)
        self.steps = [label() for _ in range(7)]
        self.reckoning = BlocksView()
        self.politics, self.lots, self.places = Buttons(), Buttons(), Buttons(2)
        recovered, fought, proposed, revised, lost, placed, converted = self.steps
        self.setLayout(
            column(
                *(recovered, fought, proposed, self.politics, revised, self.reckoning),
                *(lost, self.lots, placed, self.places, converted),
            )
        )

    def refresh(self) -> None:
        war = self._screen.position
        for step, (done, words) in zip(self.steps, _checklist(war), strict=True):
            step.setText(f"{'✓' if done else '○'}  {words}")
        screen, revised = self._screen, war.state.phase == "strengths"
        self.politics.offer(
            {} if revised else {"Rule on a proposal": partial(screen.show_panel, screen.politics)}
        )
        self.reckoning.show_blocks([standing.reckoning(war)])
        due = filter(war.lot_is_due, SIDES)
        self.lots.offer({f"Draw the {side}'s lot": self.giving(DrawLot(side=side)) for side in due})
        self.places.offer(placings(screen, SIDES))


def _checklist(war: War) -> list[tuple[bool, str]]:
    state, revised = war.state, war.state.phase == "strengths"
    year = year_of(state.turn)
    fought = sum(bool(result.throws) for result in state.results if year_of(result.turn) == year)
    proposed = sum(proposal.turn == state.turn for proposal in state.proposals)
    losses = [
        f"The {side} has morale {figure(war.morale(side))}, so it loses a corps by lot."
        for side in SIDES
        if (war.lot_is_due(side) if revised else war.morale(side) <= 0)
    ]
    losses += [
        f"The {side} gives up {war.owed(side)} corps: click one on the map, then Give up."
        for side in SIDES
        if war.owed(side)
    ]
    waiting = war.in_box(RESERVE)
    no_losses = "No corps to give up." if revised else "Give up any corps lost."
    no_gains = "Nothing to place." if revised else "Place any corps gained."
    return [
        (True, "Every corps is back at full strength."),
        (
            True,
            f"The North fought {counted(fought, 'battle')} in {year}" + ("." if fought else ": morale −2."),
        ),
        (revised, f"Treaties, technology and generals: {counted(proposed, 'proposal')} ruled on."),
        (revised, "Strengths are revised:" if revised else "Then revise strengths. As things stand:"),
        (revised and not losses, " ".join(losses) or no_losses),
        (revised and not waiting, f"Place {explain.tally(waiting)}." if waiting else no_gains),
        (False, "If wanted: click a fleet or a corps in a port, then Convert."),
    ]
