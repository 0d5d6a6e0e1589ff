"""The first screen: the scenarios, the user's own maps, recent games, and work that was left unsaved."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QPushButton, QWidget

from nappy import catalog
from nappy.catalog.scenario_file import FILE_NAME
from nappy.formats.folders import games_folder, maps_folder, scenarios_folder
from nappy.formats.saves.autosave import Autosave
from nappy.host.recovery import crashed_games
from nappy.ui.editor.common.drafts import Draft, waiting_drafts
from nappy.ui.editor.common.icons import tool_icon
from nappy.ui.editor.controller import EditorController
from nappy.ui.shell.opener import Opener
from nappy.ui.widgets import settings
from nappy.ui.widgets.basics import button, column, empty, holding, label, row, scrolling, title, toned

_Action = Callable[[], object]
_PICTURE = QSize(290, 180)
_SIDEBAR_WIDTH = 320
_CARDS_A_ROW = 3
_MOST_MAPS = 6
_MOST_GAMES = 4
"""With more, the ways to a map of one's own would be off a small screen."""


class CardButton(QPushButton):
    """A button with a layout on its face."""

    def __init__(self, name: str, face: QLayout, pressed: _Action) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setLayout(face)
        self.setAutoDefault(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: pressed())
        self.setMinimumHeight(face.sizeHint().height())

    def sizeHint(self) -> QSize:
        return QWidget.sizeHint(self)


def _files(folder: Path, ending: str) -> list[Path]:
    """The latest first."""
    found = (path for path in folder.glob("*") if path.suffix.lower() == ending and path.is_file())
    return sorted(found, key=lambda path: -path.stat().st_mtime)


def _widgets(layout: QLayout) -> list[QWidget]:
    items = map(layout.itemAt, range(layout.count()))
    return [widget for item in items if item and (widget := item.widget())]


def _map_button(name: str, words: str, tool: str, pressed: _Action) -> CardButton:
    sign = QLabel()
    sign.setPixmap(tool_icon(tool).pixmap(36))
    face = row(sign, column(title(name, 16, wrap=False), label(words, wrap=False)), None, margin=7)
    face.setSpacing(12)
    return CardButton(name, face, pressed)


def _file_button(name: str, pressed: _Action, *under: str) -> CardButton:
    lines = (label(name, 14, bold=True, wrap=False), *(label(words, 12, wrap=False) for words in under))
    for words in lines:
        words.setText(
            words.fontMetrics().elidedText(words.text(), Qt.TextElideMode.ElideRight, _SIDEBAR_WIDTH - 20)
        )
    face = column(*lines, margin=7)
    face.setSpacing(1)
    return CardButton(name, face, pressed)


class FirstScreen(QWidget):
    def __init__(
        self, opener: Opener, editors: EditorController, browse: _Action, import_map: _Action, guide: _Action
    ) -> None:
        super().__init__()
        self._opener, self._editors = opener, editors
        self._crashes, self._scenarios, self._recent, self._maps = (column() for _ in range(4))
        self._cards, self._grid = [self._card(scenario) for scenario in catalog.scenarios()], QGridLayout()
        map_buttons = (
            _map_button("Draw your own table", "From a photo, or from scratch.", "Road", editors.ask_new),
            _map_button(
                "Draw areas or hexes", "Over a scan, if you have one.", "Area", editors.ask_new_areas
            ),
            _map_button("Import a map", "From TripleA or VASSAL.", "Hexes", import_map),
            _map_button("Open a map", "To change it, or to play on it.", "Outline", editors.browse),
        )
        recent = row(title("Recent games", wrap=False), None, button("Open another…", browse))
        own = title("Your own map", wrap=False)
        aside = holding(column(recent, self._recent, self._scenarios, own, *map_buttons, self._maps, None))
        aside.setFixedWidth(_SIDEBAR_WIDTH)
        motto = label("A referee's aid for map-based wargames. Pick a game to start it.", 15)
        below = row(column(self._grid, None), aside)
        below.setSpacing(20)
        campaign = _map_button("Your own campaign", "Any sides, on any tables.", "Place", guide)
        campaign.setFixedWidth(_SIDEBAR_WIDTH)
        top = row(column(title("Nappy", 38), motto), column(None, campaign))
        page = holding(column(top, self._crashes, below, None, margin=18))
        self.setLayout(column(scrolling(holding(row(None, page, None)))))
        self._arrange_cards()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_cards()

    def _arrange_cards(self) -> None:
        room = self.width() - _SIDEBAR_WIDTH - 80
        across = min(max(room // (self._cards[0].sizeHint().width() + 6), 1), _CARDS_A_ROW)
        for number, card in enumerate(self._cards):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(number, across))

    def _card(self, scenario: catalog.Scenario) -> CardButton:
        frame = QLabel()
        frame.setPixmap(QIcon(str(scenario.picture)).pixmap(_PICTURE, self.devicePixelRatioF()))
        blurb = label(scenario.blurb)
        blurb.setFixedSize(_PICTURE.width(), 56)
        blurb.setAlignment(Qt.AlignmentFlag.AlignTop)
        face = column(frame, title(scenario.title, wrap=False), blurb, margin=10)
        return CardButton(scenario.title, face, lambda: self._opener.start(scenario))

    def refresh(self) -> None:
        self._list_unsaved()
        self._list_recent()
        scenarios, maps = _files(scenarios_folder(), ".nappy"), _files(maps_folder(), ".geojson")
        scenarios += sorted(path.parent for path in scenarios_folder().glob(f"*/{FILE_NAME}"))
        self._list_files(
            self._scenarios, "Your scenarios", scenarios, "Start a new game", self._opener.start_own
        )
        self._list_files(self._maps, "Your maps", maps[:_MOST_MAPS], "Open in the editor", self._editors.open)
        self._set_tab_order()

    def _set_tab_order(self) -> None:
        """Tab goes first to what is in hand, then to the new games."""
        latest = [*_widgets(self._crashes), *_widgets(self._recent)]
        stops = [stop for each in latest for stop in (each, *each.findChildren(QPushButton))]
        stops = [stop for stop in (*stops, *self._cards) if isinstance(stop, QPushButton)]
        for one, following in pairwise(stops):
            self.setTabOrder(one, following)
        stops[0].setFocus()

    def _list_unsaved(self) -> None:
        empty(self._crashes)
        for autosave in crashed_games():
            name = autosave.origin.stem if autosave.origin else "A game"
            words = f"{name} was not closed properly. Nappy kept every order that was given."
            self._offer(words, button("Recover it", partial(self._opener.recover, autosave)), autosave)
        for draft in waiting_drafts():
            words = f"{draft.label().name} has unsaved changes, kept on {draft.kept_at():%d %B at %H:%M}."
            self._offer(words, button("Carry on", partial(self._opener.resume, draft)), draft)

    def _offer(self, text: str, take_up: QPushButton, work: Autosave | Draft) -> None:
        words = label(text, 14)
        toned(words, "wary")
        line = row(words, take_up, button("Discard", partial(self._discard, work)))
        line.setStretch(0, 1)
        self._crashes.addWidget(holding(line))

    def _list_recent(self) -> None:
        empty(self._recent)
        games = [game for game in settings.recent_games() if Path(game.path).is_file()]
        for game in games[:_MOST_GAMES]:
            path = Path(game.path)
            self._recent.addWidget(
                _file_button(path.stem, partial(self._opener.open, path), game.stage, game.last or game.title)
            )
        if not games:
            self._recent.addWidget(label(f"None yet. A new game saves itself in {games_folder()}."))

    def _list_files(
        self, layout: QLayout, heading: str, paths: list[Path], aside: str, pressed: Callable[[Path], object]
    ) -> None:
        empty(layout)
        if paths:
            layout.addWidget(title(heading, wrap=False))
        for path in paths:
            layout.addWidget(
                _file_button(path.name if path.is_dir() else path.stem, partial(pressed, path), aside)
            )

    def _discard(self, work: Autosave | Draft) -> None:
        work.discard()
        self.refresh()
