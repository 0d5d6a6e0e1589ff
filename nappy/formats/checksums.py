"""Marks a print with its own checksum, so that Nappy can tell one that it made, and nobody has changed."""

import hashlib
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

from nappy.formats.files import read_file


def _png_chunk(kind: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


_HTML = b"</html>", lambda mark: b"<!-- %b -->\n" % mark
_FORMS: dict[str, tuple[bytes, Callable[[bytes], bytes]]] = {
    # For each ending: what the mark goes in front of, and how it is written so that readers pass over it.
    ".pdf": (b"startxref", lambda mark: b"%%%b\n" % mark),
    ".html": _HTML,
    ".htm": _HTML,
    ".png": (_png_chunk(b"IEND"), lambda mark: _png_chunk(b"tEXt", b"Comment\0" + mark)),
}


def with_checksum(data: bytes, ending: str) -> bytes:
    """A roster is left as it is: people edit those, so none counts as a print."""
    if ending not in _FORMS:
        return data
    anchor, written = _FORMS[ending]
    head, _, tail = data.rpartition(anchor)
    return head + written(f"Nappy print {hashlib.sha256(data).hexdigest()}".encode()) + anchor + tail


def is_own_print(path: Path) -> bool:
    if (ending := path.suffix.lower()) not in _FORMS:
        return False
    data, (anchor, _) = read_file(path), _FORMS[ending]
    head, _, tail = data.rpartition(anchor)
    mark = len(with_checksum(anchor, ending)) - len(anchor)
    return with_checksum(head[:-mark] + anchor + tail, ending) == data
