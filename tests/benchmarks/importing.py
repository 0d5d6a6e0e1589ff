"""`nappy import` of a zipped TripleA map of 1,300 areas, with ragged outlines traced by the pixel."""

import tempfile
from pathlib import Path

import numpy as np

from nappy.formats.maps.files import load_board
from tests.benchmarks.commands import run
from tests.benchmarks.row import Row
from tests.foreign import as_zip

COLUMNS, ROWS, SIDE = 50, 26, 250


def border(column, row, upright):
    """A point at every pixel from one corner to the next, wandering as a coast does."""
    along = np.arange(SIDE + 1)
    walk = np.random.default_rng([column, row, upright]).integers(-1, 2, SIDE + 1).cumsum()
    aside = np.round(walk - np.linspace(walk[0], walk[-1], SIDE + 1)).astype(int)
    return (
        np.column_stack((aside, along) if upright else (along, aside)) + np.array([column, row]) * SIDE + 50
    )


def traced_map():
    cells = {(column, row): f"Area {column}-{row}" for column in range(COLUMNS) for row in range(ROWS)}
    outlines, centres, game = [], [], []
    for (c, r), name in cells.items():
        ring = np.vstack(
            [border(c, r, 0), border(c + 1, r, 1), border(c, r + 1, 0)[::-1], border(c, r, 1)[::-1]]
        )
        outlines.append(f"{name}  < {' '.join(f'({x},{y})' for x, y in ring.tolist())} >")
        centres.append(f"{name}  ({c * SIDE + 175},{r * SIDE + 175})")
        game.append(f'<territory name="{name}" water="{c % 3 == 0}"/>')
        game += [f'<connection t1="{name}" t2="{cells[n]}"/>' for n in ((c + 1, r), (c, r + 1)) if n in cells]
        game.append(
            f'<unitPlacement unitType="infantry" territory="{name}" quantity="2" owner="Side {r % 6}"/>'
        )
    return {
        "map/polygons.txt": "\r\n".join(outlines),
        "map/centers.txt": "\r\n".join(centres),
        "map/games/large.xml": f"<game>{''.join(game)}</game>",
    }


def rows():
    files = traced_map()
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "large.geojson")
        seconds, memory = run("import", as_zip(Path(folder, "large.zip"), files), out)
        areas = len(load_board(out).area_map.areas)
    measure = f"`import` of {areas:,} areas traced with {files['map/polygons.txt'].count('('):,} points"
    yield Row(measure, f"{seconds:.1f} s, {memory:.2f} GB", "under 10 s", seconds < 10)
