"""The shipped fonts, and the Qt application that any drawing needs.

Qt has no font of its own, and without one writes a PDF with no text and no error. Ours hold no ligatures,
which would break searches of a PDF.
"""

from functools import cache

from PySide6 import QtCore, QtGui, QtSvg
from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QApplication

from nappy.errors import NappyError
from nappy.shipped import RESOURCES

SANS = "Nappy Sans"
SERIF = "Nappy Serif"
FONT_FILES = {
    (SANS, "Regular"): RESOURCES / "fonts" / "NappySans-Regular.ttf",
    (SANS, "Bold"): RESOURCES / "fonts" / "NappySans-Bold.ttf",
    (SERIF, "Regular"): RESOURCES / "fonts" / "NappySerif-Regular.ttf",
    (SERIF, "Bold"): RESOURCES / "fonts" / "NappySerif-Bold.ttf",
    (SERIF, "Italic"): RESOURCES / "fonts" / "NappySerif-Italic.ttf",
    (SERIF, "Bold Italic"): RESOURCES / "fonts" / "NappySerif-BoldItalic.ttf",
}


def start_qt() -> QGuiApplication:
    """The running application, or a new one that needs no display, with the shipped fonts loaded."""
    running = QGuiApplication.instance()
    if not isinstance(running, QGuiApplication):
        running = QApplication(["nappy", "-platform", "offscreen"])
    _load_types()
    _load_fonts()
    return running


@cache
def _load_types() -> None:
    """PySide builds each type when it is first needed, and crashes if two threads need it at once."""
    for module in (QtCore, QtGui, QtSvg):
        for name in dir(module):
            getattr(module, name)


@cache
def _load_fonts() -> None:
    for path in FONT_FILES.values():
        if QFontDatabase.addApplicationFont(str(path)) < 0:
            raise NappyError(f"{path}: this font is missing or damaged; install Nappy again")


def sans(pixels: float, bold: bool = False) -> QFont:
    return _font(SANS, pixels, bold, italic=False)


def serif(pixels: float, bold: bool = False, italic: bool = False) -> QFont:
    return _font(SERIF, pixels, bold, italic)


def _font(family: str, pixels: float, bold: bool, italic: bool) -> QFont:
    start_qt()
    font = QFont(family)
    font.setPixelSize(max(1, round(pixels)))
    font.setBold(bold)
    font.setItalic(italic)
    # Unhinted text is as wide on paper as on screen, so one measurement serves for both.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
