import random
from dataclasses import replace

import pytest
import shapely

from nappy.areas.area_map import AreaMap
from nappy.errors import NappyError
from nappy.formats.maps.files import board_of
from nappy.mapedit.areas.check import check
from nappy.mapedit.areas.corners import corner_moved, corner_removed, rings
from nappy.mapedit.areas.edits import described, noted, region, removed, renamed, stand_moved
from nappy.mapedit.areas.links import corrections, links, toggled, uncorrected
from nappy.mapedit.areas.shapes import dot_added, drawn, grown, merged, split


def box(west, south, east, north):
    return [(west, south), (east, south), (east, north), (west, north)]


def with_area(area_map, name, points, terrain="land", slack=0):
    area_map = drawn(area_map, points, terrain, slack)
    return renamed(area_map, area_map.areas[-1].name, name)


@pytest.fixture
def row():
    """A, B and C from west to east, each 200 square."""
    area_map = AreaMap(1000, 600)
    for number, name in enumerate("ABC"):
        area_map = with_area(area_map, name, box(200 * number + 50, 100, 200 * number + 300, 300))
    return corner_moved(corner_moved(area_map, "A", (50, 100), (100, 100)), "A", (50, 300), (100, 300))


def pairs(area_map):
    return {"-".join(link) for link in links(area_map.areas)}


def test_a_new_area_is_clipped_against_its_neighbours(row):
    assert [area.shape.bounds[::2] for area in row.areas] == [(100, 300), (300, 500), (500, 700)]
    assert pairs(row) == {"A-B", "B-C"}


def test_a_narrow_gap_beside_a_neighbour_is_closed(row):
    area_map = with_area(row, "D", box(120, 304, 280, 400), slack=10)
    assert area_map["D"].neighbours == ("A",)
    assert area_map["D"].shape.bounds[1] == pytest.approx(300)
    assert with_area(row, "D", box(120, 330, 280, 400), slack=10)["D"].neighbours == ()


def test_a_sea_drawn_round_the_land_leaves_it_as_an_island(row):
    area_map = with_area(row, "Sea", box(-50, -50, 2000, 2000), "sea")
    assert area_map["Sea"].shape.area == 1000 * 600 - 3 * 200 * 200
    assert set(area_map["Sea"].neighbours) == set("ABC")


def test_a_port_lies_on_the_shore_and_belongs_to_the_land(row):
    area_map = described(with_area(row, "Sea", box(0, 0, 1000, 150), "sea"), "A", "owner", "Union")
    area_map = dot_added(area_map, (200, 100), 12, "port")
    assert set(area_map["Port 1"].neighbours) == {"A", "Sea"}
    assert area_map["Port 1"].owner == "Union"
    assert area_map["A"].shape == row["A"].shape


def test_an_outline_inside_an_area_is_an_enclave(row):
    area_map = with_area(row, "Fort", box(350, 150, 400, 200))
    assert area_map["Fort"].neighbours == ("B",)
    assert area_map["B"].shape.area == 200 * 200 - 50 * 50


def test_land_can_be_drawn_on_a_sea_that_came_first():
    area_map = with_area(AreaMap(1000, 600), "Sea", box(0, 0, 1000, 600), "sea")
    area_map = with_area(
        with_area(area_map, "Inland", box(400, 200, 500, 300)), "Coast", box(300, 100, 600, 400)
    )
    assert pairs(area_map) == {"Coast-Inland", "Coast-Sea"}
    assert sum(area.shape.area for area in area_map.areas) == 1000 * 600


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda area_map: drawn(area_map, box(200, 150, 400, 250)), "already cover"),
        (lambda area_map: drawn(area_map, [(0, 0), (10, 10), (20, 20)]), "encloses nothing"),
        (lambda area_map: drawn(area_map, box(-90, -90, -10, -10)), "encloses nothing"),
        (lambda area_map: split(area_map, [(150, 150), (200, 200)]), "nothing was split"),
        (lambda area_map: renamed(area_map, "A", " b "), "already named b"),
        (lambda area_map: renamed(area_map, "A", " "), "needs a name"),
        (lambda area_map: noted(area_map, "A", "Owner", "3"), "cannot be a note"),
        (lambda area_map: corner_moved(area_map, "A", (100, 100), (200, 400)), "cross itself"),
        (lambda area_map: merged(area_map, "A"), "two or more"),
    ],
)
def test_refusals(row, edit, words):
    with pytest.raises(NappyError, match=words):
        edit(row)


def test_a_split_shares_out_the_links_and_leaves_the_notes_with_the_larger_part(row):
    area_map = noted(described(row, "B", "state", "Ohio"), "B", "income", "3")
    area_map = split(area_map, [(450, 100), (450, 300)])
    assert pairs(area_map) == {"A-B", "B-B 2", "B 2-C"}
    assert (area_map["B"].notes, area_map["B 2"].notes, area_map["B 2"].state) == ({"income": 3}, {}, "Ohio")
    whole = merged(area_map, ["B 2", "B"])
    assert whole["B 2"].shape.equals(row["B"].shape)
    assert whole["B 2"].notes == {"income": 3}


def test_growing_takes_ground_from_a_neighbour(row):
    area_map = grown(row, "A", box(250, 250, 600, 350))
    assert area_map["B"].shape.bounds == (300, 100, 500, 250)
    assert pairs(area_map) == {"A-B", "B-C", "A-C"}


def test_a_border_moves_for_both_sides_even_where_only_one_has_a_corner(row):
    area_map = with_area(row, "D", box(350, 250, 450, 400))
    moved = corner_moved(area_map, "D", (400, 300), (400, 200))
    assert moved["D"].shape.area - area_map["D"].shape.area == 5000
    assert area_map["B"].shape.area - moved["B"].shape.area == 5000
    assert corner_removed(moved, "B", (400, 200))["D"].shape.equals(area_map["D"].shape)


def test_corrections_by_hand_survive_saving_and_every_edit(row):
    area_map = board_of(toggled(toggled(row, "A", "B"), "A", "C")).area_map
    area_map = renamed(corner_moved(area_map, "A", (300, 200), (320, 200)), "C", "Z")
    assert corrections(area_map) == ({("A", "Z")}, {("A", "B")})
    area_map = split(split(area_map, [(300, 150), (500, 150)]), [(550, 100), (550, 300)])
    assert corrections(area_map) == ({("A", "Z 2")}, {("A", "B"), ("A", "B 2")})
    area_map = merged(merged(area_map, ["B", "B 2"]), ["Z", "Z 2"])
    assert pairs(area_map) == {"A-Z", "B-Z"}
    assert pairs(uncorrected(area_map, {"A"})) == {"A-B", "B-Z"}
    assert pairs(removed(area_map, ["Z"])) == set()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("3", 3), (" 2.5 ", 2.5), ("True", True), ("007", "007"), ("null", "null"), ("=Köln <b>", "=Köln <b>")],
)
def test_notes_are_numbers_or_words(row, typed, kept):
    area_map = board_of(noted(row, "A", " Income", typed)).area_map
    assert area_map["A"].notes == {"income": kept}
    assert noted(area_map, "A", "income", "")["A"].notes == {}


def test_a_word_is_spelt_as_the_map_has_it_and_a_fill_stops_at_the_shore(row):
    area_map = described(described(row, "A", "owner", "Union"), "C", "owner", " UNION")
    assert area_map.owners == ("Union",)
    assert region(row, "A", "state") == set("ABC")
    assert region(described(row, "B", "terrain", "Sea"), "A", "state") == {"A"}


def test_the_check(row):
    assert check(row) == []
    area_map = dot_added(with_area(row, "Sea", box(0, 0, 1000, 150), "sea"), (400, 200), 9, "port")
    area_map = stand_moved(with_area(area_map, "Isle", box(800, 400, 900, 500)), "A", (600, 200))
    assert [finding.words for finding in check(area_map)] == [
        "Isle has no neighbours.",
        "The port Port 1 is linked to no sea; the nearest is Sea.",
        "The pieces of A stand in C.",
    ]
    assert len(check(check(area_map)[1].mend())) == 2
    lapping = replace(row, areas=(replace(row["A"], shape=shapely.box(100, 100, 400, 300)), *row.areas[1:]))
    assert [finding.words for finding in check(lapping)] == ["A and B overlap."]


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_leave_a_sound_map(seed):
    dice, area_map, done = random.Random(seed), AreaMap(1000, 600), 0

    def spot(near=(500, 300), spread=450):
        return tuple(round(middle + dice.uniform(-spread, spread), 3) for middle in near)

    for _ in range(40):
        middle = spot()
        outline = shapely.MultiPoint([spot(middle, 220) for _ in range(6)]).convex_hull.exterior.coords[:]
        area = dice.choice(area_map.areas) if area_map.areas else None
        try:
            match dice.randrange(6) if area else 0:
                case 0 | 1:
                    area_map = drawn(area_map, outline, slack=8)
                case 2:
                    area_map = split(area_map, [spot(), spot(), spot()], 8)
                case 3:
                    area_map = grown(area_map, area.name, outline, 8)
                case 4:
                    corner = dice.choice(rings(area.shape)[0])
                    area_map = corner_moved(area_map, area.name, corner, spot(corner, 15))
                case _:
                    area_map = merged(area_map, [area.name, *area.neighbours[:1]])
            done += 1
        except NappyError:
            continue
        assert all(area.shape.is_valid and area.shape.area for area in area_map.areas)
    assert done > 20
    assert pairs(board_of(area_map).area_map) == pairs(area_map)
    assert corrections(area_map) == (set(), set())
