"""The check of an area map, and its links, worked out afresh after every change."""

from nappy.areas.atlas import Atlas
from nappy.drafting.areas.check import check
from nappy.drafting.check import Finding
from nappy.draw.areas.survey import survey_of
from nappy.ui.editor.areas.easel import AreaEasel
from nappy.ui.editor.areas.link_lines import LinkLines
from nappy.ui.editor.check_panel import CheckList


class AreaCheck(CheckList):
    def __init__(self, easel: AreaEasel) -> None:
        super().__init__(easel, easel.bench)
        self._easel = easel
        self._asked: Atlas | None = None
        easel.bench.changed.connect(self._ask)
        self._ask()

    @property
    def close_up(self) -> float:
        atlas = self._easel.bench.map
        return min(survey_of(atlas).usual_breadth * (6 if atlas.grid else 2), atlas.height / 2)

    def _ask(self) -> None:
        if (atlas := self._easel.bench.map) is not self._asked:
            self._asked = atlas
            self.lane.run_latest(lambda: (atlas, check(atlas), LinkLines.of(atlas)), self._show)

    def _show(self, result: tuple[Atlas, list[Finding], LinkLines]) -> None:
        atlas, findings, self._easel.links = result
        self._list_findings(atlas, findings)
