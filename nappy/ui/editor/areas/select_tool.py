"""Selecting areas, and pulling at their borders."""

from typing import NamedTuple

import shapely
from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter

from nappy.engine.area_scene import AreaScene
from nappy.mapedit.areas.corners import corner_moved, corner_removed, pulled, rings, sharing, snapped
from nappy.mapedit.areas.outlines import Shape
from nappy.mapedit.common import Snap
from nappy.plane import Bounds, Point
from nappy.ui.editor.areas.tool import AreaEditTool
from nappy.ui.editor.common.painting import Handles, paint_snap
from nappy.ui.editor.common.tools import SelectionTool
from nappy.ui.widgets.tool import Pointer


class _Corner(NamedTuple):
    at: Point
    shapes: dict[str, Shape]
    """Of the areas that share it."""


class BorderSelectTool(SelectionTool[AreaScene], AreaEditTool):
    hint = (
        "Click to select; Shift+click adds, Shift+drag takes a box. Drag a square or a dot to move a border."
    )

    def key_at(self, pointer: Pointer) -> str | None:
        return self.name_at(pointer)

    def keys_within(self, bounds: Bounds) -> list[str]:
        area_map = self.document.map
        inside = area_map.tree.query(shapely.box(*bounds), "contains")
        return [area_map.areas[index].name for index in sorted(inside)]

    def double_click(self, pointer: Pointer) -> None:
        if at := self.handles().corner_at(pointer.at):
            name = self.document.selected[0]
            self.document.change("remove a point", lambda map: corner_removed(map, name, at))

    def right_click(self, pointer: Pointer, on_screen: QPoint) -> None:
        if name := self.key_at(pointer):
            if name not in self.document.selected:
                self.document.select([name])
            self.show_menu(on_screen, self.menu_entries(pointer.at))

    def take_hold(self, pointer: Pointer) -> _Corner | None:
        at = self.handles().at(pointer.at)
        return _Corner(at, sharing(self.document.map, self.document.selected[0], at)) if at else None

    def release(self, held: _Corner, pointer: Pointer) -> None:
        name, to = self.document.selected[0], self._aim(held, pointer).at
        self.document.change("move a border", lambda map: corner_moved(map, name, held.at, to))

    def paint(self, painter: QPainter) -> None:
        if isinstance(self.held, _Corner) and self.pointer:
            snap = self._aim(self.held, self.pointer)
            for shape in pulled(self.document.map, self.held.shapes, self.held.at, snap.at).values():
                self.outline(painter, shape)
            paint_snap(painter, self.canvas.view, snap)
        elif self.held:
            self.paint_box(painter)
        else:
            super().paint(painter)
            self.handles().paint(painter, self.pointer)

    def _aim(self, held: _Corner, pointer: Pointer) -> Snap:
        return snapped(self.document.map, pointer.at, 0 if pointer.unsnapped else self.reach, held.shapes)

    def handles(self) -> Handles:
        document = self.document
        area = document.selection[0] if len(document.selected) == 1 else None
        return Handles(rings(area.shape) if area and not area.cell else [], self.canvas.view)
