"""The referee's in-tray: every message, a form to write one, and the players."""

import time
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QWidget

from nappy.engine.commander import Commander
from nappy.engine.game import Game
from nappy.engine.position import Reader
from nappy.engine.words import listed
from nappy.table_game.commands.sheets import PLAYERS_SHEETS
from nappy.table_game.couriers.orders import HoldMessage, HurryMessage, LoseMessage, ReleaseMessage, Send
from nappy.table_game.couriers.show import fate, written
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.couriers import THE_REFEREE, Message
from nappy.ui.play.client import GameClient
from nappy.ui.play.exports import personal_readers
from nappy.ui.play.screen import Screen
from nappy.ui.table.players_dialog import PlayersDialog
from nappy.ui.widgets.basics import button, column, label, row, say, text_box, title
from nappy.ui.widgets.commands import Command
from nappy.ui.widgets.controls import Buttons, Choice
from nappy.ui.widgets.worker import QtWorker

_LONGEST_WAIT = 10.0
"""Seconds between looks at the clock, which runs on while a laptop sleeps and its timers do not."""


class CouriersPanel(QWidget):
    """Call `refresh` once the screen is laid out."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._screen = screen
        self._client: GameClient[TablePosition] = screen.client
        self._game = self._client.shown
        """With whatever the clock has delivered."""
        self._announced = _read(self._game)
        self._asked_for = False
        self._people: dict[str, Commander] = {}
        self._readers: dict[str, Reader] = {}
        self._worker = QtWorker(self, self._client.notices.complain)
        self._clock = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._look_at_clock)
        self.writer, self.recipient = Choice("From"), Choice("To")
        self.text = text_box("Message", "What he writes", self.send)
        self.tray, self.reading, self.acts = QListWidget(), label(), Buttons(2)
        self.tray.setAccessibleName("In-tray")
        self.tray.setAlternatingRowColors(True)
        self.tray.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tray.currentRowChanged.connect(self._show_chosen)
        self.player = Choice("Whose view")
        address = QFormLayout()
        address.addRow("From", self.writer)
        address.addRow("To", self.recipient)
        showing = row(self.player, button("Show his view", self._show_player, "On the players' screen"))
        showing.setStretch(0, 1)
        layout = column(
            title("Couriers"),
            address,
            row(self.text, button("Send", self.send)),
            self.tray,
            self.reading,
            self.acts,
            row(button("Players…", self.ask_players), button("Print every sheet…", self.print_sheets)),
            showing,
            margin=10,
        )
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self._client.changed.connect(self.refresh)

    def commands(self) -> Iterator[Command]:
        yield Command("Game", "&Write a message…", self._begin_writing, apart=True)
        yield Command("Game", "P&layers…", self.ask_players)

    def send(self) -> None:
        sender, recipient = (self._people.get(box.currentText()) for box in (self.writer, self.recipient))
        if sender is None or recipient is None:
            self._client.notices.warn(
                "There are no commanders yet. Name them in the roster's commander column."
            )
            return
        text = self.text.text()
        order = Send(
            sender=sender.name, side=sender.side or None, to=recipient.name, to_side=recipient.side, text=text
        )

        def sent() -> None:
            if self.text.text() == text:
                self.text.clear()

        self._client.give(order, then=sent)

    def ask_players(self) -> None:
        PlayersDialog(self._screen, self._client).show()

    def print_sheets(self) -> None:
        self._screen.exports.print(PLAYERS_SHEETS)

    def print_slips(self, messages: list[Message]) -> None:
        from nappy.ui.table.slip_dialog import SlipDialog  # The printing code is slow to load.

        SlipDialog(self._screen, self._game, messages, self._client.path.parent).show()

    def refresh(self) -> None:
        game = self._client.shown
        self._worker.forget()
        if game.position.overdue:
            self._worker.run_latest(game.caught_up, self._take)
        else:
            self._take(game)

    def showEvent(self, event: object) -> None:
        self._fill()

    def _begin_writing(self) -> None:
        self._asked_for = True
        self._screen.show_panel(self)
        self.text.setFocus()

    def _show_player(self) -> None:
        if reader := self._readers.get(self.player.currentText()):
            self._screen.players.show_for(reader, self.player.currentText())

    def _take(self, game: Game[TablePosition]) -> None:
        self._game, position, tabs = game, game.position, self._screen.tabs
        state = position.state
        in_use = state.couriers.messages or state.commands.players or position.fog_by_commander
        tabs.offer(self, bool(in_use or self._asked_for or position.board.tabletop.links))
        tabs.count(self, sum(message.under_way for message in state.couriers.messages))
        if self.isVisible():
            self._fill()
        if not position.past:
            self._announce()
            self._set_clock()

    def _set_clock(self) -> None:
        messages = self._game.position.state.couriers.messages
        if due := [message.due_at for message in messages if message.fate == "riding" and message.due_at]:
            self._clock.start(round(1000 * min(max(min(due) - time.time(), 0), _LONGEST_WAIT)) + 1)

    def _look_at_clock(self) -> None:
        if self._game.position.overdue:
            self.refresh()
            self._screen.players.refresh()
        else:
            self._set_clock()

    def _announce(self) -> None:
        was, self._announced = self._announced, _read(self._game)
        messages = [self._game.position.state.couriers.messages[n - 1] for n in sorted(self._announced - was)]
        if readers := list(dict.fromkeys(m.reader.name or m.reader.side for m in messages if m.reader)):
            words = "A message has" if len(messages) == 1 else f"{len(messages)} messages have"
            offer = "Print to hand over", partial(self.print_slips, messages)
            self._client.notices.add(f"{words} come for {listed(readers, most=5)}.", offer)

    def _fill(self) -> None:
        position = self._game.position
        by_side = sorted(position.all_commanders, key=lambda each: position.sides.index(each.side))
        commanders = {f"{each.name} ({each.side})": each for each in by_side}
        self._people = commanders | {THE_REFEREE.name: THE_REFEREE}
        self.writer.offer(list(self._people))
        unchosen = not self.recipient.count()
        self.recipient.offer(list(commanders))
        if unchosen and len(commanders) > 1:
            self.recipient.setCurrentIndex(1)
        self._readers = personal_readers(position)
        self.player.offer(list(self._readers))
        chosen = self._chosen()
        with QSignalBlocker(self.tray):
            scrolled = self.tray.verticalScrollBar().value()
            self.tray.clear()
            for message in sorted(
                position.state.couriers.messages, key=lambda m: (not m.under_way, -m.number)
            ):
                item = QListWidgetItem(
                    f"{message.number}. {message.sender.name} to {message.recipient.name}\n{fate(message)}"
                )
                item.setData(Qt.ItemDataRole.UserRole, message.number)
                self.tray.addItem(item)
                if chosen and message.number == chosen.number:
                    self.tray.setCurrentItem(item)
            self.tray.verticalScrollBar().setValue(scrolled)
        self._show_chosen()

    def _chosen(self) -> Message | None:
        number = item.data(Qt.ItemDataRole.UserRole) if (item := self.tray.currentItem()) else 0
        return next((m for m in self._game.position.state.couriers.messages if m.number == number), None)

    def _show_chosen(self) -> None:
        if (message := self._chosen()) is None:
            say(self.reading, "" if self.tray.count() else "No message has been written yet.")
            self.acts.offer({})
            return
        say(self.reading, f"“{message.text}”\nWritten on {written(message)}. {fate(message)}.")
        pause = {"Release": ReleaseMessage} if message.fate == "held" else {"Hold": HoldMessage}
        orders = (
            {**pause, "Hurry: deliver now": HurryMessage, "Lose": LoseMessage} if message.under_way else {}
        )
        acts = {
            words: partial(self._client.give, kind(message=message.number)) for words, kind in orders.items()
        }
        self.acts.offer({**acts, "Print the slip…": partial(self.print_slips, [message])})


def _read(game: Game[TablePosition]) -> set[int]:
    return {message.number for message in game.position.state.couriers.messages if message.reader}
