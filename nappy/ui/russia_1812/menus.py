"""The 1812 screen's table of commands."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from nappy.game.rules import BOTH, TURN_SUMMARY
from nappy.rules.russia_1812.orders.czar import EndGame
from nappy.rules.russia_1812.orders.edits import Remove
from nappy.rules.russia_1812.orders.turns import NextTurn, SetOptions
from nappy.rules.russia_1812.pieces import SIDES
from nappy.rules.russia_1812.scene import Layer
from nappy.ui.commands import Command
from nappy.ui.options_dialog import OptionsDialog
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
    return [command for menu in (_file, _edit, _view, _tools, _game) for command in menu(screen)]


def _file(screen: "CampaignScreen") -> Iterator[Command]:
    entry, papers = partial(Command, "File"), screen.paperwork
    yield entry("Save as a sce&nario…", papers.save_scenario)
    yield entry("&Import a roster…", papers.import_roster, "Ctrl+I", apart=True)
    yield entry("&Export the roster…", papers.export_roster)
    yield entry("&Print the turn summary…", partial(papers.print, TURN_SUMMARY), "Ctrl+P", apart=True)
    yield entry("Print the &march orders…", partial(papers.print, "March orders"))
    yield entry("Print the &campaign report…", partial(papers.print, "Campaign report"))
    yield entry("Print the set-&up sheet…", papers.print_set_up)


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

    def remove() -> None:
        screen.canvas.cancel()
        order = Remove(pieces=tuple(lookout.looks.selected))
        desk.give(order, then=lambda: desk.notices.tell(desk.last_words(), ("Undo", desk.undo)))

    yield entry("&Undo", desk.undo, "Ctrl+Z", lambda: desk.game.history.last is not None)
    yield entry("&Redo", desk.redo, "Ctrl+Shift+Z Ctrl+Y", lambda: desk.game.history.undone is not None)
    yield entry("&Find", screen.roster.begin_search, "Ctrl+F", apart=True)
    yield entry("Select the whole &corps", select_corps, "C", any_selected)
    yield entry("Cancel, or select &nothing", escape, "Esc")
    yield entry("&Add a piece…", add, "Ins", apart=True)
    yield entry("&Edit the piece…", edit, "F2", lambda: len(lookout.looks.selected) == 1)
    yield entry("Remove from the &game", remove, "Del", any_selected)


def _view(screen: "CampaignScreen") -> Iterator[Command]:
    entry, canvas, lookout, players = partial(Command, "View"), screen.canvas, screen.lookout, screen.players

    def toggle_key() -> None:
        canvas.shows_key = not canvas.shows_key
        canvas.update()

    yield entry("&Fit the table", canvas.fit, "F")
    yield entry("Fit the French &army", screen.frame_army, "A")
    yield entry("Zoom &in", partial(canvas.zoom, 1.4), "+ =")
    yield entry("Zoom &out", partial(canvas.zoom, 1 / 1.4), "-")
    yield entry("The &key", toggle_key, "K", ticked=lambda: canvas.shows_key, apart=True)
    for layer, (words, keys) in _LAYERS.items():
        yield entry(words, partial(lookout.toggle, layer), keys, ticked=partial(lookout.shows, layer))
    for viewer in (BOTH, *SIDES):
        words = "Players' screen: " + ("what both may see" if viewer == BOTH else f"the {viewer} view")
        yield entry(
            words,
            partial(players.toggle, viewer),
            ticked=partial(players.shows, viewer),
            apart=viewer == BOTH,
        )
    yield entry("A turn &earlier", partial(screen.timeline.step, -1), "[", apart=True)
    yield entry("A turn &later", partial(screen.timeline.step, 1), "]")


def _tools(screen: "CampaignScreen") -> Iterator[Command]:
    for tool in screen.tools:
        using = screen.toolbar.buttons[tool.name].isChecked
        yield Command("Tools", f"&{tool.name}", partial(screen.use, tool), tool.shortcut, ticked=using)


def _game(screen: "CampaignScreen") -> Iterator[Command]:
    entry, desk = partial(Command, "Game"), screen.desk

    def options() -> None:
        situation = screen.lookout.situation
        OptionsDialog(
            screen,
            situation.options,
            lambda changes: desk.submit(SetOptions(options=changes)),
            situation.metric,
        ).show()

    yield entry("Next &phase", screen.next_phase, "Ctrl+Return")
    yield entry("Next &turn", lambda: desk.give(NextTurn(), then=screen.follow_phase), "Ctrl+T")
    yield entry("Check &supply…", partial(screen.show_panel, screen.supply), "Ctrl+K", apart=True)
    yield entry("Score, and the &Czar…", partial(screen.show_panel, screen.score))
    yield entry("&End the game and tally", lambda: desk.give(EndGame(), then=screen.follow_phase))
    yield entry("Correct the &map…", screen.map_wanted.emit, "Ctrl+E", apart=True)
    yield entry("&Options and house rules…", options, "Ctrl+,")
