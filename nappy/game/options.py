"""A game's options are the fields of one struct. Their labels and limits are written on the fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec

from nappy.errors import NappyError, naming
from nappy.game.words import inches, keyword, suggestion

T = TypeVar("T", bound=msgspec.Struct)

_ANSWERS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


@dataclass(frozen=True)
class About:
    section: str
    label: str
    unit: str = ""
    least: float = 0
    most: float = 1000
    setting: bool = False
    """A figure of the base game that the source leaves out, to be checked against the rulebook."""


@dataclass(frozen=True)
class Option:
    field: str
    about: About
    kind: type
    """bool, int, float, str, or tuple for a list of words."""
    instead: str | None
    """A word that may stand in place of the number, such as "unlimited"."""

    @property
    def name(self) -> str:
        return keyword(self.field)

    def read(self, value: object) -> object:
        """The value from a file or a command line, checked."""
        if self.kind is tuple:
            words = value if isinstance(value, list | tuple) else str(value).split(",")
            return tuple(word for item in words if (word := str(item).strip()))
        text = str(value).strip()
        if self.kind is str:
            return text
        if self.kind is bool:
            if text.casefold() not in _ANSWERS:
                raise NappyError(f"must be yes or no, not {text!r}")
            return _ANSWERS[text.casefold()]
        if text.casefold() == self.instead:
            return self.instead
        number = inches(text)
        if not self.about.least <= number <= self.about.most or (self.kind is int and number % 1):
            noun = "a whole number" if self.kind is int else "a number"
            raise NappyError(f"must be {noun} from {self.about.least:g} to {self.about.most:g}, not {text}")
        return self.kind(number)


def options_of(struct: type[msgspec.Struct]) -> dict[str, Option]:
    hints = get_type_hints(struct, include_extras=True)
    options = (_option(field, hint) for field, hint in hints.items() if get_origin(hint) is Annotated)
    return {option.name: option for option in options}


def _option(field: str, hint: Any) -> Option:
    kind, about = get_args(hint)
    match get_args(kind):
        case (number, word) if get_origin(word) is Literal:
            return Option(field, about, number, get_args(word)[0])
    return Option(field, about, get_origin(kind) or kind, None)


def with_changes(options: T, changes: Mapping[str, object]) -> T:
    known = options_of(type(options))
    fields = msgspec.structs.asdict(options)
    for name, value in changes.items():
        if (option := known.get(keyword(name))) is None:
            raise NappyError(f"there is no option {name!r}{suggestion(name, known)}")
        with naming(f"option {option.name}"):
            fields[option.field] = option.read(value)
    return type(options)(**fields)


def spelled(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case tuple():
            return ", ".join(value)
    return str(value)
