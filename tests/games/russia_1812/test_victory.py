import pytest
from pytest import approx

from nappy import catalog
from nappy.errors import IllegalOrder
from nappy.formats.maps.files import UseMap
from tests.tables import enemy, game_of, get, give, patch, piece, place, said

GOALS = [place("Minsk", 20, 36, "city"), place("Smolensk", 30, 36, "city"), place("Riga", 10, 30, "fortress")]


def test_victory_tally():
    places = [
        place("Vilna", 10, 36),
        place("Near one", 20, 36, "village"),
        place("Near two", 30, 36, "village"),
        place("Far village", 40, 36, "village", beyond=True),
        place("Far town", 50, 36, beyond=True),
        place("Drissa", 60, 36, beyond=True),
        place("Minsk", 70, 36, "city"),
        place("Smolensk", 80, 36, "city", beyond=True),
        place("Preny", 5, 36, foreign=True),
        place("Riga", 100, 36, "fortress"),
    ]
    game = give(game_of(piece("Murat", "cavalry", 0), features=places), "move", piece="Murat", to=[90, 36])
    assert game.position.score == 41
    assert said(give(game, "end-game")) == ["The game ended with the French on 41 points."]


def test_a_place_is_held_by_the_last_side_to_have_it_alone():
    game = game_of(
        piece("Friant", "infantry", 10), enemy("Tuchkov", 31.5), features=[place("Vilna", 30, 36, score=7)]
    )

    def points_after(name, to):
        nonlocal game
        game = give(game, "move", piece=name, to=to)
        return game.position.score

    assert points_after("Friant", [28, 36]) == 0
    assert points_after("Tuchkov", [50, 36]) == 7
    assert points_after("Friant", [10, 36]) == 7
    assert points_after("Tuchkov", [20, 36]) == 0
    assert give(game, "set-control", place="vilna", side="French").position.score == 7


def test_exiting_scores_once_and_is_an_objective_only_while_the_french_lead():
    game = game_of(
        piece("A", "cavalry", 140), piece("B", "cavalry", 141), enemy("C", 142, 10), enemy("D", 142, 20)
    )
    game = give(game, "exit", pieces=["A", "B"])
    assert (game.position.score, game.position.objectives_held) == (25, ("Exit east",))
    game = give(game, "exit", pieces=["C", "D"])
    assert (game.position.score, game.position.objectives_held) == (25, ())


def niemen():
    return catalog.new_game("russia-1812-niemen")


def test_exiting_from_afar_breaks_a_rule_and_overruled_takes_nothing():
    with pytest.raises(IllegalOrder, match="exits only from within its move of the east edge"):
        give(niemen(), "exit", piece="Morand")
    game = give(niemen(), "exit", piece="Morand", overrule=True)
    assert get(game, "Morand").where == "exited"
    assert game.position.state.control == niemen().position.state.control


def test_an_exit_within_a_move_takes_what_it_passes_and_counts_what_is_already_spent():
    game = game_of(piece("Murat", "cavalry", 126), features=[place("Vyazma", 135, 36)])
    assert give(game, "exit", piece="Murat").position.score == 3 + 25
    with pytest.raises(IllegalOrder, match=r'this makes 22\.0"'):
        give(give(game, "move", piece="Murat", to=[124, 36]), "exit", piece="Murat")


def test_a_move_overruled_beyond_its_limit_takes_only_where_it_ends():
    towns = [place("Passed", 40, 36), place("Reached", 80, 36)]
    game = game_of(piece("Murat", "cavalry", 10), features=towns, enforce_moves=True)
    game = give(game, "move", piece="Murat", to="Reached", overrule=True)
    assert game.position.state.control == {"Reached": "French"}


def test_a_routed_unit_takes_no_place_until_it_rallies():
    game = give(niemen(), "edit", piece="Morand", morale="Routed")
    game = give(game, "move", piece="Morand", to="Rumshishki")
    assert "Rumshishki" not in game.position.state.control
    assert said(give(game, "rally", piece="Morand"))[-1] == "The French took Rumshishki."


def test_a_routed_unit_takes_nothing_in_passing_and_holds_nothing():
    towns = [place("Passed", 20, 36), place("Held", 80, 36)]
    armies = piece("Fled", "cavalry", 10, morale="Routed"), piece("Ney", "infantry", 79), enemy("Foe", 81, 37)
    game = give(game_of(*armies, features=towns), "move", piece="Fled", to=[30, 36])
    assert game.position.state.control == {}
    assert give(game, "morale-check", piece="Foe", dice=[1] * 4).position.state.control == {"Held": "French"}


def test_a_routed_unit_does_not_count_as_exiting_in_anyones_view():
    game = give(game_of(piece("Fled", "cavalry", 140, morale="Routed")), "exit", piece="Fled")
    for viewer in (None, "French", "Russian"):
        position = game.seen_by(viewer).position
        assert (position.score, position.objectives_held) == (0, ())


def to_rally(game):
    if game.position.state.phase == "Rally":
        game = give(game, "next-phase")
    while game.position.state.phase != "Rally":
        game = give(game, "next-phase")
    return game


def holding(number, *others, features=()):
    units = [
        piece(f"Unit {n}", "infantry", *GOALS[n]["geometry"]["coordinates"]) for n in range(min(number, 3))
    ]
    game = game_of(
        *units, piece("Murat", "cavalry", 140), *others, features=[*GOALS, *features], edge_range="unlimited"
    )
    return to_rally(give(game, "exit", piece="Murat") if number == 4 else game)


def test_czar_negotiates():
    game = holding(2)
    truce = give(game, "call-czar", die=9)
    assert truce.position.state.talks.armistice
    assert give(to_rally(truce), "call-czar", die=8).position.state.outcome == "treaty"
    for die in (7, 1):
        state = give(to_rally(truce), "call-czar", die=die).position.state
        assert (state.outcome, state.talks.armistice, state.talks.insulted) == ("", False, False)
    with pytest.raises(IllegalOrder, match="insulted"):
        give(to_rally(give(game, "call-czar", die=2)), "call-czar")
    retry = to_rally(give(game, "call-czar", die=5))
    assert not give(retry, "call-czar", die=9).position.state.talks.armistice
    assert give(retry, "call-czar", die=10).position.state.talks.armistice


@pytest.mark.parametrize(
    ("held", "each", "treaty"), [(1, 0.1, 0.02), (2, 0.2, 0.06), (3, 0.3, 0.12), (4, 0.4, 0.2)]
)
def test_negotiation_odds(held, each, treaty):
    call = holding(held).position.next_call
    assert (call.success, call.insult, call.treaty) == approx((each, each, treaty))


def test_the_retry_penalty_neither_adds_up_nor_outlasts_a_new_objective():
    game = holding(2)
    for _ in range(2):
        game = to_rally(give(game, "call-czar", die=5))
    assert game.position.next_call.needs == 10
    assert give(game, "call-czar", die=10).position.next_call.needs == 8
    assert give(game, "move", piece="Murat", to="Riga").position.next_call.needs == 8


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        (lambda: holding(0), "at least one objective"),
        (lambda: give(holding(1), "next-phase"), "in the Rally phase"),
        (lambda: give(holding(1), "call-czar", die=5), "one roll"),
    ],
)
def test_when_the_czar_may_not_be_called(game, rule):
    with pytest.raises(IllegalOrder, match=rule):
        give(game(), "call-czar")


def test_an_armistice_parts_melees_and_stops_everything():
    open_pair = piece("A", "infantry", 60, 50), enemy("B", 61, 50)
    wood_pair = piece("C", "infantry", 79.5, 50), enemy("D", 80.5, 50)
    game = give(
        holding(1, *open_pair, *wood_pair, features=[patch("woods", 80, 45, 90, 55)]), "call-czar", die=10
    )
    assert [get(game, name).at[0] for name in "ABCD"] == approx([59, 62, 77.5, 80.5])
    for order, fields in (("move", {"by": [1, 0]}), ("morale-check", {})):
        with pytest.raises(IllegalOrder, match="Nothing moves or fights"):
            give(game, order, piece="A", **fields)
    with pytest.raises(IllegalOrder, match="armistice must be rolled for"):
        give(to_rally(game), "next-phase")


def test_a_conquest_outlives_the_renaming_of_its_place():
    game = game_of(piece("Murat", "cavalry", 0), features=[place("Lida", 20, 36)])
    game = give(game, "move", piece="Murat", to=[30, 36])
    corrected = game_of(features=[place("Lyda", 20.5, 36), place("Mir", 90, 36)]).position.board
    assert game.apply(UseMap(board=corrected)).position.tally == {"Lyda": 3}
