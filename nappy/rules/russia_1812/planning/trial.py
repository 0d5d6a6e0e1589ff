"""A plan put to the real supply check, and which of its ghosts have become real."""

import math
from collections.abc import Sequence

from nappy.rules.russia_1812.orders.draft import ARMS_LENGTH
from nappy.rules.russia_1812.pieces import DEPOTS, Piece
from nappy.rules.russia_1812.planning.plan import Ghost
from nappy.rules.russia_1812.position import Situation
from nappy.table.chain import TOLERANCE
from nappy.table.tabletop import Point


def depots_of(situation: Situation, side: str) -> list[Piece]:
    return [piece for piece in situation.on_table(side) if piece.is_depot]


def stands_by(depot: Piece, at: Point) -> bool:
    return math.dist(depot.at, at) <= ARMS_LENGTH + TOLERANCE


def done(situation: Situation, side: str, ghosts: Sequence[Ghost]) -> dict[int, Piece]:
    """The real depot that stands for each ghost, by the ghost's number. One depot stands for one ghost."""
    pairs = sorted(
        (excess, math.dist(depot.at, ghost.at), ghost.number, depot.id)
        for depot in depots_of(situation, side)
        for ghost in ghosts
        if (excess := DEPOTS[depot.kind].range - DEPOTS[ghost.kind].range) >= 0
        and stands_by(depot, ghost.at)
        and depot.id not in ghost.doubles
    )
    found: dict[int, Piece] = {}
    for _, _, number, id in pairs:
        if number not in found and situation.pieces[id] not in found.values():
            found[number] = situation.pieces[id]
    return found


def ghost_name(ghost: Ghost) -> str:
    return f"Planned {ghost.kind} {ghost.number}"


class Trial:
    """The table with these ghosts put down, and of the side's units only a scout at each destination."""

    _GHOSTS, _SCOUTS = 2_000_000_000, 1_000_000_000
    """Ids beyond any real piece's."""

    def __init__(
        self, situation: Situation, side: str, destinations: Sequence[Point], ghosts: Sequence[Ghost] = ()
    ) -> None:
        self.ghosts = {
            g.number: Piece(id=self._GHOSTS + g.number, name=ghost_name(g), side=side, kind=g.kind, at=g.at)
            for g in ghosts
        }
        # As commanders, the scouts are in nobody's way.
        self.scouts = [
            Piece(id=self._SCOUTS + index, name="", side=side, kind="commander", at=at)
            for index, at in enumerate(destinations)
        ]
        kept = (
            p for p in situation.on_table() if p.emplaced or (p.is_depot if p.side == side else p.is_troops)
        )
        self.situation = situation.changed(pieces=(*kept, *self.ghosts.values(), *self.scouts))
        self.supply = self.situation.supply

    def spare(self, piece: Piece) -> float:
        """Endlessly much with no limit to the range, and endlessly little with no line."""
        verdict = self.supply.verdict(piece, exact=True)
        if verdict.spare is None:
            return math.inf if verdict.in_supply else -math.inf
        return verdict.spare
