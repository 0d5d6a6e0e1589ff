"""A second copy of each recent game, as last saved, in case its own file will not open."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from nappy.errors import NappyError
from nappy.formats.files import read_file, write_file
from nappy.formats.folders import own_folder
from nappy.formats.saves.autosave import Autosave, autosaves_in

_GAMES_KEPT = 20


def _spare(path: Path) -> Autosave:
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
    return Autosave(own_folder() / "spares" / name)


def spare_of(path: Path) -> Autosave | None:
    spare = _spare(path)
    return spare if spare.has_game() else None


def keep_spare(path: Path) -> None:
    """Of a file known to be sound. The game is safe without one, so a failure here is ignored."""
    with suppress(NappyError, OSError):
        spare = _spare(path)
        spare.belong_to(path.resolve())
        write_file(spare.snapshot(1), read_file(path))
        for old in autosaves_in(spare.folder.parent)[_GAMES_KEPT:]:
            old.discard()


def hint_at_spare(path: Path) -> str:
    spare = spare_of(path)
    return f". A good copy from {spare.kept_at():%d %B at %H:%M} is {spare.snapshot(1)}" if spare else ""
