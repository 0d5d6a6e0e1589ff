"""The drafts that keep unsaved work on a map through a crash or a closed window."""

import shutil
import uuid
from datetime import datetime
from pathlib import Path

import msgspec

from nappy.engine.board import Map
from nappy.errors import NappyError, naming
from nappy.formats.files import read_file, write_file
from nappy.formats.folders import own_folder
from nappy.formats.locks import Lock
from nappy.formats.maps.features import picture_name
from nappy.formats.maps.files import geojson


def _drafts_folder() -> Path:
    return own_folder() / "drafts"


class DraftLabel(msgspec.Struct, frozen=True):
    name: str = "A map"
    path: str = ""
    """The map's own file, if it has one."""
    game: str = ""
    """The file of the game that it is a correction to, if it is."""


class Draft:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or _drafts_folder() / uuid.uuid4().hex
        self.map = self.folder / "map.geojson"
        # Held while an editor has the draft, so that another window does not offer it.
        self._lock = Lock(self.folder / "lock")

    def label(self) -> DraftLabel:
        try:
            return msgspec.json.decode(read_file(self.folder / "label.json"), type=DraftLabel)
        except (NappyError, msgspec.DecodeError):
            return DraftLabel()

    def kept_at(self) -> datetime:
        return datetime.fromtimestamp(self.map.stat().st_mtime)

    def is_waiting(self) -> bool:
        # Trying the lock loads a slow library, which the first screen can usually do without.
        return self.map.is_file() and not ((self.folder / "lock").exists() and self._lock.is_taken())

    def claim(self) -> bool:
        return self._lock.take()

    def release(self) -> None:
        self._lock.release()

    def keep(self, map: Map, label: DraftLabel) -> None:
        with naming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        self.claim()
        if map.underlay and not (picture := self.folder / picture_name(map.underlay)).exists():
            write_file(picture, map.underlay.data)
        write_file(self.folder / "label.json", msgspec.json.encode(label))
        write_file(self.map, geojson(map))

    def discard(self) -> None:
        self.release()
        shutil.rmtree(self.folder, ignore_errors=True)


def waiting_drafts() -> list[Draft]:
    """The latest first."""
    drafts = filter(Draft.is_waiting, map(Draft, _drafts_folder().glob("*")))
    return sorted(drafts, key=Draft.kept_at, reverse=True)
