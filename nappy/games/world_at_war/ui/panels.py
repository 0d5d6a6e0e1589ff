"""The panels on the right: why a figure is what it is, who may still attrition, and the BRPs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QVBoxLayout

from nappy.area_game.listings import listing
from nappy.engine.summary import Block, Heading, Row, Text
from nappy.engine.words import signed
from nappy.games.world_at_war.rules.briefing import explain_balance, free_units
from nappy.games.world_at_war.rules.names import POWERS
from nappy.games.world_at_war.rules.orders import Adjust, RemoveAdjustment, SetBrps
from nappy.games.world_at_war.rules.position import WorldAtWarPosition
from nappy.ui.areas.panel import Panel
from nappy.ui.areas.screen import AreaScreen
from nappy.ui.widgets.basics import button, column, empty, label, row, text_box
from nappy.ui.widgets.blocks_view import BlocksView
from nappy.ui.widgets.controls import Choice

Subject = Callable[[WorldAtWarPosition], list[Block]]

_EXAMPLE_OPS = {
    "Germany east attack 3 3 air 9": "Two ground units of 3 factors, with 9 of air.",
    'Germany east overrun "1 Pz" 4': "A name is optional.",
    'west exploit "1 Pz"': "The same unit again, paid for once. The Unit menu lists them.",
    "Italy attack Malta 2": "A town or a hex in place of the front.",
    "east west attack 6 in east air 5 to west": "An attack on two fronts.",
    "Italy west attack from med 3": "Where the units stand, if that is not attacked.",
    "Spain for Italy med attack 2": "A minor that the options do not list.",
    "Rumania east attack isolated 2": "A minor ally, and a unit that is isolated.",
    "Britain med bombard 9": "Naval factors.",
}


def _how_to_write(_: WorldAtWarPosition) -> list[Block]:
    rows = (Row((text,), strong=text is line) for line, note in _EXAMPLE_OPS.items() for text in (line, note))
    return [
        Text("Click any figure on the board for the ops and the rules behind it."),
        Heading("Writing an op"),
        listing(rows, ""),
    ]


class WhyPanel(Panel[AreaScreen[WorldAtWarPosition]]):
    def __init__(self, screen: AreaScreen[WorldAtWarPosition]) -> None:
        super().__init__(screen)
        self.view = BlocksView()
        self._subject: Subject = _how_to_write
        self._help = button("How to write an op", partial(self.explain, _how_to_write))
        self.setLayout(column(self.view, row(self._help, None), None, margin=10))

    def explain(self, subject: Subject) -> None:
        self._subject = subject
        self.refresh()

    def refresh(self) -> None:
        position = self._screen.position
        if not (blocks := self._subject(position)):
            self._subject, blocks = _how_to_write, _how_to_write(position)
        self.view.show_blocks(blocks)
        self._help.setVisible(self._subject is not _how_to_write)


class AttritionPanel(Panel[AreaScreen[WorldAtWarPosition]]):
    def __init__(self, screen: AreaScreen[WorldAtWarPosition]) -> None:
        super().__init__(screen)
        self.view = BlocksView()
        how = label(
            "A ground unit on the roster is listed until an op names it, or its front allows no attrition "
            "(9.61). It can stand in a hex, or just on a front.",
            12,
        )
        buttons = row(
            button("Add a unit…", screen.add_piece), button("Import a roster…", screen.import_roster)
        )
        self.setLayout(column(self.view, how, buttons, None, margin=10))

    def refresh(self) -> None:
        nobody = Heading("Free to attrition"), Text("No unit of the roster, just now.")
        self.view.show_blocks(list(free_units(self._screen.position)) or nobody)


class BrpPanel(Panel[AreaScreen[WorldAtWarPosition]]):
    def __init__(self, screen: AreaScreen[WorldAtWarPosition]) -> None:
        super().__init__(screen)
        self.view, self._removals = BlocksView(), QVBoxLayout()
        self.power = Choice("Power", list(POWERS))
        self.power.currentTextChanged.connect(self.refresh)
        self.opening, self.brps = _brps_field("BRPs at the start", "-?"), _brps_field("How many BRPs", "")
        self.reason = text_box("What for", "What for, such as builds", partial(self._adjust, -1))
        self.opening.returnPressed.connect(self._set_opening)
        spend, gain = button("Spend", partial(self._adjust, -1)), button("Gain", partial(self._adjust, 1))
        self.setLayout(
            column(
                self.power,
                label("Its BRPs as this player turn began. They carry over from then on.", 12),
                row(self.opening, button("Set", self._set_opening), None),
                label("Builds, grants, a new year and the like:", 12),
                row(self.brps, self.reason),
                row(spend, gain, None),
                self.view,
                self._removals,
                None,
                margin=10,
            )
        )

    def show_power(self, power: str) -> None:
        self.power.setCurrentText(power)
        (self.brps if power in self._screen.position.state.opening else self.opening).setFocus()

    def _set_opening(self) -> None:
        if self.opening.hasAcceptableInput():
            order = SetBrps(power=self.power.currentText(), brps=int(self.opening.text()))
            self._client.give(order, then=self.opening.clear)

    def _adjust(self, sign: int) -> None:
        brps = sign * int(self.brps.text() or 0)
        order = Adjust(power=self.power.currentText(), brps=brps, label=self.reason.text())
        if brps and order.label.strip():
            self.brps.clear()
            self.reason.clear()
        self._client.give(order)

    def refresh(self) -> None:
        position, power = self._screen.position, self.power.currentText()
        self.view.show_blocks(explain_balance(position, power))
        empty(self._removals)
        for number, each in enumerate(position.state.adjustments, 1):
            if each.power == power:
                remove = button("Remove", self.giving(RemoveAdjustment(number=number)))
                line = row(label(f"{signed(each.brps)} for {each.label}"), remove)
                line.setStretch(0, 1)
                self._removals.addLayout(line)


def _brps_field(name: str, sign: str) -> QLineEdit:
    field = text_box(name, "BRPs")
    field.setValidator(QRegularExpressionValidator(f"{sign}[0-9]{{1,5}}", field))
    field.setFixedWidth(70)
    return field
