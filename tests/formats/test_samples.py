"""A game saved in each released format must open whole, for good. The samples are never made again."""

from pathlib import Path

from nappy import catalog
from nappy.game.rules import Reader
from tests.tables import get, give, said, verdict

SAMPLES = Path(__file__).parent / "samples"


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
    assert "Friant failed a supply check: rolled 2, needing 5." in [
        game.rules.tell(game.position, e) for e in game.log()
    ]
    assert said(give(game, "redo")) == said(give(game, "morale-check", piece="Morand"))
    assert all(summarise(game, Reader("French")).blocks for summarise in game.rules.prints.values())
    while game.history.done:
        game = give(game, "undo")
    assert (get(game, "Friant").at, game.position.board.tabletop.underlay) == ((45, 36), None)
