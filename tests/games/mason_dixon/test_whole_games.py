"""The shipped example, the prints, another map, and play at random."""

import json
from dataclasses import replace

import pypdfium2
import pytest
from pytest import approx

from nappy import catalog
from nappy.cli import main
from nappy.engine.options import options_of
from nappy.engine.position import Reader
from nappy.formats.maps.files import save_map
from nappy.games.mason_dixon.rules.kinds import AIR, SYMBOLS
from nappy.games.mason_dixon.rules.options import MasonDixonOptions
from nappy.games.mason_dixon.rules.rulebook import ORDERS
from nappy.games.mason_dixon.rules.state import BOXES, SIDES
from nappy.host.game_host import save_scenario
from nappy.report.export import export
from nappy.shipped import MAPS
from tests.area_games import given, order, play_at_random
from tests.mason_dixon import (
    FIGHTER,
    NEXT,
    PRODUCTION,
    armed,
    before_the_roll,
    bombing,
    figure,
    fresh,
    shown,
    unit,
    where,
)


@pytest.mark.slow
def test_the_example_replays_to_a_dropped_bomb(tmp_path, capsys):
    path = str(tmp_path / "game.nappy")
    main(["new", "mason-dixon", path])
    main(["play", path, str(MAPS / "mason-dixon/example.jsonl")])
    assert "overrule" not in capsys.readouterr().out
    main(["show", path, "--json", "--side", "CSA"])
    seen = json.loads(capsys.readouterr().out)
    assert (seen["month"], seen["destroyed"], seen["victory"]["level"]) == (
        "July 1945",
        ["2514"],
        "USA victory",
    )
    usa, csa = seen["sides"]["USA"], seen["sides"]["CSA"]
    assert (usa["bomb"], usa["dropped"], csa["shock"], csa["bomb"]["rolls"]) == (None, 1, 8, [3])


@pytest.fixture
def printed(tmp_path, qapp):
    def printed(game, kind, side=None):
        export(game, tmp_path / "out.pdf", Reader(side), kind=kind, paper="A4")
        pages = list(pypdfium2.PdfDocument((tmp_path / "out.pdf").read_bytes()))
        return pages, [" ".join(page.get_textpage().get_text_range().split()) for page in pages]

    return printed


def test_the_months_summary_opens_with_a_sides_standing_and_odds(printed):
    _, (first, *rest) = printed(before_the_roll(), "Turn summary", "CSA")
    for words in ("May 1945", "RP at most 269 230", "USA Bomb: Secret.", "April 1946 1 16.7%", "approximate"):
        assert words in first
    assert "11 of 12" not in " ".join((first, *rest))


def test_the_checklist_has_a_page_for_each_side(printed):
    _, (csa, usa) = printed(
        given(fresh(), order("set-up"), unit("USA", "Denver", "Foot")), "Set-up checklist"
    )
    for words in ("Economy 20, RP 10", "57 two-sided", "Every (1)-5-6 bomber out of the game", "12 × fort"):
        assert words in csa
    assert "The 3rd and 184th mechanized infantry regiments eliminated" in usa


@pytest.mark.parametrize("millimetres", [12.7, 15.9])
def test_the_counters_print_at_their_true_size(printed, millimetres):
    game = given(fresh(), order("set-options", options={"counter-size": millimetres}))
    (page,), (text,) = printed(game, "Variant counters")
    counts = {
        values: text.count(values) for values in ("3-2-3", "4-2-1", "7-0-7", "8-0-0", "5-2-1", "6-(-1)-5")
    }
    assert counts == {"3-2-3": 4, "4-2-1": 4, "7-0-7": 4, "8-0-0": 2, "5-2-1": 3, "6-(-1)-5": 4}
    assert "Write in the heavy bomber's values" in text
    words = page.get_textpage()
    found = words.search("3-2-3")
    first, second = (words.get_charbox(found.get_next()[0])[0] for _ in range(2))
    assert (second - first) / 72 * 25.4 == approx(millimetres, abs=0.05)


def test_the_counters_are_in_the_web_page_too(tmp_path, qapp):
    export(fresh(), tmp_path / "out.html", Reader("USA"), kind="Variant counters")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert (page.count(">6-(-1)-5<"), page.count(">3-2-3<")) == (4, 0)


def test_a_ruin_and_a_mission_follow_their_cities_to_another_map(tmp_path):
    game = given(armed(), bombing(), order("end-mission"), order("fly", pieces=[FIGHTER], target="Tulsa"))
    area_map = game.position.area_map
    moved = {"2514": "", "2515": "Atlanta", "1311": "", "1312": "Tulsa"}
    areas = tuple(replace(area, place=moved.get(area.name, area.place)) for area in area_map.areas)
    save_map(replace(area_map, areas=areas), tmp_path / "own.geojson")
    game = given(game, order("set-map", file=str(tmp_path / "own.geojson")))
    assert (shown(game)["destroyed"], shown(game)["mission"]["target"]) == (["2515"], "1312")


def test_a_game_saved_as_a_scenario_keeps_its_figures_and_starts_again(tmp_path):
    save_scenario(
        given(armed(), PRODUCTION, order("build", piece="Wasp", cost=1, months=9)), tmp_path / "s.nappy"
    )
    game = given(catalog.new_game(str(tmp_path / "s.nappy")), NEXT)
    assert (game.position.stage, where(game, "Wasp")) == ("June 1944 · Air phase", "force pool")
    assert (shown(game)["options"]["heavy-bomber"], shown(game)["sides"]["USA"]["rp"]) == ("(2)-(8)-12", 5)


def propose(position, dice):
    side, piece = dice.choice(SIDES), dice.choice(list(position.pieces) or [1])
    planes = [unit.id for unit in position.pieces.values() if unit.kind in AIR] or [1]
    city, mission = dice.choice(position.cities(dice.choice(SIDES))), position.state.mission
    aloft = [sortie.piece for sortie in mission.sorties] if mission else []
    some = dice.sample(aloft, dice.randint(0, len(aloft)))
    choices = [
        *(NEXT, PRODUCTION, order("set-up", side=side), order("fund-bomb", side=side)),
        *3 * [order("move", piece=piece, to=city)],
        order("fly", pieces=[dice.choice(planes)], target=city, bomb=dice.random() < 0.5, drop_tanks=True),
        order("intercept", pieces=[dice.choice(planes)], picks=dice.choice([None, *aloft])),
        order("end-mission", shot_down=some),
        order("build", piece=piece, cost=dice.randint(0, 9), months=dice.randint(0, 2)),
        order("combat", at=city, damaged=[piece]),
        order("edit", piece=piece, box=dice.choice(list(BOXES)), side=side, kind=dice.choice(position.kinds)),
        order(dice.choice(["remove", "hide"]), piece=dice.choice([piece, *aloft])),
        figure("city-points", 2, position.area_map[mission.target].name if mission else city),
    ]
    return dice.choice(choices) | {"overrule": dice.random() < 0.3}


@pytest.mark.slow
@pytest.mark.parametrize("start", [fresh, armed])
def test_random_play(start, tmp_path):
    def holds(position):
        state, nations = position.state, list(position.state.nations.values())
        assert (
            sum(nation.dropped for nation in nations)
            == sum(n.cities_lost for n in nations)
            >= len(state.ruins)
        )
        assert all(n.shock >= 5 * n.cities_lost and n.bomb.stock >= 0 for n in nations)
        assert all(len(n.bomb.rolls) <= max(n.bomb.funded - 11, 0) for n in nations)
        assert len({relief.by for relief in state.reliefs}) == len(state.reliefs)

    play_at_random(start(), propose, holds, tmp_path, orders=99)


def test_the_manual_lists_every_order_option_and_kind():
    page = (MAPS.parent / "docs/mason-dixon.md").read_text("utf-8")
    words = (*(each.word() for each in ORDERS), *options_of(MasonDixonOptions), *SYMBOLS)
    assert [word for word in words if f"`{word}`" not in page] == []
