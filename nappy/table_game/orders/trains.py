"""Loading, carrying and dropping depots; the bridging train; destroying and repairing bridges."""

import math
from collections import Counter

import shapely
from shapely.ops import nearest_points

from nappy.engine.order import Order
from nappy.engine.pieces import Name
from nappy.engine.spots import Spot
from nappy.engine.words import counted, suggestion
from nappy.errors import NappyError
from nappy.plane import Point
from nappy.table.bridges import Bridge
from nappy.table.supply.chain import TOLERANCE
from nappy.table_game.depots import describe_load, without
from nappy.table_game.orders.movement import check_phase, take_down, travel
from nappy.table_game.pieces import Load, TablePiece, choose
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import ARMS_LENGTH, TableTransaction

_RIVERSIDE = 3.0


def has_passed(carrier: TablePiece, at: Point) -> bool:
    """Is it there, or has it been this turn?"""
    tracks = [track for track in (*carrier.tracks_behind, carrier.track) if track]
    gaps = [shapely.LineString(track).distance(shapely.Point(at)) for track in tracks]
    gaps += [] if carrier.in_transit else [math.dist(carrier.at, at)]
    return min(gaps, default=math.inf) <= ARMS_LENGTH + TOLERANCE


def carrier_for(position: TablePosition, side: str, kind: str, at: Point) -> TablePiece | None:
    """The nearest piece that could drop such a depot there."""
    able = [piece for piece in position.on_table(side) if kind in piece.load and has_passed(piece, at)]
    return min(able, key=lambda piece: math.dist(piece.at, at), default=None)


def drop_depot(tx: TableTransaction, carrier: TablePiece, depot: str | None, spot: Spot | None) -> TablePiece:
    if not carrier.load:
        raise NappyError(f"{carrier.name} is carrying nothing")
    kind = (
        carrier.load[0] if depot is None else choose(depot, tx.position.options.depot_kinds, "kind of depot")
    )
    if kind not in carrier.load:
        raise NappyError(f"{carrier.name} has no {kind}, only {describe_load(carrier.load)}")
    at = tx.footing(carrier.at if spot is None else spot, kind)
    if not has_passed(carrier, at):
        tx.forbid(f"{carrier.name} can drop a depot only along this turn's move.")
    tx.update(carrier, load=without(carrier.load, kind))
    (piece,) = tx.add_pieces([TablePiece(id=0, name="", side=carrier.side, kind=kind, at=at, updated=True)])
    spot = tx.position.whereabouts(at)
    tx.note("dropped", piece=carrier.name, depot=piece.name, spot=spot, about=(carrier.id, piece.id))
    return piece


def _take_on(tx: TableTransaction, carrier: TablePiece, load: Load) -> None:
    tx.check_not_over()
    if rule := tx.position.options.overload(tx.update(carrier, load=tuple(sorted(carrier.load + load)))):
        tx.forbid(rule)


class Drop(Order, frozen=True, kw_only=True):
    piece: Name
    depot: str | None = None
    at: Spot | None = None

    def carry_out(self, tx: TableTransaction) -> None:
        tx.check_not_over()
        drop_depot(tx, tx.present(self.piece), self.depot, self.at)


class PickUp(Order, frozen=True, kw_only=True):
    piece: Name
    depot: Name

    def carry_out(self, tx: TableTransaction) -> None:
        carrier, depot = tx.present(self.piece), tx.present(self.depot)
        if not depot.is_depot:
            raise NappyError(f"{depot.name} is not a depot")
        if not tx.position.friendly(depot.side, carrier.side):
            tx.forbid(f"{depot.name} belongs to the {depot.side} side.")
        if not has_passed(carrier, depot.at):
            tx.forbid(f"{carrier.name} can pick up a depot only along this turn's move.")
        _take_on(tx, carrier, (depot.kind,))
        tx.remove([depot])
        tx.note("picked-up", piece=carrier.name, depot=depot.name, about=(carrier.id, depot.id))


class Reload(Order, frozen=True, kw_only=True):
    """Draw on the stock at the edge: this `load`, or as much as fits, the bulkiest first."""

    piece: Name
    load: str | None = None

    def carry_out(self, tx: TableTransaction) -> None:
        carrier, position = tx.present(self.piece), tx.position
        stock = position.stock(carrier.side)
        load = _fill(position, carrier) if self.load is None else position.options.read_load(self.load)
        if not load:
            raise NappyError(f"{carrier.name} has no room for anything that is in stock")
        away = position.board.tabletop.inches_between(carrier.at, position.nearest_edge(carrier))
        if away > ARMS_LENGTH + TOLERANCE:
            sourced = position.home_sources(carrier.side)
            home = position.home_name(carrier.side) if sourced else "its supply edge"
            tx.forbid(f"{carrier.name} must be at {home} to reload.")
        for kind in Counter(load) - stock:
            tx.forbid(f"The stock has {counted(stock[kind], kind)} left.")
        _take_on(tx, carrier, load)
        drawn = position.state.drawn
        tx.change(drawn=drawn | {carrier.side: drawn.get(carrier.side, ()) + load})
        tx.note(
            "reloaded", piece=carrier.name, load=describe_load(load), only=carrier.side, about=(carrier.id,)
        )


def _fill(position: TablePosition, carrier: TablePiece) -> Load:
    options = position.options
    room = options.capacity(carrier) - options.bulk(carrier.load)
    load = []
    for kind in sorted(position.stock(carrier.side).elements(), key=lambda kind: -options.bulk((kind,))):
        if (bulk := options.bulk((kind,))) and bulk <= room:
            load.append(kind)
            room -= bulk
    return tuple(load)


def _bridging_train(tx: TableTransaction, name: Name) -> TablePiece:
    train = tx.present(name)
    if train.kind != "bridging-train":
        raise NappyError(f"{train.name} is not a bridging train")
    return train


class SetUp(Order, frozen=True, kw_only=True):
    """Lay the pontoons on the river nearest to `at`, or to the train."""

    piece: Name
    at: Spot | None = None

    def carry_out(self, tx: TableTransaction) -> None:
        train = _bridging_train(tx, self.piece)
        if train.emplaced:
            raise NappyError(f"{train.name} is already set up")
        near = shapely.Point(train.at if self.at is None else tx.spot(self.at))
        river = min(tx.position.board.tabletop.rivers, key=lambda r: r.strip.distance(near), default=None)
        if river is None or river.strip.distance(near) > _RIVERSIDE:
            raise NappyError(f"there is no river within {tx.position.options.length(_RIVERSIDE)} to bridge")
        middle = near if river.strip.contains(near) else nearest_points(river.line, near)[0]
        at = tx.spot((middle.x, middle.y))
        if not tx.position.is_afloat(at):
            raise NappyError("a bridge already stands there")
        travel(tx, train, [at])


class TakeDown(Order, frozen=True, kw_only=True):
    piece: Name
    towards: Spot | None = None
    """Which bank it ends on; by default the one it came from."""

    def carry_out(self, tx: TableTransaction) -> None:
        train = _bridging_train(tx, self.piece)
        if not train.emplaced:
            raise NappyError(f"{train.name} is not set up")
        tx.check_may_move()
        check_phase(tx, train)
        take_down(tx, train, None if self.towards is None else tx.spot(self.towards))


class _BridgeOrder(Order, frozen=True, kw_only=True):
    bridge: Spot
    """Its id, or a spot near it."""

    def find(self, tx: TableTransaction) -> Bridge:
        bridges = tx.position.bridges
        if isinstance(self.bridge, str) and (word := self.bridge.strip().casefold()).startswith("bridge-"):
            if word not in bridges:
                raise NappyError(f"there is no {self.bridge}{suggestion(word, bridges)}")
            return bridges[word]
        at = tx.spot(self.bridge)
        nearest = min(bridges.values(), key=lambda bridge: math.dist(bridge.at, at), default=None)
        if nearest is None or math.dist(nearest.at, at) > _RIVERSIDE:
            raise NappyError(f"there is no bridge near ({at[0]:g}, {at[1]:g})")
        return nearest


class DestroyBridge(_BridgeOrder, frozen=True, kw_only=True):
    def carry_out(self, tx: TableTransaction) -> None:
        bridge, broken = self.find(tx), tx.position.state.broken_bridges
        name = tx.position.bridge_name(bridge)
        if bridge.id in broken:
            raise NappyError(f"{name} is already destroyed")
        tx.check_may_move()
        tx.change(broken_bridges=(*broken, bridge.id))
        tx.note("bridge-destroyed", bridge=name)
        tx.bring_ashore()


class RepairBridge(_BridgeOrder, frozen=True, kw_only=True):
    def carry_out(self, tx: TableTransaction) -> None:
        bridge, broken = self.find(tx), tx.position.state.broken_bridges
        name = tx.position.bridge_name(bridge)
        if bridge.id not in broken:
            raise NappyError(f"{name} is not destroyed")
        tx.change(broken_bridges=tuple(other for other in broken if other != bridge.id))
        tx.note("bridge-repaired", bridge=name)
