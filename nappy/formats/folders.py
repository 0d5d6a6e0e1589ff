"""Where Nappy keeps things on this computer. Setting NAPPY_HOME puts them all in that one folder."""

import itertools
import os
import re
from pathlib import Path

import platformdirs

from nappy.errors import naming


def own_folder() -> Path:
    """For settings, autosaves and spare copies."""
    return Path(os.environ.get("NAPPY_HOME") or platformdirs.user_data_dir("Nappy", appauthor=False))


def _usually(folder: Path, name: str) -> Path:
    return own_folder() / name if os.environ.get("NAPPY_HOME") else folder


def autosave_folder() -> Path:
    return own_folder() / "autosave"


def surveys_folder() -> Path:
    return _usually(platformdirs.user_cache_path("Nappy", appauthor=False), "surveys")


def games_folder() -> Path:
    return _usually(platformdirs.user_documents_path() / "Nappy", "games")


def scenarios_folder() -> Path:
    return games_folder() / "Scenarios"


def maps_folder() -> Path:
    return games_folder() / "Maps"


def file_stem(name: str) -> str:
    """Anybody's text, without what some file system would refuse or take for a folder."""
    return " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", name).split())[:60].strip(" .") or "My table"


def free_name(wanted: Path) -> Path:
    """That file name, numbered if it is taken. Its folder is made if need be."""
    with naming(wanted.parent):
        wanted.parent.mkdir(parents=True, exist_ok=True)
    numbered = (wanted.with_stem(f"{wanted.stem} ({number})") for number in itertools.count(2))
    return next(path for path in itertools.chain([wanted], numbered) if not path.exists())
