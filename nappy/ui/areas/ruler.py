"""Counts the steps from one area to another, and lights all that lies within a range."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from nappy.areas.tracing import way_between
from nappy.engine.area_scene import AreaScene, Light, Sign, Trail
from nappy.engine.words import counted, listed
from nappy.ui.areas.aiming_tool import AimingTool
from nappy.ui.areas.canvas import AreaCanvas
from nappy.ui.areas.fields import AreaField
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import column, holding, label, number_box, row, title
from nappy.ui.widgets.keys import native_keys
from nappy.ui.widgets.tool import Tool


class AreaRuler(AimingTool):
    name, shortcut = "Ruler", "R"
    hint = "Click where to measure from, then any places on the way. Esc starts again."

    def __init__(
        self, client: GameClient[Any], canvas: AreaCanvas, use: Callable[[Tool[AreaScene]], None]
    ) -> None:
        super().__init__(canvas)
        self._client, self._use = client, use
        self._stops: list[str] = []
        self._marks = AreaScene(canvas.map)
        self.total, self.way = title(size=24), label()
        self.range = number_box("Range", 0, 999)
        self.range.setSpecialValueText("none")
        self.range.valueChanged.connect(self.aim)
        self.stop = AreaField(client, native_keys("Or type a place, and Enter"), self.choose, for_order=False)
        ranges = row(label("Light a range of", wrap=False), self.range, None)
        self.panel = holding(column(self.total, self.way, self.stop, ranges, None, margin=10))
        client.changed.connect(self.aim)
        self.aim()

    def cancel(self) -> bool:
        stops, self._stops = self._stops, []
        self.aim()
        return bool(stops)

    def decorated(self, scene: AreaScene) -> AreaScene:
        marks = self._marks
        lights, trails = (*scene.lights, *marks.lights), (*scene.trails, *marks.trails)
        return replace(scene, lights=lights, trails=trails, signs=(*scene.signs, *marks.signs))

    def choose(self, area: str) -> None:
        if self._canvas.tool is not self:
            self._use(self)
        self._stops.append(area)
        self.aim()

    def aim(self) -> None:
        area_map = self._client.shown.position.area_map
        if area_map is not self._marks.area_map:
            self._stops, self._over = [], ""
        self._marks = AreaScene(area_map)
        self._canvas.update()
        if not self._stops:
            self.total.setText("Ruler")
            self.way.setText("Click where to measure from.")
            return
        stops = [*self._stops, self._over] if self._over else self._stops
        legs = [area_map.distance(*leg) for leg in pairwise(stops)]
        total = "No way there" if None in legs else counted(sum(filter(None, legs)), area_map.step)
        way = stops[:1]
        for start, end in pairwise(stops):
            # Between hexes the count is as the crow flies, and so is the line.
            way += ((None if area_map.grid else way_between(area_map, start, end)) or (start, end))[1:]
        names = [area_map[name].title for name in way]
        self.total.setText(total)
        through = f", through {listed(names[1:-1], most=20)}" if names[1:-1] else ""
        self.way.setText(f"From {names[0]} to {names[-1]}{through}." if legs else f"From {names[0]}.")
        within = area_map.within(stops[0], self.range.value())
        self._marks = AreaScene(
            area_map,
            lights=(Light(frozenset(within), "range" if self.range.value() else "chosen"),),
            trails=(Trail(tuple(way), "ruler"),) if way[1:] else (),
            signs=(Sign(stops[-1], total),) if way[1:] else (),
        )
