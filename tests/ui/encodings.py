"""Answers the window's question about a file's encoding, as its user would."""

from PySide6.QtCore import Qt

from nappy.ui.dialogs.encoding import EncodingDialog


def question(qtbot, parent):
    def open_now():
        return [dialog for dialog in parent.findChildren(EncodingDialog) if dialog.isVisible()]

    qtbot.waitUntil(lambda: bool(open_now()), timeout=60_000)
    return open_now()[0]


def answer(qtbot, parent, name):
    """Clicks the first line that shows this name, and presses Enter."""
    choices = question(qtbot, parent).choices
    line = choices.findItems(name, Qt.MatchFlag.MatchContains, 1)[0]
    qtbot.mouseClick(choices.viewport(), Qt.MouseButton.LeftButton, pos=choices.visualItemRect(line).center())
    qtbot.keyClick(choices, Qt.Key.Key_Return)
