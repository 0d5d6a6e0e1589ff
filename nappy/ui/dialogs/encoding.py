"""Asks how to read a text file that is not UTF-8, showing its names as they would read in each encoding."""

import hashlib
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from nappy.errors import NappyError
from nappy.formats.text import UnknownEncoding, decode
from nappy.ui.widgets.basics import Form, label, size_to_fit, tip
from nappy.ui.widgets.settings import store
from nappy.ui.widgets.worker import Complaint

_ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1254": "Turkish",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
    "iso8859-2": "Central European (ISO)",
    "koi8-r": "Cyrillic (KOI8)",
    "mac-roman": "Western European (Mac)",
    "mac-latin2": "Central European (Mac)",
    "cp850": "Western European (DOS)",
    "cp852": "Central European (DOS)",
    "cp866": "Cyrillic (DOS)",
}
_WIDE = {"utf-16-le": "Unicode (UTF-16)", "utf-16-be": "Unicode (UTF-16, big-endian)"}
_BETWEEN_NAMES = rb'\t\r\n,;"<>'
_MOST_NAMES = 200


class TextReading:
    """Runs `attempt`, and runs it again with an encoding if that turns out to be needed.

    An answer holds for any file with the very same names. For another file it is only selected, since a club
    may have both Polish and Greek rosters.
    """

    def __init__(
        self,
        parent: QWidget,
        attempt: Callable[[str | None, Complaint], object],
        complain: Complaint,
        always_ask: bool = False,
    ) -> None:
        """`always_ask` is for a caller that offers no way to `ask` again after a wrong answer."""
        self._parent, self._attempt, self._complain, self._always_ask = parent, attempt, complain, always_ask
        self._names = b""
        self.chosen = ""
        """The encoding that was needed, as the user knows it."""

    def start(self, encoding: str | None = None) -> None:
        self.chosen = (_ENCODINGS | _WIDE).get(encoding or "", "")
        self._attempt(encoding, self._failed)

    def ask(self) -> None:
        dialog = EncodingDialog(self._parent, _readings(self._names), self._answered)
        dialog.select(str(store().value(self._key(), store().value("encodings/last"))))
        dialog.open()

    def _failed(self, error: NappyError) -> None:
        if not isinstance(error, UnknownEncoding):
            self._complain(error)
            return
        self._names = _names_in(error.data)
        known = store().value(self._key())
        if known and not (self.chosen or self._always_ask):
            self.start(str(known))
        elif _readings(self._names):
            self._complain(NappyError(f"{error.cause}; it is read once you choose its encoding"))
            self.ask()
        else:
            self._complain(NappyError(error.cause))

    def _answered(self, encoding: str) -> None:
        for key in (self._key(), "encodings/last"):
            store().setValue(key, encoding)
        self.start(encoding)

    def _key(self) -> str:
        return f"encodings/{hashlib.sha256(self._names).hexdigest()[:16]}"


def _names_in(data: bytes) -> bytes:
    """One a line: those that are not plain ASCII, and so depend on the encoding."""
    if b"\0" in data:
        return data[:400]
    names = (
        re.split(rb"[%b]" % _BETWEEN_NAMES, data[max(0, rest.start() - 40) : rest.start()])[-1] + rest[0]
        for rest in islice(re.finditer(rb"[\x80-\xff][^%b]*" % _BETWEEN_NAMES, data), _MOST_NAMES)
    )
    return b"\n".join(dict.fromkeys(names))


def _readings(names: bytes) -> dict[str, str]:
    """In each encoding that can read them."""
    found = {}
    for encoding in _WIDE if b"\0" in names else _ENCODINGS:
        with suppress(NappyError):
            found[encoding] = ", ".join(decode(names, encoding).split("\n"))[:1000]
    return found


class EncodingDialog(Form):
    def __init__(self, parent: QWidget, readings: Mapping[str, str], then: Callable[[str], object]) -> None:
        super().__init__(parent, "Which of these reads right?")
        self._encodings, self._then = list(readings), then
        self.choices = QTreeWidget()
        self.choices.setRootIsDecorated(False)
        self.choices.setAccessibleName("Encodings")
        self.choices.setHeaderLabels(["Encoding", "The names would read"])
        for encoding, names in readings.items():
            line = QTreeWidgetItem(self.choices, [(_ENCODINGS | _WIDE)[encoding], names])
            line.setToolTip(0, encoding)
            line.setToolTip(1, tip(names))
        self.choices.resizeColumnToContents(0)
        self.choices.itemDoubleClicked.connect(self.accept)
        question = (
            "The file does not say how its letters are stored. Choose the line where the names are right."
        )
        self.lay_out(label(question), self.choices, ok="Read the file")
        size_to_fit(self, 820, 480)

    def select(self, encoding: str) -> None:
        if encoding in self._encodings and (
            line := self.choices.topLevelItem(self._encodings.index(encoding))
        ):
            self.choices.setCurrentItem(line)

    def apply(self) -> None:
        if not self.choices.selectedItems():
            raise NappyError("Click the line where the names are right.")
        self._then(self._encodings[self.choices.currentIndex().row()])
