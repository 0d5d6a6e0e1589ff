import json
import time

import pytest

from nappy import api, catalog
from nappy.cli import main
from nappy.engine.position import Reader
from nappy.errors import NappyError
from nappy.formats.saves.archive import save_game
from nappy.report.files import html
from tests.commanders import corps, known, later, letters, log, names, on_two_tables, send, shown
from tests.tables import enemy, feature, game_of, give, patch, piece, said

LETTER = ("Ney", "Murat", "March on Vilna.")


def apart(inches, *more, **options):
    return game_of(*corps("Ney", 10), *corps("Murat", 10 + inches), *more, **options)


def turns_until_read(game, reader="Murat"):
    for turns in range(8):
        if letters(game, reader):
            return turns
        game = later(game)
    return None


def status(game):
    return [message["status"] for message in shown(game)["messages"]]


@pytest.fixture
def clock(monkeypatch):
    """Seconds that a test may add to the time."""
    ahead, real = [0.0], time.time
    monkeypatch.setattr(time, "time", lambda: real() + ahead[0])
    return ahead


@pytest.mark.parametrize(
    ("inches", "turns"), [(0, 0), (2, 0), (2.1, 1), (40, 1), (40.1, 2), (80, 2), (121, 4)]
)
def test_it_takes_a_turn_for_each_forty_inches_begun(inches, turns):
    game = send(apart(inches), "Ney", "Murat")
    assert letters(game, "Ney") == [LETTER]
    assert turns_until_read(game) == turns


def test_open_ground_costs_double_and_the_move_is_an_option():
    game = game_of(*corps("Ney", 10, 5), *corps("Murat", 35, 5), courier_move=10)
    assert turns_until_read(send(game, "Ney", "Murat")) == 5


def test_the_delay_is_fixed_as_it_is_sent():
    game = give(send(apart(90), "Ney", "Murat"), "move", commander="Murat", to=[11, 36])
    assert turns_until_read(game) == 3


@pytest.mark.parametrize(("length", "turns"), [(38, 1), (39, 2)])
def test_a_courier_pays_for_a_link_and_cannot_call_across_the_aisle(length, turns):
    game = on_two_tables(*corps("Ney", 69), *corps("Murat", 75), length=length, turns=3)
    assert turns_until_read(send(game, "Ney", "Murat")) == turns


def test_at_their_own_pace_it_counts_the_readers_turns_on_any_table():
    game = on_two_tables(*corps("Ney", 10), *corps("Murat", 80), length=40, own_pace=True)

    def turn_on(table, turns):
        nonlocal game
        for _ in range(turns):
            game = give(game, "next-turn", table=table, overrule=True)

    turn_on("West", 1)
    game = send(game, "Ney", "Murat")
    turn_on("West", 5)
    turn_on("East", 1)
    game = give(game, "move", commander="Murat", to=[60, 36], overrule=True)
    turn_on("West", 1)
    assert letters(game, "Murat") == []
    turn_on("West", 1)
    assert letters(game, "Murat") == [LETTER]


def test_one_in_transit_writes_and_hears_from_where_he_will_arrive():
    game = on_two_tables(*corps("Ney", 100), *corps("Murat", 68), length=90, turns=4)
    game = give(game, "leave", commander="Murat")
    assert {each["status"] for each in shown(game)["pieces"]} == {"table", "transit"}
    assert turns_until_read(send(game, "Ney", "Murat")) == 1
    assert turns_until_read(send(game, "Murat", "Ney"), "Ney") == 1


def test_nobody_else_reads_it_even_with_fog_by_side():
    game = later(
        send(apart(30, *corps("Davout", 12), *corps("Barclay", 100, side="Russian")), "Ney", "Murat")
    )
    for reader in ({"commander": "Davout"}, {"commander": "Barclay"}, {"side": "French"}, {"side": "Both"}):
        assert "Vilna" not in str([shown(game, **reader), log(game, **reader)])
    assert "Murat heard from Ney: “March on Vilna.”" in log(game, "Murat")
    assert names(game, "Davout") == names(game, side="French")


def test_the_clock_delivers_with_no_order_and_across_reopening(clock, tmp_path, capsys):
    path = tmp_path / "game.nappy"
    save_game(game := later(send(apart(30, courier_minutes=15), "Ney", "Murat"), 2), path)

    def read():
        main(["show", str(path), "--json", "--commander", "Murat"])
        return [message["text"] for message in json.loads(capsys.readouterr().out)["messages"]]

    clock[0] = 14 * 60
    assert read() == []
    clock[0] = 15 * 60 + 1
    assert read() == [LETTER[2]]
    assert len(api.open_game(path).show(commander="Murat")["messages"]) == 1
    assert letters(game.at_end_of(1).caught_up(), "Murat") == []
    with pytest.raises(NappyError, match="message 1 has already been delivered"):
        give(game, "hold-message", message=1)
    moved = give(game, "move", piece="Ney", by=[1, 0])
    assert said(moved)[0].startswith("Murat heard") and moved.history.last.order == "move"
    undone = give(moved, "undo")
    assert letters(undone.caught_up(), "Murat") == [LETTER] and undone.history.undone


def test_the_referee_holds_releases_hurries_and_loses():
    sent = send(apart(70), "Ney", "Murat")
    held = later(give(sent, "hold-message", message=1), 3)
    assert letters(held, "Murat") == []
    assert letters(give(held, "release-message", message=1), "Murat") == [LETTER]
    assert turns_until_read(give(give(sent, "hold-message", message=1), "release-message", message=1)) == 2
    assert letters(give(sent, "hurry-message", message=1), "Murat") == [LETTER]
    lost = give(sent, "lose-message", message=1)
    assert turns_until_read(lost) is None
    assert (shown(lost, "Ney"), log(lost, "Ney")) == (shown(sent, "Ney"), log(sent, "Ney"))
    assert letters(send(sent, "referee", "Murat", "It rains."), "Murat") == [
        ("The referee", "Murat", "It rains.")
    ]


def blockade(x, y=36, **options):
    return apart(100, enemy("Cossacks", x, y, commander="Platov"), **{"courier_risk": 100} | options)


def test_a_courier_is_captured_on_the_turn_that_he_meets_the_enemy():
    game = later(send(blockade(70), "Ney", "Murat"))
    assert letters(game, "Platov") == []
    game = later(game)
    assert letters(game, "Platov") == letters(game, side="Russian") == [LETTER]
    assert "Cossacks captured a courier from Ney to Murat: “March on Vilna.”" in log(game, "Platov")
    assert turns_until_read(game) is None
    assert [message["status"] for message in shown(game, "Ney")["messages"]] == ["sent"]
    assert "captured" not in str(log(game, "Ney"))


def test_an_enemy_off_the_way_or_behind_him_takes_nothing():
    assert turns_until_read(send(blockade(70, 37.2), "Ney", "Murat")) == 3
    past = give(later(send(blockade(30, 50), "Ney", "Murat")), "move", piece="Cossacks", to=[30, 36])
    assert turns_until_read(past) == 2


def test_some_couriers_slip_past_and_the_dice_are_not_disturbed():
    game = start = blockade(20, courier_risk=50, courier_move=200)
    for _ in range(20):
        game = send(game, "Ney", "Murat")
    fates = status(game := later(game))
    assert 4 <= fates.count("captured") == 20 - fates.count("delivered") <= 16
    assert game.position.state.dice == later(start).position.state.dice


def test_a_courier_by_the_clock_can_be_captured(clock):
    game = send(blockade(70, courier_minutes=5), "Ney", "Murat")
    clock[0] = 301
    assert status(game.caught_up()) == ["captured"]


def test_a_letter_to_an_enemy_goes_under_truce_and_tells_nothing_else():
    game = later(send(blockade(45, fog="commander", sighting=5), "Ney", "Platov"))
    assert status(game) == ["delivered"]
    assert shown(game, "Platov")["reported"] == []


def test_a_courier_tells_what_his_sender_saw_and_how_long_ago():
    game = apart(70, enemy("Cossacks", 12, 42), fog="commander", sighting=10)
    game = later(give(send(game, "Ney", "Murat"), "move", piece="Cossacks", to=[12, 70]), 3)
    told = {each["name"]: (each["x"], each["y"], each["age"]) for each in shown(game, "Murat")["reported"]}
    assert told == {"Ney": (10, 36, 3), "Ney's foot": (10, 37, 3), "Cossacks": (12, 42, 3)}
    assert names(game, "Murat") == {"Murat", "Murat's foot"}
    notes = [note.text for note in game.scene(Reader(commander="Murat")).notes if note.style == "reported"]
    assert notes == ["Ney's corps, 3 turns ago", "Cossacks, 3 turns ago"]
    assert "3 turns ago" in str(game.summary("Turn summary", Reader(commander="Murat")).blocks)
    met = give(game, "move", commander="Ney", to=[78, 36])
    assert [each["name"] for each in shown(met, "Murat")["reported"]] == ["Cossacks"]


def test_with_no_way_there_it_waits_for_the_referee():
    game = send(apart(60, features=[patch("sea", 30, -1, 40, 73)], roads=()), "Ney", "Murat")
    assert said(game)[-1] == "Message 1 waits in the in-tray: there is no way from Ney to Murat."
    assert status(game := later(game)) == ["stuck"]
    assert turns_until_read(give(game, "move", commander="Murat", to=[20, 36], overrule=True)) == 2
    assert letters(give(game, "hurry-message", message=1), "Murat") == [LETTER]


def test_a_commander_with_no_piece_is_with_his_troops():
    game = game_of(*corps("Ney", 10), piece("Horse", "cavalry", 60, commander="Murat"))
    assert turns_until_read(send(game, "Ney", "Murat")) == 2
    assert status(send(give(game, "lose", piece="Horse"), "Ney", "Murat")) == ["stuck"]
    with pytest.raises(NappyError, match="Murat and all his troops are lost"):
        send(give(game, "lose", piece="Horse"), "Murat", "Ney")


def test_one_who_is_yet_to_come_is_found_where_he_will_enter():
    game = game_of(*corps("Ney", 10), piece("Murat", "commander", 100, arrives=9))
    assert turns_until_read(send(game, "Ney", "Murat")) == 3


def test_a_message_follows_a_renaming():
    game = give(send(apart(70), "Ney", "Murat"), "set-player", name="Ann", commanders=["Murat"])
    game = give(game, "edit", piece="Murat's foot", commander="Joachim")
    game = later(give(game, "edit", piece="Murat", name="Joachim", commander="Joachim"), 2)
    assert letters(game, "Joachim") == letters(game, player="Ann") == [LETTER]


def test_a_name_that_two_sides_have():
    game = apart(1, *corps("Murat", 100, 60, side="Russian"))
    sent = send(game, "Ney", "Murat")
    assert letters(sent, "Murat", side="French") and not letters(later(sent, 6), "Murat", side="Russian")
    assert shown(send(game, "Ney", "Murat", to_side="Russian"))["messages"][0]["to_side"] == "Russian"
    with pytest.raises(NappyError, match='"from": more than one side has a commander Murat; give the "side"'):
        send(game, "Murat", "Ney")


@pytest.mark.parametrize(
    ("order", "fields", "words"),
    [
        ("send", {"from": "Nay", "to": "Murat", "text": "Go"}, "\"from\": there is no commander 'Nay'"),
        ("send", {"from": "Ney", "to": "Soult", "text": "Go"}, "\"to\": there is no commander 'Soult'"),
        ("send", {"from": "Ney", "to": "Murat", "text": " "}, "is empty"),
        ("send", {"from": "Ney", "to": "Murat", "text": "x" * 2001}, "past the limit of 2,000"),
        ("send", {"to": "Murat", "text": "Go"}, 'needs "from"'),
        ("hold-message", {"message": 2}, "there is no message 2; the last is 1"),
        ("lose-message", {"message": 0}, "there is no message 0"),
        ("release-message", {"message": 1}, "message 1 is not held"),
    ],
)
def test_mistakes_are_named(order, fields, words):
    with pytest.raises(NappyError, match=words):
        give(send(apart(70), "Ney", "Murat"), order, **fields)


def test_text_stays_text(qapp, tmp_path):
    text = "<b>{dice}</b> & “hold”\nuntil dusk"
    save_game(send(apart(1), "Ney", "Murat", text), tmp_path / "game.nappy")
    game = catalog.open_game(tmp_path / "game.nappy")
    assert letters(game, "Murat") == [("Ney", "Murat", text)]
    assert text in log(game, "Murat")[0]
    for kind in ("Messages", "Turn summary"):
        page = html(known(game, "Murat").summary(kind, Reader(commander="Murat"))).decode()
        assert "&lt;b&gt;{dice}" in page and "<b>{dice}" not in page


def told(game, reader):
    return {each["name"]: each["age"] for each in shown(game, reader)["reported"]}


def turns_on(game, table, turns):
    for _ in range(turns):
        game = give(game, "next-turn", table=table, overrule=True)
    return game


def test_news_is_no_older_for_a_march_to_a_table_that_is_ahead():
    armies = *corps("Ney", 80), *corps("Murat", 110)
    game = turns_on(on_two_tables(*armies, own_pace=True, fog="commander", sighting=5), "West", 5)
    game = turns_on(send(game, "Ney", "Murat"), "East", 1)
    assert told(game, "Murat")["Ney"] == 1
    game = give(game, "move", commander="Murat", to=[60, 36], overrule=True)
    assert told(game, "Murat")["Ney"] == 1
    assert told(turns_on(game, "West", 2), "Murat")["Ney"] == 3


def test_captured_news_is_aged_by_the_turns_since_it_was_written():
    armies = *corps("Ney", 10), *corps("Murat", 80), enemy("Cossacks", 30, 36, commander="Platov")
    game = on_two_tables(*armies, own_pace=True, fog="commander", sighting=5, courier_risk=100)
    game = turns_on(send(turns_on(game, "West", 5), "Ney", "Murat"), "East", 1)
    assert told(game, "Platov")["Ney"] == 1


@pytest.mark.parametrize("met_after", [0, 2])
def test_a_report_does_not_come_back_once_he_has_seen_for_himself(met_after):
    game = apart(70, enemy("Cossacks", 12, 42), fog="commander", sighting=10)
    game = give(
        later(send(game, "Ney", "Murat"), met_after), "move", piece="Cossacks", to=[80, 42], overrule=True
    )
    game = later(give(game, "lose", piece="Cossacks"), 2)
    assert told(game, "Murat").keys() == {"Ney", "Ney's foot"}


@pytest.mark.parametrize(
    ("spot", "turns"), [((22, 21), 1), ((22.03, 21.04), 2), ((11.2, 6.6), 0), ((11.23, 6.64), 1)]
)
def test_the_limits_are_exact_across_open_ground(spot, turns):
    game = game_of(*corps("Ney", 10, 5), *corps("Murat", *spot))
    assert turns_until_read(send(game, "Ney", "Murat")) == turns


@pytest.mark.parametrize(("broken", "turns"), [(False, 1), (True, 3)])
def test_he_goes_round_a_broken_bridge(broken, turns):
    river = feature("major-river", "LineString", [(20, 0), (20, 60)])
    game = apart(20, features=[river])
    game = give(game, "destroy-bridge", bridge=[20, 36], overrule=True) if broken else game
    assert turns_until_read(send(game, "Ney", "Murat")) == turns


def test_he_rides_on_after_reopening_and_goes_back_with_undo(tmp_path):
    save_game(later(send(apart(81), "Ney", "Murat")), tmp_path / "game.nappy")
    game = catalog.open_game(tmp_path / "game.nappy")
    assert turns_until_read(game) == 2
    undone = give(later(game, 2), "undo")
    assert letters(undone, "Murat") == [] and turns_until_read(undone) == 1
    assert letters(give(undone, "redo"), "Murat") == [LETTER]


def test_a_commander_who_looks_on_does_not_read_a_friends_secrets():
    train = piece("Train", "supply-train", 12, load="3 barrels", commander="Ney")
    game = give(apart(4, train, fog="commander", sighting=10), "lose", piece="Train")
    assert log(game, "Ney") == ["Train was destroyed.", "With it went 3 barrels."]
    assert log(game, "Murat") == ["Train was destroyed."]


def test_play_names_the_side_as_the_window_does(tmp_path, capsys):
    save_game(apart(30), path := tmp_path / "game.nappy")
    (orders := tmp_path / "orders.jsonl").write_text('{"order": "lose", "piece": "Ney\'s foot"}')
    main(["play", str(path), str(orders)])
    assert capsys.readouterr().out == "French: Ney's foot was destroyed.\n"


def test_an_enemy_who_hid_and_came_out_is_seen_to_fall():
    game = apart(70, enemy("Cossacks", 12, 42), fog="commander", sighting=10)
    game = give(give(game, "hide", piece="Cossacks"), "hide", piece="Cossacks", on=False)
    assert log(give(game, "lose", piece="Cossacks"), "Ney")[-1] == "Cossacks was destroyed."
