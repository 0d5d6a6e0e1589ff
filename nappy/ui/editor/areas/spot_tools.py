"""The tools that work by a click: ports, links, towns, and where pieces stand."""

from PySide6.QtGui import QPainter

from nappy.areas.area_map import CITY, PORT, Area
from nappy.draw.common.palette import CARD, pen
from nappy.draw.common.paths import circle, polyline
from nappy.mapedit.areas.edits import stand_moved
from nappy.mapedit.areas.links import toggled
from nappy.mapedit.areas.shapes import dot_added
from nappy.mapedit.common import on_map
from nappy.ui.editor.areas.canvas import AreaEditorCanvas
from nappy.ui.editor.areas.tool import AreaEditTool
from nappy.ui.editor.common.fields import WordChoice
from nappy.ui.editor.common.painting import SELECTED, paint_handles, paint_tag
from nappy.ui.widgets.tool import Pointer

_PORT_PIXELS = 15


class PortTool(AreaEditTool):
    name, shortcut = "Port, city", "P"
    hint = "Click where it stands, and type its name. On the shore, a port is linked to both land and sea."

    def __init__(self, canvas: AreaEditorCanvas) -> None:
        super().__init__(canvas)
        self.kind = WordChoice("Port or city", (PORT, CITY))
        self.options = [self.kind]

    def click(self, pointer: Pointer) -> None:
        kind, radius = self.kind.word, _PORT_PIXELS * self.pixel
        self.document.add(f"add a {kind}", lambda map: dot_added(map, pointer.at, radius, kind), named=True)

    def paint(self, painter: QPainter) -> None:
        if self.pointer:
            painter.strokePath(
                circle(_PORT_PIXELS, *self.canvas.view.pixel(self.pointer.at)), pen(SELECTED, 1.4)
            )


class TownTool(AreaEditTool):
    name, shortcut = "Town", "T"
    hint = "Click a hex, type the name of its town and press Enter."

    def click(self, pointer: Pointer) -> None:
        if area := self.under(pointer):
            self.document.select([area.name])
            self.document.name_wanted.emit()


class LinkTool(AreaEditTool):
    name, shortcut = "Link", "L"
    hint = "Drag from one to another, or click both: that links them, or cuts the link that they have."

    def click(self, pointer: Pointer) -> None:
        if self.held in self.document.map.by_name:
            self.drop(pointer)
        else:
            self.grab(pointer)

    def take_hold(self, pointer: Pointer) -> str | None:
        self.canvas.shows_links = True
        return self.name_at(pointer)

    def release(self, held: str, pointer: Pointer) -> None:
        start, end = self.document.map.by_name.get(held), self.under(pointer)
        if start and end and end is not start:
            words = "cut a link" if end.name in start.neighbours else "add a link"
            self.document.change(words, lambda map: toggled(map, held, end.name))

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        view, start, end = (
            self.canvas.view,
            self.document.map.by_name.get(self.held),
            self.under(self.pointer),
        )
        if start and self.pointer:
            line = polyline(map(view.pixel, (start.centre, self.pointer.at)))
            painter.strokePath(line, pen(CARD, 4))
            painter.strokePath(line, pen(SELECTED, 2))
            if end and end is not start:
                act = "Cut the link from" if end.name in start.neighbours else "Link"
                paint_tag(painter, view, self.pointer.pixel, f"{act} {start.title} to {end.title}")


class StandTool(AreaEditTool):
    name, shortcut = "Pieces", "D"
    hint = (
        "Click where an area's pieces are to stand. To put them outside it, drag from the area to the spot."
    )

    def take_hold(self, pointer: Pointer) -> Area | None:
        return self.under(pointer)

    def release(self, held: Area, pointer: Pointer) -> None:
        name, at = held.name, on_map(self.document.map, pointer.at)
        self.document.change("move where pieces stand", lambda map: stand_moved(map, name, at), [name])

    def paint(self, painter: QPainter) -> None:
        if self.pointer and (area := self.held or self.under(self.pointer)):
            self.outline(painter, area.shape, 0.6)
            paint_handles(painter, self.canvas.view, [self.pointer.at if self.held else area.centre], 9)
