"""A table game that is not 1812: Red and Gold are allies against Black, and each has an edge."""

import json
import re

import pytest

from nappy.engine.board import TableBoard
from nappy.engine.game import Game
from nappy.engine.history import History, plain
from nappy.engine.log import BOTH
from nappy.engine.pieces import RosterRow
from nappy.engine.rules import GameSetUp
from nappy.engine.state import Dice
from nappy.errors import NappyError
from nappy.formats.maps.tables import read_tabletop
from nappy.table_game.explain import explain
from nappy.table_game.position import TablePosition
from nappy.table_game.rules import TableRules
from tests.tables import HIGHWAY, geojson, get, give, piece, place, said, verdict
from tests.views import everything_for

EDGES = {"Red": "west", "Gold": "south", "Black": "east"}


class ThreeSidedPosition(TablePosition):
    sides = tuple(EDGES)

    def friendly(self, side, other):
        return side == other or {side, other} == {"Red", "Gold"}


class ThreeSidedRules(TableRules[ThreeSidedPosition]):
    position = ThreeSidedPosition


def three_sided(*pieces, edges=EDGES, **options):
    table = json.loads(geojson(HIGHWAY, place("Mill", 72, 36))) | {"edges": edges}
    source, rules = json.dumps(table).encode(), ThreeSidedRules("three-sided")
    board = TableBoard(source, read_tabletop(source))
    rows = [RosterRow(n, {key: str(cell) for key, cell in row.items()}) for n, row in enumerate(pieces, 2)]
    position = rules.start(GameSetUp(board, Dice(1), rules.options({"edge-range": 12, **options}), rows))
    return Game(rules.id, "Three sides", rules, {board.digest: board}, History(plain(position.state)))


def unit(side, x, y=36):
    return piece(f"{side} foot", "infantry", x, y, side=side)


def test_allies_share_their_edges_and_depots_and_the_enemy_does_not():
    game = three_sided(
        piece("Store", "barrel", 10, side="Red"), unit("Gold", 30), unit("Red", 100, 3), unit("Black", 20, 40)
    )
    assert verdict(game, "Gold foot").supplier == get(game, "Store").id
    assert [verdict(game, f"{side} foot").in_supply for side in EDGES] == [True, True, False]
    assert explain(game.position, get(game, "Red foot")).source == 'The south edge gives 12.0"'


@pytest.mark.parametrize(("side", "cost"), [("Gold", 10), ("Red", 10), ("Black", None)])
def test_only_an_enemy_blocks_a_line(side, cost):
    game = three_sided(piece("Store", "barrel", 10, side="Red"), unit(side, 11), **{"enemy-radius": 3})
    assert verdict(game, "Store").cost == pytest.approx(cost)


def test_a_place_is_taken_from_nobody_and_from_an_enemy_but_not_from_an_ally():
    game = three_sided(unit("Red", 66), unit("Gold", 60), unit("Black", 80))
    holders = [game.position.holders["Mill"]]
    for side, x in (("Red", 72), ("Red", 50), ("Gold", 72), ("Black", 73), ("Gold", 60)):
        game = give(game, "move", piece=f"{side} foot", to=[x, 36])
        holders.append(game.position.holders["Mill"])
    assert holders == ["", "Red", "Red", "Red", "Red", "Black"]
    assert said(game)[-1] == "The Black took Mill."


def test_allies_share_their_sight_and_their_captures():
    game = three_sided(unit("Red", 60), unit("Gold", 120), unit("Black", 124), sighting=6)
    game = give(game, "move", piece="Red foot", to="Mill")
    views = [game.seen_by(side).position for side in EDGES]
    assert [{p.side for p in view.on_table()} for view in views] == [{*EDGES}, {*EDGES}, {"Gold", "Black"}]
    assert [view.holders["Mill"] for view in views] == ["Red", "Red", ""]
    assert game.seen_by(BOTH).position.holders["Mill"] == ""


def test_a_hidden_piece_is_known_to_its_ally_and_changes_nothing_for_the_enemy():
    one, other = (
        three_sided(
            unit("Red", x, 60) | {"hidden": "yes"}, unit("Gold", 10) | {"hidden": ""}, unit("Black", 140)
        )
        for x in (4, 40)
    )
    assert everything_for(one, "Black") == everything_for(other, "Black")
    assert [get(game.seen_by("Gold"), "Red foot").at for game in (one, other)] == [(4, 60), (40, 60)]


def test_a_plan_names_its_side_and_is_kept_from_the_enemy():
    train = piece("Train", "supply-train", 140, side="Black", load="2 barrels")
    game = three_sided(train, unit("Red", 4))
    with pytest.raises(NappyError, match='give the "side"'):
        give(game, "plan-chain", to=[[115, 36]])
    game = give(game, "plan-chain", side="Black", to=[[115, 36]])
    (ghost,) = game.position.state.plans["Black"].ghosts
    assert 132 <= ghost.at[0] <= 139
    assert [list(game.seen_by(side).position.state.plans) for side in EDGES] == [[], [], ["Black"]]


def test_a_side_with_no_edge_needs_no_supply():
    game = three_sided(unit("Red", 60), unit("Black", 90), edges={"Red": "west"})
    assert [verdict(game, f"{side} foot").in_supply for side in ("Red", "Black")] == [False, True]


def test_a_whole_game_says_nothing_of_1812():
    game = three_sided(unit("Red", 4), unit("Gold", 60), unit("Black", 140))
    game = give(give(game, "check-supply", dice={"Gold foot": 10}), "next-turn")
    assert [get(game, f"{side} foot").hungry for side in EDGES] == [False, True, False]
    game = give(game, "end-game")
    assert game.position.stage == "Turn 2 · Game over"
    for side in EDGES:
        shown = repr(everything_for(game, side))
        assert f"{side} foot" in shown
        assert not re.search("French|Russia|Czar|Napoleon", shown)
