"""The state that every game on an area map has. A game adds its own fields to both structs."""

from typing import Generic, TypeVar

from msgspec import Struct, field

from nappy.game.state import State

TRAY = "tray"


class Piece(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A field that a game annotates with `About` is a *detail*: an editable column of the roster."""

    id: int
    name: str
    side: str
    kind: str
    area: str = ""
    box: str = TRAY
    """Where it is while it has no area."""
    commander: str = ""
    aboard: int | None = None
    """The piece that carries it, whose area it shares."""
    hidden: bool = False
    moved: bool = False
    notes: dict[str, str] = field(default_factory=dict)
    """The other columns of its row in a roster."""


U = TypeVar("U", bound=Piece)
Options = TypeVar("Options", bound=Struct)


class AreaState(State, Generic[U, Options], frozen=True, kw_only=True):
    options: Options
    pieces: tuple[U, ...] = ()
    next_id: int = 1
    control: dict[str, str] = field(default_factory=dict)
    """Who holds each area that has changed hands; "" for nobody."""
