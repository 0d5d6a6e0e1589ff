"""What the window remembers from one day to the next."""

import msgspec
from PySide6.QtCore import QSettings

from nappy.formats.folders import own_folder

_MOST_RECENT = 8


class RecentGame(msgspec.Struct, frozen=True):
    path: str
    title: str
    stage: str
    last: str
    """What happened last."""
    view: tuple[float, float, float, float] | None = None


def store() -> QSettings:
    return QSettings(str(own_folder() / "settings.ini"), QSettings.Format.IniFormat)


def recent_games() -> list[RecentGame]:
    try:
        return msgspec.json.decode(str(store().value("recent", "[]")), type=list[RecentGame])
    except msgspec.DecodeError:
        return []


def remember(game: RecentGame) -> None:
    games = [game, *(other for other in recent_games() if other.path != game.path)]
    saved = store()
    saved.setValue("recent", msgspec.json.encode(games[:_MOST_RECENT]).decode())
    saved.sync()
