"""Links, sources and aisles in a map's file."""

import json

import pytest

from nappy.errors import NappyError
from nappy.formats.maps.tables import read_tabletop, write_tabletop
from nappy.table.tabletop import SupplySource, TableLink
from tests.tables import feature, geojson, patch, road

TABLES = [{"name": "A", "bbox": [0, 0, 40, 40], "north": -90}, {"name": "B", "bbox": [50, 0, 90, 40]}]
THIRD = {"name": "Wavre", "bbox": [100, 0, 140, 40]}
LAKE = patch("lake", 45, 15, 60, 25)


def link(*points, **properties):
    return feature("link", "LineString", points or [(40, 20), (50, 20)], **{"name": "Ferry"} | properties)


def source(at=(5, 5), **properties):
    return feature("source", "Point", at, **{"name": "Liège", "side": "KGL", "range": 30} | properties)


def read(*features, size=(144, 72), **members):
    document = json.loads(geojson(*features, size=size)) | {"tables": TABLES} | members
    return read_tabletop(json.dumps(document).encode())


def test_links_sources_and_north_are_written_as_they_were_read():
    edges = {"Anglo-Dutch": "north", "USA": "east"}
    table = read(link(length="6", turns=2), link((40, 9), (50, 9), name=None), source(), edges=edges)
    for one in (table, read_tabletop(write_tabletop(table))):
        assert one.links == (
            TableLink("Ferry", ((40, 20), (50, 20)), 6, 2),
            TableLink("A–B", ((40, 9), (50, 9))),
        )
        assert one.sources == (SupplySource("Liège", "KGL", (5, 5), 30),)
        assert [section.north for section in one.sections] == [270, 0]
        assert (dict(one.edges), one.edges["usa"], one.sources[0].is_of("kgl")) == (edges, "east", True)


@pytest.mark.parametrize(
    ("features", "words"),
    [
        ([link((40, 20), (49, 20))], r"link Ferry: its end at \(49, 20\) is off the tables"),
        ([link((40, 20), (52, 20)), LAKE], "link Ferry: .* in the lake, where nothing can stand"),
        ([link((40, 20), (45, 20), (50, 20))], "link Ferry: needs two points, one on each table, but has 3"),
        ([link((40, 20), (40, 20))], "link Ferry: its two ends are the same spot"),
        ([link(length=-1)], "link Ferry: length: must be 0 or more"),
        ([link(length="far")], "link Ferry: length"),
        ([link(turns=1.5)], "link Ferry: turns: must be a whole number"),
        ([link(turns=-1)], "link Ferry: turns: must be a whole number"),
        ([source((45, 5))], r"source Liège: \(45, 5\) is off the tables"),
        ([source(side=" ")], 'source Liège: needs a "side"'),
        ([source(range=None)], 'source Liège: needs a "range"'),
        ([source(range=0)], "source Liège: range: must be above 0"),
    ],
)
def test_a_bad_link_or_source_is_refused_by_name(features, words):
    with pytest.raises(NappyError, match=words):
        read(*features)


def test_a_link_may_end_on_a_road_over_water():
    assert read(link((40, 20), (52, 20)), LAKE, road((50, 20), (70, 20))).links


def test_on_a_map_with_links_every_table_must_be_reached():
    with pytest.raises(NappyError, match="table Wavre: nothing reaches it"):
        read(link(), tables=[*TABLES, THIRD])
    assert len(read(link(), road((80, 9), (110, 9)), tables=[*TABLES, THIRD]).sections) == 3
    assert len(read(tables=[*TABLES, THIRD]).sections) == 3


def test_terrain_of_ones_own_may_still_be_called_link_or_source():
    table = read(patch("source", 1, 1, 5, 5, cost=3), patch("link", 6, 1, 9, 5, cost=5))
    assert [(one.kind, one.cost) for one in table.terrain] == [("source", 3), ("link", 5)]


def hall(count, aisle):
    corners = ((n % 15 * (72 + aisle), n // 15 * (48 + aisle)) for n in range(count))
    tables = [{"name": f"{x},{y}", "bbox": [x, y, x + 72, y + 48]} for x, y in corners]
    return read(size=(1400, 1000), tables=tables)


def test_the_limit_on_size_counts_the_tables_and_not_the_aisles():
    assert len(hall(150, 12).floor.grounds) == 150
    with pytest.raises(NappyError, match="777,600 square inches in all is past the limit of 750,000"):
        hall(225, 12)
    with pytest.raises(NappyError, match="518,400 square inches is past the limit of 150,000"):
        hall(150, 0)


def test_an_edge_is_the_outer_side_of_the_outermost_tables():
    boxes = [5, 5, 40, 30], [50, 5, 90, 40], [5, 30, 30, 40], [10, 50, 30, 60]
    sides = read(tables=[{"name": str(box), "bbox": box} for box in boxes]).floor.sides
    assert sides["west"] == (((5, 5), (5, 40)),)
    assert sides["south"] == (((5, 5), (40, 5)), ((50, 5), (90, 5)))
    assert sides["north"] == (((10, 60), (30, 60)),)
