"""Plans on the shipped campaign, played out turn by turn with moves enforced."""

from functools import cache

import pytest

from nappy import catalog
from tests.games.russia_1812.planning.plans import assert_keeps_its_promise, planned, review_of
from tests.tables import give

pytestmark = pytest.mark.slow

THREE = ("Smolensk", "Minsk", "Riga")


@cache
def campaign(*to, redundant=False):
    game = give(catalog.new_game("russia-1812", seed=1812), "set-options", options={"enforce-moves": True})
    return planned(game, *to, redundant=redundant)


def drops(game):
    stops = review_of(game).schedule.stops
    return {stop.ghost: (stop.carrier.name, stop.turn) for stop in stops if stop.ghost}


def play_out(game):
    """After every turn, each depot is linked, and each drop still to come has the same train and turn."""
    promised = drops(game)
    while game.turn <= max(turn for _, turn in promised.values()):
        assert drops(game) == {ghost: drop for ghost, drop in promised.items() if drop[1] >= game.turn}
        game = give(game, "follow-plan")
        assert all(map(game.position.supply.in_supply, game.position.depots("French"))), game.turn
        game = give(game, "next-turn")
    assert not review_of(game).ghosts


def test_a_place_on_the_way_is_fed_as_soon_as_it_would_be_alone():
    assert [link.turn for link in review_of(campaign("Minsk")).destinations] == [5]
    assert assert_keeps_its_promise(campaign(*THREE)) == [11, 5, 7]


@pytest.mark.parametrize("to", [THREE, ("Minsk", "Riga"), ("Riga", "Bobruisk", "Polotsk")], ids=", ".join)
def test_the_chain_has_no_hole_and_the_trains_keep_their_jobs(to):
    play_out(campaign(*to))


def test_so_too_with_two_chains():
    play_out(campaign("Minsk", redundant=True))


def test_a_train_that_is_held_up_keeps_its_jobs_and_the_others_wait_for_it():
    game = campaign("Riga", "Bobruisk", "Polotsk")
    trains = {ghost: train for ghost, (train, _) in drops(game).items()}
    start = game.position.piece("1st Supply Train").at
    for _ in range(3):
        game = give(game, "follow-plan")
        game = give(give(game, "move", piece="1st Supply Train", to=start, overrule=True), "next-turn")
    assert {ghost: train for ghost, (train, _) in drops(game).items()}.items() <= trains.items()
    play_out(game)


def test_the_jobs_of_a_lost_train_go_to_the_other():
    game = give(give(campaign("Minsk", "Riga"), "follow-plan"), "next-turn")
    game = give(game, "remove", piece="2nd Supply Train")
    assert [train for train, _ in drops(game).values()] == ["1st Supply Train"] * 3
    play_out(game)
