"""The tools that work by a click: ports, links, towns, and where pieces stand."""

from collections.abc import Callable

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from nappy.areas.area_map import CITY, PORT, Area
from nappy.draw.common.palette import CARD, pen
from nappy.draw.common.paths import circle, polyline
from nappy.mapedit.areas.edits import stood
from nappy.mapedit.areas.links import toggled
from nappy.mapedit.areas.shapes import dotted
from nappy.mapedit.table.snapping import tidy
from nappy.ui.editor.areas.canvas import AreaEditorCanvas
from nappy.ui.editor.areas.tool import AreaTool
from nappy.ui.editor.fields import Choice
from nappy.ui.editor.sketch import CHOSEN, paint_handles, paint_tag
from nappy.ui.widgets.tool import Pointer

_PORT_PIXELS = 15


class PortTool(AreaTool):
    name, shortcut = "Port, city", "P"
    hint = "Click where it stands, and type its name. On the shore, a port is linked to both land and sea."

    def __init__(self, easel: AreaEditorCanvas, ask_name: Callable[[], object]) -> None:
        super().__init__(easel)
        self._ask_name = ask_name
        self.kind = Choice("Port or city", (PORT, CITY))

    def options(self) -> list[QWidget]:
        return [self.kind]

    def click(self, pointer: Pointer) -> None:
        kind, radius = self.kind.word, _PORT_PIXELS * self.pixel
        if self.bench.add(f"add a {kind}", lambda map: dotted(map, pointer.at, radius, kind)):
            self._ask_name()

    def paint(self, painter: QPainter) -> None:
        if self.pointer:
            painter.strokePath(
                circle(_PORT_PIXELS, *self.easel.view.pixel(self.pointer.at)), pen(CHOSEN, 1.4)
            )


class TownTool(AreaTool):
    name, shortcut = "Town", "T"
    hint = "Click a hex, type the name of its town and press Enter."

    def __init__(self, easel: AreaEditorCanvas, ask_name: Callable[[], object]) -> None:
        super().__init__(easel)
        self._ask_name = ask_name

    def click(self, pointer: Pointer) -> None:
        if area := self.under(pointer):
            self.bench.select([area.name])
            self._ask_name()


class LinkTool(AreaTool):
    name, shortcut = "Link", "L"
    hint = "Drag from one to another, or click both: that links them, or cuts the link that they have."

    def __init__(self, easel: AreaEditorCanvas) -> None:
        super().__init__(easel)
        self._start = ""

    def click(self, pointer: Pointer) -> None:
        if self._from:
            self.drop(pointer)
        else:
            self.grab(pointer)

    def grab(self, pointer: Pointer) -> bool:
        area = self.under(pointer)
        self._start, self.easel.shows_links = area.name if area else "", True
        return area is not None

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def drop(self, pointer: Pointer) -> None:
        start, end = self._from, self.under(pointer)
        self.cancel()
        if start and end and end is not start:
            words = "cut a link" if end.name in start.neighbours else "add a link"
            self.bench.change(words, lambda map: toggled(map, start.name, end.name))

    def cancel(self) -> bool:
        had, self._start = bool(self._start), ""
        return had

    @property
    def _from(self) -> Area | None:
        return self.bench.map.by_name.get(self._start)

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        view, start, end = self.easel.view, self._from, self.under(self.pointer)
        if start and self.pointer:
            line = polyline(map(view.pixel, (start.centre, self.pointer.at)))
            painter.strokePath(line, pen(CARD, 4))
            painter.strokePath(line, pen(CHOSEN, 2))
            if end and end is not start:
                act = "Cut the link from" if end.name in start.neighbours else "Link"
                paint_tag(painter, view, self.pointer.pixel, f"{act} {start.title} to {end.title}")


class StandTool(AreaTool):
    name, shortcut = "Pieces", "D"
    hint = (
        "Click where an area's pieces are to stand. To put them outside it, drag from the area to the spot."
    )

    def __init__(self, easel: AreaEditorCanvas) -> None:
        super().__init__(easel)
        self._held: Area | None = None

    def click(self, pointer: Pointer) -> None:
        self.grab(pointer)
        self.drop(pointer)

    def grab(self, pointer: Pointer) -> bool:
        self._held = self.under(pointer)
        return self._held is not None

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def drop(self, pointer: Pointer) -> None:
        area, self._held, map = self._held, None, self.bench.map
        if area:
            x, y = tidy(pointer.at)
            at = min(max(x, 0), map.width), min(max(y, 0), map.height)
            self.bench.change("move where pieces stand", lambda _: stood(map, area.name, at), [area.name])

    def cancel(self) -> bool:
        had, self._held = self._held is not None, None
        return had

    def paint(self, painter: QPainter) -> None:
        if self.pointer and (area := self._held or self.under(self.pointer)):
            self.outline(painter, area.shape, 0.6)
            paint_handles(painter, self.easel.view, [self.pointer.at if self._held else area.centre], 9)
