"""The Civil War as the rest of Nappy sees it."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from nappy.area_game.rules import AreaRules
from nappy.areas.area_map import AreaMap
from nappy.engine.board import AreaBoard
from nappy.engine.rules import TURN_SUMMARY, SetUp
from nappy.errors import NappyError
from nappy.games.civil_war.rules import fighting, marching, politics, prints, roles, seasons, umpire, winter
from nappy.games.civil_war.rules.country import check_map
from nappy.games.civil_war.rules.shown import ShownWar
from nappy.games.civil_war.rules.state import Force, Options, WarState
from nappy.games.civil_war.rules.story import SENTENCES
from nappy.games.civil_war.rules.transaction import WarDraft

ROLE_SLIPS, ORDER_SLIPS, RECORDERS_LOG = "Role slips", "Order slips", "Recorder's log"


class _Draft(WarDraft):
    def begin(self, set_up: SetUp[AreaBoard]) -> None:
        self._refuse_hiding()

    def move(self, pieces: Sequence[Force], to: str) -> None:
        marching.move(self, pieces, to)

    def next_turn(self) -> None:
        turn = self.position.state.turn
        seasons.next_phase(self)
        while self.position.state.turn == turn and self.position.state.phase != "over":
            seasons.next_phase(self)

    def settle(self) -> None:
        self._refuse_hiding()
        if strays := [p for p in self.position.in_area("") if p.storming or p.retreating]:
            self.update_all(strays, storming="", retreating=False)
        fighting.settle_retreats(self)
        if self.position.state.phase == "battles":
            fighting.enter_empty_towns(self)
        seasons.count_the_ports(self)

    def _refuse_hiding(self) -> None:
        if any(piece.hidden for piece in self.position.state.pieces):
            raise NappyError("each side announces its forces in this game, so none can be hidden")

    def change_map(self, board: AreaBoard) -> None:
        state = self.position.state
        reckoned, choices = self.inherited(state.reckoned, board), self.inherited(state.choices, board)
        targets = {piece.id: self.heir(piece.storming, board) for piece in state.pieces}
        results = tuple(
            replace(r, area=self.heir(r.area, board) or r.area)
            if r.turn == state.turn and r.area in self.position.area_map.by_name
            else r
            for r in state.results
        )
        super().change_map(board)
        pieces = tuple(replace(piece, storming=targets[piece.id]) for piece in self.position.state.pieces)
        self.change(pieces=pieces, reckoned=reckoned, choices=choices, results=results)


class CivilWar(AreaRules[ShownWar]):
    state = WarState
    position = ShownWar
    transaction = _Draft
    default_options = Options()
    orders = (
        *(roles.DealRoles, roles.Appoint, roles.Assign, roles.ReplaceGeneral),
        *(marching.HistoricalSetUp, marching.Load, marching.Unload),
        *(seasons.NextPhase, fighting.Choose, fighting.Fight),
        *(winter.Disband, winter.DrawLot, winter.Convert),
        *(politics.Propose, politics.EndAlliance),
        *(umpire.Award, umpire.Strike, umpire.Declare),
    )
    sentences = SENTENCES
    prints: ClassVar = {
        TURN_SUMMARY: prints.season_summary,
        ROLE_SLIPS: prints.role_slips,
        ORDER_SLIPS: prints.order_slips,
        RECORDERS_LOG: prints.recorders_log,
    }

    def check_map(self, map: AreaMap) -> None:
        check_map(map)
