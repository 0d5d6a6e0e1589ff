import csv

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from nappy.draw.common.fonts import start_qt
from nappy.draw.common.palette import PAPER
from nappy.engine.scene import Marker, Scene
from nappy.formats.maps.tables import read_tabletop
from nappy.shipped import MAPS


@pytest.fixture(autouse=True)
def qt(qapp):
    start_qt()


@pytest.fixture(scope="session")
def campaign():
    """The shipped campaign map with both armies on it."""
    folder = MAPS / "russia-1812"
    sides = ("French", "Russian")
    rows = csv.DictReader((folder / "campaign.csv").read_text("utf-8").splitlines())
    markers = tuple(
        Marker(
            n, (float(r["x"]), float(r["y"])), r["kind"], sides.index(r["side"]), r["name"], r["formation"]
        )
        for n, r in enumerate(rows)
        if r["x"]
    )
    return Scene(read_tabletop((folder / "campaign.geojson").read_bytes()), sides, markers)


@pytest.fixture
def greys():
    """Calls a painting function with what it draws and a view, and gives each pixel's grey from 0 to 255."""

    def painted(paint, subject, view):
        image = QImage(int(view.width), int(view.height), QImage.Format.Format_RGB32)
        image.fill(QColor(PAPER))
        with QPainter(image) as painter:
            paint(painter, subject, view)
        grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
        return np.array(grey.constBits()).reshape(grey.height(), -1)[:, : grey.width()].astype(int)

    return painted
