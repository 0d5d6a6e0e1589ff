"""An order being worked through. It touches no game until the game accepts it."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, Generic

from msgspec.structs import replace

from nappy.engine import numbering, secrecy
from nappy.engine.board import AnyBoard
from nappy.engine.commander import Commander
from nappy.engine.log import OVERRULED, REFEREE, Entry
from nappy.engine.pieces import RosterRow
from nappy.engine.position import P
from nappy.engine.roster import Roster
from nappy.engine.state import U
from nappy.engine.words import spoken
from nappy.errors import NappyError


class Transaction(Generic[P, U]):
    roster: type[Roster[Any, Any]]

    def __init__(self, position: P, boards: Mapping[str, AnyBoard] | None = None) -> None:
        self.position = position
        self.boards = boards or {}
        """Every map that the game has, by its digest."""
        self.entries: list[Entry] = []
        self.broken_rules: list[str] = []
        self.ended: list[P] = []
        self._groups: list[tuple[Entry, secrecy.Describe]] = []

    # What a game may do its own way.

    def name_stem(self, kind: str, side: str) -> str:
        """A piece that is given no name is called this, with a number or a letter."""
        return f"{side} {spoken(kind)}"

    def add_roster(self, rows: Sequence[RosterRow], must_fit: bool = True) -> list[U]:
        return self.add_pieces(self.roster(self.position).pieces(rows, must_fit))

    def next_turn(self) -> None:
        raise NotImplementedError

    def set_options(self, options: Any) -> None:
        self.change(options=options)

    def change_map(self, board: Any) -> None:
        """A game's own draft also settles what becomes of whatever stood on the old one."""
        self.position = type(self.position)(replace(self.position.state, map=board.digest), board)

    def settle(self) -> None:
        """Work out whatever follows from any order at all."""

    # Changing the state.

    def change(self, **fields: object) -> None:
        self.position = self.position.changed(**fields)

    def add_pieces(self, recruits: Sequence[U], concealed: Container[int] = ()) -> list[U]:
        """Each gets its id, and a name if it has none."""
        old = len(self.position.state.pieces)
        self.position = numbering.with_recruits(
            self.position, recruits, lambda piece: self.name_stem(piece.kind, piece.side), concealed
        )
        return list(self.position.state.pieces[old:])

    def next_name(self, stem: str) -> str:
        """For a piece that everyone sees."""
        return f"{stem} {numbering.next_public_number(self.position, stem)}"

    def update(self, piece: U, **fields: Any) -> U:
        return self.update_all([piece], **fields)[0]

    def update_all(self, pieces: Iterable[U], **fields: Any) -> list[U]:
        known, changed = self.position.pieces, dict[int, U]()
        for piece in (known[piece.id] for piece in pieces):
            renamed = {"alias": ""} if fields.get("name", piece.name) != piece.name else {}
            changed[piece.id] = replace(piece, **fields | renamed)
        self.change(pieces=tuple((known | changed).values()))
        return list(changed.values())

    def remove(self, pieces: Iterable[U]) -> None:
        """With their cargo."""
        gone = {each.id for piece in pieces for each in (piece, *self.position.cargo(piece))}
        self.change(pieces=tuple(piece for piece in self.position.state.pieces if piece.id not in gone))

    def roll(self, sides: int, typed: int | None = None, piece: U | None = None) -> int:
        """Take a real die as typed in, or else roll one, for that piece if any."""
        if typed is None:
            typed, dice = self.position.state.dice.roll(sides, unseen=bool(piece and piece.hidden))
            self.change(dice=dice)
        elif not 1 <= typed <= sides:
            raise NappyError(f"a d{sides} shows 1 to {sides}, not {typed}")
        return typed

    def end_turn(self) -> None:
        self.ended.append(self.position)
        self.change(turn=self.position.state.turn + 1)

    # Rules and the log.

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
        about: Iterable[int] = (),
        **facts: object,
    ) -> None:
        """It is kept from every side but `only`, and from any that cannot see all that it is `about`."""
        self.entries.append(Entry(self.position.state.turn, event, facts, dice, only, tuple(about)))

    def note_for(self, commander: Commander, event: str, /, **facts: object) -> None:
        """For him and the referee alone, whichever the fog is by."""
        turn = self.position.state.turn
        self.entries.append(Entry(turn, event, facts, side=REFEREE, commanders=(commander.key,)))

    def note_on(
        self,
        pieces: Sequence[U],
        event: str,
        /,
        *,
        of_them: Callable[[Sequence[U]], dict[str, Any]] | None = None,
        **facts: Any,
    ) -> None:
        """An entry about a group, named as {who:list}. Each side is told of those that it can see.

        `of_them` gives any other facts that depend on who is in the group.
        """
        position, members = self.position, {piece.id: piece for piece in pieces}

        def describe(ids: Sequence[int], viewer: str | Commander | None) -> dict[str, Any]:
            seen = [members[id] for id in ids]
            if isinstance(viewer, Commander):
                known = position.seen_by_command([viewer])
                in_sight = tuple(piece for piece in position.state.pieces if piece.id in known)
                who = position.changed(pieces=in_sight).group_name(seen)
            else:
                who = position.group_name(seen, viewer)
            return {"who": who} | (of_them(seen) if of_them else {})

        self.note(event, about=members, **describe(list(members), None), **facts)
        self.in_part(describe)

    def in_part(self, describe: secrecy.Describe) -> None:
        """Let a side that sees only some of the last entry's pieces read it, with these facts changed."""
        self._groups.append((self.entries[-1], describe))

    def finish(self, before: P, first: int) -> None:
        """Finish an order's log, which began at entry `first`, and decide who may read it."""
        for rule in self.broken_rules:
            # A broken rule may name a secret.
            self.note(OVERRULED, rule=rule, only=REFEREE)
        self.broken_rules.clear()
        after, groups = self.position, {id(entry): describe for entry, describe in self._groups}
        self.entries[first:] = [
            secrecy.addressed(entry, before, after, groups.get(id(entry))) for entry in self.entries[first:]
        ]
        reserved, vanished = numbering.reserved_after(before, after), secrecy.vanished_after(before, after)
        if (reserved, vanished) != (after.state.reserved, after.state.vanished):
            self.change(reserved=reserved, vanished=vanished)


AnyTransaction = Transaction[Any, Any]
