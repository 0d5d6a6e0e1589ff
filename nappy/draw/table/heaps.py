"""From a distance, the units of a corps that would hide one another are drawn as one marker."""

import math
from collections.abc import Iterable
from dataclasses import replace

from nappy.draw.common.view import View
from nappy.draw.table.symbols import TROOPS, marker_radius
from nappy.engine.scene import Marker, as_one

_TRUE_SIZE = 11
"""From this many pixels to the inch, markers overlap only if their pieces do."""
_SPREAD = 3.4
"""In radii: a marker with its count needs about this much room."""


def without_heaps(markers: Iterable[Marker], view: View) -> list[Marker]:
    """Trains and depots always show, and what is selected or hidden is not mixed with what is not."""
    if view.scale >= _TRUE_SIZE:
        return list(markers)
    shown: list[Marker] = []
    corps: dict[object, list[Marker]] = {}
    for marker in markers:
        if marker.group and not marker.ghost and marker.symbol in (*TROOPS, "commander"):
            corps.setdefault((marker.side, marker.group, marker.selected, marker.hidden), []).append(marker)
        else:
            shown.append(marker)
    radius = marker_radius(view) / view.scale
    for members in corps.values():
        shown += (heap[0] if len(heap) == 1 else _gathered(heap) for heap in _heaps(members, radius))
    return shown


def _heaps(members: list[Marker], radius: float) -> list[list[Marker]]:
    """A long column makes several, so that its length still shows."""
    heaps: list[list[Marker]] = []
    for marker in sorted(members, key=lambda member: member.at):
        for heap in reversed(heaps):
            gaps = [math.dist(marker.at, other.at) for other in heap]
            if min(gaps) < 2 * radius and gaps[0] < _SPREAD * radius:
                heap.append(marker)
                break
        else:
            heaps.append([marker])
    return heaps


def _gathered(heap: list[Marker]) -> Marker:
    """It stands where one of them does, so that a click on it finds a piece."""
    middle = [sum(marker.at[axis] for marker in heap) / len(heap) for axis in (0, 1)]
    central = min(heap, key=lambda marker: math.dist(marker.at, middle))
    return replace(as_one(heap), at=central.at)
