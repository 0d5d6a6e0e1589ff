"""A campaign's score, and what each side and commander may know of it."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from nappy import catalog
from nappy.engine.position import Reader
from nappy.errors import IllegalOrder, NappyError
from nappy.formats.saves.archive import save_game
from tests.campaigns import ALLIES, campaign, map_of
from tests.tables import give, piece, place, said
from tests.views import differences, everything_for, flat, view_and_log

MONS = {"place": "Mons", "points": 5, "holder": "British"}


def score(game, side=None, commander=None):
    return list(game.read_by(Reader(side, commander)).standing()["score"].values())


def test_a_place_scores_for_its_holder_or_only_for_the_side_named():
    rows = [MONS, {"place": "Wavre", "points": 2, "side": "British", "holder": "Prussian"}]
    game = campaign(objectives=rows, alliances=ALLIES)
    assert score(game) == [0, 7, 0]
    game = give(game, "move", piece="Foy", to="Mons")
    assert (score(game), said(game)[-1]) == ([5, 2, 0], "French troops took Mons.")
    assert score(give(game, "edit", piece="Foy", at="Wavre")) == [5, 0, 0]


def test_the_map_may_give_a_place_its_score_and_holder_and_the_options_overrule_it():
    table = map_of(
        place("Mons", 30, 36, score=4, holder="british"), place("Mill", 72, 36, score=1, holder="French")
    )
    assert score(campaign(table=table)) == [1, 4, 0]
    assert score(campaign(table=table, objectives=[{"place": "Mons", "points": 9}])) == [1, 9, 0]


def test_a_deadline_fixes_the_points_as_its_turn_ends():
    game = campaign(objectives=[MONS | {"by": 2}])
    second = give(game, "next-turn")
    in_time = give(give(second, "move", piece="Foy", to="Mons"), "next-turn")
    too_late = give(give(second, "next-turn"), "move", piece="Foy", to="Mons")
    assert (score(in_time), score(too_late)) == ([5, 0, 0], [0, 5, 0])
    assert score(give(in_time, "remove", piece="Foy")) == [5, 0, 0]
    assert score(give(too_late, "set-options", options={"objectives": [MONS | {"by": 3}]})) == [5, 0, 0]
    with pytest.raises(NappyError, match="turn 1 has already ended at Mons"):
        give(too_late, "set-options", options={"objectives": [MONS | {"by": 1}]})


def test_an_exit_scores_by_its_edge_and_the_earliest_deadline_met():
    units = [piece(name, "infantry", 50, 70) for name in "AB"]
    units += [piece("Routed", "infantry", 50, 70, morale="Routed"), piece("South", "infantry", 50, 2)]
    north = {"side": "French", "edge": "north"}
    game = campaign(*units, exits=[north | {"points": 1}, north | {"points": 10, "by": 1}])
    game = give(game, "exit", pieces=["A", "Routed", "South"])
    assert score(game) == [10, 0, 0]
    game = give(give(game, "next-turn"), "exit", piece="B")
    assert score(game) == score(game, "British") == [11, 0, 0]
    assert score(give(game, "edit", piece="A", status="table")) == [1, 0, 0]


def test_a_loss_costs_by_the_row_that_names_it_most_nearly():
    kinds = ("infantry", "heavy cavalry", "light cavalry", "commander", "supply train")
    rows = [{"points": 1}, {"kind": "cavalry", "points": 10}, {"kind": "heavy cavalry", "points": 100}]
    rows += [{"kind": "commander", "points": 1000}, {"side": "British", "points": 2}]
    game = campaign(*(piece(kind, kind, 20) for kind in kinds), losses=rows)
    for name in (*kinds, "Picton"):
        game = give(game, "edit", piece=name, status="lost")
    assert score(game) == score(game, "Prussian") == [-1111, -2, 0]


def test_the_game_ends_after_its_last_turn_and_allies_win_together(tmp_path):
    rows = [MONS | {"points": 3}, {"place": "Wavre", "points": 3, "holder": "Prussian"}]
    rows += [{"place": "Mill", "points": 5, "holder": "French"}]
    game = give(campaign(objectives=rows, alliances=ALLIES, last_turn=2, start="15 June 1815"), "next-turn")
    assert game.standing()["winners"] == []
    over = give(game, "next-turn")
    result = "Victory for British and Prussian. British and Prussian: 6 points. French: 5 points."
    assert said(over)[-1] == f"The game ended. {result}"
    assert not [words for words in said(over) if "Turn 3" in words]
    assert result in str(flat(over.summary("Turn summary", Reader("French"))))
    save_game(over, tmp_path / "g.nappy")
    over = catalog.open_game(tmp_path / "g.nappy")
    assert over.position.stage == "Turn 2 · 16 June 1815 · Game over"
    assert over.standing()["winners"] == ["British", "Prussian"]
    with pytest.raises(IllegalOrder, match="The game is over"):
        give(over, "move", piece="Foy", to="Mons")
    assert not give(over, "undo").position.state.outcome


def test_equal_points_are_a_draw():
    game = give(campaign(objectives=[{"place": "Mill", "points": 1}]), "end-game")
    assert (game.standing()["winners"], game.position.result) == ([], "A draw")


def test_an_unseen_capture_exit_or_loss_changes_nothing_that_the_enemy_gets_until_the_end():
    quiet = campaign(
        piece("Leaver", "infantry", 10, 70),
        piece("Victim", "infantry", 10, 60),
        sighting=6,
        objectives=[MONS, MONS | {"by": 1}],
        exits=[{"side": "French", "edge": "north"}],
        losses=[{"points": 3}],
    )
    busy = give(give(quiet, "move", piece="Foy", to="Mons"), "exit", piece="Leaver")
    busy = give(busy, "edit", piece="Victim", status="lost")
    quiet, busy = give(quiet, "next-turn"), give(busy, "next-turn")
    assert differences(everything_for(quiet, "British"), everything_for(busy, "British")) == []
    assert (score(busy, "British"), score(busy, "French")) == ([0, 10, 0], [8, 0, 0])
    assert score(busy, commander="Ney") == [8, 0, 0]
    assert score(give(busy, "end-game"), "British") == [8, 0, 0]


def test_under_fog_by_commander_each_knows_only_the_score_that_he_has_seen():
    far = piece("Gérard", "infantry", 10, 70, commander="Grouchy")
    game = campaign(far, fog="commander", sighting=6, objectives=[MONS | {"by": 1}], losses=[{"points": 3}])
    game = give(give(game, "move", piece="Foy", to="Mons"), "next-turn")
    game = give(game, "edit", piece="Gérard", status="lost")
    known = {name: score(game, commander=name) for name in ("Ney", "Grouchy", "Wellington")}
    assert known == {"Ney": [5, 0, 0], "Grouchy": [-3, 5, 0], "Wellington": [0, 5, 0]}


def test_the_referee_can_give_a_place_back_to_nobody():
    game = give(campaign(objectives=[MONS]), "set-control", place="mons", side="nobody")
    assert (score(game), said(game)) == ([0, 0, 0], ["Nobody holds Mons."])
    with pytest.raises(NappyError, match="French troops stand alone at Mons"):
        give(give(game, "move", piece="Foy", to="Mons"), "set-control", place="Mons", side="nobody")


def test_with_three_at_war_a_capture_is_known_to_the_side_that_sees_it_and_not_to_the_third():
    quiet = campaign(piece("Scout", "cavalry", 30, 41, side="British"), sighting=6, objectives=[MONS])
    game = give(quiet, "move", piece="Foy", to="Mons")
    assert [score(game, side) for side in game.position.sides] == [[5, 0, 0], [5, 0, 0], [0, 5, 0]]
    assert view_and_log(game, "British")[1][-1][0] == "French troops are seen to hold Mons."
    assert differences(everything_for(quiet, "Prussian"), everything_for(game, "Prussian")) == []
    game = give(give(game, "move", piece="Foy", to=[5, 36]), "move", piece="Scout", to="Mons")
    assert [score(game, side) for side in game.position.sides] == [[5, 0, 0], [0, 5, 0], [0, 5, 0]]


def test_troops_neither_take_nor_guard_a_place_across_an_aisle():
    tables = [{"name": "West", "bbox": [0, 0, 70, 72]}, {"name": "East", "bbox": [71, 0, 144, 72]}]
    table = map_of(place("Mill", 71.5, 60), tables=tables)
    game = campaign(piece("Across", "infantry", 69.8, 60), table=table)
    assert game.position.holders == {"Mill": ""}
    assert give(game, "edit", piece="Picton", at=[73, 60]).position.holders == {"Mill": "British"}


def test_at_their_own_pace_each_table_meets_its_own_deadlines_and_its_own_last_turn():
    tables = [{"name": "West", "bbox": [0, 0, 72, 72]}, {"name": "East", "bbox": [72, 0, 144, 72]}]
    rows = [MONS | {"by": 1}, {"place": "Wavre", "points": 1, "by": 1}]
    game = campaign(table=map_of(tables=tables), own_pace=True, last_turn=2, objectives=rows)
    game = give(give(game, "next-turn", table="West"), "move", piece="Foy", to="Mons")
    game = give(give(game, "move", piece="Ziethen", to="Wavre"), "next-turn", table="West")
    assert score(game) == [0, 5, 1]
    with pytest.raises(IllegalOrder, match="That table has played turn 2"):
        give(game, "move", piece="Foy", to="Mill")
    game = give(give(game, "next-turn", table="East"), "next-turn", table="East")
    assert game.standing()["winners"] == ["British"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_in_random_play_each_side_knows_its_own_places_and_all_agree_at_the_end(seed, tmp_path):
    dice, sides = random.Random(seed), ("Gold", "Austria", "Saxon", "Dane")
    units = [
        piece(f"{side} {n}", "cavalry", 5 + 35 * i, 5 + 60 * n, side=side)
        for i, side in enumerate(sides)
        for n in (0, 1)
    ]
    rows = [{"place": town, "points": 3, "by": by} for town in ("Mons", "Mill", "Wavre") for by in (0, 2)]
    game = campaign(armies=units, sighting=8, objectives=rows, losses=[{"points": 1}])
    for _ in range(60):
        who, spot = dice.choice(units)["name"], [dice.choice([30, 72, 120]), dice.choice([36, 36, 41, 65])]
        allies = dice.choice([[], [{"sides": dice.sample(sides, 2)}]])
        order, fields = dice.choice(
            [
                *[("move", {"piece": who, "to": spot})] * 8,
                ("edit", {"piece": who, "status": dice.choice(["lost", "table"])}),
                ("hide", {"piece": who, "on": dice.random() < 0.5}),
                ("set-options", {"options": {"alliances": allies}}),
                ("next-turn", {}),
            ]
        )
        with suppress(NappyError):
            game = give(game, order, **fields)
        for town, holder in game.position.holders.items():
            for side in game.position.friends(holder) if holder else ():
                assert game.seen_by(side).position.holders[town] in game.position.friends(side)
    save_game(give(game, "end-game"), tmp_path / "g.nappy")
    over = catalog.open_game(tmp_path / "g.nappy")
    assert [score(over, side) for side in sides] == [score(game)] * 4


def test_the_sample_saved_in_format_1_opens_whole():
    game = catalog.open_game(Path(__file__).parents[2] / "formats/samples/format-2-tabletop.nappy")
    assert game.position.stage == "Turn 2 · 15 June 1815, 08:00 · Move"
    assert (score(game), score(game, "Prussian")) == ([4, 0, 0], [0, 5, 0])
    assert game.position.piece("Piré").description == "Polish uhlans"
    assert score(give(give(game, "undo"), "undo")) == [7, 0, 0]


@pytest.mark.parametrize("own_pace", [False, True])
def test_no_turn_begins_after_the_last(own_pace):
    tables = [{"name": "West", "bbox": [0, 0, 72, 72]}, {"name": "East", "bbox": [72, 0, 144, 72]}]
    late = piece("Late", "infantry", 30, status="transit", arrives=3), piece("Slow", "infantry", 5, arrives=2)
    rows = [MONS, MONS | {"by": 2}]
    game = campaign(*late, table=map_of(tables=tables), objectives=rows, last_turn=2, own_pace=own_pace)
    game = give(give(game, "next-turn"), "next-turn")
    standing = game.standing()
    assert (game.turn, standing["turn"], game.position.stage) == (2, 2, "Turn 2 · Game over")
    assert [table["turn"] for table in standing["tables"]] == [2, 2]
    assert (score(game), [stake["settled"] for stake in standing["scoring"]]) == ([0, 10, 0], [False, True])
    assert [entry.event for entry in game.history.last.entries] == ["tally"]
    assert not give(game, "undo").position.state.outcome
