from dataclasses import replace

import pytest
from pytest import approx

from nappy.errors import IllegalOrder, NappyError
from nappy.formats.maps.files import UseMap, board_of
from tests.tables import enemy, game_of, get, give, patch, piece, place, river, road, said, verdict


def strict(*pieces, **rest):
    return game_of(*pieces, enforce_moves=True, **rest)


def test_by_default_any_piece_goes_anywhere_and_the_cost_is_kept():
    game = give(game_of(enemy("Barclay", 10)), "move", piece="Barclay", to=[100, 36])
    assert (get(game, "Barclay").at, get(game, "Barclay").moved) == ((100, 36), approx(90))


@pytest.mark.parametrize(
    ("kind", "extra", "reach"),
    [
        ("infantry", {}, 12),
        ("artillery", {}, 12),
        ("cavalry", {}, 20),
        ("infantry", {"force_march": True}, 18),
    ],
)
def test_the_allowance(kind, extra, reach):
    game = strict(piece("Unit", kind, 10))
    assert get(give(game, "move", piece="Unit", to=[10 + reach, 36], **extra), "Unit").moved == approx(reach)
    with pytest.raises(IllegalOrder, match=f'Unit may move {reach}.0" by road; this makes {reach}.1"'):
        give(game, "move", piece="Unit", to=[10.1 + reach, 36], **extra)


def test_moves_add_up_over_a_turn_and_overruling_is_logged():
    game = give(strict(piece("Friant", "infantry", 10)), "move", piece="Friant", by=[8, 0])
    with pytest.raises(IllegalOrder):
        give(game, "move", piece="Friant", by=[8, 0])
    assert said(give(game, "move", piece="Friant", by=[8, 0], overrule=True))[-1] == (
        'The referee overrules: Friant may move 12.0" by road; this makes 16.0".'
    )
    assert get(give(give(game, "next-turn"), "move", piece="Friant", by=[8, 0]), "Friant").at == (26, 36)


def test_each_side_moves_in_its_own_phase():
    game = strict(enemy("Barclay", 100))
    with pytest.raises(IllegalOrder, match="own phase"):
        give(game, "move", piece="Barclay", by=[1, 0])
    assert get(give(give(game, "next-phase"), "move", piece="Barclay", by=[1, 0]), "Barclay").at == (101, 36)


def test_wagon_move():
    game = strict(piece("Train", "supply-train", 30))
    assert get(give(game, "move", piece="Train", via=[[36, 36]], to=[36, 39]), "Train").moved == approx(
        12, abs=0.01
    )
    assert get(give(game, "move", piece="Train", to=[36, 39]), "Train").moved == approx(11.20, abs=0.01)
    game = strict(piece("Train", "supply-train", 30), features=[patch("woods", 33, 30, 39, 42)])
    with pytest.raises(IllegalOrder, match="wagons keep to roads and open ground"):
        give(game, "move", piece="Train", to=[34, 36.5])
    assert get(give(game, "move", piece="Train", to=[42, 36]), "Train").at == (42, 36)
    with pytest.raises(IllegalOrder, match="never force march"):
        give(game, "move", piece="Train", to=[32, 36], force_march=True)


@pytest.mark.parametrize(
    ("to", "cause"), [([150, 36], "off the table"), ([50, 55], r"\(50, 55\) is in the lake")]
)
def test_no_overruling_puts_a_piece_off_the_table_or_in_a_lake(to, cause):
    game = game_of(piece("Friant", "infantry", 10), features=[patch("lake", 45, 50, 55, 60)])
    with pytest.raises(NappyError, match=cause):
        give(game, "move", piece="Friant", to=to, overrule=True)


@pytest.mark.parametrize(
    ("spot", "at"),
    [
        ("minsk", (80, 36)),
        ("7 past Vilna towards Minsk", (47, 36)),
        ('2.5" from Minsk to Vilna', (77.5, 36)),
        ("3 north of Vilna", (40, 39)),
        ("2.54 cm W of Vilna", (39, 36)),
        ("12.5, 30", (12.5, 30)),
        ("12,30", (12, 30)),
        ("12,5; 30,5", (12.5, 30.5)),
        ('61.2" E, 30.5" N', (61.2, 30.5)),
    ],
)
def test_a_position_can_be_typed(spot, at):
    game = game_of(piece("Friant", "infantry", 10), features=[place("Vilna", 40, 36), place("Minsk", 80, 36)])
    assert get(give(game, "move", piece="Friant", to=spot), "Friant").at == approx(at)


def corps(*kinds, **cells):
    return [
        piece(f"Unit {n}", kind, 20 - 1.2 * n, formation="I Corps", **cells) for n, kind in enumerate(kinds)
    ]


def spots(game):
    return [(round(each.at[0], 1), round(each.at[1], 1)) for each in game.position.state.pieces]


def test_a_column_follows_the_road_round_a_corner():
    game = game_of(*corps("infantry", "infantry", "artillery"), roads=[road((0, 36), (30, 36), (30, 60))])
    game = give(game, "march", formation="i corps", to=[30, 37.5])
    assert spots(game) == [(30, 37.5), (30, 36.3), (29.1, 36)]
    assert said(game) == ['I Corps moved to 30.0" E, 37.5" N, costing 11.5".']


def test_a_corps_is_strung_between_its_head_and_its_tail():
    game = give(game_of(*corps(*["infantry"] * 3)), "march", formation="I Corps", to=[50, 36], tail=[40, 36])
    assert spots(game) == [(50, 36), (45, 36), (40, 36)]


def test_a_column_halts_where_its_slowest_must():
    game = give(strict(*corps("cavalry", "infantry")), "march", formation="I Corps", to=[100, 36], halt=True)
    assert spots(game) == [(32, 36), (30.8, 36)]


def test_reinforcements_enter_when_due_and_garrisons_never():
    waiting = piece("Eugene", "infantry", 0, status="waiting", arrives=2)
    game = strict(waiting, piece("Danzig", "infantry", "", "", status="garrison"))
    with pytest.raises(IllegalOrder, match="not due until turn 2"):
        give(game, "enter", piece="Eugene")
    game = give(game, "next-turn")
    assert said(game)[-1] == "Due on the table this turn: Eugene."
    assert get(give(game, "enter", piece="Eugene", to=[100, 36]), "Eugene").at == approx((12, 36))
    with pytest.raises(IllegalOrder, match="garrisons stay in Poland"):
        give(game, "enter", piece="Danzig")


def test_a_unit_exits_by_the_east_edge_if_it_can_reach_it():
    game = strict(piece("Near", "cavalry", 130, 37), piece("Far", "infantry", 130))
    assert get(give(game, "exit", piece="Near"), "Near").where == "exited"
    with pytest.raises(IllegalOrder, match=r"this makes 14\.0"):
        give(game, "exit", piece="Far")


@pytest.mark.parametrize(
    ("to", "metric", "words"),
    [
        (22.03, False, 'may move 12.00" by road; this makes 12.03"'),
        (22.3, False, 'may move 12.0" by road; this makes 12.3"'),
        (22.021, True, "may move 30.48 cm by road; this makes 30.53 cm"),
    ],
)
def test_a_move_just_too_long_never_reads_the_same_as_its_limit(to, metric, words):
    game = game_of(piece("Friant", "infantry", 10), enforce_moves=True, centimetres=metric)
    with pytest.raises(IllegalOrder, match=words):
        give(game, "move", piece="Friant", to=[to, 36])


def test_train_load():
    game = game_of(piece("Train", "supply-train", 0), stock="3 barrels, 2 cauldrons, 8 urns")
    full = give(game, "reload", piece="Train", load="3 barrels, 2 urns")
    assert get(full, "Train").load == ("barrel",) * 3 + ("urn",) * 2
    with pytest.raises(IllegalOrder, match="a load of 9, and it has room for 8"):
        give(full, "reload", piece="Train", load="1 urn")
    assert len(get(give(game, "reload", piece="Train", load="2 cauldrons and 4 urns"), "Train").load) == 6


def test_reloading_draws_on_the_stock_at_the_edge():
    game = game_of(piece("A", "supply-train", 0), piece("B", "infantry", 0.5), piece("C", "supply-train", 5))
    game = give(give(game, "reload", piece="A"), "reload", piece="B")
    assert (get(game, "A").load, get(game, "B").load) == (("barrel",) * 4, ("urn",))
    assert game.position.stock("French") == {"urn": 7}
    with pytest.raises(IllegalOrder, match=r"must be at its supply edge.*The stock has 0 barrels left"):
        give(game, "reload", piece="C", load="barrel")


def test_depots_are_dropped_in_mid_move_at_no_cost_and_picked_up_again():
    game = strict(piece("Train", "supply-train", 30, load="2 barrels"), piece("Hay", "haystack", 42))
    game = give(game, "move", piece="Train", to=[42, 36], drops=[{"depot": "barrel", "at": [35, 36]}])
    assert (get(game, "Barrel 1").at, get(game, "Train").moved) == ((35, 36), approx(12))
    assert get(give(game, "drop", piece="Train", at=[33, 36]), "Barrel 2").at == (33, 36)
    assert get(give(game, "pick-up", piece="Train", depot="Barrel 1"), "Train").load == ("barrel", "barrel")
    with pytest.raises(IllegalOrder, match="only along this turn's move"):
        give(game, "drop", piece="Train", at=[50, 36])
    with pytest.raises(IllegalOrder, match="A haystack cannot be carried"):
        give(game, "pick-up", piece="Train", depot="Hay")


def test_setting_up_and_taking_down_each_take_half_a_move():
    game = give(
        strict(piece("Boats", "bridging-train", 38, 50), features=[river(40)]), "set-up", piece="Boats"
    )
    assert (get(game, "Boats").at, get(game, "Boats").moved) == ((40, 50), approx(8.9, abs=0.05))
    with pytest.raises(IllegalOrder, match=r"may move 12\.0"):
        give(game, "take-down", piece="Boats")
    game = give(game, "next-turn")
    with pytest.raises(IllegalOrder, match="must be taken down"):
        give(game, "move", piece="Boats", to=[41, 50])
    boats = get(give(game, "take-down", piece="Boats", towards=[50, 50]), "Boats")
    assert (boats.emplaced, boats.at, boats.moved) == (False, approx((40.55, 50)), 6)


def test_a_piece_on_a_destroyed_bridge_goes_back_to_the_bank():
    game = game_of(piece("Friant", "infantry", 39.8), features=[river(40)])
    assert get(give(game, "destroy-bridge", bridge=[40, 36]), "Friant").at == approx((39.45, 36), abs=0.06)


def test_pieces_are_added_edited_and_removed_freely():
    game = give(strict(), "add", kind="Supply Train", at=[10, 36], load="4 barrels", formation="Trains")
    assert get(game, "Supply train 1").quality == "Conscript"
    game = give(game, "edit", piece=1, name="<b>Обоз</b>", at=[90, 36], morale="nervous")
    train = get(game, "<b>обоз</b>")
    assert (train.id, train.at, train.morale, train.moved) == (1, (90, 36), "Nervous", 0)
    game = give(give(game, "remove", formation="Trains"), "add", kind="urn", at=[1, 1])
    assert [each.id for each in game.position.state.pieces] == [2]


def test_a_name_used_twice_asks_for_the_id():
    with pytest.raises(NappyError, match="2 pieces are named 'Guns'; give one of their ids: 1, 2"):
        give(game_of(piece("Guns", "artillery", 5), enemy("Guns", 99)), "move", piece="Guns", by=[1, 0])


def test_a_map_may_give_the_sides_other_edges():
    game = game_of(
        piece("Near", "cavalry", 100, 70),
        piece("Far", "cavalry", 1, 5),
        piece("Late", "infantry", 50, 0, status="waiting"),
    )
    turned = replace(game.position.board.tabletop, edges={"French": "north"})
    game = game.apply(UseMap(board=board_of(turned)))
    assert [verdict(game, name).in_supply for name in ("Near", "Far")] == [True, False]
    assert get(give(game, "enter", piece="Late"), "Late").at == (50, 72)
    game = give(give(game, "edit", piece="Far", at=[1, 5]), "exit", piece="Far")
    assert (said(game), get(game, "Far").at) == (["Far left by the south edge."], (1, 0))


def test_correcting_the_map_loses_no_piece_and_keeps_a_bridge_down():
    game = game_of(piece("Wet", "infantry", 50, 55), piece("Beyond", "infantry", 140), features=[river(20)])
    game = give(game, "destroy-bridge", bridge=[20, 36])
    smaller = game_of(features=[river(21), patch("lake", 49, 50, 60, 60)], size=(100, 72)).position.board
    corrected = game.apply(UseMap(board=smaller))
    assert get(corrected, "Wet").at == approx((49, 55), abs=0.11)
    assert get(corrected, "Beyond").in_tray
    assert corrected.position.state.broken_bridges == ("bridge-21.0-36.0",)
    assert give(corrected, "undo").position.board is game.position.board
