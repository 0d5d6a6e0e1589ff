"""Messages and reports as JSON, in a summary, and as slips to hand over."""

from collections.abc import Iterator, Sequence
from typing import Any

from nappy.engine.game import Game
from nappy.engine.position import Reader
from nappy.engine.summary import Block, Card, Column, Heading, Listing, Row, Slips, Summary, Text
from nappy.engine.words import capitalised, counted
from nappy.table_game.couriers.post import clock, when_due
from nappy.table_game.couriers.reports import gathered, group_name, reports
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.couriers import Message, Sighting

MESSAGES = "Messages"


def written(message: Message) -> str:
    return f"turn {message.turn}" + ("" if message.written_at is None else f", {clock(message.written_at)}")


def fate(message: Message) -> str:
    match message.fate:
        case "riding":
            return f"Due {when_due(message)}"
        case "stuck":
            return f"Waits: {message.trouble}"
        case "delivered":
            return f"Delivered on turn {message.read_on}"
        case "captured" if captor := message.captor:
            return f"Captured on turn {message.read_on} by {captor.name or f'the {captor.side} side'}"
    return capitalised(message.fate)


def message_facts(position: TablePosition, message: Message) -> dict[str, Any]:
    facts = {
        "number": message.number,
        "from": message.sender.name,
        "to": message.recipient.name,
        "text": message.text,
        "side": message.sender.side or None,
        "to_side": message.recipient.side,
        "turn": message.turn,
        "written_at": message.written_at,
        "status": message.fate,
        "read_on": message.read_on,
        "captor": message.captor and (message.captor.name or message.captor.side),
    }
    return facts if position.viewer else facts | {"due": message.due, "due_at": message.due_at}


def report_facts(position: TablePosition) -> list[dict[str, Any]]:
    return [
        {"name": piece.name, "side": piece.side, "kind": piece.kind, "formation": piece.formation}
        | {"x": piece.at[0], "y": piece.at[1], "age": report.age, "message": report.message.number}
        for report in reports(position)
        for piece in report.pieces
    ]


def recent(position: TablePosition) -> list[Message]:
    """Those written or read in this turn or the last, and any still on their way; the latest first."""
    return [
        message
        for message in reversed(position.state.couriers.messages)
        if message.under_way
        or (message.read_on or message.turn) >= position.turn_of(message.reader or message.sender) - 1
    ]


def message_lines(position: TablePosition) -> list[str]:
    """Those that have been read come first."""
    messages = sorted(recent(position), key=lambda message: message.reader is None)
    return [
        f"{m.sender.name} to {m.recipient.name}, {written(m)}: “{' '.join(m.text.split())}” {fate(m)}."
        for m in messages
    ]


def _who(pieces: Sequence[Sighting]) -> str:
    number = f", {counted(len(pieces), 'piece')}" if pieces[1:] else ""
    return f"{group_name(pieces)} ({pieces[0].side}{number})"


def summary_blocks(position: TablePosition) -> Iterator[Block]:
    if lines := message_lines(position):
        yield Heading("Messages")
        yield from map(Text, lines)
    friends = position.friends(position.viewer)
    if told := sorted(reports(position), key=lambda report: report.pieces[0].side in friends):
        rows = (
            Row((_who(r.pieces), position.whereabouts(r.pieces[0].at), f"{r.message.sender.name}, {r.when}"))
            for r in told
        )
        yield Heading("Reported, but not in sight")
        yield Listing(tuple(map(Column, ("Who", "Where", "Seen by"))), tuple(rows))


def slip(position: TablePosition, message: Message) -> Card:
    """It says nothing that its reader may not know, so it has no number."""
    captor = message.captor
    title = (
        f"Captured: for {captor.name or f'the {captor.side} side'}"
        if captor
        else f"To {message.recipient.name}"
    )
    whose = f"From {message.sender.name}" + (f" to {message.recipient.name}" if captor else "")
    lines = [line for line in message.text.splitlines() if line.strip()]
    seen = sorted(
        gathered(position, message.sightings),
        key=lambda group: position.friendly(group[0].side, message.sender.side),
    )
    lines += [f"Seen: {_who(group)}, {position.whereabouts(group[0].at)}." for group in seen]
    return Card(title, f"{whose} · {written(message)}", tuple(lines))


def slips(game: Game[TablePosition], messages: list[Message]) -> Summary:
    cards = tuple(slip(game.position, message) for message in messages)
    blocks = (Slips(cards),) if cards else (Text("No message has arrived in this turn."),)
    return Summary(f"{game.title}: {game.position.stage}", MESSAGES, blocks)


def message_slips(game: Game[TablePosition], reader: Reader) -> Summary:
    """The referee's has those to hand over in this turn. Anyone else's has all of his own."""
    position = game.position
    messages = [
        message
        for message in position.state.couriers.messages
        if position.viewer or (message.reader and (message.read_on or 0) >= position.turn_of(message.reader))
    ]
    return slips(game, messages)
