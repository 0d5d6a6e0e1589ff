"""The base game's figures that the article leaves out. Each is asked for once, when first needed."""

import json
import re
from typing import TYPE_CHECKING

from msgspec.structs import replace

from nappy.engine.options import with_changes
from nappy.engine.order import Order
from nappy.engine.words import choose, keyword
from nappy.errors import NappyError, naming
from nappy.games.mason_dixon.rules.kinds import kind_called, noun, range_in, tidied
from nappy.games.mason_dixon.rules.options import City, Options, Price
from nappy.games.mason_dixon.rules.state import SIDES

if TYPE_CHECKING:
    from nappy.games.mason_dixon.rules.transaction import AmericaDraft

REPAIR = "repair"
# Each with what it is, and how it is written.
_FIGURES = {
    "city-points": ("the victory points of {of}", "a number"),
    "price": ("the cost and time of {of}", "RP, months"),
    "heavy-bomber": ("the heavy bomber's values", "three figures, with dashes between"),
    "victory-levels": ("the victory levels (18.3)", "from the CSA's best to the USA's, with commas between"),
    "shock-limit": ("the Shock level at which the {of} loses (18.6)", "a number"),
    "exhaustion-limit": ("the Economy level at which the {of} is exhausted", "a number"),
}


def _in_words(figure: str, of: str) -> str:
    if figure == "price":
        of = "a naval repair" if of == REPAIR else f"a {noun(of)}"
    return _FIGURES[figure][0].format(of=of)


class Unknown(NappyError):
    def __init__(self, figure: str, of: str = "") -> None:
        self.figure, self.of = figure, of
        self.what, self.form = _in_words(figure, of), _FIGURES[figure][1]
        order = {"order": "set-figure", "figure": figure, **({"of": of} if of else {}), "value": "..."}
        super().__init__(
            f"Nappy needs {self.what} from your rulebook. Before this order, give "
            f"{json.dumps(order, ensure_ascii=False)}, where the value is: {self.form}"
        )


def city_points(options: Options, city: str) -> int:
    for row in options.cities:
        if keyword(row.city) == keyword(city):
            return row.points
    raise Unknown("city-points", city)


def price(options: Options, kind: str) -> Price:
    for row in options.prices:
        if priced(row.kind) == kind:
            return row
    raise Unknown("price", kind)


def priced(words: str) -> str:
    return REPAIR if keyword(words) == REPAIR else kind_called(words)


def limit(options: Options, figure: str, side: str) -> int | None:
    value = getattr(options, f"{side.lower()}_{figure.replace('-', '_')}")
    return value if isinstance(value, int) else None


def check(options: Options) -> None:
    with naming("prices"):
        for row in options.prices:
            priced(row.kind)
    if options.heavy_bomber and range_in(options.heavy_bomber) is None:
        raise NappyError("write the heavy bomber's values as three figures with dashes, as in (1)-(6)-7")
    levels = list(map(keyword, options.victory_levels))
    if len(levels) == 1 or len(set(levels)) < len(levels):
        raise NappyError("give two or more different victory levels, with commas between")


class SetFigure(Order, frozen=True, kw_only=True):
    figure: str
    of: str = ""
    """The city, the kind of unit or the side. A limit with no side is for both."""
    value: int | str | tuple[int | str, ...]

    def carry_out(self, tx: "AmericaDraft") -> None:
        figure, options = choose(self.figure, _FIGURES, "figure"), tx.position.state.options
        text = ", ".join(map(str, self.value)) if isinstance(self.value, tuple) else str(self.value).strip()
        if not text:
            raise NappyError("no value is given")
        subjects = [""]
        match figure:
            case "city-points":
                area = tx.position.board.area(self.of)
                subjects = [city := area.place or area.name]
                row = with_changes(City(city, 0), {"points": text}, "the")
                others = (c for c in options.cities if keyword(c.city) != keyword(city))
                options = replace(options, cities=(*others, row))
            case "price":
                subjects = [kind := priced(self.of)]
                new = _price(kind, text)
                text = f"{new.cost} RP and {new.months} month{'s' * (new.months != 1)}"
                options = replace(
                    options, prices=(*(p for p in options.prices if priced(p.kind) != kind), new)
                )
            case "heavy-bomber":
                options = with_changes(options, {figure: tidied(text)})
            case "victory-levels":
                options = with_changes(options, {figure: text})
            case _:
                subjects = [tx.position.side_called(self.of)] if self.of else list(SIDES)
                options = with_changes(options, {f"{side}-{figure}": text for side in subjects})
        check(options)
        tx.change(options=options)
        for subject in subjects:
            tx.note("figure", figure=_in_words(figure, subject), value=text)


def _price(kind: str, text: str) -> Price:
    if not (match := re.fullmatch(r"(\d{1,2})[a-z\s,;/]+(\d{1,2})[a-z\s]*", text.casefold())):
        raise NappyError(f"write a price as RP and months, with a comma between, not {text!r}")
    return Price(kind, int(match[1]), int(match[2]))
