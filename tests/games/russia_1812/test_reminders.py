"""The log's remarks on over-long moves and forgotten reinforcements, and whose pieces each line is about."""

from nappy.engine.log import BOTH
from nappy.engine.log_line import log_line
from nappy.engine.position import Reader
from nappy.engine.summary import Text
from tests.tables import enemy, game_of, give, piece


def lines(game, event, viewer=None):
    known = game.seen_by(viewer)
    return [log_line(known, entry) for entry in known.log() if entry.event == event]


def test_each_line_names_the_side():
    game = game_of(piece("Morand", "infantry", 10), enemy("Platov", 90))
    game = give(give(game, "move", piece="Morand", to=(12, 36)), "move", piece="Platov", to=(88, 36))
    assert [line.split(" moved")[0] for line in lines(game, "moved")] == ["French: Morand", "Russian: Platov"]


def test_only_its_side_and_the_referee_read_that_a_move_went_too_far():
    game = give(
        game_of(piece("Morand", "infantry", 10), enemy("Platov", 90)), "move", piece="Morand", to=(22, 36)
    )
    assert lines(game, "too-far") == []
    game = give(give(game, "move", piece="Morand", to=(25, 36)), "move", piece="Platov", to=(89, 36))
    remark = ['French: Morand moved too far: 15.0" by road this turn, where 12.0" is allowed.']
    assert lines(game, "too-far") == lines(game, "too-far", "French") == remark
    assert lines(game, "too-far", "Russian") == lines(game, "too-far", BOTH) == []


def test_reinforcements_are_recalled_each_turn_until_they_come_on():
    late = piece("Victor", "infantry", 0, formation="IX Corps", status="waiting", arrives=2)
    game = game_of(piece("Morand", "infantry", 10), late)
    for _ in range(3):
        game = give(game, "next-turn")
    assert lines(game, "overdue", "French") == 2 * [
        "French: Due since turn 2, and not yet brought on: IX Corps."
    ]
    assert lines(game, "overdue", "Russian") == []

    def reminded(side):
        blocks = game.summary("Turn summary", Reader(side)).blocks
        return any(isinstance(block, Text) and "IX Corps (since turn 2)" in block.text for block in blocks)

    assert reminded("French") and reminded(None) and not reminded("Russian")
    game = give(give(game, "enter", formation="IX Corps"), "next-turn")
    assert len(lines(game, "overdue")) == 2 and not reminded("French")
