import pytest
from pytest import approx

from nappy.errors import IllegalOrder, NappyError
from tests.tables import enemy, game_of, get, give, piece, river, said


@pytest.mark.parametrize(
    ("quality", "least"),
    [("Guard", 3), ("Elite", 4), ("Veteran", 5), ("Seasoned", 6), ("Conscript", 7), ("Militia", 8)],
)
def test_pass_marks(quality, least):
    game = game_of(piece("Unit", "infantry", 10, quality=quality))
    assert get(give(game, "morale-check", piece="Unit", die=least), "Unit").morale == "Firm"
    assert get(give(game, "morale-check", piece="Unit", die=least - 1), "Unit").morale == "Nervous"
    assert get(give(game, "morale-check", piece="Unit", die=least, modifier=-1), "Unit").morale == "Nervous"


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
    assert game.position.going().route((19, 50), (21, 50)).cost == approx(4, abs=0.02)
    game = give(game, "morale-check", piece="Boats", die=1)
    assert get(game, "Boats").where == "lost"
    assert game.position.going().route((19, 50), (21, 50)).cost == approx(6, abs=0.02)
