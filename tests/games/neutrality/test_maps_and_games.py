"""The shipped map and imported ones; whole games, and their print."""

import json
from dataclasses import replace
from pathlib import Path

import networkx as nx
import pypdfium2
import pytest

from nappy import catalog
from nappy.cli import main
from nappy.engine.options import options_of
from nappy.engine.position import Reader
from nappy.engine.rules import TURN_SUMMARY
from nappy.errors import NappyError
from nappy.formats.maps.files import save_map
from nappy.games.neutrality.rules.forces import KINDS, POWERS, SHIPS, TROOPS
from nappy.games.neutrality.rules.options import NeutralityOptions
from nappy.games.neutrality.rules.orders import ORDERS
from nappy.host.game_host import save_scenario
from nappy.report.files import pdf
from nappy.shipped import MAPS
from tests.area_games import given, order, play_at_random, squares, told
from tests.games.neutrality.table import (
    BRITAIN,
    COAST,
    END,
    GERMANY,
    SOVIETS,
    UK,
    US,
    at,
    broken,
    imported_map,
    move,
    until,
)

EXAMPLE = MAPS / "neutrality/example.jsonl"
LAND = {
    (GERMANY, 6): "Germany",
    (GERMANY, 4): "Northern Italy",
    (GERMANY, 3): "France",
    (GERMANY, 2): "Austria, Czechoslovakia, Eastern France, Hungary, Netherlands-Belgium, Norway, Poland, "
    "Southern Italy",
    (GERMANY, 1): "Algeria, Bulgaria, Denmark, Finland, Greece, Libya, Morocco, Rumania, Tunisia, "
    "Vichy France, Yugoslavia",
    (GERMANY, 0): "Corsica, Crete, Sardinia, Sicily",
    (SOVIETS, 4): "Caucasus",
    (SOVIETS, 2): "Moscow, Siberia, Turkestan, Ukraine",
    (SOVIETS, 1): "Archangel, Baltic States, Belorussia, East Poland, Karelia, Leningrad, Russia, Stalingrad",
    (SOVIETS, 0): "Bessarabia, Vyborg",
    (BRITAIN, 6): UK,
    (BRITAIN, 3): "Canada",
    (BRITAIN, 2): "Iran, Iraq, Trans-Jordan",
    (BRITAIN, 1): "Egypt, Syria",
    (BRITAIN, 0): "Cyprus, Gibraltar, Iceland, Malta, Palestine",
    (US, 30): US,
    ("", 0): "Eire, Saudi Arabia, Spain, Spanish Morocco, Sweden, Switzerland, Turkey",
}


def test_the_map_has_the_games_areas_incomes_and_distances():
    position = at(1, GERMANY).position
    area_map, convoys = position.area_map, position.state.landmarks.convoys
    assert {a.name: (a.owner, a.notes["income"]) for a in area_map.areas if not a.is_sea} == {
        name: facts for facts, names in LAND.items() for name in names.split(", ")
    }
    assert [sorted(c.income for c in convoys if c.side == p) for p in POWERS] == [
        [],
        [4],
        [3, 3, 5, 5],
        [4, 6],
    ]
    seas = area_map.graph.subgraph(area.name for area in area_map.areas if area.is_sea)
    steps = nx.shortest_path_length(seas, COAST)
    assert (len(seas) - len(convoys), position.coast(US), position.coast("Archangel")) == (
        29,
        [COAST],
        ["White Sea"],
    )
    assert (min(steps[zone] for zone in position.coast(UK)), steps["White Sea"]) == (2, 5)
    assert sorted(p.kind for p in position.on_map(US)) == [
        *("aa-gun", "bomber", "destroyer", "fighter", "infantry", "infantry", "transport")
    ]


def test_an_imported_map_is_played_once_it_is_pointed_out(tmp_path):
    game = catalog.new_game("neutrality", map=imported_map(tmp_path))
    position = game.position
    assert [position.owner(name) for name in ("A1", "B1", "C1", "D1", "E1")] == [
        US,
        BRITAIN,
        "",
        GERMANY,
        SOVIETS,
    ]
    assert [p.name for p in position.in_area("A1")] == ["US AA gun 1", "US infantry 1", "US infantry 2"]
    assert broken(game, END).startswith("First point out the United Kingdom")
    with pytest.raises(NappyError, match="say which area is Archangel"):
        given(game, order("point-out", united_kingdom="B1"))
    convoys = [{"area": "C2"}, {"area": "E2", "side": "Russians", "income": 4}]
    game = given(game, order("point-out", united_kingdom="B1", archangel="F1", convoys=convoys))
    game = given(game, order("capture", area="E2"), order("capture", area="E1"))
    assert [game.position.capacity(power) for power in POWERS] == [42, 18, 25, 40]
    game = given(until(game, 1, US), move("US infantry 1", "A2"), move("US transport 1", "B1"))
    assert until(game, 2, BRITAIN).position.piece("British infantry 1").area == "B1"


def test_a_map_without_the_powers_is_refused(tmp_path):
    save_map(squares("RB"), tmp_path / "other.geojson")
    with pytest.raises(NappyError, match="none for Germany, Soviet Union, Britain or United States"):
        catalog.new_game("neutrality", map=tmp_path / "other.geojson")
    with pytest.raises(NappyError, match="none for Germany"):
        at(1, US, order("set-map", file=str(tmp_path / "other.geojson")))


def test_a_corrected_map_keeps_what_was_pointed_out_and_another_asks_again(tmp_path):
    game = catalog.new_game("neutrality", map=imported_map(tmp_path))
    game = given(game, order("point-out", united_kingdom="B1", archangel="F1"))
    save_map(replace(game.position.board.area_map, name="Corrected"), tmp_path / "corrected.geojson")
    correction = order("set-map", file=str(tmp_path / "corrected.geojson"))
    assert given(game, correction).position.state.landmarks == game.position.state.landmarks
    assert not at(1, US, correction).checked().position.state.landmarks.pointed_out


@pytest.mark.slow
def test_a_game_saved_as_a_scenario_starts_afresh(tmp_path):
    game = at(2, US, order("set-control", area="Ukraine", side=GERMANY), order("buy", kind="armour"))
    save_scenario(game, tmp_path / "own.nappy")
    position = catalog.new_game(str(tmp_path / "own.nappy")).position
    assert (position.stage, [position.money(power) for power in POWERS]) == (
        "Round 1 · Germany",
        [42, 22, 25, 20],
    )


def test_a_hidden_piece_is_kept_from_the_enemy():
    game = at(1, US, order("hide", piece="US fighter 1"), move("US fighter 1", UK))
    assert game.seen_by(GERMANY).position.facts()["lend_lease"] == []
    assert "fighter" not in " ".join(told(game, GERMANY))
    assert len(game.seen_by(BRITAIN).position.facts()["lend_lease"]) == 1


def test_the_example_replays(tmp_path, capsys):
    path = str(tmp_path / "game.nappy")
    main(["new", "neutrality", path])
    main(["play", path, str(EXAMPLE)])
    capsys.readouterr()
    main(["show", path, "--json"])
    shown = json.loads(capsys.readouterr().out)
    assert "overrule" not in EXAMPLE.read_text()
    assert (shown["turn"], shown["power"], shown["us_active"]) == (4, GERMANY, True)
    assert [power["ipcs"] for power in shown["powers"].values()] == [52, 20, 27, 42]
    assert shown["lend_lease"] == [{"pieces": [1, 2], "method": "delivery", "for": [SOVIETS]}]


def test_the_first_page_has_the_money_and_the_goods(qapp):
    game = catalog.example_game(catalog.find_scenario("neutrality")).at_end_of(2)
    pages = pypdfium2.PdfDocument(pdf(game.rules.prints[TURN_SUMMARY](game, Reader())))
    text = " ".join(pages[0].get_textpage().get_text_bounded().split())
    assert "End of round 2" in text
    assert "Germany 44 42 37 – – 45 50" in text
    assert "2 infantry Soviet Union Delivery US transport 1, Barents Sea 1 zone from Archangel." in text
    assert "1 artillery Britain Cash and carry British transport 1, US East Coast Already British." in text


def test_purchases_made_a_click_at_a_time_take_one_row_in_print():
    game = at(1, GERMANY, *[order("buy", kind="infantry")] * 8)
    assert [row.cells for row in game.rules.prints[TURN_SUMMARY](game, Reader()).blocks[-1].rows] == [
        ("Germany bought 1 infantry for 3 IPCs. (8 times)",)
    ]


def test_the_manual_lists_every_order_and_option():
    page = (Path(__file__).parents[3] / "docs/neutrality.md").read_text("utf-8")
    names = [*(each.word() for each in ORDERS), *options_of(NeutralityOptions)]
    assert [name for name in names if f"`{name}`" not in page] == []


def _legal_play(position, dice):
    ours = [piece for piece in position.pieces.values() if piece.side == position.power]
    area, kind = dice.choice(position.area_map.areas), dice.choice(KINDS)
    if (roll := dice.random()) < 0.06:
        return END
    if roll < 0.16 or not ours:
        return order("buy", kind=kind)
    if roll < 0.22:
        return order("capture", area=area.name)
    if position.contested and roll < 0.6:
        there = position.in_area(position.contested[0])
        return order("battle", area=there[0].area, lost=[dice.choice(there).id], taken=roll < 0.35)
    piece = dice.choice(ours)
    if roll > 0.93:
        return order("lend", piece=piece.id, to=dice.choice((BRITAIN, SOVIETS, "")))
    if roll > 0.85:
        return order("move", piece=piece.id, to=area.name)
    return order("move", piece=piece.id, to=dice.choice(sorted(position.reach([piece])) or [area.name]))


def _invariants(position):
    assert all(position.money(power) >= 0 for power in POWERS)
    for piece in position.on_map():
        assert not position.is_closed(piece.area)
        if piece.kind in SHIPS or (piece.kind in TROOPS and piece.aboard is None):
            assert position.area_map[piece.area].is_sea == (piece.kind in SHIPS)
        assert piece.aboard is None or position.pieces[piece.aboard].area == piece.area
    if not position.active:
        assert position.money(US) <= 20
        assert US not in (
            *position.state.control.values(),
            *(position.area_map[a].owner for a in position.state.control),
        )
        assert not any(
            {GERMANY, US} <= {p.side for p in position.troops(a)} for a in position.area_map.by_name
        )


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_random_play_keeps_the_invariants(tmp_path, seed):
    def propose(position, dice):
        chosen = _legal_play(position, dice)
        return chosen | {"overrule": chosen == END}

    assert play_at_random(at(1, US), propose, _invariants, tmp_path, 300, seed).turn > 3


@pytest.mark.slow
def test_any_correction_leaves_a_game_that_can_be_shown(tmp_path):
    def propose(position, dice):
        piece, side = dice.choice(list(position.pieces.values())), dice.choice(POWERS)
        area = dice.choice((COAST, US, UK, "Archangel", "France", "Liverpool Convoy", "Spain"))
        choices = (
            _legal_play(position, dice),
            order("move", piece=piece.id, to=area),
            order("load", piece=piece.id, ship=dice.choice(list(position.pieces))),
            order("add", kind=dice.choice(KINDS), side=side, at=area, hidden=dice.random() < 0.2),
            order("edit", piece=piece.id, kind=dice.choice(KINDS), side=side),
            order("edit", piece=piece.id, box="bought", details={"lend-lease": "soviet", "landed": True}),
            order("set-control", area=area, side=dice.choice((side, ""))),
            END,
        )
        return dice.choice(choices) | {"overrule": True}

    def shows(position):
        assert position.briefing()
        assert position.backdrop().area_map is position.area_map

    play_at_random(at(1, US), propose, shows, tmp_path, 300)
