"""The standing, as words and tables, as marks on the map, and as data."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from nappy.engine.area_scene import AreaScene, Counter, Sign, Trail
from nappy.engine.summary import Block, Column, Heading, Listing, Row, Text
from nappy.engine.words import listed, spoken
from nappy.games.neutrality.rules.chart import PORTS, worth
from nappy.games.neutrality.rules.forces import GERMANY, US, tally, the
from nappy.games.neutrality.rules.lend_lease import consignments, is_under_way
from nappy.games.neutrality.rules.options import ACTIVE_FROM
from nappy.games.neutrality.rules.state import Unit

if TYPE_CHECKING:
    from nappy.games.neutrality.rules.position import Europe

UNMARKED = "First point out the United Kingdom, Archangel and the convoy centres on this map."
NO_GOODS = "No goods are under way."


def status(europe: "Europe") -> str:
    if europe.active:
        return f"The United States has been at war since the start of round {ACTIVE_FROM}."
    return f"The United States is inactive until round {ACTIVE_FROM}: no combat with Germany (rule 1)."


def warnings(europe: "Europe") -> Iterator[str]:
    """Of what a correction or an overruling has left on the map."""
    if not europe.state.landmarks.pointed_out:
        yield UNMARKED
    for area in dict.fromkeys(piece.area for piece in europe.on_map(US)):
        if not europe.active and {GERMANY, US} <= {piece.side for piece in europe.troops(area)}:
            yield f"Rule 1.1: German and US troops share {area}, which they may not."


def oil_held(europe: "Europe") -> dict[str, int]:
    held = {"Allies": 0, GERMANY: 0}
    for area in filter(europe.owner, europe.oil):
        held[GERMANY if europe.owner(area) == GERMANY else "Allies"] += worth(europe.area_map[area])
    return held


def trade(europe: "Europe") -> list[str]:
    convoys = europe.state.landmarks.convoys
    stopped = [f"{c.area} ({c.income})" for c in convoys if europe.is_stopped(c.area)]
    lines = [f"Stopped: {listed(stopped)}." if stopped else "Every convoy is running."] * bool(convoys)
    oil = ", ".join(f"{side} {amount}" for side, amount in oil_held(europe).items())
    return lines + [f"Middle East oil, kept apart: {oil}."] * bool(europe.oil)


def money(europe: "Europe") -> Listing:
    rows = (
        Row(
            (
                power + " (to move)" * (power == europe.power),
                *map(str, (europe.capacity(power), europe.income(power), europe.money(power))),
            ),
            power == europe.power,
        )
        for power in europe.state.options.order
    )
    figures = (Column(title, numeric=True) for title in ("Chart", "Collects", "IPCs"))
    return Listing((Column("Power"), *figures), tuple(rows))


def goods(europe: "Europe") -> list[Block]:
    lines = [
        f"{tally(lot.pieces)} for {listed([the(ally) for ally in lot.allies], 'or')}, "
        f"by {spoken(lot.method)}: {lot.where}. {lot.outlook}"
        for lot in consignments(europe)
    ]
    return [Text(line) for line in lines or [NO_GOODS]]


def blocks(europe: "Europe") -> list[Block]:
    return [
        *map(Text, (status(europe), *warnings(europe))),
        money(europe),
        Text(" ".join(trade(europe)), quiet=True),
        Heading("Lend-Lease"),
        *goods(europe),
    ]


def counter(europe: "Europe", piece: Unit, plain: Counter) -> Counter:
    return replace(plain, face="LL") if any(map(is_under_way, (piece, *europe.cargo(piece)))) else plain


def backdrop(europe: "Europe") -> AreaScene:
    marks = europe.state.landmarks
    if marks.pointed_out:
        signs = [Sign(c.area, "Stopped", "warning") for c in marks.convoys if europe.is_stopped(c.area)]
        signs += [Sign(area, style="battle") for area in europe.contested]
    else:
        signs = [Sign(convoy.area, style="convoy") for convoy in marks.convoys]
        signs += [Sign(area, PORTS[ally]) for ally, area in marks.ports.items()]
    afloat = (lot for lot in consignments(europe) if lot.way and lot.pieces[0].aboard is not None)
    trails = tuple(dict.fromkeys(Trail(lot.way, "move") for lot in afloat))
    return AreaScene(europe.area_map, europe.sides, europe.state.control, trails=trails, signs=tuple(signs))


def facts(europe: "Europe") -> dict[str, Any]:
    state = europe.state
    return {
        "power": europe.power,
        "us_active": europe.active,
        "powers": {
            power: {
                "ipcs": europe.money(power),
                "capacity": europe.capacity(power),
                "income": europe.income(power),
                **asdict(state.accounts[power]),
            }
            for power in state.options.order
        },
        "oil": oil_held(europe),
        "convoys": [{**asdict(c), "stopped": europe.is_stopped(c.area)} for c in state.landmarks.convoys],
        "ports": state.landmarks.ports,
        "pointed_out": state.landmarks.pointed_out,
        "battles": europe.contested,
        "lend_lease": [
            {"pieces": [piece.id for piece in lot.pieces], "method": lot.method, "for": lot.allies}
            for lot in consignments(europe)
        ],
    }
