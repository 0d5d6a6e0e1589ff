"""The kinds of counter, and the figures printed on them."""

import re

from nappy.engine.words import choose, keyword

GROUND = {
    "infantry": "infantry",
    "motorized-infantry": "mechanized",
    "mechanized-infantry": "mechanized",
    "armored": "armour",
    "tank": "armour",
    "cavalry": "cavalry",
    "mechanized-cavalry": "cavalry",
    "paratroop": "soldier",
    "marine": "soldier",
    "artillery": "artillery",
}
AIR = {
    "fighter": "fighter",
    "point-defence-fighter": "fighter",
    "jet": "jet",
    "bomber": "bomber",
    "dive-bomber": "bomber",
    "heavy-bomber": "bomber",
    "naval-air": "fighter",
    "balloon": "balloon",
}
NAVAL = {"surface": "battleship", "carrier": "carrier", "submarine": "submarine", "transport": "transport"}
FORTS = {"fort": "fort", "fort-complex": "fort"}
SYMBOLS = GROUND | AIR | NAVAL | FORTS | {"leader": "leader"}
INTERCEPTORS = ("fighter", "point-defence-fighter", "jet")
SIZES = ("division", "brigade", "regiment")

_SPELLINGS = {
    "armor": "armored",
    "armour": "armored",
    "armoured": "armored",
    "motorized": "motorized-infantry",
    "mechanized": "mechanized-infantry",
    "battleship": "surface",
    "naval-surface": "surface",
    "naval-carrier": "carrier",
    "jet-fighter": "jet",
    "point-defense-fighter": "point-defence-fighter",
}
_SHORT_SIZES = {"div": "division", "bde": "brigade", "rgt": "regiment", "regt": "regiment"}
_FIGURE = r"(\d{1,2}|\([-+]?\d{1,2}\))"


def kind_called(words: str) -> str:
    plain = re.sub(f"-(unit|{'|'.join(SIZES)})s?$", "", keyword(words)).replace("ised", "ized")
    return choose(plain, SYMBOLS, "kind of unit", _SPELLINGS)


def size_in(words: str) -> str:
    sizes = (_SHORT_SIZES.get(word, word) for word in re.findall("[a-z]+", words.casefold()))
    return next((size for size in sizes if size in SIZES), "")


def tidied(values: str) -> str:
    return re.sub("[–—−]", "-", "".join(values.split()))


def is_date(values: str) -> bool:
    """A spreadsheet turns 6-4-2 into 2002-06-04 or 06/04/02, and which figure was which is lost."""
    return bool(re.search(r"\d{4}|\b0\d", values))


def range_in(values: str) -> int | None:
    """An air unit's third figure."""
    match = re.fullmatch("-".join(3 * [_FIGURE]), tidied(values))
    return abs(int(match[3].strip("()"))) if match else None


def noun(kind: str, size: str = "") -> str:
    words = kind.replace("-", " ")
    return f"{words} {size or 'unit' * (kind in ('surface', 'naval-air'))}".strip()
