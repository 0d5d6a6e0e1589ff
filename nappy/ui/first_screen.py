"""The first screen: a card for each scenario, the recent games, and any game saved from a crash."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel, QLayout, QPushButton, QWidget

from nappy import catalog
from nappy.draw.picture import picture
from nappy.formats.autosave import Autosave
from nappy.formats.maps import load_board
from nappy.game.scene import Scene
from nappy.ui import home
from nappy.ui.desk import lock_of
from nappy.ui.lanes import Lane
from nappy.ui.widgets import button, column, empty, holding, label, row, scrolling, title, toned

_PICTURE = QSize(380, 250)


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


def _picture(scenario: catalog.Scenario, density: float) -> QImage:
    table = load_board(scenario.map).tabletop
    # A band across the table, a little north of its middle, so as to fill the card.
    depth = min(table.height, table.width * _PICTURE.height() / _PICTURE.width())
    south = (table.height - depth) * 0.8
    width, height = round(_PICTURE.width() * density), round(_PICTURE.height() * density)
    image = picture(
        Scene(table), width, height, (2, south + 2, table.width - 2, south + depth - 2), margins=False
    )
    image.setDevicePixelRatio(density)
    return image


def crashed_games() -> list[Autosave]:
    found = []
    for autosave in map(Autosave, sorted(home.autosave_folder().glob("*"))):
        if autosave.has_game() and (lock := lock_of(autosave)).tryLock(0):
            lock.unlock()
            found.append(autosave)
    return found


class FirstScreen(QWidget):
    started = Signal(object)
    opened = Signal(object)
    recovered = Signal(object)
    browsed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lane = Lane(self)
        self._crashes, self._recent = column(), column()
        page = holding(
            column(
                title("Nappy", 38),
                label("A referee's aid for map-based wargames. Pick a game to start it.", 15),
                self._crashes,
                row(*map(self._card, catalog.SCENARIOS)),
                row(title("Recent games", wrap=False), None, button("Open another…", self.browsed.emit)),
                self._recent,
                None,
                margin=18,
            )
        )
        page.setFixedWidth(2 * (_PICTURE.width() + 20) + 42)
        self.setLayout(column(scrolling(holding(row(None, page, None)))))

    def _card(self, scenario: catalog.Scenario) -> Card:
        frame = QLabel()
        frame.setFixedSize(_PICTURE)
        blurb = label(scenario.blurb)
        blurb.setFixedHeight(40)
        blurb.setAlignment(Qt.AlignmentFlag.AlignTop)
        density = self.devicePixelRatioF()
        self.lane.run(
            lambda: _picture(scenario, density), lambda image: frame.setPixmap(QPixmap.fromImage(image))
        )
        face = column(frame, title(scenario.title, wrap=False), blurb, margin=10)
        return Card(scenario.title, face, lambda: self.started.emit(scenario))

    def refresh(self) -> None:
        empty(self._crashes)
        for autosave in crashed_games():
            name = autosave.origin.stem if autosave.origin else "A game"
            words = label(f"{name} was not closed properly. Nappy kept every order that was given.", 14)
            toned(words, "wary")
            recover = button("Recover it", partial(self.recovered.emit, autosave))
            line = row(words, recover, button("Discard", partial(self._discard, autosave)))
            line.setStretch(0, 1)
            self._crashes.addWidget(holding(line))
        empty(self._recent)
        games = [game for game in home.recent_games() if Path(game.path).is_file()]
        for game in games:
            name, last = Path(game.path).stem, label(game.last or game.title, wrap=False)
            last.setMinimumWidth(1)
            face = column(
                row(label(name, 14, bold=True, wrap=False), None, label(game.stage, wrap=False)),
                last,
                margin=8,
            )
            self._recent.addWidget(Card(name, face, partial(self.opened.emit, Path(game.path))))
        if not games:
            self._recent.addWidget(label(f"None yet. A new game saves itself in {home.games_folder()}."))

    def _discard(self, autosave: Autosave) -> None:
        autosave.discard()
        self.refresh()
