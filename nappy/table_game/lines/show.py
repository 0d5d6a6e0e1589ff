"""Lines of communication in words and on the map."""

import math
from collections.abc import Iterable, Iterator, Sequence

from nappy.engine.scene import Line, Note
from nappy.engine.words import listed
from nappy.table_game.lines.road_graph import Waypoint
from nappy.table_game.lines.tracing import CommunicationLine, RoadHome, lines_of
from nappy.table_game.position import TablePosition

_BY_A_PLACE = 5.0
"""A bridge this near a place goes by its name."""
_MOST_NAMED, _MOST_OTHERS = 4, 2
NO_ROAD = "no open road home"


def waypoint_name(position: TablePosition, waypoint: Waypoint) -> str:
    if waypoint.kind == "place":
        return waypoint.name or f"the place at {position.coordinates(waypoint.at)}"
    if waypoint.kind != "junction" and (place := _place_by(position, waypoint)):
        return f"the {place} {waypoint.kind}"
    river = position.bridges[waypoint.name].river if waypoint.kind == "bridge" else ""
    where = position.whereabouts(waypoint.at)
    # Only "3 east of Vilna" reads without an "at".
    return " ".join(filter(None, ("the", river, waypoint.kind, "" if " of " in where else "at", where)))


def _place_by(position: TablePosition, waypoint: Waypoint) -> str:
    place = position.board.roads.landmark(waypoint.at)
    return (
        place.name
        if place and position.board.tabletop.inches_between(place.at, waypoint.at) <= _BY_A_PLACE
        else ""
    )


def _names(position: TablePosition, waypoints: Sequence[Waypoint], most: float = math.inf) -> list[str]:
    """Its places and crossings. If they are too many: the first and the last, and the weightiest between."""
    named = [each for each in waypoints if each.kind == "pontoon" or (each.kind != "junction" and each.name)]
    crossings = [each for each in named if each.kind != "place"]
    if len(named) > most:
        crossings = [e for e in crossings if e.kind == "pontoon" or position.bridges[e.name].major]
    # "The Kovno bridge" says Kovno too.
    said = {_place_by(position, each) for each in crossings}
    named = [
        each for each in named if each in crossings or (each.kind == "place" and each.name not in said)
    ] or named
    if len(named) > most:
        villages = {place.at for place in position.board.tabletop.places if place.kind == "village"}
        ranked = sorted(named, key=lambda each: (each not in (named[0], named[-1]), each.at in villages))
        named = [each for each in named if each in ranked[: int(most)]]
    return list(dict.fromkeys(waypoint_name(position, each) for each in named))


def _home(position: TablePosition, road: RoadHome) -> str:
    return position.edge_name([road.home]) if isinstance(road.home, str) else road.home.name or "its source"


def _way(position: TablePosition, road: RoadHome, most: float = math.inf) -> str:
    home = _home(position, road)
    names = _names(position, [each for each in road.waypoints if each.name != home], most)
    return f"by {listed(names)} to {home}" if names else f"straight to {home}"


def _other_way(position: TablePosition, best: RoadHome, other: RoadHome) -> str:
    """Only where it differs."""
    own = [each for each in other.waypoints if each not in best.waypoints]
    if names := _names(position, own, _MOST_OTHERS):
        return f"by {listed(names)}"
    return f"to {_home(position, other)}" if other.home != best.home else "by another road"


def _cut(position: TablePosition, cut: Iterable[Waypoint]) -> str:
    names = {each: waypoint_name(position, each) for each in cut}
    alike = [name for name in names.values() if [*names.values()].count(name) > 1]
    return listed(
        [
            f"{name} ({position.coordinates(each.at)})" if name in alike else name
            for each, name in names.items()
        ]
    )


def in_brief(position: TablePosition, line: CommunicationLine) -> str:
    """Such as "by Vilna, Evye and the Kovno bridge to the west edge; else by Troki; cut by holding Vilna"."""
    if (best := line.roads.best) is None:
        return NO_ROAD
    words = [_way(position, best, _MOST_NAMED)]
    if other := line.roads.next_best:
        words.append(f"else {_other_way(position, best, other)}")
    if cut := line.roads.cut:
        words.append(f"cut by holding {_cut(position, cut)}")
    return "; ".join(words)


def briefs(position: TablePosition) -> dict[tuple[str, str], str]:
    """By side and formation."""
    return {(line.side, line.formation): in_brief(position, line) for line in lines_of(position)}


def in_full(position: TablePosition, line: CommunicationLine) -> list[str]:
    """A sentence each for the road home, the next best and the cut."""
    roads, length = line.roads, position.options.length
    if roads.best is None:
        return [f"{line.formation} has {NO_ROAD}."]
    other = roads.next_best
    return [
        f"{line.formation}: {_way(position, roads.best)}, {length(roads.best.inches)}.",
        f"Next best: {_way(position, other)}, {length(other.inches)}."
        if other
        else "There is no other road.",
        f"An enemy cuts every road by holding {_cut(position, roads.cut)}."
        if roads.cut
        else "It has a way home with no junction, place or bridge for an enemy to hold.",
    ]


def drawn_lines(position: TablePosition, side: str | None, selected: frozenset[int]) -> Iterator[Line | Note]:
    """Every road home; and of one selected formation, the next best and where it could be cut."""
    if position.quick:
        return
    friends = position.friends(side)
    chosen = {(p.side, p.formation) for p in position.on_table() if p.id in selected}
    for line in lines_of(position, (piece for piece in position.on_table() if piece.side in friends)):
        roads = line.roads
        yield from (Line(course, "road") for course in (roads.best.courses if roads.best else ()))
        if chosen == {(line.side, line.formation)}:
            yield from (
                Line(course, "next-road") for course in (roads.next_best.courses if roads.next_best else ())
            )
            yield from (Note(each.at, "", "cut-point") for each in roads.cut or ())
