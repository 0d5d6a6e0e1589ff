"""Places changing hands, and when their old owners hear of it."""

from collections.abc import Mapping

import shapely
from msgspec.structs import replace

from nappy.game.log import REFEREE
from nappy.game.order import Draft
from nappy.plane import Point
from nappy.rules.russia_1812 import fog, victory
from nappy.rules.russia_1812.pieces import SIDES, enemy_of
from nappy.rules.russia_1812.position import Situation
from nappy.table.chain import TOLERANCE


def take_places(draft: Draft[Situation], side: str, reach: shapely.Geometry) -> None:
    """For troops that stand on or pass along `reach`. It is the taker's secret until it is reported."""
    state = draft.position.state
    taken = [prize.name for prize in victory.taken_by(draft.position, side, reach)]
    # Taking back a place that was never known to be lost is no news to the taker.
    regained = [place for place in taken if place in state.unreported]
    won = [place for place in taken if place not in regained]
    if taken:
        unreported = dict.fromkeys(won, enemy_of(side)) | state.unreported
        draft.change(control=state.control | dict.fromkeys(taken, side), unreported=unreported)
    for places, audience in ((won, side), (regained, REFEREE)):
        if places:
            draft.note("took", side=side, places=places, only=audience)


def report_captures(
    draft: Draft[Situation], before: Situation, paths: Mapping[int, tuple[Point, ...]], first: int
) -> None:
    """Make known the places that their holder's troops are seen at, or have just been seen to pass."""
    situation, state = draft.position, draft.position.state
    if not state.unreported:
        return
    seen = fog.in_sight(situation)
    marched_off = {id for id in fog.in_sight(before) & paths.keys() if not situation.pieces[id].on_table}
    sightings: dict[str, list[shapely.Geometry]] = {side: [] for side in SIDES}
    for piece in state.pieces:
        if piece.is_troops and (piece.id in seen or piece.id in marched_off):
            path = paths.get(piece.id)
            sightings[piece.side].append(
                shapely.LineString((*path, piece.at)) if path else shapely.Point(piece.at)
            )
    prizes, radius = victory.prizes(situation.board.tabletop), situation.options.control_radius + TOLERANCE

    def is_seen(place: str) -> bool:
        spot = shapely.Point(prizes[place].at)
        return any(shapely.dwithin(troops, spot, radius) for troops in sightings[state.control[place]])

    secret = {place: known for place, known in state.unreported.items() if not is_seen(place)}
    draft.change(unreported=secret)
    for index, entry in enumerate(draft.entries[first:], first):
        if entry.event == "took" and entry.side in SIDES and set(entry.facts["places"]).isdisjoint(secret):
            draft.entries[index] = replace(entry, side=None)
