"""Changing a campaign's sides, kinds, deadlines or map while it is being played."""

from msgspec.structs import replace

from nappy.engine.board import TableBoard
from nappy.engine.log import BOTH
from nappy.engine.words import listed, spoken
from nappy.errors import NappyError
from nappy.games.tabletop.rules.options import CampaignOptions
from nappy.games.tabletop.rules.position import CampaignPosition
from nappy.games.tabletop.rules.roster import CampaignRoster
from nappy.table_game.control import successors
from nappy.table_game.options import TableOptions
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import TableTransaction


class CampaignTransaction(TableTransaction):
    position: CampaignPosition
    roster = CampaignRoster

    def set_options(self, options: TableOptions) -> None:
        assert isinstance(options, CampaignOptions)
        before = self.position
        self._check_in_use(options)
        super().set_options(options)
        self._check_deadlines(before)
        state, kinds = self.position.state, options.sub_kinds
        pieces = tuple(replace(p, kind=kinds[p.sub_kind]) if p.sub_kind else p for p in state.pieces)
        for piece, old in zip(pieces, state.pieces, strict=True):
            if piece.kind != old.kind and (rule := options.overload(piece)):
                raise NappyError(f"option unit-kinds: {rule}")
        # A side that joins has seen no more than everyone has.
        joined = [side for side in self.position.sides if side not in before.sides]
        vanished = dict.fromkeys(joined, state.vanished[BOTH]) if BOTH in state.vanished else {}
        self.change(pieces=pieces, vanished=state.vanished | vanished)

    def _check_in_use(self, options: CampaignOptions) -> None:
        position, kept = self.position, {side.name for side in options.sides}
        state = position.state
        for side in (side for side in position.sides if side not in kept):
            uses = [piece.name for piece in state.pieces if piece.side == side]
            uses += [
                place for place in state.control if side in (state.control[place], *position.claimants(place))
            ]
            uses += [place for place, seen in state.witnessed.items() if side in seen.values()]
            uses += [one.place for one in state.deadlines if side in (one.holder, *one.believed.values())]
            if uses:
                held = listed(list(dict.fromkeys(uses)), most=3)
                raise NappyError(f"option sides: {side} cannot be removed or renamed while it has {held}")
        for kind in position.options.sub_kinds.keys() - options.sub_kinds.keys():
            if users := [piece.name for piece in state.pieces if piece.sub_kind == kind]:
                raise NappyError(f"option unit-kinds: {spoken(kind)} is in use, by {listed(users, most=3)}")

    def _check_deadlines(self, before: CampaignPosition) -> None:
        position = self.position
        last, known = position.options.last_turn, {(one.place, one.turn) for one in position.state.deadlines}
        if last != before.options.last_turn and 0 < last < position.state.turn:
            raise NappyError(f"option last-turn: turn {last} has already ended")
        for row in position.objectives:
            if (
                0 < row.by < position.turn_at(position.places[row.place].at)
                and (row.place, row.by) not in known
            ):
                raise NappyError(f"option objectives: turn {row.by} has already ended at {row.place}")

    def finish(self, before: TablePosition, first: int) -> None:
        super().finish(before, first)
        state = self.position.state
        if state.witnessed.keys() - state.unreported.keys():
            self.change(witnessed={p: seen for p, seen in state.witnessed.items() if p in state.unreported})

    def change_map(self, board: TableBoard) -> None:
        """A place that is renamed keeps its part in the score."""
        position, options = self.position, self.position.options
        heirs = successors(position.board.tabletop, board.tabletop)
        rows = position.objectives[: len(options.objectives)]
        if lost := [row.place for row in rows if row.place not in heirs]:
            raise NappyError(f"{lost[0]} is not on this map; take it out of the option objectives first")
        objectives = tuple(
            given if heirs[row.place] == row.place else replace(given, place=heirs[row.place])
            for given, row in zip(options.objectives, rows, strict=True)
        )
        deadlines = tuple(replace(one, place=heirs[one.place]) for one in position.state.deadlines)
        witnessed = {heirs[place]: seen for place, seen in position.state.witnessed.items() if place in heirs}
        self.change(options=replace(options, objectives=objectives), deadlines=deadlines, witnessed=witnessed)
        CampaignPosition(self.position.state, board).check_map()
        super().change_map(board)
