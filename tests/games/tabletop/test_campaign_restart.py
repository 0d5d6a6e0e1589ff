"""A scenario saved in mid-game goes on from that day and hour."""

import pytest

from nappy import catalog
from nappy.errors import NappyError
from nappy.host.game_host import save_scenario
from tests.campaigns import campaign, map_of
from tests.tables import give, place

DAYS = {"start": "15 June 1815 04:00", "turn-length": "3 hours", "turns-a-day": 4}


def after(turns, game, folder):
    for _ in range(turns):
        game = give(game, "next-turn")
    save_scenario(game, folder / "mine.nappy")
    return game, catalog.new_game(str(folder / "mine.nappy"))


@pytest.mark.parametrize("turns", [0, 2, 4, 7])
@pytest.mark.parametrize("dates", [DAYS, DAYS | {"turns-a-day": 0}, {"start": "30 June 1812"}])
def test_every_turn_keeps_its_date(dates, turns, tmp_path):
    old, new = after(turns, campaign(**dates), tmp_path)
    assert new.turn == 1
    assert [new.position.date_of(n) for n in range(1, 10)] == [
        old.position.date_of(n + turns) for n in range(1, 10)
    ]


def test_a_first_day_may_be_short():
    position = campaign(**DAYS | {"start": "15 June 1815 13:00", "turns-since-dawn": 3}).position
    assert [position.date_of(turn) for turn in (1, 2)] == ["15 June 1815, 13:00", "16 June 1815, 04:00"]
    with pytest.raises(NappyError, match="turns-since-dawn: must be less than turns-a-day, which is 4"):
        campaign(**DAYS | {"turns-since-dawn": 4})


def test_deadlines_are_as_far_off_and_those_that_have_passed_are_gone(tmp_path):
    north = {"side": "French", "edge": "north"}
    game = campaign(
        table=map_of(place("Mons", 30, 36, score=9), place("Mill", 72, 36)),
        objectives=[
            {"place": "mons", "points": 5, "holder": "British", "by": 2},
            {"place": "Mill", "points": 1, "holder": "Prussian", "by": 1},
            {"place": "Mill", "points": 2, "by": 3},
            {"place": "Mill", "points": 4},
        ],
        exits=[north | {"by": 2}, north | {"by": 6}, north],
        last_turn=8,
    )
    new = after(2, game, tmp_path)[1]
    options = new.position.options
    assert [(row.place, row.points, row.by) for row in options.objectives] == [
        ("Mill", 2, 1),
        ("Mill", 4, 0),
        ("Mons", 0, 0),
    ]
    assert ([row.by for row in options.exits], options.last_turn) == ([4, 0], 6)
    assert new.position.holders == {"Mons": "British", "Mill": "Prussian"}
    assert new.standing()["score"] == {"French": 0, "British": 0, "Prussian": 6}


def test_a_game_that_ran_out_of_time_goes_on_without_a_limit(tmp_path):
    new = after(2, campaign(last_turn=2), tmp_path)[1]
    assert (new.position.options.last_turn, new.position.state.outcome) == (0, "")
