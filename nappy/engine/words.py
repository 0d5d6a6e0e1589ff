"""Words and lengths as people type and read them."""

import difflib
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from nappy.errors import NappyError

CM = 2.54
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")
_NUMBERED = re.compile(r"(.+) (\d{1,9})")
_LENGTH = re.compile(
    r"""([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?)\s*("|''|″|”|in\.?|inch|inches|cm)?"""
)


def keyword(text: str) -> str:
    """'Supply Train' and 'supply_train' are both 'supply-train'."""
    return re.sub(r"[\s_\-–]+", "-", text.strip().casefold())


def without_controls(text: str) -> str:
    """Without colour codes or control characters, which would drive a terminal. White space stays."""
    return _CONTROLS.sub("", text)


def spoken(word: str) -> str:
    return word.replace("-", " ")


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals of a name alone."""
    return words[:1].upper() + words[1:]


def figure(number: int) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return "+" * (number > 0) + figure(number)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + (
        "" if number == 1 or noun.endswith("s") else "es" if noun.endswith("x") else "s"
    )


def listed(items: Sequence[str], last: str = "and", most: int | None = None) -> str:
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return "".join(items) if len(items) < 2 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def numbered(names: Iterable[str]) -> str:
    """Names that differ only in a last number share their stem: Corps 1, 2 and 5; Fleet 3."""
    return "; ".join(f"{stem} {listed(numbers)}".strip() for stem, numbers in _series(names))


def stem_and_number(name: str) -> tuple[str, int]:
    """The number is 0 if the name does not end in one."""
    stem, _, tail = name.rpartition(" ")
    return (stem, int(tail)) if tail.isdecimal() and len(tail) < 6 else (name, 0)


def next_number(stem: str, names: Iterable[str]) -> int:
    """The one after the highest that follows this stem in any of the names."""
    return 1 + max((number for own, number in map(stem_and_number, names) if own == stem), default=0)


def few(names: Sequence[str], most: int = 4) -> str:
    """As `numbered`, but short however many there are: Corps 1–9; Fleet 3; and 12 more."""
    series = _series(names)
    # Three names with little in common read better in full.
    if len(series) == len(names) or 1 < len(series) < len(names) <= 3:
        return listed(names, most=most)
    shown = series[:most] if len(series) > most + 1 else series
    phrases = [f"{stem} {_span(numbers) or listed(numbers, most=most)}".strip() for stem, numbers in shown]
    rest = sum(len(numbers) for _, numbers in series[len(shown) :])
    return "; ".join(phrases) + (f"; and {rest} more" if rest else "")


def _series(names: Iterable[str]) -> list[tuple[str, list[str]]]:
    """Each stem with its numbers. A name with no number stands alone, with a blank for one."""
    found: dict[str | int, tuple[str, list[str]]] = {}
    for index, name in enumerate(names):
        if match := _NUMBERED.fullmatch(name):
            found.setdefault(match[1], (match[1], []))[1].append(match[2])
        else:
            found[index] = name, [""]
    return list(found.values())


def _span(numbers: Sequence[str]) -> str:
    """Only for three or more with no gap."""
    if len(numbers) < 3:
        return ""
    run = sorted(numbers, key=int)
    return f"{run[0]}–{run[-1]}" if all(int(b) - int(a) == 1 for a, b in pairwise(run)) else ""


def suggestion(word: str, known: Iterable[str], most: int = 12) -> str:
    """The tail of a complaint about an unknown word: its near miss, or else the choices if they are few."""
    choices = {choice.casefold(): choice for choice in known}
    if near := difflib.get_close_matches(word.casefold(), choices, n=1, cutoff=0.7):
        return f"; did you mean {choices[near[0]]!r}?"
    return f"; use {listed(list(choices.values()), 'or')}" if 0 < len(choices) <= most else ""


def choose(text: str, choices: Iterable[str], noun: str, spellings: Mapping[str, str] | None = None) -> str:
    """The choice that was meant, whatever the case, and allowing a plural or another of its `spellings`."""
    known = {keyword(choice): choice for choice in choices}
    word = keyword(text).rstrip(".")
    for guess in (keyword(text), word, word.removesuffix("s")):
        for meant in (guess, keyword((spellings or {}).get(guess, guess))):
            if meant in known:
                return known[meant]
    if not word:
        raise NappyError(f"no {noun} is given{suggestion('', known.values())}")
    raise NappyError(f"{text!r} is not a {noun}{suggestion(text, known.values())}")


def inches(text: str, metric: bool = False) -> float:
    """A length such as 12.5, 12,5, 12", 12 in or 30 cm. A bare number is centimetres if `metric`."""
    match = _LENGTH.fullmatch(text.strip().casefold().replace("−", "-"))
    if not match or not math.isfinite(value := float(match[1].replace(",", "."))):
        raise NappyError(f"{text!r} is not a number")
    return value / CM if match[2] == "cm" or (metric and not match[2]) else value


def length(value: float, metric: bool = False, decimals: int = 1) -> str:
    return f"{value * CM:z.{decimals}f} cm" if metric else f'{value:z.{decimals}f}"'


def lengths_apart(value: float, limit: float, metric: bool = False, leeway: float = 0) -> tuple[str, str]:
    """Both in words, with more decimals where rounding would hide that the value is over the limit."""
    for decimals in (1, 2, 3):
        words = length(value, metric, decimals), length(limit, metric, decimals)
        if value <= limit + leeway or words[0] != words[1]:
            break
    return words


def coordinates(at: Sequence[float], metric: bool = False) -> str:
    return f"{length(at[0], metric)} E, {length(at[1], metric)} N"
