"""From nothing to a campaign, a step at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QStackedWidget, QTabWidget, QWidget

from nappy import catalog
from nappy.engine.board import TableBoard
from nappy.engine.game import Game
from nappy.engine.options import options_of, with_changes
from nappy.engine.pieces import RosterRow
from nappy.engine.words import capitalised
from nappy.errors import NappyError
from nappy.formats.maps.files import board_of
from nappy.games.tabletop.rules.options import CampaignOptions
from nappy.games.tabletop.rules.sides import coloured, sides_in
from nappy.games.tabletop.rules.victory import objectives_on
from nappy.games.tabletop.ui.armies_step import ArmiesStep, Trial
from nappy.games.tabletop.ui.choices import known_names
from nappy.games.tabletop.ui.map_step import MapStep
from nappy.games.tabletop.ui.supply_step import SupplyStep
from nappy.table.tabletop import Tabletop
from nappy.ui.dialogs.option_fields import RowsField
from nappy.ui.dialogs.options import OptionPages
from nappy.ui.editor.controller import EditorController
from nappy.ui.shell.guide import Guide, Start
from nappy.ui.widgets.basics import button, column, holding, label, row, say, scrolling, title, toned
from nappy.ui.widgets.controls import Choice
from nappy.ui.widgets.notices import Notices

GAME = "tabletop"
SIDES, MAP, ARMIES, SUPPLY, DATES, VICTORY = range(6)
_STEPS = (
    (
        "Sides",
        "Name two to eight sides, or leave them for the roster to name. They are enemies unless allied.",
    ),
    (
        "Map",
        "If you draw or change the map, click Start a game in the editor to come back here.",
    ),
    (
        "Armies",
        "A roster is a spreadsheet with the columns name, side and kind, and if you like nation, x and y.",
    ),
    ("Supply", "A side with no edge or source, of its own or an ally's, needs no supply."),
    ("Dates", "With no first date, the turns are only numbered."),
    (
        "Victory",
        "The most points win. You may leave this empty, and change anything once the game has begun.",
    ),
)
_SECTIONS = {"Sides": SIDES, "Units": ARMIES, "Supply": SUPPLY, "Dates": DATES}
"""The step that has each section of the options. The others that the guide shows are the last step's."""


class CampaignGuide(Guide):
    """Going back is always allowed. Going on needs every earlier step to be in order."""

    def __init__(self, notices: Notices, editors: EditorController, start: Start) -> None:
        super().__init__(notices, editors, start)
        self.options = OptionPages(CampaignOptions(), metric=False)
        pages, sides = self.options.pages, self.options.fields["sides"]
        assert isinstance(sides, RowsField)
        self._sides = sides
        self.name = QLineEdit(placeholderText="My campaign", maxLength=120)
        self.name.setAccessibleName("Name")
        games = {id: manifest.own_title for id, manifest in catalog.manifests().items() if manifest.own_title}
        self.rules = Choice("Rules", {GAME: games.pop(GAME), **games})
        self.map, self.armies = MapStep(editors, self._complain), ArmiesStep(pages["Units"], self._trial)
        self.supply = SupplyStep(self.options.names, pages["Supply"])
        self.victory = QTabWidget()
        for section in ("Places", "Exits and losses"):
            self.victory.addTab(pages[section], section)
        named = row(label("Name", wrap=False), self.name, label("Rules", wrap=False), self.rules)
        first = column(named, pages["Sides"], None)
        # Its two tables share what room there is, so that a small screen need not scroll.
        pages["Sides"].setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        first.setStretch(1, 100)
        self._lay_out((holding(first), self.map, self.armies, self.supply, pages["Dates"], self.victory))
        self.map.changed.connect(self._follow_map)
        self.armies.changed.connect(self._follow_roster)
        self.rules.currentIndexChanged.connect(lambda: self._show(SIDES))
        for _ in range(2):
            sides.add_blank()
        self._show(SIDES)
        self.setFocusProxy(self.name)

    def _lay_out(self, steps: Sequence[QWidget]) -> None:
        self._pages, self._hint, self.trouble = QStackedWidget(), label(size=14), label()
        toned(self.trouble, "bad")
        self._tabs: list[QPushButton] = []
        for number, step in enumerate(steps):
            self._pages.addWidget(scrolling(step))
            self._tabs.append(tab := button(f"{number + 1}  {_STEPS[number][0]}", partial(self._go, number)))
            tab.setCheckable(True)
            tab.setMinimumHeight(34)
        self._back = button("Back", lambda: self._go(self.step - 1))
        self._next = button("Next", lambda: self._go(self.step + 1))
        self._start = button("Start the game", self._start_game)
        foot = row(button("Cancel", self.cancelled.emit), None, self._back, self._next, self._start)
        body = column(self._hint, self._pages, self.trouble, foot)
        page = holding(column(title("Your own campaign", 28), row(*self._tabs), body, margin=14))
        page.setMaximumWidth(1000)
        self.setLayout(outer := row(None, page, None))
        outer.setStretch(1, 100)

    @property
    def step(self) -> int:
        return self._pages.currentIndex()

    @property
    def _is_campaign(self) -> bool:
        """Another game's rules have sides of their own, and want only a map."""
        return bool(self.rules.currentData() == GAME)

    def take_map(self, table: Tabletop, path: Path | None) -> None:
        if self.step == SIDES and not self.options.changes():
            self.rules.setCurrentIndex(self.rules.findData(catalog.own_map_game("table", table)))
        self.map.take(table, path)

    def _follow_map(self) -> None:
        table = self._board().tabletop
        self.options.known.update(known_names(table))
        self.name.setPlaceholderText(table.name or "My campaign")
        self.supply.take_map(table)
        self._show(self.step)

    def _follow_roster(self) -> None:
        if self.armies.rows and not self._sides.read():
            try:
                self._sides.show_rows(coloured(sides_in(self.armies.rows)))
            except NappyError as error:
                self._complain(error)

    def _show(self, step: int) -> None:
        last = VICTORY if self._is_campaign else MAP
        self._pages.setCurrentIndex(step)
        fixed = "These rules have their own sides, supply and victory. Choose a map, and start."
        self._hint.setText(_STEPS[step][1] if self._is_campaign or step == MAP else fixed)
        self.options.pages["Sides"].setVisible(self._is_campaign)
        for number, tab in enumerate(self._tabs):
            tab.setChecked(number == step)
            tab.setEnabled(number <= last)
        self._back.setEnabled(step > SIDES)
        self._next.setEnabled(step < last)
        self.supply.refresh()
        say(self.trouble, "")

    def _complain(self, error: NappyError) -> None:
        say(self.trouble, capitalised(str(error)))

    def _go(self, step: int) -> None:
        if step <= self.step or self._in_order(before=step):
            self._show(step)

    def _in_order(self, before: int) -> bool:
        """If not, the first step at fault is shown, and why."""
        for step in range(before if self._is_campaign else min(before, ARMIES)):
            try:
                self._check(step)
            except NappyError as error:
                self._show(step)
                self._complain(error)
                return False
        return True

    def _check(self, step: int) -> None:
        if step == MAP:
            self._board()
        elif self._is_campaign:
            options = self._chosen(step)
            sides = tuple(side.name for side in options.sides)
            if step == SIDES and not sides and (self.step > ARMIES or self.armies.rows):
                raise NappyError("name the sides")
            if step == ARMIES and not sides:
                raise NappyError("import a roster, or go back and name the sides")
            if step == SUPPLY:
                self.supply.supplied(self._board(), sides)
            if step == VICTORY:
                objectives_on(self._board().tabletop, options.objectives, sides)

    def _changes(self, last_step: int) -> dict[str, Any]:
        about = options_of(CampaignOptions)
        changes = self.options.changes().items()
        return {
            name: v for name, v in changes if _SECTIONS.get(about[name].about.section, VICTORY) <= last_step
        }

    def _chosen(self, last_step: int) -> CampaignOptions:
        return with_changes(CampaignOptions(), self._changes(last_step))

    def _board(self) -> TableBoard:
        if self.map.worker.busy:
            raise NappyError("the map is still being read")
        if self.map.board is None:
            raise NappyError("draw a map, open one, or lay out blank tables")
        return self.map.board

    def _trial(self) -> Trial | None:
        try:
            changes, board, options = self._changes(ARMIES), self._board(), self._chosen(ARMIES)
        except NappyError as error:
            self._complain(error)
            return None
        return partial(_empty_game, board, changes, bool(options.sides))

    def _start_game(self) -> None:
        if not self._in_order(before=len(_STEPS)):
            return
        board, name, game = self._board(), " ".join(self.name.text().split()), self.rules.currentData()
        make: Callable[[], Game[Any]] = partial(catalog.blank_game, board, game, title=name)
        if self._is_campaign:
            table = self.supply.supplied(board, [side.name for side in self._chosen(SIDES).sides])
            name = name or self.name.placeholderText()
            make = partial(_campaign, table, self._changes(VICTORY), self.armies.rows, name)
        self.start(make, self._complain)


def _empty_game(
    board: TableBoard, options: dict[str, Any], named: bool, rows: Sequence[RosterRow]
) -> Game[Any]:
    """The map's own edges and sources are settled in a later step."""
    sides = {} if named or not rows else {"sides": [{"name": side.name} for side in sides_in(rows)]}
    table = board.tabletop
    places = tuple(replace(place, notes={}) for place in table.places)
    bare = board_of(replace(table, edges={}, sources=(), places=places))
    return catalog.blank_game(bare, GAME, options=options | sides)


def _campaign(table: Tabletop, options: dict[str, Any], rows: Sequence[RosterRow], name: str) -> Game[Any]:
    return catalog.blank_game(board_of(table), GAME, options=options, roster=rows, title=name)
