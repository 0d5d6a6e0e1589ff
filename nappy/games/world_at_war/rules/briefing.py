"""The tallies in words and as data: at a glance, and with the ops and rules behind each figure."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from nappy.area_game.listings import listing
from nappy.engine.summary import Band, Block, Column, Heading, Listing, Row, Text
from nappy.engine.words import counted, signed
from nappy.games.world_at_war.rules.names import FRONTS, POWERS, front_title, on_fronts
from nappy.games.world_at_war.rules.op_table import OPS
from nappy.games.world_at_war.rules.position import WorldAtWarPosition
from nappy.games.world_at_war.rules.tally import FULL_OFFENSIVE, Charge, why_free
from nappy.games.world_at_war.rules.wording import balance_in_words, op_in_words, unit_in_words, whose


def room_for_attrition(counted: int) -> str:
    room = FULL_OFFENSIVE - 1 - counted
    return "No attrition" if room < 0 else f"Room for {room}" if room else "No more room"


def way_to_offensive(credited: int) -> str:
    return "Full offensive" if credited >= FULL_OFFENSIVE else f"{FULL_OFFENSIVE - credited} to go"


def _fronts_in_brief(position: WorldAtWarPosition) -> list[Block]:
    tally, rows, quiet = position.tally, list[Row | Band](), []
    for front in FRONTS.all:
        lines = []
        for faction, powers in position.alliances.factions.items():
            if counted := tally.counted[faction, front]:
                room = FULL_OFFENSIVE - 1 - counted
                verdict = f"Attrition allowed, {room} to spare" if room >= 0 else room_for_attrition(counted)
                cells = faction, f"{counted} counted", verdict
                lines.append(Row(cells, strong=not tally.may_attrition(faction, front)))
            for power in powers:
                if credited := tally.credited[power, front]:
                    is_full = tally.is_full_offensive(power, front)
                    short = f"{FULL_OFFENSIVE - credited} short of a full offensive"
                    verdict = way_to_offensive(credited) if is_full else short
                    lines.append(Row((power, f"{credited} credited", verdict), strong=is_full))
        rows += [Band(f"{front_title(front)} front"), *lines] if lines else []
        quiet += [] if lines else [front]
    if not rows:
        return [Text("Nothing has been spent on ops. Attrition is allowed on every front.")]
    table = Listing((Column("Who"), Column("BRPs", numeric=True), Column("Verdict")), tuple(rows))
    return [table, *([Text("Everywhere else attrition is allowed.", quiet=True)] if quiet else [])]


def _balances(position: WorldAtWarPosition) -> Iterator[Block]:
    state, rows = position.state, []
    for power in POWERS:
        spent, adjusted = position.tally.spent_by(power), position.adjusted(power)
        if spent or adjusted or power in state.opening:
            began, now = map(balance_in_words, (state.opening.get(power), position.balance(power)))
            rows.append(Row((power, began, signed(-spent), signed(adjusted), now)))
    if rows:
        yield Heading("BRPs")
        yield listing(rows, "Power", figures=("Began", "Ops", "Other", "Now"))
    if state.adjustments:
        items = "; ".join(f"{each.power} {signed(each.brps)} for {each.label}" for each in state.adjustments)
        yield Text(f"Other: {items}.", quiet=True)


def explain_credited(position: WorldAtWarPosition, power: str, front: str) -> list[Block]:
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


def explain_counted(position: WorldAtWarPosition, faction: str, front: str) -> list[Block]:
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


def explain_op(position: WorldAtWarPosition, number: int) -> list[Block]:
    op, tally = position.state.ops[number - 1], position.tally
    rows = [Row((f"{unit_in_words(c.unit)}. {_full_reason(c)}", str(c.paid))) for c in tally.of_op(number)]
    kind = OPS[op.kind]
    return [
        Heading(f"Op {number}: {op.power} pays {tally.price_of(number)}"),
        Text(f"{op_in_words(op)}."),
        Text(f"It is received by {kind.hex} ({kind.rule}).", quiet=True),
        *([listing(rows, "Unit", figures=["Paid"])] if rows else []),
    ]


def explain_balance(position: WorldAtWarPosition, power: str) -> list[Block]:
    state, tally, balance = position.state, position.tally, position.balance(power)
    lines = [("As the player turn began", balance_in_words(state.opening.get(power)))]
    for number, op in enumerate(state.ops, 1):
        if op.power == power:
            lines.append((f"Op {number}: {OPS[op.kind].title} (9.5)", signed(-tally.price_of(number))))
    lines += [(each.label, signed(each.brps)) for each in state.adjustments if each.power == power]
    now = Row(("Now", balance_in_words(balance)), strong=True)
    return [Heading(f"{power}: BRPs"), listing((*lines, now), "", figures=[""])]


def _by_op(lines: list[tuple[Charge, int, str]]) -> Block:
    rows: list[Row | Band] = []
    for number, group in groupby(lines, lambda line: line[0].number):
        same = list(group)
        op = same[0][0].op
        rows.append(Band(f"Op {number} · {whose(op)} · {OPS[op.kind].title}"))
        rows += [Row((f"{unit_in_words(charge.unit)}. {why}", str(brps))) for charge, brps, why in same]
    return listing(rows, "", figures=[""]) if rows else Text("No op yet.")


def _full_reason(charge: Charge) -> str:
    if charge.counted in ({}, {charge.credited: charge.cost}):
        return charge.why
    alike = groupby(charge.counted, charge.counted.get)
    return charge.why + "".join(f" Counts {brps} on {on_fronts(list(fronts))}." for brps, fronts in alike)


def ops_in_full(position: WorldAtWarPosition) -> Block:
    rows: list[Row | Band] = []
    for number, op in enumerate(position.state.ops, 1):
        rows.append(Band(f"{number}. {op_in_words(op)}"))
        rows += [
            Row((unit_in_words(c.unit), _full_reason(c), str(c.cost), str(c.paid)))
            for c in position.tally.of_op(number)
        ]
    return listing(rows, "Unit", "Why", figures=("Cost", "Paid")) if rows else Text("No op yet.")


def free_units(position: WorldAtWarPosition) -> Iterator[Block]:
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
        yield listing(rows, "Unit", "Hex", figures=["Factors"])


class BriefedWorldAtWarPosition(WorldAtWarPosition):
    """The position as it is played: it can also give its tallies in words and as data."""

    def briefing(self) -> list[Block]:
        return [*_fronts_in_brief(self), *_balances(self)]

    def facts(self) -> dict[str, Any]:
        tally, state = self.tally, self.state
        return {
            "player_turn": self.phasing,
            "theatre": state.theatre,
            "powers": {
                power: {
                    front: {
                        "credited": tally.credited[power, front],
                        "paid": tally.paid(power, front),
                        "full_offensive": tally.is_full_offensive(power, front),
                    }
                    for front in FRONTS.all
                }
                for power in POWERS
            },
            "factions": {
                faction: {
                    front: {
                        "counted": tally.counted[faction, front],
                        "attrition_allowed": tally.may_attrition(faction, front),
                    }
                    for front in FRONTS.all
                }
                for faction in self.alliances.factions
            },
            "free_to_attrition": {
                faction: {
                    front: [piece.name for piece in self.free_to_attrition(faction, front)]
                    for front in FRONTS.all
                }
                for faction in self.alliances.factions
            },
            "ops": [
                {
                    "number": number,
                    "power": op.power,
                    "nation": op.nation,
                    "op": op.kind,
                    "fronts": op.fronts,
                    "hexes": op.hexes,
                    "paid": tally.price_of(number),
                    "units": [
                        {
                            "name": charge.unit.name,
                            "type": charge.unit.type,
                            "factors": charge.unit.factors,
                            "cost": charge.cost,
                            "credited": charge.credited or None,
                            "counted": tuple(charge.counted),
                        }
                        for charge in tally.of_op(number)
                    ],
                }
                for number, op in enumerate(state.ops, 1)
            ],
            "brps": {
                power: {
                    "opening": state.opening.get(power),
                    "ops": tally.spent_by(power),
                    "adjusted": self.adjusted(power),
                    "balance": self.balance(power),
                }
                for power in POWERS
            },
            "adjustments": state.adjustments,
        }
