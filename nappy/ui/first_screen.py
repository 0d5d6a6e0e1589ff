"""The first screen: the scenarios, the user's own maps, recent games, and work that was left unsaved."""

import textwrap
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QPushButton, QWidget

from nappy import catalog
from nappy.areas.atlas import Atlas
from nappy.draw.areas import plate
from nappy.draw.picture import picture
from nappy.formats.autosave import Autosave
from nappy.formats.maps import load_board
from nappy.game.area_scene import AreaScene
from nappy.game.scene import Scene
from nappy.ui import home
from nappy.ui.editor.drafts import Draft, maps_folder, waiting_drafts
from nappy.ui.editor.icons import tool_icon
from nappy.ui.keeper import crashed_games
from nappy.ui.lanes import Lane
from nappy.ui.widgets import button, column, empty, holding, label, row, scrolling, title, toned

_PICTURE = QSize(330, 132)
_CARDS_A_ROW = 3
_MOST_MAPS = 6


class Card(QPushButton):
    """A button with a layout on its face."""

    def __init__(self, name: str, face: QLayout, pressed: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setLayout(face)
        self.setAutoDefault(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: pressed())
        self.setMinimumHeight(face.sizeHint().height())


@cache
def _picture(path: Path, density: float) -> QImage:
    map = load_board(path).map
    width, height = round(_PICTURE.width() * density), round(_PICTURE.height() * density)
    if isinstance(map, Atlas):
        image = plate.picture(AreaScene(map, map.owners), width, height)
    else:
        # A band across the table, a little north of its middle, so as to fill the card.
        depth = min(map.height, map.width * height / width)
        south = (map.height - depth) * 0.8
        image = picture(
            Scene(map), width, height, (2, south + 2, map.width - 2, south + depth - 2), margins=False
        )
    image.setDevicePixelRatio(density)
    return image


def _files(folder: Path, ending: str) -> list[Path]:
    """The latest first."""
    found = (path for path in folder.glob("*") if path.suffix.lower() == ending and path.is_file())
    return sorted(found, key=lambda path: -path.stat().st_mtime)


def _door(name: str, words: str, tool: str, pressed: Callable[[], object]) -> Card:
    sign = QLabel()
    sign.setPixmap(tool_icon(tool).pixmap(44))
    face = row(sign, column(title(name, 17, wrap=False), label(words, wrap=False)), None, margin=10)
    face.setSpacing(12)
    return Card(name, face, pressed)


def _line(name: str, aside: str, pressed: Callable[[], object], *under: QLabel) -> Card:
    heading = label(name, 14, bold=True, wrap=False)
    for words in (heading, *under):
        words.setMinimumWidth(1)
    return Card(name, column(row(heading, None, label(aside, wrap=False)), *under, margin=8), pressed)


class FirstScreen(QWidget):
    started = Signal(object)
    opened = Signal(object)
    recovered = Signal(object)
    browsed = Signal()
    own_started = Signal(object)
    """With the file of a scenario that the user saved."""
    table_wanted = Signal()
    map_browsed = Signal()
    map_opened = Signal(object)
    resumed = Signal(object)
    """With the draft of a map."""

    def __init__(self) -> None:
        super().__init__()
        self.lane = Lane(self)
        self._crashes, self._scenarios, self._recent, self._maps = (column() for _ in range(4))
        cards = QGridLayout()
        for number, scenario in enumerate(catalog.SCENARIOS):
            cards.addWidget(self._card(scenario), *divmod(number, _CARDS_A_ROW))
        page = holding(
            column(
                row(
                    title("Nappy", 34, wrap=False),
                    None,
                    label("A referee's aid for map-based wargames. Pick a game to start it.", 15, wrap=False),
                ),
                self._crashes,
                cards,
                row(
                    _door(
                        "Draw your own table",
                        "Any size, from a photo or from scratch.",
                        "Road",
                        self.table_wanted.emit,
                    ),
                    _door(
                        "Open a map",
                        "To change it, or to start a game on it.",
                        "Outline",
                        self.map_browsed.emit,
                    ),
                ),
                self._scenarios,
                row(title("Recent games", wrap=False), None, button("Open another…", self.browsed.emit)),
                self._recent,
                self._maps,
                None,
                margin=18,
            )
        )
        page.setFixedWidth(_CARDS_A_ROW * (_PICTURE.width() + 26) + 30)
        self.setLayout(column(scrolling(holding(row(None, page, None)))))

    def _card(self, scenario: catalog.Scenario) -> Card:
        frame = QLabel()
        frame.setFixedSize(_PICTURE)
        blurb = label(scenario.blurb)
        blurb.setFixedHeight(40)
        blurb.setAlignment(Qt.AlignmentFlag.AlignTop)
        density = self.devicePixelRatioF()
        self.lane.run(
            lambda: _picture(scenario.map, density), lambda image: frame.setPixmap(QPixmap.fromImage(image))
        )
        face = column(frame, title(scenario.title, wrap=False), blurb, margin=10)
        return Card(scenario.title, face, lambda: self.started.emit(scenario))

    def refresh(self) -> None:
        self._list_unsaved()
        self._list_recent()
        scenarios, maps = _files(home.scenarios_folder(), ".nappy"), _files(maps_folder(), ".geojson")
        self._list_files(
            self._scenarios, "Your scenarios", scenarios, "Start a new game", self.own_started.emit
        )
        self._list_files(
            self._maps, "Your maps", maps[:_MOST_MAPS], "Open in the editor", self.map_opened.emit
        )

    def _list_unsaved(self) -> None:
        empty(self._crashes)
        for autosave in crashed_games():
            name = autosave.origin.stem if autosave.origin else "A game"
            words = f"{name} was not closed properly. Nappy kept every order that was given."
            self._offer(words, button("Recover it", partial(self.recovered.emit, autosave)), autosave)
        for draft in waiting_drafts():
            words = f"{draft.label().name} has unsaved changes, kept on {draft.kept_at():%d %B at %H:%M}."
            self._offer(words, button("Carry on", partial(self.resumed.emit, draft)), draft)

    def _offer(self, text: str, take_up: QPushButton, work: Autosave | Draft) -> None:
        words = label(text, 14)
        toned(words, "wary")
        line = row(words, take_up, button("Discard", partial(self._discard, work)))
        line.setStretch(0, 1)
        self._crashes.addWidget(holding(line))

    def _list_recent(self) -> None:
        empty(self._recent)
        games = [game for game in home.recent_games() if Path(game.path).is_file()]
        for game in games:
            path, last = (
                Path(game.path),
                label(textwrap.shorten(game.last or game.title, 110, placeholder="…"), wrap=False),
            )
            self._recent.addWidget(_line(path.stem, game.stage, partial(self.opened.emit, path), last))
        if not games:
            self._recent.addWidget(label(f"None yet. A new game saves itself in {home.games_folder()}."))

    def _list_files(
        self, layout: QLayout, heading: str, paths: list[Path], aside: str, pressed: Callable[[Path], object]
    ) -> None:
        empty(layout)
        if paths:
            layout.addWidget(title(heading, wrap=False))
        for path in paths:
            layout.addWidget(_line(path.stem, aside, partial(pressed, path)))

    def _discard(self, work: Autosave | Draft) -> None:
        work.discard()
        self.refresh()
