"""Writes an op by clicking its hexes and its counters."""

from dataclasses import replace

from nappy.game.area_scene import AreaScene, Light
from nappy.rules.world_at_war.names import THEATRES
from nappy.rules.world_at_war.position import Fronts
from nappy.ui.areas.screen import AreaScreen
from nappy.ui.areas.select_tool import SelectTool
from nappy.ui.tool import Pointer
from nappy.ui.world_at_war.entry import Entry


class OpTool(SelectTool):
    name, shortcut = "Op", "O"
    hint = "Click each hex that receives the op, and your counters that take part; then press Enter."

    def __init__(self, screen: AreaScreen[Fronts], entry: Entry) -> None:
        super().__init__(screen)
        self._entry = entry
        self._targets: frozenset[str] = frozenset()
        entry.previewed.connect(self._follow_line)

    def _follow_line(self) -> None:
        position, entry = self._screen.position, self._entry
        fronts = {term.value for term in entry.terms("front")}
        is_here = not fronts or not fronts.isdisjoint(THEATRES[position.state.theatre])
        named = (term.value for term in entry.terms("hex") if is_here)
        self._targets = frozenset(name for name in named if name in position.atlas.by_name)
        self._canvas.update()

    def click(self, pointer: Pointer) -> None:
        position, counter = self._screen.position, self._canvas.counter_at(pointer.pixel)
        if any(not piece.area for piece in self._selection.pieces):
            super().click(pointer)
        elif counter and self._is_ours(counter.side):
            ids = counter.ids[:1] if pointer.unsnapped else counter.ids
            self._entry.toggle_pieces(position.pieces[id] for id in ids)
        elif area := self._screen.area_under(pointer):
            self._entry.toggle("hex", area)

    def _is_ours(self, side: str) -> bool:
        position, power = self._screen.position, self._entry.power
        return bool(position.friendly(side, power) if power else position.is_phasing(side))

    def dressed(self, scene: AreaScene) -> AreaScene:
        scene = super().dressed(scene)
        return (
            replace(scene, lights=(*scene.lights, Light(self._targets, "target"))) if self._targets else scene
        )
