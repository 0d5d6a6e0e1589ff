"""The goods under way, and what must happen to each next."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from nappy.areas.tracing import Way, ways_from
from nappy.engine.words import counted, listed
from nappy.games.neutrality.rules.forces import (
    ADJECTIVES,
    AIRCRAFT,
    BRITAIN,
    GERMANY,
    SHIPS,
    SOVIETS,
    US,
    the,
)
from nappy.games.neutrality.rules.state import CASH_AND_CARRY, DELIVERIES, EARMARKS, Unit

if TYPE_CHECKING:
    from nappy.games.neutrality.rules.position import Europe

RECEIVES = {
    BRITAIN: "goods for Britain go to the United Kingdom",
    SOVIETS: "goods for the Soviet Union go to Archangel",
}


@dataclass(frozen=True)
class Consignment:
    """Goods that are in one place, for one ally."""

    pieces: tuple[Unit, ...]
    method: str
    allies: tuple[str, ...]
    where: str
    outlook: str
    way: Way
    """To the port, if it is known which."""


def allies_for(piece: Unit) -> tuple[str, ...]:
    """Those who could receive it by delivery."""
    if piece.side != US or piece.kind in SHIPS:
        return ()
    return tuple(ally for ally, mark in EARMARKS.items() if piece.lend_lease in (mark, "either"))


def recipient(europe: "Europe", piece: Unit) -> str:
    """The ally to whom it has been delivered, and whose it will be on that ally's next turn."""
    if not (piece.landed and piece.area) or europe.owner(piece.area) == GERMANY:
        return ""
    return next((a for a in allies_for(piece) if europe.state.landmarks.ports.get(a) == piece.area), "")


def is_under_way(piece: Unit) -> bool:
    if piece.lend_lease == CASH_AND_CARRY:
        return piece.aboard is not None
    return piece.lend_lease in DELIVERIES and bool(allies_for(piece))


def is_protected(piece: Unit) -> bool:
    """From Germany, until its Lend-Lease is completed (rule 3)."""
    return is_under_way(piece) and not piece.lent_at_war


def consignments(europe: "Europe") -> list[Consignment]:
    lots: dict[object, list[Unit]] = {}
    for piece in filter(is_under_way, europe.pieces.values()):
        key = piece.area, piece.aboard, piece.lend_lease, recipient(europe, piece) or piece.kind in AIRCRAFT
        lots.setdefault(key, []).append(piece)
    return [_consignment(europe, tuple(pieces)) for pieces in lots.values()]


def _consignment(europe: "Europe", pieces: tuple[Unit, ...]) -> Consignment:
    first = pieces[0]
    where = europe.whereabouts(first)
    if first.aboard is not None:
        where = f"{europe.pieces[first.aboard].name}, {where}"
    if first.lend_lease == CASH_AND_CARRY:
        outlook = "Already British." + " Safe until it lands." * europe.is_shielded(first)
        return Consignment(pieces, CASH_AND_CARRY, (BRITAIN,), where, outlook, ())
    if ally := recipient(europe, first):
        outlook = f"Landed. {ADJECTIVES[ally]} from the start of {the(ally)}'s next turn."
        return Consignment(pieces, "delivery", (ally,), where, outlook, ())
    allies = allies_for(first)
    ports = [port for ally in allies if (port := europe.state.landmarks.ports.get(ally))]
    ways = {port: _way(europe, first, port) for port in ports}
    outlook = listed([_distance(first, port, way) for port, way in ways.items()], "or")
    way = ways[ports[0]] if len(ports) == 1 else ()
    return Consignment(pieces, "delivery", allies, where, outlook and f"{outlook}.", way)


def _way(europe: "Europe", piece: Unit, port: str) -> Way:
    def may_step(here: str, there: str) -> bool:
        if piece.kind in AIRCRAFT:
            return not europe.is_closed(there)
        return europe.area_map[there].is_sea or (there == port and europe.area_map[here].is_sea)

    return ways_from(europe.area_map, piece.area, None, may_step).get(port, ()) if piece.area else ()


def _distance(piece: Unit, port: str, way: Way) -> str:
    if len(way) < 2:
        return f"To be {'flown' if piece.kind in AIRCRAFT else 'shipped'} to {port}"
    if piece.kind in AIRCRAFT:
        return f"{counted(len(way) - 1, 'move')} from {port}"
    if piece.aboard is None:
        return f"To be shipped to {port}"
    return f"{counted(len(way) - 2, 'zone')} from {port}" if len(way) > 2 else f"Ready to land in {port}"
