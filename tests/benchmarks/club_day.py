"""A club's day on joined tables. Each table is a copy of the Niemen crossing, linked to its neighbours."""

import csv
import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import shapely
from shapely.affinity import translate

from nappy import catalog
from nappy.engine.position import Reader
from nappy.formats.maps.tables import read_tabletop, write_tabletop
from nappy.host.game_host import host_new
from nappy.shipped import MAPS
from nappy.table.tabletop import Section, SupplySource, TableLink, Tabletop
from nappy.table_game.orders.moves import Move
from tests.benchmarks.raster import Raster
from tests.benchmarks.row import Row, milliseconds, seconds
from tests.benchmarks.window import drag, open_window, settle, spread, wait
from tests.table.tables import RANGES, case_position, case_survey

NIEMEN = read_tabletop((MAPS / "russia-1812/niemen.geojson").read_bytes())
AISLE = 12
SIDES = ("Blue", "Red")
DRAGS = ("a unit", "a unit within the enemy's range", "a depot")
ROADS = shapely.MultiLineString([road.line for road in NIEMEN.roads])


def on_a_road(x, y):
    return shapely.shortest_line(ROADS, shapely.Point(x, y)).coords[0]


def hall(columns, rows, aisle):
    """With no aisle, the tables abut and are one ground."""
    width, height = NIEMEN.width, NIEMEN.height
    origins = [(c * (width + aisle), r * (height + aisle)) for r in range(rows) for c in range(columns)]

    def at(table, spot):
        return origins[table][0] + spot[0], origins[table][1] + spot[1]

    def copies(features, field):
        return tuple(
            replace(each, **{field: translate(getattr(each, field), *origin)})
            for origin in origins
            for each in features
        )

    tables = range(len(origins))
    west, east = on_a_road(0, height / 2), on_a_road(width, height / 2)
    south, north = on_a_road(width / 2, 0), on_a_road(width / 2, height)
    ends = [(at(n, east), at(n + 1, west)) for n in tables if (n + 1) % columns]
    ends += [(at(n, north), at(n + columns, south)) for n in tables if n + columns in tables]
    return Tabletop(
        *at(-1, (width, height)),
        roads=copies(NIEMEN.roads, "line"),
        rivers=copies(NIEMEN.rivers, "line"),
        terrain=copies(NIEMEN.terrain, "shape"),
        places=tuple(replace(p, name=f"{p.name} {n}", at=at(n, p.at)) for n in tables for p in NIEMEN.places),
        sections=tuple(Section(f"Table {n}", (*origins[n], *at(n, (width, height)))) for n in tables),
        links=tuple(TableLink(f"Road {n}", pair, 6, n % 2) for n, pair in enumerate(ends) if aisle),
        sources=tuple(
            SupplySource(f"Base {n}", SIDES[n % 2], at(n % len(tables), (west, east)[n % 2]), 120)
            for n in range(max(2, len(tables)))
        ),
    )


def new_day(folder, columns, rows, commanders, aisle=AISLE):
    """Each commander has ten pieces and a depot on the roads of one table. Some tables have both sides."""
    table, folder = hall(columns, rows, aisle), Path(folder)
    (folder / "hall.geojson").write_bytes(write_tabletop(table))
    with (folder / "armies.csv").open("w", newline="") as file:
        roster = csv.writer(file)
        roster.writerow(("name", "side", "kind", "x", "y", "formation", "commander"))
        for corps in range(commanders):
            lap, number = divmod(corps, len(table.sections))
            side, (west, south, _, _) = (number + lap) % 2, table.sections[number].bounds
            for n, kind in enumerate(
                ("commander", *["infantry"] * 6, "cavalry", "cavalry", "artillery", "barrel")
            ):
                x, y = on_a_road(18 + 22 * side + 1.5 * n, 22 + 3 * (n % 3))
                name = f"Unit {corps}.{n}" if n else f"General {corps}"
                roster.writerow(
                    (name, SIDES[side], kind, west + x, south + y, f"Corps {corps}", f"General {corps}")
                )
    options = {"fog": "commander", "sighting": 12}
    return catalog.new_game(
        "tabletop", map=folder / "hall.geojson", pieces=folder / "armies.csv", options=options
    )


def every_view(game):
    """What `show --json` gives each commander, and his map."""
    for name in dict.fromkeys(piece.commander for piece in game.position.state.pieces):
        seen = game.read_by(Reader(commander=name))
        seen.standing()
        seen.scene(Reader(commander=name))


def orders(game):
    """The seconds of each move of a unit along its road, with the views that follow."""
    every_view(game)
    for piece in spread(game.position.troops(*SIDES), 8):
        start = time.perf_counter()
        game = game.apply(Move(piece=piece.id, to=on_its_table(game, piece, 2)))
        every_view(game)
        yield time.perf_counter() - start


def on_its_table(game, piece, inches):
    west, south, _, _ = game.position.board.tabletop.section_at(piece.at).bounds
    x, y = on_a_road(piece.at[0] - west + inches, piece.at[1] - south)
    return west + x, south + y


def frame_rates(game, folder):
    """For each of `DRAGS`. The second side's troops bend the first's ranges, on one table as on many."""
    window, path = open_window(), Path(tempfile.mkdtemp(dir=folder), "day.nappy")
    window.open(path, host_new(game, path))
    wait(lambda: window.play and window.play.canvas.scene.zones)
    position, section_at = game.position, game.position.board.tabletop.section_at

    def rate(piece):
        window.play.canvas.frame(section_at(piece.at).bounds)
        settle(window)
        before, found = window.play.client.game, drag(window, piece, 70)[0]
        settle(window)
        if window.play.client.game is not before:
            window.play.client.undo()
            settle(window)
        return found

    depots, first = position.depots(SIDES[0]), position.board.tabletop.sections[0]
    enemies = [piece for piece in position.troops(SIDES[1]) if section_at(piece.at) == first]
    groups = spread(position.troops(*SIDES)), spread(enemies, 3), spread(depots, min(3, len(depots)))
    rates = [median(map(rate, pieces)) for pieces in groups]
    window.close()
    return rates


def rows():
    raster, depots = Raster(case_survey("club-table").tabletop), case_position("club-table")[2]
    field = sum(raster.field_seconds(depot.at, RANGES["haystack"]) for depot in depots) / len(depots)
    yield Row("the raster's field", f"{field * 1000:.0f} ms", "", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NAPPY_HOME"] = folder
        day = new_day(folder, 5, 3, 20)
        times = list(orders(day))
        yield Row(
            "15 tables, 200 units: an order, and 20 commanders' new views",
            f"{median(times) / field:.1f} fields; {milliseconds(times)}",
            "2 fields",
            median(times) <= 2 * field,
        )
        games = day, new_day(folder, 5, 3, 20, aisle=0), new_day(folder, 1, 1, 2)
        for what, many, one, small in zip(DRAGS, *(frame_rates(game, folder) for game in games), strict=True):
            yield Row(
                f"15 tables: frames with new verdicts, dragging {what}",
                f"{many:.0f} a second, against {one:.0f} as one table, and {small:.0f} on one of them alone",
                "nine tenths of one table's",
                many >= 0.9 * one > 0,
            )
        small, big = (
            seconds(lambda size=size: every_view(new_day(folder, *size)))
            for size in ((5, 3, 20), (15, 10, 200))
        )
        ratio = median(orders(new_day(folder, 15, 10, 200))) / median(times)
        for measure, times_as_long in (
            ("a new game and its views", big / small),
            ("an order and its views", ratio),
        ):
            yield Row(
                f"150 tables against 15: {measure}",
                f"{times_as_long:.1f} times",
                "at most 15 times",
                times_as_long <= 15,
            )
