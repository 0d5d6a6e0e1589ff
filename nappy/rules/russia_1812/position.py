"""An 1812 campaign on its map: who is where, how far they may go, and who is in supply."""

import math
from collections import Counter
from collections.abc import Container
from copy import copy
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from nappy.errors import NappyError
from nappy.game.board import Board
from nappy.game.history import plain
from nappy.game.options import with_changes
from nappy.game.order import Position
from nappy.game.pieces import Name, piece_called
from nappy.game.spots import coordinates_on, whereabouts
from nappy.game.state import Dice
from nappy.game.words import spoken
from nappy.plane import Point
from nappy.rules.russia_1812.options import Options
from nappy.rules.russia_1812.pieces import FRENCH, QUALITIES, SIDES, Piece, enemy_of
from nappy.rules.russia_1812.state import Campaign
from nappy.rules.russia_1812.supply import Supply, Verdict
from nappy.table.bridges import Bridge, Pontoon, bridges
from nappy.table.chain import Edge
from nappy.table.going import Going
from nappy.table.obstacles import Obstacles

_OPPOSITE = {"west": "east", "east": "west", "south": "north", "north": "south"}


class Situation(Position[Campaign, Board]):
    @property
    def sides(self) -> tuple[str, ...]:
        return SIDES

    @property
    def options(self) -> Options:
        return self.state.options

    @property
    def metric(self) -> bool:
        return self.options.centimetres

    @cached_property
    def pieces(self) -> dict[int, Piece]:
        return {piece.id: piece for piece in self.state.pieces}

    def piece(self, name: Name) -> Piece:
        return piece_called(name, self.pieces)

    def on_table(self, side: str | None = None) -> list[Piece]:
        return list(self._armies[side])

    @cached_property
    def _armies(self) -> dict[str | None, list[Piece]]:
        present = [piece for piece in self.state.pieces if piece.on_table]
        return {None: present, **{side: [piece for piece in present if piece.side == side] for side in SIDES}}

    def depots(self, side: str | None) -> list[Piece]:
        return [piece for piece in self.on_table(side) if piece.is_depot]

    def troops(self, side: str) -> list[Piece]:
        return [piece for piece in self.on_table(side) if piece.is_troops]

    def counts_for_victory(self, piece: Piece) -> bool:
        """Can it take or hold a place, and does its exit count?"""
        return piece.is_troops and not self.options.is_routed(piece)

    def formations(self, side: str) -> dict[str, list[Piece]]:
        """A side's pieces by corps, in the roster's order, then those with no corps, then the depots."""
        groups: dict[str, list[Piece]] = {}
        for piece in sorted(self.state.pieces, key=lambda piece: (piece.is_depot, not piece.formation)):
            if piece.side == side:
                heading = "Depots" if piece.is_depot else piece.formation or "Unattached"
                groups.setdefault(heading, []).append(piece)
        return groups

    @cached_property
    def supply(self) -> Supply:
        # A copy makes no cycle, which would keep every old network in memory until the next full collection.
        return Supply(copy(self))

    def verdicts_to_record(self) -> dict[str, Any]:
        return {str(piece.id): self.supply.verdict(piece) for piece in self.on_table()}

    def check(self) -> None:
        state, options = self.state, self.options
        with_changes(options, plain(options))
        msgspec.convert(self.recorded, dict[str, Verdict])
        ids = {piece.id for piece in state.pieces if 0 < piece.id < state.next_id}
        if len(ids) < len(state.pieces):
            raise ValueError("its pieces are wrongly numbered")
        named: list[tuple[str, Container[str]]] = [
            (state.phase, options.phases),
            *((id, self.bridges) for id in state.broken_bridges),
        ]
        named += [(place, state.control) for place in state.unreported]
        kinds = options.kinds
        for piece in state.pieces:
            named += [
                (piece.side, SIDES),
                (piece.kind, kinds),
                *((kind, options.depot_kinds) for kind in piece.load),
            ]
            named += [(piece.morale, options.levels), (piece.quality, QUALITIES)] if piece.has_morale else []
        for word, known in named:
            if word not in known:
                raise ValueError(f"it names an unknown {word!r}")

    def afresh(self, dice: Dice) -> "Situation":
        """The pieces as they stand, with nothing left over from the turns played."""
        state, played = self.state, self.state.turn - 1
        pieces = tuple(
            replace(piece.rested(), hungry=False, ruling=None, arrives=max(1, piece.arrives - played))
            for piece in state.pieces
            if piece.where not in ("lost", "exited")
        )
        fresh = Campaign(map=state.map, dice=dice, options=state.options, phase=state.options.phases[0])
        kept = replace(
            fresh,
            pieces=pieces,
            next_id=state.next_id,
            broken_bridges=state.broken_bridges,
            control=state.control,
        )
        return Situation(kept, self.board)

    def compass(self, side: str) -> str:
        """Which edge is that side's own. Unless the map says, it faces the other's."""
        edges = self.board.tabletop.edges
        if side in edges:
            return edges[side]
        return _OPPOSITE[edges.get(enemy_of(side), "east" if side == FRENCH else "west")]

    def edge_name(self, side: str) -> str:
        return f"the {self.compass(side)} edge"

    def edge(self, side: str) -> Edge:
        """The stretch of its edge that supplies a side."""
        options = self.options
        start, end = self.board.tabletop.side(self.compass(side))
        if side == FRENCH:
            far = math.inf if options.edge_to == "corner" else options.edge_to
            start, end = (_clamped((along, along), start, end) for along in (options.edge_from, far))
        return Edge(start, end, math.inf if options.edge_range == "unlimited" else options.edge_range)

    def nearest_edge(self, piece: Piece) -> Point:
        """The point of its own supply edge that is level with it, or as near level as may be."""
        edge = self.edge(piece.side)
        return _clamped(piece.at, edge.start, edge.end)

    def level_with(self, at: Point, side: str) -> Point:
        """The nearest point of the whole of a side's edge."""
        return _clamped(at, *self.board.tabletop.side(self.compass(side)))

    def symbol(self, piece: Piece) -> str:
        return self.options.depot_kinds[piece.kind].symbol if piece.is_depot else piece.kind

    def stock(self, side: str) -> Counter[str]:
        return Counter(self.options.read_load(self.options.stock)) - Counter(self.state.drawn.get(side, ()))

    @cached_property
    def bridges(self) -> dict[str, Bridge]:
        return {bridge.id: bridge for bridge in bridges(self.board.tabletop)}

    def bridge_name(self, bridge: Bridge) -> str:
        spot = self.whereabouts(bridge.at)
        return f"the {bridge.river} bridge at {spot}" if bridge.river else f"the bridge at {spot}"

    @cached_property
    def crossings(self) -> Obstacles:
        """The bridges that are down and the pontoons that are up. These bind everyone."""
        pontoons = tuple(Pontoon(piece.at, not piece.halved) for piece in self.on_table() if piece.emplaced)
        return Obstacles(broken=frozenset(self.state.broken_bridges), pontoons=pontoons)

    def going(self, wagons: bool = False) -> Going:
        """The ground as it is for a move. Enemies stop supply, but a move past them is the referee's call."""
        prices = self.options.prices
        return self.board.survey.going(prices.for_wagons() if wagons else prices, self.crossings)

    def check_footing(self, at: Point) -> None:
        if not self.going().passable(at):
            water = spoken(self.going().ground_at(at))
            raise NappyError(f"({at[0]:g}, {at[1]:g}) is in the {water}, where only a road can carry a piece")

    def suffers(self, piece: Piece) -> bool:
        """Would being out of supply cost it anything?"""
        return piece.is_troops or (piece.is_train and self.options.trains_suffer)

    def allowance(self, piece: Piece) -> float:
        """Its whole move this turn, in road inches."""
        if piece.is_depot:
            return 0.0
        move = self.options.move_of(piece)
        if piece.force_march and not piece.is_train:
            move *= 1 + self.options.force_march / 100
        return move / 2 if piece.hungry else move

    def move_left(self, piece: Piece) -> float:
        return max(0.0, self.allowance(piece) - piece.moved)

    def move_spent(self, piece: Piece) -> str:
        return " of ".join(self.options.against(piece.moved, self.allowance(piece)))

    def coordinates(self, at: Point) -> str:
        return coordinates_on(at, self.board.tabletop, self.options.centimetres)

    def whereabouts(self, at: Point) -> str:
        return whereabouts(at, self.board, self.options.centimetres)


def _clamped(at: Point, low: Point, high: Point) -> Point:
    return min(max(at[0], low[0]), high[0]), min(max(at[1], low[1]), high[1])
