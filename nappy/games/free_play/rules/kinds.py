"""Tells aircraft and ships from troops by what their kind is called, since any word may be a kind."""

import re
from collections.abc import Iterable

from nappy.engine.words import keyword

_AIR_OR_SEA = re.compile(
    r"\b(air|aircraft|(air|aero|sea|bi|war|float)?plane|jet|fighter|interceptor|(dive)?bomber|helicopter"
    r"|zeppelin|balloon|drone|navy|naval|fleet|flotilla|convoy|transport|carrier|(battle)?cruiser|destroyer"
    r"|(air|battle|flag|gun|steam|troop|war)?ship|(gun|u)?boat|dreadnought|escort|frigate|corvette|sloop"
    r"|brig|galley|galleon|trireme|ironclad|minesweeper|submarine|sub)s?\b"
)
_TROOPS = re.compile(
    r"\b(anti|tank|personnel|infantry|cavalry|artillery|gun|marine|freedom|motor|bren|landing|assault)s?\b"
    r"(?!-(ship|boat|transport|aircraft|helicopter))"
)
"""A tank destroyer and naval infantry are troops, but a landing ship is not."""


def takes_land(kind: str, air_and_sea: Iterable[str]) -> bool:
    if kind in map(keyword, air_and_sea):
        return False
    return bool(_TROOPS.search(kind)) or not _AIR_OR_SEA.search(kind)
