"""Where each counter stands on the screen."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from nappy.draw.view import View
from nappy.game.area_scene import AreaScene, Counter


@dataclass(frozen=True)
class Placed:
    counter: Counter
    rect: QRectF


def lay_out(scene: AreaScene, view: View) -> list[Placed]:
    """Those in view, the topmost last."""
    placed, counts = [], dict[str, int]()
    for counter in scene.counters:
        counts[counter.area] = counts.get(counter.area, -1) + 1
        x, y = view.pixel(scene.atlas[counter.area].centre)
        placed.append(Placed(counter, QRectF(x - 12 + 25 * counts[counter.area], y - 12, 24, 24)))
    return placed
