"""A campaign on its table: who is allied, what the date is, and how the score stands."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, Self

from msgspec.structs import replace

from nappy.engine.colours import SIDE_COLOURS
from nappy.engine.commander import Commander
from nappy.engine.log import BOTH
from nappy.engine.state import Dice
from nappy.engine.summary import Block, Heading, Text
from nappy.engine.words import counted, figure, listed, signed, spoken, suggestion
from nappy.errors import NappyError
from nappy.games.tabletop.rules.options import CampaignOptions, Objective
from nappy.games.tabletop.rules.state import CampaignState, Departure, PassedDeadline
from nappy.games.tabletop.rules.victory import Stake, exit_stakes, loss_stakes, objectives_on, place_stakes
from nappy.table.tabletop import Tabletop
from nappy.table_game.position import TablePosition, named_places


@lru_cache(maxsize=4)
def _objectives(
    table: Tabletop, rows: tuple[Objective, ...], sides: tuple[str, ...]
) -> tuple[list[Objective], dict[str, str]]:
    """With the first holder of every place. Each commander's view asks for both."""
    found = objectives_on(table, rows, sides)
    return found, dict.fromkeys(named_places(table), "") | {row.place: row.holder for row in found}


class CampaignPosition(TablePosition):
    state: CampaignState

    @property
    def options(self) -> CampaignOptions:
        return self.state.options

    @cached_property
    def sides(self) -> tuple[str, ...]:
        return tuple(side.name for side in self.options.sides)

    @cached_property
    def _allies(self) -> dict[str, tuple[str, ...]]:
        return {side: alliance.sides for alliance in self.options.alliances for side in alliance.sides}

    def friendly(self, side: str, other: str) -> bool:
        return side == other or other in self._allies.get(side, ())

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(SIDE_COLOURS[side.colour] for side in self.options.sides)

    def side_called(self, words: str) -> str:
        try:
            return super().side_called(words)
        except NappyError as error:
            if not words.strip():
                raise
            stop = "" if str(error).endswith("?") else "."
            raise NappyError(f"{error}{stop} A new side goes in the option sides") from error

    def believed_holder(self, place: str, viewer: str) -> str:
        seen = self.state.witnessed.get(place, {}).get(viewer)
        return seen or super().believed_holder(place, viewer)

    def why_always_supplied(self, side: str) -> str:
        return f"The {side} side has no supply edge or source, and needs no supply."

    def date_of(self, turn: int) -> str:
        return calendar.date_of(turn) if (calendar := self.options.calendar) else ""

    @cached_property
    def objectives(self) -> list[Objective]:
        return list(_objectives(self.board.tabletop, self.options.objectives, self.sides)[0])

    @property
    def first_holders(self) -> dict[str, str]:
        return _objectives(self.board.tabletop, self.options.objectives, self.sides)[1]

    @cached_property
    def stakes(self) -> list[Stake]:
        places = place_stakes(self.state, self.objectives, self.holders, self.friendly)
        return [*places, *exit_stakes(self.state), *loss_stakes(self.state)]

    @property
    def points(self) -> dict[str, int]:
        if not self.stakes:
            return {}
        return {side: sum(stake.points for stake in self.stakes if stake.side == side) for side in self.sides}

    @property
    def ranking(self) -> list[tuple[tuple[str, ...], int]]:
        """Each alliance or lone side with its points, the best first."""
        points = self.points
        teams = dict.fromkeys(tuple(self.friends(side)) for side in points)
        return sorted(((team, sum(map(points.__getitem__, team))) for team in teams), key=lambda one: -one[1])

    @property
    def winners(self) -> tuple[str, ...]:
        """None until the game is over, or if it is drawn."""
        ranking = self.ranking if self.state.outcome else []
        best = [team for team, points in ranking if points == ranking[0][1]]
        return best[0] if len(best) == 1 else ()

    @property
    def result(self) -> str:
        if not self.state.outcome or not self.stakes:
            return ""
        return f"Victory for {listed(self.winners)}" if self.winners else "A draw"

    @property
    def score_line(self) -> str:
        totals = (f"{listed(team)}: {counted(n, 'point').replace('-', '−')}" for team, n in self.ranking)
        return ". ".join(filter(None, (self.result, *totals)))

    @property
    def score_caveat(self) -> str:
        if self.viewer is None or self.state.outcome:
            return ""
        return "This is the score as far as you know: what you have not seen is told when the game ends."

    @property
    def final_facts(self) -> dict[str, Any]:
        return {"result": f" {self.score_line}." if self.stakes else ""}

    def score_figures(self) -> list[tuple[str, str]]:
        ours = [one for one in self.ranking if self.viewer in one[0]] or self.ranking[:3]
        return [(f"{listed(team)} points", figure(points)) for team, points in ours]

    def score_blocks(self) -> list[Block]:
        if not self.stakes:
            return []
        lines = [" ".join(filter(None, (f"{self.score_line}.", self.time_left)))]
        for side in self.sides:
            if earned := [
                f"{stake.what} {signed(stake.points)}" for stake in self.stakes if stake.side == side
            ]:
                lines.append(f"{side}: {listed(earned)}.")
        if self.open_stakes:
            lines.append(f"Yet to score: {listed([f'{s.what} ({s.worth})' for s in self.open_stakes])}.")
        caveat = [Text(self.score_caveat, quiet=True)] if self.score_caveat else []
        return [Heading("Score"), *map(Text, lines), *caveat]

    @property
    def open_stakes(self) -> list[Stake]:
        return [] if self.state.outcome else [s for s in self.stakes if not s.side and not s.settled]

    @property
    def time_left(self) -> str:
        last = self.options.last_turn
        if not last or self.state.outcome:
            return ""
        return f"The game ends after turn {last}" + (f" ({date})." if (date := self.date_of(last)) else ".")

    def also_known(self, viewer: str) -> dict[str, Any]:
        return super().also_known(viewer) | self._score_known_to(viewer, ())

    def known_to_command(self, commanders: Sequence[Commander]) -> dict[str, Any]:
        fogged = commanders if self.fog_by_commander else ()
        return super().known_to_command(commanders) | self._score_known_to(commanders[0].side, fogged)

    def _score_known_to(self, viewer: str, fogged: Sequence[Commander]) -> dict[str, Any]:
        """`fogged` are commanders who know less than their side."""
        state, keys = self.state, [each.key for each in fogged] or [viewer]
        own = {piece.id for piece in self.command_of(fogged)}

        def knows(one: Departure) -> bool:
            ours = one.piece in own if fogged else self.friendly(one.side, viewer)
            return ours or bool(state.outcome) or any(key in one.seen_by for key in keys)

        def holder(one: PassedDeadline) -> str:
            """One who has joined since knows what everyone did. Of several commanders, one with news."""
            beliefs = [one.believed.get(key, one.believed.get(BOTH, "")) for key in keys]
            news = (side for side in beliefs if side != self.first_holders.get(one.place))
            return one.holder if state.outcome else next(news, beliefs[0])

        return {
            "departures": tuple(replace(one, piece=0, seen_by=()) for one in filter(knows, state.departures)),
            "deadlines": tuple(replace(one, holder=holder(one), believed={}) for one in state.deadlines),
        }

    def restarted(self, dice: Dice) -> Self:
        """This turn becomes turn 1: it keeps its date, and every deadline is as far off as it was."""
        options, turn = self.options, self.state.turn
        if turn > 1 and (calendar := options.calendar):
            since_dawn = calendar.day_and_turn(turn)[1] if options.turns_a_day else 0
            options = replace(options, start=calendar.date_of(turn), turns_since_dawn=since_dawn)
        out_of_time = self.state.outcome and turn == options.last_turn
        exits = (replace(r, by=max(0, r.by - turn + 1)) for r in options.exits if not 0 < r.by < turn)
        options = replace(
            options,
            last_turn=0 if out_of_time else max(0, options.last_turn - turn + 1),
            objectives=self._objectives_to_come(),
            exits=tuple(exits),
        )
        return super().restarted(dice).changed(options=options)

    def _objectives_to_come(self) -> tuple[Objective, ...]:
        """A place whose deadlines have all passed stays in, worth nothing, or the map's score would count."""
        rows, spent = list[Objective](), dict[str, Objective]()
        for row in self.objectives[: len(self.options.objectives)]:
            turn = self.turn_at(self.places[row.place].at)
            if 0 < row.by < turn:
                spent[row.place] = Objective(row.place, holder=row.holder)
            else:
                rows.append(replace(row, by=max(0, row.by - turn + 1)))
        kept = {row.place for row in rows}
        return (*rows, *(row for place, row in spent.items() if place not in kept))

    def check(self) -> None:
        if not self.sides:
            raise NappyError("option sides: a campaign needs two sides or more")
        super().check()
        self.check_map()
        kinds = self.options.sub_kinds
        for piece in self.state.pieces:
            if piece.sub_kind and kinds.get(piece.sub_kind) != piece.kind:
                raise ValueError(f"{piece.name} is of an unknown kind, {spoken(piece.sub_kind)!r}")

    def check_map(self) -> None:
        """Raise NappyError unless the map and the options agree on the sides and the places."""
        table, known = self.board.tabletop, {side.casefold() for side in self.sides}
        owners = [(f"the {edge} edge", side) for side, edge in table.edges.items()]
        owners += [(f"the source {source.name}".strip(), source.side) for source in table.sources]
        for what, side in owners:
            if side.casefold() not in known:
                hint = suggestion(side, self.sides)
                raise NappyError(f"the map gives {what} to {side!r}, which is not a side{hint}")
        objectives_on(table, self.options.objectives, self.sides)
