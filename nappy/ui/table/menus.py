"""The 1812 screen's table of commands."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from nappy.engine.orders import Remove
from nappy.table_game.orders.czar import EndGame
from nappy.table_game.orders.turns import NextTurn
from nappy.table_game.scene import Layer
from nappy.ui.table.piece_dialog import PieceDialog
from nappy.ui.widgets.commands import Command

if TYPE_CHECKING:
    from nappy.ui.table.screen import TableScreen

_LAYERS = {
    Layer.RANGES: ("Supply &ranges", ""),
    Layer.CHAIN: ("The &chain of depots", ""),
    Layer.REACH: ("Where the selected piece can &move", ""),
    Layer.PLAN: ("The &plan", ""),
    Layer.WAITING: ("Pieces not yet &updated this turn", "U"),
    Layer.WEAK_LINKS: ("&Weak links", "W"),
}


def commands(screen: "TableScreen") -> list[Command]:
    set_up = Command("File", "Print the set-&up sheet…", screen.print_set_up)
    own = (command for menu in (_edit, _view, _game) for command in menu(screen))
    return [*screen.first_commands(), set_up, *own, *screen.last_commands()]


def _edit(screen: "TableScreen") -> Iterator[Command]:
    entry, client, model = partial(Command, "Edit"), screen.client, screen.model

    def any_selected() -> bool:
        return bool(model.looks.selected)

    def select_corps() -> None:
        pieces = model.selection
        model.select(other.id for piece in pieces for other in (piece, *screen.select.corps(piece)))

    def escape() -> None:
        if not screen.canvas.cancel():
            model.select(())
            client.notices.cancel()

    def add() -> None:
        view = screen.canvas.view
        PieceDialog(screen, client, view.to_table(view.rect().center())).show()

    def edit() -> None:
        PieceDialog(screen, client, model.selection[0]).show()

    def ask_where_to() -> None:
        screen.show_panel(screen.piece)
        screen.piece.position.setFocus()

    def remove() -> None:
        screen.canvas.cancel()
        client.give(Remove(pieces=tuple(model.looks.selected)), then=screen.offer_undo)

    yield entry("&Find", screen.roster.begin_search, "Ctrl+F", apart=True)
    yield entry("Select the whole &corps", select_corps, "C", any_selected)
    yield entry("&Move the selection to…", ask_where_to, "Ctrl+M", any_selected)
    yield entry("Cancel, or select &nothing", escape, "Esc")
    yield entry("&Add a piece…", add, "Ins", apart=True)
    yield entry("&Edit the piece…", edit, "F2", lambda: len(model.looks.selected) == 1)
    yield entry("Remove from the &game", remove, "Del", any_selected)


def _view(screen: "TableScreen") -> Iterator[Command]:
    entry, model = partial(Command, "View"), screen.model
    yield entry("Fit the French &army", screen.frame_army, "A")
    for layer, (words, keys) in _LAYERS.items():
        shown = partial(model.shows, layer)
        yield entry(words, partial(model.toggle, layer), keys, ticked=shown, apart=layer is Layer.RANGES)


def _game(screen: "TableScreen") -> Iterator[Command]:
    entry, client = partial(Command, "Game"), screen.client
    yield entry("Next &phase", screen.move_on, "Ctrl+Return")
    next_turn = partial(client.give, NextTurn(), then=screen.follow_phase)
    yield entry("Next &turn", partial(screen.move_on, next_turn), "Ctrl+T")
    yield entry("Check &supply…", partial(screen.show_panel, screen.supply), "Ctrl+K", apart=True)
    yield entry("Score, and the &Czar…", partial(screen.show_panel, screen.score))
    yield entry("&End the game and tally", lambda: client.give(EndGame(), then=screen.follow_phase))
