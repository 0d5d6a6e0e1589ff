"""A player turn as plain text for e-mail, and the opponent's check of it."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from nappy.engine.order import Order
from nappy.engine.words import counted
from nappy.errors import NappyError, naming
from nappy.games.world_at_war.rules.line import read_line, written
from nappy.games.world_at_war.rules.names import FRONTS, POWERS, front_title
from nappy.games.world_at_war.rules.ops import check_op
from nappy.games.world_at_war.rules.orders import Adjust, SetBrps
from nappy.games.world_at_war.rules.position import WorldAtWarPosition
from nappy.games.world_at_war.rules.state import Operation
from nappy.games.world_at_war.rules.transaction import WorldAtWarTransaction

HEAD, _FOOT = "A World at War statement", "End of statement"
_ITEM = re.compile(r"^(Op \d+|Opening|Adjustment|Counted|Credited|Balance):", re.IGNORECASE | re.MULTILINE)
_OP = re.compile(r"(?P<line>.*?)(?: [-–—]+ pays (?P<paid>\d{1,6})(?: at (?P<hexes>.+))?)?", re.IGNORECASE)
_BRPS = re.compile(r"(?P<power>\D+?) (?P<brps>[-+−]?\d{1,6})(?: (?:for )?(?P<label>.+))?")
_MOST_CHARACTERS = 200_000


def statement(position: WorldAtWarPosition) -> str:
    state = position.state
    ops = [
        f"Op {number}: {written(_as_booked(position, number), state.ops)}"
        + f" -- pays {position.tally.price_of(number)}"
        + (f" at {', '.join(op.hexes)}" if op.hexes else "")
        for number, op in enumerate(state.ops, 1)
    ]
    brps = [f"Opening: {power} {state.opening[power]}" for power in POWERS if power in state.opening]
    brps += [f"Adjustment: {each.power} {each.brps:+} for {each.label}" for each in state.adjustments]
    figures = [f"{what} = {figure}" for what, figure in _figures(position).items()]
    parts = [f"{HEAD}: {position.stage}"], ops, brps, figures, [_FOOT]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _as_booked(position: WorldAtWarPosition, number: int) -> Operation:
    """With the credit that a saved op leaves open spelt out."""
    op, unplaced = position.state.ops[number - 1], position.tally.unplaced(number)
    return replace(op, units=tuple(replace(u, credit=op.fronts[0]) if u in unplaced else u for u in op.units))


def _figures(position: WorldAtWarPosition) -> dict[str, str]:
    """All that follows from the ops, and so can be checked."""
    tally, figures = position.tally, {}
    for front in FRONTS.all:
        for faction in position.alliances.factions:
            if brps := tally.counted[faction, front]:
                verdict = "attrition allowed" if tally.may_attrition(faction, front) else "no attrition"
                figures[f"Counted: {faction}, {front_title(front)}"] = f"{brps}, {verdict}"
        for power in POWERS:
            if brps := tally.credited[power, front]:
                full = ", full offensive" * tally.is_full_offensive(power, front)
                figure = f"{brps}, paid {tally.paid(power, front)}{full}"
                figures[f"Credited: {power}, {front_title(front)}"] = figure
    return figures | {f"Balance: {power}": str(brps) for power, brps in position.balances.items()}


class EnterStatement(Order, frozen=True, kw_only=True):
    """Its ops and adjustments become this player turn's. Whatever in it does not add up is a broken rule."""

    text: str

    def carry_out(self, tx: WorldAtWarTransaction) -> None:
        before = tx.position
        stage, items = _items(self.text)
        if stage.casefold() != before.stage.casefold():
            tx.forbid(f"The statement is for {stage}, and this game is in {before.stage}.")
        # A transaction of its own keeps each opening and adjustment out of the log.
        scratch = WorldAtWarTransaction(before.changed(ops=(), adjustments=()), tx.boards)
        ops, claims = list[Operation](), dict[str, str]()
        for head, rest in items:
            with naming(f"{head}: {rest[:40]}"):
                if head.startswith("Op "):
                    op, paid = _op(scratch, rest)
                    ops.append(op)
                    claims |= {f"Op {len(ops)}": f"pays {paid}"} if paid else {}
                elif head in ("Opening", "Adjustment"):
                    _brps(head, rest).carry_out(scratch)
                else:
                    what, _, figure = rest.rpartition("=")
                    claims[f"{head}: {what.strip()}"] = figure.strip()
        tx.change(opening=scratch.position.state.opening, adjustments=scratch.position.state.adjustments)
        tx.keep_ops(ops)
        for number in range(1, len(ops) + 1):
            with naming(f"Op {number}"):
                check_op(tx, number)
        for fault in (*_overwritten(before, tx.position), *_mistakes(claims, tx.position)):
            tx.forbid(fault)
        tx.note("statement", ops=len(ops))
        tx.note_thresholds(before.tally)


def _items(text: str) -> tuple[str, list[tuple[str, str]]]:
    """A mail program may have quoted the lines and wrapped them, and there may be a letter round them."""
    if len(text) > _MOST_CHARACTERS:
        raise NappyError(f"that is past the limit of {_MOST_CHARACTERS:,} characters for a statement")
    text = text.replace("\ufeff", "")
    lines = (" ".join(re.sub(r"^[>\s]+", "", line).split()) for line in text.splitlines())
    found = re.search(f"^{HEAD}:(.*?)^{_FOOT}", "\n".join(lines), re.IGNORECASE | re.DOTALL | re.MULTILINE)
    if not found:
        raise NappyError(f'a statement runs from "{HEAD}:" to "{_FOOT}"; paste all of it')
    stage, *parts = (" ".join(part.split()) for part in _ITEM.split(found[1]))
    return stage, [(head.capitalize(), rest) for head, rest in zip(parts[::2], parts[1::2], strict=True)]


def _op(scratch: WorldAtWarTransaction, text: str) -> tuple[Operation, str]:
    """The sender's map and roster may not be ours, so neither is consulted."""
    parts = _OP.fullmatch(text)
    assert parts
    op = read_line(parts["line"], scratch.position, {}).operation(scratch, {})
    return replace(op, hexes=tuple(parts["hexes"].split(", "))) if parts["hexes"] else op, parts["paid"]


def _brps(head: str, text: str) -> Order:
    if not (parts := _BRPS.fullmatch(text)):
        raise NappyError("expected a power and its BRPs")
    brps = int(parts["brps"].replace("−", "-"))
    if head == "Opening":
        return SetBrps(power=parts["power"], brps=brps)
    return Adjust(power=parts["power"], brps=brps, label=parts["label"] or "")


def _overwritten(before: WorldAtWarPosition, after: WorldAtWarPosition) -> Iterator[str]:
    for power, brps in before.state.opening.items():
        if (claimed := after.state.opening[power]) != brps:
            yield f"{power} opens with {claimed} BRPs in the statement, and with {brps} here."
    old, new = ([written(_as_booked(each, n), ()) for n in each.tally.reach] for each in (before, after))
    if lost := [line for line in old if line not in new]:
        yield f"The statement lacks {counted(len(lost), 'op')} entered here, which would be lost."
    if gone := [each for each in before.state.adjustments if each not in after.state.adjustments]:
        yield f"The statement lacks {counted(len(gone), 'adjustment')} entered here, which would be lost."


def _mistakes(claims: dict[str, str], position: WorldAtWarPosition) -> Iterator[str]:
    prices = {f"Op {n}": f"pays {position.tally.price_of(n)}" for n in range(1, len(position.state.ops) + 1)}
    ours = prices | _figures(position)
    spellings = {what.casefold(): what for what in ours}
    claims = {spellings.get(what.casefold(), what): figure for what, figure in claims.items()}
    for what in ours | claims:
        theirs, right = claims.get(what), ours.get(what, "nothing")
        if theirs is None and what.startswith(("Counted", "Credited")):
            yield f'{what} is missing from the statement; Nappy makes it "{right}".'
        elif theirs is not None and theirs.casefold() != right.casefold():
            yield f'{what} is "{theirs}" in the statement; Nappy makes it "{right}".'
