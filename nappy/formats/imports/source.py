"""The files of a folder or a zip. Nothing is ever unpacked to disk."""

import copy
import os
import posixpath
import re
import stat
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO

from nappy.errors import NappyError, naming
from nappy.formats.files import MOST_BYTES
from nappy.formats.maps import features
from nappy.formats.text import UnknownEncoding, decode, plain_text

Name = PurePosixPath

_MOST_FILES = 200_000
_CHUNK = 2**20
_LIMIT = f"the limit of {MOST_BYTES // 10**9} GB unpacked"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_KEY_FILES = ("buildfile", "buildfile.xml", "polygons.txt")
_DECLARED = re.compile(rb"""<\?xml[^>]{0,40}encoding\s*=\s*["']((?!utf)[\w-]{1,20})""", re.I)


class ImportSource(ABC):
    def __init__(self, names: list[Name]) -> None:
        shown = (name for name in names if not any(map(_hidden, name.parts)))
        self.names = sorted(shown, key=lambda name: (len(name.parts), name))
        self._text_read = 0
        self.encoding: str | None = None
        self.undecoded: UnknownEncoding | None = None
        """The complaint about the first file in which a letter could not be read."""

    def find(self, *called: str) -> list[Name]:
        """In any folder and any letter case, those nearest the top first."""
        return [name for name in self.names if name.name.casefold() in map(str.casefold, called)]

    def at(self, wanted: Name) -> Name | None:
        spellings = self._spellings.get(plain_text(str(wanted)).casefold(), [])
        return wanted if wanted in spellings else next(iter(spellings), None)

    @cached_property
    def _spellings(self) -> dict[str, list[Name]]:
        found: dict[str, list[Name]] = {}
        for name in self.names:
            found.setdefault(plain_text(str(name)).casefold(), []).append(name)
        return found

    def read(self, name: Name) -> bytes:
        if self.size(name) > MOST_BYTES:
            raise NappyError(f"it is past {_LIMIT}")
        with self.open(name) as file:
            return file.read(self.size(name))

    def text(self, name: Name) -> str:
        self._text_read += self.size(name)
        if self._text_read > features.MOST_BYTES:
            raise NappyError(f"the map's text is past the limit of {features.MOST_BYTES // 10**6} MB")
        data = self.read(name)
        if declared := _DECLARED.match(data):
            with suppress(LookupError, ValueError):
                data = data.decode(declared[1].decode()).encode()
        try:
            return decode(data, self.encoding)
        except UnknownEncoding as error:
            if b"\0" in data:
                raise
            error.args = (f"{name}: {error}",)
            self.undecoded = self.undecoded or error
            # A stray letter in someone else's notes is no reason to refuse their map.
            return plain_text(data.decode(errors="replace"))

    @abstractmethod
    def check(self) -> None:
        """Refuse it if any part is damaged, even one that is not wanted."""

    @abstractmethod
    def size(self, name: Name) -> int: ...

    @abstractmethod
    def open(self, name: Name) -> AbstractContextManager[IO[bytes]]: ...


class _Folder(ImportSource):
    def __init__(self, folder: Path) -> None:
        self._folder, names = folder.resolve(), list[Name]()
        for count, (inside, folders, files) in enumerate(os.walk(self._folder)):
            folders[:] = [name for name in folders if not _hidden(name)]
            within = Name(*Path(inside).relative_to(self._folder).parts)
            names += [within / name for name in files]
            if count + len(names) > _MOST_FILES:
                raise NappyError(f"it holds over {_MOST_FILES:,} files; choose the map's own folder")
        super().__init__(names)

    def check(self) -> None:
        """A folder keeps no checksums."""

    def size(self, name: Name) -> int:
        return self._file(name).stat().st_size

    def open(self, name: Name) -> IO[bytes]:
        return self._file(name).open("rb")

    def _file(self, name: Name) -> Path:
        path = Path(os.path.realpath(self._folder / name))
        if not path.is_relative_to(self._folder):
            raise NappyError("it is a link that leads outside the folder")
        if not path.is_file():
            raise NappyError("it is not an ordinary file")
        return path


class _Archive(ImportSource):
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, members = archive, archive.infolist()
        if len(members) > _MOST_FILES:
            raise NappyError(f"the archive is past the limit of {_MOST_FILES:,} files")
        if sum(member.file_size for member in members) > MOST_BYTES:
            raise NappyError(f"the archive is past {_LIMIT}")
        for member in members:
            if escapes(member.filename):
                raise NappyError(f"the path {member.filename!r:.80} leads outside the archive")
            if member.flag_bits & 1:
                raise NappyError("the archive has a password; unpack it, and import the folder")
            # Only these two can be unpacked a little at a time.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise NappyError("the archive is packed in an unusual way; unpack it, and import the folder")
        paths = {member.filename.replace("\\", "/"): member for member in members}
        self._members = {Name(path): member for path, member in paths.items() if not path.endswith("/")}
        super().__init__(list(self._members))

    def check(self) -> None:
        for member in self._archive.infolist():
            # Left to itself, zipfile would stop quietly at the size that the header gives.
            unbounded, left = copy.copy(member), member.file_size
            unbounded.file_size += 2 * _CHUNK
            with naming(f"{member.filename!r:.80}"), self._unpacking(unbounded) as file:
                start = chunk = file.read(_CHUNK)
                while chunk and (left := left - len(chunk)) >= 0:
                    chunk = file.read(_CHUNK)
                if left:
                    raise NappyError(f"the archive gives a false size for it, so it may be past {_LIMIT}")
                if stat.S_ISLNK(member.external_attr >> 16):
                    target = posixpath.join(posixpath.dirname(member.filename), start.decode("latin-1"))
                    if escapes(posixpath.normpath(target)):
                        raise NappyError("it is a link that leads outside the archive")

    def size(self, name: Name) -> int:
        return self._members[name].file_size

    def open(self, name: Name) -> AbstractContextManager[IO[bytes]]:
        return self._unpacking(self._members[name])

    @contextmanager
    def _unpacking(self, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        try:
            with self._archive.open(member) as file:
                yield file
        except (*_DAMAGE, OSError) as error:
            raise NappyError("the archive is damaged; download or copy it again") from error


@contextmanager
def open_source(path: Path) -> Iterator[ImportSource]:
    """The main file of an unpacked map stands for its folder."""
    if stat.S_ISDIR(path.stat().st_mode):
        yield _Folder(path)
    elif path.name.casefold() in _KEY_FILES:
        yield _Folder(path.parent)
    elif not path.is_file():
        raise NappyError("it is not an ordinary file")
    else:
        try:
            archive = zipfile.ZipFile(path)
        except _DAMAGE as error:
            raise NappyError("this is not a folder, a zip or a .vmod, or the archive is damaged") from error
        with archive:
            yield _Archive(archive)


def escapes(path: str) -> bool:
    return bool(re.match(r"[/\\]|[A-Za-z]:", path)) or ".." in re.split(r"[/\\]", path)


def _hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"
