"""Copying and pasting features, by way of GeoJSON, so that they can go from one map to another."""

from dataclasses import replace

import shapely
from PySide6.QtWidgets import QApplication

from nappy.errors import NappyError
from nappy.formats.maps.files import geojson
from nappy.formats.maps.tables import read_tabletop
from nappy.mapedit.table.edits import only
from nappy.mapedit.table.features import everything, shape_of, shifted
from nappy.mapedit.table.snapping import tidy
from nappy.plane import Point
from nappy.ui.editor.document import TableDocument


def copy(bench: TableDocument) -> None:
    # As text: a QMimeData made in Python and left on the clipboard crashes the interpreter as it exits.
    QApplication.clipboard().setText(
        geojson(replace(only(bench.map, bench.selected), underlay=None)).decode()
    )


def paste(bench: TableDocument, at: Point) -> None:
    """What was copied lands with its middle there."""
    text = QApplication.clipboard().text()
    if "FeatureCollection" not in text:
        bench.notices.tell("Nothing has been copied from a map. Select something, and use Edit > Copy.")
        return
    try:
        features = [feature for _, feature in everything(read_tabletop(text.encode(errors="replace")))]
    except NappyError as error:
        bench.notices.warn(f"What is on the clipboard cannot be pasted: {error}.")
        return
    if features:
        west, south, east, north = shapely.total_bounds([shape_of(feature) for feature in features]).tolist()
        by = tidy((at[0] - (west + east) / 2, at[1] - (south + north) / 2))
        bench.add("paste", *(shifted(feature, by) for feature in features))
