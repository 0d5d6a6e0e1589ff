"""The editor of an area map or a hex map."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QMenu

from nappy.areas.area_map import LAND
from nappy.engine.words import suggestion
from nappy.mapedit.areas.edits import removed, stood
from nappy.mapedit.areas.links import uncorrected
from nappy.plane import Point
from nappy.ui.editor.areas.boxes import PaintBox
from nappy.ui.editor.areas.canvas import AreaEditorCanvas
from nappy.ui.editor.areas.check_panel import AreaCheck
from nappy.ui.editor.areas.document import AreaDocument
from nappy.ui.editor.areas.inspector import Inspector
from nappy.ui.editor.areas.line_tools import DrawTool, GrowTool, SplitTool
from nappy.ui.editor.areas.map_panel import MapPanel
from nappy.ui.editor.areas.paint_tools import Brush, Fill, HexTool, SizeBox
from nappy.ui.editor.areas.select_tool import SelectTool
from nappy.ui.editor.areas.spot_tools import LinkTool, PortTool, StandTool, TownTool
from nappy.ui.editor.areas.tool import AreaTool
from nappy.ui.editor.page import EditorPage
from nappy.ui.widgets.basics import holding, row


class AreaEditor(EditorPage):
    manual = "area-editor.md"
    mouse = (
        ("Click, click, double-click", "Draw an outline or a line point by point"),
        ("Drag with a drawing tool", "Draw freehand"),
        ("Alt", "Stop snapping; with Brush or Fill, pick up what is there"),
        ("Drag a square, or a dot", "Move a point of a border, or add one"),
        ("Double-click a square", "Remove that point"),
        ("Shift+click, Shift+drag", "Select another, or all in a box"),
        ("Space+drag, arrow keys", "Pan; so do two fingers and the middle button"),
        ("Wheel or pinch", "Zoom about the pointer"),
    )
    bench: AreaDocument
    canvas: AreaEditorCanvas

    def __init__(self, bench: AreaDocument) -> None:
        easel = AreaEditorCanvas(bench)
        super().__init__(bench, easel)
        self.inspector, self.whole, self.check = Inspector(bench), MapPanel(bench), AreaCheck(easel)
        self.pot, self.brush_size = PaintBox(bench), SizeBox()
        self.select = select = SelectTool(easel, self._fill_menu)
        self.draw, link = DrawTool(easel, self.ask_name), LinkTool(easel)
        self.brush = Brush(easel, self.brush_size, self.pot)
        self._painting: list[AreaTool] = [self.brush, Fill(easel, self.pot)]
        families: list[list[AreaTool]]
        if bench.map.grid:
            town, self.hexes = TownTool(easel, self.ask_name), HexTool(easel, self.brush_size)
            families = [[select], [*self._painting, town], [self.hexes, self.draw, link]]
        else:
            shaping = [GrowTool(easel), SplitTool(easel, self.ask_name)]
            drawing = [self.draw, PortTool(easel, self.ask_name), *shaping]
            families = [[select], drawing, [link, StandTool(easel)], self._painting]
        self.go_to = QLineEdit(placeholderText="Go to a hex or a town" if bench.map.grid else "Go to an area")
        self.go_to.setAccessibleName("Go to")
        self.go_to.returnPressed.connect(self._go)
        for signal in (self.inspector.named, self.pot.entered):
            signal.connect(easel.setFocus)
        for signal in (self.pot.changed, self.refreshed):
            signal.connect(self._colour_the_map)
        tabs = {"The map": self.whole, "Selected": self.inspector}
        self.fit_out(families, tabs, 370, holding(row(self.go_to, margin=4)))

    def delete_selected(self) -> None:
        self.bench.change("delete", lambda map: removed(map, self.bench.selected), select=())

    def ask_name(self) -> None:
        if len(self.bench.selected) == 1:
            self.tabs.setCurrentIndex(1)
            self.inspector.ask_name()

    def ask_where_to(self) -> None:
        self.go_to.setFocus()
        self.go_to.selectAll()

    def relink(self) -> None:
        self.bench.change("link by the borders", lambda map: uncorrected(map, set(self.bench.selected)))

    def centre_pieces(self) -> None:
        self.bench.change("move where pieces stand", lambda map: stood(map, self.bench.selected[0], None))

    def can_centre_pieces(self) -> bool:
        return len(self.bench.selected) == 1 and self.bench.selection[0].at is not None

    def point_at(self, at: Point | None) -> None:
        area = self.bench.map.area_at(at) if at else None
        facts = (area.title, area.terrain, area.owner, area.state, area.front) if area else ()
        self.pointer.setText(" · ".join(fact[:40] for fact in facts if fact not in ("", LAND)))

    def _colour_the_map(self) -> None:
        trait = self.pot.trait.word if self.tool in self._painting else ""
        self.canvas.colour_by(trait if trait in ("state", "front") else "owner")

    def _go(self) -> None:
        area_map, words = self.bench.map, self.go_to.text().strip()
        if (area := area_map.called(words)) is None:
            names = (name for area in area_map.areas for name in (area.name, area.place) if name)
            near = suggestion(words, names, most=0) or "."
            self.bench.notices.warn(
                f"There is no {'hex or town' if area_map.grid else 'area'} {words!r}{near}"
            )
            return
        self.bench.notices.clear()
        self.bench.select([area.name])
        if area.cell:
            self.canvas.close_up(area)
        else:
            self.canvas.frame(area.shape.envelope.buffer(self.check.close_up).bounds, margin=0)
        self.canvas.setFocus()

    def _fill_menu(self, menu: QMenu) -> None:
        entries: list[tuple[str, Callable[[], object], bool]] = [
            ("Rename", self.ask_name, len(self.bench.selected) == 1),
            ("Merge", self.bench.merge, self.bench.can_merge),
            ("Link by the borders alone", self.relink, True),
            ("Put the pieces in the middle", self.centre_pieces, self.can_centre_pieces()),
            ("Delete", self.delete, True),
        ]
        for words, act, offered in entries:
            if offered:
                menu.addAction(words).triggered.connect(lambda _, act=act: act())
