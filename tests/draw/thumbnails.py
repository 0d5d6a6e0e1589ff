"""Maps alone, with no key or credit, as on the cards of the first screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from nappy.draw.areas.ground import paint_ground
from nappy.draw.areas.scene import paint_scene
from nappy.draw.common.palette import CARD
from nappy.draw.common.sheet import framing
from nappy.draw.common.stamps import blank_image
from nappy.draw.common.view import View
from nappy.draw.table.figure import MapFigure


def table_picture(scene, width, height, focus=None):
    view = framing((scene.map.width, scene.map.height), focus, (width, height), 60).resized(width, height)
    image = blank_image(width, height)
    image.fill(QColor(CARD))
    with QPainter(image) as painter:
        MapFigure(scene, focus, width, height).paint_map(painter, view)
    return image


def area_picture(scene, width, height):
    """Cropped to fill the image. A small one is drawn larger and shrunk, or its names would hide the map."""
    finer = min(2, max(1, 600 / width))
    image = blank_image(round(width * finer), round(height * finer))
    least = max(image.width() / scene.map.width, image.height() / scene.map.height)
    view = View(least, 0, scene.map.height, scene.map.width * least, scene.map.height * least)
    view = view.resized(image.width(), image.height())
    with QPainter(image) as painter:
        paint_ground(painter, scene, view)
        paint_scene(painter, scene, view)
    return image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)
