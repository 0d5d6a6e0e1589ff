"""Where Nappy keeps things on this computer. Setting NAPPY_HOME puts them all in that one folder."""

import itertools
import os
from pathlib import Path

import msgspec
import platformdirs
from PySide6.QtCore import QSettings

from nappy.errors import naming
from nappy.formats.files import own_folder

_MOST_RECENT = 8


class Recent(msgspec.Struct, frozen=True):
    path: str
    title: str
    stage: str
    last: str
    """What happened last."""
    view: tuple[float, float, float, float] | None = None


def autosave_folder() -> Path:
    return own_folder() / "autosave"


def surveys_folder() -> Path:
    return (
        own_folder() / "surveys"
        if os.environ.get("NAPPY_HOME")
        else platformdirs.user_cache_path("Nappy", appauthor=False)
    )


def games_folder() -> Path:
    return (
        own_folder() / "games"
        if os.environ.get("NAPPY_HOME")
        else platformdirs.user_documents_path() / "Nappy"
    )


def scenarios_folder() -> Path:
    return games_folder() / "Scenarios"


def settings() -> QSettings:
    return QSettings(str(own_folder() / "settings.ini"), QSettings.Format.IniFormat)


def free_name(wanted: Path) -> Path:
    """That file name, numbered if it is taken. Its folder is made if need be."""
    with naming(wanted.parent):
        wanted.parent.mkdir(parents=True, exist_ok=True)
    numbered = (wanted.with_stem(f"{wanted.stem} ({number})") for number in itertools.count(2))
    return next(path for path in itertools.chain([wanted], numbered) if not path.exists())


def recent_games() -> list[Recent]:
    try:
        return msgspec.json.decode(str(settings().value("recent", "[]")), type=list[Recent])
    except msgspec.DecodeError:
        return []


def remember(game: Recent) -> None:
    games = [game, *(other for other in recent_games() if other.path != game.path)]
    store = settings()
    store.setValue("recent", msgspec.json.encode(games[:_MOST_RECENT]).decode())
    store.sync()
