import pytest

from nappy.errors import IllegalOrder, NappyError
from tests.area_games import given, order, told
from tests.civil_wars import NEXT, C, U, battle, corps, fight, fleet, forces, held, morale, summer, until

PORTS = ["Wilmington", "Charleston", "Savannah", "Mobile", "New Orleans"]


def winter(*orders):
    return given(until(summer(), 4), *orders)


def strengths(game):
    return len(game.position.corps(U)), len(game.position.corps(C))


def give_up_what_is_owed(game):
    if game.position.lot_is_due(C):
        game = given(game, order("draw-lot", side=C))
    for piece in game.position.corps(C)[: game.position.owed(C)]:
        game = given(game, order("disband", piece=piece.id))
    return game


@pytest.mark.parametrize(("southern_morale", "lost"), [(1, 2), (0, 3)])
def test_winter_reckoning(southern_morale, lost):
    game = winter(corps(C, "Texas", 12), *held(U, "Tennessee", *PORTS))
    game = given(game, order("award", side=C, points=southern_morale - 5, reason="Bread riots"), NEXT)
    with pytest.raises(IllegalOrder, match="has still to give up 2 corps"):
        given(game, NEXT)
    game = give_up_what_is_owed(game)
    assert (strengths(game), morale(game)[1]) == ((1, 12 - lost), southern_morale)
    game = given(game, order("move", piece="Union corps 1", to="Tennessee"), NEXT)
    if not southern_morale:
        game = given(game, order("award", side=C, points=1, reason="A good harvest"))
    assert strengths(give_up_what_is_owed(until(game, 8, "strengths"))) == (1, 12 - lost)


def test_a_capital_is_worth_two_corps_and_gains_offset_losses():
    game = winter(*held(C, "Washington"), *held(U, "Texas"), corps(U, "Ohio", 3), NEXT)
    assert (game.position.owed(U), strengths(game)) == (1, (3, 1))


def test_a_state_lost_and_won_back_within_the_year_alters_nothing():
    game = winter(*held(U, "Texas"), *held(C, "Texas"), NEXT)
    assert (game.position.state.revisions, strengths(game)) == ((), (0, 0))


def test_a_lot_may_be_drawn_by_hand_and_only_once():
    game = winter(corps(C, "Texas", 3), order("award", side=C, points=-10, reason="Despair"), NEXT)
    game = given(game, order("draw-lot", side=C, lot=2))
    assert [piece.name for piece in game.position.corps(C)] == ["Confederate corps 1", "Confederate corps 3"]
    for again in (order("draw-lot", side=C), order("disband", piece="Confederate corps 1")):
        with pytest.raises(IllegalOrder):
            given(game, again)


def test_corps_recover_and_only_a_north_that_has_fought_keeps_its_morale():
    armies = battle(corps(U, "Tennessee"), corps(C, "Tennessee"))
    fought = until(given(armies, fight("Tennessee", ("defend", 6), ("attack", 1))), 4)
    assert (forces(fought, C), morale(fought)[0]) == (["Tennessee"], 10)
    idle = given(armies, fight("Tennessee", ("defend",), ("defend",)))
    assert [morale(until(idle, *when))[0] for when in ((4,), (15,), (15, "over"))] == [8, 4, 2]


def test_fleets_and_corps_convert_only_in_port_and_in_winter():
    pieces = (
        fleet(U, "New Jersey", 1, "Porter"),
        corps(C, "Mobile", 1, "Maury"),
        corps(C, "Texas", 1, "Smith"),
    )
    game = winter(*pieces, order("convert", pieces=["Porter", "Maury"]))
    assert [piece.name for piece in game.position.pieces.values()] == [
        "Smith",
        "Union corps 1",
        "Confederate fleet 1",
    ]
    with pytest.raises(NappyError, match="in a port converts, so not Smith"):
        given(game, order("convert", piece="Smith"))
    with pytest.raises(IllegalOrder, match="only in winter"):
        summer(*pieces, order("convert", piece="Porter"))


@pytest.mark.parametrize(
    ("ally", "side", "fleets", "after"),
    [
        ("britain", C, 10, (3, 15)),
        ("britain", U, 10, (8, 10)),
        ("france", C, 3, (8, 12)),
        ("cherokee", U, 0, (10, 10)),
    ],
)
def test_an_ally_brings_morale_and_forces_and_takes_them_home(ally, side, fleets, after):
    game = winter(order("propose", side=side, move=ally, corps=2, fleets=fleets))
    assert (morale(game), len(forces(game, side))) == (after, fleets + 2)
    assert game.position.owner("Cherokee Nation") == (side if ally == "cherokee" else "")
    left = given(game, order("end-alliance", ally=ally))
    assert (sum(morale(left)), forces(left, side)) == (sum(after) - 3, [])
    assert left.position.owner("Cherokee Nation") == ""


def test_a_proposal_has_only_the_consequences_that_the_umpire_chooses():
    assert strengths(winter(order("propose", side=U, move="free the slaves"))) == (0, 0)
    assert winter(order("propose", side=C, move="britain", granted=False)).position.state.allies == {}
    game = winter(
        order("propose", side=U, move="free-the-slaves", text="Now", corps=1, morale=2, loses=["kentucky"])
    )
    assert (strengths(game), morale(game), game.position.owner("Kentucky")) == ((1, 0), (5, 10), C)
    assert "The Union proposed “Free the slaves: Now”. Granted; +2 morale; +1 corps; loses Kentucky." in told(
        game
    )
    assert (
        winter(corps(U, "Ohio", 3), order("propose", side=U, move="black-soldiers", corps=-2)).position.owed(
            U
        )
        == 2
    )
    with pytest.raises(IllegalOrder, match="only in winter"):
        summer(order("propose", side=U, move="technology"))


def test_technology_adds_to_the_dice_from_then_on():
    game = winter(order("propose", side=U, move="technology", text="Balloons", land_dice=1))
    game = until(given(game, corps(U, "Kentucky", 2), corps(C, "Kentucky")), 5, "battles")
    assert (
        given(game, fight("Kentucky", ("attack", 1, 1), ("attack", 3))).position.results["Kentucky"].total(U)
        == 4
    )


def test_a_settlement_may_end_the_war():
    state = winter(order("propose", side=C, move="settlement", winner="south")).position.state
    assert (state.phase, state.winner) == ("over", C)


@pytest.mark.parametrize(("lost", "southern_morale"), [(4, 10), (5, 0)])
def test_the_south_pays_for_losing_most_of_its_states_after_fall_1864(lost, southern_morale):
    states = ["Texas", "Arkansas", "Louisiana", "Mississippi", "Alabama"][:lost]
    game = until(summer(*held(U, *states)), 15, "over")
    assert (morale(game), game.position.state.winner) == ((2, southern_morale), None)
    game = given(game, order("award", side=U, row="casualties"), order("declare", winner=""))
    assert (morale(game)[0], told(game)[-1]) == (-8, "The umpire declared a draw.")


def test_the_umpires_rows_have_their_side_and_their_time():
    assert morale(summer(order("award", side=C, row="british-support"))) == (10, 8)
    for early in (order("award", side=U, row="casualties"), order("declare", winner=U)):
        with pytest.raises(IllegalOrder, match="Fall 1864"):
            summer(early)
    with pytest.raises(IllegalOrder, match="only for the Confederacy"):
        summer(order("award", side=U, row="british-support"))


def test_three_strikes_disqualify():
    game = summer(*[order("strike", side=U, reason="Talked")] * 2)
    games = (game, given(game, order("strike", side=U)))
    assert [each.position.facts()["sides"][U]["disqualified"] for each in games] == [False, True]


@pytest.mark.parametrize("change", [{"gains": ["Ohio"]}, {"loses": ["Texas"]}])
def test_a_proposal_cannot_hand_a_state_to_its_holder(change):
    with pytest.raises(NappyError, match="already holds"):
        winter(order("propose", side=U, **change))


def test_casualties_are_not_judged_after_an_early_settlement():
    settled = winter(order("propose", side=U, move="settlement", winner=C))
    with pytest.raises(IllegalOrder, match="only after Fall 1864"):
        given(settled, order("award", side=U, row="casualties"))
