"""One table of commands feeds the menus, their shortcuts and the list of keys in Help."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QActionEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

MENUS = ("&File", "&Edit", "&View", "&Tools", "&Map", "&Piece", "&Game", "&Help")
_MAC_ROLES = {
    "About Nappy": QAction.MenuRole.AboutRole,
    "Quit": QAction.MenuRole.QuitRole,
    # These stay where they are. By their roles, their keys go on working in the system's file dialogs.
    **dict.fromkeys(("Cut", "Copy", "Paste", "Select all"), QAction.MenuRole.TextHeuristicRole),
}


@dataclass(frozen=True)
class Command:
    menu: str
    text: str
    run: Callable[[], object]
    keys: str = ""
    """Shortcuts, with spaces between them."""
    enabled: Callable[[], bool] = lambda: True
    ticked: Callable[[], bool] | None = None
    apart: bool = False
    """A line goes above it."""
    repeats: bool = True
    """While its key is held down."""


def mnemonics(texts: Iterable[str]) -> set[str]:
    """The letters that are marked with &, in lower case."""
    return {letter.lower() for text in texts for letter in re.findall("&(.)", text.replace("&&", ""))}


def marked(words: str, taken: set[str]) -> str:
    """With & before a letter that is not taken, at the start of a word if possible."""
    free = [found for found in re.finditer("[a-zA-Z]", words) if found[0].lower() not in taken]
    first = min(free, key=lambda found: words[found.start() - 1 : found.start()].isalpha(), default=None)
    return f"{words[: first.start()]}&{words[first.start() :]}" if first else words


class _BarMenu(QMenu):
    def actionEvent(self, event: QActionEvent) -> None:
        """On macOS, Qt would take "Options…" for the application's Preferences and "Exit…" for its Quit.

        It decides as an entry is added, so the role is set here, whoever adds it.
        """
        if event.type() == QEvent.Type.ActionAdded:
            action = event.action()
            action.setMenuRole(_MAC_ROLES.get(action.text().replace("&", ""), QAction.MenuRole.NoRole))
        super().actionEvent(event)


class Menus:
    def __init__(self, bar: QMenuBar, after_typing: Callable[[Callable[[], object]], object]) -> None:
        self._after_typing = after_typing
        self.menus: dict[str, QMenu] = {title.replace("&", ""): _BarMenu(title, bar) for title in MENUS}
        for menu in self.menus.values():
            bar.addMenu(menu)
        self.menus["Piece"].aboutToShow.connect(self.menus["Piece"].clear)
        self.actions: dict[Command, QAction] = {}

    def fill(self, commands: Iterable[Command]) -> None:
        for menu in self.menus.values():
            menu.clear()
        self.actions = {command: self._add(self.menus[command.menu], command) for command in commands}
        for menu in self.menus.values():
            _settle_clashes(menu)
            menu.menuAction().setVisible(not menu.isEmpty())
        # It is filled each time that it opens, but macOS would hide it while it was empty.
        self.menus["Piece"].addAction("Select a piece first").setEnabled(False)
        self.refresh()

    def refresh(self) -> None:
        for command, action in self.actions.items():
            action.setEnabled(command.enabled())
            if command.ticked:
                action.setChecked(command.ticked())

    def _add(self, menu: QMenu, command: Command) -> QAction:
        if command.apart:
            menu.addSeparator()
        action = menu.addAction(command.text)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys.split()])
        action.setAutoRepeat(command.repeats)
        action.setCheckable(command.ticked is not None)
        run = partial(self._run, command)
        # Esc gives up what is being typed.
        action.triggered.connect(lambda: run() if "Esc" in command.keys else self._after_typing(run))
        return action

    def _run(self, command: Command) -> None:
        command.run()
        self.refresh()


def _settle_clashes(menu: QMenu) -> None:
    """Several parts of Nappy fill one menu. The first entry to ask for a letter keeps it."""
    taken, seen = mnemonics(action.text() for action in menu.actions()), set[str]()
    for action in menu.actions():
        if mnemonics([action.text()]) & seen:
            action.setText(marked(re.sub("(?<!&)&(?!&)", "", action.text()), taken))
        seen |= mnemonics([action.text()])
        taken |= seen
