"""Ghosts, warnings, the map, the print and the orders' complaints."""

import json

import pytest

from nappy import catalog
from nappy.engine.summary import Band, Listing, Text
from nappy.errors import NappyError
from nappy.formats.saves.archive import save_game
from nappy.table_game.planning.orders import MoveGhost
from nappy.table_game.planning.review import review
from nappy.table_game.planning.show import march_orders, plan_facts, plan_scene
from tests.games.russia_1812.planning.plans import plan_of, planned, review_of, train
from tests.tables import game_of, give, patch, piece, place


def army(*more, **options):
    return game_of(
        train("Train", 0),
        piece("Morand", "infantry", 30, formation="I Corps"),
        piece("Murat", "cavalry", 30, formation="Cavalry"),
        piece("Ochs", "infantry", 0, formation="VIII Corps", status="waiting", arrives=3),
        *more,
        features=[place("Vilna", 58, 36), place("Minsk", 81, 36), patch("lake", 100, 50, 110, 60)],
        **options,
    )


@pytest.fixture(scope="module")
def game():
    """Barrels at 35 and 58."""
    return planned(army(), "Minsk")


def test_a_plan_changes_nothing_else(game):
    scrapped = give(game, "scrap-plan")
    assert scrapped.position.state == army().position.state
    assert review_of(scrapped) is None
    assert plan_facts(scrapped.position, "French") is None
    assert march_orders(scrapped.position, "French") == []
    assert plan_scene(scrapped.position, "French").markers == ()


def test_a_plan_is_saved_and_is_its_sides_secret(game, tmp_path):
    save_game(game, tmp_path / "game.nappy")
    assert plan_of(catalog.open_game(tmp_path / "game.nappy")) == plan_of(game)
    game = give(give(game, "move-ghost", ghost=1, to=(34, 36)), "scrap-plan")
    assert len(game.seen_by("French").log()) == 3
    assert not game.seen_by("Russian").log()


def test_each_link_has_its_slack_and_its_turn(game):
    assert review_of(game).headline == "2 barrels supply Minsk on turn 5"
    assert [(k.number, k.name, k.where, k.slack, k.ok, k.when) for k in review_of(game).links] == [
        (1, "Planned barrel 1", '35.0" E, 36.0" N', '1.0" to spare', True, "turn 3, Train"),
        (2, "Planned barrel 2", "Vilna", '1.0" to spare', True, "turn 5, Train"),
        (None, "Minsk", "Minsk", '1.0" to spare', True, "turn 5"),
    ]


@pytest.mark.parametrize(
    ("x", "slack", "warning"),
    [
        (58.5, '0.5" to spare', 'Planned barrel 2 has only 0.5" to spare, less than the margin of 1.0".'),
        (61, '2.0" short', 'Planned barrel 2 is cut off: 2.0" short.'),
    ],
)
def test_slack_follows_a_dragged_ghost(game, x, slack, warning):
    dragged = review(game.preview(MoveGhost(ghost=2, to=(x, 36))).position, "French")
    assert (dragged.links[1].slack, dragged.links[1].ok) == (slack, False)
    assert dragged.warnings[0] == warning
    assert dragged.marches == ()
    assert warning in review_of(give(game, "move-ghost", ghost=2, to=(x, 36))).warnings


@pytest.mark.parametrize(
    ("formation", "warnings"),
    [
        (None, ("Murat could reach Minsk on turn 3, ahead of its supply on turn 5.",)),
        ("Cavalry", ("Cavalry could reach Minsk on turn 3, ahead of its supply on turn 5.",)),
        ("I Corps", ()),
        ("VIII Corps", ()),
    ],
)
def test_it_warns_if_the_troops_get_there_sooner(formation, warnings):
    assert review_of(planned(army(), "Minsk", formation=formation)).warnings == warnings


def test_a_corps_that_is_there_already():
    game = planned(army(piece("Yorck", "infantry", 55, formation="X Corps")), formation="X Corps")
    assert review_of(game).headline == "1 barrel supplies X Corps on turn 3"
    assert review_of(game).warnings == (
        "X Corps is there already, and will not all be in supply until turn 3.",
    )


@pytest.mark.parametrize(
    ("kind", "x", "is_done"),
    [
        ("barrel", 35, True),
        ("cauldron", 34.2, True),
        ("haystack", 35, True),
        ("urn", 35, False),
        ("barrel", 33, False),
    ],
)
def test_a_ghost_is_done_once_as_good_a_depot_stands_by_it(game, kind, x, is_done):
    game = give(game, "add", kind=kind, side="French", at=(x, 36))
    assert (review_of(game).links[0].when == "down") == is_done
    assert len(plan_scene(game.position, "French").markers) == 2 - is_done


def test_a_lost_train_leaves_the_plan_undelivered(game):
    lost = review_of(give(game, "lose", piece="Train"))
    assert lost.headline == "2 barrels would supply Minsk"
    assert lost.warnings == ("There is no supply train on the table to carry the depots.",)


def test_a_ghost_with_no_depot_left_for_it():
    game = planned(game_of(train("Train", 0, load="2 barrels"), stock=""), (81, 36))
    warnings = review_of(give(game, "drop", piece="Train")).warnings
    assert warnings == ("Planned barrel 2 cannot be delivered: no train can bring one there.",)


def test_the_scene_holds_ghosts_ranges_links_and_slack(game):
    scene = plan_scene(give(game, "move-ghost", ghost=2, to=(61, 36)).position, "French")
    assert [(m.id, m.symbol, m.ghost, m.status) for m in scene.markers] == [
        (-1, "barrel", True, ""),
        (-2, "barrel", True, "out"),
    ]
    assert [zone.style for zone in scene.zones] == ["planned-range"] * 2
    assert [line.style for line in scene.lines] == ["plan", "gap", "gap"]
    assert [(note.text, note.style) for note in scene.notes] == [
        ('1.0" to spare', "plain"),
        ('2.0" short', "warning"),
        ("", "destination"),
        ('22.0" short', "warning"),
    ]


def test_march_orders_give_each_turn_with_coordinates(game):
    blocks = march_orders(game.position, "French")
    assert Text("2 barrels supply Minsk on turn 5.") in blocks
    band, *rows = [block for block in blocks if isinstance(block, Listing)][-1].rows
    assert band == Band("Train")
    assert [row.cells for row in rows] == [
        ("1", "Halt", '12.0" E, 36.0" N', ""),
        ("2", "Halt", '24.0" E, 36.0" N', ""),
        ("3", "Drop barrel 1", '35.0" E, 36.0" N', ""),
        ("3", "Halt", '36.0" E, 36.0" N', ""),
        ("4", "Halt", '48.0" E, 36.0" N', '10.0" west of Vilna'),
        ("5", "Drop barrel 2", '58.0" E, 36.0" N', "Vilna"),
    ]


def test_march_orders_in_centimetres(game):
    printed = repr(march_orders(give(game, "set-options", options={"centimetres": True}).position, "French"))
    assert "88.9 cm E, 91.4 cm N" in printed
    assert "2.5 cm to spare" in printed
    assert '"' not in printed


def test_facts_are_plain_json(game):
    facts = json.loads(json.dumps(plan_facts(game.position, "French"), allow_nan=False))
    assert [(ghost["kind"], ghost["x"], ghost["turn"]) for ghost in facts["ghosts"]] == [
        ("barrel", 35, 3),
        ("barrel", 58, 5),
    ]
    assert facts["destinations"] == [
        {"name": "Minsk", "x": 81, "y": 36, "in_supply": True, "spare": 1, "ok": True, "turn": 5}
    ]


@pytest.mark.parametrize(
    ("order", "fields", "complaint"),
    [
        ("plan-chain", {}, 'give the spots to supply as "to"'),
        ("plan-chain", {"to": ["Minks"]}, "did you mean 'Minsk'"),
        ("plan-chain", {"to": [[200, 36]]}, "off the table"),
        ("plan-chain", {"to": [[105, 55]]}, "in the lake"),
        ("plan-chain", {"to": [[x, 36] for x in range(25)]}, "at most 24 destinations"),
        ("plan-chain", {"to": ["Minsk"], "margin": -1}, "must be at least 0"),
        ("plan-chain", {"to": ["Minsk"], "margin": 24}, 'less than 24.0", the longest range'),
        ("plan-chain", {"to": ["Minsk"], "side": "Russian"}, "always in supply"),
        ("plan-chain", {"formation": "Cavalri"}, "did you mean 'Cavalry'"),
        ("plan-chain", {"formation": "VIII Corps"}, "not on the table"),
        ("move-ghost", {"ghost": 3, "to": "Vilna"}, "there is no ghost 3"),
        ("move-ghost", {"ghost": 1, "to": [105, 55]}, "in the lake"),
        ("scrap-plan", {"side": "Russian"}, "the Russian side has no plan"),
        ("follow-plan", {"side": "Russian"}, "the Russian side has no plan"),
    ],
)
def test_bad_orders_name_their_cause(game, order, fields, complaint):
    with pytest.raises(NappyError, match=complaint):
        give(game, order, **fields)
