"""What goes into a game from files, and what comes out of it on paper or in them."""

from PySide6.QtWidgets import QWidget

from nappy import catalog
from nappy.errors import NappyError
from nappy.game.rules import Reader
from nappy.report.export import ENDINGS, export
from nappy.rules.russia_1812.pieces import SIDES
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.scene import Looks, scene
from nappy.ui import home
from nappy.ui.desk import Desk
from nappy.ui.printing import PrintWindow
from nappy.ui.russia_1812.roster_dialog import RosterDialog
from nappy.ui.set_up_dialog import SetUpDialog
from nappy.ui.widgets import ask_where


class Paperwork:
    def __init__(self, parent: QWidget, desk: Desk[Situation]) -> None:
        self._parent, self._desk = parent, desk

    def print(self, kind: str) -> None:
        game = self._desk.shown
        readers = {"the referee": Reader()} | {f"the {side} side": Reader(side) for side in SIDES}
        for piece in game.position.state.pieces:
            if piece.commander:
                readers[f"{piece.commander} ({piece.side})"] = Reader(piece.side, piece.commander)
        PrintWindow(self._parent, game, self._desk.path, readers, kind).show()

    def print_set_up(self) -> None:
        game = self._desk.shown
        pieces, title = scene(game.position, Looks(layers=frozenset())), f"{game.title}, turn {game.turn}"
        SetUpDialog(self._parent, pieces, title, self._desk.path.parent, game.position.metric).show()

    def import_roster(self) -> None:
        RosterDialog(self._parent, self._desk).show()

    def export_roster(self) -> None:
        game, notices, own = self._desk.shown, self._desk.notices, self._desk.path
        kinds = {ending: ENDINGS[ending] for ending in (".xlsx", ".csv")}
        if path := ask_where(
            self._parent, "Export the roster", own.with_name(f"{own.stem} roster.xlsx"), kinds
        ):
            notices.work(
                f"Writing {path.name}…",
                lambda: export(game, path, Reader()),
                lambda _: notices.tell(f"Saved as {path}."),
            )

    def save_scenario(self) -> None:
        game, notices = self._desk.shown, self._desk.notices
        try:
            suggested = home.free_name(home.scenarios_folder() / "My scenario.nappy")
        except NappyError as error:
            notices.complain(error)
            return
        if path := ask_where(self._parent, "Save as a scenario", suggested, {".nappy": "Nappy scenarios"}):
            listed = " It is now on the first screen." if path.parent == suggested.parent else ""
            notices.work(
                f"Writing {path.name}…",
                lambda: catalog.save_scenario(game, path),
                lambda _: notices.tell(f"Saved {path.stem}.{listed}"),
            )
