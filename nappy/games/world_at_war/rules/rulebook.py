"""A World at War as the rest of Nappy sees it."""

from collections.abc import Iterator
from typing import ClassVar

from nappy.area_game.rules import AreaRules
from nappy.area_game.scene import scene
from nappy.area_game.summary import addressed, turn_summary
from nappy.areas.area_map import AreaMap
from nappy.engine.game import Game
from nappy.engine.order import Order
from nappy.engine.position import Reader
from nappy.engine.rules import TURN_SUMMARY
from nappy.engine.summary import Block, Heading, Picture, Summary
from nappy.games.world_at_war.rules.accounts import free_units, ops_in_full
from nappy.games.world_at_war.rules.brps import Adjust, RemoveAdjustment, SetBrps
from nappy.games.world_at_war.rules.names import MAP_TITLES, THEATRE_NAMES
from nappy.games.world_at_war.rules.ops import CorrectOp, Op, RemoveOp
from nappy.games.world_at_war.rules.options import Options
from nappy.games.world_at_war.rules.position import Fronts
from nappy.games.world_at_war.rules.state import Books
from nappy.games.world_at_war.rules.statement import EnterStatement
from nappy.games.world_at_war.rules.transaction import Bookkeeper, check_map

STATEMENT = "Statement"

_SENTENCES = {
    "op": "Op {number}: {op}. {power} pays {paid}.",
    "op-corrected": "Op {number} was corrected: {op}. {power} pays {paid}.",
    "op-removed": "Op {number} was removed: {op}.",
    "credit-assumed": "The op leaves the credit for {unit} open, so it goes to the {front} front (15.45).",
    "attrition-ended": "No attrition for {who} on the {front} front (9.61).",
    "attrition-restored": "{who} may attrition again on the {front} front.",
    "full-offensive": "A full offensive for {who} on the {front} front: its further ops there are free.",
    "full-offensive-lost": "{who} no longer has a full offensive on the {front} front.",
    "opening": "{power} began the player turn with {brps:count BRP}.",
    "gained": "{power} gains {brps:count BRP}: {label}.",
    "spent": "{power} spends {brps:count BRP}: {label}.",
    "adjustment-removed": "Removed an adjustment: {power} {brps:+} for {label}.",
    "statement": "A statement of {ops:count op} was checked and entered.",
}


class SwitchTheatre(Order, frozen=True, kw_only=True):
    """Put that theatre's map in play."""

    theatre: str

    def carry_out(self, tx: Bookkeeper) -> None:
        if (theatre := THEATRE_NAMES.called(self.theatre)) != tx.position.state.theatre:
            tx.switch_theatre(theatre)


def _statement(game: Game[Fronts], reader: Reader) -> Summary:
    game, whose = addressed(game, reader)
    position = game.position
    blocks = (*position.briefing(), Heading("Ops"), ops_in_full(position), *free_units(position))
    return Summary(f"{game.title}: {position.stage}", f"{STATEMENT} · {whose}", blocks)


def _turn_summary(game: Game[Fronts], reader: Reader) -> Summary:
    position = addressed(game, reader)[0].position
    return turn_summary(game, reader, (*_other_map(Bookkeeper(position, game.boards)), *free_units(position)))


def _other_map(tx: Bookkeeper) -> Iterator[Block]:
    if tx.position.state.folded:
        (theatre,) = set(MAP_TITLES) - {tx.position.state.theatre}
        tx.switch_theatre(theatre)
        yield Heading(MAP_TITLES[theatre])
        yield Picture(scene(tx.position))


class WorldAtWar(AreaRules[Fronts]):
    state = Books
    position = Fronts
    transaction = Bookkeeper
    default_options = Options()
    orders = (Op, CorrectOp, RemoveOp, SetBrps, Adjust, RemoveAdjustment, EnterStatement, SwitchTheatre)
    sentences = _SENTENCES
    prints: ClassVar = {TURN_SUMMARY: _turn_summary, STATEMENT: _statement}

    def check_map(self, map: AreaMap) -> None:
        check_map(map)
