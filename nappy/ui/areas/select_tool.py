"""Picking pieces up and putting them down. A drag shows where they may go, and what would follow."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu

from nappy.area_game.scene import scene
from nappy.areas.tracing import Way
from nappy.draw.areas.counters import counter_image
from nappy.engine.area_scene import AreaScene, Counter, Light, Trail
from nappy.engine.order import Order
from nappy.engine.words import few
from nappy.errors import NappyError
from nappy.ui.areas.canvas import AreaCanvas
from nappy.ui.areas.selection import Selection
from nappy.ui.play.client import GameClient
from nappy.ui.play.status_line import StatusLine
from nappy.ui.widgets.tool import Pointer, Tool

_DRAGGED_PIXELS = 32


class ToolScreen(Protocol):
    """What the tool needs of `AreaScreen`, which makes it."""

    client: GameClient[Any]
    canvas: AreaCanvas
    selection: Selection
    status: StatusLine

    @property
    def position(self) -> Any: ...
    def drop_orders(self, pieces: Sequence[Any], to: str, onto: Counter | None) -> Sequence[Order]: ...
    def move_selection(self, to: str) -> None: ...
    def fill_menu(self, menu: QMenu, for_pieces: bool, area: str) -> None: ...


class AreaSelectTool(Tool[AreaScene]):
    name, shortcut = "Select", "S"
    hint = "Drag a piece to move it. Click a piece or an area to see it; right-click for its orders."

    def __init__(self, screen: ToolScreen) -> None:
        self._screen, self._canvas, self._selection = screen, screen.canvas, screen.selection
        self._held: Counter | None = None
        self._onto: Counter | None = None
        self._pixel, self._over, self._legal = QPointF(), "", True
        self._reach: dict[str, Way] = {}
        self._supply: tuple[Trail, ...] | None = None
        screen.selection.changed.connect(self._find_reach)

    def _find_reach(self) -> None:
        pieces = self._selection.pieces
        together = len({(piece.area, piece.side) for piece in pieces}) == 1
        self._reach = self._screen.position.reach(pieces) if together else {}

    def click(self, pointer: Pointer) -> None:
        counter, area = self._canvas.counter_at(pointer.pixel), self._canvas.area_at(pointer.pixel)
        pieces, ids = self._selection.pieces, self._selection.ids
        if area and pieces and not any(piece.area for piece in pieces):
            self._screen.move_selection(area)
        elif counter:
            clicked = counter.ids[:1] if pointer.unsnapped else counter.ids
            self._selection.pick(ids.symmetric_difference(clicked) if pointer.adding else clicked)
        else:
            self._selection.pick(area=area)

    def double_click(self, pointer: Pointer) -> None:
        if counter := self._canvas.counter_at(pointer.pixel):
            stack = self._screen.position.in_area(counter.area, counter.side)
            self._selection.pick(piece.id for piece in stack if piece.aboard is None)

    def right_click(self, pointer: Pointer, on_screen: QPoint) -> None:
        counter = self._canvas.counter_at(pointer.pixel)
        if counter and not self._selection.pieces:
            self._selection.pick(counter.ids)
        menu = QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        ids = counter.ids if counter and counter.area == self._selection.area else ()
        if ids and self._selection.ids.isdisjoint(ids):
            self._selection.pick(ids)
        self._screen.fill_menu(menu, bool(ids), self._canvas.area_at(pointer.pixel))
        menu.popup(on_screen)

    def grab(self, pointer: Pointer) -> bool:
        """A commander's whole stack comes along, unless some of it has been picked out."""
        if (counter := self._canvas.counter_at(pointer.pixel)) is None:
            return False
        if pointer.unsnapped:
            self._selection.pick(counter.ids[:1])
        elif self._selection.ids.isdisjoint(counter.ids):
            stack = self._screen.position.in_area(counter.area, counter.side)
            led = (
                p.id for p in stack if p.commander and p.commander == counter.commander and p.aboard is None
            )
            self._selection.pick({*counter.ids, *led})
        self._held, self._over = replace(counter, ids=tuple(self._selection.ids)), ""
        return True

    def drag(self, pointer: Pointer) -> None:
        self._pixel = pointer.pixel
        area, onto = self._canvas.area_at(pointer.pixel), self._canvas.counter_at(pointer.pixel)
        if (area, onto) != (self._over, self._onto):
            self._over, self._onto = area, onto
            words, tone = self._warning_for(self._orders(pointer))
            self._legal = tone != "bad"
            self._screen.status.warn(words, tone)
        self._canvas.update()

    def _orders(self, pointer: Pointer) -> Sequence[Order]:
        """What letting go here would do."""
        area, pieces = self._canvas.area_at(pointer.pixel), self._selection.pieces
        onto = self._canvas.counter_at(pointer.pixel)
        return self._screen.drop_orders(pieces, area, onto) if area and pieces else ()

    def _warning_for(self, orders: Sequence[Order]) -> tuple[str, str]:
        self._supply = None
        if not orders:
            return "", "plain"
        before = self._screen.position
        try:
            tx = self._screen.client.shown.preview(*orders)
        except NappyError as error:
            return str(error), "bad"
        after = tx.position
        self._supply = scene(after, self._selection.ids).trails
        if tx.broken_rules:
            return " ".join(tx.broken_rules), "bad"
        ours = after.on_map(self._selection.pieces[0].side)
        stayed = (piece for piece in ours if piece.id in before.pieces)
        cut = [p.name for p in stayed if not after.in_supply(p) and before.in_supply(before.pieces[p.id])]
        return f"This would cut off {few(cut)}." if cut else "", "wary"

    def drop(self, pointer: Pointer) -> None:
        if self.cancel() and (orders := self._orders(pointer)):
            self._screen.client.give(*orders)

    def cancel(self) -> bool:
        held, self._held, self._over, self._supply = self._held, None, "", None
        self._screen.status.warn("")
        return held is not None

    def decorated(self, scene: AreaScene) -> AreaScene:
        start = self._selection.area
        lights = [Light(frozenset(self._reach.keys() - {start}), "reach")]
        trails = scene.trails if self._supply is None else self._supply
        if self._over and self._over != start:
            # A game that lights nowhere leaves the verdict to its rules.
            allowed = self._over in self._reach if self._reach else self._legal
            lights.append(Light(frozenset((self._over,)), "target" if allowed else "warning"))
            trails += (Trail(self._reach.get(self._over) or (start, self._over), "move"),)
        elif start and not self._selection.ids:
            lights.append(Light(frozenset((start,)), "chosen"))
        return replace(scene, lights=(*scene.lights, *(each for each in lights if each.areas)), trails=trails)

    def paint(self, painter: QPainter) -> None:
        if self._held:
            rect = QRectF(0, 0, _DRAGGED_PIXELS, _DRAGGED_PIXELS)
            rect.moveCenter(self._pixel)
            painter.drawImage(rect, counter_image(self._held, self._canvas.scene, 2 * _DRAGGED_PIXELS))
