"""1812 as the rest of Nappy sees it."""

from nappy.game.options import with_changes
from nappy.game.rules import TURN_SUMMARY, Rules
from nappy.rules.russia_1812 import roster, victory
from nappy.rules.russia_1812.chronicle import campaign_report
from nappy.rules.russia_1812.options import Options
from nappy.rules.russia_1812.orders import combat, czar, edits, moves, supply, trains, turns
from nappy.rules.russia_1812.orders.draft import Dispatch
from nappy.rules.russia_1812.pieces import SIDES
from nappy.rules.russia_1812.planning import orders as planning
from nappy.rules.russia_1812.position import Situation
from nappy.rules.russia_1812.scene import Looks, scene
from nappy.rules.russia_1812.standing import bulletin, standing
from nappy.rules.russia_1812.state import Campaign
from nappy.rules.russia_1812.story import sentence
from nappy.rules.russia_1812.summary import addressed, march_order_sheet, turn_summary

RULES = Rules(
    id="russia-1812",
    sides=SIDES,
    state=Campaign,
    position=Situation,
    draft=Dispatch,
    orders=(
        *(edits.Add, edits.Edit, edits.Remove, edits.Confirm),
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
    standing=standing,
    bulletin=bulletin,
    tell=sentence,
    scene=lambda situation, reader: scene(situation, Looks(addressed(situation, reader)[1])),
    roster=roster.rows,
    prints={
        TURN_SUMMARY: turn_summary,
        "March orders": march_order_sheet,
        "Campaign report": campaign_report,
    },
)
