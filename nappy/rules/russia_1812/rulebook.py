"""1812 as the rest of Nappy sees it."""

from nappy.game.board import Board
from nappy.game.options import with_changes
from nappy.game.rules import TURN_SUMMARY, Reader, Rules
from nappy.game.scene import Scene
from nappy.rules.russia_1812 import fog, roster, victory
from nappy.rules.russia_1812.chronicle import campaign_report
from nappy.rules.russia_1812.options import Options
from nappy.rules.russia_1812.orders import combat, czar, edits, moves, rosters, supply, trains, turns
from nappy.rules.russia_1812.orders.draft import Dispatch
from nappy.rules.russia_1812.planning import orders as planning
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.scene import Looks, scene
from nappy.rules.russia_1812.standing import bulletin, standing
from nappy.rules.russia_1812.state import Campaign
from nappy.rules.russia_1812.story import sentence
from nappy.rules.russia_1812.summary import march_order_sheet, side_of, turn_summary


def _as_known(situation: Situation, reader: Reader) -> tuple[Situation, Reader]:
    side = side_of(situation, reader)
    return situation if side is None else fog.view(situation, side), Reader(side, reader.commander)


def _scene(situation: Situation, reader: Reader) -> Scene:
    situation, reader = _as_known(situation, reader)
    return scene(situation, Looks(reader.side))


RULES = Rules(
    id="russia-1812",
    board=Board,
    state=Campaign,
    position=Situation,
    draft=Dispatch,
    orders=(
        *(edits.Add, edits.Edit, edits.Remove, edits.Hide, edits.Confirm, rosters.ImportRoster),
        *(moves.Move, moves.March, moves.ForceMarch, moves.Enter, moves.Exit),
        *(trains.Drop, trains.PickUp, trains.Reload, trains.SetUp, trains.TakeDown),
        *(trains.DestroyBridge, trains.RepairBridge),
        *(supply.CheckSupply, supply.UseUp, supply.Rule),
        *(combat.MoraleCheck, combat.Retreat, combat.Lose, combat.Rally),
        *(turns.NextPhase, turns.NextTurn, turns.SetOptions),
        *planning.ORDERS,
        *(czar.CallCzar, czar.SetControl, czar.EndGame),
    ),
    options=lambda changes: with_changes(Options(), changes),
    check_map=victory.prizes,
    start=roster.start,
    afresh=lambda situation, dice: situation.afresh(dice),
    view=fog.view,
    readable=fog.readable,
    standing=standing,
    bulletin=bulletin,
    tell=sentence,
    scene=_scene,
    roster=lambda situation, reader: roster.rows(*_as_known(situation, reader)),
    prints={
        TURN_SUMMARY: turn_summary,
        "March orders": march_order_sheet,
        "Campaign report": campaign_report,
    },
)
