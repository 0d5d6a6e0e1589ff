"""Enemies in sight of each other, or in contact. Only the referee is told: each side has its own map."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from msgspec.structs import replace

from nappy.engine.log import REFEREE
from nappy.plane import Point
from nappy.table.supply.verdict import TOLERANCE
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import TableTransaction

CONTACT, SIGHTED, PASSED_CLOSE, GLIMPSED = "contact", "sighted", "passed-close", "glimpsed"
SENTENCES = {
    CONTACT: "Contact at {spot}: {who:list} with {foes:list}.",
    SIGHTED: "In sight at {spot}: {who:list} and {foes:list}.",
    PASSED_CLOSE: "On the way, at {spot}, {who:list} came into contact with {foes:list}.",
    GLIMPSED: "On the way, at {spot}, {who:list} came within sight of {foes:list}.",
}

Party = tuple[str, str | int]
"""A side, and one of its formations or else the id of a piece that has none."""
Pairing = frozenset[Party]


@dataclass(frozen=True)
class Encounter:
    """Two enemy parties, by their nearest pieces."""

    one: TablePiece
    other: TablePiece
    inches: float
    at: Point


def _party(piece: TablePiece) -> Party:
    return piece.side, piece.formation or piece.id


def party_name(piece: TablePiece) -> str:
    return f"{piece.formation or piece.name} ({piece.side}{', hidden' if piece.hidden else ''})"


def sight_of(position: TablePosition) -> float:
    """How near is news. Where everything is seen, only reaching the enemy's table is."""
    if (sighting := position.options.sighting) != "unlimited":
        return max(sighting, position.options.contact)
    return math.inf if len(position.board.tabletop.floor.grounds) > 1 else position.options.contact


def _units(position: TablePosition) -> list[TablePiece]:
    return [piece for piece in position.on_table() if not piece.is_depot]


def encounters(position: TablePosition, within: float) -> dict[Pairing, Encounter]:
    """Nearest first."""
    grounds: dict[int, list[TablePiece]] = {}
    for piece in _units(position):
        grounds.setdefault(position.board.tabletop.floor.ground_by(piece.at), []).append(piece)
    hostile = np.array([[not position.friendly(a, b) for a in position.sides] for b in position.sides])
    near = []
    for pieces in grounds.values():
        spots = np.asarray(shapely.points([piece.at for piece in pieces]))
        sides = np.array([position.sides.index(piece.side) for piece in pieces])
        ones, others = shapely.STRtree(spots).query(spots, "dwithin", min(within + TOLERANCE, 1e9))
        kept = (ones < others) & hostile[sides[ones], sides[others]]
        near += [(pieces[a], pieces[b]) for a, b in zip(ones[kept], others[kept], strict=True)]
    found: dict[Pairing, Encounter] = {}
    for one, other in sorted(near, key=lambda pair: math.dist(pair[0].at, pair[1].at)):
        if (pairing := frozenset((_party(one), _party(other)))) not in found:
            middle = (one.at[0] + other.at[0]) / 2, (one.at[1] + other.at[1]) / 2
            found[pairing] = Encounter(one, other, math.dist(one.at, other.at), middle)
    return found


def contacts(position: TablePosition) -> list[Encounter]:
    return list(encounters(position, position.options.contact).values())


def _on_the_way(tx: TableTransaction, within: float) -> dict[Pairing, Encounter]:
    """The enemies that this order's marches passed."""
    position, found = tx.position, dict[Pairing, Encounter]()
    table, units = position.board.tabletop, _units(position)
    spots = np.asarray(shapely.points(np.reshape([piece.at for piece in units], (-1, 2))))
    for id, way in tx.journeys.items():
        if way.cost is None or (mover := position.pieces.get(id)) is None:
            continue
        for part in table.on_the_ground(way.path):
            line = shapely.LineString((*part, part[-1]))
            gaps = np.asarray(shapely.distance(line, spots))
            for index in np.flatnonzero(gaps <= within + TOLERANCE):
                foe, gap = units[index], float(gaps[index])
                if position.friendly(foe.side, mover.side):
                    continue
                nearest = shapely.shortest_line(line, spots[index]).coords[0]
                at, pairing = (nearest[0], nearest[1]), frozenset((_party(mover), _party(foe)))
                if table.same_ground(at, foe.at) and (pairing not in found or gap < found[pairing].inches):
                    found[pairing] = Encounter(mover, foe, gap, at)
    return found


def tell_of_contacts(tx: TableTransaction, before: TablePosition) -> None:
    """Each pair of formations is told of once, until they have parted and meet again."""
    now = tx.position
    stood = {piece.id: piece.at for piece in _units(before)}
    moved = {piece.id for piece in _units(now) if stood.get(piece.id) != piece.at}
    if not moved and now.options == before.options and not tx.journeys:
        return
    sight, close = sight_of(now), now.options.contact + TOLERANCE
    # A piece that has only been renamed, or put in another corps, has met nobody.
    earlier = before.changed(pieces=tuple(_as_now(before.state.pieces, now.pieces)))
    was, has = encounters(earlier, sight_of(before)), encounters(now, sight)
    touched = {pairing for pairing, met in was.items() if met.inches <= before.options.contact + TOLERANCE}
    news: dict[str, list[Encounter]] = {event: [] for event in SENTENCES}
    passed = _on_the_way(tx, sight)
    for pairing in (*has, *(pairing for pairing in passed if pairing not in has)):
        met, passing = has.get(pairing), passed.get(pairing)
        if pairing in touched:
            continue
        if met and met.inches <= close:
            news[CONTACT].append(met)
        elif passing and passing.inches <= close:
            news[PASSED_CLOSE].append(passing)
        elif pairing not in was:
            news[SIGHTED if met else GLIMPSED].append(met or passed[pairing])
    for event, found in news.items():
        _note(tx, event, found, moved | tx.journeys.keys())


def _as_now(pieces: Iterable[TablePiece], now: Mapping[int, TablePiece]) -> Iterable[TablePiece]:
    for piece in pieces:
        later = now.get(piece.id, piece)
        yield piece if later.formation == piece.formation else replace(piece, formation=later.formation)


def _note(tx: TableTransaction, event: str, found: Sequence[Encounter], moved: set[int]) -> None:
    """One entry for each party that has come up."""
    by_party: dict[Party, list[tuple[TablePiece, TablePiece, Point]]] = {}
    movers = {_party(tx.position.pieces[id]) for id in moved if id in tx.position.pieces}
    for met in found:
        comer, foe = (met.one, met.other) if _party(met.one) in movers else (met.other, met.one)
        by_party.setdefault(_party(comer), []).append((comer, foe, met.at))
    for meetings in by_party.values():
        comer, _, at = meetings[0]
        foes = [party_name(foe) for _, foe, _ in meetings]
        spot = tx.position.whereabouts(at)
        tx.note(event, only=REFEREE, who=[party_name(comer)], foes=foes, spot=spot, at=list(at))
