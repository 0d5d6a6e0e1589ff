"""From a distance, units that would hide one another are drawn as one marker, which shows their number."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace

from nappy.draw.common.view import View
from nappy.draw.table.symbols import TROOPS, marker_radius
from nappy.engine.scene import Marker, as_one

_TRUE_SIZE = 11
"""From this many pixels to the inch, markers overlap only if their pieces do."""
_SPREAD = 3
"""In radii: the longest stretch of a corps that one marker stands for."""
_BURIED = 1.3
"""In radii: a marker this near one of another corps could not be read."""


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
    armies: dict[object, list[Marker]] = {}
    for members in corps.values():
        for marker in _gathered(members, 2 * radius, _SPREAD * radius):
            armies.setdefault((marker.side, marker.selected, marker.hidden), []).append(marker)
    for army in armies.values():
        shown += _gathered(army, _BURIED * radius, _BURIED * radius)
    return shown


def _gathered(markers: list[Marker], touching: float, spread: float) -> Iterator[Marker]:
    """A long column makes several heaps, so that its length still shows."""
    heaps: list[list[Marker]] = []
    for marker in sorted(markers, key=lambda marker: marker.at):
        first = bisect_left(heaps, marker.at[0] - spread, key=lambda heap: heap[0].at[0])
        for heap in heaps[first:]:
            if math.dist(marker.at, heap[0].at) < spread and any(
                math.dist(marker.at, other.at) < touching for other in heap
            ):
                heap.append(marker)
                break
        else:
            heaps.append([marker])
    return (heap[0] if len(heap) == 1 else _one_for(heap) for heap in heaps)


def _one_for(heap: list[Marker]) -> Marker:
    """It stands where one of them does, so that a click on it finds a piece."""
    middle = [sum(marker.at[axis] for marker in heap) / len(heap) for axis in (0, 1)]
    central = min(heap, key=lambda marker: math.dist(marker.at, middle))
    others = len({marker.group for marker in heap}) - 1
    name = central.group + (f" +{others}" if others else "")
    return replace(as_one(heap), at=central.at, group=name, label=name, badge="", heaped=True)
