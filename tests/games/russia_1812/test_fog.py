"""A side's view of two games that differ only in a secret must be the very same."""

import pytest

from nappy import api
from nappy.engine.log import BOTH
from tests.tables import enemy, game_of, get, give, piece, place, verdict
from tests.views import everything_for

PLACES = [place("Vilna", 20, 36), place("Minsk", 100, 36, "city")]


def war(*russians, **options):
    french = (
        piece("Friant", "infantry", 20),
        piece("Morand", "infantry", 50),
        piece("Barrel", "barrel", 30),
        piece("Train", "supply-train", 25, load="3 barrels"),
    )
    return game_of(*french, enemy("Tuchkov", 55, 40), *russians, features=PLACES, **options)


def played(game, *secret_orders):
    for name, fields_ in secret_orders:
        game = give(game, name, **fields_)
    game = give(give(game, "move", piece="Friant", to=[28, 36]), "plan-chain", to=["Minsk"])
    return give(game, "next-turn")


SECRETS = {
    "hidden beside the line": [
        ("add", {"kind": "cavalry", "side": "Russian", "at": [40, 36.95], "hidden": True})
    ],
    "hidden in the way of the plan": [
        ("add", {"kind": "cavalry", "side": "Russian", "at": [70, 36], "name": "Platov"}),
        ("hide", {"piece": "Platov"}),
        ("move", {"piece": "Platov", "to": [76, 36]}),
        ("morale-check", {"piece": "Platov", "die": 1}),
        ("check-supply", {}),
        ("undo", {}),
    ],
    "overruled": [
        ("add", {"kind": "infantry", "side": "Russian", "at": [9, 9], "hidden": True, "name": "Spy"}),
        ("reload", {"piece": "Spy", "load": "barrel", "overrule": True}),
        ("drop", {"piece": "Spy"}),
        ("undo", {}),
        ("lose", {"piece": "Spy"}),
    ],
    "a reinforcement": [("add", {"kind": "cavalry", "side": "Russian", "at": [1, 1], "status": "waiting"})],
}


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_nothing_that_the_french_are_given(secret):
    assert everything_for(played(war(), *SECRETS[secret]), "French") == everything_for(
        played(war()), "French"
    )


def test_the_comparison_would_notice_an_enemy_in_plain_sight():
    seen = played(war(enemy("Platov", 40, 60)))
    assert everything_for(seen, "French")[0] != everything_for(played(war()), "French")[0]


def test_enemies_beyond_the_sighting_distance_are_left_out():
    game = played(war(enemy("Platov", 70, 50), sighting=10))
    assert everything_for(game, "French") == everything_for(played(war(sighting=10)), "French")
    assert [p["name"] for p in api.Game(game).show("Russian")["pieces"]] == ["Tuchkov", "Platov", "Morand"]
    assert [p.name for p in game.seen_by(BOTH).position.on_table()] == ["Morand", "Tuchkov"]


@pytest.mark.slow
def test_the_russians_never_see_the_french_plan_or_loads():
    game = played(war())
    for words in ("3 barrels", "planned-range", "Minsk on turn"):
        assert words in str(everything_for(game, "French"))
        assert words not in str(everything_for(game, "Russian"))
    assert game.seen_by("Russian").position.state.dice.seed == 0


def test_a_unit_cut_off_by_a_hidden_enemy_is_told_only_that():
    game = game_of(piece("Friant", "infantry", 35), enemy("Platov", 20))
    seen = give(game, "hide", piece="Platov").seen_by("French")
    (shown,) = seen.rules.standing(seen.position)["pieces"]
    assert [shown[key] for key in ("in_supply", "supplier", "spare", "path")] == [False, None, None, None]
    assert "Friant  infantry         35.0,  36.0  Cut off" in seen.rules.bulletin(seen.position)


def test_a_depot_cut_off_by_a_hidden_enemy_supplies_nobody_in_the_view():
    game = game_of(piece("Barrel", "barrel", 30), piece("Friant", "infantry", 50), enemy("Platov", 30.5))
    seen = give(game, "hide", piece="Platov").seen_by("French")
    assert (verdict(seen, "Barrel").basis, verdict(seen, "Barrel").in_supply) == ("told", False)
    assert (verdict(seen, "Friant").supplier, round(verdict(seen, "Friant").spare)) == (0, -14)


def test_a_place_taken_unseen_is_news_only_when_the_troops_are_seen():
    game = give(war(enemy("Platov", 20, 60)), "move", piece="Friant", to=[28, 36])
    game = give(give(game, "hide", piece="Platov"), "move", piece="Platov", to="Vilna")
    french = game.seen_by("French")
    assert (game.position.score, french.position.score) == (0, 3)
    assert [entry.event for entry in french.log()] == ["moved"]
    assert "took" in [entry.event for entry in game.seen_by("Russian").log()]
    french = give(game, "hide", piece="Platov", on=False).seen_by("French")
    assert (french.position.score, get(french, "Platov").at) == (0, (20, 36))


def test_with_nothing_unseen_every_capture_is_known_at_once():
    game = war()
    assert game.seen_by("Russian").position.score == 3
    game = give(give(game, "move", piece="Morand", to=[140, 36]), "edit", piece="Morand", moved=0)
    assert give(game, "exit", piece="Morand").seen_by("Russian").position.score == 3 + 10 + 25


def test_each_side_believes_it_holds_a_place_that_was_taken_and_retaken_unseen():
    game = game_of(piece("Murat", "cavalry", 80), enemy("Platov", 100, 60), features=PLACES, sighting=5)
    game = give(give(game, "move", piece="Murat", to=[115, 36]), "move", piece="Platov", to=[100, 37])
    assert [game.seen_by(who).position.score for who in (None, "French", "Russian", BOTH)] == [
        0,
        10,
        0,
        0,
    ]


def test_the_log_never_tells_the_enemy_a_load():
    game = give(war(), "edit", piece="Train", load="5 barrels", overrule=True)
    game = give(give(game, "use-up", piece="Train", overrule=True), "lose", piece="Train")
    russian = game.seen_by("Russian")
    assert [game.tell(entry) for entry in russian.log()] == [
        "Train was corrected.",
        "Train was destroyed.",
    ]
