"""The 1812 screen's table of commands."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from nappy.game.orders import Remove
from nappy.rules.russia_1812.orders.czar import EndGame
from nappy.rules.russia_1812.orders.turns import NextTurn
from nappy.rules.russia_1812.scene import Layer
from nappy.ui.commands import Command
from nappy.ui.russia_1812.piece_dialog import PieceDialog

if TYPE_CHECKING:
    from nappy.ui.russia_1812.screen import CampaignScreen

_LAYERS = {
    Layer.RANGES: ("Supply &ranges", ""),
    Layer.CHAIN: ("The &chain of depots", ""),
    Layer.REACH: ("Where the selected piece can &move", ""),
    Layer.PLAN: ("The &plan", ""),
    Layer.WAITING: ("Pieces not yet &updated this turn", "U"),
    Layer.WEAK_LINKS: ("&Weak links", "W"),
}


def commands(screen: "CampaignScreen") -> list[Command]:
    set_up = Command("File", "Print the set-&up sheet…", screen.print_set_up)
    own = (command for menu in (_edit, _view, _game) for command in menu(screen))
    return [*screen.first_commands(), set_up, *own, *screen.last_commands()]


def _edit(screen: "CampaignScreen") -> Iterator[Command]:
    entry, desk, lookout = partial(Command, "Edit"), screen.desk, screen.lookout

    def any_selected() -> bool:
        return bool(lookout.looks.selected)

    def select_corps() -> None:
        pieces = lookout.selection
        lookout.select(other.id for piece in pieces for other in (piece, *screen.select.corps(piece)))

    def escape() -> None:
        if not screen.canvas.cancel():
            lookout.select(())
            desk.notices.cancel()

    def add() -> None:
        view = screen.canvas.view
        PieceDialog(screen, desk, view.to_table(view.rect().center())).show()

    def edit() -> None:
        PieceDialog(screen, desk, lookout.selection[0]).show()

    def ask_where_to() -> None:
        screen.show_panel(screen.piece)
        screen.piece.position.setFocus()

    def remove() -> None:
        screen.canvas.cancel()
        desk.give(Remove(pieces=tuple(lookout.looks.selected)), then=screen.offer_undo)

    yield entry("&Find", screen.roster.begin_search, "Ctrl+F", apart=True)
    yield entry("Select the whole &corps", select_corps, "C", any_selected)
    yield entry("&Move the selection to…", ask_where_to, "Ctrl+M", any_selected)
    yield entry("Cancel, or select &nothing", escape, "Esc")
    yield entry("&Add a piece…", add, "Ins", apart=True)
    yield entry("&Edit the piece…", edit, "F2", lambda: len(lookout.looks.selected) == 1)
    yield entry("Remove from the &game", remove, "Del", any_selected)


def _view(screen: "CampaignScreen") -> Iterator[Command]:
    entry, lookout = partial(Command, "View"), screen.lookout
    yield entry("Fit the French &army", screen.frame_army, "A")
    for layer, (words, keys) in _LAYERS.items():
        shown = partial(lookout.shows, layer)
        yield entry(words, partial(lookout.toggle, layer), keys, ticked=shown, apart=layer is Layer.RANGES)


def _game(screen: "CampaignScreen") -> Iterator[Command]:
    entry, desk = partial(Command, "Game"), screen.desk
    yield entry("Next &phase", screen.move_on, "Ctrl+Return")
    next_turn = partial(desk.give, NextTurn(), then=screen.follow_phase)
    yield entry("Next &turn", partial(screen.move_on, next_turn), "Ctrl+T")
    yield entry("Check &supply…", partial(screen.show_panel, screen.supply), "Ctrl+K", apart=True)
    yield entry("Score, and the &Czar…", partial(screen.show_panel, screen.score))
    yield entry("&End the game and tally", lambda: desk.give(EndGame(), then=screen.follow_phase))
