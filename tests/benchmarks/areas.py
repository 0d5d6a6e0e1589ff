"""Large area maps and hex maps in the real canvas at 1366 x 768. It is painted off screen."""

import math
import statistics
import time
from dataclasses import replace

import shapely
from PySide6.QtCore import QEventLoop, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from nappy.area_game.scene import scene
from nappy.draw.common.fonts import start_qt
from nappy.mapedit.areas.plans import Axis, HexPlan
from nappy.ui.areas.canvas import AreaCanvas
from nappy.ui.shell.app import tune
from tests.area_games import free_play, given, order
from tests.benchmarks.row import Row, milliseconds
from tests.benchmarks.window import LEFT, wait
from tests.made_up_maps import garrisoned, hexes, provinces

FRAMES = 60


def frame(canvas, change):
    """The processor time, in all threads, from a change until the canvas shows it over its new ground."""
    start = time.process_time()
    change()
    while canvas.worker.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()
    return time.process_time() - start


def finish(canvas):
    """A great many names take some frames to appear."""
    start = time.process_time()
    wait(lambda: canvas.finished)
    return time.process_time() - start


def rate(measure, times):
    """By the mean, so that slow frames count in full."""
    mean = statistics.mean(times)
    return Row(measure, f"{1 / mean:.0f} a second; {milliseconds(times)}", "30 a second", mean <= 1 / 30)


def pan(canvas):
    """Round an ellipse, some 20 pixels a frame."""
    turns = (math.tau * step / FRAMES for step in range(FRAMES + 1))
    first, *pixels = (QPoint(round(683 + 240 * math.cos(t)), round(384 + 140 * math.sin(t))) for t in turns)
    QTest.mousePress(canvas, LEFT, pos=first)
    times = [frame(canvas, lambda pixel=pixel: QTest.mouseMove(canvas, pixel)) for pixel in pixels]
    QTest.mouseRelease(canvas, LEFT, pos=first)
    return times


def brush(canvas):
    """As the editor does: each frame has a new atlas with one hex changed."""
    times, middle = [], len(canvas.map.areas) // 2
    for index in range(middle + 20, middle + 20 + FRAMES):
        areas = list(canvas.map.areas)
        areas[index] = replace(areas[index], terrain="hills", owner="Blue")
        scene = replace(canvas.scene, area_map=replace(canvas.map, areas=tuple(areas)))
        times.append(frame(canvas, lambda scene=scene: canvas.show_scene(scene)))
    return times


def supply():
    """Every line is cut, so each side's whole map is searched twice."""
    area_map = HexPlan(Axis(125), Axis(80)).area_map()
    posts = (("Red", "00101", "06040"), ("Blue", "06040", "00101"))
    game = free_play(
        area_map,
        *(order("set-source", side=side, area=source) for side, source, _ in posts),
        *(order("add", side=side, kind="infantry", at=at) for side, _, at in posts),
    )
    times = []
    for row in range(10, 30):
        start = time.process_time()
        scene(given(game, order("add", side="Red", kind="infantry", at=f"030{row}")).position)
        times.append(time.process_time() - start)
    measure = "10,000 hexes, two sides cut off: an order and its supply"
    return Row(measure, milliseconds(times), "200 ms", statistics.median(times) <= 0.2)


def rows():
    yield supply()
    start_qt()
    tune(QApplication.instance())
    wiggly = provinces(1300)
    points = shapely.get_num_coordinates([area.shape for area in wiggly.areas]).sum()
    for name, area_map in (
        (f"1,300 areas of {round(points, -3):,} points", wiggly),
        ("10,000 hexes", hexes(125, 80)),
    ):
        canvas = AreaCanvas(garrisoned(area_map, 200))
        canvas.resize(1366, 768)
        first = frame(canvas, canvas.show) + finish(canvas)
        yield Row(f"{name}, 200 counters: first picture", f"{first:.2f} s", "1 s", first <= 1)
        zooms, namings = [], []
        for closeness in ("whole", "at 2.4 times", "at 6 times"):
            yield rate(f"{name}: frames panning, {closeness}", pan(canvas))
            namings.append(finish(canvas))
            if area_map.grid:
                yield rate(f"{name}: frames painting hexes, {closeness}", brush(canvas))
            zooms += [frame(canvas, lambda canvas=canvas: canvas.zoom(1.25)) for _ in range(4)]
        met = statistics.median(zooms) <= 0.15
        yield Row(f"{name}: redrawn after a notch of the wheel", milliseconds(zooms), "150 ms", met)
        yield Row(
            f"{name}: the rest of the names, once still", milliseconds(namings), "2 s", max(namings) <= 2
        )
        canvas.close()
