"""Orders: the only way a game changes, whether they come from the window, a file or a program."""

import re
from collections.abc import Mapping
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from nappy.errors import NappyError
from nappy.game.board import AnyBoard
from nappy.game.log import OVERRULED, REFEREE, Entry
from nappy.game.state import State
from nappy.game.words import next_number

S = TypeVar("S", bound=State)
B = TypeVar("B", bound=AnyBoard)


class Position(Generic[S, B]):
    """A state on its map. A game's subclass answers questions about it, and remembers the answers."""

    turn_word = "turn"
    """What the players call one `turn` of the state."""

    def __init__(
        self,
        state: S,
        board: B,
        *,
        quick: bool = False,
        recorded: Mapping[str, Any] | None = None,
        told: Mapping[int, bool] | None = None,
    ) -> None:
        self.state = state
        self.board = board
        self.quick = quick
        """Figures may run a little high, so as to keep up with a drag."""
        self.recorded = recorded or {}
        """For a past turn, the verdicts given at the time. They stand, whatever is measured now."""
        self.told = told or {}
        """In a side's view, which pieces are in supply on the whole table, hidden enemies and all."""

    def changed(self, **fields: object) -> Self:
        return type(self)(replace(self.state, **fields), self.board, quick=self.quick)

    @property
    def sides(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def other_maps(self) -> tuple[str, ...]:
        """In a game on several maps, the digests of those that are not in play just now."""
        return ()

    @property
    def metric(self) -> bool:
        """Whether lengths are shown in centimetres."""
        return False

    def check(self) -> None:
        """Raise ValueError or NappyError if a state from a file could not have come from these rules."""

    def verdicts_to_record(self) -> dict[str, Any]:
        raise NotImplementedError


P = TypeVar("P", bound=Position[Any, Any])


class Draft(Generic[P]):
    """An order being worked through. It touches no game until the game accepts it."""

    def __init__(self, position: P, boards: Mapping[str, AnyBoard] | None = None) -> None:
        self.position = position
        self.boards = boards or {}
        """Every map that the game has, by its digest."""
        self.entries: list[Entry] = []
        self.broken_rules: list[str] = []
        self.ended: list[P] = []

    def change(self, **fields: object) -> None:
        self.position = self.position.changed(**fields)

    def change_map(self, board: Any) -> None:
        """A game's own draft also settles what becomes of whatever stood on the old one."""
        self.position = type(self.position)(replace(self.position.state, map=board.digest), board)

    def next_name(self, stem: str) -> str:
        return f"{stem} {next_number(stem, (piece.name for piece in self.position.state.pieces))}"

    def forbid(self, rule: str) -> None:
        """Name a broken rule. The order goes on, because the referee may overrule it."""
        if rule not in self.broken_rules:
            self.broken_rules.append(rule)

    def note(
        self,
        event: str,
        /,
        *,
        dice: tuple[int, ...] = (),
        only: str | None = None,
        about: tuple[int, ...] = (),
        **facts: object,
    ) -> None:
        self.entries.append(Entry(self.position.state.turn, event, facts, dice, only, about))

    def roll(self, sides: int, typed: int | None = None) -> int:
        """Take a real die as typed in, or else roll one."""
        if typed is None:
            typed, dice = self.position.state.dice.roll(sides)
            self.change(dice=dice)
        elif not 1 <= typed <= sides:
            raise NappyError(f"a d{sides} shows 1 to {sides}, not {typed}")
        return typed

    def end_turn(self) -> None:
        self.ended.append(self.position)
        self.change(turn=self.position.state.turn + 1)

    def settle(self) -> None:
        """Work out whatever follows from any order at all."""

    def write_up(self, before: P, first: int) -> None:
        """Finish an order's log, which began at entry `first`. A broken rule may name a secret."""
        for rule in self.broken_rules:
            self.note(OVERRULED, rule=rule, only=REFEREE)
        self.broken_rules.clear()


def within(field: str, number: int, least: int, most: int) -> int:
    """An order's number, checked."""
    if not least <= number <= most:
        raise NappyError(f'"{field}" must be from {least:,} to {most:,}')
    return number


def _dashed(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Order(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="order", tag=_dashed):
    """In a file, an order goes by its class's name: `CheckSupply` is "check-supply"."""

    overrule: bool = False

    @classmethod
    def word(cls) -> str:
        return _dashed(cls.__name__)

    def overruled(self) -> Self:
        return replace(self, overrule=True)

    def carry_out(self, draft: Any) -> None:
        """Change the draft. Raise NappyError if the order makes no sense; `forbid` it if it breaks a rule."""
        raise NotImplementedError


class Rewind(Order, frozen=True, kw_only=True):
    """Moves through the history instead of adding to it, so the game itself carries it out."""


class Undo(Rewind, frozen=True, kw_only=True):
    pass


class Redo(Rewind, frozen=True, kw_only=True):
    pass


class GoBack(Rewind, frozen=True, kw_only=True):
    """Undo as far as the end of that turn."""

    turn: int
