"""Places changing hands, and when their old owners hear of it."""

from collections.abc import Mapping

import shapely
from msgspec.structs import replace

from nappy.engine.log import BOTH, REFEREE, Entry
from nappy.engine.transaction import Transaction
from nappy.plane import Point
from nappy.table.supply.chain import TOLERANCE
from nappy.table_game import victory
from nappy.table_game.pieces import SIDES, Piece, enemy_of
from nappy.table_game.position import TablePosition


def take_places(tx: Transaction[TablePosition, Piece], side: str, reach: shapely.Geometry) -> None:
    """For troops that stand on or pass along `reach`. It is the taker's secret until it is reported."""
    state = tx.position.state
    taken = [prize.name for prize in victory.taken_by(tx.position, side, reach)]
    # Taking back a place that was never known to be lost is no news to the taker.
    regained = [place for place in taken if place in state.unreported]
    won = [place for place in taken if place not in regained]
    if taken:
        unreported = dict.fromkeys(won, enemy_of(side)) | state.unreported
        tx.change(control=state.control | dict.fromkeys(taken, side), unreported=unreported)
    for places, audience in ((won, side), (regained, REFEREE)):
        if places:
            tx.note("took", side=side, places=places, only=audience)


def report_captures(
    tx: Transaction[TablePosition, Piece],
    before: TablePosition,
    paths: Mapping[int, tuple[Point, ...]],
    first: int,
) -> None:
    """Make known the places that their holder's troops are seen at, or have just been seen to pass."""
    position, state = tx.position, tx.position.state
    if not state.unreported:
        return
    unseen = position.unseen_by(BOTH)
    marched_off = {id for id in paths.keys() - before.unseen_by(BOTH) if not position.pieces[id].on_table}
    sightings: dict[str, list[shapely.Geometry]] = {side: [] for side in SIDES}
    for piece in state.pieces:
        if piece.is_troops and (piece.id not in unseen or piece.id in marched_off):
            path = paths.get(piece.id)
            sightings[piece.side].append(
                shapely.LineString((*path, piece.at)) if path else shapely.Point(piece.at)
            )
    prizes, radius = victory.prizes(position.board.tabletop), position.options.control_radius + TOLERANCE

    def seen_on_the_way(place: str) -> tuple[int, float] | None:
        """By which troops, and how far along their march."""
        spot = shapely.Point(prizes[place].at)
        for index, troops in enumerate(sightings[state.control[place]]):
            if shapely.dwithin(troops, spot, radius):
                return index, troops.project(spot) if isinstance(troops, shapely.LineString) else 0
        return None

    seen = sorted((when, place) for place in state.unreported if (when := seen_on_the_way(place)))
    secret = {p: known for p, known in state.unreported.items() if p not in {place for _, place in seen}}
    tx.change(unreported=secret)
    # The others hear of a place when it is seen, and in the same words however long it has been held.
    taken = [entry for entry in tx.entries[first:] if entry.event == "took" and entry.side in SIDES]
    tx.entries[first:] = [entry for entry in tx.entries[first:] if entry not in taken]
    for side in SIDES:
        won = [place for entry in taken if entry.side == side for place in entry.facts["places"]]
        news = [place for _, place in seen if state.control[place] == side]
        to_all = [place for place in news if state.unreported[place] != side]
        told = {side: news if set(won) == set(news) else won, enemy_of(side): news, None: to_all}
        versions = [
            Entry(state.turn, "took", {"side": side, "places": places}, side=viewer)
            for viewer, places in told.items()
            if places
        ]
        if len(versions) == len(told) and all(v.facts == versions[0].facts for v in versions):
            tx.entries.append(versions[-1])
        elif versions:
            tx.entries.append(replace(versions[0], side=REFEREE, versions=tuple(versions)))
