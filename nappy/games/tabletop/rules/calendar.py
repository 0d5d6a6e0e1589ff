"""The date of each turn."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from nappy.errors import NappyError, naming

# Not the C library's names, which change with the computer's language.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_DAY = timedelta(days=1)
_UNITS = {"min": timedelta(minutes=1), "hour": timedelta(hours=1), "day": _DAY, "week": 7 * _DAY}
_LONGEST_TURN = 52 * _UNITS["week"]
_TIME = r"(?:(?:,? (?:at )?|t)(?P<hour>\d\d?)[:.](?P<minute>\d\d) ?(?P<half>am|pm)?)?"
_DATES = (
    r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th)? (?P<month>[a-z]{3,9})\.?,? (?P<year>\d{3,4})",
    r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{3,4})",
)


@dataclass(frozen=True)
class Calendar:
    start: datetime
    step: timedelta
    turns_a_day: int
    """After so many, the next turn is at the starting hour of the next day. 0 is round the clock."""
    turns_since_dawn: int
    """Those of the first day that are over at the `start`."""

    def day_and_turn(self, turn: int) -> tuple[int, int]:
        """How many nights have passed by this turn, and how many turns since the last."""
        gone = turn - 1 + self.turns_since_dawn
        return divmod(gone, self.turns_a_day) if self.turns_a_day else (0, gone)

    def date_of(self, turn: int) -> str:
        days, turns = self.day_and_turn(turn)
        try:
            when = self.start + days * _DAY + (turns - self.turns_since_dawn) * self.step
        except OverflowError:
            return ""
        timed = self.step % _DAY or when.hour or when.minute
        return f"{when.day} {_MONTHS[when.month - 1]} {when.year:03}" + (f", {when:%H:%M}" if timed else "")


@lru_cache(maxsize=8)
def read_calendar(start: str, turn_length: str, turns_a_day: int, turns_since_dawn: int) -> Calendar | None:
    """From the options of those names. None if there is no start."""
    with naming("option turn-length"):
        step = _length(turn_length)
    if turns_a_day * step > _DAY:
        raise NappyError(f"option turns-a-day: {turns_a_day} turns of {turn_length} are more than a day")
    if 0 < turns_a_day <= turns_since_dawn:
        raise NappyError(f"option turns-since-dawn: must be less than turns-a-day, which is {turns_a_day}")
    with naming("option start"):
        return Calendar(_moment(start), step, turns_a_day, turns_since_dawn) if start else None


def _length(text: str) -> timedelta:
    match = re.fullmatch(r"(\d{1,6}(?:\.\d+)?|an?|one)? ?(min|hour|day|week)(?:(?<=min)ute)?s?", _tidy(text))
    if not match:
        raise NappyError(f"cannot read {text!r}; write it like 20 minutes, 2 hours, 1 day or 2 weeks")
    step = (float(match[1]) if match[1] and match[1][0].isdigit() else 1) * _UNITS[match[2]]
    if not step or step % _UNITS["min"] or step > _LONGEST_TURN:
        raise NappyError(f"must be a whole number of minutes, from 1 minute to 52 weeks, not {text}")
    return step


def _moment(text: str) -> datetime:
    match = next(filter(None, (re.fullmatch(date + _TIME, _tidy(text)) for date in _DATES)), None)
    if not match:
        raise NappyError(f"cannot read {text!r}; write it like 15 June 1815, or 15 June 1815 06:00")
    named = (number for number, name in enumerate(_MONTHS, 1) if name.casefold().startswith(match["month"]))
    month = int(match["month"]) if match["month"].isdigit() else next(named, 0)
    hour = int(match["hour"] or 0)
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] == "pm") if 1 <= hour <= 12 else -1
    with suppress(ValueError):
        return datetime(int(match["year"]), month, int(match["day"]), hour, int(match["minute"] or 0))
    raise NappyError(f"there is no such day or time as {text!r}")


def _tidy(text: str) -> str:
    return " ".join(text.casefold().split())
