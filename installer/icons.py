"""Nappy's icon in the forms that each system wants."""

from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from nappy.shipped import RESOURCES

SVG = RESOURCES / "icon.svg"


def draw_icons(folder: Path) -> None:
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    icon = ImageQt.fromqimage(image)
    folder.mkdir(parents=True, exist_ok=True)
    icon.save(folder / "nappy.ico")
    icon.save(folder / "nappy.icns")
    icon.resize((256, 256), Image.Resampling.LANCZOS).save(folder / "nappy.png")
