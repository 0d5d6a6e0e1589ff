"""From a sheet's lines to rows of named cells. Whatever is passed over or in doubt is said."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from nappy.engine.pieces import RosterRow
from nappy.engine.words import listed
from nappy.errors import NappyError
from nappy.formats.sheets.cells import Cell, SheetLine, SpoiltCell, text_of
from nappy.formats.sheets.headings import Layout, SheetColumn, check_header, lacking, read_header, unheaded
from nappy.formats.sheets.lengths import INCHES_IN, decimal_marks, in_inches, read_length
from nappy.formats.sheets.separated import TITLE_ROWS

_ASIDE = re.compile(
    r"#|//|(grand |sub-?)?totals?\b|(sum|summe|итого)\b|(notes?|nb|source|comments?) ?:|.* totals?:?$",
    re.I,
)
_RULED = re.compile(r"[-=_:+ ]+|```\w*")
_DITTOS = ('"', "''", "”", "″", "〃", '-"-', "ditto", "do.", "same as above")


class BadHeadings(NappyError):
    """The user may be able to put it right, by saying which of the `columns` is which."""

    def __init__(self, cause: str, columns: Sequence[SheetColumn] = ()) -> None:
        super().__init__(cause)
        self.columns = columns


class NoHeadings(BadHeadings):
    """No line near the top names the columns that are needed."""


@dataclass(frozen=True)
class SheetRow(RosterRow):
    faults: tuple[str, ...] = ()
    sheet: str = ""
    """Named only where a workbook has several."""

    @property
    def place(self) -> str:
        return f"sheet {self.sheet!r}, row {self.number}" if self.sheet else f"row {self.number}"


@dataclass
class Sheet:
    rows: list[SheetRow] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What was passed over, and what was taken to mean what."""
    columns: Sequence[SheetColumn] = ()
    """As the first row of headings has them."""

    def sound_rows(self) -> list[RosterRow]:
        """All the rows, unless any has a fault."""
        for row in self.rows:
            if row.faults:
                raise NappyError(f"{row.place}: {'; '.join(row.faults)}")
        return list(self.rows)


def read_rows(lines: Iterable[SheetLine], layout: Layout, separator: str = "") -> Sheet:
    """The rows under the first line that names the needed columns. A workbook has no separator."""
    rest = iter(lines)
    if not layout.headed:
        rest = _under_numbers(rest, layout)
    titles, header = _find_header(rest, layout)
    body, asides = _body(header, rest, layout)
    lengths = (
        (cell, column.unit or "in")
        for line, columns in body
        for column, cell in zip(columns, line.cells, strict=False)
        if column.name in layout.lengths and isinstance(cell, str)
    )
    # Where semicolons part the cells, the point is often a thousands mark, so it cannot be assumed.
    marks = decimal_marks(lengths) or (set() if separator == ";" else {"."})
    sheet = Sheet([_row(line, columns, layout, marks, separator) for line, columns in body])
    sheet.columns = _columns(header, layout)
    for lines_over, what in ((titles, "above the headings"), (asides, "as totals or notes")):
        if lines_over:
            sheet.remarks.append(f"Passed over {what}: {listed(list(map(_quoted, lines_over)), most=4)}.")
    renamed = [
        f"“{column.heading}” as {column.name}"
        for column in (body[0][1] if body else ())
        if column.known and column.heading.casefold() != column.name
    ]
    sheet.remarks += [f"Read {listed(renamed)}."] if renamed else []
    for name in layout.carried:
        _carry_down(sheet, name, name in layout.needed)
    return sheet


def _under_numbers(lines: Iterator[SheetLine], layout: Layout) -> Iterator[SheetLine]:
    """A sheet without headings is given "column 1", "column 2" and so on."""
    top = list(islice(lines, TITLE_ROWS))
    width = max((len(line.cells) for line in top), default=0)
    header = SheetLine(0, [unheaded(place) for place in range(width)])
    if missing := lacking(header.cells, layout):
        raise NoHeadings(f"no column is the {listed(missing, 'or')}", read_header(header.cells, layout))
    return chain([header], top, lines)


def _find_header(lines: Iterator[SheetLine], layout: Layout) -> tuple[list[SheetLine], SheetLine]:
    above: list[SheetLine] = []
    for line in islice(lines, TITLE_ROWS):
        if not lacking(line.cells, layout):
            return above, line
        above.append(line)
    need = f"the headings need {listed(layout.needed)}"
    if not above:
        raise NoHeadings(f"the sheet is empty; {need}")
    tables = [line for line in above if sum(cell != "" for cell in line.cells) >= len(layout.needed)]
    best = min(tables or above, key=lambda line: len(lacking(line.cells, layout)))
    missing = listed(lacking(best.cells, layout), "or")
    raise NoHeadings(f"row {best.number}: no column named {missing}; {need}", read_header(best.cells, layout))


def _body(
    header: SheetLine, lines: Iterator[SheetLine], layout: Layout
) -> tuple[list[tuple[SheetLine, list[SheetColumn]]], list[SheetLine]]:
    """Each row with the columns that it stands under, and the lines that are not rows."""
    body: list[tuple[SheetLine, list[SheetColumn]]] = []
    asides: list[SheetLine] = []
    columns, last = _columns(header, layout), header.number
    headings = {column.heading.casefold() for column in columns if column.known}
    for line in lines:
        texts = [text_of(cell) for cell in line.cells]
        if headings.intersection(map(str.casefold, texts)) and not lacking(line.cells, layout):
            # A second army under the first has headings of its own, perhaps in another order.
            columns = _columns(line, layout)
        elif measured := _with_units(texts, columns, layout):
            columns = measured
        elif _is_aside(texts, columns, layout, apart=line.number > last + 1):
            asides.append(line)
            layout.check_count(len(asides))
        else:
            body.append((line, columns))
            layout.check_count(len(body))
            last = line.number
    return body, asides


def _columns(header: SheetLine, layout: Layout) -> list[SheetColumn]:
    columns = read_header(header.cells, layout)
    try:
        check_header(columns, layout)
    except NappyError as error:
        raise BadHeadings(
            f"row {header.number}: {error}" if header.number else str(error), columns
        ) from error
    return columns


def _with_units(texts: list[str], columns: list[SheetColumn], layout: Layout) -> list[SheetColumn] | None:
    """The columns afresh, if this line is the second of the headings, and gives their units."""
    units = {
        column.name: text.strip("()[]. ").casefold() for column, text in zip(columns, texts, strict=False)
    }
    if not layout.lengths or not all(units.get(name) in INCHES_IN for name in layout.lengths):
        return None
    if any(units.get(name, "").strip("-") for name in layout.needed if name not in layout.lengths):
        return None
    return [replace(c, unit=units[c.name]) if c.name in layout.lengths else c for c in columns]


def _is_aside(texts: list[str], columns: list[SheetColumn], layout: Layout, apart: bool) -> bool:
    """A total, a note or a ruled line. A lone name is none of these: it may be a unit half filled in."""
    filled = [text for text in texts if text]
    if all(map(_RULED.fullmatch, filled)):
        return True
    given = {column.name for column, text in zip(columns, texts, strict=False) if text}
    if layout.needed[-1] in given or given >= {*layout.needed[:-1], *layout.lengths}:
        return False
    return bool(_ASIDE.match(filled[0])) or (apart and len(filled) == 1 and len(filled[0].split()) > 4)


def _row(
    line: SheetLine, columns: list[SheetColumn], layout: Layout, marks: set[str], separator: str
) -> SheetRow:
    cells = dict.fromkeys((column.name for column in columns if column.heading or column.known), "")
    faults = []
    if separator and _overflows(line.cells, columns, layout, separator):
        cause = f"has {len(line.cells)} cells under {sum(bool(c.heading) for c in columns)} headings"
        faults.append(f"{cause}; put any text or number that holds {separator!r} in quotes")
    for place, cell in enumerate(line.cells):
        column = columns[place] if place < len(columns) else SheetColumn(unheaded(place), "")
        if text := text_of(cell):
            cells[column.name] = text
        try:
            if column.known and isinstance(cell, SpoiltCell):
                raise NappyError(cell.cause)
            if text and column.name in layout.lengths:
                cells[column.name] = _length(cell, column.unit or "in", marks)
        except NappyError as error:
            faults.append(f"{column.name}: {error}")
    return SheetRow(line.number, cells, tuple(faults))


def _overflows(cells: list[Cell], columns: list[SheetColumn], layout: Layout, separator: str) -> bool:
    if any(cells[len(columns) :]):
        return True
    # Unquoted, 12,5 is two cells, which may only push an empty one off the end.
    places = [place for place, column in enumerate(columns) if column.name in layout.lengths]
    if separator != "," or not places or (after := places[-1] + 1) >= min(len(cells), len(columns)):
        return False
    has_room = len(cells) > len(columns) or not columns[after].heading
    return has_room and all(text_of(cells[place]).isdecimal() for place in (*places, after))


def _length(cell: Cell, unit: str, marks: set[str]) -> str:
    """Plain inches. What is no length at all is left as it is, for whoever uses the row to judge."""
    value = in_inches(cell, unit) if isinstance(cell, float) else read_length(text_of(cell), unit, marks)
    return text_of(cell) if value is None else repr(value)


def _carry_down(sheet: Sheet, name: str, needed: bool) -> None:
    """A ditto mark means the same as above. So does a blank, in a needed column of labelled blocks."""
    cells = [row.cells.get(name, "") for row in sheet.rows]
    given = [cell.casefold() for cell in cells if cell]
    in_blocks = bool(given and cells[0]) and len(set(given)) == len(given) <= len(cells) / 2
    above = ""
    for index, (row, cell) in enumerate(zip(sheet.rows, cells, strict=True)):
        if cell.casefold() not in _DITTOS and (cell or not (needed and in_blocks)):
            above = cell
        elif above:
            sheet.rows[index] = replace(row, cells={**row.cells, name: above})
        else:
            sheet.rows[index] = replace(row, faults=(*row.faults, f"{name}: there is none above to repeat"))
    if in_blocks:
        meaning = "the same as above" if needed else "none; fill it in if it means the same as above"
        sheet.remarks.append(f"A blank {name} is taken to mean {meaning}.")


def _quoted(line: SheetLine) -> str:
    text = " ".join(filter(None, map(text_of, line.cells)))
    return f"row {line.number} (“{text if len(text) <= 40 else text[:39] + '…'}”)"
