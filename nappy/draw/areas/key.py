"""The key to an area scene."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtGui import QPainter
from shapely import box

from nappy.areas.area_map import CITY, PORT, AreaMap
from nappy.draw.areas.colours import Livery, livery
from nappy.draw.areas.counters import Tile
from nappy.draw.areas.emblems import MEANINGS, Coin, Emblem
from nappy.draw.areas.hexsides import HEXSIDE_LOOKS
from nappy.draw.areas.marks import LIGHT_LOOKS, TRAIL_LOOKS, paint_trail
from nappy.draw.areas.nameplates import income_of
from nappy.draw.areas.washes import cover_of, washes_of
from nappy.draw.common.lettering import Style, shortened
from nappy.draw.common.palette import FADED_INK, INK, PAPER, pen, saved, tint
from nappy.draw.common.paths import paths_of, polyline
from nappy.draw.common.stamps import paint_shape
from nappy.draw.common.view import View
from nappy.draw.table.key import Entry, worded
from nappy.draw.table.lines import paint_line
from nappy.draw.table.symbols import paint_silhouette, paint_status
from nappy.draw.table.zones import paint_hatching, paint_zone
from nappy.engine.area_scene import AreaScene

_STATES = {
    "cut_off": "Out of supply",
    "weakened": "Weakened",
    "spent": "Has moved or acted",
    "hidden": "Hidden",
}
_SYMBOLS = {"aa-gun": "Anti-aircraft gun", "soldier": "Infantry", "gun": "Artillery"}
_SWATCH, _SWATCH_VIEW = box(0, 0, 18, 11), View(1, 0, 11, 18, 11)
_PLAIN = Livery("#55524c", 0)
_MOST_SIDES, _MOST_SYMBOLS, _MOST_TERRAIN = 24, 24, 8


@dataclass(frozen=True)
class AreaEntry(Entry):
    livery: Livery = _PLAIN

    def paint_sample(self, painter: QPainter) -> None:
        match self.family:
            case "side" | "taken" | "light":
                with saved(painter):
                    painter.translate(-9, -5.5)
                    self._paint_swatch(painter)
                if self.family == "side" and self.name:
                    Tile(self.livery, 8).paint(painter)
            case "symbol":
                painter.scale(0.8, 0.8)
                paint_silhouette(painter, self.name, INK)
            case "state" if self.name == "cut_off":
                paint_status(painter, "out")
            case "state":
                painter.scale(0.55, 0.55)
                Tile(_PLAIN, 20, "", "", 1, "", *(state == self.name for state in _STATES)).paint(painter)
            case "emblem":
                Emblem(self.name, 6).paint(painter)
            case "income":
                Coin("3", 5.5).paint(painter)
            case "trail":
                paint_trail(painter, [(-9, 0), (9, 0)], self.name)
            case "hexside":
                paint_line(painter, polyline([(-8, 2), (-3, -2), (3, -2), (8, 2)]), HEXSIDE_LOOKS[self.name])
            case _:
                super().paint_sample(painter)

    def _paint_swatch(self, painter: QPainter) -> None:
        if self.family == "light":
            paint_zone(painter, _SWATCH, _SWATCH, _SWATCH_VIEW, LIGHT_LOOKS[self.name])
            return
        [path], taken = paths_of([_SWATCH], _SWATCH_VIEW), self.family == "taken"
        paint_shape(painter, path, PAPER if taken else self.livery.wash(), pen(FADED_INK, 0.6))
        if taken:
            paint_hatching(painter, _SWATCH, path, _SWATCH_VIEW, tint(INK, 0.6), 1)


def entries(scene: AreaScene) -> tuple[Entry, ...]:
    """For paper, where nothing can be pointed at."""
    symbols = list(dict.fromkeys(counter.symbol for counter in scene.counters))[:_MOST_SYMBOLS]
    return (
        *_sides(scene),
        *(
            AreaEntry(_SYMBOLS.get(symbol) or worded(symbol), "symbol", symbol)
            for symbol in symbols
            if symbol
        ),
        *_marks(scene),
        *_lines(scene),
        *_features(scene.area_map),
    )


def brief_entries(scene: AreaScene, most: int) -> tuple[Entry, ...]:
    """For the window, where the key covers the map. Borders explain themselves."""
    marks, sides = (
        [*_marks(scene), *(line for line in _lines(scene) if line.name == "front")],
        list(_sides(scene)),
    )
    # Some of the sides would mislead, so it is all or none.
    return (*(sides if len(sides) + len(marks) <= most else []), *marks)[:most]


def _sides(scene: AreaScene) -> Iterator[Entry]:
    armed = {counter.side for counter in scene.counters}
    present = (armed | set(washes_of(scene).holders.words)) - {""}
    for side in sorted(present, key=lambda side: (livery(scene, side).order, side))[:_MOST_SIDES]:
        yield AreaEntry(
            shortened(side, Style(10), 130), "side", side * (side in armed), livery=livery(scene, side)
        )


def _marks(scene: AreaScene) -> Iterator[Entry]:
    if washes_of(scene).taken.any():
        yield AreaEntry("Changed hands", "taken")
    for state, text in _STATES.items():
        if any(getattr(counter, state) for counter in scene.counters):
            yield AreaEntry(text, "state", state)
    signs = {sign.style for sign in scene.signs}
    lights = dict.fromkeys(
        (lit.style, lit.caption) for lit in scene.lights if lit.areas and lit.style != "chosen"
    )
    trails = {trail.style for trail in scene.trails if len(trail.areas) > 1} - {"ruler"}
    yield from (AreaEntry(text, "emblem", style) for style, text in MEANINGS.items() if style in signs)
    yield from (AreaEntry(caption or LIGHT_LOOKS[style].meaning, "light", style) for style, caption in lights)
    yield from (
        AreaEntry(look.meaning, "trail", style) for style, look in TRAIL_LOOKS.items() if style in trails
    )


def _lines(scene: AreaScene) -> Iterator[Entry]:
    for kind, along in washes_of(scene).dividing.items():
        if kind != "coast" and along.any():
            yield AreaEntry(HEXSIDE_LOOKS[kind].meaning, "hexside", kind)


def _features(area_map: AreaMap) -> Iterator[Entry]:
    terrains = sorted({area.terrain for area in area_map.areas})
    unstarred = {
        area.terrain for area in area_map.areas if area.terrain == PORT or not area.notes.get("capital")
    }
    yield from (AreaEntry(MEANINGS[kind], "emblem", kind) for kind in (PORT, CITY) if kind in unstarred)
    if any(area.notes.get("capital") for area in area_map.areas):
        yield AreaEntry(MEANINGS["capital"], "emblem", "capital")
    if any(map(income_of, area_map.areas)):
        yield AreaEntry("Income", "income")
    covered = [terrain for terrain in terrains if cover_of(terrain) and not area_map.underlay]
    yield from (Entry(worded(terrain), "terrain", terrain) for terrain in covered[:_MOST_TERRAIN])
