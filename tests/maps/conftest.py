import csv
from functools import cache, cached_property
from itertools import pairwise
from math import dist
from pathlib import Path

import networkx as nx
import pytest
import shapely

from nappy.formats.maps.tables import read_tabletop

FOLDER = Path(__file__).parents[2] / "maps" / "russia-1812"


@cache
class Shipped:
    """A shipped table and its roster, measured without Nappy's own engine."""

    def __init__(self, stem):
        self.table = read_tabletop((FOLDER / f"{stem}.geojson").read_bytes())
        with (FOLDER / f"{stem}.csv").open(encoding="utf-8", newline="") as file:
            self.rows = list(csv.DictReader(file))
        for row in self.rows:
            row["at"] = shapely.Point(float(row["x"]), float(row["y"])) if row["x"] else None
        self.on_table = [row for row in self.rows if row["status"] in ("", "emplaced")]
        self.roads = shapely.MultiLineString([road.line for road in self.table.roads])

    @cached_property
    def network(self):
        graph = nx.Graph()
        for road in self.table.roads:
            graph.add_weighted_edges_from((a, b, dist(a, b)) for a, b in pairwise(road.line.coords))
        return graph

    @cached_property
    def from_the_west(self):
        """Road inches from the west edge to each bend and junction."""
        return nx.multi_source_dijkstra_path_length(self.network, {at for at in self.network if at[0] == 0})

    @cached_property
    def water(self):
        still = [patch.shape for patch in self.table.terrain if patch.kind in ("lake", "sea")]
        return shapely.union_all(still + [river.strip for river in self.table.rivers])

    def river(self, name):
        (river,) = (river for river in self.table.rivers if river.name == name)
        return river

    def bridges(self, river):
        crossings = shapely.get_parts(shapely.line_merge(self.roads.intersection(river.strip)))
        return [crossing for crossing in crossings if crossing.length]

    def at(self, place):
        return self.table.place(place).at


@pytest.fixture
def campaign():
    return Shipped("campaign")


@pytest.fixture
def niemen():
    return Shipped("niemen")


@pytest.fixture(params=["campaign", "niemen"])
def shipped(request):
    return Shipped(request.param)
