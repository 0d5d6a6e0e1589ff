"""The Help menu's pages."""

from collections.abc import Sequence
from importlib import metadata

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QFormLayout, QMessageBox, QWidget

from nappy.ui.commands import Menus
from nappy.ui.widgets import column, holding, label, scrolling


def show_keys(parent: QWidget, menus: Menus, mouse: Sequence[tuple[str, str]]) -> None:
    keys = [
        (action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), command.text.replace("&", ""))
        for command, action in menus.actions.items()
        if command.keys
    ]
    form = QFormLayout()
    for how, what in (*(mouse), *keys):
        form.addRow(label(how, bold=True, wrap=False), label(what, wrap=False))
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Mouse and keys")
    dialog.setLayout(column(scrolling(holding(form))))
    dialog.resize(540, 620)
    dialog.show()


def show_about(parent: QWidget) -> None:
    words = (
        f"Nappy {metadata.version('nappy')}, an unofficial aid for map-based wargames. MIT licence.\n\n"
        "Snappy Nappy and its 1812 campaign are by Russ Lockwood, That Thin Red Line by Bill Kohler, and "
        "Mason-Dixon's 1944 scenario by Alan R. Arvold. The maps use Natural Earth, the US Census Bureau's "
        "outlines and GeoNames (CC BY 4.0). The manual has the full credits."
    )
    box = QMessageBox(QMessageBox.Icon.NoIcon, "About Nappy", words, parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
