"""The check of an area map, and its links, worked out afresh after every change."""

from functools import partial

from nappy.draw.areas.map_arrays import arrays_of
from nappy.mapedit.areas.check import check
from nappy.mapedit.common import Finding
from nappy.ui.editor.areas.canvas import AreaEditorCanvas, LinkLines
from nappy.ui.editor.areas.document import AreaDocument
from nappy.ui.editor.common.panels import CheckPanel


class AreaCheckPanel(CheckPanel):
    _canvas: AreaEditorCanvas
    _document: AreaDocument

    @property
    def close_up(self) -> float:
        area_map = self._document.map
        return min(arrays_of(area_map).usual_breadth * (6 if area_map.grid else 2), area_map.height / 2)

    def job(self) -> partial[tuple[list[Finding], LinkLines]]:
        return partial(lambda area_map: (check(area_map), LinkLines.of(area_map)), self._document.map)

    def show_extra(self, extra: LinkLines) -> None:
        self._canvas.links = extra
