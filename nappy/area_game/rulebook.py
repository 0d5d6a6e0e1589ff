"""Makes the `Rules` of an area game from its own parts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from nappy.area_game import summary
from nappy.area_game.draft import AreaDraft
from nappy.area_game.orders import ORDERS, SENTENCES
from nappy.area_game.position import AnyPosition, P
from nappy.area_game.roster import recruit, rows_of
from nappy.area_game.scene import scene
from nappy.area_game.state import AreaState
from nappy.areas.atlas import Atlas
from nappy.game.board import AreaBoard
from nappy.game.game import Game
from nappy.game.log import Entry, tell
from nappy.game.options import with_changes
from nappy.game.order import Order
from nappy.game.rules import TURN_SUMMARY, Reader, RosterRow, Rules, SetUp
from nappy.game.summary import Summary


def area_rules(
    id: str,
    *,
    state: type[AreaState[Any, Any]],
    position: type[P],
    draft: type[AreaDraft[P, Any]],
    options: Struct,
    orders: Iterable[type[Order]],
    sentences: Mapping[str, str],
    prints: Mapping[str, Callable[[Game[P], Reader], Summary]],
    check_map: Callable[[Atlas], object] = lambda _: None,
) -> Rules[P]:
    """A game's own order, sentence or print takes the place of a common one with the same name."""
    all_sentences = SENTENCES | dict(sentences)

    def start(set_up: SetUp[AreaBoard]) -> P:
        board = set_up.board
        first = state(map=board.digest, dice=set_up.dice, options=set_up.options)
        opening = draft(position(first, board))
        recruit(opening, set_up.roster if set_up.roster_fits else [_fitted(r, board) for r in set_up.roster])
        opening.begin(set_up)
        return opening.position

    return Rules(
        id=id,
        board=AreaBoard,
        state=state,
        position=position,
        draft=draft,
        orders=tuple({order.word(): order for order in (*ORDERS, *orders)}.values()),
        options=lambda changes: with_changes(options, changes),
        check_map=check_map,
        start=start,
        afresh=lambda whole, dice: whole.afresh(dice),
        view=lambda whole, viewer: whole.view(viewer),
        readable=_readable,
        standing=lambda known, _: summary.standing(known),
        bulletin=lambda known, _: summary.bulletin(known),
        tell=lambda _, entry: tell(entry, all_sentences, metric=False),
        scene=lambda whole, reader: scene(_as_known(whole, reader)),
        roster=_roster,
        prints={TURN_SUMMARY: summary.turn_summary, **prints},
    )


def _fitted(row: RosterRow, board: AreaBoard) -> RosterRow:
    """A shipped piece whose area this map lacks waits off it."""
    return (
        row
        if board.atlas.called(row.cells.get("area", ""))
        else RosterRow(row.number, {**row.cells, "area": ""})
    )


def _as_known(position: P, reader: Reader) -> P:
    side = summary.side_of(position, reader)
    return position if side is None else position.view(side)


def _roster(position: AnyPosition, reader: Reader) -> list[dict[str, str | float]]:
    known = _as_known(position, reader)
    return rows_of(known, summary.pieces_of(known, reader))


def _readable(entries: Sequence[Entry], position: AnyPosition, viewer: str) -> list[Entry]:
    """A piece that is hidden now takes its past with it, since that would tell where it stands."""
    secrets = {piece.id for piece in position.pieces.values() if position.is_secret(piece, viewer)}
    return [
        entry
        for entry in entries
        if (entry.side is None or position.friendly(entry.side, viewer)) and secrets.isdisjoint(entry.pieces)
    ]
