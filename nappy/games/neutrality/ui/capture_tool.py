"""One click for each territory or convoy centre that has changed hands on the table."""

from dataclasses import replace

from PySide6.QtCore import Qt

from nappy.engine.area_scene import AreaScene, Light
from nappy.games.neutrality.rules.forces import BRITAIN, GERMANY, SOVIETS
from nappy.games.neutrality.rules.orders import Capture
from nappy.games.neutrality.rules.position import NeutralityPosition
from nappy.ui.areas.screen import AreaScreen
from nappy.ui.widgets.tool import Pointer, Tool


def taker(position: NeutralityPosition, area: str) -> str:
    """The power to move; or, if its side holds the area already, the enemy most likely to have taken it."""
    if not position.friendly(position.owner(area), position.power):
        return position.power
    if position.power != GERMANY:
        return GERMANY
    return SOVIETS if position.area_map[area].owner == SOVIETS else BRITAIN


class CaptureTool(Tool[AreaScene]):
    name, shortcut = "Capture", "C"
    hint = "Click each territory or convoy centre that has changed hands on the table."
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, screen: AreaScreen[NeutralityPosition]) -> None:
        self._screen, self._over = screen, ""

    def _order(self, area: str) -> Capture:
        return Capture(area=area, side=taker(self._screen.position, area))

    def _prize(self, pointer: Pointer | None) -> str:
        area = self._screen.area_under(pointer) if pointer else ""
        position = self._screen.position
        return area if area and (position.is_convoy(area) or not position.area_map[area].is_sea) else ""

    def click(self, pointer: Pointer) -> None:
        if area := self._prize(pointer):
            self._screen.status.warn("")
            self._screen.client.give(self._order(area))

    def hover(self, pointer: Pointer | None) -> None:
        if (area := self._prize(pointer)) == self._over:
            return
        self._over = area
        self._screen.status.warn(*self._warning_for(area) if area else ("",))
        self._screen.canvas.update()

    def _warning_for(self, area: str) -> tuple[str, str]:
        game = self._screen.client.shown
        tx = game.preview(self._order(area))
        if tx.broken_rules:
            return " ".join(tx.broken_rules), "bad"
        return "After a click: " + " ".join(game.tell(entry) for entry in tx.entries), "plain"

    def cancel(self) -> bool:
        self.hover(None)
        return False

    def decorated(self, scene: AreaScene) -> AreaScene:
        if self._over not in scene.area_map.by_name:
            return scene
        return replace(scene, lights=(Light(frozenset((self._over,)), "target"),))
