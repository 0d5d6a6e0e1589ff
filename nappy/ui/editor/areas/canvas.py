"""The area editor's canvas: the map, its links, and paint that the ground does not show yet."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtGui import QPainter, QPainterPath

from nappy.areas.area_map import Area, AreaMap
from nappy.draw.common.palette import saved, tint
from nappy.draw.common.stamps import CachedLayer
from nappy.engine.area_scene import AreaScene, Light
from nappy.ui.areas.canvas import AreaCanvas
from nappy.ui.editor.areas.document import AreaDocument
from nappy.ui.editor.areas.link_lines import LinkLines
from nappy.ui.editor.sketch import CHOSEN, paint_findings


@dataclass
class Daub:
    """A stroke of the brush, in the map's units."""

    path: QPainterPath
    colour: str = CHOSEN

    def paint(self, painter: QPainter, easel: AreaCanvas) -> None:
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setTransform(easel.view.transform(), combine=True)
            painter.fillPath(self.path, tint(self.colour, 0.5))


class AreaEditorCanvas(AreaCanvas):
    rim = 24

    def __init__(self, bench: AreaDocument) -> None:
        super().__init__(AreaScene(bench.map))
        self.bench = bench
        self.shows_key, self.shows_links = False, True
        self.links = LinkLines()
        self.wet: list[Daub] = []
        self._coloured_by = "owner"
        self._laid: tuple[AreaMap, bool, str] = bench.map, True, self._coloured_by
        self._recoloured: dict[str, tuple[Area, Area]] = {}
        self._link_sheet = CachedLayer()
        bench.changed.connect(self._follow)
        bench.tried.connect(self.update)

    def toggle_links(self) -> None:
        self.shows_links = not self.shows_links
        self.update()

    def colour_by(self, trait: str) -> None:
        """States and fronts are usually only lines, which is too little to paint them by."""
        if trait != self._coloured_by:
            self._coloured_by, self._recoloured = trait, {}
            self._follow()

    def _follow(self) -> None:
        bench, shown = self.bench, self.scene.area_map
        if (wanted := (bench.map, bench.shows_picture, self._coloured_by)) != self._laid:
            self._laid, shown = wanted, bench.map
            if self._coloured_by != "owner":
                shown = replace(shown, areas=tuple(map(self._recolour, shown.areas)), colours={})
            if not bench.shows_picture:
                shown = replace(shown, underlay=None)
        lights = (Light(frozenset(bench.selected), "chosen"),) if bench.selected else ()
        self.show_scene(AreaScene(shown, lights=lights))

    def _recolour(self, area: Area) -> Area:
        known = self._recoloured.get(area.name)
        if known is None or known[0] is not area:
            known = self._recoloured[area.name] = area, replace(area, owner=getattr(area, self._coloured_by))
        return known[1]

    def paint_over(self, painter: QPainter) -> None:
        view = self.view
        if self.painted_ground and self.painted_ground.area_map is self.scene.area_map:
            self.wet.clear()
        for daub in self.wet:
            daub.paint(painter, self)
        if self.shows_links and self.links.any:
            self._link_sheet.paint(painter, view, self.links, partial(self.links.paint, view=view))
        with saved(painter):
            super().paint_over(painter)
            paint_findings(painter, view, self.bench.findings)
