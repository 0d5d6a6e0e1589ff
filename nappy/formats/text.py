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
_JSON_CONTROLS = re.compile(
    r"(\\\\)|\\b|\\u001[bB]\[[\d;]*m|\\u00(?i:0[0-8ef]|1[0-9ab]|7f|8[0-46-9a-f]|9[0-9a-f])|[\x7f-\x84\x86-\x9f]"
)
"""Colour codes and control characters as JSON writes them. The group passes over an escaped backslash."""
_NOT_TEXT = "this is not a text file; save it as UTF-8"
_ADVICE = (
    "; save the file as UTF-8, or name its encoding with --encoding, such as "
    "cp1252 (Western), cp1250 (Central European), cp1257 (Baltic) or cp1251 (Cyrillic)"
)


class UnknownEncoding(NappyError):
    """Only the user can say how the file is to be read. The window asks, showing names from `data`."""

    def __init__(self, cause: str, data: bytes) -> None:
        super().__init__(cause + _ADVICE)
        self.data = data

    @property
    def cause(self) -> str:
        """With its place, but without the advice, which is for the command line."""
        return str(self).removesuffix(_ADVICE)


def decode(data: bytes, encoding: str | None = None) -> str:
    """With plain line ends. `encoding` is for a file that has no byte order mark and is not UTF-8.

    One command may read a UTF-8 map and a Windows roster: the name given for one must not garble the other.
    """
    check_encoding(encoding)
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    name = marked or (encoding if encoding and not _is_utf8(data) else "UTF-8")
    try:
        text = data.decode(name)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        if marked:
            raise NappyError(f"line {line}: a letter is damaged; save the file as UTF-8") from error
        if b"\0" not in data:
            raise UnknownEncoding(f"line {line}: the text is not {name}", data) from error
        text = "\0"
    if "\0" in text:
        raise NappyError(_NOT_TEXT) if marked else UnknownEncoding("this is not a text file in UTF-8", data)
    return plain_text(text)


def check_encoding(name: str | None) -> None:
    try:
        "a".encode(name or "utf-8")
    except (LookupError, ValueError) as error:
        raise NappyError(f"there is no encoding {name!r}; give one such as cp1250 or iso-8859-2") from error


def _is_utf8(data: bytes) -> bool:
    return b"\0" not in data and data.decode(errors="ignore").encode() == data


def plain_text(text: str) -> str:
    text = re.sub("\r\r\n|\r\n?", "\n", text)
    # Files joined end to end have a byte order mark at each join.
    return unicodedata.normalize("NFC", text).replace("\n\ufeff", "\n").lstrip("\ufeff").rstrip("\x1a")


def json_without_controls(text: str) -> str:
    return _JSON_CONTROLS.sub(r"\1", text)


def first_control(json_text: str) -> str | None:
    return next((found[0] for found in _JSON_CONTROLS.finditer(json_text) if not found[1]), None)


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
