import pytest

from nappy import catalog
from nappy.engine.orders import NextTurn


@pytest.mark.parametrize("id", ["civil-war", "neutrality", "world-at-war", "mason-dixon"])
def test_the_button_beside_the_turn_stays_under_the_pointer(hands, id):
    game = catalog.example_game(catalog.find_scenario(id))
    for _ in range(8 if id == "world-at-war" else 0):
        game = game.apply(NextTurn())
    hands.open(game)
    stages = {entry.facts["stage"] for entry in game.log() if entry.event == "stage"}
    places = set()
    for stage in stages:
        hands.screen.show_stage(stage)
        hands.settle()
        places.add(hands.screen.toolbar.next_phase.x())
    assert len(stages) > len(places) == 1
