"""A plan put to the real supply check, and which of its ghosts have become real."""

import math
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from nappy.engine.board import TableBoard
from nappy.engine.words import spoken
from nappy.plane import Point
from nappy.table.search.pathfinder import Pathfinder
from nappy.table.supply.chain import EDGE, TOLERANCE
from nappy.table_game.pieces import TablePiece
from nappy.table_game.planning.stock import size_of
from nappy.table_game.position import TablePosition
from nappy.table_game.state import Ghost
from nappy.table_game.transaction import ARMS_LENGTH

_GHOSTS, _SCOUTS = 2_000_000_000, 1_000_000_000
"""Ids beyond any real piece's."""


def as_known(position: TablePosition, side: str) -> TablePosition:
    """Without the enemies that the side cannot see: a chain that bent round one would betray him."""
    unseen = position.unseen_by(side)
    return position.changed(pieces=tuple(p for p in position.state.pieces if p.id not in unseen))


def stands_by(depot: TablePiece, at: Point) -> bool:
    return math.dist(depot.at, at) <= ARMS_LENGTH + TOLERANCE


def done(position: TablePosition, side: str, ghosts: Sequence[Ghost]) -> dict[int, TablePiece]:
    """The real depot that stands for each ghost, by the ghost's number. One depot stands for one ghost."""
    options = position.options
    pairs = sorted(
        (real.range - planned.range, math.dist(depot.at, ghost.at), ghost.number, depot.id)
        for depot in position.depots(side)
        for ghost in ghosts
        if stands_by(depot, ghost.at) and depot.id not in ghost.doubles and ghost.kind in options.depot_kinds
        if (real := size_of(options, depot.kind)).covers(planned := size_of(options, ghost.kind))
    )
    found: dict[int, TablePiece] = {}
    for _, _, number, id in pairs:
        if number not in found and position.pieces[id] not in found.values():
            found[number] = position.pieces[id]
    return found


def ghost_name(ghost: Ghost) -> str:
    return f"Planned {spoken(ghost.kind)} {ghost.number}"


def fault(position: TablePosition, at: Point, kind: str) -> str:
    """Why such a piece can no longer stand there, now that the map or the options have changed."""
    if kind not in position.options.kinds:
        return "no longer a kind of depot"
    return _bad_footing(position.pathfinder(), at)


@lru_cache(maxsize=128)
def _bad_footing(pathfinder: Pathfinder, at: Point) -> str:
    if not pathfinder.tabletop.holds(at):
        return "off the table"
    return "" if pathfinder.passable(at) else f"in the {spoken(pathfinder.ground_at(at))}"


def to_lay(position: TablePosition, side: str, ghosts: Sequence[Ghost]) -> list[Ghost]:
    """Those that are not down yet, and still could be."""
    down = done(position, side, ghosts)
    return [g for g in ghosts if g.number not in down and not fault(position, g.at, g.kind)]


class PlanTrial:
    """The table with these ghosts put down, and of the side's units only a scout at each destination."""

    def __init__(
        self, position: TablePosition, side: str, destinations: Sequence[Point], ghosts: Sequence[Ghost] = ()
    ) -> None:
        def stand_in(id: int, name: str, kind: str, at: Point) -> TablePiece:
            lost = fault(position, at, kind)
            return TablePiece(
                id=id, name=name, side=side, kind=kind, at=at, where="lost" if lost else "table"
            )

        self.ghosts = {g.number: stand_in(_GHOSTS + g.number, ghost_name(g), g.kind, g.at) for g in ghosts}
        # As commanders, the scouts are in nobody's way.
        self.scouts = [stand_in(id, "", "commander", at) for id, at in enumerate(destinations, _SCOUTS)]
        friends = position.friends(side)
        kept = (
            p for p in position.on_table() if p.emplaced or (p.is_depot if p.side in friends else p.is_troops)
        )
        state = replace(position.state, pieces=(*kept, *self.ghosts.values(), *self.scouts))
        self.position = type(position)(state, _trial_board(position.board), quick=position.quick)
        self.supply, self._side = self.position.supply, side

    def ghosts_behind(self, pieces: Sequence[TablePiece]) -> list[tuple[int, ...]]:
        """For each piece, the numbers of the fewest ghosts that supply it, from the edge outwards."""
        import networkx  # Slow to load, and not needed to start a game.

        numbers = {piece.id: number for number, piece in self.ghosts.items()}
        graph = self.supply.chains[self._side].supply_graph() if self._side in self.supply.sides else None
        paths = (
            networkx.single_source_dijkstra_path(graph, EDGE, weight=lambda _, id, __: int(id in numbers))
            if graph
            else {}
        )
        return [tuple(numbers[id] for id in paths.get(p.id, ())[:-1] if id in numbers) for p in pieces]

    def spare(self, piece: TablePiece) -> float:
        """Endlessly much with no limit to the range, and endlessly little with no line."""
        verdict = self.supply.verdict(piece, exact=True)
        if verdict.spare is None:
            return math.inf if verdict.in_supply else -math.inf
        return verdict.spare


@lru_cache(maxsize=2)
def _trial_board(board: TableBoard) -> TableBoard:
    """A board builds on the supply it last traced, so trials get their own, and spoil none of the game's."""
    twin = TableBoard(board.source, board.tabletop)
    twin.survey, twin.roads = board.survey, board.roads
    return twin
