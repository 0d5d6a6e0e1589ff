"""Each end of a link, as the players at its table see it: a way out, and where it leads."""

import math
from dataclasses import dataclass
from functools import lru_cache

from nappy.plane import Point
from nappy.table.tabletop import COMPASS, TableLink, Tabletop

_OUTWARDS = {"west": (-1.0, 0.0), "east": (1.0, 0.0), "south": (0.0, -1.0), "north": (0.0, 1.0)}


@dataclass(frozen=True)
class TableExit:
    link: TableLink
    at: Point
    table: str
    """Empty on a map that is not divided into named tables."""
    leads_to: str
    """The table at the far end or, where there is none, the nearest place."""
    side: str
    """The nearest side of its table, by the map's compass."""

    @property
    def far(self) -> Point:
        return self.link.far_end(self.at)

    @property
    def outwards(self) -> Point:
        return _OUTWARDS[self.side]

    @property
    def road(self) -> str:
        return self.link.name or f"the road to {self.leads_to}"


@lru_cache(maxsize=8)
def exits_of(tabletop: Tabletop) -> tuple[TableExit, ...]:
    return tuple(_exit(tabletop, link, end) for link in tabletop.links for end in link.ends)


def exit_at(tabletop: Tabletop, link: TableLink, end: Point) -> TableExit:
    return next(way for way in exits_of(tabletop) if way.link == link and way.at == end)


def table_name(tabletop: Tabletop, at: Point) -> str:
    section = tabletop.section_by(at)
    return section.name if section else ""


def _exit(tabletop: Tabletop, link: TableLink, at: Point) -> TableExit:
    section, far = tabletop.section_by(at), link.far_end(at)
    west, south, east, north = section.bounds if section else tabletop.bounds
    gaps = dict(zip(COMPASS, (at[0] - west, east - at[0], at[1] - south, north - at[1]), strict=True))
    table, leads_to = table_name(tabletop, at), table_name(tabletop, far)
    if leads_to == table:
        near = min((p for p in tabletop.places if p.name), key=lambda p: math.dist(p.at, far), default=None)
        leads_to = near.name if near else f"({far[0]:g}, {far[1]:g})"
    return TableExit(link, at, table, leads_to, min(gaps, key=gaps.__getitem__))
