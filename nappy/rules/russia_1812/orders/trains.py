"""Loading, carrying and dropping depots; the bridging train; destroying and repairing bridges."""

import math
from collections import Counter

import shapely
from shapely.ops import nearest_points

from nappy.errors import NappyError
from nappy.game.order import Order
from nappy.game.pieces import Name
from nappy.game.spots import Spot
from nappy.game.words import counted, suggestion
from nappy.plane import Point
from nappy.rules.russia_1812.depots import describe_load, without
from nappy.rules.russia_1812.orders.draft import ARMS_LENGTH, Dispatch
from nappy.rules.russia_1812.orders.movement import check_phase, take_down, travel
from nappy.rules.russia_1812.pieces import Load, Piece, choose
from nappy.rules.russia_1812.position import Situation
from nappy.table.bridges import Bridge
from nappy.table.chain import TOLERANCE

_RIVERSIDE = 3.0


def has_passed(carrier: Piece, at: Point) -> bool:
    """Is it there, or has it been this turn?"""
    track = shapely.LineString(carrier.track) if carrier.track else shapely.Point(carrier.at)
    return min(track.distance(shapely.Point(at)), math.dist(carrier.at, at)) <= ARMS_LENGTH + TOLERANCE


def carrier_for(situation: Situation, side: str, kind: str, at: Point) -> Piece | None:
    """The nearest piece that could drop such a depot there."""
    able = [piece for piece in situation.on_table(side) if kind in piece.load and has_passed(piece, at)]
    return min(able, key=lambda piece: math.dist(piece.at, at), default=None)


def drop_depot(draft: Dispatch, carrier: Piece, depot: str | None, spot: Spot | None) -> Piece:
    if not carrier.load:
        raise NappyError(f"{carrier.name} is carrying nothing")
    kind = (
        carrier.load[0]
        if depot is None
        else choose(depot, draft.position.options.depot_kinds, "kind of depot")
    )
    if kind not in carrier.load:
        raise NappyError(f"{carrier.name} has no {kind}, only {describe_load(carrier.load)}")
    at = draft.footing(carrier.at if spot is None else spot, kind)
    if not has_passed(carrier, at):
        draft.forbid(f"{carrier.name} can drop a depot only along this turn's move.")
    draft.update(carrier, load=without(carrier.load, kind))
    (piece,) = draft.enlist([Piece(id=0, name="", side=carrier.side, kind=kind, at=at, updated=True)])
    spot = draft.position.whereabouts(at)
    draft.note("dropped", piece=carrier.name, depot=piece.name, spot=spot, about=(carrier.id, piece.id))
    return piece


def _take_on(draft: Dispatch, carrier: Piece, load: Load) -> None:
    draft.needs_play()
    if rule := draft.position.options.overload(
        draft.update(carrier, load=tuple(sorted(carrier.load + load)))
    ):
        draft.forbid(rule)


class Drop(Order, frozen=True, kw_only=True):
    piece: Name
    depot: str | None = None
    at: Spot | None = None

    def carry_out(self, draft: Dispatch) -> None:
        draft.needs_play()
        drop_depot(draft, draft.present(self.piece), self.depot, self.at)


class PickUp(Order, frozen=True, kw_only=True):
    piece: Name
    depot: Name

    def carry_out(self, draft: Dispatch) -> None:
        carrier, depot = draft.present(self.piece), draft.present(self.depot)
        if not depot.is_depot:
            raise NappyError(f"{depot.name} is not a depot")
        if depot.side != carrier.side:
            draft.forbid(f"{depot.name} belongs to the {depot.side}.")
        if not has_passed(carrier, depot.at):
            draft.forbid(f"{carrier.name} can pick up a depot only along this turn's move.")
        _take_on(draft, carrier, (depot.kind,))
        draft.remove([depot])
        draft.note("picked-up", piece=carrier.name, depot=depot.name, about=(carrier.id, depot.id))


class Reload(Order, frozen=True, kw_only=True):
    """Draw on the stock at the edge: this `load`, or as much as fits, the bulkiest first."""

    piece: Name
    load: str | None = None

    def carry_out(self, draft: Dispatch) -> None:
        carrier, situation = draft.present(self.piece), draft.position
        stock = situation.stock(carrier.side)
        load = _fill(situation, carrier) if self.load is None else situation.options.read_load(self.load)
        if not load:
            raise NappyError(f"{carrier.name} has no room for anything that is in stock")
        if math.dist(carrier.at, situation.nearest_edge(carrier)) > ARMS_LENGTH + TOLERANCE:
            draft.forbid(f"{carrier.name} must be at its supply edge to reload.")
        for kind in Counter(load) - stock:
            draft.forbid(f"The stock has {counted(stock[kind], kind)} left.")
        _take_on(draft, carrier, load)
        drawn = situation.state.drawn
        draft.change(drawn=drawn | {carrier.side: drawn.get(carrier.side, ()) + load})
        draft.note(
            "reloaded", piece=carrier.name, load=describe_load(load), only=carrier.side, about=(carrier.id,)
        )


def _fill(situation: Situation, carrier: Piece) -> Load:
    options = situation.options
    room = options.capacity(carrier) - options.bulk(carrier.load)
    load = []
    for kind in sorted(situation.stock(carrier.side).elements(), key=lambda kind: -options.bulk((kind,))):
        if (bulk := options.bulk((kind,))) and bulk <= room:
            load.append(kind)
            room -= bulk
    return tuple(load)


def _bridging_train(draft: Dispatch, name: Name) -> Piece:
    train = draft.present(name)
    if train.kind != "bridging-train":
        raise NappyError(f"{train.name} is not a bridging train")
    return train


class SetUp(Order, frozen=True, kw_only=True):
    """Lay the pontoons on the river nearest to `at`, or to the train."""

    piece: Name
    at: Spot | None = None

    def carry_out(self, draft: Dispatch) -> None:
        train = _bridging_train(draft, self.piece)
        if train.emplaced:
            raise NappyError(f"{train.name} is already set up")
        near = shapely.Point(train.at if self.at is None else draft.spot(self.at))
        river = min(draft.position.board.tabletop.rivers, key=lambda r: r.strip.distance(near), default=None)
        if river is None or river.strip.distance(near) > _RIVERSIDE:
            raise NappyError(
                f"there is no river within {draft.position.options.length(_RIVERSIDE)} to bridge"
            )
        middle = near if river.strip.contains(near) else nearest_points(river.line, near)[0]
        at = draft.spot((middle.x, middle.y))
        if not draft.position.is_afloat(at):
            raise NappyError("a bridge already stands there")
        travel(draft, train, [at])


class TakeDown(Order, frozen=True, kw_only=True):
    piece: Name
    towards: Spot | None = None
    """Which bank it ends on; by default the one it came from."""

    def carry_out(self, draft: Dispatch) -> None:
        train = _bridging_train(draft, self.piece)
        if not train.emplaced:
            raise NappyError(f"{train.name} is not set up")
        draft.needs_war()
        check_phase(draft, train)
        take_down(draft, train, None if self.towards is None else draft.spot(self.towards))


class _BridgeOrder(Order, frozen=True, kw_only=True):
    bridge: Spot
    """Its id, or a spot near it."""

    def find(self, draft: Dispatch) -> Bridge:
        bridges = draft.position.bridges
        if isinstance(self.bridge, str) and (word := self.bridge.strip().casefold()).startswith("bridge-"):
            if word not in bridges:
                raise NappyError(f"there is no {self.bridge}{suggestion(word, bridges)}")
            return bridges[word]
        at = draft.spot(self.bridge)
        nearest = min(bridges.values(), key=lambda bridge: math.dist(bridge.at, at), default=None)
        if nearest is None or math.dist(nearest.at, at) > _RIVERSIDE:
            raise NappyError(f"there is no bridge near ({at[0]:g}, {at[1]:g})")
        return nearest


class DestroyBridge(_BridgeOrder, frozen=True, kw_only=True):
    def carry_out(self, draft: Dispatch) -> None:
        bridge, broken = self.find(draft), draft.position.state.broken_bridges
        name = draft.position.bridge_name(bridge)
        if bridge.id in broken:
            raise NappyError(f"{name} is already destroyed")
        draft.needs_war()
        draft.change(broken_bridges=(*broken, bridge.id))
        draft.note("bridge-destroyed", bridge=name)
        draft.bring_ashore()


class RepairBridge(_BridgeOrder, frozen=True, kw_only=True):
    def carry_out(self, draft: Dispatch) -> None:
        bridge, broken = self.find(draft), draft.position.state.broken_bridges
        name = draft.position.bridge_name(bridge)
        if bridge.id not in broken:
            raise NappyError(f"{name} is not destroyed")
        draft.change(broken_bridges=tuple(other for other in broken if other != bridge.id))
        draft.note("bridge-repaired", bridge=name)
