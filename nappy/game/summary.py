"""What a game wants printed, as plain data. Every string is plain text, never markup."""

from dataclasses import dataclass

from nappy.game.scene import Scene


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    text: str
    quiet: bool = False


@dataclass(frozen=True)
class Figures:
    """A few headline figures side by side, each a (caption, figure) pair."""

    items: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Column:
    title: str
    numeric: bool = False


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    strong: bool = False
    """Needs the reader's eye, as a unit out of supply does."""


@dataclass(frozen=True)
class Band:
    """A line across a table that heads the rows under it, such as a corps."""

    text: str


@dataclass(frozen=True)
class Listing:
    columns: tuple[Column, ...]
    rows: tuple[Row | Band, ...]


@dataclass(frozen=True)
class Picture:
    scene: Scene
    focus: tuple[float, float, float, float] | None = None
    """The least that must be shown (west, south, east, north); without it, the whole table."""


@dataclass(frozen=True)
class Chart:
    """Lines of figures by turn."""

    title: str
    turns: tuple[int, ...]
    series: tuple[tuple[str, tuple[float, ...]], ...]


Block = Heading | Text | Figures | Listing | Picture | Chart


@dataclass(frozen=True)
class Summary:
    title: str
    subtitle: str
    blocks: tuple[Block, ...]
