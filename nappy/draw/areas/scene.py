"""All that lies on the ground: lights, trails, signs and counters."""

from PySide6.QtGui import QImage, QPainter

from nappy.draw.areas.stacks import lay_out
from nappy.draw.symbols import symbol_image
from nappy.draw.view import View
from nappy.game.area_scene import AreaScene, Counter


def paint_scene(painter: QPainter, scene: AreaScene, view: View) -> None:
    for placed in lay_out(scene, view):
        painter.drawImage(placed.rect, counter_image(placed.counter, scene, 48))


def counter_image(counter: Counter, scene: AreaScene, pixels: int) -> QImage:
    """For a list, or to follow the pointer."""
    return symbol_image("infantry", 0, pixels)
