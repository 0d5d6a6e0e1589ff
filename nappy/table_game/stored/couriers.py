"""Every message that has been written, and what became of it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from nappy.engine.commander import Commander
from nappy.plane import Point
from nappy.table_game.stored.commands import Knowledge

Fate = Literal["riding", "held", "stuck", "delivered", "captured", "lost", "sent"]
"""A stuck one has no road, or nobody to go to. "sent" is all that a writer's view says."""
THE_REFEREE = Commander("", "The referee")
_LAST_TIME = 3e10
"""Windows cannot name a time beyond the year 3000."""


class Sighting(Struct, frozen=True, array_like=True):
    """A piece as the writer of a message saw it."""

    id: int
    name: str
    side: str
    kind: str
    formation: str
    at: Point


class Message(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    sender: Commander
    recipient: Commander
    text: str
    turn: int
    """When it was written, on the writer's table."""
    written_at: float | None = None
    """In seconds since 1970, for one that goes by the clock."""
    dated: int = 0
    """When it was written, as the table of its `holder` counts. Its news is aged from this."""
    sightings: tuple[Sighting, ...] = ()
    outdated: tuple[int, ...] = ()
    """The pieces among those that its holder has since seen for himself."""

    fate: Fate = "riding"
    due: int | None = None
    """A turn on the recipient's table."""
    due_at: float | None = None
    way: tuple[tuple[Point, ...], ...] = ()
    """The path still to ride, a stretch for each turn."""
    trouble: str = ""
    """Why it is stuck."""

    read_on: int | None = None
    """The turn in which it was delivered or captured."""
    read_after: int = 0
    """How many messages had been written by then."""
    captor: Commander | None = None
    """With no name if that side has no commanders."""

    @property
    def under_way(self) -> bool:
        return self.fate in ("riding", "held", "stuck")

    @property
    def reader(self) -> Commander | None:
        return self.recipient if self.fate == "delivered" else self.captor

    @property
    def holder(self) -> Commander:
        """Who has it, or is to have it."""
        return self.captor or self.recipient


class CouriersRecord(Struct, frozen=True, kw_only=True):
    messages: tuple[Message, ...] = ()

    def check(self) -> None:
        """Raise ValueError if it could not have come from these rules."""
        for number, message in enumerate(self.messages, 1):
            times = (time for time in (message.written_at, message.due_at) if time is not None)
            if (
                message.number != number
                or not all(message.way)
                or not all(0 < time < _LAST_TIME for time in times)
            ):
                raise ValueError(f"its message {number} is damaged")

    def known_to(self, knowledge: Knowledge) -> "CouriersRecord":
        """In the order in which they wrote or read them, numbered afresh. A side has its captures."""
        found: list[tuple[float, Message]] = []
        for message in self.messages:
            reader, captor = message.reader, message.captor
            taken = captor and not knowledge.commanders and captor.side == knowledge.side
            if taken or (reader and reader.key in knowledge.commanders):
                read = replace(
                    _as_written(message),
                    fate=message.fate,
                    dated=message.dated,
                    sightings=message.sightings,
                    outdated=message.outdated,
                    read_on=message.read_on,
                    captor=captor,
                )
                found.append((message.read_after + 0.5, read))
            elif message.sender.key in knowledge.commanders:
                found.append((message.number, _as_written(message)))
        found.sort(key=lambda pair: pair[0])
        return CouriersRecord(messages=tuple(replace(m, number=n) for n, (_, m) in enumerate(found, 1)))


def _as_written(message: Message) -> Message:
    fields = ("sender", "recipient", "text", "turn", "written_at")
    return Message(number=0, fate="sent", **{field: getattr(message, field) for field in fields})
