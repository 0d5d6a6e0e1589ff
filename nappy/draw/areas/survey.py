"""What drawing needs to know of an atlas, worked out once."""

from collections import deque
from collections.abc import Iterable
from functools import cached_property, lru_cache
from operator import attrgetter

import numpy as np
import shapely

from nappy.areas.atlas import CITY, PORT, SEA, Atlas
from nappy.draw.areas.footing import Footing
from nappy.draw.areas.outlines import Outlines

_MOST_PIXELS = 60_000
"""Along a map, however far it is zoomed."""


class Column:
    """A word for each area, such as its owner, as numbers that can be compared all at once."""

    def __init__(self, words: Iterable[str]) -> None:
        listed = list(words)
        self.words = sorted(set(listed))
        numbers = {word: number for number, word in enumerate(self.words)}
        self.codes = np.fromiter(map(numbers.__getitem__, listed), dtype=int, count=len(listed))

    def __getitem__(self, index: int) -> str:
        return self.words[int(self.codes[index])]

    def among(self, *words: str) -> np.ndarray:
        return np.asarray(np.array([word in words for word in self.words], dtype=bool)[self.codes])


class Survey:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self.outlines = _outlines_of(atlas)
        self.terrain, self.state, self.front = (
            Column(map(attrgetter(field), atlas.areas)) for field in ("terrain", "state", "front")
        )
        self.is_sea = self.terrain.among(SEA)
        self.is_town = self.terrain.among(PORT, CITY) & ~self.outlines.is_hex
        self._footings: dict[int, Footing] = {}

    @cached_property
    def index(self) -> dict[str, int]:
        return {area.name: index for index, area in enumerate(self.atlas.areas)}

    @cached_property
    def places(self) -> list[int]:
        return [index for index, area in enumerate(self.atlas.areas) if area.place]

    @cached_property
    def usual_breadth(self) -> float:
        """That of a hex, or else of a middling piece of land."""
        land = self.outlines.breadths[~self.is_sea & ~self.is_town]
        return self.outlines.hex_breadth or float(np.median(land) if len(land) else self.atlas.width / 10)

    @cached_property
    def closest(self) -> float:
        """The pixels to a unit at which a hex, or the smallest area, is comfortably large."""
        breadths = self.outlines.breadths[~self.is_town]
        smallest = max(float(breadths.min()) if len(breadths) else 0, self.usual_breadth / 6)
        scale = 220 / (self.outlines.hex_breadth or smallest)
        longest = max(self.atlas.width, self.atlas.height)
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
    def is_near_sea(self) -> np.ndarray:
        near = np.zeros_like(self.is_sea)
        if self.is_open_sea.any():
            near[self.outlines.tree.query(self.outlines.shapes[self.is_open_sea])[1]] = True
        return near

    def footing(self, index: int) -> Footing:
        if index not in self._footings:
            outlines, area = self.outlines, self.atlas.areas[index]
            near = outlines.tree.query(area.shape) if area.is_sea else np.array([], dtype=int)
            islands = outlines.shapes[near[outlines.breadths[near] < outlines.breadths[index]]]
            self._footings[index] = Footing(area, islands)
        return self._footings[index]


@lru_cache(maxsize=4)
def survey_of(atlas: Atlas) -> Survey:
    return Survey(atlas)


_recent: deque[Outlines] = deque(maxlen=3)


def _outlines_of(atlas: Atlas) -> Outlines:
    """Each stroke of the editor's brush makes a new atlas of the very same shapes."""
    shapes = [area.shape for area in atlas.areas]
    is_hex = np.array([area.cell is not None for area in atlas.areas], dtype=bool)
    outlines = next((known for known in tuple(_recent) if known.are(shapes, is_hex)), None)
    if outlines is None:
        _recent.append(outlines := Outlines(shapes, is_hex))
    return outlines
