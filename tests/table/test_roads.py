from pytest import approx

from nappy.table.roads import RoadNet
from nappy.table.survey import Survey
from nappy.table.tabletop import Place
from tests.table.tables import river, road, table

PLACES = (
    Place("Vilna", "town", (50, 20)),
    Place("Kovno", "town", (20, 20)),
    Place("Lida", "village", (30, 5)),
)
TABLE = table(
    road((0, 20), (72, 20)),
    road((30, 0), (30, 40), (35, 40)),
    road((60, 40), (70, 40)),
    river((40, -5), (40, 53)),
    places=PLACES,
)
NET = RoadNet(TABLE)


def test_an_itinerary_names_places_and_bridges_in_order():
    pathfinder = Survey(TABLE).pathfinder()
    by_road, across = NET.itinerary(pathfinder.route((10, 20), (60, 17)))
    assert (by_road.ground, by_road.places, by_road.bridges) == (
        "road",
        ("Kovno", "Vilna"),
        ("bridge-40.0-20.0",),
    )
    assert (across.ground, across.places, across.inches) == ("open", (), approx(3.46, abs=0.01))
    assert NET.itinerary(pathfinder.route((60, 20), (10, 20)))[0].places == ("Vilna", "Kovno")
    assert NET.itinerary(pathfinder.route((10, 20), (39.5, 20)))[0].bridges == ()


def test_the_graph_joins_roads_where_they_cross():
    assert NET.graph.degree[30, 20] == 4
    assert NET.graph[30, 20][72, 20][0]["bridges"] == ("bridge-40.0-20.0",)


def test_snapping_to_a_road():
    assert NET.snap((12.3, 20.4), 0.5) == approx((12.3, 20))
    assert NET.snap((12.3, 20.6), 0.5) is None


def test_the_way_by_road():
    assert NET.way((10, 21), (33, 41)).coords[:] == [(10, 20), (30, 20), (30, 40), (33, 40)]
    assert NET.way((25, 21), (5, 19)).coords[:] == [(25, 20), (5, 20)]
    assert NET.way((30, 20), (30, 0)).length == approx(20)
    assert NET.way((5, 20), (5, 20)).length == 0
    assert NET.way((10, 21), (65, 41)) is None


def test_the_way_round_a_loop_is_the_shorter():
    loop = RoadNet(table(road((10, 10), (20, 10), (20, 20), (10, 20), (10, 10))))
    assert loop.way((12, 10), (10, 13)).coords[:] == [(12, 10), (10, 10), (10, 13)]


def test_the_nearest_landmark():
    assert NET.landmark((28, 8)).name == "Lida"


def test_a_bare_table_has_no_roads_or_landmarks():
    bare = RoadNet(table())
    assert [bare.snap((1, 1), 5), bare.way((1, 1), (2, 2)), bare.landmark((1, 1))] == [None] * 3
