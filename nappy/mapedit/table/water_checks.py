"""Ways over the water that nobody meant: any road in a river is a bridge, and any gap is dry land."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from nappy.mapedit.table.crossings import unbridged
from nappy.mapedit.table.features import Ref, ends_of, nearest_point, points_of, shape_of
from nappy.mapedit.table.inspection import Finding, Inspection, called, middle, subject
from nappy.mapedit.table.points import extended
from nappy.mapedit.table.snapping import on_table
from nappy.plane import Point
from nappy.table.bridges import bridges
from nappy.table.mesh.linework import ON_ROAD
from nappy.table.tabletop import River

_LONGEST_BRIDGE = 3
"""In widths of its river."""
_BETWEEN_BRIDGES = 1.5
_OVERSHOOT = 0.3
"""Less than the ramp of a bridge that is laid on purpose."""
_WET_FEET = 0.1
_RIVER_GAP = 1.5
_IN_WATER = "A road ends in the water of {}."
_JUST_OVER = "A road stops just over {}, which makes a bridge to nowhere."


def wet_roads(look: Inspection) -> Iterator[Finding]:
    sound: list[tuple[BaseGeometry, River]] = []
    for bridge in bridges(look.table):
        waters = (look.waters[index] for index in look.water.query(bridge.line, "dwithin", ON_ROAD))
        rivers = [water for water in waters if isinstance(water, River)]
        river = max(rivers, key=lambda river: river.width)
        if fault := _fault(look, bridge.line, rivers):
            finding = Finding(bridge.at, fault.format(called(river)))
            # Of a road that goes on, there is no telling which bank it should keep to.
            cut = partial(unbridged, look.table, bridge.line)
            yield (
                replace(finding, remedy="Cut it back", mend=cut)
                if fault in (_IN_WATER, _JUST_OVER)
                else finding
            )
        else:
            sound.append((bridge.line, river))
    yield from _double_crossings(look, sound)
    for pool in look.pools:
        for road in look.roads.geometries[look.roads.query(pool.shape, "intersects")]:
            if (wet := road.intersection(pool.shape)).length > _WET_FEET:
                yield Finding(middle(wet), f"A road runs through {called(pool)}, as a causeway.")


def _fault(look: Inspection, wet: BaseGeometry, rivers: list[River]) -> str:
    if wet.length > _LONGEST_BRIDGE * sum(river.width for river in rivers):
        return "A road runs along in {}, which makes one long bridge."
    banks = shapely.union_all([river.strip for river in rivers]).boundary
    tips = [at for at in points_of(wet.boundary) if look.is_inland(at)]
    if afloat := [tip for tip in map(shapely.Point, tips) if not banks.dwithin(tip, ON_ROAD)]:
        meet = any(len(look.roads.query(tip, "dwithin", ON_ROAD)) > 1 for tip in afloat)
        return "Roads meet in the water of {}." if meet else _IN_WATER
    meetings = (len(points_of(wet.intersection(river.line))) for river in rivers)
    if isinstance(wet, LineString) and len(tips) == 2 and not any(count % 2 for count in meetings):
        return "A road dips into {} and comes out on the same bank, which makes a bridge."
    for road in look.roads.query(wet, "dwithin", ON_ROAD).tolist():
        ends = (end for end in ends_of(look.table.roads[road].line) if look.is_dead_end(road, end))
        if any(wet.dwithin(shapely.Point(end), _OVERSHOOT) for end in ends):
            return _JUST_OVER
    return ""


def _double_crossings(look: Inspection, crossings: list[tuple[BaseGeometry, River]]) -> Iterator[Finding]:
    spans = np.array([span for span, _ in crossings], dtype=object)
    span, road = look.roads.query(spans, "dwithin", ON_ROAD)
    for number in np.unique(road).tolist():
        line = look.table.roads[number].line
        along = sorted(span[road == number].tolist(), key=lambda index: line.project(spans[index].centroid))
        for one, other in pairwise(along):
            river = crossings[one][1]
            if river is crossings[other][1] and spans[one].dwithin(spans[other], _BETWEEN_BRIDGES):
                words = f"A road crosses {called(river)} and at once crosses back, on two bridges."
                yield Finding(middle(spans[one]), words)


def short_rivers(look: Inspection) -> Iterator[Finding]:
    told: set[frozenset[Point]] = set()
    for number, river in enumerate(look.table.rivers):
        for end in filter(look.is_inland, ends_of(river.line)):
            tip, reach = shapely.Point(end), river.width / 2 + _RIVER_GAP
            bank, course, what = _next_water(look, number, tip, reach)
            to, gap = nearest_point(course, end), bank.distance(tip) - river.width / 2
            to = on_table(look.table, to) if course is look.edge else to
            joins = river.strip.intersection(tip.buffer(2 * reach)).intersects(bank)
            if 0 < gap <= _RIVER_GAP and not joins and frozenset((end, to)) not in told:
                told.add(frozenset((end, to)))
                words = f"{subject(river)} stops {look.length(gap)} short of {what}; troops can walk round."
                yield Finding(
                    end, words, "Join", partial(extended, look.table, Ref("rivers", number), end, to)
                )


def _next_water(
    look: Inspection, river: int, tip: shapely.Point, reach: float
) -> tuple[BaseGeometry, BaseGeometry, str]:
    """The bank, the course and the name of the nearest other water, or else of the edge."""
    others = (index for index in look.water.query(tip, "dwithin", reach).tolist() if index != river)
    near = [(look.water.geometries[i], shape_of(look.waters[i]), called(look.waters[i])) for i in others]
    return min([*near, (look.edge, look.edge, "the edge")], key=lambda water: water[0].distance(tip))
