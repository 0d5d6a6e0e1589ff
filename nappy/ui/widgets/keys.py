"""Hints and the manual name keys as a PC's keyboard does. This words them for the keyboard in use."""

import re
import sys

# Qt gives a Mac's Command key the work of Ctrl. Words, because the shipped fonts lack Apple's symbols.
_ON_A_MAC = {
    "Ctrl": "Command",
    "Alt": "Option",
    "Enter": "Return",
    "Backspace": "Delete",
    "Del": "Delete",
    "F11": "Control+Command+F",
}
_KEY = re.compile(rf"(?<!`)\b({'|'.join(_ON_A_MAC)})\b")


def native_keys(text: str) -> str:
    """For Nappy's own words only: a user's town may be Alt Breisach. A key in backticks is left alone."""
    return _KEY.sub(lambda key: _ON_A_MAC[key[0]], text) if sys.platform == "darwin" else text
