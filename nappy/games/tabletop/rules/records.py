"""What a campaign notes after each order: captures seen, pieces gone, deadlines passed, and the time."""

from typing import cast

import shapely

from nappy.engine.log import BOTH
from nappy.games.tabletop.rules.position import CampaignPosition
from nappy.games.tabletop.rules.state import Departure, PassedDeadline
from nappy.games.tabletop.rules.transaction import CampaignTransaction
from nappy.table_game.control import at_places
from nappy.table_game.pieces import TablePiece


def record_witnesses(tx: CampaignTransaction, before: CampaignPosition) -> None:
    """A capture is reported once every side can see it. With three at war, one may see it sooner."""
    position, state = tx.position, tx.position.state
    if len({tuple(position.friends(side)) for side in position.sides}) < 3 and not state.witnessed:
        return
    witnessed = {place: dict(state.witnessed.get(place, {})) for place in state.unreported}
    for holder in dict.fromkeys(state.control[place] for place in witnessed):
        places = [place for place in witnessed if state.control[place] == holder]
        for side in position.sides:
            seen = places
            if not position.friendly(side, holder):
                news = [place for place in places if position.believed_holder(place, side) != holder]
                seen = at_places(position, _seen_by(side, holder, tx), news) if news else []
                if seen and position.friends(side)[0] == side:
                    tx.note("seen-holding", side=holder, places=seen, only=side)
            for place in seen:
                witnessed[place][side] = holder
    if witnessed != state.witnessed:
        tx.change(witnessed=witnessed)


def _seen_by(viewer: str, side: str, tx: CampaignTransaction) -> shapely.Geometry:
    """The troops of a side and its allies that are in sight, with the ways that they have just come."""
    position, parts = tx.position, list[shapely.Geometry]()
    for piece in position.troops(*position.friends(side)):
        if piece.id not in position.unseen_by(viewer):
            path = tx.journeys[piece.id].path if piece.id in tx.journeys else ()
            ways = position.board.tabletop.on_the_ground((*path, piece.at))
            parts += [shapely.LineString(way) if len(way) > 1 else shapely.Point(*way) for way in ways]
    return shapely.GeometryCollection(parts)


def record_departures(tx: CampaignTransaction, before: CampaignPosition) -> None:
    """A piece that the referee brings back, or removes, no longer counts."""
    position = tx.position
    known = {(one.piece, one.how, one.side, one.kind, one.sub_kind): one for one in position.state.departures}
    gone = {
        (piece.id, piece.where, piece.side, piece.kind, piece.sub_kind): piece
        for piece in position.state.pieces
        if piece.where in ("exited", "lost") and not piece.is_depot
    }
    if known.keys() != gone.keys():
        # In the order of the events, since that of the pieces would tell of the enemy's roster.
        kept = [one for key, one in known.items() if key in gone]
        new = [_departure(piece, before, position) for key, piece in gone.items() if key not in known]
        tx.change(departures=(*kept, *new))


def _departure(piece: TablePiece, before: CampaignPosition, after: CampaignPosition) -> Departure:
    marched_off = piece.where == "exited" and after.counts_for_victory(piece)
    viewers = (*before.sides, BOTH) if piece.id in before.pieces else ()
    witnesses = [viewer for viewer in viewers if piece.id not in before.unseen_by(viewer)]
    witnesses += [each.key for each in before.all_commanders if piece.id in before.seen_by_command([each])]
    return Departure(
        piece=piece.id,
        side=piece.side,
        kind=piece.kind,
        sub_kind=piece.sub_kind,
        how="exited" if piece.where == "exited" else "lost",
        turn=before.turn_at(piece.at),
        edge=after.edge_by(piece.at, after.exit_edges(piece.side)) if marched_off else "",
        seen_by=tuple(witnesses),
    )


def record_deadlines(tx: CampaignTransaction, before: CampaignPosition) -> None:
    """By the position `before`, since troops that arrive as the next turn begins are too late."""
    position = tx.position
    known = {(one.place, one.turn): one for one in position.state.deadlines}
    passed = dict.fromkeys(
        (row.place, row.by)
        for row in position.objectives
        if 0 < row.by < position.turn_at(position.places[row.place].at) + bool(position.state.outcome)
    )
    if known.keys() != passed.keys():
        tx.change(deadlines=tuple(known.get(key) or _deadline(*key, before) for key in passed))


def _deadline(place: str, turn: int, position: CampaignPosition) -> PassedDeadline:
    holder = position.holders.get(place, "")
    believed = {
        viewer: position.believed_holder(place, viewer) if place in position.holders else ""
        for viewer in (*position.sides, BOTH)
    }
    for each in position.all_commanders if position.fog_by_commander else ():
        known = position.control_known_to(position.chain_of_command.with_former_names([each]))
        believed[each.key] = known.get(place, position.first_holders.get(place, ""))
    return PassedDeadline(place=place, turn=turn, holder=holder, believed=believed)


def stop_at_last_turn(tx: CampaignTransaction, before: CampaignPosition) -> bool:
    """If the order has ended the last turn, the game ends as that turn did, and no other begins."""
    state, last = tx.position.state, tx.position.options.last_turn
    if state.outcome or not before.state.turn <= last < state.turn:
        return False
    while tx.position.state.turn > last:
        tx.position = cast(CampaignPosition, tx.ended.pop())
    tx.entries[:] = [entry for entry in tx.entries if entry.turn <= last]
    tx.change(outcome="tally")
    tx.settle()
    return True


def keep_time(tx: CampaignTransaction, before: CampaignPosition) -> None:
    state, last = tx.position.state, tx.position.options.last_turn
    if any(0 < last < before.turn_at(way.path[0]) for way in tx.journeys.values()) and not state.outcome:
        tx.forbid(f"That table has played turn {last}, the last of the game.")
    if state.turn != before.state.turn and (date := tx.position.date_of(state.turn)):
        tx.note("date", date=date)
