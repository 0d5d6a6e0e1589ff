"""The two sides of 1812 and their edges, the French score, and the four objectives."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from nappy.engine.summary import Block, Heading, Text
from nappy.engine.words import choose, listed
from nappy.games.russia_1812.rules.state import FRENCH, RUSSIAN, SIDES, RussiaState
from nappy.games.russia_1812.rules.victory import EXIT_POINTS, CzarRoll, prizes
from nappy.table.search.field import Edge
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition

_OPPOSITE = {"west": "east", "east": "west", "south": "north", "north": "south"}


def supply_edges(given: Mapping[str, str]) -> dict[str, str]:
    """An edge that the map does not give faces the other side's."""
    french = given.get(FRENCH, _OPPOSITE[given.get(RUSSIAN, "east")])
    return {FRENCH: french, RUSSIAN: given.get(RUSSIAN, _OPPOSITE[french])}


class RussiaPosition(TablePosition):
    state: RussiaState
    sides = SIDES

    @property
    def stage(self) -> str:
        if self.state.outcome == "treaty":
            return f"Turn {self.state.turn} · Peace: the French have won"
        return super().stage + (
            " · Armistice" if self.state.talks.armistice and not self.state.outcome else ""
        )

    def side_called(self, words: str) -> str:
        return choose(words, SIDES, "side", {"france": FRENCH, "russia": RUSSIAN})

    def side_meant(self, words: str | None, among: Sequence[str]) -> str:
        return super().side_meant(words, [FRENCH])

    def own_edge(self, side: str) -> str:
        return supply_edges(self.board.tabletop.edges)[side]

    def traces_supply(self, side: str) -> bool:
        return side == FRENCH or self.state.options.russians_trace

    def why_always_supplied(self, side: str) -> str:
        return "The Russians are always in supply."

    def exit_edges(self, side: str) -> Sequence[str]:
        return [self.own_edge(RUSSIAN)]

    def edge(self, side: str) -> Edge:
        whole, options = super().edge(side), self.state.options
        if side != FRENCH:
            return whole
        near, far = options.edge_from, math.inf if options.edge_to == "corner" else options.edge_to
        return Edge(whole.nearest((near, near)), whole.nearest((far, far)), whole.range)

    @property
    def first_holders(self) -> dict[str, str]:
        places = prizes(self.board.tabletop)
        return {name: FRENCH if prize.foreign else RUSSIAN for name, prize in places.items()}

    def with_claim(self, place: str, side: str) -> str:
        """With two sides and no neutral place, the taker goes without saying."""
        return self.claimants(place)[0]

    def believed_holder(self, place: str, viewer: str) -> str:
        return viewer if viewer in SIDES and place in self.state.unreported else self.claimants(place)[0]

    def rumour_of(self, piece: TablePiece) -> TablePiece | None:
        """An exit counts towards an objective, so it is known, though not who it was."""
        if piece.where == "exited" and self.counts_for_victory(piece):
            return TablePiece(id=piece.id, name="A unit", side=piece.side, kind="infantry", where="exited")
        return None

    @property
    def exit_name(self) -> str:
        return f"Exit {self.own_edge(RUSSIAN)}"

    @property
    def exited(self) -> dict[str, int]:
        gone = [p.side for p in self.state.pieces if p.where == "exited" and self.counts_for_victory(p)]
        return {side: gone.count(side) for side in SIDES}

    @property
    def tally(self) -> dict[str, int]:
        """The French points, by what earns them."""
        places = prizes(self.board.tabletop).items()
        points = {name: p.points for name, p in places if p.points and self.holders[name] == FRENCH}
        return points | {self.exit_name: EXIT_POINTS} if self.exited[FRENCH] else points

    @property
    def score(self) -> int:
        return sum(self.tally.values())

    @property
    def points(self) -> dict[str, int]:
        return {FRENCH: self.score}

    @property
    def final_facts(self) -> dict[str, Any]:
        return {"score": self.score}

    @property
    def objectives(self) -> dict[str, bool]:
        """Each objective on this table, and whether the French have it."""
        places = prizes(self.board.tabletop).items()
        held = {name: self.holders[name] == FRENCH for name, prize in places if prize.objective}
        return held | {self.exit_name: self.exited[FRENCH] > self.exited[RUSSIAN]}

    @property
    def objectives_held(self) -> tuple[str, ...]:
        return tuple(name for name, held in self.objectives.items() if held)

    @property
    def next_call(self) -> CzarRoll:
        talks, held = self.state.talks, self.objectives_held
        if talks.armistice:
            return CzarRoll(len(held), 1, for_treaty=True)
        nothing_new = talks.turn > 0 and set(held) <= set(talks.objectives)
        return CzarRoll(len(held), -1 if nothing_new else 0, for_treaty=False)

    def score_figures(self) -> list[tuple[str, str]]:
        held = f"{len(self.objectives_held)} of {len(self.objectives)}"
        return [*super().score_figures(), ("Objectives held", held)]

    def score_blocks(self) -> list[Block]:
        points = listed([f"{name} {points}" for name, points in self.tally.items()])
        to_take = listed([name for name, held in self.objectives.items() if not held])
        gone = listed([f"{number} {side}" for side, number in self.exited.items()])
        objectives = (
            f"Objectives held: {listed(self.objectives_held) or 'none'}. Still to take: {to_take or 'none'}. "
            f"Units off the {self.own_edge(RUSSIAN)} edge: {gone}. {self.talks_in_words()}"
        )
        return [
            Heading("Score"),
            Text(self.score_line + (f": {points}." if points else ".")),
            Text(objectives),
        ]

    def talks_in_words(self) -> str:
        """Where things stand with the Czar, and the odds of the next roll."""
        if outcome := self.state.outcome:
            return "The Czar has signed: the French have won." if outcome == "treaty" else "The game is over."
        if self.state.talks.insulted:
            return "Russia has been insulted, and will never treat."
        return self.next_call.in_words()
