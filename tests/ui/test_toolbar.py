import pytest

from nappy import catalog


@pytest.mark.parametrize("id", ["civil-war", "neutrality", "mason-dixon"])
def test_the_button_beside_the_turn_stays_under_the_pointer(hands, id):
    game = catalog.example_game(catalog.find_scenario(id))
    hands.open(game)
    stages = {entry.facts["stage"] for entry in game.log() if entry.event == "stage"}
    places = set()
    for stage in stages:
        hands.screen.show_stage(stage)
        hands.settle()
        places.add(hands.screen.toolbar.next_phase.x())
    assert len(stages) > len(places) == 1
