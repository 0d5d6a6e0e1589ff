"""Where a piece may go, by which way, and which rule stands in its way."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from nappy.areas.tracing import Way, ways_from
from nappy.engine.words import counted
from nappy.games.neutrality.rules.forces import (
    AIRCRAFT,
    CARRIED_BY,
    GERMANY,
    SHIPS,
    TROOPS,
    US,
    WARSHIPS,
    the,
)
from nappy.games.neutrality.rules.lend_lease import is_protected, recipient
from nappy.games.neutrality.rules.state import BOUGHT, Unit

if TYPE_CHECKING:
    from nappy.games.neutrality.rules.position import Europe

NOT_AT_WAR = "Germany and the United States are not at war until round 3"


def suits(europe: "Europe", piece: Unit, area: str) -> bool:
    return piece.kind in AIRCRAFT or europe.area_map[area].is_sea == (piece.kind in SHIPS)


def shared_land(europe: "Europe", side: str, area: str) -> str:
    """What keeps this power's troops out of a territory, if the neutrality does."""
    holder = europe.owner(area)
    if any(europe.at_peace(side, other.side) for other in europe.troops(area)):
        return f"Rule 1.1: German and US troops may not share {area} while the United States is inactive."
    if side == GERMANY and any(
        is_protected(goods) and recipient(europe, goods) for goods in europe.in_area(area)
    ):
        return f"Rule 3: Germany may not seize the Lend-Lease that has been delivered to {area}."
    if europe.at_peace(side, holder):
        return f"Rule 1.1: troops may not enter {area}, which {the(holder)} holds. {NOT_AT_WAR}."
    return ""


def bar(europe: "Europe", piece: Unit, area: str, stopping: bool = True) -> str:
    """The rule that keeps a piece out of an area, if one does."""
    if europe.is_closed(area):
        return f"{area} is neutral and closed."
    if europe.area_map[area].is_sea:
        return ""
    if piece.kind in TROOPS:
        return shared_land(europe, piece.side, area) or _neutral_ship(europe, piece, area)
    if stopping and europe.at_peace(piece.side, europe.owner(area)):
        return f"Rule 1: aircraft may fly over {area}, but not attack it. {NOT_AT_WAR}."
    return ""


def _neutral_ship(europe: "Europe", piece: Unit, shore: str) -> str:
    inactive = piece.aboard is not None and europe.pieces[piece.aboard].side == US and not europe.active
    if inactive and is_hostile(europe, piece, shore):
        return f"Rule 1: a US ship may not land troops against Germany in {shore}. {NOT_AT_WAR}."
    return ""


def is_hostile(europe: "Europe", piece: Unit, area: str) -> bool:
    return europe.is_enemy_land(area, piece.side) or bool(europe.foes(area, piece.side))


def is_prize(europe: "Europe", piece: Unit, area: str) -> bool:
    """Would the piece take this area, if nobody defended it?"""
    if not europe.fights(piece):
        return False
    if not europe.is_convoy(area):
        return piece.kind in TROOPS and europe.is_enemy_land(area, piece.side)
    if piece.kind not in WARSHIPS:
        return False
    if piece.side == GERMANY:
        return europe.at_war(GERMANY, europe.owner(area))
    return europe.is_stopped(area)


def halts(europe: "Europe", piece: Unit, area: str) -> bool:
    passes = piece.kind in AIRCRAFT or (piece.kind in SHIPS and europe.is_shielded(piece))
    return not passes and bool(europe.foes(area, piece.side))


def ways(europe: "Europe", piece: Unit) -> dict[str, Way]:
    """Under its own power. It takes nothing in passing if there is a way round."""
    left = europe.moves_left(piece)
    steps = min(left, 1) if piece.kind in TROOPS and piece.aboard is not None else left

    def search(taking: bool) -> dict[str, Way]:
        def may_step(here: str, there: str) -> bool:
            if here != piece.area and (
                halts(europe, piece, here) or (not taking and is_prize(europe, piece, here))
            ):
                return False
            return suits(europe, piece, there) and not bar(europe, piece, there, stopping=False)

        return ways_from(europe.area_map, piece.area, steps, may_step)

    return search(taking=True) | search(taking=False)


def way_to(europe: "Europe", piece: Unit, to: str) -> tuple[Way, list[str]]:
    """The best way, and the rules that it breaks."""
    if way := ways(europe, piece).get(to):
        return way, list(filter(None, [bar(europe, piece, to)]))
    if piece.kind in TROOPS and piece.aboard is not None and to not in europe.area_map[piece.area].neighbours:
        return (piece.area, to), [f"{piece.name} can land only on a shore of {piece.area}."]
    way = _shortest(europe, piece).get(to)
    if way is None:
        by = "sea" if piece.kind in SHIPS else "air" if piece.kind in AIRCRAFT else "land"
        return (piece.area, to), [bar(europe, piece, to) or f"There is no way by {by} to {to}."]
    return way, list(_objections(europe, piece, way))[:1]


def _shortest(europe: "Europe", piece: Unit) -> dict[str, Way]:
    return ways_from(europe.area_map, piece.area, None, lambda _, there: suits(europe, piece, there))


def _objections(europe: "Europe", piece: Unit, way: Way) -> Iterator[str]:
    yield from filter(None, [bar(europe, piece, way[-1])])
    if len(way) - 1 > (left := europe.moves_left(piece)):
        yield f"{piece.name} has {counted(left, 'move')} left, and {way[-1]} is {len(way) - 1} away."
    for area in way[1:-1]:
        yield from filter(None, [bar(europe, piece, area, stopping=False)])
        if halts(europe, piece, area):
            yield f"{piece.name} must stop in {area}, where the enemy is."


def landing_zone(europe: "Europe", ship: Unit, shore: str) -> str:
    """The nearest sea zone from which a ship could unload there, within its reach if any is."""
    return _best_zone(europe, ship, shore, ways(europe, ship)) or _best_zone(
        europe, ship, shore, _shortest(europe, ship)
    )


def _best_zone(europe: "Europe", ship: Unit, shore: str, known: dict[str, Way]) -> str:
    zones = (zone for zone in europe.coast(shore) if zone in known)
    return min(zones, key=lambda zone: (halts(europe, ship, zone), len(known[zone])), default="")


def has_room(europe: "Europe", ship: Unit) -> bool:
    most = europe.state.options.ship_load
    return most == "unchecked" or len(europe.cargo(ship)) < most


def ships_for(europe: "Europe", piece: Unit, zone: str) -> list[Unit]:
    """Those there that could carry it: any with room first, and its own side's before an ally's."""
    ships = (
        ship
        for ship in europe.in_area(zone)
        if ship.kind == CARRIED_BY.get(piece.kind) and europe.friendly(ship.side, piece.side)
    )
    return sorted(ships, key=lambda ship: (not has_room(europe, ship), ship.side != piece.side))


def homes(europe: "Europe", piece: Unit) -> list[str]:
    """Where a purchase may be placed. Nappy does not know where the factories are."""
    land = [a.name for a in europe.area_map.areas if not a.is_sea and europe.owner(a.name) == piece.side]
    return [zone for name in land for zone in europe.coast(name)] if piece.kind in SHIPS else land


def reach(europe: "Europe", pieces: Sequence[Unit]) -> dict[str, Way]:
    first, *others = (_reach(europe, piece) for piece in pieces if not carried(piece, pieces))
    return {area: way for area, way in first.items() if all(area in other for other in others)}


def carried(piece: Unit, group: Sequence[Unit]) -> bool:
    return any(other.id == piece.aboard for other in group)


def _reach(europe: "Europe", piece: Unit) -> dict[str, Way]:
    """With the transports that it could board, and the shores on which it or its cargo could land."""
    if not piece.area:
        return {area: (area,) for area in homes(europe, piece)} if piece.box == BOUGHT else {}
    found = ways(europe, piece)
    if piece.kind in TROOPS and piece.aboard is None and europe.moves_left(piece):
        ships = (ship for zone in europe.coast(piece.area) for ship in ships_for(europe, piece, zone))
        berths = (ship.area for ship in ships if has_room(europe, ship))
        found |= {zone: (piece.area, zone) for zone in berths}
    found = {area: way for area, way in found.items() if not bar(europe, piece, area)}
    for load in [each for each in europe.cargo(piece) if each.kind in TROOPS and each.side == piece.side][:1]:
        shores = {
            name for zone in found for name in europe.area_map[zone].neighbours if suits(europe, load, name)
        }
        zones = {
            shore: _best_zone(europe, piece, shore, found) for shore in shores if not bar(europe, load, shore)
        }
        found |= {shore: (*found[zone], shore) for shore, zone in zones.items() if zone}
    return found
