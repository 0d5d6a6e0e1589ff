"""What makes a map's tables, links or sources unusable."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import shapely

from nappy.plane import Point
from nappy.table.prices import DEEP_WATER, FORD
from nappy.table.regions import regions
from nappy.table.tabletop import Section, SupplySource, TableLink, Tabletop

_ON_ROAD = 0.01


class JoinFault(NamedTuple):
    feature: TableLink | SupplySource | Section
    at: Point
    words: str


def join_faults(tabletop: Tabletop) -> Iterator[JoinFault]:
    footing = _Footing(tabletop)
    for link in tabletop.links:
        for end in link.ends:
            if fault := footing.fault(end):
                yield JoinFault(link, end, f"link {link.name}: its end at {_written(end)} is {fault}")
    for source in tabletop.sources:
        if fault := footing.fault(source.at):
            yield JoinFault(source, source.at, f"source {source.name}: {_written(source.at)} is {fault}")
    if tabletop.links and len(parts := regions(tabletop)) > 1:
        joins = [set(map(parts.at, link.ends)) for link in tabletop.links]
        reached = {region for join in joins if len(join) > 1 for region in join}
        for section in tabletop.sections:
            west, south, east, north = section.bounds
            if parts.at(middle := ((west + east) / 2, (south + north) / 2)) not in reached:
                words = f"table {section.name}: nothing reaches it; join it to another by a link or a road"
                yield JoinFault(section, middle, words)


def _written(at: Point) -> str:
    return f"({at[0]:.10g}, {at[1]:.10g})"


class _Footing:
    """From the map's own shapes, since a survey would take seconds."""

    def __init__(self, tabletop: Tabletop) -> None:
        self._tabletop = tabletop

    def fault(self, at: Point) -> str:
        table, point = self._tabletop, shapely.Point(at)
        if not table.floor.holds(at) or (table.sections and table.section_at(at) is None):
            return "off the tables" if table.sections else "off the table"
        kinds, shapes = self._water
        wet = [kinds[index] for index in shapes.query(point, "within").tolist()]
        if not wet or FORD in wet or any(road.line.dwithin(point, _ON_ROAD) for road in table.roads):
            return ""
        return f"in the {wet[0].replace('-', ' ')}, where nothing can stand"

    @cached_property
    def _water(self) -> tuple[list[str], shapely.STRtree]:
        table = self._tabletop
        water = [(patch.kind, patch.shape) for patch in table.terrain if patch.kind in (*DEEP_WATER, FORD)]
        water += [(river.kind, river.strip) for river in table.rivers if river.kind in DEEP_WATER]
        return [kind for kind, _ in water], shapely.STRtree([shape for _, shape in water])
