"""Orders: the only way a game changes, whether they come from the window, a file or a program."""

import re
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from nappy.errors import NappyError


def within(field: str, number: int, least: int, most: int) -> int:
    """An order's number, checked."""
    if not least <= number <= most:
        raise NappyError(f'"{field}" must be from {least:,} to {most:,}')
    return number


def _dashed(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Order(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="order", tag=_dashed):
    """In a file, an order goes by its class's name: `CheckSupply` is "check-supply"."""

    overrule: bool = False

    @classmethod
    def word(cls) -> str:
        return _dashed(cls.__name__)

    def overruled(self) -> Self:
        return replace(self, overrule=True)

    def carry_out(self, tx: Any) -> None:
        """Change the draft. Raise NappyError if the order makes no sense; `forbid` it if it breaks a rule."""
        raise NotImplementedError


class Rewind(Order, frozen=True, kw_only=True):
    """Moves through the history instead of adding to it, so the game itself carries it out."""


class Undo(Rewind, frozen=True, kw_only=True):
    pass


class Redo(Rewind, frozen=True, kw_only=True):
    pass


class GoBack(Rewind, frozen=True, kw_only=True):
    """Undo as far as the end of that turn."""

    turn: int
