"""1812 as the rest of Nappy sees it."""

from typing import Any, ClassVar

from nappy.game.board import Board
from nappy.game.position import Reader
from nappy.game.rules import TURN_SUMMARY, Rules, SetUp
from nappy.game.scene import Scene
from nappy.rules.russia_1812 import roster, victory
from nappy.rules.russia_1812.chronicle import campaign_report
from nappy.rules.russia_1812.options import Options
from nappy.rules.russia_1812.orders import combat, czar, edits, moves, supply, trains, turns
from nappy.rules.russia_1812.orders.draft import Dispatch
from nappy.rules.russia_1812.planning import orders as planning
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.scene import Looks, scene
from nappy.rules.russia_1812.standing import bulletin, standing
from nappy.rules.russia_1812.state import Campaign
from nappy.rules.russia_1812.story import SENTENCES
from nappy.rules.russia_1812.summary import march_order_sheet, turn_summary
from nappy.table.tabletop import Tabletop


class Russia1812(Rules[Situation]):
    id = "russia-1812"
    board = Board
    state = Campaign
    position = Situation
    draft = Dispatch
    default_options = Options()
    orders = (
        *(edits.Add, edits.Edit, edits.Confirm),
        *(moves.Move, moves.March, moves.ForceMarch, moves.Enter, moves.Exit),
        *(trains.Drop, trains.PickUp, trains.Reload, trains.SetUp, trains.TakeDown),
        *(trains.DestroyBridge, trains.RepairBridge),
        *(supply.CheckSupply, supply.UseUp, supply.Rule),
        *(combat.MoraleCheck, combat.Retreat, combat.Lose, combat.Rally),
        *(turns.NextPhase, turns.NextTurn),
        *planning.ORDERS,
        *(czar.CallCzar, czar.SetControl, czar.EndGame),
    )
    sentences = SENTENCES
    prints: ClassVar = {
        TURN_SUMMARY: turn_summary,
        "March orders": march_order_sheet,
        "Campaign report": campaign_report,
    }

    def check_map(self, map: Tabletop) -> None:
        victory.prizes(map)

    def start(self, set_up: SetUp[Board]) -> Situation:
        options = set_up.options
        state = Campaign(map=set_up.board.digest, dice=set_up.dice, options=options, phase=options.phases[0])
        draft = Dispatch(Situation(state, set_up.board))
        draft.enlist(roster.sound(roster.recruit(draft.position, set_up.roster, set_up.roster_fits)))
        draft.settle()
        draft.write_up(draft.position, 0)
        return draft.position

    def standing(self, position: Situation) -> dict[str, Any]:
        return standing(position)

    def bulletin(self, position: Situation) -> str:
        return bulletin(position)

    def scene(self, position: Situation) -> Scene:
        return scene(position, Looks(position.viewer))

    def roster(self, position: Situation, reader: Reader) -> list[dict[str, str | float]]:
        return roster.rows(position, reader)


RULES = Russia1812()
