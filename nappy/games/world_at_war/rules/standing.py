"""The tallies at a glance, in words and as data."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from nappy.engine.summary import Band, Block, Column, Heading, Listing, Row, Text
from nappy.engine.words import signed
from nappy.games.world_at_war.rules.names import FRONTS, POWERS, front_title
from nappy.games.world_at_war.rules.tally import FULL_OFFENSIVE
from nappy.games.world_at_war.rules.wording import balance_in_words

if TYPE_CHECKING:
    from nappy.games.world_at_war.rules.position import Fronts


def room_for_attrition(counted: int) -> str:
    room = FULL_OFFENSIVE - 1 - counted
    return "No attrition" if room < 0 else f"Room for {room}" if room else "No more room"


def way_to_offensive(credited: int) -> str:
    return "Full offensive" if credited >= FULL_OFFENSIVE else f"{FULL_OFFENSIVE - credited} to go"


def fronts_in_brief(position: "Fronts") -> list[Block]:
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
    listing = Listing((Column("Who"), Column("BRPs", numeric=True), Column("Verdict")), tuple(rows))
    return [listing, *([Text("Everywhere else attrition is allowed.", quiet=True)] if quiet else [])]


def balances(position: "Fronts") -> Iterator[Block]:
    state, rows = position.state, []
    for power in POWERS:
        spent, adjusted = position.tally.spent_by(power), position.adjusted(power)
        if spent or adjusted or power in state.opening:
            began, now = map(balance_in_words, (state.opening.get(power), position.balance(power)))
            rows.append(Row((power, began, signed(-spent), signed(adjusted), now)))
    if rows:
        yield Heading("BRPs")
        titles = "Began", "Ops", "Other", "Now"
        yield Listing((Column("Power"), *(Column(title, numeric=True) for title in titles)), tuple(rows))
    if state.adjustments:
        items = "; ".join(f"{each.power} {signed(each.brps)} for {each.label}" for each in state.adjustments)
        yield Text(f"Other: {items}.", quiet=True)


def facts_of(position: "Fronts") -> dict[str, Any]:
    tally, state = position.tally, position.state
    return {
        "player_turn": position.phasing,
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
            for faction in position.alliances.factions
        },
        "free_to_attrition": {
            faction: {
                front: [piece.name for piece in position.free_to_attrition(faction, front)]
                for front in FRONTS.all
            }
            for faction in position.alliances.factions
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
                "adjusted": position.adjusted(power),
                "balance": position.balance(power),
            }
            for power in POWERS
        },
        "adjustments": state.adjustments,
    }
