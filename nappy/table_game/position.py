"""An 1812 campaign on its map: who is where, how far they may go, and who is in supply."""

import math
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import compress
from typing import Any, Self

import msgspec
import numpy as np
import shapely
from msgspec.structs import replace

from nappy.engine.board import TableBoard
from nappy.engine.position import Position
from nappy.engine.spots import coordinates_on, whereabouts
from nappy.engine.state import Dice
from nappy.engine.words import spoken
from nappy.errors import NappyError
from nappy.plane import Point
from nappy.table.bridges import Bridge, Pontoon, bridges, span
from nappy.table.obstacles import Obstacles
from nappy.table.search.pathfinder import Pathfinder
from nappy.table.supply.chain import TOLERANCE, Edge
from nappy.table_game.options import Options
from nappy.table_game.pieces import FRENCH, QUALITIES, SIDES, Piece, choose, enemy_of
from nappy.table_game.state import TableState
from nappy.table_game.supply import Supply, Verdict

_OPPOSITE = {"west": "east", "east": "west", "south": "north", "north": "south"}


class TablePosition(Position[TableState, Piece, TableBoard]):
    kept_on_restart = (*Position.kept_on_restart, "broken_bridges")

    @property
    def sides(self) -> tuple[str, ...]:
        return SIDES

    @property
    def options(self) -> Options:
        return self.state.options

    @property
    def metric(self) -> bool:
        return self.options.centimetres

    @property
    def kinds(self) -> tuple[str, ...]:
        return self.options.kinds

    @property
    def stage(self) -> str:
        """Such as "Turn 4 · Check Supply"."""
        state = self.state
        endings = {"treaty": "Peace: the French have won", "tally": "Game over"}
        now = endings.get(state.outcome, state.phase + (" · Armistice" if state.talks.armistice else ""))
        return f"Turn {state.turn} · {now}"

    def side_called(self, words: str) -> str:
        return choose(words, self.sides, "side")

    def kind_called(self, words: str) -> str:
        return choose(words, self.kinds, "kind of piece")

    def group_name(self, pieces: Sequence[Piece], viewer: str | None = None) -> list[str]:
        """Their corps's name if they are all of it that the viewer can see, or else their own."""
        side, formation, unseen = pieces[0].side, pieces[0].formation, self.unseen_by(viewer)
        corps = {piece.id for piece in self.on_table(side) if piece.formation == formation} - unseen
        others = [piece.name for piece in pieces if (piece.side, piece.formation) != (side, formation)]
        if len(pieces) > 1 and formation and corps <= {piece.id for piece in pieces}:
            return [formation, *others]
        return [piece.name for piece in pieces]

    @property
    def limited_sight(self) -> bool:
        return self.options.sighting != "unlimited"

    def in_play(self, piece: Piece) -> bool:
        return piece.on_table

    def in_sight(self, viewer: str, pieces: Sequence[Piece]) -> Sequence[Piece]:
        """Whatever the viewer, each is seen by its own enemy or by nobody."""
        if (sighting := self.options.sighting) == "unlimited":
            return pieces
        seen: list[Piece] = []
        for side in self.sides:
            eyes = shapely.MultiPoint([p.at for p in self.on_table(enemy_of(side)) if not p.is_depot])
            ours = [piece for piece in pieces if piece.side == side]
            spots = shapely.points(np.reshape([piece.at for piece in ours], (-1, 2)))
            seen += compress(ours, np.asarray(shapely.dwithin(eyes, spots, sighting + TOLERANCE)))
        return seen

    def rumour_of(self, piece: Piece) -> Piece | None:
        """An exit counts towards an objective, so it is known, though not who it was."""
        if piece.where == "exited" and self.counts_for_victory(piece):
            return Piece(id=piece.id, name="A unit", side=piece.side, kind="infantry", where="exited")
        return None

    def also_known(self, viewer: str) -> dict[str, Any]:
        state = self.state
        believed = {place: viewer if viewer in SIDES else known for place, known in state.unreported.items()}
        return {
            "drawn": {side: load for side, load in state.drawn.items() if side == viewer},
            "plans": {side: plan for side, plan in state.plans.items() if side == viewer},
            "control": state.control if state.outcome else state.control | believed,
        }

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

    def in_supply(self, piece: Piece) -> bool:
        return self.supply.in_supply(piece)

    def verdicts_to_record(self) -> dict[str, Any]:
        return {str(piece.id): self.supply.verdict(piece) for piece in self.on_table()}

    def check(self) -> None:
        super().check()
        state, options = self.state, self.options
        msgspec.convert(self.recorded, dict[str, Verdict])
        named: list[tuple[str, Container[str]]] = [
            (state.phase, options.phases),
            *((id, self.bridges) for id in state.broken_bridges),
        ]
        named += [(place, state.control) for place in state.unreported]
        for piece in state.pieces:
            named += [(kind, options.depot_kinds) for kind in piece.load]
            named += [(piece.morale, options.levels), (piece.quality, QUALITIES)] if piece.has_morale else []
        for word, known in named:
            if word not in known:
                raise ValueError(f"it names an unknown {word!r}")

    def restarted(self, dice: Dice) -> Self:
        """The pieces as they stand, with nothing left over from the turns played."""
        state, played = self.state, self.state.turn - 1
        pieces = tuple(
            replace(piece.rested(), hungry=False, ruling=None, arrives=max(1, piece.arrives - played))
            for piece in state.pieces
            if piece.where not in ("lost", "exited")
        )
        return super().restarted(dice).changed(pieces=pieces, phase=self.options.phases[0])

    def without_pieces(self) -> Self:
        """Or the plans that were made for them."""
        return self.changed(pieces=(), plans={})

    def compass(self, side: str) -> str:
        return own_edge(self.board.tabletop.edges, side)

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

    def pathfinder(self, wagons: bool = False) -> Pathfinder:
        """The ground as it is for a move. Enemies stop supply, but a move past them is the referee's call."""
        prices = self.options.prices
        return self.board.survey.pathfinder(prices.for_wagons() if wagons else prices, self.crossings)

    def is_afloat(self, at: Point) -> bool:
        """In a river, and not on a bridge."""
        return (
            span(self.board.tabletop, Pontoon(at)) is not None and self.pathfinder().ground_at(at) != "road"
        )

    def check_footing(self, at: Point) -> None:
        if not self.pathfinder().passable(at):
            water = spoken(self.pathfinder().ground_at(at))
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


def own_edge(edges: Mapping[str, str], side: str) -> str:
    """Which edge is that side's own. Unless the map's `edges` say, it faces the other's."""
    return edges.get(side) or _OPPOSITE[edges.get(enemy_of(side), "east" if side == FRENCH else "west")]
