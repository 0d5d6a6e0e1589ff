"""The shipped example campaign, replayed as `nappy play` does it."""

import json

import pytest

from nappy import catalog
from nappy.rules.russia_1812 import victory
from nappy.rules.russia_1812.planning.review import review
from nappy.shipped import MAPS

EXAMPLE = MAPS / "russia-1812" / "example-campaign.jsonl"


@pytest.fixture(scope="module")
def game():
    return catalog.play(catalog.new_game("russia-1812", seed=1812), EXAMPLE)


def test_moves_are_enforced_and_nothing_is_overruled():
    lines = EXAMPLE.read_text(encoding="utf-8").splitlines()
    orders = [json.loads(line) for line in lines if line.startswith("{")]
    assert json.loads(lines[0]) == {"order": "set-options", "options": {"enforce-moves": True}}
    assert not any("overrule" in order or "options" in order for order in orders[1:])


def test_it_takes_smolensk_in_supply(game):
    situation = game.position
    assert game.turn == 11
    assert victory.objectives_held(situation) == ("Smolensk",)
    morand = situation.piece("Morand")
    assert morand.at == situation.board.tabletop.place("Smolensk").at
    assert situation.supply.verdict(morand).basis == "measured"
    assert not situation.supply.cut_off()


def test_the_plan_promised_turn_ten_and_is_carried_out(game):
    assert review(game.at_end_of(1).position, "French").headline == "4 barrels supply Smolensk on turn 10"
    assert review(game.position, "French").headline == "The chain supplies Smolensk now"


def test_it_shows_off_the_rules(game):
    events = {entry.event for entry in game.history.log(None)}
    assert events >= {"planned", "entered", "dropped", "check-failed", "used-up", "retreated", "refused"}
