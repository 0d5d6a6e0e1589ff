"""The part of an area map that stays put while pieces move."""

from PySide6.QtGui import QColor, QPainter

from nappy.draw.palette import DESK, FADED_INK, pen
from nappy.draw.paths import paths_of
from nappy.draw.view import View
from nappy.game.area_scene import AreaScene


def paint_ground(painter: QPainter, scene: AreaScene, view: View) -> None:
    """Of the scene it uses only the atlas, the sides and who controls what."""
    painter.fillRect(view.rect(), QColor(DESK))
    for outline in paths_of([area.shape for area in scene.atlas.areas], view):
        painter.strokePath(outline, pen(FADED_INK, 1))
