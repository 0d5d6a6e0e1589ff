"""The schedule, held to its word by following it with moves enforced."""

import pytest

from nappy.errors import IllegalOrder
from nappy.table_game.planning.rounds import Carrier, LegCost, RotaSearch, Task
from nappy.table_game.planning.stock import Size, Stock
from tests.games.russia_1812.planning.plans import (
    assert_keeps_its_promise,
    kinds,
    planned,
    review_of,
    small_game,
    train,
)
from tests.tables import game_of, get, give, patch, piece, said


def stops(game, name):
    return [
        (stop.turn, round(stop.at[0], 1), stop.drops, stop.draws)
        for stop in review_of(game).schedule.stops
        if stop.carrier.name == name
    ]


def test_one_train_lays_the_chain_as_it_goes():
    game = planned(game_of(train("Train", 0)), (132, 36), margin=0)
    assert [link.when for link in review_of(game).links] == [
        *(f"turn {turn}, Train" for turn in (3, 5, 7, 9)),
        "turn 9",
    ]
    assert review_of(game).headline == '4 barrels supply 132.0" E, 36.0" N on turn 9'
    assert review_of(game).marches == ('Train: halt at 12.0" E, 36.0" N.',)
    assert assert_keeps_its_promise(game) == [9]


def test_a_train_goes_back_to_reload():
    game = planned(game_of(train("Train", 30, load="1 barrel")), (84, 36), margin=0)
    assert [stop for stop in stops(game, "Train") if stop[2] or stop[3]] == [
        (3, 1, (), ("barrel",)),
        (6, 36, ("barrel",), ()),
        (8, 60, ("barrel",), ()),
    ]
    assert assert_keeps_its_promise(game) == [8]


@pytest.mark.slow
def test_a_chain_of_more_than_one_load_takes_two_trips():
    game = planned(
        game_of(train("Train", 0, load=""), edge_range=12, stock="5 barrels, 8 urns"), (132, 36), margin=0
    )
    assert len([stop for stop in stops(game, "Train") if stop[3]]) == 2
    assert assert_keeps_its_promise(game) == [11]


def test_a_full_train_uses_a_barrel_that_it_would_have_to_leave_behind_for_an_urn():
    game = planned(game_of(train("Train", 0)), (72, 36), margin=0)
    assert kinds(game) == ["barrel"] * 2
    assert not any(stop.draws for stop in review_of(game).schedule.stops)
    assert assert_keeps_its_promise(game) == [4]


def test_a_full_train_unloads_urns_to_make_room_for_a_barrel():
    game = planned(game_of(train("Train", 0, load="8 urns")), (60, 36), margin=0)
    assert review_of(game).marches[0].startswith("Train: unload 2 urns to make room, and load 1 barrel at")
    assert assert_keeps_its_promise(game) == [3]


@pytest.mark.slow
def test_it_leaves_nothing_at_the_edge_that_the_plan_needs():
    game = planned(game_of(train("Train", 0), stock="8 urns", edge_range=12), (120, 36), margin=0)
    assert assert_keeps_its_promise(game)


def test_a_full_train_drops_its_barrels_before_it_can_fetch_urns():
    barrel, urn = Size(24, 2, 2), Size(12, 2, 1)
    full = Carrier(12, 12, 0, 1, "Train", (0, 0), ("barrel",) * 4, Stock([barrel] * 4), 8, True, at_edge=True)
    sizes, xs = [urn] * 5 + [barrel] * 4 + [urn] * 5, [*range(10, 150, 10), 0]
    legs = [[LegCost(abs(a - b), a + b) for b in xs[:-1]] for a in xs]
    tasks = [Task(size, number - 1 if number else None) for number, size in enumerate(sizes)]
    rota = RotaSearch([full], tasks, legs, Stock([urn] * 10)).best()
    assert sorted(call.task for call in rota.calls) == list(range(14))


def test_a_train_that_is_ahead_works_back():
    game = planned(game_of(train("Train", 96)), (108, 36), margin=0)
    assert [link.turn for link in review_of(game).links] == [5, 3, 1, 5]
    assert assert_keeps_its_promise(game) == [5]


def test_two_trains_share_the_work():
    game = planned(game_of(train("Rear", 24), train("Van", 96)), (132, 36), margin=0)
    assert [link.when.split(", ")[1] for link in review_of(game).links[:4]] == ["Rear", "Rear", "Van", "Van"]
    assert assert_keeps_its_promise(game) == [3]


def test_infantry_bring_an_urn_only_if_no_train_can():
    pieces = train("Train", 0, load=""), piece("Morand", "infantry", 20, load="1 urn")
    assert not stops(planned(game_of(*pieces), (48, 36), margin=0), "Morand")
    game = planned(game_of(*pieces, stock="4 barrels"), (48, 36), margin=0)
    assert stops(game, "Morand") == [(1, 32, (), ()), (2, 36, ("urn",), ())]
    assert assert_keeps_its_promise(game) == [2]


def test_a_cauldron_does_for_a_barrel():
    game = game_of(train("Train", 0, load=""), stock="1 barrel, 1 cauldron")
    assert assert_keeps_its_promise(planned(game, (84, 36), margin=0)) == [5]


def test_the_schedule_starts_from_where_the_train_is_now():
    game = planned(game_of(train("Train", 30)), (60, 36), margin=0)
    assert review_of(game).links[0].when == "this turn, Train"
    assert review_of(give(game, "move", piece="Train", to=(22, 36))).links[0].turn == 2
    assert review_of(give(game, "next-phase")).links[0].turn == 2
    assert assert_keeps_its_promise(give(game, "next-phase")) == [2]


def test_following_is_one_step_of_ordinary_orders():
    before = planned(game_of(train("Train", 30), enforce_moves=True), (84, 36), margin=0)
    game = give(before, "follow-plan")
    assert said(game) == [
        'Train moved to 36.0" E, 36.0" N, costing 6.0".',
        'Train dropped Barrel 1 at 36.0" E, 36.0" N.',
        'Train moved to 42.0" E, 36.0" N, costing 6.0".',
    ]
    assert give(game, "undo").position.state == before.position.state
    again = give(game, "follow-plan")
    assert said(again) == ["The march orders had nothing more for this turn."]
    assert get(again, "Train") == get(game, "Train")


def test_following_out_of_phase_is_illegal():
    game = game_of(train("Park", 144, side="Russian"), russians_trace=True, enforce_moves=True)
    with pytest.raises(IllegalOrder, match="own phase"):
        give(planned(game, (90, 36), side="Russian"), "follow-plan", side="Russian")


def test_a_ghost_in_a_wood_is_left_out_and_the_rest_are_laid():
    game = game_of(train("Train", 0), features=[patch("woods", 50, 37, 70, 50)])
    game = give(planned(game, (75, 36)), "move-ghost", ghost=2, to=(55, 38))
    assert "Planned barrel 2 is where no wagon can reach." in review_of(game).warnings
    assert [link.turn for link in review_of(game).links] == [3, None, None]


@pytest.mark.parametrize("seed", range(4))
def test_promises_are_kept_on_random_tables(seed):
    game, spots = small_game(seed)
    game = give(game, "add", kind="supply-train", side="French", at=(0, 9))
    assert_keeps_its_promise(planned(game, *spots[:3]))
