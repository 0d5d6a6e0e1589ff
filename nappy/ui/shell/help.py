"""The Help menu."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import metadata
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFormLayout, QMessageBox, QWidget

from nappy.catalog import Scenario, scenarios
from nappy.ui.shell.manual import Manual
from nappy.ui.widgets.basics import Dialog, column, holding, label, literal, scrolling, size_to_fit
from nappy.ui.widgets.commands import Command, Menus
from nappy.ui.widgets.keys import native_keys


class _Documented(Protocol):
    manual: str
    mouse: Sequence[tuple[str, str]]


def help_commands(
    window: QWidget, menus: Menus, shown: _Documented | None, open_example: Callable[[Scenario], object]
) -> Iterator[Command]:
    """The manual's page and the mouse's gestures are those of the game or editor that is `shown`."""
    page, mouse = (shown.manual, shown.mouse) if shown else ("first-game.md", ())
    yield Command(
        "Help", "The &manual", lambda: (window.findChild(Manual) or Manual(window)).open_at(page), "F1"
    )
    yield Command("Help", "Mouse and &keys", partial(_show_keys, window, menus, mouse), "Shift+F1")
    yield Command("Help", "&About Nappy", partial(_show_about, window))
    for number, scenario in enumerate(scenario for scenario in scenarios() if scenario.example):
        words = f"Example game: {literal(scenario.title)}"
        yield Command("Help", words, partial(open_example, scenario), apart=not number)


def _show_keys(parent: QWidget, menus: Menus, mouse: Sequence[tuple[str, str]]) -> None:
    keys = [
        (action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), command.text.replace("&", ""))
        for command, action in menus.actions.items()
        if command.keys
    ]
    form = QFormLayout()
    gestures = [(native_keys(how), native_keys(what)) for how, what in mouse]
    for how, what in (*gestures, *keys):
        form.addRow(label(how, bold=True, wrap=False), label(what, wrap=False))
    dialog = Dialog(parent, "Mouse and keys")
    dialog.setLayout(column(scrolling(holding(form))))
    size_to_fit(dialog, 700, 620)
    dialog.show()


def _show_about(parent: QWidget) -> None:
    words = (
        f"Nappy {metadata.version('nappy')}, an unofficial aid for map-based wargames. MIT licence.\n\n"
        "Snappy Nappy and its 1812 campaign are by Russ Lockwood, That Thin Red Line by Bill Kohler, and "
        "Mason-Dixon's 1944 scenario by Alan R. Arvold. The maps use Natural Earth, the US Census Bureau's "
        "outlines and GeoNames (CC BY 4.0). The manual has the full credits."
    )
    box = QMessageBox(QMessageBox.Icon.NoIcon, "About Nappy", words, parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
