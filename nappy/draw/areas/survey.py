"""What drawing needs to know of an atlas, worked out once."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress, count
from operator import attrgetter, is_not

import numpy as np
import shapely

from nappy.areas.area_map import CITY, PORT, SEA, AreaMap
from nappy.draw.areas.area_mask import AreaMask, Coverage
from nappy.draw.areas.outlines import Outlines
from nappy.draw.areas.stretches import stretches

_COLUMNS = ("terrain", "owner", "state", "front")
_GREAT_MANY = 400
_MOST_PIXELS = 60_000
"""Along a map, however far it is zoomed."""


@dataclass(frozen=True)
class Column:
    """A word for each area, such as its owner, as numbers that can be compared all at once."""

    words: list[str]
    codes: np.ndarray

    @classmethod
    def of(cls, words: Iterable[str]) -> "Column":
        listed = list(words)
        numbers = {word: number for number, word in enumerate(dict.fromkeys(listed))}
        return cls(list(numbers), np.fromiter(map(numbers.__getitem__, listed), dtype=int, count=len(listed)))

    def but(self, changes: Mapping[int, str]) -> "Column":
        """Its words are still those in use, in the order of their first use."""
        if all(self[index] == word for index, word in changes.items()):
            return self
        words, codes = list(dict.fromkeys((*self.words, *changes.values()))), self.codes.copy()
        codes[list(changes)] = [words.index(word) for word in changes.values()]
        used, first = np.unique(codes, return_index=True)
        used = used[first.argsort()]
        renumbered = np.zeros(len(words), dtype=int)
        renumbered[used] = np.arange(len(used))
        return Column([words[code] for code in used], renumbered[codes])

    def __getitem__(self, index: int) -> str:
        return self.words[int(self.codes[index])]

    def among(self, *words: str) -> np.ndarray:
        return np.asarray(np.array([word in words for word in self.words], dtype=bool)[self.codes])


class Survey:
    def __init__(self, area_map: AreaMap, before: "Survey | None") -> None:
        self.area_map = area_map
        changed = _repainted(before.area_map, area_map) if before else None
        columns = []
        if before and changed is not None:
            self.outlines: Outlines = before.outlines
            self.index: dict[str, int] = before.index
            for field in _COLUMNS:
                columns.append(
                    getattr(before, field).but({i: getattr(area_map.areas[i], field) for i in changed})
                )
        else:
            is_hex = np.array([area.cell is not None for area in area_map.areas], dtype=bool)
            self.outlines = Outlines([area.shape for area in area_map.areas], is_hex)
            self.index = {area.name: index for index, area in enumerate(area_map.areas)}
            columns = [Column.of(map(attrgetter(field), area_map.areas)) for field in _COLUMNS]
        self.terrain, self.owner, self.state, self.front = columns
        self.is_sea = self.terrain.among(SEA)
        self.is_town = self.terrain.among(PORT, CITY) & ~self.outlines.is_hex
        self.has_a_great_many = np.count_nonzero(~self.outlines.is_hex) > _GREAT_MANY
        """Of areas that are not hexes."""
        self._footings: dict[int, AreaMask] = {}
        self.unpainted: AreaMap = (
            before.unpainted if before and self._stacks_as(before, changed) else area_map
        )
        """An earlier map on which stacks stand as on this one, since a hex's paint does not move them."""

    def _stacks_as(self, before: "Survey", changed: list[int] | None) -> bool:
        old, new = before.area_map, self.area_map
        return (
            changed is not None
            and bool(self.outlines.is_hex.all())
            and (old.width, old.height, old.colours) == (new.width, new.height, new.colours)
            and before.owner.words == self.owner.words
            and all(old.areas[index].at == new.areas[index].at for index in changed)
        )

    @cached_property
    def places(self) -> list[int]:
        return [index for index, area in enumerate(self.area_map.areas) if area.place]

    @cached_property
    def usual_breadth(self) -> float:
        """That of a hex, or else of a middling piece of land."""
        land = self.outlines.breadths[~self.is_sea & ~self.is_town]
        return self.outlines.hex_breadth or float(np.median(land) if len(land) else self.area_map.width / 10)

    def lettering(self, pixels: float, scale: float) -> int:
        """A size of letter, grown with the map in few steps, so that a name's image serves for a while."""
        breadth, usual = self.usual_breadth * scale, 24 if self.outlines.hex_breadth else 90
        return round(pixels * (0.85 if breadth < usual * 0.8 else 1 if breadth < usual * 2 else 1.3))

    @cached_property
    def closest(self) -> float:
        """The pixels to a unit at which a hex, or the smallest area, is comfortably large."""
        breadths = self.outlines.breadths[~self.is_town]
        smallest = max(float(breadths.min()) if len(breadths) else 0, self.usual_breadth / 6)
        scale = 220 / (self.outlines.hex_breadth or smallest)
        longest = max(self.area_map.width, self.area_map.height)
        return min(max(scale, 3000 / longest), _MOST_PIXELS / longest)

    @cached_property
    def is_open_sea(self) -> np.ndarray:
        """Those that lie under the land. The rest are lakes, which lie on it."""
        outlines, open_sea = self.outlines, self.is_sea & ~self.outlines.is_hex
        seas = np.flatnonzero(open_sea)
        if len(seas):
            sea, cover = outlines.tree.query(shapely.point_on_surface(outlines.shapes[seas]), "within")
            inland = ~self.is_sea[cover] & (outlines.breadths[cover] > outlines.breadths[seas[sea]])
            open_sea[seas[sea[inland]]] = False
        return np.asarray(open_sea)

    @cached_property
    def shores(self) -> Outlines:
        return self.stretches(~self.is_open_sea, self.is_open_sea)

    def stretches(self, of: np.ndarray, beside: np.ndarray) -> Outlines:
        return stretches(self.outlines, of & ~self.outlines.is_hex, beside, self.usual_breadth / 50)

    @cached_property
    def land(self) -> Coverage:
        return Coverage((0, 0, self.area_map.width, self.area_map.height), self.outlines.shapes[~self.is_sea])

    def footing(self, index: int) -> AreaMask:
        if index not in self._footings:
            outlines, area = self.outlines, self.area_map.areas[index]
            near = outlines.tree.query(area.shape) if area.is_sea else np.array([], dtype=int)
            smaller = outlines.breadths[near] < outlines.breadths[index]
            overlying = near[smaller | (self.is_open_sea[index] & ~self.is_sea[near])]
            self._footings[index] = AreaMask(area, outlines.shapes[overlying])
        return self._footings[index]

    def abroad(self, index: int, centres: np.ndarray, reach: np.ndarray) -> np.ndarray:
        """The share of a box about each centre that lies on land, other than this area's own."""
        own = 0 if self.is_sea[index] else self.footing(index).shares(centres, reach)
        return np.asarray((self.land.shares(centres, reach) - own).clip(0))


_latest: deque[Survey] = deque(maxlen=1)


@lru_cache(maxsize=4)
def survey_of(area_map: AreaMap) -> Survey:
    survey = Survey(area_map, _latest[0] if _latest else None)
    _latest.append(survey)
    return survey


def _repainted(before: AreaMap, after: AreaMap) -> list[int] | None:
    """The areas that differ, if each has kept its name and shape, as under the editor's brush."""
    if len(before.areas) != len(after.areas):
        return None
    changed = list(compress(count(), map(is_not, before.areas, after.areas)))
    pairs = ((before.areas[index], after.areas[index]) for index in changed)
    kept = all(old.shape is new.shape and (old.name, old.cell) == (new.name, new.cell) for old, new in pairs)
    return changed if kept else None
