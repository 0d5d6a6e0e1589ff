"""Lines of communication in the window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from nappy.table_game.pace import phase_at
from tests.games.lines.roads_home import TWO_TABLES, campaign, corps, link
from tests.tables import enemy, game_of, get, give, piece, place, road
from tests.ui.hands import LEFT


def drawn(hands):
    return [line.style for line in hands.screen.canvas.scene.lines if "road" in line.style]


def test_the_supply_panel_words_the_selected_corps_s_line_and_puts_it_on_the_map(hands):
    features = place("Evye", 50, 36), place("Troki", 40, 60), road((80, 36), (60, 60), (0, 60))
    pieces = piece("Friant", "infantry", 70, formation="I Corps"), enemy("Platov", 50, 20)
    hands.open(game_of(*pieces, features=features))
    box = hands.screen.supply.lines
    hands.click((70, 36))
    hands.menu("Game", "Check supply")
    assert box.words.text().startswith('I Corps: by Evye to the west edge, 70.0".\n\nNext best: by Troki')
    assert drawn(hands) == []
    QTest.mouseClick(box.on_map, LEFT, pos=QPoint(8, box.on_map.height() // 2))
    hands.settle()
    assert drawn(hands) == ["road", "next-road"]
    hands.pull((50, 20), (50, 30), (50, 36))
    assert "road" in drawn(hands)
    hands.let_go((50, 36))
    hands.click((70, 36))
    hands.menu("Game", "Check supply")
    assert box.words.text().startswith("I Corps: by Troki")
    hands.menu("View", "Roads home")
    assert (drawn(hands), box.on_map.isChecked()) == ([], False)


def test_each_side_s_plan_is_made_and_adjusted_by_itself(hands):
    trains = piece("Train", "supply-train", 0), enemy("Park", 144, kind="supply-train")
    hands.open(game_of(*trains, russians_trace=True, stock="4 barrels"))
    hands.press("Plan")
    hands.click((44, 36))
    hands.screen.plan.sides.setFocus()
    QTest.keyClick(hands.screen.plan.sides, Qt.Key.Key_Down)
    hands.click((100, 36))

    def spots():
        return {side: round(plan.ghosts[0].at[0]) for side, plan in hands.game.position.state.plans.items()}

    assert spots() == {"French": 24, "Russian": 120}
    hands.drag((24, 36), (30, 36), (33, 36))
    assert spots() == {"French": 33, "Russian": 120}


def test_where_tables_keep_their_own_pace_the_supply_panel_lists_those_being_checked(hands):
    features = road((0, 36), (60, 36)), road((84, 20), (144, 20)), link((60, 36), (84, 20))
    pieces = corps(55, name="Near"), corps(120, 20, name="Far")
    game = campaign(*pieces, features=features, tables=TWO_TABLES, own_pace=True)
    while phase_at(game.position, (120, 20)) != "Check Supply":
        game = give(game, "next-phase", table="East")
    hands.open(game)
    hands.menu("Game", "Check supply")
    panel = hands.screen.supply
    assert list(panel.dice) == [get(game, "Far").id]
    hands.type(panel.dice[get(game, "Far").id], "10")
    hands.press("Check supply")
    assert (get(hands.game, "Far").hungry, get(hands.game, "Near").hungry) == (True, False)
    assert list(panel.dice) == [get(game, "Near").id]
