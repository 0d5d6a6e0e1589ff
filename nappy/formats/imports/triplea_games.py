"""A TripleA game file: its territories, and who holds what when the game begins."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from nappy.areas.borders import Link
from nappy.areas.tiling import MOST_AREAS
from nappy.errors import NappyError, naming
from nappy.formats.imports.markup import flag_of, number_of, read_xml, text_of

_NOBODY = "Neutral"
"""What TripleA calls the side of a unit that has no owner."""
_TAGS = {
    *("game", "info", "territory", "connection", "player", "territoryowner", "unitplacement"),
    *("attachment", "option", "variable", "element"),
}
_MOST_REPEATS = 10 * MOST_AREAS


def _kind_of(tag: str) -> str | None:
    kind = _respelt(tag)
    return kind if kind in _TAGS else None


def _respelt(word: str) -> str:
    return word.casefold().replace("attatch", "attach")


class GameFile:
    def __init__(self, text: str) -> None:
        self._root = root = read_xml(text, _kind_of)
        self.name = next((text_of(info, "name") for info in root.iterfind("game/info")), "")
        territories = (each for each in root.iterfind("game/territory") if text_of(each, "name"))
        self.is_water = {text_of(each, "name"): flag_of(each, "water") for each in territories}
        self._repeats = 0

    def links(self) -> list[Link]:
        return [(text_of(link, "t1"), text_of(link, "t2")) for link in self._root.iter("connection")]

    def owners(self) -> dict[str, str]:
        return {text_of(e, "territory"): text_of(e, "owner") for e in self._root.iter("territoryowner")}

    def sides(self) -> list[str]:
        """In the file's order, without the optional players that have nothing on the map."""
        present = dict.fromkeys((*self.owners().values(), *map(_side, self._root.iter("unitplacement"))))
        players = {text_of(each, "name"): flag_of(each, "optional") for each in self._root.iter("player")}
        playing = (name for name, optional in players.items() if name in present or not optional)
        return [side for side in dict.fromkeys((*playing, *present)) if side]

    def notes(self) -> dict[str, dict[str, Any]]:
        notes: dict[str, dict[str, Any]] = defaultdict(dict)
        for territory, option, value in self._options():
            if option == "capital":
                notes[territory]["capital"] = value
            elif re.fullmatch(r"[-+]?[0-9]{1,9}", value):
                notes[territory]["income"] = int(value)
            else:
                raise NappyError(f"{territory}: its production, {value!r:.40}, is not a whole number")
        units: Counter[tuple[str, str, str]] = Counter()
        for unit in self._root.iter("unitplacement"):
            with naming(territory := text_of(unit, "territory")):
                units[territory, _side(unit), text_of(unit, "unittype")] += int(
                    number_of(unit, "quantity", 1)
                )
        for (territory, side, kind), count in units.items():
            if kind and count > 0:
                notes[territory].setdefault("units", []).append({"side": side, "kind": kind, "count": count})
        return {name: {key: value for key, value in own.items() if value} for name, own in notes.items()}

    def _options(self) -> Iterator[tuple[str, str, str]]:
        variables = self._variables()
        for attachment in self._root.iter("attachment"):
            if _respelt(text_of(attachment, "name")) != "territoryattachment":
                continue
            target = text_of(attachment, "attachto") or text_of(attachment, "attatchto")
            for option in attachment.iterfind("option"):
                name = text_of(option, "name").casefold()
                if name in ("production", "productiononly", "capital"):
                    for values in self._rounds(text_of(attachment, "foreach"), variables):
                        yield _filled(target, values), name, _filled(text_of(option, "value"), values)

    def _variables(self) -> dict[str, list[str]]:
        variables: dict[str, list[str]] = {}
        for variable in self._root.iter("variable"):
            values: list[str] = []
            for name in (text_of(element, "name") for element in variable.iterfind("element")):
                values += (more := variables.get(name, [name]))
                self._repeat(len(more))
            variables[f"${text_of(variable, 'name')}$"] = values
        return variables

    def _rounds(self, foreach: str, variables: dict[str, list[str]]) -> Iterator[dict[str, str]]:
        """Lists joined by a colon are gone through in step; those either side of a ^, in every pairing."""
        groups = []
        for group in foreach.split("^", 1) if foreach else ():
            names = list(dict.fromkeys(group.split(":")))
            rows = zip(*(variables.get(name, []) for name in names), strict=False)
            groups.append([dict(zip(names, row, strict=True)) for row in rows])
            self._repeat(len(groups[-1]))
        for pairing in itertools.product(*groups):
            self._repeat(1)
            yield {name.strip("$"): value for row in pairing for name, value in row.items()}

    def _repeat(self, count: int) -> None:
        self._repeats += count
        if self._repeats > _MOST_REPEATS:
            raise NappyError(f"its variables are past the limit of {_MOST_REPEATS:,} values")


def _filled(text: str, values: dict[str, str]) -> str:
    return re.sub("@([^@]*)@", lambda name: values.get(name[1], name[0]), text, count=8)


def _side(unit: Element) -> str:
    return text_of(unit, "owner") or _NOBODY
