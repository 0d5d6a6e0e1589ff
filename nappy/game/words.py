"""Words as people type and read them."""

import difflib
import re
from collections.abc import Iterable, Sequence


def keyword(text: str) -> str:
    """'Supply Train' and 'supply_train' are both 'supply-train'."""
    return re.sub(r"[\s_\-–]+", "-", text.strip().casefold())


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def listed(items: Sequence[str], last: str = "and", most: int | None = None) -> str:
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return "".join(items) if len(items) < 2 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def suggestion(word: str, known: Iterable[str], most: int = 12) -> str:
    """The tail of a complaint about an unknown word: its near miss, or else the choices if they are few."""
    choices = {choice.casefold(): choice for choice in known}
    if near := difflib.get_close_matches(word.casefold(), choices, n=1, cutoff=0.7):
        return f"; did you mean {choices[near[0]]!r}?"
    return f"; use {listed(list(choices.values()), 'or')}" if 0 < len(choices) <= most else ""
