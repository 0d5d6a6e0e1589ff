"""Selecting areas, and pulling at their borders."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu
from shapely import LineString

from nappy.mapedit.areas.corners import corner_moved, corner_removed, pulled, rings, sharing, snapped
from nappy.mapedit.areas.outlines import Shape
from nappy.mapedit.table.snapping import Snap
from nappy.plane import Point
from nappy.ui.editor.areas.canvas import AreaEditorCanvas
from nappy.ui.editor.areas.tool import AreaTool
from nappy.ui.editor.handles import Handles, paint_box
from nappy.ui.editor.sketch import paint_snap
from nappy.ui.widgets.tool import Pointer


class SelectTool(AreaTool):
    name, shortcut, cursor = "Select", "S", Qt.CursorShape.ArrowCursor
    hint = (
        "Click to select; Shift+click adds, Shift+drag takes a box. Drag a square or a dot to move a border."
    )

    def __init__(self, easel: AreaEditorCanvas, fill_menu: Callable[[QMenu], object]) -> None:
        super().__init__(easel)
        self._fill_menu = fill_menu
        self._held: tuple[Point, dict[str, Shape]] | None = None
        """The point being pulled, and the areas that share it."""
        self._box_from: Pointer | None = None

    def click(self, pointer: Pointer) -> None:
        area, selected = self.under(pointer), self.bench.selected
        if pointer.adding and area:
            others = [name for name in selected if name != area.name]
            self.bench.select(others if area.name in selected else [*others, area.name])
        elif not (pointer.adding or self._handles().corner_at(pointer.at)):
            self.bench.select([area.name] if area else [])

    def double_click(self, pointer: Pointer) -> None:
        if at := self._handles().corner_at(pointer.at):
            self.bench.change("remove a point", lambda map: corner_removed(map, self.bench.selected[0], at))

    def right_click(self, pointer: Pointer, on_screen: QPoint) -> None:
        if (area := self.under(pointer)) is None:
            return
        if area.name not in self.bench.selected:
            self.bench.select([area.name])
        menu = QMenu(self.easel)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill_menu(menu)
        menu.popup(on_screen)

    def grab(self, pointer: Pointer) -> bool:
        if pointer.adding:
            self._box_from = pointer
        elif at := self._handles().at(pointer.at):
            self._held = at, sharing(self.bench.map, self.bench.selected[0], at)
        return bool(self._held or self._box_from)

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def drop(self, pointer: Pointer) -> None:
        bench, held, box_from, to = self.bench, self._held, self._box_from, self._aim(pointer).at
        self.cancel()
        if box_from:
            inside = bench.map.tree.query(LineString([box_from.at, pointer.at]).envelope, "contains")
            bench.select([*bench.selected, *(bench.map.areas[index].name for index in sorted(inside))])
        elif held:
            bench.change("move a border", lambda map: corner_moved(map, bench.selected[0], held[0], to))

    def cancel(self) -> bool:
        had = bool(self._held or self._box_from)
        self._held = self._box_from = None
        return had

    def paint(self, painter: QPainter) -> None:
        view, pointer = self.easel.view, self.pointer
        if self._box_from and pointer:
            paint_box(painter, view, self._box_from, pointer)
        elif self._held and pointer:
            (at, shapes), snap = self._held, self._aim(pointer)
            for shape in pulled(self.bench.map, shapes, at, snap.at).values():
                self.outline(painter, shape)
            paint_snap(painter, view, snap)
        else:
            super().paint(painter)
            self._handles().paint(painter, pointer)

    def _aim(self, pointer: Pointer) -> Snap:
        moving = self._held[1] if self._held else ()
        return snapped(self.bench.map, pointer.at, 0 if pointer.unsnapped else self.reach, moving)

    def _handles(self) -> Handles:
        bench = self.bench
        area = bench.selection[0] if len(bench.selected) == 1 else None
        return Handles(rings(area.shape) if area and not area.cell else [], self.easel.view)
