"""A courier's ride: how long it takes, whether he is captured, and his arrival."""

import math
import time
from datetime import datetime
from itertools import pairwise
from typing import Any

import shapely
from msgspec.structs import replace

from nappy.engine.commander import Commander
from nappy.engine.log import REFEREE
from nappy.engine.state import hashed
from nappy.plane import Point
from nappy.table.route import Route
from nappy.table.supply.chain import TOLERANCE
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.roster import NOWHERE
from nappy.table_game.stored.couriers import THE_REFEREE, Message
from nappy.table_game.transaction import TableTransaction

WITHIN_HAIL = 2.0
"""Inches. So near, a message is handed over at once."""
_ROUNDING = 1e-6

SENTENCES = {
    "message-sent": "{sender} wrote to {recipient}: “{text}”",
    "message-delivered": "{recipient} heard from {sender}: “{text}”",
    "message-captured": "{piece} captured a courier from {sender} to {recipient}: “{text}”",
    "message-due": "Message {number} is due {when}.",
    "message-stuck": "Message {number} waits in the in-tray: {why}.",
    "message-held": "Message {number}, from {sender} to {recipient}, is held.",
    "message-released": "Message {number}, from {sender} to {recipient}, goes on.",
    "message-lost": "Message {number}, from {sender} to {recipient}, is lost.",
}


def clock(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%H:%M}"


def when_due(message: Message) -> str:
    return f"on turn {message.due}" if message.due_at is None else f"at {clock(message.due_at)}"


def names(message: Message) -> dict[str, Any]:
    return {"sender": message.sender.name, "recipient": message.recipient.name}


def store(tx: TableTransaction, message: Message) -> Message:
    record, index = tx.position.state.couriers, message.number - 1
    messages = (*record.messages[:index], message, *record.messages[index + 1 :])
    tx.change(couriers=replace(record, messages=messages))
    return message


def dispatch(tx: TableTransaction, message: Message) -> None:
    """Send the courier off from where the writer is now. Only the referee learns how that goes."""
    position, minutes = tx.position, tx.position.options.courier_minutes
    start, end = (_spot(position, each) for each in (message.sender, message.recipient))
    route, at_hand = None, message.sender == THE_REFEREE
    if not isinstance(start, str) and not isinstance(end, str):
        at_hand = position.board.tabletop.inches_between(start, end) <= WITHIN_HAIL + _ROUNDING
        route = None if at_hand else position.pathfinder().route(start, end)
    if at_hand:
        deliver(tx, message)
    elif minutes:
        # The clock needs no road: without one, there is only no way on which to be captured.
        due_at = (message.written_at or time.time()) + 60 * minutes
        _set_off(tx, replace(message, due_at=due_at, way=(route.path,) if route else ()))
    elif route is None:
        no_way = f"there is no way from {message.sender.name} to {message.recipient.name}"
        _stick(tx, message, next((spot for spot in (start, end) if isinstance(spot, str)), no_way))
    elif way := _stretches(route, position.options.courier_move):
        _set_off(tx, replace(message, due=position.turn_of(message.recipient) + len(way), way=way))
    else:
        deliver(tx, message)


def _set_off(tx: TableTransaction, message: Message) -> None:
    store(tx, replace(message, fate="riding", trouble=""))
    tx.note("message-due", number=message.number, when=when_due(message), only=REFEREE)


def _spot(position: TablePosition, commander: Commander) -> Point | str:
    """Where he is, will arrive or left; or else why he cannot be found."""
    if (present := position.chain_of_command.now(commander)) is None:
        return f"{commander.name} is no longer on the roster"
    if (piece := position.chain_of_command.whereabouts(present)) is None:
        return f"{present.name} and all his troops are lost"
    return piece.at if piece.on_table or piece.at != NOWHERE else f"{present.name} is not on the table"


def _stretches(route: Route, move: float) -> tuple[tuple[Point, ...], ...]:
    turns = math.ceil(route.cost / move - _ROUNDING)
    ridden = [route.split(turn * move)[0] for turn in range(turns)]
    return tuple((done[-1], *more[len(done) - 1 :]) for done, more in pairwise((*ridden, route.path)))


def _stick(tx: TableTransaction, message: Message, why: str) -> None:
    if (message.fate, message.trouble) != ("stuck", why):
        store(tx, replace(message, fate="stuck", trouble=why, way=(), due=None, due_at=None))
        tx.note("message-stuck", number=message.number, why=why, only=REFEREE)


def ride(tx: TableTransaction, message: Message) -> None:
    """Bring a courier as far as he should be by now, past the enemy as they stand."""
    position = tx.position
    if message.due_at is not None:
        left = int(time.time() < message.due_at)
    else:
        left = max(0, (message.due or 0) - position.turn_of(message.recipient))
    while len(message.way) > left:
        if captor := _captor(position, message):
            _capture(tx, message, captor)
            return
        message = store(tx, replace(message, way=message.way[1:]))
    if not left:
        deliver(tx, message)


def deliver(tx: TableTransaction, message: Message) -> None:
    chain = tx.position.chain_of_command
    if (recipient := chain.now(message.recipient)) is None or chain.whereabouts(recipient) is None:
        _stick(tx, message, str(_spot(tx.position, message.recipient)))
        return
    _read(tx, replace(message, fate="delivered"), tx.position.turn_of(recipient))
    tx.note_for(recipient, "message-delivered", **names(message), text=message.text)


def _read(tx: TableTransaction, message: Message, turn: int) -> None:
    written = len(tx.position.state.couriers.messages)
    store(tx, replace(message, read_on=turn, read_after=written, way=(), trouble=""))


def _captor(position: TablePosition, message: Message) -> TablePiece | None:
    """The first enemy on the next stretch, if the courier's luck fails. A flag of truce is respected."""
    options, sender = position.options, message.sender
    enemies = [
        piece
        for piece in position.enemy_troops(sender.side)
        if position.counts_for_victory(piece) and not position.friendly(piece.side, message.recipient.side)
    ]
    # A sequence of the writer's own, so that a secret message changes nobody else's luck.
    earlier = sum(
        each.sender.key == sender.key for each in position.state.couriers.messages[: message.number]
    )
    luck = hashed(position.state.dice.seed, "courier", sender.key, earlier, len(message.way)) % 10_000 / 100
    if not enemies or not options.enemy_radius or luck >= options.courier_risk:
        return None
    spots, tabletop = shapely.points([piece.at for piece in enemies]), position.board.tabletop
    for part in tabletop.on_the_ground(message.way[0]):
        line = shapely.LineString(part if len(part) > 1 else part * 2)
        inches = shapely.distance(line, spots).tolist()
        near = [
            p for p, away in zip(enemies, inches, strict=True) if away <= options.enemy_radius + TOLERANCE
        ]
        if near:
            return min(near, key=lambda piece: line.project(shapely.Point(piece.at)))
    return None


def _capture(tx: TableTransaction, message: Message, by: TablePiece) -> None:
    """It goes to the unit's commander, or if it has none, to the nearest of its side."""
    position, chain = tx.position, tx.position.chain_of_command

    def remoteness(commander: Commander) -> tuple[bool, float]:
        piece = chain.whereabouts(commander)
        inches = (
            position.board.tabletop.inches_between(piece.at, by.at) if piece and piece.on_table else math.inf
        )
        return by not in chain.pieces([commander]), inches

    theirs = (each for each in position.all_commanders if each.side == by.side and chain.whereabouts(each))
    captor = min(theirs, key=remoteness, default=Commander(by.side, ""))
    turn = position.turn_of(captor)
    dated = message.dated + turn - position.turn_of(message.recipient)
    _read(tx, replace(message, fate="captured", captor=captor, dated=dated, outdated=()), turn)
    if by in chain.pieces([captor]):
        tx.note_for(captor, "message-captured", piece=by.name, **names(message), text=message.text)
    elif captor.name:
        tx.note_for(captor, "message-captured", piece="A patrol", **names(message), text=message.text)
    else:
        tx.note("message-captured", piece=by.name, **names(message), text=message.text, only=by.side)


def carry_on(tx: TableTransaction, before: TablePosition) -> None:
    """A stuck message is tried again whenever a turn begins."""
    _follow_holders(tx, before)
    state = tx.position.state
    new_turn = (state.turn, state.tables.ahead) != (before.state.turn, before.state.tables.ahead)
    for message in [message for message in state.couriers.messages if message.under_way]:
        if message.fate == "riding":
            ride(tx, message)
        elif message.fate == "stuck" and new_turn:
            dispatch(tx, message)


def _follow_holders(tx: TableTransaction, before: TablePosition) -> None:
    """Keep each message's turns, and its news, true for a holder who changes tables or sees for himself."""
    after, known = tx.position, len(before.state.couriers.messages)
    messages = [m for m in after.state.couriers.messages[:known] if m.under_way or m.sightings]
    changes = {
        holder: (_change_of_clock(before, after, holder), _gone_from_sight(before, after, holder))
        for holder in {message.holder for message in messages}
    }
    for message in messages:
        leap, gone = changes[message.holder]
        seen = [p.id for p in message.sightings if p.id in gone and p.id not in message.outdated]
        if leap or seen:
            due = message.due + leap if message.due is not None and message.under_way else message.due
            outdated = (*message.outdated, *seen)
            store(tx, replace(message, due=due, dated=message.dated + leap, outdated=outdated))


def _gone_from_sight(before: TablePosition, after: TablePosition, commander: Commander) -> frozenset[int]:
    if not after.fog_by_commander:
        return frozenset()
    him = [after.chain_of_command.now(commander) or commander]
    return before.seen_by_command(him) - after.seen_by_command(him)


def _change_of_clock(before: TablePosition, after: TablePosition, commander: Commander) -> int:
    """How many turns he has gained by going to another table. His couriers are no nearer for it."""
    old = before.chain_of_command.whereabouts(before.chain_of_command.now(commander) or commander)
    same_map = before.board is after.board
    return (
        after.turn_of(commander) - after.turn_at(old.at) if old and same_map and after.options.own_pace else 0
    )
