"""Sets the names of places, rivers and regions so that none touches another. More fit as one zooms in."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely import STRtree

from nappy.draw.common.lettering import MapLabel, Style, first_free, words
from nappy.draw.common.palette import FADED_INK, INK, PAPER, WATER_INK
from nappy.draw.common.room import DIRECTIONS, Box, Room, beside, square
from nappy.draw.common.symbols import PlaceSign
from nappy.draw.common.terrain import WATER_KINDS
from nappy.draw.common.view import View
from nappy.draw.table.sections import section_names
from nappy.draw.table.symbols import marker_radius
from nappy.table.bridges import bridges
from nappy.table.tabletop import Place, River, Tabletop

_PIXELS = {"fortress": 14, "city": 14, "town": 12, "village": 11}
_VILLAGE_SCALE = 6.5
_PLACES_AT_ONCE = 400
_RIVER_NAME_PIXELS = 640
_RADII = {"village": 2.0, "town": 3.1, "city": 4.6, "fortress": 6.2}


def steady_names(tabletop: Tabletop, view: View) -> list[MapLabel]:
    """Names for a view that may be panned: set for the whole table, so that they do not hop about."""
    return list(_steady_names(tabletop, view))


@lru_cache(maxsize=2)
def _steady_names(tabletop: Tabletop, view: View) -> list[MapLabel]:
    if len(tabletop.places) > _PLACES_AT_ONCE:
        return list(_names_of(tabletop, view))
    whole = View(view.scale, 0, tabletop.height, tabletop.width * view.scale, tabletop.height * view.scale)
    dx, dy = view.pixel((0, tabletop.height))
    moved = (name.moved(dx, dy) for name in _names_of(tabletop, whole))
    return [name for name in moved if -400 < name.x < view.width + 400 and -200 < name.y < view.height + 200]


@lru_cache(maxsize=8)
def _names_of(tabletop: Tabletop, view: View) -> tuple[MapLabel, ...]:
    return tuple(set_names(tabletop, view))


def set_names(tabletop: Tabletop, view: View, taken: Sequence[Box] = ()) -> list[MapLabel]:
    """Names that lie wholly within the view and the table, and clear of what is taken."""
    (left, top), (right, bottom) = view.pixel((0, tabletop.height)), view.pixel((tabletop.width, 0))
    room = Room(
        (max(left, 0) + 2, max(top, 0) + 2, min(right, view.width) - 2, min(bottom, view.height) - 2), taken
    )
    places = places_in_view(tabletop, view)
    for place in places:
        room.take(square(*view.pixel(place.at), place_sign(place.kind, view.scale).radius))
    for bridge in bridges(tabletop):
        room.take(square(*view.pixel(bridge.at), min(bridge.line.length / 2, 0.5) * view.scale))
    named = [place for place in places if place.name]
    villages = [place for place in named if place.kind == "village"]
    towns = sorted(
        (place for place in named if place.kind != "village"), key=lambda town: -_PIXELS[town.kind]
    )
    crowded = view.scale < _VILLAGE_SCALE and len(named) > view.width * view.height / 8000
    candidates = [
        *section_names(tabletop, view),
        *_place_names(towns, tabletop, view),
        *_captions(tabletop, view),
        *_place_names([] if crowded else villages, tabletop, view),
        *(choices for river in tabletop.rivers for choices in _river_names(river, tabletop, view)),
        *_terrain_names(tabletop, view),
    ]
    return [label for choices in candidates if (label := first_free(choices, room))]


def place_sign(kind: str, scale: float) -> PlaceSign:
    growth = min(2.0, max(0.8, (scale / 6) ** 0.35))
    return PlaceSign(kind, round(_RADII[kind] * growth * 4) / 4)


def places_in_view(tabletop: Tabletop, view: View) -> list[Place]:
    west, south, east, north = view.bounds()
    return [
        place for place in tabletop.places if west <= place.at[0] <= east and south <= place.at[1] <= north
    ]


def _grown(pixels: float, view: View) -> int:
    return round(pixels * min(1.45, max(0.9, (view.scale / 6) ** 0.2)))


def _place_names(places: list[Place], tabletop: Tabletop, view: View) -> Iterator[Iterator[MapLabel]]:
    """For each place, the spots for its name, those clear of roads first: that is where pieces stand."""
    if not places:
        return
    radius = marker_radius(view)
    names, spots = [], []
    for place in places:
        colour = "#54472f" if place.kind == "village" else INK
        style = Style(_grown(_PIXELS[place.kind], view), colour, serif=True, halo=PAPER)
        name = words(place.name, style._replace(bold=place.kind != "village", italic=place.kind == "village"))
        gap = max(place_sign(place.kind, view.scale).radius + 2.5, radius * 1.1)
        x, y, reach = *view.pixel(place.at), name.reach()
        names.append(name)
        spots.append([beside(x, y, far, reach, way) for far in (gap, radius * 1.3 + 5) for way in DIRECTIONS])
    reaches = np.array([name.reach() for name in names])[:, None]
    near = np.array(spots)[:, : len(DIRECTIONS)]
    roads, rivers = _roads_and_rivers(tabletop)
    faults = _crossings(roads, near, reaches, view) * 3
    faults += _crossings(roads, near, reaches + radius * 0.7, view)
    faults += _crossings(rivers, near, reaches, view) * 2
    orders = np.argsort(np.hstack([faults, faults + 6]), kind="stable").tolist()
    for name, own, order in zip(names, spots, orders, strict=True):
        yield iter([MapLabel(name, *own[choice]) for choice in order])


def _crossings(tree: STRtree, centres: np.ndarray, reaches: np.ndarray, view: View) -> np.ndarray:
    """1 for each box, given in pixels, that touches anything in the tree."""
    middles = centres / (view.scale, -view.scale) + (view.left, view.top)
    low, high = ((middles + sign * reaches / view.scale).reshape(-1, 2) for sign in (-1, 1))
    touching = np.zeros(len(low), int)
    touching[tree.query(shapely.box(low[:, 0], low[:, 1], high[:, 0], high[:, 1]), "intersects")[0]] = 1
    return touching.reshape(centres.shape[:2])


@lru_cache(maxsize=4)
def _roads_and_rivers(tabletop: Tabletop) -> tuple[STRtree, STRtree]:
    return STRtree([road.line for road in tabletop.roads]), STRtree([river.line for river in tabletop.rivers])


def _captions(tabletop: Tabletop, view: View) -> Iterator[Iterator[MapLabel]]:
    pixels = round(min(26, max(10, 6.2 * view.scale**0.5)))
    style = Style(pixels, "#94825f", serif=True, spacing=pixels * 0.3)
    for caption in tabletop.captions:
        yield MapLabel(words(caption.text.upper(), style), *view.pixel(caption.at), caption.angle).nudged()


def _terrain_names(tabletop: Tabletop, view: View) -> Iterator[Iterator[MapLabel]]:
    lettered = {caption.text.casefold() for caption in tabletop.captions}
    for patch in sorted((patch for patch in tabletop.terrain if patch.name), key=lambda p: -p.shape.area):
        wet = patch.kind in WATER_KINDS
        style = Style(_grown(11, view), WATER_INK if wet else FADED_INK, serif=True, italic=True)
        name = words(patch.name, style if wet else style._replace(halo=PAPER))
        if (
            patch.name.casefold() not in lettered
            and patch.shape.area**0.5 * view.scale > name.reach()[0] * 1.5
        ):
            lettered.add(patch.name.casefold())
            middle = patch.shape.representative_point()
            yield MapLabel(name, *view.pixel((middle.x, middle.y))).nudged()


def _river_names(river: River, tabletop: Tabletop, view: View) -> Iterator[Iterator[MapLabel]]:
    """For each stretch of a river, the spots for its name, straightest first. A wide one holds its name."""
    style = Style(
        _grown(12, view), WATER_INK, serif=True, italic=True, halo=PAPER if tabletop.underlay else ""
    )
    name = words(river.name, style)
    across, down = name.reach()
    length, breadth = river.line.length * view.scale, river.width * view.scale
    if not river.name or length < 3 * across:
        return
    stretches = min(40, max(1, round(length / _RIVER_NAME_PIXELS)))
    middles = (np.arange(stretches)[:, None] + np.linspace(0.2, 0.8, 12)) * length / stretches
    along = np.clip(middles[..., None] + np.linspace(-across, across, 5), 0, length) / view.scale
    course = shapely.get_coordinates(river.line)
    run = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(course, axis=0).T))])
    x, y = (np.interp(along, run, course[:, axis]) for axis in (0, 1))
    for samples in (x - view.left + 1j * (view.top - y)) * view.scale:
        yield _along(MapLabel(name, 0, 0), samples, 0 if breadth > 2 * down + 2 else breadth / 2 + down)


def _along(name: MapLabel, samples: np.ndarray, clearance: float) -> Iterator[MapLabel]:
    """Each row of samples is a piece of river as long as the name, in pixels as complex numbers."""
    chords = samples[:, -1] - samples[:, 0]
    headings = np.exp(1j * np.angle(np.where(chords.real < 0, -chords, chords)))
    bends = ((samples - samples[:, :1]) / headings[:, None]).imag
    for row in np.argsort(np.ptp(bends, axis=1) + 2 * abs(headings.imag)):
        sides = (
            (bends[row].min() - clearance, bends[row].max() + clearance)
            if clearance
            else (bends[row].mean(),)
        )
        for offset in sides:
            centre = complex(samples[row, 0] + chords[row] / 2 + 1j * headings[row] * offset)
            yield name._replace(x=centre.real, y=centre.imag, angle=-math.degrees(np.angle(headings[row])))
