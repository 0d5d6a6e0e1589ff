"""Reading and writing whole files without ever leaving one half written."""

import os
import shutil
import uuid
from pathlib import Path

from nappy.errors import NappyError, naming

MOST_BYTES = 2_000_000_000


def read_file(path: Path, most: int = MOST_BYTES) -> bytes:
    with naming(path):
        if path.stat().st_size > most:
            raise NappyError(f"the file is past the limit of {most // 1_000_000:,} MB")
        return path.read_bytes()


def write_file(path: Path, data: bytes) -> None:
    """Write beside the target, sync, then replace it."""
    target = Path(os.path.realpath(path))
    beside = target.with_name(f".nappy-{uuid.uuid4().hex[:8]}.tmp")
    with naming(path):
        if target.exists() and not os.access(target, os.W_OK):
            raise NappyError("the file is read-only")
        try:
            with beside.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, beside)
            beside.replace(target)
        finally:
            beside.unlink(missing_ok=True)
        _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        except OSError:
            pass  # Some network drives cannot sync a folder; the file itself is safely written.
        finally:
            os.close(handle)
