import pytest
from pytest import approx

from nappy.errors import IllegalOrder, NappyError
from tests.tables import enemy, game_of, get, give, piece, river, said


@pytest.mark.parametrize(
    ("quality", "least"),
    [("Guard", 3), ("Elite", 4), ("Veteran", 5), ("Seasoned", 6), ("Conscript", 7), ("Militia", 8)],
)
def test_pass_marks(quality, least):
    game = game_of(piece("Unit", "infantry", 10, quality=quality), roll_again=False)
    assert get(give(game, "morale-check", piece="Unit", die=least), "Unit").morale == "Firm"
    assert get(give(game, "morale-check", piece="Unit", die=least - 1), "Unit").morale == "Nervous"
    assert get(give(game, "morale-check", piece="Unit", die=least, modifier=-1), "Unit").morale == "Nervous"


@pytest.mark.parametrize(
    ("dice", "level"),
    [([6], "Firm"), ([5, 6], "Nervous"), ([1, 2, 9], "Disrupted"), ([1, 1, 1, 1], "Routed")],
)
def test_a_failed_check_is_rolled_again_until_it_passes_or_the_unit_routs(dice, level):
    game = game_of(piece("Unit", "infantry", 10))
    assert get(give(game, "morale-check", piece="Unit", dice=dice), "Unit").morale == level
    with pytest.raises(NappyError, match=f"is over after {len(dice)} roll"):
        give(game, "morale-check", piece="Unit", dice=[*dice, 5])


@pytest.mark.parametrize("typed", [{}, {"die": 1}])
def test_nappy_rolls_on_when_the_real_dice_run_out(typed):
    levels = set()
    for seed in range(30):
        game = give(game_of(piece("Unit", "infantry", 10), seed=seed), "morale-check", piece="Unit", **typed)
        *earlier, last = [die for entry in game.history.last.entries for die in entry.dice]
        failures, level = len(earlier) + (last < 6), get(game, "Unit").morale
        assert all(die < 6 for die in earlier) and (last >= 6 or level == "Routed")
        assert level == game.position.options.levels[1 + failures]
        levels.add(level)
    assert levels >= {"Nervous", "Disrupted", "Routed"}


def test_a_failure_on_the_table_asks_for_the_next_roll():
    game = give(game_of(piece("Unit", "infantry", 10)), "morale-check", piece="Unit", passed=False)
    assert said(game) == ["Unit failed a combat check.", "Unit is now Nervous.", "Unit must roll again."]


def test_morale_stops_at_both_ends_of_the_scale():
    game = game_of(
        piece("Best", "infantry", 10, morale="Bold"), piece("Worst", "infantry", 12, morale="Routed")
    )
    assert get(give(game, "rally", piece="Best"), "Best").morale == "Bold"
    assert get(give(game, "rally", piece="Worst"), "Worst").morale == "Panic"
    assert get(give(game, "morale-check", piece="Worst", passed=False), "Worst").morale == "Routed"


def test_a_die_that_no_d10_shows_is_refused():
    with pytest.raises(NappyError, match="a d10 shows 1 to 10, not 11"):
        give(game_of(piece("Unit", "infantry", 10)), "morale-check", piece="Unit", die=11)


def test_a_supply_train_that_fails_is_burnt_with_its_load():
    game = give(
        game_of(piece("Train", "supply-train", 10, load="4 barrels")), "morale-check", piece="Train", die=6
    )
    assert said(game) == [
        "Train failed a combat check: rolled 6, needing 7.",
        "Train was destroyed.",
        "With it went 4 barrels.",
    ]
    assert game.position.on_table() == []


def test_retreating_infantry_leave_their_urn_where_they_stood():
    game = give(
        game_of(piece("Friant", "infantry", 30, load="urn"), enemy("Foe", 30, 37)),
        "retreat",
        piece="Friant",
        inches=3,
    )
    assert (get(game, "Friant").at, get(game, "Friant").load) == (approx((30, 33)), ())
    assert get(game, "Urn 1").at == (30, 36)


def test_bridging_train_hit_twice():
    rivers = [river(40), river(20, "minor-river")]
    game = game_of(piece("Boats", "bridging-train", 40, 50), enemy("Cossacks", 42, 50), features=rivers)
    game = give(game, "morale-check", piece="Boats", die=4)
    boats = get(game, "Boats")
    assert (boats.halved, boats.emplaced, boats.at) == (True, False, approx((33.45, 50)))
    with pytest.raises(IllegalOrder, match="spans only minor rivers"):
        give(game, "set-up", piece="Boats", at=[40, 50])
    game = give(game, "set-up", piece="Boats", at=[20, 50])
    assert game.position.pathfinder().route((19, 50), (21, 50)).cost == approx(4, abs=0.02)
    game = give(game, "morale-check", piece="Boats", die=1)
    assert get(game, "Boats").where == "lost"
    assert game.position.pathfinder().route((19, 50), (21, 50)).cost == approx(6, abs=0.02)
