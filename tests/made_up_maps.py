"""Area maps and hex maps of any size, made up from a seed."""

import random

import numpy as np
import shapely

from nappy.areas.area_map import Area, AreaMap
from nappy.areas.hexes import HexGrid
from nappy.engine.area_scene import AreaScene, Counter

SIDES = ("Red", "Blue", "Green")
SYLLABLES = ("ka", "lor", "ven", "is", "tra", "mon", "bur", "del")


def provinces(count, points=200, seed=0):
    """About so many points round each. A quarter are seas, and neighbours share their wiggles."""
    rng, side = np.random.default_rng(seed), 100
    width, height = side * (count * 1.6) ** 0.5, side * (count / 1.6) ** 0.5
    seeds, sheet = rng.random((count, 2)) * (width, height), shapely.box(0, 0, width, height)
    cells = shapely.voronoi_polygons(shapely.multipoints(seeds), extend_to=sheet, ordered=True)
    shapes = shapely.segmentize(shapely.intersection(shapely.get_parts(cells), sheet), 4 * side / points)
    for length, depth in ((23, 7), (7, 2.5), (1.9, 0.8)):
        shapes = _sheared(_sheared(shapes, length, depth, 0), length, depth, 1)
    shapes = shapely.make_valid(shapes, method="structure", keep_collapsed=False)
    areas = []
    for number, ((x, y), shape) in enumerate(zip(seeds, shapes, strict=True)):
        name = "".join(SYLLABLES[int(digit)] for digit in f"{number + 8:o}").title()
        if np.sin(x / 310) + np.cos(y / 230) > 0.65:
            areas.append(Area(f"Sea Zone {number}", shape, terrain="sea"))
        else:
            terrain = ("woods", "hills", *["land"] * 10)[number % 12]
            areas.append(
                Area(name, shape, (), terrain, SIDES[int(3 * x / width)], notes={"income": number % 4})
            )
    return AreaMap(width, height, tuple(areas), credit="Made up for a test")


def _sheared(shapes, length, depth, axis):
    return shapely.transform(shapes, lambda xy: xy + np.eye(2)[axis] * depth * np.sin(xy[:, ::-1] / length))


def hexes(columns, rows):
    grid, areas = HexGrid((30, rows * 50 + 5), (43.3, 0), (0, -50)), []
    for cell in ((column, row) for column in range(columns) for row in range(rows)):
        u, v = cell[0] + 2 * np.sin(cell[1] / 3), cell[1] + 2 * np.sin(cell[0] / 4)
        name, lot = grid.numbering.label(cell) if max(columns, rows) < 100 else str(cell), hash(cell) % 61
        if np.sin(u / 9) + np.cos(v / 7) < -0.9:
            areas.append(Area(name, grid.outline(cell), terrain="sea", cell=cell))
            continue
        terrain = "city" if lot == 0 else ("woods", "hills", "marsh", *["land"] * 7)[lot % 10]
        place = f"{SYLLABLES[cell[0] % 8]}{SYLLABLES[cell[1] % 8]}".title() if lot in (0, 7) else ""
        owner, state = SIDES[int(u > columns / 2)], f"Shire {int(u // 12)} {int(v // 12)}"
        front = "northern" if v < rows / 2 else "southern"
        areas.append(Area(name, grid.outline(cell), (), terrain, owner, state, front, place, cell=cell))
    return AreaMap(columns * 43.3 + 20, rows * 50 + 30, tuple(areas), grid=grid)


def garrisoned(area_map, count, seed=0):
    """A scene with so many counters, some of them sharing an area."""
    rng = random.Random(seed)
    land = [area for area in area_map.areas if area.owner]
    posts = rng.sample(land, min(len(land), count * 2 // 3))
    counters = [
        Counter(
            (n,),
            area.name,
            area.owner,
            rng.choice(("soldier", "armour", "gun")),
            "6-4-2" * bool(area_map.grid),
        )
        for n, area in enumerate(rng.choices(posts, k=count))
    ]
    return AreaScene(area_map, SIDES, counters=tuple(counters))
