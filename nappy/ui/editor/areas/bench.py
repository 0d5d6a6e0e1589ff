"""The area map being edited. What is selected is known by its name."""

from collections.abc import Sequence

from shapely.geometry.base import BaseGeometry

from nappy.areas.atlas import Area, Atlas
from nappy.ui.editor.bench import Bench


class AreaBench(Bench[Atlas, str, BaseGeometry]):
    untitled = "My map"

    @staticmethod
    def shapes_of(map: Atlas) -> Sequence[BaseGeometry]:
        return [*(area.shape for area in map.areas), *(stroke.line for stroke in map.strokes)]

    @property
    def selection(self) -> list[Area]:
        return [self.map[name] for name in self.selected]
