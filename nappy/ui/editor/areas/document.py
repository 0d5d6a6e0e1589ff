"""The area map being edited. What is selected is known by its name."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from shapely.geometry.base import BaseGeometry

from nappy.areas.area_map import Area, AreaMap
from nappy.areas.hexes import Cell
from nappy.mapedit.areas.shapes import merged
from nappy.ui.editor.common.document import MapDocument


@lru_cache(maxsize=1)
def _hexes(area_map: AreaMap) -> dict[Cell, Area]:
    return {area.cell: area for area in area_map.areas if area.cell}


class AreaDocument(MapDocument[AreaMap, str]):
    untitled = "My map"

    @staticmethod
    def shapes_of(map: AreaMap) -> Sequence[BaseGeometry]:
        return [*(area.shape for area in map.areas), *(stroke.line for stroke in map.strokes)]

    @staticmethod
    def keys_of(map: AreaMap) -> Iterable[str]:
        return map.by_name

    @property
    def selection(self) -> list[Area]:
        return [self.map[name] for name in self.selected]

    @property
    def hexes(self) -> dict[Cell, Area]:
        return _hexes(self.map)

    @property
    def can_merge(self) -> bool:
        return len(self.selected) > 1 and not any(area.cell for area in self.selection)

    def merge(self) -> None:
        self.change("merge", lambda map: merged(map, self.selected), self.selected[:1])
