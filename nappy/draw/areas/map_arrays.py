"""What drawing needs to know of an area map, worked out once."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, compress, count
from operator import attrgetter, is_not

import numpy as np
import shapely

from nappy.areas.area_map import CITY, PORT, SEA, AreaMap
from nappy.draw.areas.outlines import AreaMask, AreaOutlines, Coverage
from nappy.plane import Point

_COLUMNS = ("terrain", "owner", "state", "front")
_MANY_AREAS = 400
_MOST_PIXELS = 60_000
"""Along a map, however far it is zoomed."""


@dataclass(frozen=True)
class CodedColumn:
    """A word for each area, such as its owner, as numbers that can be compared all at once."""

    words: list[str]
    codes: np.ndarray

    @classmethod
    def of(cls, words: Iterable[str]) -> "CodedColumn":
        listed = list(words)
        numbers = {word: number for number, word in enumerate(dict.fromkeys(listed))}
        return cls(list(numbers), np.fromiter(map(numbers.__getitem__, listed), dtype=int, count=len(listed)))

    def changed(self, indices: Sequence[int], words: Iterable[str]) -> "CodedColumn":
        """With other words at these indices. Its own are still those in use, in the order of first use."""
        new, codes = CodedColumn.of(chain(self.words, words)), self.codes.copy()
        codes[indices] = new.codes[len(self.words) :]
        if np.array_equal(codes, self.codes):
            return self
        used, first = np.unique(codes, return_index=True)
        used = used[first.argsort()]
        renumbered = np.zeros(len(new.words), dtype=int)
        renumbered[used] = np.arange(len(used))
        return CodedColumn([new.words[code] for code in used], renumbered[codes])

    def __getitem__(self, index: int) -> str:
        return self.words[int(self.codes[index])]

    def among(self, *words: str) -> np.ndarray:
        return np.asarray(np.array([word in words for word in self.words], dtype=bool)[self.codes])


class MapArrays:
    def __init__(self, area_map: AreaMap, base: "MapArrays | None" = None) -> None:
        """`base` is that of a map with the same shapes. Only the areas that differ from its own are read."""
        self.area_map, areas = area_map, area_map.areas
        changed = changed_areas(base.area_map, area_map) if base else []
        if base:
            self.outlines: AreaOutlines = base.outlines
            self.index: dict[str, int] = base.index
            painted = [areas[index] for index in changed]
            columns = [
                getattr(base, field).changed(changed, map(attrgetter(field), painted)) for field in _COLUMNS
            ]
        else:
            is_hex = np.array([area.cell is not None for area in areas], dtype=bool)
            self.outlines, self.index = AreaOutlines([area.shape for area in areas], is_hex), area_map.index
            columns = [CodedColumn.of(map(attrgetter(field), areas)) for field in _COLUMNS]
        self.terrain, self.owner, self.state, self.front = columns
        self.is_sea = self.terrain.among(SEA)
        self.is_town = self.terrain.among(PORT, CITY) & ~self.outlines.is_hex
        self.has_many_areas = np.count_nonzero(~self.outlines.is_hex) > _MANY_AREAS
        """Of areas that are not hexes."""
        self._masks: dict[int, AreaMask] = {}
        self.stacks_key: Hashable = area_map
        """Equal for maps on which stacks stand alike. Painting a hex does not move them."""
        if self.outlines.is_hex.all():
            moved = ((i, areas[i].at) for i in changed if base and areas[i].at != base.area_map.areas[i].at)
            sides = tuple(area_map.colours.items()), tuple(self.owner.words)
            self.stacks_key = self.outlines, area_map.width, area_map.height, sides, tuple(moved)

    @cached_property
    def places(self) -> list[int]:
        return [index for index, area in enumerate(self.area_map.areas) if area.place]

    @cached_property
    def usual_breadth(self) -> float:
        """That of a hex, or else of a middling piece of land."""
        land = self.outlines.breadths[~self.is_sea & ~self.is_town]
        return self.outlines.hex_breadth or float(np.median(land) if len(land) else self.area_map.width / 10)

    def centre(self, index: int, scale: float) -> Point:
        """In pixels from the map's origin."""
        x, y = self.area_map.areas[index].centre
        return x * scale, -y * scale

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
    def shores(self) -> AreaOutlines:
        return self.stretches(~self.is_open_sea, self.is_open_sea)

    def stretches(self, of: np.ndarray, beside: np.ndarray) -> AreaOutlines:
        return self.outlines.stretches(of & ~self.outlines.is_hex, beside, self.usual_breadth / 50)

    @cached_property
    def land(self) -> Coverage:
        return Coverage((0, 0, self.area_map.width, self.area_map.height), self.outlines.shapes[~self.is_sea])

    def mask(self, index: int) -> AreaMask:
        if index not in self._masks:
            outlines, area = self.outlines, self.area_map.areas[index]
            near = outlines.tree.query(area.shape) if area.is_sea else np.array([], dtype=int)
            smaller = outlines.breadths[near] < outlines.breadths[index]
            overlying = near[smaller | (self.is_open_sea[index] & ~self.is_sea[near])]
            self._masks[index] = AreaMask(area, outlines.shapes[overlying])
        return self._masks[index]

    def foreign_share(self, index: int, centres: np.ndarray, reach: np.ndarray) -> np.ndarray:
        """The share of a box about each centre that lies on land, other than this area's own."""
        own = 0 if self.is_sea[index] else self.mask(index).shares(centres, reach)
        return np.asarray((self.land.shares(centres, reach) - own).clip(0))


@lru_cache(maxsize=4)
def arrays_of(area_map: AreaMap) -> MapArrays:
    """Each stroke of the editor's brush makes a new map. They all share the first one's outlines."""
    base = _first_alike(_ByShapes(area_map))
    return base if base.area_map is area_map else MapArrays(area_map, base)


@dataclass(frozen=True)
class _ByShapes:
    """Two are equal if their areas have the same names and the very same shapes."""

    area_map: AreaMap

    def __hash__(self) -> int:
        return len(self.area_map.areas)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _ByShapes) or hash(self) != hash(other):
            return False
        ours, theirs = self.area_map.areas, other.area_map.areas
        pairs = compress(zip(ours, theirs, strict=True), map(is_not, ours, theirs))
        return all(a.shape is b.shape and a.name == b.name and a.cell == b.cell for a, b in pairs)


@lru_cache(maxsize=4)
def _first_alike(key: _ByShapes) -> MapArrays:
    return MapArrays(key.area_map)


def changed_areas(before: AreaMap, after: AreaMap) -> list[int]:
    """The indices at which two maps of the same shapes have different areas."""
    return list(compress(count(), map(is_not, before.areas, after.areas)))
