from collections import Counter

import pytest

from nappy.errors import IllegalOrder, NappyError
from nappy.games.civil_war.rules.class_list import read_class
from tests.area_games import given, order
from tests.civil_wars import PUPILS, C, U, morale, new_war, until

CLASS = ["Clara Barton", "Ulysses Grant", "Harriet Tubman"]
SET_UP = order("historical-set-up")


def dealt(count=30, shuffle=False):
    return order("deal-roles", pupils=PUPILS[:count], shuffle=shuffle)


@pytest.mark.parametrize(
    "pasted",
    [
        "Clara Barton\nUlysses Grant\nHarriet Tubman",
        "\ufeff Clara\xa0 Barton \r\n\r\nUlysses Grant\u200b\r\nHarriet Tubman\r\n",
        "1. Clara Barton\n2) Ulysses Grant\n10 Harriet Tubman",
        "US History, period 3:\n• Clara Barton\n- Ulysses Grant\n* Harriet Tubman",
        "Period 3\nName\nBarton, Clara\nGrant, Ulysses\nTubman, Harriet",
        '"Barton, Clara"\n"Grant, Ulysses"\n"Tubman, Harriet"',
        "Clara Barton, Ulysses Grant, and Harriet Tubman",
        "Clara Barton, Ulysses Grant,\nHarriet Tubman",
        "Barton, Clara; Grant, Ulysses; Tubman, Harriet;",
        'Clara Barton <cb@example.org>, "Grant, Ulysses" <ug@example.org>, Harriet Tubman <ht@example.org>',
        "1\tClara\tBarton\t8\n2\tUlysses\tGrant\t8\n3\tHarriet\tTubman\t8",
        "Clara Barton\tRoom B\nUlysses Grant\tRoom B\nHarriet Tubman\tRoom C",
        "ID\tLast name\tFirst name\tRoom\n7\tBarton\tClara\tB\n8\tGrant\tUlysses\tB\n9\tTubman\tHarriet\tC",
        'Student Name,Email\n"Barton, Clara",cb@example.org\n"Grant, Ulysses",\nHarriet Tubman,\n,\nTotal,3',
        "Name\nBarton, Clara, F\nGrant, Ulysses, M\nTubman, Harriet, F",
    ],
)
def test_a_class_list_is_read_as_people_paste_it(pasted):
    assert read_class(pasted) == CLASS


def test_namesakes_suffixes_and_other_alphabets_are_kept():
    pasted = "Holmes, Oliver, Jr.\nVan Buren, Martin\nPupil 1\npupil 1\nЛев Толстой\nBlock, Herbert"
    names = [
        "Oliver Holmes Jr.",
        "Martin Van Buren",
        "Pupil 1",
        "pupil 1 (2)",
        "Лев Толстой",
        "Herbert Block",
    ]
    assert read_class(pasted) == names


@pytest.mark.parametrize(
    ("pasted", "complaint"),
    [
        (" \n", "at least two names"),
        (" ".join(PUPILS), "a line of their own"),
        ("Pupil\n" * 300, "limit of 200"),
    ],
)
def test_what_is_no_class_list_is_refused(pasted, complaint):
    with pytest.raises(NappyError, match=complaint):
        given(new_war(), order("deal-roles", pupils=pasted))


@pytest.mark.parametrize("orders", [(dealt(), SET_UP), (SET_UP, dealt(shuffle=True)), (dealt(),)])
def test_thirty_pupils_make_even_teams_and_every_field_commander_has_pieces(orders):
    state = given(new_war(), *orders).position.state
    assert sorted(role.name for role in state.roles) == sorted(PUPILS)
    assert Counter(role.side for role in state.roles) == {U: 14, C: 14, "": 2}
    leaders = {(role.name, role.side) for role in state.roles if role.post == "field-commander"}
    assert len(leaders) == 18 and {(piece.commander, piece.side) for piece in state.pieces} == leaders


def test_a_small_class_fills_the_posts_that_matter_most():
    roles = given(new_war(), dealt(6)).position.state.roles
    assert [role.post for role in roles[::2]] == ["five-star-general", "president", "field-commander"]


def test_an_appointment_swaps_places_and_pieces_at_no_cost():
    game = given(new_war(), dealt(6), order("appoint", name="pupil 5", post="President", side=C))
    war = game.position
    assert (war.role_of("Pupil 5").side, war.role_of("Pupil 4").post) == (C, "field-commander")
    assert (len(war.led_by("Pupil 4", U)), morale(game)) == (24, (10, 10))
    late = given(game, order("appoint", name="Pupil 7", post="field-commander", side=U))
    assert given(late, order("assign", piece="Union fleet 1", to="pupil 7")).position.led_by("Pupil 7", U)
    with pytest.raises(NappyError, match="Pupil 6 is not on the Union team"):
        given(game, order("assign", piece="Union fleet 1", to="Pupil 6"))


def test_a_general_who_is_fired_or_resigns_costs_two_morale():
    game, fired = given(new_war(), SET_UP), {"side": U, "general": "McClellan", "successor": "Hooker"}
    with pytest.raises(IllegalOrder, match="only in winter"):
        given(game, order("replace-general", **fired))
    assert morale(given(game, order("replace-general", **fired, resigned=True))) == (8, 10)
    game = given(until(game, 4), order("replace-general", **fired))
    assert (len(game.position.led_by("Hooker", U)), morale(game)) == (4, (6, 10))
    game = given(game, dealt(6), order("replace-general", side=C, general="Pupil 2", successor="Pupil 6"))
    assert (game.position.role_of("Pupil 6").post, len(game.position.led_by("Pupil 2", C))) == (
        "five-star-general",
        12,
    )


def test_role_slips_printed_before_the_historical_set_up_stay_true():
    before = given(new_war(), dealt(), order("assign", piece="Union fleet 5", to="Pupil 5"))
    after = given(before, SET_UP).position
    assert [p.commander for p in after.state.pieces] == [p.commander for p in before.position.state.pieces]
    assert {piece.area for piece in after.led_by(after.piece("Union corps 3").commander, U)} == {
        "Maryland-Delaware"
    }
