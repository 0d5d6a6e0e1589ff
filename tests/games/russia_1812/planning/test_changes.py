"""A saved plan, after the map, the army or the options have changed under it."""

import json

import pytest
from msgspec.structs import replace

from nappy.formats.maps.files import UseMap
from nappy.table_game.planning.review import review
from nappy.table_game.planning.show import march_orders, plan_facts, plan_scene
from tests.games.russia_1812.planning.plans import plan_of, planned, review_of, train
from tests.tables import enemy, game_of, give, patch, piece, river, road


@pytest.fixture(scope="module")
def game():
    """Barrels at 35 and 58."""
    pieces = train("Train", 0), piece("Murat", "cavalry", 70, formation="Cavalry")
    return planned(game_of(*pieces), (81, 36), formation="Cavalry")


def shown(position, side="French"):
    """The plan's facts, once it has been drawn and printed, at rest and in a drag."""
    for each in (type(position)(position.state, position.board, quick=True), position):
        assert all(each.board.tabletop.holds(marker.at) for marker in plan_scene(each, side).markers)
        assert march_orders(each, side)
    return json.loads(json.dumps(plan_facts(position, side), allow_nan=False))


def on_another_map(game, **table):
    return game.apply(UseMap(board=game_of(**table).position.board))


def test_a_smaller_table(game):
    game = on_another_map(game, roads=[road((0, 36), (50, 36))], size=(50, 72))
    assert shown(game.position)["warnings"] == [
        "Planned barrel 2 is off the table: plan again.",
        '81.0" E, 36.0" N is off the table: plan again.',
    ]
    assert give(game, "follow-plan").position.piece("Train").at == (12, 36)
    assert review_of(give(game, "move-ghost", ghost=2, to=(45, 36))).links[1].ok


@pytest.mark.slow
def test_a_lake_under_a_ghost(game):
    game = on_another_map(game, roads=[road((0, 36), (50, 36))], features=[patch("lake", 55, 30, 60, 40)])
    facts = shown(game.position)
    assert facts["warnings"][0] == "Planned barrel 2 is in the lake: plan again."
    assert [ghost["turn"] for ghost in facts["ghosts"]] == [3, None]


@pytest.mark.slow
def test_a_wood_round_the_train(game):
    game = on_another_map(game, roads=(), features=[patch("woods", -1, 30, 5, 40)])
    assert "Planned barrel 1 is where no wagon can reach." in shown(game.position)["warnings"]


@pytest.mark.parametrize(
    ("order", "fields"), [("remove", {}), ("lose", {}), ("edit", {"formation": "Horse"})]
)
def test_a_corps_that_is_gone(game, order, fields):
    assert shown(give(game, order, piece="Murat", **fields).position)["warnings"] == [
        "The plan was made for Cavalry, which is no longer in the army under that name."
    ]


def barrels(**changes):
    return {"depots": [{"name": "barrel", "range": 24, "country": 12, "bulk": 2} | changes], "stock": "none"}


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({"edge-range": 30}, 'Planned barrel 1 is cut off: 5.0" short.'),
        (barrels(range=20), 'Planned barrel 2 is cut off: 3.0" short.'),
        (barrels(bulk=0), "Planned barrel 1 cannot be delivered: no train can bring one there."),
    ],
)
def test_other_options(game, options, warning):
    assert warning in shown(give(game, "set-options", options=options).position)["warnings"]


def test_a_kind_of_depot_that_is_gone():
    position = planned(game_of(), (58, 36)).position
    options = replace(position.options, depots=position.options.depots[2:], stock="8 urns")
    warnings = shown(position.changed(options=options))["warnings"]
    assert warnings[0] == "Planned barrel 1 is no longer a kind of depot: plan again."


def test_a_side_that_no_longer_traces_supply():
    game = planned(game_of(russians_trace=True), (90, 36), side="Russian", redundant=True)
    facts = shown(give(game, "set-options", options={"russians-trace": False}).position, "Russian")
    assert facts["headline"] == "The Russian side is now always in supply, and needs no chain"


@pytest.mark.parametrize(("hidden", "sighting"), [("yes", "unlimited"), ("no", 10)])
def test_nothing_of_a_plan_depends_on_an_enemy_out_of_sight(hidden, sighting):
    own = train("Train", 0), piece("Hay", "haystack", 20), piece("Beyond", "barrel", 50)
    table = {"features": [river(40)], "sighting": sighting}
    alone = planned(game_of(*own, **table), (110, 36))
    watched = planned(game_of(*own, enemy("Platov", 40, hidden=hidden), **table), (110, 36))
    assert plan_of(watched) == plan_of(alone)
    for position in (watched.position, watched.seen_by("French").position):
        assert shown(position) == shown(alone.position)
        assert plan_scene(position, "French").lines == plan_scene(alone.position, "French").lines


def test_an_order_that_does_not_touch_the_plan_costs_no_new_measuring(game):
    before, after = review_of(game), review(give(game, "move", piece="Murat", by=(1, 1)).position, "French")
    assert after.schedule is before.schedule
    assert after.trial.supply.chains["French"] is review_of(game).trial.supply.chains["French"]
