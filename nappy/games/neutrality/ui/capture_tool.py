"""One click for each territory or convoy centre that has changed hands on the table."""

from dataclasses import replace

from nappy.engine.area_scene import AreaScene, Light
from nappy.games.neutrality.rules.forces import BRITAIN, GERMANY, SOVIETS
from nappy.games.neutrality.rules.orders import Capture
from nappy.games.neutrality.rules.position import NeutralityPosition
from nappy.ui.areas.aiming_tool import AimingTool
from nappy.ui.areas.screen import AreaScreen
from nappy.ui.widgets.tool import Pointer


def taker(position: NeutralityPosition, area: str) -> str:
    """The power to move; or, if its side holds the area already, the enemy most likely to have taken it."""
    if not position.friendly(position.owner(area), position.power):
        return position.power
    if position.power != GERMANY:
        return GERMANY
    return SOVIETS if position.area_map[area].owner == SOVIETS else BRITAIN


class CaptureTool(AimingTool):
    name, shortcut = "Capture", "C"
    hint = "Click each territory or convoy centre that has changed hands on the table."

    def __init__(self, screen: AreaScreen[NeutralityPosition]) -> None:
        super().__init__(screen.canvas)
        self._screen = screen

    def _order(self, area: str) -> Capture:
        return Capture(area=area, side=taker(self._screen.position, area))

    def target(self, pointer: Pointer) -> str:
        area, position = super().target(pointer), self._screen.position
        return area if area and (position.is_convoy(area) or not position.area_map[area].is_sea) else ""

    def choose(self, area: str) -> None:
        self._screen.status.warn("")
        self._screen.client.give(self._order(area))

    def aim(self) -> None:
        self._screen.status.warn(*self._warning_for(self._over) if self._over else ("",))

    def _warning_for(self, area: str) -> tuple[str, str]:
        game = self._screen.client.shown
        tx = game.preview(self._order(area))
        if tx.broken_rules:
            return " ".join(tx.broken_rules), "bad"
        return "After a click: " + " ".join(game.tell(entry) for entry in tx.entries), "plain"

    def decorated(self, scene: AreaScene) -> AreaScene:
        if self._over not in scene.area_map.by_name:
            return scene
        return replace(scene, lights=(Light(frozenset((self._over,)), "target"),))
