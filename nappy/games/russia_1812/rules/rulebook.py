"""1812 as the rest of Nappy sees it."""

from typing import Any, ClassVar

from nappy.engine.board import TableBoard
from nappy.engine.rules import TURN_SUMMARY, PlaceScore, Rules, SetUp
from nappy.engine.scene import Scene
from nappy.table.tabletop import Place, Tabletop
from nappy.table_game import victory
from nappy.table_game.chronicle import campaign_report
from nappy.table_game.options import Options
from nappy.table_game.orders import combat, czar, edits, moves, supply, trains, turns
from nappy.table_game.pieces import SIDES
from nappy.table_game.planning import orders as planning
from nappy.table_game.position import TablePosition, own_edge
from nappy.table_game.scene import Looks, scene
from nappy.table_game.standing import bulletin, standing
from nappy.table_game.state import TableState
from nappy.table_game.story import SENTENCES
from nappy.table_game.summary import march_order_sheet, turn_summary
from nappy.table_game.transaction import TableTransaction


class Russia1812(Rules[TablePosition]):
    board = TableBoard
    state = TableState
    position = TablePosition
    transaction = TableTransaction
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
    place_flags: ClassVar = {
        "objective": "An objective",
        "beyond": "Beyond the Dvina or Dnieper",
        "foreign": "Outside Russia",
    }

    def check_map(self, map: Tabletop) -> None:
        victory.prizes(map)

    def supply_edges(self, table: Tabletop) -> dict[str, str]:
        return {side: own_edge(table.edges, side) for side in SIDES}

    def place_score(self, place: Place) -> PlaceScore:
        return victory.place_score(place)

    def start(self, set_up: SetUp[TableBoard]) -> TablePosition:
        options = set_up.options
        state = TableState(
            map=set_up.board.digest, dice=set_up.dice, options=options, phase=options.phases[0]
        )
        tx = TableTransaction(TablePosition(state, set_up.board))
        tx.add_pieces(tx.roster(tx.position).pieces(set_up.roster, set_up.roster_fits))
        tx.settle()
        tx.finish(tx.position, 0)
        return tx.position

    def standing(self, position: TablePosition) -> dict[str, Any]:
        return standing(position)

    def bulletin(self, position: TablePosition) -> str:
        return bulletin(position)

    def scene(self, position: TablePosition) -> Scene:
        return scene(position, Looks(position.viewer))
