"""The bytes of each kind of file that a summary or a map can be saved as."""

from typing import Literal

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QLocale, QMarginsF
from PySide6.QtGui import QColor, QImageWriter, QPageLayout, QPageSize, QPainter, QPdfWriter

from nappy.draw.common.fonts import start_qt
from nappy.draw.common.palette import CARD
from nappy.draw.common.stamps import blank_image
from nappy.engine.area_scene import AreaScene
from nappy.engine.scene import Scene
from nappy.engine.summary import Picture, Summary
from nappy.engine.words import without_controls
from nappy.report.flowables import figure_of
from nappy.report.pages import print_summary
from nappy.report.web import web_page

Paper = Literal["A4", "Letter"]

_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI", "BZ"}
_POSTER_PIXELS = 1700
_POSTER_RATIO = 2
_POSTER_BORDER = 16


def local_paper() -> Paper:
    return "Letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES else "A4"


def page_layout(paper: Paper | None = None, landscape: bool = False) -> QPageLayout:
    size = QPageSize(QPageSize.PageSizeId[paper or local_paper()])
    orientation = QPageLayout.Orientation.Landscape if landscape else QPageLayout.Orientation.Portrait
    return QPageLayout(size, orientation, QMarginsF())


def pdf(summary: Summary, paper: Paper | None = None) -> bytes:
    start_qt()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(summary.title)
    writer.setCreator("Nappy")
    writer.setPageLayout(page_layout(paper, summary.landscape))
    print_summary(summary, writer)
    return bytes(buffer.data().data())


def html(summary: Summary) -> bytes:
    start_qt()
    return without_controls(web_page(summary)).encode(errors="replace")


def png(scene: Scene | AreaScene, metric: bool = False) -> bytes:
    """The whole map, large enough to pin up."""
    start_qt()
    table = scene.map
    width = max(700, round(_POSTER_PIXELS * min(1, table.width / table.height)))
    figure = figure_of(Picture(scene, metric=metric), width, _POSTER_PIXELS * 1.2)
    image = blank_image(
        *(round((side + 2 * _POSTER_BORDER) * _POSTER_RATIO) for side in (width, figure.height))
    )
    image.setDevicePixelRatio(_POSTER_RATIO)
    image.fill(QColor(CARD))
    with QPainter(image) as painter:
        painter.translate(_POSTER_BORDER, _POSTER_BORDER)
        figure.paint(painter)
    buffer = QBuffer()
    QImageWriter(buffer, QByteArray(b"png")).write(image)
    return bytes(buffer.data().data())
