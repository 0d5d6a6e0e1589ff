"""What a commander has been told of pieces that he cannot see."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from nappy.engine.scene import Note
from nappy.engine.words import counted, few
from nappy.table_game.couriers.post import clock
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.couriers import Message, Sighting

_TOGETHER = 6.0
"""Inches. Pieces of one corps that were reported so near to each other are shown as one."""


@dataclass(frozen=True)
class Report:
    """Pieces that one message put at one spot."""

    pieces: list[Sighting]
    message: Message
    age: int
    """In turns."""

    @property
    def name(self) -> str:
        return group_name(self.pieces)

    @property
    def when(self) -> str:
        if self.message.written_at is not None:
            return f"at {clock(self.message.written_at)}"
        return f"{counted(self.age, 'turn')} ago" if self.age else "this turn"


def reports(position: TablePosition) -> list[Report]:
    """The latest word of each piece that is not in view, the freshest first."""
    if not position.fogged:
        return []
    told, found = set(position.pieces), list[Report]()
    ages = [
        (message, max(0, position.turn_of(message.holder) - message.dated))
        for message in reversed(position.state.couriers.messages)
        if message.sightings
    ]
    # Tables that keep their own pace have only the clock in common.
    timed = all(message.written_at for message, _ in ages)
    for message, age in sorted(ages, key=lambda one: (0 if timed else one[1], -(one[0].written_at or 0))):
        told.update(message.outdated)
        groups = gathered(position, (piece for piece in message.sightings if piece.id not in told))
        told.update(piece.id for piece in message.sightings)
        found += (Report(group, message, age) for group in groups)
    return found


def gathered(position: TablePosition, sightings: Iterable[Sighting]) -> list[list[Sighting]]:
    groups = list[list[Sighting]]()
    for piece in sightings:
        if group := next((group for group in groups if _together(position, group[0], piece)), None):
            group.append(piece)
        else:
            groups.append([piece])
    return groups


def group_name(pieces: Sequence[Sighting]) -> str:
    formation = pieces[0].formation
    return formation if formation and pieces[1:] else few([piece.name for piece in pieces], 2)


def _together(position: TablePosition, one: Sighting, other: Sighting) -> bool:
    same = (one.side, one.formation) == (other.side, other.formation)
    return same and position.board.tabletop.inches_between(one.at, other.at) <= _TOGETHER


def courier_notes(position: TablePosition) -> Iterator[Note]:
    """A view holds no courier's way, so only the referee sees where they have got to."""
    numbers = {side: number for number, side in enumerate(position.sides)}
    for report in reports(position):
        first = report.pieces[0]
        yield Note(first.at, f"{report.name}, {report.when}", "reported", numbers.get(first.side))
    for message in position.state.couriers.messages:
        if message.way and message.due_at is None:
            at, side = message.way[0][0], numbers.get(message.sender.side)
            yield Note(at, f"for {message.recipient.name}", "courier", side)
