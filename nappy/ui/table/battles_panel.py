"""Contacts and battles: who is in each, who can march to it, and its result."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QTabBar, QWidget

from nappy.engine.summary import Block, Text
from nappy.engine.words import counted
from nappy.plane import Point
from nappy.table_game.battles import contacts, shown
from nappy.table_game.battles.field import can_open, forces
from nappy.table_game.battles.orders import CallOffBattle, OpenBattle
from nappy.table_game.battles.sheet import BATTLE_SHEET, field_bounds
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.battles import TableBattle
from nappy.ui.play.exports import ExportActions
from nappy.ui.table.canvas import Canvas
from nappy.ui.table.result_dialog import ResultDialog
from nappy.ui.table.view_model import TableViewModel
from nappy.ui.widgets.basics import button, column, holding, label, row, say, title
from nappy.ui.widgets.blocks_view import BlocksView
from nappy.ui.widgets.commands import Command
from nappy.ui.widgets.controls import Choice
from nappy.ui.widgets.worker import QtWorker

_QUIET = "No enemies are in contact, and no battle is open. To open one all the same, select a unit in it."
_MOST_TOLD = 3


class BattlesPanel(QWidget):
    wanted = Signal()
    """It has something to show, and asks to be brought to the front."""

    def __init__(self, model: TableViewModel, canvas: Canvas) -> None:
        super().__init__()
        self._model, self._canvas, self._client = model, canvas, model.client
        self.worker = QtWorker(self, model.client.notices.complain)
        self._contacts: list[contacts.Encounter] = []
        self._battles: list[TableBattle] = []
        self._history = model.client.game.history
        self.quiet, self.contacts = label(_QUIET), QListWidget()
        self.contacts.setWordWrap(True)
        self.contacts.setMaximumHeight(84)
        self.contacts.setAccessibleName("Contacts")
        self.contacts.itemClicked.connect(
            lambda: self._look_at(self._contacts[self.contacts.currentRow()].at)
        )
        at_contact = button("Open a battle there", lambda: self.open_at(self._contact().at))
        self._in_contact = holding(column(title("In contact", 16), self.contacts, at_contact))
        self.at_selection = button("Open a battle at the selected unit", self._open_at_selection)
        self.battle, self.details = Choice("Battle"), BlocksView(12)
        self.battle.activated.connect(self._chosen)
        print_sheet = partial(ExportActions(self, self._client).print, BATTLE_SHEET)
        call_off = button("Call it off", self._call_off, "Close it with no result")
        self.part = QTabBar()
        for name in ("Forces", "Who can march"):
            self.part.addTab(name)
        self.part.currentChanged.connect(self._show_battle)
        others = row(button("Print its sheet…", print_sheet), call_off)
        self._acts = holding(column(button("Enter the result…", self._ask_result), others, self.part))
        parts = self.quiet, self._in_contact, self.at_selection, self.battle, self._acts, self.details
        self.setLayout(column(*parts, None, margin=10))
        self._client.changed.connect(self._game_changed)
        model.selection_changed.connect(self._follow_selection)

    def commands(self) -> Iterator[Command]:
        yield Command("Game", "Contacts and &battles…", self.wanted.emit, "Ctrl+B")
        yield Command("File", "The stor&y of the day…", self._open_story)

    def _open_story(self) -> None:
        from nappy.ui.table.story_window import StoryWindow

        StoryWindow(self.window(), self._client.game, self._client.path).show()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def open_at(self, at: Point) -> None:
        def show() -> None:
            self.wanted.emit()
            self._refresh()
            self.battle.setCurrentIndex(0)
            self._chosen()

        self._client.give(OpenBattle(at=at), then=show)

    def _game_changed(self) -> None:
        old, new = self._history, self._client.game.history
        self._history = new
        if new.steps is not old.steps and new.done > old.done and self._client.viewer is None:
            # After the order's own notice, which this then joins.
            QTimer.singleShot(0, self, partial(self._tell, old.done))
        if self.isVisible():
            self._refresh()

    def _tell(self, since: int) -> None:
        game, notices = self._client.game, self._client.notices
        steps = game.history.steps[since : game.history.done]
        news = [entry for step in steps for entry in step.entries if entry.event in contacts.SENTENCES]
        news.sort(key=lambda entry: entry.event != contacts.CONTACT)
        if not news:
            return
        words = [game.tell(entry) for entry in news[:_MOST_TOLD]]
        words += [f"The log has {counted(len(news) - _MOST_TOLD, 'more line')}."] * (len(news) > _MOST_TOLD)
        x, y = news[0].facts["at"]
        offers = [("Show me", partial(self._look_at, (x, y)))]
        if news[0].event == contacts.CONTACT and can_open(game.position, (x, y)):
            offers.append(("Open a battle", partial(self.open_at, (x, y))))
        notices.add(" ".join(words), *offers)

    def _refresh(self) -> None:
        position = self._model.position
        self._contacts, record = shown.free_contacts(position), position.state.battles
        chosen = min(max(self.contacts.currentRow(), 0), len(self._contacts) - 1)
        self.contacts.clear()
        self.contacts.addItems([shown.contact_words(position, met) for met in self._contacts])
        self.contacts.setCurrentRow(chosen)
        self._in_contact.setVisible(bool(self._contacts))
        self._battles = [*record.open[::-1], *record.fought[::-1]]
        fought = {f"fought {n}": f"{b.title}: {shown.verdict_words(b)}" for n, b in enumerate(record.fought)}
        self.battle.offer(
            {f"open {b.name}": b.title for b in record.open[::-1]} | dict(reversed(fought.items()))
        )
        self.battle.setVisible(bool(self._battles))
        say(self.quiet, "" if self._contacts or record.open else _QUIET)
        self._follow_selection()
        self._show_battle()

    def _follow_selection(self) -> None:
        self.at_selection.setVisible(any(piece.on_table for piece in self._model.selection))

    def _current(self) -> TableBattle:
        return self._battles[self.battle.currentIndex()]

    def _contact(self) -> contacts.Encounter:
        return self._contacts[self.contacts.currentRow()]

    def _show_battle(self) -> None:
        position, battle = self._model.position, self._current() if self._battles else None
        self._acts.setVisible(bool(battle and not battle.outcome))
        marches = self.part.currentIndex() == 1
        self.worker.run_latest(lambda: _details(position, battle, marches), self.details.show_blocks)

    def _chosen(self) -> None:
        self._show_battle()
        self._look_at(self._current().at)

    def _look_at(self, at: Point) -> None:
        self._canvas.frame(field_bounds(self._model.position, at))

    def _open_at_selection(self) -> None:
        self.open_at(next(piece.at for piece in self._model.selection if piece.on_table))

    def _call_off(self) -> None:
        self._client.give(CallOffBattle(battle=self._current().name))

    def _ask_result(self) -> None:
        ResultDialog(self, self._client, self._current()).open()


def _details(position: TablePosition, battle: TableBattle | None, marches: bool) -> list[Block]:
    if battle is None:
        return []
    if battle.outcome:
        return [Text(shown.battle_line(position, battle)), shown.outcome_listing(battle)]
    if marches:
        return list(shown.reinforcement_blocks(position, battle))
    return [
        Text(f"Since turn {battle.turn}: {shown.strengths(forces(position, battle))}."),
        *shown.forces_blocks(position, battle),
    ]
