"""The goods under way, and what must happen to each next."""

from dataclasses import dataclass

from nappy.area_game.state import grouped
from nappy.areas.tracing import Way, ways_from
from nappy.engine.words import counted, listed
from nappy.games.neutrality.rules.forces import ADJECTIVES, AIRCRAFT, BRITAIN, GERMANY, SOVIETS, the
from nappy.games.neutrality.rules.position import NeutralityPosition
from nappy.games.neutrality.rules.state import CASH_AND_CARRY, NeutralityPiece

RECEIVES = {
    BRITAIN: "goods for Britain go to the United Kingdom",
    SOVIETS: "goods for the Soviet Union go to Archangel",
}


@dataclass(frozen=True)
class Consignment:
    """Goods that are in one place, for one ally."""

    pieces: tuple[NeutralityPiece, ...]
    method: str
    allies: tuple[str, ...]
    where: str
    outlook: str
    way: Way
    """To the port, if it is known which."""


def recipient(position: NeutralityPosition, piece: NeutralityPiece) -> str:
    """The ally to whom it has been delivered, and whose it will be on that ally's next turn."""
    if not (piece.landed and piece.area) or position.owner(piece.area) == GERMANY:
        return ""
    return next((a for a in piece.allies if position.state.landmarks.ports.get(a) == piece.area), "")


def consignments(position: NeutralityPosition) -> list[Consignment]:
    goods = (piece for piece in position.pieces.values() if piece.under_way)
    lots = grouped(
        goods, lambda p: (p.area, p.aboard, p.lend_lease, recipient(position, p) or p.kind in AIRCRAFT)
    )
    return [_consignment(position, tuple(pieces)) for pieces in lots.values()]


def _consignment(position: NeutralityPosition, pieces: tuple[NeutralityPiece, ...]) -> Consignment:
    first = pieces[0]
    where = position.whereabouts(first)
    if first.aboard is not None:
        where = f"{position.pieces[first.aboard].name}, {where}"
    if first.lend_lease == CASH_AND_CARRY:
        outlook = "Already British." + " Safe until it lands." * position.is_shielded(first)
        return Consignment(pieces, CASH_AND_CARRY, (BRITAIN,), where, outlook, ())
    if ally := recipient(position, first):
        outlook = f"Landed. {ADJECTIVES[ally]} from the start of {the(ally)}'s next turn."
        return Consignment(pieces, "delivery", (ally,), where, outlook, ())
    allies = first.allies
    ports = [port for ally in allies if (port := position.state.landmarks.ports.get(ally))]
    ways = {port: _way(position, first, port) for port in ports}
    outlook = listed([_distance(first, port, way) for port, way in ways.items()], "or")
    way = ways[ports[0]] if len(ports) == 1 else ()
    return Consignment(pieces, "delivery", allies, where, outlook and f"{outlook}.", way)


def _way(position: NeutralityPosition, piece: NeutralityPiece, port: str) -> Way:
    def may_step(here: str, there: str) -> bool:
        if piece.kind in AIRCRAFT:
            return not position.is_closed(there)
        return position.area_map[there].is_sea or (there == port and position.area_map[here].is_sea)

    return ways_from(position.area_map, piece.area, None, may_step).get(port, ()) if piece.area else ()


def _distance(piece: NeutralityPiece, port: str, way: Way) -> str:
    if len(way) < 2:
        return f"To be {'flown' if piece.kind in AIRCRAFT else 'shipped'} to {port}"
    if piece.kind in AIRCRAFT:
        return f"{counted(len(way) - 1, 'move')} from {port}"
    if piece.aboard is None:
        return f"To be shipped to {port}"
    return f"{counted(len(way) - 2, 'zone')} from {port}" if len(way) > 2 else f"Ready to land in {port}"
