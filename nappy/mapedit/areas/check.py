"""The check of an area map: slips that look right on the screen, but would change a move."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import shapely

from nappy.areas.area_map import PORT, Area, AreaMap
from nappy.engine.words import counted
from nappy.mapedit.areas.edits import stand_moved
from nappy.mapedit.areas.links import toggled
from nappy.mapedit.areas.outlines import is_inset
from nappy.mapedit.common import Finding

_OVERLAP = 0.05, 0.9
"""As shares of the smaller area. Less is a ragged border; more is an island or an enclave."""


def check(area_map: AreaMap) -> list[Finding]:
    checks = _cut_off, _dry_ports, _overlaps, _strays, _duplicate_towns
    return [finding for findings in checks for finding in findings(area_map)]


def _cut_off(area_map: AreaMap) -> Iterator[Finding]:
    """Beside a hex map, a box may well be linked to nothing."""
    import networkx as nx  # Slow to load, and the window starts without it.

    groups = sorted(nx.connected_components(area_map.graph), key=lambda group: (-len(group), min(group)))
    for group in groups:
        area = area_map[min(group)]
        if area_map.grid and not any(area_map[name].cell for name in group):
            continue
        if len(group) == 1 < len(groups):
            yield Finding(area.centre, f"{area.title} has no neighbours.")
        elif group is not groups[0]:
            others = counted(len(group) - 1, "other")
            yield Finding(area.centre, f"{area.title} and {others} have no link to the rest of the map.")


def _dry_ports(area_map: AreaMap) -> Iterator[Finding]:
    seas = [area for area in area_map.areas if area.is_sea]
    shores = shapely.STRtree([sea.shape for sea in seas])
    for port in area_map.areas if seas else ():
        if port.terrain == PORT and not any(area_map[name].is_sea for name in port.neighbours):
            sea = seas[shores.nearest(port.shape)]
            words = f"The port {port.title} is linked to no sea; the nearest is {sea.title}."
            yield Finding(port.centre, words, "Link", partial(toggled, area_map, port.name, sea.name))


def _overlaps(area_map: AreaMap) -> Iterator[Finding]:
    """A sea may cover any shore."""
    areas = [area for area in area_map.areas if not (area.cell or area.is_sea or is_inset(area))]
    shapes = np.array([area.shape for area in areas], dtype=object)
    for one, other in shapely.STRtree(shapes).query(shapes, "overlaps").T.tolist():
        if one < other:
            both = shapes[one] & shapes[other]
            if _OVERLAP[0] < both.area / min(shapes[one].area, shapes[other].area) < _OVERLAP[1]:
                spot = both.point_on_surface()
                yield Finding((spot.x, spot.y), f"{areas[one].title} and {areas[other].title} overlap.")


def _strays(area_map: AreaMap) -> Iterator[Finding]:
    for area in area_map.areas:
        if area.at and (other := area_map.area_at(area.at)) and _stands_in(area, other):
            words = f"The pieces of {area.title} stand in {other.title}."
            yield Finding(area.at, words, "Centre", partial(stand_moved, area_map, area.name, None))


def _stands_in(area: Area, other: Area) -> bool:
    """A small island's or a port's pieces may well stand offshore."""
    return not (other.is_sea or is_inset(area) or area.shape.covers(shapely.Point(area.centre)))


def _duplicate_towns(area_map: AreaMap) -> Iterator[Finding]:
    """A town may spread over neighbouring hexes."""
    import networkx as nx

    towns: dict[str, list[str]] = {}
    for area in area_map.areas:
        if area.place:
            towns.setdefault(area.place.casefold(), []).append(area.name)
    for first, *rest in towns.values():
        joined = (
            nx.node_connected_component(area_map.graph.subgraph([first, *rest]), first) if rest else set()
        )
        if far := next((name for name in rest if name not in joined), None):
            yield Finding(
                area_map[far].centre, f"Both {first} and {far} have a town named {area_map[far].place}."
            )
