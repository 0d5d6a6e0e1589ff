"""The map check: slips of the hand that look right on the screen, but would change a measurement."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations

import shapely

from nappy.mapedit.table.edits import removed
from nappy.mapedit.table.features import everything, shape_of
from nappy.mapedit.table.inspection import Finding, Inspection, middle, subject
from nappy.mapedit.table.road_checks import lonely_places, loose_roads
from nappy.mapedit.table.water_checks import short_rivers, wet_roads
from nappy.table.tabletop import Tabletop

__all__ = ["Finding", "check"]

_SLIVER = 0.01


def check(table: Tabletop, metric: bool = False) -> list[Finding]:
    look = Inspection(table, metric)
    checks = loose_roads, short_rivers, wet_roads, lonely_places, _strays, _twins
    return [finding for findings in checks for finding in findings(look)]


def _strays(look: Inspection) -> Iterator[Finding]:
    for ref, feature in everything(look.table):
        if not look.table.outline.intersects(shape := shape_of(feature)):
            words = f"{subject(feature)} lies off the table."
            yield Finding(middle(shape), words, "Delete", partial(removed, look.table, [ref]))


def _twins(look: Inspection) -> Iterator[Finding]:
    seen: Counter[str] = Counter()
    for place in look.table.places:
        seen[place.name.casefold()] += 1
        if place.name and seen[place.name.casefold()] == 2:
            yield Finding(place.at, f"Two places are named {place.name}.")
    for one, other in combinations(look.table.sections, 2):
        if (both := shapely.box(*one.bounds).intersection(shapely.box(*other.bounds))).area > _SLIVER:
            yield Finding(middle(both), f"The tables {one.name} and {other.name} overlap.")
