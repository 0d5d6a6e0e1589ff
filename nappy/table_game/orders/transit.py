"""Going off one table and coming onto another: what the log says of it, and where the newcomers stand."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.ops import nearest_points

from nappy.engine.commander import Commander
from nappy.plane import Point
from nappy.table.exits import TableExit, exit_at, exits_of
from nappy.table_game.pace import table_of
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.tables import Passage
from nappy.table_game.transaction import TableTransaction

_APART = 1.5
"""Inches between the pieces of a force that has just arrived."""


def way_out_of(position: TablePosition, piece: TablePiece) -> TableExit | None:
    """The exit by which it left its last table. For one that a roster put in transit, its `at` must tell."""
    ways, passage = exits_of(position.board.tabletop), piece.passage
    if passage is None:
        return next((way for way in ways if piece.in_transit and math.dist(way.far, piece.at) < 0.01), None)
    taken = [way for way in ways if (way.link.name, way.at) == (passage.link, passage.left_at)]
    return min(taken, key=lambda way: math.dist(way.far, piece.at), default=None)


def entry_of(position: TablePosition, piece: TablePiece) -> Point:
    """Where a reinforcement comes on: by its side's edge or, among aisles, where the roster puts it."""
    floor = position.board.tabletop.floor
    if not floor.has_aisles or piece.at == (0, 0):
        return position.level_with(piece.at, piece.side)
    spot = nearest_points(floor.grounds[floor.ground_by(piece.at)], shapely.Point(piece.at))[0]
    return spot.x, spot.y


def note_departures(tx: TableTransaction, pieces: Sequence[TablePiece]) -> None:
    """An enemy learns only which way they went, and that only if he could see the exit."""
    groups: dict[tuple[TableExit | None, str], list[TablePiece]] = {}
    for piece in pieces:
        groups.setdefault((way_out_of(tx.position, piece), piece.side), []).append(piece)
    there = {
        piece.id: replace(piece, where="table", at=way.at)
        for (way, _), group in groups.items()
        for piece in group
        if way
    }
    at_exit = tx.position.changed(pieces=tuple((tx.position.pieces | there).values()))

    def named(seen: Sequence[TablePiece]) -> dict[str, Any]:
        return {"who": at_exit.group_name(seen)}

    for (way, side), group in groups.items():
        assert way is not None
        _note_leaving(tx, at_exit, group, way)
        tx.note_on(group, "on-the-road", of_them=named, table=way.leads_to, turn=group[0].arrives, only=side)


def _note_leaving(
    tx: TableTransaction, at_exit: TablePosition, group: Sequence[TablePiece], way: TableExit
) -> None:
    costs = {piece.id: tx.journeys[piece.id].cost or 0 for piece in group}

    def describe(ids: Sequence[int], viewer: str | Commander | None) -> dict[str, Any] | None:
        if isinstance(viewer, Commander):
            known = set(at_exit.seen_by_command([viewer]))
        else:
            known = at_exit.pieces.keys() - at_exit.unseen_by(viewer)
        if not (seen := [at_exit.pieces[id] for id in ids if id in known]):
            return None
        in_sight = at_exit.changed(pieces=tuple(p for p in at_exit.state.pieces if p.id in known))
        return {"who": in_sight.group_name(seen), "cost": max(costs[piece.id] for piece in seen)}

    facts = describe(list(costs), None) or {}
    tx.note("left-table", about=costs, table=way.table or "the table", road=way.road, **facts)
    tx.in_part(describe)


def form_up(tx: TableTransaction, pieces: Sequence[TablePiece], at: Point) -> None:
    """Stand them in a close body about a spot, the first on it, and clear of whoever is there already."""
    position, ids = tx.position, {piece.id for piece in pieces}
    tabletop, friends = position.board.tabletop, position.friends(pieces[0].side)
    # A gap in the ranks must not give away a hidden enemy.
    others = [p.at for p in position.on_table() if p.id not in ids and (p.side in friends or not p.hidden)]
    reach = _APART * (2 + math.sqrt(len(pieces) + sum(math.dist(at, other) < 6 for other in others)))
    crowd = shapely.multipoints(np.reshape(others, (-1, 2)))
    inside = tabletop.floor.grounds[tabletop.floor.ground_by(at)].buffer(-_APART / 3)
    spots = [
        spot
        for spot in _ranks(at, reach)
        if (spot == at or shapely.contains_xy(inside, *spot))
        and not shapely.dwithin(crowd, shapely.Point(spot), _APART * 0.8)
    ]
    choices = {wagons: _nearest_first(position, at, spots, wagons) for wagons in {p.is_train for p in pieces}}
    taken, placed = set[Point](), dict[int, TablePiece]()
    for piece in pieces:
        spot = next((spot for spot in choices[piece.is_train] if spot not in taken), at)
        taken.add(spot)
        placed[piece.id] = replace(position.pieces[piece.id], where="table", at=spot, updated=True)
    tx.change(pieces=tuple((position.pieces | placed).values()))


def _ranks(at: Point, reach: float) -> Iterator[Point]:
    steps = range(-math.ceil(reach / _APART), math.ceil(reach / _APART) + 1)
    for east, north in product(steps, steps):
        yield (round(at[0] + east * _APART, 4), round(at[1] + north * _APART, 4)) if east or north else at


def _nearest_first(position: TablePosition, at: Point, spots: Sequence[Point], wagons: bool) -> list[Point]:
    """By the march to each, so that a body keeps to the road and to its own bank of a river."""
    furthest = max((math.dist(at, spot) for spot in spots), default=0)
    costs = position.pathfinder(wagons).costs(at, spots, 6 * furthest + 1).tolist()
    return [spot for cost, spot in sorted(zip(costs, spots, strict=True)) if cost < math.inf]


def arrive(tx: TableTransaction, pieces: Sequence[TablePiece]) -> None:
    """Bring pieces in transit onto their tables."""
    groups: dict[tuple[Point, str, TableExit | None], list[TablePiece]] = {}
    for piece in pieces:
        groups.setdefault((piece.at, piece.side, way_out_of(tx.position, piece)), []).append(piece)
    landed = []
    for (at, _, way), group in groups.items():
        blocked = not tx.position.pathfinder().passable(at)
        if (ground := tx.nearest_ground(at, wagons=False) if blocked else at) is None:
            for piece in tx.update_all(group, where="waiting", arrives=1, passage=None):
                tx.note("set-aside", piece=piece.name, about=(piece.id,))
            continue
        turn = tx.position.turn_at(at)
        came = Passage(link=way.link.name, left_at=way.at, left_on=turn) if way else None
        tx.update_all(group, arrives=turn, passage=came, track=(), tracks_behind=())
        form_up(tx, group, ground)
        landed.append((ground, way, group))
    # Only now can the log tell a whole corps from the part of it that came by one road.
    for ground, way, group in landed:
        group = [tx.position.pieces[piece.id] for piece in group]
        table = table_of(tx.position, ground) or "the table"
        if way:
            tx.note_on(group, "arrived", table=table, road=road_in(tx.position, way))
        else:
            tx.note_on(group, "entered", spot=tx.position.whereabouts(ground))


def road_in(position: TablePosition, way_out: TableExit) -> str:
    """What those at the far end call the road."""
    far = exit_at(position.board.tabletop, way_out.link, way_out.far)
    return way_out.link.name or f"the road from {far.leads_to}"
