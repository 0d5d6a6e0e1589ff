"""The surveys of the last few tables, kept on disk. Losing one, or all, loses only time."""

import hashlib
import sys
import uuid
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.lib import format as npy
from numpy.typing import NDArray

from nappy.table.mesh.mesh_arrays import MeshArrays, SurveyStore

_MOST_KEPT = 4
_MOST_BYTES = 200_000_000


class SurveyFolder(SurveyStore):
    def __init__(self, folder: Path) -> None:
        self._folder, self._code_stamp = folder, _code_stamp()

    def load(self, digest: str) -> MeshArrays:
        """A damaged file fails its checksums, and the map is surveyed again."""
        path = self._path(digest)
        try:
            with zipfile.ZipFile(path) as file:
                by_name = {name: _read(file, name) for name in file.namelist()}
                whole = int(file.comment) == len(by_name)
            path.touch()
        except Exception:  # There is no end to the ways in which zipfile and numpy can dislike a file.
            return MeshArrays()
        return MeshArrays(by_name if whole else None)

    def save(self, digest: str, arrays: MeshArrays) -> None:
        by_name = dict(arrays.by_name)
        if not arrays.unsaved or sum(array.nbytes for array in by_name.values()) > _MOST_BYTES:
            return
        arrays.unsaved = False
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            unfinished = self._folder / f"{uuid.uuid4().hex}.survey"
            try:
                _write(unfinished, by_name)
                unfinished.replace(self._path(digest))
            finally:
                unfinished.unlink(missing_ok=True)
            by_age = sorted(self._folder.glob("*.survey"), key=lambda path: path.stat().st_mtime)
            for old in by_age[:-_MOST_KEPT]:
                old.unlink()

    def _path(self, digest: str) -> Path:
        return (
            self._folder
            / f"{hashlib.sha256(f'{digest} {self._code_stamp}'.encode()).hexdigest()[:32]}.survey"
        )


def _read(file: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with file.open(name) as entry:
        array: NDArray[Any] = npy.read_array(entry)
        # The checksum is tested at the end of an entry, which a damaged header might stop short of.
        entry.read()
    return array


def _write(path: Path, by_name: Mapping[str, NDArray[Any]]) -> None:
    """`np.savez` would copy each array first, and hold up the window meanwhile."""
    with zipfile.ZipFile(path, "w") as file:
        file.comment = b"%d" % len(by_name)
        for name, array in zip(by_name, map(np.ascontiguousarray, by_name.values()), strict=True):
            with file.open(name, "w") as entry:
                npy.write_array_header_1_0(entry, npy.header_data_from_array_1_0(array))
                entry.write(array.data)


def _code_stamp() -> str:
    """Differs whenever the code that reads or surveys a map may have, so that no stale survey is believed."""
    package = Path(__file__).parents[2]
    code = sorted(path for folder in ("formats", "table") for path in (package / folder).rglob("*.py"))
    stamps = [(stat.st_size, stat.st_mtime_ns) for stat in map(Path.stat, code or [Path(sys.executable)])]
    return f"{stamps} {np.__version__} {shapely.__version__} {shapely.geos_version}"
