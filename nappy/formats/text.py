"""Text files as people really save them."""

import codecs
import json
import re
import unicodedata
from typing import Any

from nappy.errors import NappyError

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = "this is not a text file; save it as UTF-8"
# No Western word has four accented letters in a row; nearly every Russian one does, in Windows-1251.
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{4}")
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5\xd0\xd1][\x80-\xbf]")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, Windows-1252 or Windows-1251, with plain line ends."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise NappyError(_NOT_TEXT) from error
        line = data.count(b"\n", 0, error.start) + 1
        raise NappyError(f"line {line}: a letter is in another encoding; save the file as UTF-8") from error
    if "\0" in text:
        raise NappyError(_NOT_TEXT)
    return plain_text(text)


def plain_text(text: str) -> str:
    text = re.sub("\r\r\n|\r\n?", "\n", text)
    # Files joined end to end have a byte order mark at each join.
    return unicodedata.normalize("NFC", text).replace("\n\ufeff", "\n").lstrip("\ufeff").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return marked
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        if _CYRILLIC_WORD.search(data):
            return "cp1251"
        # Partly UTF-8, it would be garbled in any other reading, so it is left to fail.
        if not _UTF8_LETTER.search(data):
            return "cp1252"
    return "utf-8"


def read_json(text: str, finite: bool = False) -> Any:
    """With `finite`, NaN and Infinity are refused."""
    try:
        value = json.loads(text, object_pairs_hook=_object, parse_constant=_refuse if finite else float)
        if "\\ud" in text.lower():
            json.dumps(value, ensure_ascii=False).encode()
        return value
    except UnicodeEncodeError as error:
        raise NappyError(
            f"{error.object[error.start]!r} is half of a character, and cannot be saved"
        ) from error
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        raise NappyError(f"{line}column {error.colno}: not valid JSON ({_cause(error)})") from error
    except (RecursionError, ValueError) as error:
        raise NappyError("the JSON is too deeply nested, or holds too long a number") from error


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 80]
    if not error.doc.strip():
        return "there is nothing in it"
    if re.match(r",\s*[}\]]", before[-1:] + rest):
        return "take out the comma before the closing bracket"
    if rest.startswith(("“", "”", "'")):
        return 'text goes in straight double quotes, like "this"'
    if rest.startswith(("//", "/*", "#", "```")):
        return "it can hold no comments"
    return error.msg


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise NappyError(f"{key!r:.40} is given twice, as {fields[key]!r:.40} and {value!r:.40}")
        fields[key] = value
    return fields


def _refuse(constant: str) -> None:
    raise NappyError(f"{constant} is not a number")
