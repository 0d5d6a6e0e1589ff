from itertools import combinations

import shapely

TROOPS = ("infantry", "cavalry", "artillery")


def of_kind(shipped, kind):
    return [row for row in shipped.rows if row["kind"] == kind]


def test_the_armies_are_the_size_of_their_game(campaign, niemen):
    assert 110 <= len(campaign.rows) <= 130
    assert 25 <= len(niemen.rows) <= 30


def test_names_are_unique(shipped):
    assert len({row["name"] for row in shipped.rows}) == len(shipped.rows)


def test_each_formation_answers_to_its_own_commander(shipped):
    commanders = {(row["side"], row["formation"]): row["name"] for row in of_kind(shipped, "commander")}
    assert len(commanders) == len(of_kind(shipped, "commander"))
    for row in shipped.rows:
        if row["kind"] in TROOPS and row["status"] != "garrison":
            assert row["commander"] == commanders[row["side"], row["formation"]]


def test_counters_do_not_overlap_and_the_armies_start_apart(shipped):
    for a, b in combinations(shipped.on_table, 2):
        assert a["at"].distance(b["at"]) > (1.2 if a["side"] == b["side"] else 3), (a["name"], b["name"])


def test_only_the_bridging_train_stands_in_water(shipped):
    assert all(shipped.table.outline.contains(row["at"]) for row in shipped.on_table)
    assert [row for row in shipped.on_table if shipped.water.intersects(row["at"])] == of_kind(
        shipped, "bridging-train"
    )


def test_the_bridging_train_is_emplaced_south_of_kovno(shipped):
    (train,) = of_kind(shipped, "bridging-train")
    niemen = shipped.river("Niemen")
    assert train["status"] == "emplaced"
    assert train["at"].y < shipped.at("Kovno")[1]
    assert niemen.line.distance(train["at"]) < 0.005
    assert min(train["at"].distance(shipped.bridges(niemen))) > 2


def test_the_french_have_a_haystack_at_kovno_and_eight_barrels(shipped):
    assert [row["at"].coords[0] for row in of_kind(shipped, "haystack")] == [shipped.at("Kovno")]
    assert [row["load"] for row in of_kind(shipped, "supply-train")] == ["4 barrels", "4 barrels"]


def test_french_foot_and_wagons_stand_on_the_road(shipped):
    for row in shipped.on_table:
        if row["side"] == "French" and row["kind"] in ("infantry", "artillery", "supply-train"):
            assert shipped.roads.distance(row["at"]) < 0.005, row["name"]


def test_reinforcements_wait_where_a_road_meets_the_west_edge(shipped):
    waiting = [row for row in shipped.rows if row["status"] == "waiting"]
    assert waiting
    for row in waiting:
        assert shipped.from_the_west[row["at"].coords[0]] == 0
        assert int(row["arrives"]) >= 2


def test_the_french_start_within_range_of_the_west_edge(shipped):
    """By road, then a straight line over open ground, which is no shorter than the cheapest way."""
    bends = shapely.points(list(shipped.from_the_west))
    by_road = list(shipped.from_the_west.values())
    for row in shipped.on_table:
        if row["side"] == "French":
            nearest = row["at"].distance(bends).argmin()
            assert by_road[nearest] + 2 * row["at"].distance(bends[nearest]) < 36, row["name"]
