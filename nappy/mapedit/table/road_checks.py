"""Roads that stop just short, and places that none reaches."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import shapely
from shapely import LineString

from nappy.mapedit.table.edits import added, changed
from nappy.mapedit.table.features import Ref, ends_of, nearest_point
from nappy.mapedit.table.inspection import Finding, Inspection, called, subject
from nappy.mapedit.table.points import extended, welded
from nappy.mapedit.table.snapping import on_table
from nappy.plane import Point
from nappy.table.mesh.linework import ON_ROAD
from nappy.table.tabletop import Road, Tabletop

_NEAR_MISS = 1.5
_BY_THE_ROAD = 0.1


def loose_roads(look: Inspection) -> Iterator[Finding]:
    told: set[frozenset[Point]] = set()
    for number, road in enumerate(look.table.roads):
        for end in ends_of(road.line):
            if look.is_dead_end(number, end) and (miss := _missed(look, number, end)):
                to, what = miss
                if (gap := frozenset((end, to))) not in told:
                    told.add(gap)
                    words = f"{subject(road)} stops {look.length(math.dist(end, to))} short of {what}."
                    yield Finding(
                        end, words, "Join", partial(extended, look.table, Ref("roads", number), end, to)
                    )


def _missed(look: Inspection, number: int, end: Point) -> tuple[Point, str] | None:
    """What a dead end nearly reaches with no water in between, unless it has only just left it."""
    roads, tip = look.table.roads, shapely.Point(end)
    last_stretch = roads[number].line.intersection(tip.buffer(2 * _NEAR_MISS))
    near = (roads[other] for other in look.roads.query(tip, "dwithin", _NEAR_MISS))
    for other in sorted(near, key=lambda other: other.line.distance(tip)):
        foot = nearest_point(other.line, end)
        to = next((at for at in ends_of(other.line) if math.dist(at, foot) < _NEAR_MISS / 2), foot)
        if not last_stretch.dwithin(other.line, ON_ROAD) and look.is_dry(end, to):
            return to, other.name or "another road"
    to = on_table(look.table, nearest_point(look.edge, end))
    if math.dist(end, to) <= _NEAR_MISS and not last_stretch.intersects(look.edge) and look.is_dry(end, to):
        return to, "the edge"
    return None


def lonely_places(look: Inspection) -> Iterator[Finding]:
    table = look.table
    for number, place in enumerate(table.places):
        spot = shapely.Point(place.at)
        if not table.holds(place.at) or len(look.roads.query(spot, "dwithin", _BY_THE_ROAD)):
            continue
        finding = Finding(place.at, f"No road reaches {called(place)}.")
        foot = (
            nearest_point(table.roads[int(look.roads.nearest(spot))].line, place.at) if table.roads else None
        )
        if foot is None or not (table.holds(foot) and look.is_dry(place.at, foot)):
            yield finding
        elif math.dist(place.at, foot) <= _NEAR_MISS:
            yield replace(finding, remedy="Move it", mend=partial(_moved, table, number, foot))
        else:
            yield replace(finding, remedy="Lay a road", mend=partial(_linked, table, place.at, foot))


def _moved(table: Tabletop, place: int, to: Point) -> Tabletop:
    return welded(changed(table, {Ref("places", place): replace(table.places[place], at=to)}), "roads", [to])


def _linked(table: Tabletop, at: Point, to: Point) -> Tabletop:
    return welded(added(table, Road(LineString([at, to]))), "roads", [to])
