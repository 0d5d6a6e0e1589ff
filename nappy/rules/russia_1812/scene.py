"""What goes on the map: the pieces, the ranges, the chain and the selected piece's line."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache, reduce

import shapely
from shapely.geometry.base import BaseGeometry

from nappy.game.scene import Flag, Line, Marker, Note, Scene, Zone
from nappy.game.words import counted
from nappy.plane import Point
from nappy.rules.russia_1812 import victory
from nappy.rules.russia_1812.explain import margin, status
from nappy.rules.russia_1812.pieces import FRENCH, SIDES, Piece, enemy_of
from nappy.rules.russia_1812.planning.show import plan_scene
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.supply import Verdict
from nappy.rules.russia_1812.weak_links import WeakLink
from nappy.table.bridges import span
from nappy.table.going import Going, Range
from nappy.table.route import Route


class Layer(StrEnum):
    RANGES = "ranges"
    CHAIN = "chain"
    REACH = "reach"
    """Where the selected piece can still move."""
    PLAN = "plan"
    WAITING = "waiting"
    """Marks the pieces not yet updated this turn."""
    WEAK_LINKS = "weak-links"


@dataclass(frozen=True)
class Looks:
    side: str | None = None
    """Whose supply to show; None for the referee, who sees both."""
    selected: frozenset[int] = frozenset()
    layers: frozenset[Layer] = frozenset({Layer.RANGES, Layer.CHAIN, Layer.REACH, Layer.PLAN})
    weak_links: Sequence[WeakLink] = ()

    def without(self, layer: Layer) -> "Looks":
        return replace(self, layers=self.layers - {layer})


def scene(situation: Situation, looks: Looks) -> Scene:
    sides = [side for side in situation.supply.sides if looks.side in (None, side)]
    zones: list[Zone] = []
    lines = list(_pontoons(situation))
    notes = [Note(situation.bridges[id].at, "", "broken-bridge") for id in situation.state.broken_bridges]
    for side in sides:
        edge = situation.edge(side)
        lines.append(Line((edge.start, edge.end), "edge"))
        zones += _ranges(situation, side, looks)
        if Layer.CHAIN in looks.layers:
            lines += _chain(situation, side, looks.selected)
    notes += [
        Note(link.at, f"cuts {counted(len(link.cuts), 'unit')}", "warning")
        for link in looks.weak_links
        if link.cuts
    ]
    zones += move_zone(situation, looks)
    chosen = [piece for piece in situation.on_table() if piece.id in looks.selected]
    if len(chosen) == 1:
        piece = chosen[0]
        if piece.side in sides and (route := situation.supply.route(piece)):
            verdict = situation.supply.shown_verdict(piece)
            own_lines, own_notes = traced(route, verdict.range, margin(situation, verdict))
            lines += own_lines
            notes += own_notes
    markers = list(_markers(situation, looks))
    for plan in (plan_scene(situation, side) for side in sides if Layer.PLAN in looks.layers):
        markers += plan.markers
        zones += plan.zones
        lines += plan.lines
        notes += plan.notes
    tabletop = situation.board.tabletop
    return Scene(
        tabletop, SIDES, tuple(markers), tuple(zones), tuple(lines), tuple(notes), tuple(_flags(situation))
    )


def move_zone(situation: Situation, looks: Looks) -> list[Zone]:
    """Where the one selected piece can still go this turn."""
    movers = (
        p for p in situation.on_table() if looks.selected == {p.id} and not p.is_depot and not p.emplaced
    )
    return [
        Zone(situation.going(piece.is_train).reach(piece.at, left), "move")
        for piece in movers
        if Layer.REACH in looks.layers and (left := situation.move_left(piece)) > 0.05
    ]


def traced(route: Route, reach: float | None, words: str) -> tuple[list[Line], list[Note]]:
    """A route, marked where the range runs out."""
    if reach is None or route.cost <= reach + 0.02:
        return [Line(route.path, "route")], []
    within, beyond = route.split(reach)
    return [Line(within, "route"), Line(beyond, "short")], [Note(route.point_at(reach), words, "limit")]


def stack_of(piece: Piece, selected: frozenset[int]) -> object:
    """Pieces of one corps on one spot share a marker, unless only some of them are selected."""
    if piece.is_depot or not piece.formation:
        return piece.id
    return piece.side, piece.formation, piece.at, piece.id in selected


def _markers(situation: Situation, looks: Looks) -> Iterator[Marker]:
    stacks: dict[object, list[Marker]] = {}
    selected, waits = looks.selected, Layer.WAITING in looks.layers
    verdict_on, options = situation.supply.verdict, situation.options
    for piece in situation.on_table():
        chosen = piece.id in selected
        verdict = verdict_on(piece, chosen and len(selected) == 1)
        shows = piece, options, verdict.in_supply, verdict.basis, verdict.close, chosen, waits
        if (last := _last_markers.get(piece.id)) is None or last[0] != shows:
            marker = _marker(situation, piece, verdict, chosen, waits)
            last = _last_markers[piece.id] = shows, stack_of(piece, selected), marker
        stacks.setdefault(last[1], []).append(last[2])
    for stack in stacks.values():
        if len(stack) == 1:
            yield stack[0]
        else:
            top = max(stack, key=lambda marker: (marker.status == "out", marker.symbol != "commander"))
            yield replace(top, label=top.group, badge=f"×{len(stack)}")


_last_markers: dict[int, tuple[object, object, Marker]] = {}
"""Most markers are as they were a frame ago, and are quicker found than made or compared."""


def _marker(situation: Situation, piece: Piece, verdict: Verdict, chosen: bool, waits: bool) -> Marker:
    return Marker(
        piece.id,
        piece.at,
        situation.symbol(piece),
        SIDES.index(piece.side),
        piece.name,
        group=piece.formation,
        status=status(piece, verdict) if piece.is_depot or situation.suffers(piece) else "",
        badge=str(len(piece.load)) if piece.load else "½" if piece.halved else "",
        selected=chosen,
        hidden=piece.hidden,
        waiting=waits and not piece.updated and not piece.is_depot,
    )


def _ranges(situation: Situation, side: str, looks: Looks) -> Iterator[Zone]:
    supply, edge = situation.supply, situation.edge(side)
    washes: defaultdict[tuple[Going, bool], list[Range]] = defaultdict(list)
    zones: list[Zone] = []
    if math.isfinite(edge.range):
        washes[supply.going(side), True].append((edge, edge.range))
    for depot in situation.depots(side):
        # The verdict first: its search goes further, and then serves the outline too.
        linked, selected = supply.in_supply(depot), depot.id in looks.selected
        # A range in mid-drag is left out of the general wash, which then need not be drawn again.
        apart = selected and (situation.quick or Layer.RANGES not in looks.layers)
        if looks.selected == {depot.id}:
            zones.append(
                Zone(
                    supply.reach(side, depot.kind, depot.at), "chosen-range" if linked else "chosen-cut-range"
                )
            )
        if apart and not (linked and looks.selected == {depot.id}):
            zones.append(_range(supply.reach(side, depot.kind, depot.at), linked))
        if not apart:
            reach = depot.at, situation.options.depot_kinds[depot.kind].range
            washes[supply.going(side, depot.kind), linked].append(reach)
    wash = (
        _range(shape, linked) for (going, linked), ranges in washes.items() for shape in going.reaches(ranges)
    )
    if Layer.RANGES in looks.layers:
        zones += wash
    if any(zone.style == "cut-range" for zone in zones):
        supplied = [zone.shape for zone in (*zones, *wash) if zone.style in ("range", "chosen-range")]
        supplied += [] if math.isfinite(edge.range) else [supply.going(side).reach(edge, edge.range)]
        zones = [
            Zone(reduce(_outside, supplied, zone.shape), zone.style) if zone.style == "cut-range" else zone
            for zone in zones
        ]
    yield from zones
    if Layer.RANGES in looks.layers and (radius := situation.options.enemy_radius):
        yield from (_circle(enemy.at, radius) for enemy in situation.troops(enemy_of(side)))


def _range(shape: BaseGeometry, linked: bool) -> Zone:
    return Zone(shape, "range" if linked else "cut-range")


@lru_cache(maxsize=32)
def _outside(cut: BaseGeometry, supplied: BaseGeometry) -> BaseGeometry:
    """Supplied ground is not cut off."""
    return cut.difference(_widened(supplied)) if cut.intersects(supplied) else cut


@lru_cache(maxsize=8)
def _widened(shape: BaseGeometry) -> BaseGeometry:
    """To leave no sliver along a bank that two ranges end at. It is slow, and a drag asks every frame."""
    return shape.buffer(0.04, quad_segs=1)


@lru_cache(maxsize=2048)
def _circle(at: Point, radius: float) -> Zone:
    """The very same shape from frame to frame, by which the painter knows that it has not changed."""
    return Zone(shapely.Point(at).buffer(radius, quad_segs=6), "enemy")


def _chain(situation: Situation, side: str, selected: frozenset[int]) -> Iterator[Line]:
    """The links that hold, and of those that do not, the one that is nearest to holding."""
    gaps: list[tuple[float, Piece]] = []
    for depot in situation.depots(side):
        verdict = situation.supply.verdict(depot)
        if not verdict.in_supply:
            # In mid-drag the nearest supplier is known for sure only of the piece in hand.
            known = verdict.spare is not None and (depot.id in selected or not situation.quick)
            gaps += [(verdict.spare or 0, depot)] if known else []
        elif route := situation.supply.route(depot, exact=False):
            yield Line(route.path, "chain")
    if gaps and (route := situation.supply.route(max(gaps, key=lambda gap: gap[0])[1], exact=False)):
        yield Line(route.path, "gap")


def _pontoons(situation: Situation) -> Iterator[Line]:
    for pontoon in situation.crossings.pontoons:
        if ends := span(situation.board.tabletop, pontoon):
            yield Line(ends, "pontoon")


def _flags(situation: Situation) -> Iterator[Flag]:
    for prize in victory.prizes(situation.board.tabletop).values():
        side = victory.holder(situation, prize)
        if (side == FRENCH) != prize.foreign:
            yield Flag(prize.at, SIDES.index(side))


def battlefield(
    situation: Situation, spots: Sequence[Point], border: float = 6
) -> tuple[float, float, float, float] | None:
    """The part of the table that holds these spots, with some country round them."""
    if not spots:
        return None
    table = situation.board.tabletop
    west, south, east, north = shapely.MultiPoint(spots).bounds
    return (
        max(0, west - border),
        max(0, south - border),
        min(table.width, east + border),
        min(table.height, north + border),
    )
