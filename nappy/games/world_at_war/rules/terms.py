"""The words of an op's line, each with the part that it plays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from nappy.engine.board import AreaBoard
from nappy.engine.words import suggestion
from nappy.games.world_at_war.rules.names import FRONTS, MAP_TITLES, TYPES, Spellings, normalised
from nappy.games.world_at_war.rules.op_table import OP_NAMES
from nappy.games.world_at_war.rules.ops import KnownUnits
from nappy.games.world_at_war.rules.position import WorldAtWarPosition, town_called
from nappy.games.world_at_war.rules.state import MOST_FACTORS

Role = Literal[
    "power",
    "op",
    "front",
    "hex",
    "type",
    "unit",
    "isolated",
    "redeployment",
    "clause",
    "map",
    "attack",
    "unknown",
]

_FACTORS = r"(?P<factors>\d{1,6})(?:-\d{1,2})?(?![\d-])"
"""A counter's 4-6 is 4 factors."""
_NAMED = re.compile(
    rf'(?:"(?P<quoted>(?:[^"]|"")*)"\s*=?|(?P<bare>[^\s,;"=]+)\s*=)\s*(?:{_FACTORS}(?:/(?P<whole>\d{{1,6}}))?)?'
)
_FOR_OP = re.compile(r"for op (\d{1,4})")
_NUMBER = re.compile(rf"(?:(?P<copies>[1-9]\d?)[x×*])?{_FACTORS}")
_WORD = re.compile(r"[^\s,;:+]+")
_LABEL = re.compile(r"([A-Za-z])\1?\d{1,3}")
_LONGEST_PHRASE = 12
_KEYWORDS: dict[str, tuple[Role, str]] = {
    **dict.fromkeys(("isolated", "iso"), ("isolated", "")),
    **dict.fromkeys(("redeployment", "redeploy", "redeploying"), ("redeployment", "")),
    **dict.fromkeys(("to", "at"), ("clause", "to")),
    **dict.fromkeys(("from", "out of"), ("clause", "from")),
    **{word: ("clause", word) for word in ("in", "for", "and")},
    **{title.casefold(): ("map", theatre) for theatre, title in MAP_TITLES.items()},
    **dict.fromkeys(("credit", "credited"), ("clause", "credit")),
    "alone": ("attack", "0"),
}
_COMMON_WORDS = "attack", "exploit", "east", "west", "isolated", "credit"
_FILLERS = tuple(map(normalised, ("plus", "with", "then", "factors", "phase", "the")))


@dataclass(frozen=True)
class Term:
    role: Role
    value: str
    """As the rules spell it; for an unknown word, the complaint."""
    start: int
    end: int
    factors: int | None = None
    copies: int = 1
    whole: int | None = None


def quoted(name: str) -> str:
    return name if re.fullmatch(r"#\d+", name) else '"' + re.sub('["“”]', '""', name) + '"'


def terms_of(
    text: str, position: WorldAtWarPosition, known: KnownUnits, other: AreaBoard | None = None
) -> list[Term]:
    """A town may be on the `other` map."""
    terms = list(_TermReader(re.sub("[“”]", '"', text), position, known, other).terms())
    if {term.value for term in terms if term.role == "op"} == {"ground-attack", "ground-support"}:
        # In "attack 3 3 support 9" the support is the attack's air.
        return [replace(t, role="type", value="air") if t.value == "ground-support" else t for t in terms]
    return terms


class _TermReader:
    def __init__(
        self, text: str, position: WorldAtWarPosition, known: KnownUnits, other: AreaBoard | None
    ) -> None:
        self._text, self._position = text, position
        self._maps = [board.area_map for board in (position.board, other) if board]
        self._names = {name for _, name in known}
        nations = position.alliances.nations
        self._tables: dict[Role, Spellings] = {
            "power": nations,
            "op": OP_NAMES,
            "front": FRONTS,
            "type": TYPES,
        }

    def terms(self) -> Iterator[Term]:
        at = 0
        while word := _WORD.search(self._text, at):
            start = word.start()
            term = self._named(start) or self._phrase(start) or self._number(start)
            if term or normalised(word[0]) not in _FILLERS:
                yield (term := term or self._unknown_word(word))
            at = term.end if term else word.end()

    def _named(self, start: int) -> Term | None:
        if match := _NAMED.match(self._text, start):
            name = match["bare"] or match["quoted"].replace('""', '"')
            factors, whole = (int(digits) if digits else None for digits in match.group("factors", "whole"))
            return Term("unit", " ".join(name.split()), start, match.end(), factors, whole=whole)
        return None

    def _number(self, start: int) -> Term | None:
        match = _NUMBER.match(self._text, start)
        if match and not re.match(r"[./]\d", self._text[match.end() :]):
            return Term("unit", "", start, match.end(), int(match["factors"]), int(match["copies"] or 1))
        return None

    def _phrase(self, start: int) -> Term | None:
        """The longest run of words from here that means something. 3 is a unit, but 0103 may be a hex."""
        ends = [word.end() for word in islice(_WORD.finditer(self._text, start), _LONGEST_PHRASE)]
        for end in reversed(ends):
            words = " ".join(self._text[start:end].split())
            if not re.search('[,;:+="]', words) and (meaning := self._meaning(words)):
                return Term(*meaning, start, end)
        return None

    def _meaning(self, words: str) -> tuple[Role, str] | None:
        plain = words.casefold()
        if plain in _KEYWORDS:
            return _KEYWORDS[plain]
        if match := _FOR_OP.fullmatch(plain):
            return "attack", match[1]
        for role, table in self._tables.items():
            if name := table.find(words):
                return role, name
        if plain.isdecimal() and len(plain) <= len(str(MOST_FACTORS)):
            return None
        if plain in self._names:
            return "unit", words
        for area_map in self._maps:
            if town := town_called(area_map, words):
                return "hex", town.title
        if area := self._position.area_map.called(words):
            return "hex", area.name
        # It may be on the other map.
        return ("hex", words.upper()) if _LABEL.fullmatch(words) else None

    def _unknown_word(self, word: re.Match[str]) -> Term:
        places = (area.place for area_map in self._maps for area in area_map.areas if area.place)
        usual = *_COMMON_WORDS, *OP_NAMES.all, *FRONTS.all, *TYPES.all
        hint = suggestion(word[0], (*usual, *self._tables["power"].all, *places))
        hint = hint or '; a new unit\'s name goes in quotes, as in "1 Pz" 4'
        return Term("unknown", f"{word[0]!r} is no power, front, op, unit or hex{hint}", *word.span())
