"""Dividing a big map into the club's real tables."""

from collections.abc import Iterable
from dataclasses import replace

from nappy.engine.words import CM
from nappy.errors import NappyError
from nappy.mapedit.table.snapping import on_table
from nappy.plane import Point
from nappy.table.tabletop import Section, Tabletop


def divided(table: Tabletop, rows: int, columns: int) -> Tabletop:
    """Equal tables in place of any there were, numbered as one reads from the north-west."""
    xs = [table.width * (column / columns) for column in range(columns + 1)]
    ys = [table.height * (row / rows) for row in range(rows, -1, -1)]
    cells = ((xs[c], ys[r + 1], xs[c + 1], ys[r]) for r in range(rows) for c in range(columns))
    return replace(table, sections=tuple(Section(f"Table {n}", cell) for n, cell in enumerate(cells, 1)))


def check_name(name: str, others: Iterable[Section]) -> None:
    if not name:
        raise NappyError("a named table needs a name")
    if any(other.name.casefold() == name.casefold() for other in others):
        raise NappyError(f"another table is already named {name}")


def corner(table: Tabletop, at: Point, within: float, metric: bool = False) -> Point:
    """In line with the edge or another table if one is near; else on a whole inch or centimetre."""
    unit = 1 / CM if metric else 1

    def settle(value: float, lines: list[float]) -> float:
        line = min(lines, key=lambda line: abs(line - value))
        return line if abs(line - value) <= within else min(float(round(value / unit) * unit), max(lines))

    x, y = on_table(table, at)
    borders = [(0.0, 0.0, table.width, table.height), *(section.bounds for section in table.sections)]
    xs, ys = ([side for bounds in borders for side in bounds[axis::2]] for axis in (0, 1))
    return settle(x, xs), settle(y, ys)
