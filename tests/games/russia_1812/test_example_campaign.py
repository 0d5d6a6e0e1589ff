"""The shipped example campaign, replayed as `nappy play` does it."""

import json

import pytest

from nappy import catalog
from nappy.shipped import MAPS
from tests.games.russia_1812.planning.plans import assert_holds, planned, review_of
from tests.tables import give

EXAMPLE = MAPS / "russia-1812" / "example-campaign.jsonl"


@pytest.fixture(scope="module")
def opening():
    return catalog.new_game("russia-1812", seed=1812)


@pytest.fixture(scope="module")
def game(opening):
    return catalog.play(opening, EXAMPLE)


def test_moves_are_enforced_and_nothing_is_overruled():
    lines = EXAMPLE.read_text(encoding="utf-8").splitlines()
    orders = [json.loads(line) for line in lines if line.startswith("{")]
    assert json.loads(lines[0]) == {"order": "set-options", "options": {"enforce-moves": True}}
    assert not any("overrule" in order or "options" in order for order in orders[1:])


def test_it_takes_smolensk_in_supply(game):
    position = game.position
    assert game.turn == 11
    assert position.objectives_held == ("Smolensk",)
    morand = position.piece("Morand")
    assert morand.at == position.board.tabletop.place("Smolensk").at
    assert position.supply.verdict(morand).basis == "measured"
    assert not position.supply.cut_off()


@pytest.mark.slow
def test_the_barrels_go_down_on_the_turns_that_the_opening_plan_gives(opening, game):
    plan = planned(opening, "Smolensk")
    assert_holds(plan)
    assert review_of(plan).headline == "4 barrels supply Smolensk on turn 10"
    plan = give(plan, "move-ghost", ghost=2, to="34 past Vilna towards Glubokoye")
    drops = [entry.turn for entry in game.log() if entry.event == "dropped"]
    assert drops == [link.turn for link in review_of(plan).links[:4]] == [5, 6, 8, 10]
    assert review_of(game).headline == "The chain supplies Smolensk now"


@pytest.mark.slow
def test_it_shows_off_the_rules(game):
    events = {entry.event for entry in game.log()}
    assert events >= {"planned", "entered", "dropped", "check-failed", "used-up", "retreated", "refused"}
