"""Selecting, moving and reshaping."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu
from shapely import LineString, MultiLineString

from nappy.mapedit.table.edits import changed
from nappy.mapedit.table.features import Feature, Ref, nearest_point
from nappy.mapedit.table.points import point_added, point_removed, strands, welded
from nappy.mapedit.table.snapping import Snap, finder
from nappy.plane import Caption, Point
from nappy.table.tabletop import Place, Section, Tabletop
from nappy.ui.editor.canvas import EditorCanvas
from nappy.ui.editor.drags import Slide, Tug
from nappy.ui.editor.handles import Handles, paint_box
from nappy.ui.editor.map_tool import MapTool
from nappy.ui.editor.sketch import highlight, paint_snap
from nappy.ui.widgets.tool import Pointer


class SelectTool(MapTool):
    name, shortcut, cursor = "Select", "S", Qt.CursorShape.ArrowCursor
    hint = "Drag a thing to move it, a square to reshape it, a dot to add a point. Shift+drag selects a box."

    def __init__(self, easel: EditorCanvas, fill_menu: Callable[[QMenu, Point], object]) -> None:
        super().__init__(easel)
        self._fill_menu = fill_menu
        self._drag: Slide | Tug | None = None
        self._snap: Snap | None = None
        self._box_from: Pointer | None = None

    def click(self, pointer: Pointer) -> None:
        ref, selected = self._under(pointer), self.bench.selected
        if pointer.adding:
            others = [other for other in selected if other != ref]
            self.bench.select([*others, ref] if ref and ref not in selected else others)
        elif not self._handles().corner_at(pointer.at):
            self.bench.select([ref] if ref else [])

    def double_click(self, pointer: Pointer) -> None:
        if choice := self._point_choice(pointer):
            choice[1]()

    def right_click(self, pointer: Pointer, on_screen: QPoint) -> None:
        if self._under(pointer) not in self.bench.selected:
            self.click(pointer)
        menu = QMenu(self.easel)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if choice := self._point_choice(pointer):
            menu.addAction(choice[0]).triggered.connect(lambda: choice[1]())
            menu.addSeparator()
        self._fill_menu(menu, pointer.at)
        menu.popup(on_screen)

    def grab(self, pointer: Pointer) -> bool:
        bench, ref = self.bench, self._under(pointer)
        handles = self._handles()
        if pointer.adding:
            self._box_from = pointer
        elif at := handles.at(pointer.at):
            self._drag = Tug(self, pointer, bench.selected[0], at, new=at not in handles.corners)
        elif ref:
            if ref not in bench.selected:
                bench.select([ref])
            place = ref.on(bench.map)
            alone = len(bench.selected) == 1
            self._drag = (
                Tug(self, pointer, ref, place.at)
                if isinstance(place, Place) and alone
                else Slide(self, pointer)
            )
        return bool(self._drag or self._box_from)

    def drag(self, pointer: Pointer) -> None:
        if self._drag:
            changes, self._snap = self._drag.to(pointer)
            self.bench.preview(changes)
        self.hover(pointer)

    def drop(self, pointer: Pointer) -> None:
        drag, box_from = self._drag, self._box_from
        self._drag = self._box_from = self._snap = None
        if box_from:
            inside = finder(self.bench.map).within(LineString([box_from.at, pointer.at]).bounds)
            self.bench.select([*self.bench.selected, *inside])
        elif drag:
            changes, snap = drag.to(pointer)

            def edit(table: Tabletop) -> Tabletop:
                joins = snap.onto and drag.shelf in ("roads", "rivers")
                return (
                    welded(changed(table, changes), drag.shelf, [snap.at])
                    if joins
                    else changed(table, changes)
                )

            self.bench.change(drag.words, edit)

    def cancel(self) -> bool:
        had = bool(self._drag or self._box_from)
        self._drag = self._box_from = self._snap = None
        self.bench.preview({})
        return had

    def paint(self, painter: QPainter) -> None:
        view, pointer = self.easel.view, self.pointer
        handles, idle = self._handles(), not (self._drag or self._box_from)
        if self._box_from and pointer:
            paint_box(painter, view, self._box_from, pointer)
        elif pointer and idle and not handles.at(pointer.at) and (ref := self._under(pointer)):
            highlight(painter, view, ref.on(self.bench.map), 0.45)
        handles.paint(painter, pointer if idle else None)
        if self._snap:
            paint_snap(painter, view, self._snap)

    def _under(self, pointer: Pointer) -> Ref | None:
        return finder(self.bench.map).at(pointer.at, self.reach * 0.7)

    def _shaped(self) -> Feature | None:
        """The one selected feature, if it has a shape to change."""
        bench = self.bench
        if len(bench.selected) != 1:
            return None
        feature = bench.trial.get(bench.selected[0], bench.selection[0])
        return None if isinstance(feature, Place | Caption) else feature

    def _handles(self) -> Handles:
        feature = self._shaped()
        return Handles(strands(feature) if feature else (), self.easel.view, not isinstance(feature, Section))

    def _point_choice(self, pointer: Pointer) -> tuple[str, Callable[[], object]] | None:
        """To remove the point that is there, or else to add one."""
        feature = self._shaped()
        if feature is None or isinstance(feature, Section):
            return None
        if at := self._handles().corner_at(pointer.at):
            return "Remove this point", partial(self._reshape, "remove a point", point_removed, at)
        foot = nearest_point(MultiLineString(strands(feature)), pointer.at)
        if math.dist(foot, pointer.at) > self.reach:
            return None
        return "Add a point here", partial(self._reshape, "add a point", point_added, foot)

    def _reshape(self, words: str, how: Callable[[Feature, Point], Feature], at: Point) -> None:
        ref = self.bench.selected[0]
        self.bench.change(words, lambda table: changed(table, {ref: how(ref.on(table), at)}))
