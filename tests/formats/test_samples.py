"""A game saved in each released format must open whole, for good. The samples are never made again."""

from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

import nappy
from nappy import catalog
from nappy.engine.position import Reader
from tests.area_games import given, order, told
from tests.tables import get, give, said, verdict

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.slow
def test_format_1():
    game = catalog.open_game(SAMPLES / "format-1.nappy")
    state, table = game.position.state, game.position.board.tabletop
    assert (game.turn, state.options.woods, state.broken_bridges) == (2, 5, ("bridge-100.0-36.0",))
    assert (state.control["Minsk"], len(state.plans["French"].ghosts)) == ("French", 2)
    assert ([section.name for section in table.sections], table.underlay.data[:4]) == (
        ["West", "East"],
        b"\x89PNG",
    )
    friant = get(game, "Friant")
    assert (friant.at, friant.morale, friant.hungry, friant.notes) == (
        (80, 36),
        "Nervous",
        True,
        {"Men": "9000"},
    )
    assert (get(game, "Платов").hidden, get(game, "Boats").emplaced, get(game, "Victor").in_tray) == (
        True,
    ) * 3
    assert get(game, "Train").load == ("barrel", "barrel")

    first = game.at_end_of(1)
    assert (verdict(first, "Friant").in_supply, verdict(first, "Morand").basis) == (False, "ruling")
    assert "Friant failed a supply check: rolled 2, needing 5." in [game.tell(e) for e in game.log()]
    assert said(give(game, "redo")) == said(give(game, "morale-check", piece="Morand"))
    prints = [game.summary(title, Reader("French")) for title in game.rules.prints]
    assert all(sheet.blocks for summary in prints for sheet in summary.sheets or [summary])
    while game.history.done:
        game = give(game, "undo")
    assert (get(game, "Friant").at, game.position.board.tabletop.underlay) == ((45, 36), None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("id", "stage", "steps", "lines", "pieces", "figure", "value"),
    [
        ("civil-war", "Fall 1864 · War's end", 154, 259, 37, "sides/Confederacy/morale", -51),
        ("neutrality", "Round 4 · Germany", 68, 125, 17, "powers/Britain/ipcs", 27),
        ("world-at-war", "Fall 1939, Axis player turn", 20, 22, 8, "brps/Germany/balance", 68),
        ("mason-dixon", "July 1945 · Air phase", 133, 234, 118, "sides/USA/bomb/rolls", [4, 2]),
        ("free-play", "Turn 2", 6, 6, 2, "options/line", 3),
    ],
)
def test_format_1_on_areas(id, stage, steps, lines, pieces, figure, value):
    path = SAMPLES / f"format-1-{id}.nappy"
    shown, game = nappy.open_game(path).show(), catalog.open_game(path)
    assert (shown["stage"], len(shown["pieces"])) == (stage, pieces)
    assert reduce(getitem, figure.split("/"), shown) == value
    assert (game.history.done, len(told(game))) == (steps, lines)
    assert all(summarise(game, Reader()).blocks for summarise in game.rules.prints.values())
    assert game.at_end_of(1).turn == 1
    saved = game.position.state
    for word in ("undo", "redo"):
        game = given(game, *[order(word)] * steps)
        game.position.check()
    assert game.position.state == saved


@pytest.mark.slow
def test_format_2_on_joined_tables():
    game = catalog.open_game(SAMPLES / "format-2-belgium-1815.nappy")
    shown = game.standing()
    assert shown["score"] == {"French": 18, "Anglo-Allied": 23, "Prussian": 7}
    assert [battle["result"]["winner"] for battle in shown["battles"]] == [None, "French", "Anglo-Allied"]
    assert [(letter["from"], letter["status"]) for letter in shown["messages"]] == [
        ("Zieten", "captured"),
        ("Blücher", "captured"),
    ]
    assert sum(piece.in_transit for piece in game.at_end_of(3).position.state.pieces) == 3
    assert "French troops took Ligny and Sombreffe." in told(game)
    saved, steps = game.position.state, game.history.done
    for word in ("undo", "redo"):
        game = given(game, *[order(word)] * steps)
        game.position.check()
    assert game.position.state == saved
