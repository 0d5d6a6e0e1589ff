"""One table of commands feeds the menus, their shortcuts and the list of keys in Help."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

MENUS = ("&File", "&Edit", "&View", "&Tools", "&Map", "&Piece", "&Game", "&Help")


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


class Menus:
    def __init__(self, bar: QMenuBar) -> None:
        self.menus = {title.replace("&", ""): bar.addMenu(title) for title in MENUS}
        self.actions: dict[Command, QAction] = {}

    def fill(self, commands: Iterable[Command]) -> None:
        for menu in self.menus.values():
            menu.clear()
        self.actions = {command: self._add(self.menus[command.menu], command) for command in commands}
        for menu in self.menus.values():
            _settle_clashes(menu)
            menu.menuAction().setVisible(not menu.isEmpty())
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
        action.triggered.connect(lambda: self._run(command))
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
