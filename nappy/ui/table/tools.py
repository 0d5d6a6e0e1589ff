"""The tools that build on selecting: marching a corps, dropping depots, and planning a chain."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox

from nappy.engine.order import Order
from nappy.engine.words import spoken
from nappy.plane import Point
from nappy.table_game.depots import DepotKind
from nappy.table_game.orders.edits import Add
from nappy.table_game.orders.moves import March
from nappy.table_game.orders.trains import Drop, carrier_for
from nappy.table_game.pieces import TablePiece
from nappy.table_game.planning.orders import MoveGhost
from nappy.table_game.planning.show import ghost_of
from nappy.ui.table.canvas import Canvas
from nappy.ui.table.select_tool import PieceTool
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import icon
from nappy.ui.widgets.tool import Pointer

_PLACE_PIXELS = 14


class MarchTool(PieceTool):
    name, shortcut = "March", "M"
    hint = "Drag a corps by any piece to where its head should be. Shift+drag from its tail stretches it."

    def grab(self, pointer: Pointer) -> bool:
        pieces, selected = self.under(pointer), self.model.looks.selected
        if pieces and not (len(selected) > 1 and pieces[0].id in selected):
            self.model.select(piece.id for piece in (*pieces, *self.corps(pieces[0])))
        return super().grab(pointer)

    def move(self, pointer: Pointer) -> tuple[Order, dict[int, Point]]:
        if all(piece.is_depot or piece.emplaced for piece in self._movers):
            return super().move(pointer)
        ids, at = tuple(piece.id for piece in self._movers), self.snap(pointer)
        if (start := self._from) and start.adding:
            head = max((piece.at for piece in self._movers), key=lambda spot: math.dist(spot, start.at))
            return March(pieces=ids, to=head, tail=at), {}
        return March(pieces=ids, to=at, halt=self.model.position.options.enforce_moves), {}


class DepotChoice(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Kind of depot")
        self.setIconSize(QSize(20, 20))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._kinds: Sequence[DepotKind] = ()

    def offer(self, kinds: Sequence[DepotKind]) -> None:
        if kinds != self._kinds:
            self._kinds, chosen = kinds, self.currentData()
            self.clear()
            for kind in sorted(kinds, key=lambda kind: kind.name):
                self.addItem(icon(kind.symbol), spoken(kind.name), kind.name)
            self.setCurrentIndex(max(0, self.findData(chosen)))


class DepotTool(PieceTool):
    name, shortcut, cursor = "Depot", "D", Qt.CursorShape.CrossCursor
    hint = "Click to put a depot down. On the track of a train that carries one, it comes off that train."
    kind = "barrel"

    def hover(self, pointer: Pointer | None) -> None:
        if pointer and self.model.position.board.tabletop.holds(pointer.at) and not self._on_depot(pointer):
            self.model.preview(self._order(pointer))
        else:
            self.model.preview()

    def click(self, pointer: Pointer) -> None:
        if self._on_depot(pointer):
            super().click(pointer)
        elif self.model.position.board.tabletop.holds(pointer.at):
            self.model.give(self._order(pointer))

    def double_click(self, pointer: Pointer) -> None:
        """The first click has put the depot down."""

    def _on_depot(self, pointer: Pointer) -> bool:
        return any(piece.is_depot for piece in self.under(pointer))

    def _order(self, pointer: Pointer) -> Order:
        at, side = self.snap(pointer), self.model.side
        if carrier := carrier_for(self.model.position, side, self.kind, at):
            return Drop(piece=carrier.id, depot=self.kind, at=at)
        return Add(kind=self.kind, side=side, at=at)


class PlanTool(PieceTool):
    name, shortcut, cursor = "Plan", "P", Qt.CursorShape.CrossCursor
    hint = "Click a place or a corps to supply; Shift+click adds a place. Drag a ghost to try another spot."

    def __init__(
        self, canvas: Canvas, model: TableViewModel, aim: Callable[[Point | TablePiece, bool], object]
    ) -> None:
        super().__init__(canvas, model)
        self._aim = aim
        self._ghost: int | None = None
        """The id of the marker in hand."""

    def click(self, pointer: Pointer) -> None:
        board = self.model.position.board
        if self._ghost_at(pointer) or not board.tabletop.holds(pointer.at):
            return
        sides = self.model.position.supply.sides
        ours = [piece for piece in self.under(pointer) if piece.side in sides and piece.formation]
        place = board.roads.landmark(pointer.at)
        if ours and not pointer.adding:
            self._aim(ours[0], False)
        elif place and math.dist(place.at, pointer.at) * self.canvas.view.scale <= _PLACE_PIXELS:
            self._aim(place.at, pointer.adding)
        else:
            self._aim(self.snap(pointer), pointer.adding)

    def grab(self, pointer: Pointer) -> bool:
        self._ghost = self._ghost_at(pointer)
        return self._ghost is not None or super().grab(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._ghost is None:
            super().drag(pointer)
        else:
            self.model.preview(self._shift(self._ghost, pointer), held={self._ghost: self.snap(pointer)})
            self.canvas.update_soon()

    def drop(self, pointer: Pointer) -> None:
        if self._ghost is None:
            super().drop(pointer)
        else:
            self.model.give(self._shift(self._ghost, pointer))
        self._ghost = None

    def cancel(self) -> bool:
        had, self._ghost = self._ghost is not None, None
        return super().cancel() or had

    def _ghost_at(self, pointer: Pointer) -> int | None:
        marker = self.canvas.marker_at(pointer.pixel, ghosts=True)
        return marker.id if marker and marker.id < 0 else None

    def _shift(self, marker: int, pointer: Pointer) -> Order:
        side, ghost = ghost_of(self.model.position, marker)
        return MoveGhost(side=side, ghost=ghost, to=self.snap(pointer))
