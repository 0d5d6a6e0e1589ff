"""The fronts, powers and types of unit, and the ways that players spell them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from nappy.engine.words import listed, suggestion
from nappy.errors import NappyError

_SMALL_WORDS = frozenset(("a", "an", "the", "of", "on", "by", "or", "over", "against"))


@lru_cache(maxsize=4096)
def normalised(text: str) -> str:
    """What is left of a name without its case, dashes, plurals, small words and the order of the rest."""
    words = re.findall(r"[^\W_]+", text.casefold().replace(".", ""))
    return " ".join(sorted(re.sub(r"(?<=..)s$", "", word) for word in words if word not in _SMALL_WORDS))


class Spellings:
    def __init__(self, noun: str, spellings: Mapping[str, Iterable[str]]) -> None:
        self._noun, self.all = noun, tuple(spellings)
        others = {normalised(other): name for name in spellings for other in spellings[name]}
        self._meant = others | {normalised(name): name for name in spellings}

    def find(self, text: str) -> str | None:
        return self._meant.get(normalised(text))

    def called(self, text: str) -> str:
        if (name := self.find(text)) is None:
            raise NappyError(f"{text!r} is not {self._noun}{suggestion(text, self.all, most=24)}")
        return name


def spelt(spellings: str) -> list[str]:
    return spellings.split(", ")


THEATRES = {
    "europe": ("western", "eastern", "mediterranean"),
    "pacific": ("pacific", "asian", "southeast-asian"),
}
THEATRE_OF = {front: theatre for theatre, fronts in THEATRES.items() for front in fronts}
MAP_TITLES = {"europe": "Map of Europe", "pacific": "Map of the Pacific"}
THEATRE_NAMES = Spellings("a theatre", {"europe": spelt("european, eto"), "pacific": spelt("asia, pto")})

_FRONTS = {
    "western": "western, west, w",
    "eastern": "eastern, east, e",
    "mediterranean": "mediterranean, med, m",
    "pacific": "pacific, pac",
    "asian": "asian, asia",
    "southeast-asian": "southeast asian, southeast asia, south east asian, south east asia, se asian, "
    "se asia, southeast, south east, se, southeastasian",
}
FRONTS = Spellings(
    "a front",
    {front: [word + tail for word in spelt(_FRONTS[front]) for tail in ("", " front")] for front in _FRONTS},
)

POWERS = {
    "Germany": spelt("german, ger"),
    "Italy": spelt("italian, ita"),
    "Japan": spelt("japanese, jpn"),
    "Britain": spelt("british, great britain, united kingdom, uk, gb, england, commonwealth"),
    "France": spelt("french, fra"),
    "United States": spelt("us, usa, america, american, united states of america"),
    "Russia": spelt("russian, rus, ussr, soviet, soviet union"),
    "China": spelt("chinese, nationalist china"),
}
AXIS = ("Germany", "Italy", "Japan")
HOME_THEATRES = {"Germany": "europe", "Italy": "europe", "Japan": "pacific", "China": "pacific"}
"""For the powers that fight in one theatre only."""
MINOR_SPELLINGS = {
    "Rumania": spelt("rumanian, romania, romanian"),
    "Hungary": spelt("hungarian"),
    "Bulgaria": spelt("bulgarian"),
    "Finland": spelt("finnish, finn"),
    "Thailand": spelt("thai, siam"),
    "Australia": spelt("australian"),
    "Canada": spelt("canadian"),
    "India": spelt("indian"),
    "South Africa": spelt("south african"),
    "Poland": spelt("polish, pole"),
    "Vichy France": spelt("vichy, vichy french"),
    "Free France": spelt("free french"),
    "Communist China": spelt("communist chinese, chinese communist"),
    "Belgium": spelt("belgian"),
    "Netherlands": spelt("dutch, holland"),
    "Denmark": spelt("danish"),
    "Norway": spelt("norwegian"),
    "Sweden": spelt("swedish"),
    "Ireland": spelt("irish"),
    "Spain": spelt("spanish"),
    "Portugal": spelt("portuguese"),
    "Yugoslavia": spelt("yugoslav, yugoslavian"),
    "Greece": spelt("greek"),
    "Turkey": spelt("turkish"),
    "Ukraine": spelt("ukrainian"),
    "Iraq": spelt("iraqi"),
    "Persia": spelt("persian, iran"),
    "Philippines": spelt("filipino"),
    "New Zealand": spelt("nz"),
}
PARTISANS = "Partisans"
"""The nation of those whose country is not given."""

TYPES = Spellings(
    "a type of unit",
    {
        "ground": spelt(
            "infantry, inf, armour, armor, arm, armoured, armored, panzer, tank, mechanized, mechanised, "
            "mech, marine, commando, partisan, replacement, land"
        ),
        "airborne": spelt("para, paratroop, paratrooper, parachute"),
        "air": spelt("army air, aaf, af, aircraft, fighter, bomber, strategic bomber, jet, air transport"),
        "naval": spelt(
            "navy, fleet, ship, task force, tf, carrier, fast carrier, cv, cvl, cve, battleship, bb, "
            "cruiser, ca, destroyer, dd, transport"
        ),
        "submarine": spelt("sub, u-boat, uboat"),
        "carrier-air": spelt("naval air, nas, naval air squadron, carrier aircraft"),
    },
)
ON_FOOT = ("ground", "airborne")
AIR_AND_CARRIERS = ("air", "carrier-air", "naval")


def front_title(front: str) -> str:
    return front.replace("-", " ").title()


def on_fronts(fronts: Sequence[str], last: str = "and") -> str:
    """Such as "the Eastern and Western fronts"."""
    plural = "s" * (len(fronts) > 1 and last == "and")
    return f"the {listed([front_title(front) for front in fronts], last)} front{plural}"
