"""A picture of one of a map's tables, with nothing of its neighbours."""

from dataclasses import replace

from nappy.draw.common.view import View
from nappy.draw.table.figure import MapFigure
from nappy.engine.scene import Scene
from nappy.table.tabletop import Section

_RIM = 9


class OneTableFigure(MapFigure):
    def __init__(self, scene: Scene, table: Section, width: float, height: float, metric: bool) -> None:
        self._table = table
        own = replace(
            scene,
            markers=tuple(marker for marker in scene.markers if table.holds(marker.at)),
            notes=tuple(note for note in scene.notes if table.holds(note.at)),
            flags=tuple(flag for flag in scene.flags if table.holds(flag.at)),
        )
        super().__init__(own, table.bounds, width, height, metric)

    def view_within(self, width: float, height: float) -> View:
        west, south, east, north = self._table.bounds
        scale = View.fitting(self._table.bounds, max(width, 40), max(height, 40), _RIM).scale
        across, down = ((inches * scale + 2 * _RIM) for inches in (east - west, north - south))
        return View(scale, west - _RIM / scale, north + _RIM / scale, across, down)
