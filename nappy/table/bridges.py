"""The ways over a river: the map's bridges, and a bridging train's pontoon."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import numpy as np
import shapely
from shapely import LineString, MultiLineString

from nappy.plane import Point
from nappy.table.arrays import Positions, cross, nearest_on, positions, segments
from nappy.table.tabletop import Tabletop

Line = LineString | MultiLineString

_TOUCH = 1e-6
_ON_THE_BANK = 0.01


@dataclass(frozen=True)
class Bridge:
    id: str
    at: Point
    line: Line
    river: str
    major: bool


@dataclass(frozen=True)
class Pontoon:
    at: Point
    major: bool = True
    """False once half the train is lost, and it spans only minor rivers."""


@lru_cache(maxsize=8)
def bridges(tabletop: Tabletop) -> tuple[Bridge, ...]:
    """Each connected stretch of road within a river, from west to east."""
    strips = np.array([river.strip for river in tabletop.rivers], dtype=object)
    roads = np.array([road.line for road in tabletop.roads], dtype=object)
    river, road = shapely.STRtree(roads).query(strips, "intersects")
    wet = shapely.intersection(shapely.intersection(roads[road], strips[river]), tabletop.outline)
    stretches, crossing = shapely.get_parts(wet, return_index=True)
    real = shapely.length(stretches) > _TOUCH
    stretches, river = stretches[real], river[crossing[real]]
    clusters = shapely.get_parts(shapely.union_all(shapely.buffer(stretches, _TOUCH, quad_segs=1)))
    tree = shapely.STRtree(stretches)
    found = []
    for cluster in clusters:
        members = np.sort(tree.query(cluster, "intersects"))
        line = cast("Line", shapely.line_merge(shapely.union_all(stretches[members])))
        middle = line.interpolate(0.5, normalized=True)
        rivers = [tabletop.rivers[index] for index in river[members]]
        widest = max(rivers, key=lambda river: (river.kind == "major-river", river.width))
        found.append(((middle.x, middle.y), line, widest))
    seen: Counter[str] = Counter()
    named = []
    for at, line, widest in sorted(found, key=lambda bridge: bridge[0]):
        name = f"bridge-{at[0]:.1f}-{at[1]:.1f}"
        seen[name] += 1
        name += f"-{seen[name]}" if seen[name] > 1 else ""
        named.append(Bridge(name, at, line, widest.name, widest.kind == "major-river"))
    return tuple(named)


@lru_cache(maxsize=256)
def span(tabletop: Tabletop, pontoon: Pontoon) -> tuple[Point, Point] | None:
    """The shortest bank-to-bank line through the piece; None if it is in no river that it can span."""
    piece = shapely.Point(pontoon.at)
    under = [river for river in tabletop.rivers if river.strip.dwithin(piece, _ON_THE_BANK)]
    too_wide = not pontoon.major and any(river.kind == "major-river" for river in under)
    if not under or too_wide or not tabletop.holds(pontoon.at):
        return None
    longest = 4 * max(river.width for river in under)
    around = piece.buffer(2 * longest)
    water = shapely.union_all([river.strip.intersection(around) for river in tabletop.rivers])
    # From the very bank, the shortest line would be a chord of nothing; look from just inside.
    afloat = water.buffer(-_ON_THE_BANK * min(1, longest))
    if afloat.is_empty:
        return None
    centre = positions(shapely.get_coordinates(shapely.shortest_line(afloat, piece)))[0]
    _, tails, heads = segments(shapely.get_rings(shapely.get_parts(water)))
    one, other = _chords(tails - centre, heads - centre)
    # A line must cross the stream, not clip the outside of a bend.
    streams = shapely.multilinestrings([river.line for river in under])
    for index in np.argsort(np.abs(one - other).round(9), kind="stable"):
        ends = sorted(
            (float(end.real), float(end.imag)) for end in (centre + one[index], centre + other[index])
        )
        line = LineString(ends)
        if line.length <= longest and line.intersects(streams) and tabletop.outline.covers(line):
            return ends[0], ends[1]
    return None


def _chords(tails: Positions, heads: Positions) -> tuple[Positions, Positions]:
    """Where lines through the origin meet these banks: square to the nearest ones, and all round."""
    runs = heads - tails
    nearest = runs[np.argsort(np.abs(nearest_on(tails, heads, np.zeros_like(tails))))[:32]]
    aims = np.concatenate([1j * nearest / np.abs(nearest), np.exp(1j * np.radians(np.arange(0, 180, 0.5)))])
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = cross(aims[:, None], runs)
        along, share = cross(tails, runs) / slant, cross(tails, aims[:, None]) / slant
    hit = (share >= -1e-9) & (share <= 1 + 1e-9)
    ahead = np.where(hit & (along > 0), along, np.inf).min(axis=1)
    behind = np.where(hit & (along < 0), along, -np.inf).max(axis=1)
    return aims * ahead, aims * behind
