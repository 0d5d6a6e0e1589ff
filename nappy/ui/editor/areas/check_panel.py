"""The check of an area map, and its links, worked out afresh after every change."""

from nappy.areas.area_map import AreaMap
from nappy.draw.areas.map_arrays import arrays_of
from nappy.mapedit.areas.check import check
from nappy.mapedit.table.check import Finding
from nappy.ui.editor.areas.canvas import AreaEditorCanvas
from nappy.ui.editor.areas.link_lines import LinkLines
from nappy.ui.editor.check_panel import CheckList


class AreaCheck(CheckList):
    def __init__(self, easel: AreaEditorCanvas) -> None:
        super().__init__(easel, easel.bench)
        self._easel = easel
        self._asked: AreaMap | None = None
        easel.bench.changed.connect(self._ask)
        self._ask()

    @property
    def close_up(self) -> float:
        area_map = self._easel.bench.map
        return min(arrays_of(area_map).usual_breadth * (6 if area_map.grid else 2), area_map.height / 2)

    def _ask(self) -> None:
        if (area_map := self._easel.bench.map) is not self._asked:
            self._asked = area_map
            self.worker.run_latest(lambda: (area_map, check(area_map), LinkLines.of(area_map)), self._show)

    def _show(self, result: tuple[AreaMap, list[Finding], LinkLines]) -> None:
        area_map, findings, self._easel.links = result
        self._list_findings(area_map, findings)
