"""Writes an op by clicking its hexes and its counters."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut

from nappy.engine.area_scene import AreaScene, Light
from nappy.games.world_at_war.rules.position import WorldAtWarPosition
from nappy.games.world_at_war.ui.entry import Entry
from nappy.ui.areas.screen import AreaScreen
from nappy.ui.areas.select_tool import AreaSelectTool
from nappy.ui.widgets.tool import Pointer


class OpTool(AreaSelectTool):
    name, shortcut = "Op", "O"
    hint = "Click the hexes that receive the op, and your counters in it. The red lines are approximate."

    def __init__(self, screen: AreaScreen[WorldAtWarPosition], entry: Entry) -> None:
        super().__init__(screen)
        self._entry = entry
        self._targets: frozenset[str] = frozenset()
        entry.previewed.connect(self._follow_line)
        # Panning gives the map the keys, and the op must still be easy to finish.
        for key in ("Return", "Enter", *"123456789"):
            shortcut = QShortcut(key, self._canvas, context=Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(partial(entry.begin_number, key) if key.isdigit() else entry.confirm)

    def _follow_line(self) -> None:
        position, entry = self._screen.position, self._entry
        is_here = position.shows([term.value for term in entry.terms("front")])
        self._targets = frozenset(entry.hexes().values() if is_here else ())
        self._canvas.update()

    def click(self, pointer: Pointer) -> None:
        position, counter = self._screen.position, self._canvas.counter_at(pointer.pixel)
        if any(not piece.area for piece in self._selection.pieces):
            super().click(pointer)
        elif counter and self._is_ours(counter.side):
            ids = counter.ids[:1] if pointer.unsnapped else counter.ids
            self._entry.toggle_pieces(position.pieces[id] for id in ids)
        elif area := self._screen.area_under(pointer):
            self._entry.toggle_hex(area)

    def _is_ours(self, side: str) -> bool:
        position, power = self._screen.position, self._entry.power
        return bool(position.friendly(side, power) if power else position.is_phasing(side))

    def decorated(self, scene: AreaScene) -> AreaScene:
        scene = super().decorated(scene)
        return (
            replace(scene, lights=(*scene.lights, Light(self._targets, "target"))) if self._targets else scene
        )
