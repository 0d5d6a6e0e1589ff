"""The line in which an op is typed, with its cost and consequences under it."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import asdict
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QPushButton, QWidget

from nappy.draw.common.fonts import sans
from nappy.engine.board import AreaBoard
from nappy.engine.words import spoken
from nappy.errors import NappyError
from nappy.games.world_at_war.rules.forecast import consequences, likely_mistakes, price, remarks
from nappy.games.world_at_war.rules.line import read_line, to_correct
from nappy.games.world_at_war.rules.names import FRONTS, HOME_THEATRES, MAP_TITLES, POWERS, front_title
from nappy.games.world_at_war.rules.op_table import OPS
from nappy.games.world_at_war.rules.ops import CorrectOp, KnownUnits, Op
from nappy.games.world_at_war.rules.position import WorldAtWarPosition
from nappy.games.world_at_war.rules.questions import OpenQuestion
from nappy.games.world_at_war.rules.state import Operation, OpUnit, WorldAtWarPiece, identity
from nappy.games.world_at_war.rules.terms import Role, Term, quoted, terms_of
from nappy.games.world_at_war.rules.transaction import WorldAtWarTransaction
from nappy.games.world_at_war.rules.wording import op_in_words, unit_in_words
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import button, column, empty, label, literal, row, toned
from nappy.ui.widgets.keys import native_keys
from nappy.ui.widgets.unconfirmed import needs_confirming

_EXAMPLES = {"Axis": "Germany east attack 3 3 air 9", "Allied": "Russia east attack 3 air 9"}
_MENU_KEYS = Qt.Key.Key_E, Qt.Key.Key_U
_HISTORY_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class _OpLineEdit(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """Leaves Ctrl+E and Ctrl+U to the menus, and undo and the timeline too while nothing is typed."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.key() in _MENU_KEYS
            is_history = event.text() in ("[", "]") or any(map(event.matches, _HISTORY_KEYS))
            if is_command or (is_history and not self.text()):
                return False
        return super().event(event)


class OpEntry(QWidget):
    """The line is all there is to an op in the making: the menus and the map only write in it."""

    previewed = Signal()
    entered = Signal(int)

    def __init__(self, client: GameClient[WorldAtWarPosition]) -> None:
        super().__init__()
        self._client = client
        self._correcting: tuple[int, Operation] | None = None
        self.position_after = client.shown.position
        """The position as the op would leave it."""
        self.line = _OpLineEdit(clearButtonEnabled=True, maxLength=2000)
        self.line.setFont(sans(17))
        self.line.setAccessibleName("An op")
        needs_confirming(self.line)
        self.line.textChanged.connect(self.preview)
        self.line.returnPressed.connect(self.confirm)
        self.enter = button("Enter the op", self.confirm)
        self.forecast = label(size=14)
        self.forecast.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.forecast.setMinimumHeight(3 * self.forecast.fontMetrics().lineSpacing() + 23)
        fillers = {"Power": self._powers, "Front": self._fronts, "Op": self._ops, "Unit": self._units}
        self.pickers = {name: self._picker(name, fill) for name, fill in fillers.items()}
        self._answers = QGridLayout()
        self.setLayout(column(row(self.line, self.enter), self.forecast, self._answers, margin=6))

    @property
    def _position(self) -> WorldAtWarPosition:
        return self._client.shown.position

    @property
    def _number(self) -> int:
        return self._correcting[0] if self._correcting else len(self._position.state.ops) + 1

    @property
    def _known(self) -> KnownUnits:
        return self._position.known_units(self._number)

    @property
    def _other_board(self) -> AreaBoard | None:
        return self._position.other_board(self._client.shown.boards)

    def terms(self, role: Role) -> list[Term]:
        terms = terms_of(self.line.text(), self._position, self._known, self._other_board)
        return [term for term in terms if term.role == role]

    def hexes(self) -> dict[Term, str]:
        """Those in the line that the map in play has, with their labels."""
        if any(term.value != self._position.state.theatre for term in self.terms("map")):
            return {}
        called = self._position.area_map.called
        return {term: area.name for term in self.terms("hex") if (area := called(term.value))}

    def _order(self) -> Op:
        op = read_line(self.line.text(), self._position, self._known, self._other_board)
        return CorrectOp(number=self._number, **asdict(op)) if self._correcting else op

    def preview(self) -> None:
        position = self.position_after = self._position
        if self._correcting and position.state.ops[self._number - 1 : self._number] != self._correcting[1:]:
            self.cancel()
        self.line.setPlaceholderText(_EXAMPLES[position.phasing])
        self.enter.setText(f"Correct op {self._number}" if self._correcting else "Enter the op")
        empty(self._answers)
        words, tone, makes_sense = self._forecast()
        self.forecast.setText(words)
        toned(self.forecast, tone)
        self.enter.setEnabled(makes_sense)
        self.previewed.emit()

    def _forecast(self) -> tuple[str, str, bool]:
        if not self.line.text().strip():
            words = "Type an op: the power, the front, what it does and each unit's factors. "
            words += "Or click its hexes on the map. Its cost is shown here before you press Enter."
            return native_keys(words), "plain", False
        try:
            tx = self._client.shown.preview(self._order())
        except OpenQuestion as asked:
            for index, (words, answer) in enumerate(asked.answers.items()):
                choice = button(words, partial(self._answer, answer))
                self._answers.addWidget(choice, *divmod(index, 4 if len(asked.answers) > 4 else 2))
            return asked.question, "wary", False
        except NappyError as error:
            return f"Not yet an op: {error}", "plain", False
        assert isinstance(tx, WorldAtWarTransaction)
        after, number = tx.position, self._number
        reading = op_in_words(after.state.ops[number - 1])
        if tx.broken_rules:
            return f"{reading}.\n{' '.join(tx.broken_rules[:2])}", "bad", True
        self.position_after, warnings = after, [*consequences(tx), *likely_mistakes(after, number)]
        outcome = " ".join((price(after, number), *warnings, *remarks(after, number)))
        return f"{reading}.\n{outcome}", "wary" if warnings else "good", True

    def _answer(self, answer: str | Operation) -> None:
        if isinstance(answer, str):
            self._write(f"{self.line.text()} {answer}")
        else:
            ops = self._position.state.ops
            self._write(
                to_correct(self._position, answer, (*ops[: self._number - 1], answer, *ops[self._number :]))
            )

    def confirm(self) -> None:
        if not self.enter.isEnabled():
            return
        order, number, text = self._order(), self._number, self.line.text()
        is_sure = self.position_after is not self._position and self._client.shown is self._client.game
        if is_sure:
            # At once, so that a second Enter does not repeat it, and the next op can be begun.
            self.cancel()

        def done() -> None:
            if not is_sure and self.line.text() == text:
                self.cancel()
            self.entered.emit(number)

        self._client.give(order, then=done)

    def cancel(self) -> bool:
        had_any = bool(self._correcting or self.line.text())
        self._correcting = None
        self.line.setText("")
        if had_any:
            self.preview()
        return had_any

    def correct(self, number: int) -> None:
        ops = self._position.state.ops
        self._correcting = number, ops[number - 1]
        self._write(to_correct(self._position, ops[number - 1], ops))
        self.preview()

    def begin_number(self, digit: str) -> None:
        self._write(self.line.text())
        self.line.insert(digit)

    def toggle(self, role: Role, value: str, words: str = "") -> None:
        """Add a front or a unit to the line, or take it out."""
        there = [term for term in self.terms(role) if term.value.casefold() == value.casefold()]
        self._write(self._without(there) if there else f"{self.line.text()} {words or value}")

    def toggle_hex(self, name: str) -> None:
        there = [term for term, its_name in self.hexes().items() if its_name == name]
        state = self._position.state
        if state.folded and not self.terms("map") and HOME_THEATRES.get(self.power) != state.theatre:
            # The other map has the same labels.
            name = f"{MAP_TITLES[state.theatre]}: {name}"
        self._write(self._without(there) if there else f"{self.line.text()} {name}")

    @property
    def power(self) -> str:
        """The one that would pay, if the line names any."""
        nations = sorted((term.value for term in self.terms("power")), key=POWERS.__contains__)
        return self._position.alliances.patron_of.get(nations[-1], "") if nations else ""

    def toggle_pieces(self, pieces: Iterable[WorldAtWarPiece]) -> None:
        known = self._known
        for who in dict.fromkeys(identity(piece.side, piece.name) for piece in pieces):
            self._toggle_unit(who[0], known[who])

    def _toggle_unit(self, power: str, unit: OpUnit) -> None:
        if not self.power:
            nation = self._position.nation_of(power, unit.name, self._number)
            is_usual = self._position.alliances.patron_of.get(nation) == power
            self._choose("power", nation if is_usual else f"{nation} for {power}" if nation else power)
        if self.power == power:
            self.toggle("unit", unit.name, f"{quoted(unit.name)}={unit.factors}")
        else:
            self._client.notices.warn(f"{power} pays for {unit.name}, so enter its part as an op of its own.")

    def _choose(self, role: Role, words: str) -> None:
        rest = self._without(self.terms(role))
        self._write(f"{words} {rest}" if role == "power" else f"{rest} {words},")

    def _without(self, terms: list[Term]) -> str:
        text = self.line.text()
        for term in reversed(terms):
            text = text[: term.start] + text[term.end :].removeprefix(",")
        return text

    def _write(self, text: str) -> None:
        self.line.setText("".join(f"{word} " for word in text.split()))
        self.line.setFocus()

    def _picker(self, name: str, fill: Callable[[QMenu], None]) -> QPushButton:
        picker, menu = QPushButton(name), QMenu(self)
        picker.setAccessibleName(f"Pick the {name.lower()}")
        picker.setMenu(menu)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(partial(fill, menu))
        return picker

    def _powers(self, menu: QMenu) -> None:
        position = self._position
        patron_of = position.alliances.patron_of
        for nation in sorted(patron_of, key=lambda nation: not position.is_phasing(patron_of[nation])):
            menu.addAction(literal(nation), partial(self._choose, "power", nation))

    def _fronts(self, menu: QMenu) -> None:
        for front in FRONTS.all:
            menu.addAction(front_title(front), partial(self.toggle, "front", front))

    def _ops(self, menu: QMenu) -> None:
        for name, kind in OPS.items():
            menu.addAction(f"{kind.title} ({kind.hex})", partial(self._choose, "op", spoken(name)))
        menu.addSeparator()
        menu.addAction("In the redeployment phase", partial(self.toggle, "redeployment", "", "redeployment"))

    def _units(self, menu: QMenu) -> None:
        """Those of earlier ops, the latest first, and then the roster's."""
        position, known, named = self._position, self._known, self.power
        earlier = list(enumerate(position.state.ops[: self._number - 1], 1))
        first = {identity(op.power, u.name): n for n, op in reversed(earlier) for u in op.units}
        for who in sorted(known, key=lambda who: -first.get(who, 0)):
            if (power := who[0]) == named or (not named and (who in first or position.is_phasing(power))):
                history = f"op {first[who]}" if who in first else "no op yet"
                words = f"{literal(unit_in_words(known[who]))}\t{power}, {history}"
                menu.addAction(words, partial(self._toggle_unit, power, known[who]))
        if menu.isEmpty():
            menu.addAction("The units of earlier ops, and of the roster, are listed here").setEnabled(False)
