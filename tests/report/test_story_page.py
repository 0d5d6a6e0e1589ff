"""The story of a game, and its web page."""

import json
import re
from concurrent.futures import CancelledError
from html.parser import HTMLParser

import pytest

from nappy import cli
from nappy.engine.position import Reader
from nappy.errors import NappyError
from nappy.formats.saves.archive import save_game
from nappy.report.story_page import story_page, write_story
from nappy.table_game.story import moments, story_of, until_end_of
from tests.club_tables import club_game, unit
from tests.tables import give

MARKUP = "</script><img src=x onerror=alert(1)> & <!--"


def day(*secret_orders, ney="Ney's foot"):
    game = club_game(
        unit(ney, 70, commander="Ney"),
        unit("Murat's horse", 20, kind="cavalry", commander="Murat"),
        unit("Cossacks", 90, side="Russian", commander="Platov"),
        unit("Reserve", 150, side="Russian", commander="Barclay"),
        fog="commander",
        sighting=6,
        own_pace=True,
    )
    game = give(game, "move", piece=ney, to=[80, 18])
    for order, fields in secret_orders:
        game = give(game, order, **fields)
    game = give(game, "next-turn", table="Middle", overrule=True)
    game = give(game, "move", piece="Cossacks", to=[81.5, 18])
    game = give(game, "send", text=f"Help! {MARKUP}", **{"from": "Ney", "to": "Murat"})
    game = give(game, "open-battle", piece=ney, name=MARKUP)
    return give(game, "battle-result", winner="French", retreats=[{"side": "Russian", "inches": 12}])


def story(game, reader):
    return story_of(game, reader, list(moments(game, reader)))


def labels(moment):
    return {marker.label for marker in moment.scene.markers}


def test_a_commander_sees_at_each_moment_what_he_saw_then():
    told = list(moments(day(), Reader(commander="Ney")))
    assert ["Cossacks" in labels(moment) for moment in told] == [False] * 3 + [True] * 3 + [False]
    assert told[3].lines[0].text == "Now in sight: Cossacks."
    assert [moment.stage for moment in told[1::2]] == ["Turn 1 · Middle", *["Turn 2 · Middle"] * 2]
    assert told[4].lines[0].letter == f"Help! {MARKUP}"
    assert [battle.verdict for battle in told[-1].battles] == ["French victory"]


def test_the_referee_has_a_moment_for_every_order_that_stands():
    game = give(day(), "undo")
    told = list(moments(game, Reader()))
    assert len(told) == 6
    assert [marker.at for marker in told[-1].scene.markers] == [p.at for p in game.position.on_table()]


@pytest.mark.slow
@pytest.mark.parametrize("reader", [Reader(commander="Ney"), Reader("French")], ids=["commander", "side"])
def test_a_page_is_the_same_whatever_its_reader_did_not_know(reader):
    secrets = [
        ("move", {"piece": "Reserve", "to": [140, 18]}),
        ("add", {"name": "Spy", "side": "Russian", "kind": "cavalry", "at": [160, 18]}),
        ("send", {"from": "Barclay", "to": "Platov", "text": "A secret"}),
        *([("move", {"piece": "Murat's horse", "to": [30, 18]})] if reader.commander else []),
    ]
    assert story_page(story(day(*secrets), reader)) == story_page(story(day(), reader))


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


@pytest.mark.slow
def test_the_page_needs_no_other_file_and_text_stays_text():
    page = story_page(story(day(ney=MARKUP), Reader()))
    parsed = Tags(page)
    assert ("img" in parsed.tags, parsed.tags.count("script")) == (False, 2)
    assert all(link.startswith(("#", "data:")) for link in parsed.links)
    assert f"Battle of {MARKUP}" in parsed.text
    assert f"Help! {MARKUP}" in parsed.text
    replay = json.loads(re.search(r'id="story">(.*?)</script>', page)[1])
    assert set(Tags("".join(replay["markups"])).tags) == {"use", "title", "text", "path"}
    assert len(replay["changes"]) == page.count('<li id="m') == 7


def test_a_player_who_is_entered_late_has_his_commanders_whole_story():
    game = give(day(), "set-player", name="Ann", commanders=["Ney"])
    assert [labels(moment) for moment in moments(game, Reader(player="Ann"))][:7] == [
        labels(moment) for moment in moments(day(), Reader(commander="Ney"))
    ]


def test_a_story_can_stop_at_the_end_of_a_turn():
    game = give(give(day(), "next-turn", overrule=True), "move", piece="Reserve", to=[140, 18])
    assert len(list(moments(until_end_of(game, 1), Reader()))) == 7
    with pytest.raises(NappyError, match="there is no turn 9"):
        until_end_of(game, 9)


@pytest.mark.slow
def test_a_cancelled_export_leaves_the_old_file(tmp_path):
    def cancel(share):
        if share == 1:
            raise CancelledError

    (path := tmp_path / "day.html").write_text("old")
    with pytest.raises(CancelledError):
        write_story(story(day(), Reader()), path, cancel)
    assert path.read_text() == "old"


@pytest.mark.slow
def test_the_command_writes_it(tmp_path, capsys):
    save_game(day(), saved := tmp_path / "day.nappy")
    cli.main(["report", str(saved), str(tmp_path / "day.html"), "--kind", "story", "--commander", "Ney"])
    assert "The story as Ney knew it" in (tmp_path / "day.html").read_text("utf-8")
    with pytest.raises(SystemExit):
        cli.main(["report", str(saved), str(tmp_path / "day.pdf"), "--kind", "story"])
    assert "must end in .html" in capsys.readouterr().err


def test_a_messages_words_are_given_once_for_each_time_it_is_sent():
    game = club_game(unit("One", 70, commander="Ney"), unit("Other", 71, commander="Murat"))
    for _ in range(2):
        game = give(game, "send", text="Attack", **{"from": "Ney", "to": "Murat"})
    lines = [line for moment in moments(game, Reader()) for line in moment.lines if line.letter]
    assert [line.repeated for line in lines] == [False, True, False, True]
