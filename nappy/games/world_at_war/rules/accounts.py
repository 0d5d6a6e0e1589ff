"""What lies behind each figure, for the panels and the prints."""

from collections.abc import Iterator
from itertools import groupby

from nappy.engine.summary import Band, Block, Column, Heading, Listing, Row, Text
from nappy.engine.words import counted, signed
from nappy.games.world_at_war.rules.names import FRONTS, front_title, on_fronts
from nappy.games.world_at_war.rules.op_table import OPS
from nappy.games.world_at_war.rules.position import Fronts
from nappy.games.world_at_war.rules.tally import FULL_OFFENSIVE, Charge, why_free
from nappy.games.world_at_war.rules.wording import balance_in_words, op_in_words, unit_in_words, whose


def behind_credited(position: Fronts, power: str, front: str) -> list[Block]:
    tally = position.tally
    credited = tally.credited[power, front]
    verdict = (
        "A full offensive: its further ops here are free"
        if tally.is_full_offensive(power, front)
        else f"{FULL_OFFENSIVE - credited} more make a full offensive, after which its ops here are free"
    )
    charges = [c for c in tally.charges if c.op.power == power and front in c.op.fronts]
    return [
        Heading(f"{power}, {front_title(front)} front"),
        Text(f"Credited {credited}, paid {tally.paid(power, front)}. {verdict} (rule 9)."),
        _by_op([(c, c.cost * (c.credited == front), c.why) for c in charges]),
    ]


def behind_counted(position: Fronts, faction: str, front: str) -> list[Block]:
    tally, powers = position.tally, position.alliances.factions.get(faction, ())
    verdict = (
        f"below {FULL_OFFENSIVE}, so attrition is allowed"
        if tally.may_attrition(faction, front)
        else f"{FULL_OFFENSIVE} or more, so there is no attrition"
    )

    def why(charge: Charge) -> str:
        if front in charge.counted:
            return "Its whole cost counts on each front that it acts against (9.71)."
        return why_free(charge.op, charge.unit) or "Counted here already, and only once (9.57)."

    charges = [c for c in tally.charges if c.op.power in powers and front in tally.reach[c.number]]
    return [
        Heading(f"{faction}, {front_title(front)} front"),
        Text(f"Counted {tally.counted[faction, front]}: {verdict} (9.61)."),
        _by_op([(c, c.counted.get(front, 0), why(c)) for c in charges]),
    ]


def behind_op(position: Fronts, number: int) -> list[Block]:
    op, tally = position.state.ops[number - 1], position.tally
    rows = [Row((f"{unit_in_words(c.unit)}. {_whole_story(c)}", str(c.paid))) for c in tally.of_op(number)]
    kind = OPS[op.kind]
    return [
        Heading(f"Op {number}: {op.power} pays {tally.price_of(number)}"),
        Text(f"{op_in_words(op)}."),
        Text(f"It is received by {kind.hex} ({kind.rule}).", quiet=True),
        *([Listing((Column("Unit"), Column("Paid", numeric=True)), tuple(rows))] if rows else []),
    ]


def behind_balance(position: Fronts, power: str) -> list[Block]:
    state, tally, balance = position.state, position.tally, position.balance(power)
    lines = [("As the player turn began", balance_in_words(state.opening.get(power)))]
    for number, op in enumerate(state.ops, 1):
        if op.power == power:
            lines.append((f"Op {number}: {OPS[op.kind].title} (9.5)", signed(-tally.price_of(number))))
    lines += [(each.label, signed(each.brps)) for each in state.adjustments if each.power == power]
    rows = (*map(Row, lines), Row(("Now", balance_in_words(balance)), strong=True))
    return [Heading(f"{power}: BRPs"), Listing((Column(""), Column("", numeric=True)), rows)]


def _by_op(lines: list[tuple[Charge, int, str]]) -> Block:
    rows: list[Row | Band] = []
    for number, group in groupby(lines, lambda line: line[0].number):
        same = list(group)
        op = same[0][0].op
        rows.append(Band(f"Op {number} · {whose(op)} · {OPS[op.kind].title}"))
        rows += [Row((f"{unit_in_words(charge.unit)}. {why}", str(brps))) for charge, brps, why in same]
    return Listing((Column(""), Column("", numeric=True)), tuple(rows)) if rows else Text("No op yet.")


def _whole_story(charge: Charge) -> str:
    if charge.counted in ({}, {charge.credited: charge.cost}):
        return charge.why
    alike = groupby(charge.counted, charge.counted.get)
    return charge.why + "".join(f" Counts {brps} on {on_fronts(list(fronts))}." for brps, fronts in alike)


def ops_in_full(position: Fronts) -> Block:
    rows: list[Row | Band] = []
    for number, op in enumerate(position.state.ops, 1):
        rows.append(Band(f"{number}. {op_in_words(op)}"))
        rows += [
            Row((unit_in_words(c.unit), _whole_story(c), str(c.cost), str(c.paid)))
            for c in position.tally.of_op(number)
        ]
    columns = Column("Unit"), Column("Why"), Column("Cost", numeric=True), Column("Paid", numeric=True)
    return Listing(columns, tuple(rows)) if rows else Text("No op yet.")


def free_units(position: Fronts) -> Iterator[Block]:
    """For each faction and front on which the roster has units that have not acted."""
    rows: list[Row | Band] = []
    for faction in position.active:
        for front in FRONTS.all:
            if pieces := position.free_to_attrition(faction, front):
                factors = counted(sum(piece.factors for piece in pieces), "factor")
                rows.append(Band(f"{faction}, {front_title(front)}: {factors}"))
                rows += [Row((p.name, p.area, str(p.factors))) for p in pieces]
    if rows:
        yield Heading("Free to attrition")
        yield Listing((Column("Unit"), Column("Hex"), Column("Factors", numeric=True)), tuple(rows))
