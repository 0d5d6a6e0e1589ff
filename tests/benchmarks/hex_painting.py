"""Painting a map of 10,000 hexes in the real window, with its drafts and its check running as usual."""

import math
import os
import statistics
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from nappy.formats.maps.files import save_map
from nappy.mapedit.areas.plans import Axis, HexPlan
from tests.benchmarks.row import Row
from tests.benchmarks.window import LEFT, MOUSE_RATE, Pulse, open_window, pause, settle

STROKES, MOVES = 6, 60


def stroke(canvas, number):
    """A wavy second's drag across the map. Returns the frames painted a second."""
    frames = []

    def pixel(step):
        down = (number + 1) / (STROKES + 1) + math.sin(step / 5) / 20
        return QPointF(canvas.width() * (0.25 + step / MOVES / 2), canvas.height() * down).toPoint()

    def note():
        frames.append(None)

    canvas.painted.connect(note)
    began = time.perf_counter()
    QTest.mousePress(canvas, LEFT, pos=pixel(0))
    for step in range(1, MOVES + 1):
        QTest.mouseMove(canvas, pixel(step))
        pause(began + step / MOUSE_RATE - time.perf_counter())
    QTest.mouseRelease(canvas, LEFT, pos=pixel(MOVES))
    canvas.painted.disconnect(note)
    return len(frames) / (time.perf_counter() - began)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NAPPY_HOME"] = folder
        save_map(HexPlan(Axis(100), Axis(100)).area_map(), path := Path(folder) / "hexes.geojson")
        window = open_window()
        window.editor_controller.open(path)
        settle(window)
        editor = window.editor_controller.editor
        editor.use(editor.brush)
        editor.brush_size.setValue(5)
        settle(window)
        pulse, rates = Pulse(), []
        for number in range(STROKES):
            rates.append(stroke(editor.canvas, number))
            pause(0.2)
        stall, painted = pulse.longest(), sum(area.is_sea for area in editor.document.map.areas)
        window.close()
    yield Row(
        "editor: frames painting a map of 10,000 hexes, stroke after stroke",
        f"median {statistics.median(rates):.0f} a second, worst {min(rates):.0f};"
        f" {painted:,} hexes painted, longest stall {stall * 1000:.0f} ms",
        "30 a second",
        min(rates) >= 30,
    )
