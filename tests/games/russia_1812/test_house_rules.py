import math
import random

import pytest
from pytest import approx

from nappy import catalog
from nappy.errors import IllegalOrder, NappyError
from nappy.host.game_host import save_scenario
from nappy.table_game.explain import explain
from nappy.table_game.weak_links import weak_links
from tests.tables import game_of, get, give, patch, piece, verdict

KINDS = [
    {"name": "Mule Train", "range": 20, "country": 20, "bulk": 4},
    {"name": "railhead", "range": 30, "country": 6, "dice": 2, "symbol": "haystack"},
    {"name": "barrel", "range": 24, "country": 12, "bulk": 2},
]


def house(*pieces, **rest):
    game = game_of(depots=KINDS, stock="2 mule trains", **rest)
    for cells in pieces:
        game = give(game, "add", name=cells["name"], kind=cells["kind"], at=[cells["x"], cells["y"]])
    return game


def supplied(game, *names):
    return [verdict(game, name).in_supply for name in names]


@pytest.mark.parametrize(("kind", "road", "country"), [("mule-train", 20, 20), ("railhead", 30, 6)])
def test_a_depot_reaches_its_own_ranges_by_road_and_across_country(kind, road, country):
    spots = [(36 + road, 36), (36.1 + road, 36), (36, 36 + country), (36, 36.1 + country)]
    game = house(piece("Depot", kind, 36), *(piece(str(n), "infantry", *at) for n, at in enumerate(spots)))
    assert supplied(game, "0", "1", "2", "3") == [True, False, True, False]
    assert game.position.supply.reach("French", kind, (36, 36)).bounds[2:] == approx(
        (36 + road, 36 + country), abs=0.3
    )


def test_terrain_is_pro_rated_in_proportion():
    game = house(
        piece("Mules", "mule-train", 36),
        piece("Unit", "infantry", 36, 51),
        features=[patch("woods", 0, 46, 144, 60)],
    )
    assert explain(game.position, get(game, "Unit")).legs == (
        ("open", '10.0"', '10.0"'),
        ("woods", '5.0" × 2', '10.0"'),
    )


@pytest.mark.slow
def test_a_chain_runs_through_depots_of_different_price_lists():
    chain = [
        ("Rail", "railhead", 36, 36),
        ("Mules", "mule-train", 66, 36),
        ("Barrel", "barrel", 66, 56),
        ("More mules", "mule-train", 78, 56),
    ]
    game = house(*(piece(*link) for link in chain), piece("Unit", "infantry", 98, 56))
    assert [verdict(game, n).supplier for n in range(1, 6)] == [0, 1, 2, 3, 4]
    assert [verdict(game, n).spare for n in range(1, 6)] == approx([0] * 5, abs=0.02)
    assert [len(link.cuts) for link in weak_links(game.position, "French")] == [1] * 4
    cut = give(game, "move", piece="Mules", by=[0.5, 0])
    assert supplied(cut, "Rail", "Mules", "Barrel", "More mules", "Unit") == [True] + [False] * 4


@pytest.mark.parametrize("seed", range(6))
def test_with_several_price_lists_each_piece_has_the_supplier_that_leaves_it_most(seed):
    dice, kinds = random.Random(seed), ["mule-train", "railhead", "barrel"] * 2
    spots = [(dice.uniform(15 + 7 * n, 30 + 7 * n), dice.uniform(33, 39)) for n in range(6)]
    spots += [(dice.uniform(20, 90), dice.uniform(26, 46)) for _ in range(4)]
    dice.shuffle(kinds)
    kinds += ["infantry"] * 4
    game = house(*(piece(f"P{n}", kind, *at) for n, (kind, at) in enumerate(zip(kinds, spots, strict=True))))
    position = game.position

    def spare(giver, taker):
        """In closed form: across country, or by the road, which it joins and leaves at the best angle."""
        if giver is None:
            reach, price, (x, y) = 36, 2, (0, 36)
        else:
            kind = position.options.depot_kinds[giver.kind]
            reach, price, (x, y) = kind.range, kind.range / kind.country, giver.at
        along, off, slope = abs(taker.at[0] - x), abs(taker.at[1] - 36) + abs(y - 36), math.sqrt(price**2 - 1)
        by_road = along + off * slope if along * slope >= off else math.inf
        return reach - min(by_road, price * (math.dist(giver.at, taker.at) if giver else along))

    def way_home(depot):
        supplier = verdict(game, depot.id).supplier
        return [depot, *(way_home(get(game, supplier)) if supplier else ())]

    linked = []
    for _ in range(6):
        linked = [
            d for d in position.depots(None) if any(spare(g, d) >= -0.02 for g in (None, *linked) if g != d)
        ]
    for taker in position.on_table():
        givers = [None, *(depot for depot in linked if taker not in way_home(depot))]
        best, found = max(spare(giver, taker) for giver in givers), verdict(game, taker.id)
        assert (found.in_supply, found.spare) == (best >= -0.02, approx(best, abs=0.03))
        assert spare(get(game, found.supplier) if found.supplier else None, taker) == approx(best, abs=0.03)


def test_loads_and_moves_follow_the_house_rules():
    game = house(
        piece("Train", "supply-train", 0), train_load=4, train_move=30, open_ground=3, enforce_moves=True
    )
    game = give(game, "reload", piece="Train")
    assert get(game, "Train").load == ("mule-train",)
    with pytest.raises(IllegalOrder, match="a load of 8, and it has room for 4"):
        give(game, "reload", piece="Train", load="1 mule train")
    game = give(give(game, "move", piece="Train", to=[0, 46]), "drop", piece="Train")
    assert (get(game, "Train").moved, get(game, "Mule train 1").at) == (approx(30), (0, 46))


@pytest.mark.parametrize(
    ("depots", "complaint"),
    [
        ([*KINDS, {"name": "dump", "range": 10}], "option depots: row 4: needs country"),
        ([*KINDS, {"name": "dump", "range": 10, "country": 11}], "row 4: its range across country"),
        ([*KINDS, {"name": "=1+1", "range": 10, "country": 5}], "will not do as a name"),
        ([*KINDS, KINDS[0]], "a name of its own"),
        (KINDS[1:], "option stock: 'mule trains' is not a kind of depot"),
        (KINDS[:2], "the barrel is still in use, by Cask"),
        ("barrels", "must be a JSON list"),
    ],
)
def test_bad_kinds_of_depot_are_named(depots, complaint):
    with pytest.raises(NappyError, match=complaint):
        give(house(piece("Cask", "barrel", 5)), "set-options", options={"depots": depots})


def test_a_set_up_saves_as_a_scenario_to_use_again(tmp_path):
    game = give(house(piece("Rail", "railhead", 36), piece("Unit", "infantry", 60)), "next-turn")
    save_scenario(give(game, "move", piece="Unit", by=[1, 0]), tmp_path / "Sudan 1898.nappy")
    again = catalog.new_game(str(tmp_path / "Sudan 1898.nappy"), seed=3, options={"woods": 5})
    state = again.position.state
    assert (again.title, again.turn, again.history.steps, state.dice.seed) == ("Sudan 1898", 1, (), 3)
    assert (state.options.depots, state.options.woods) == (game.position.options.depots, 5)
    assert (get(again, "Unit").at, get(again, "Unit").moved, supplied(again, "Unit")) == ((61, 36), 0, [True])
