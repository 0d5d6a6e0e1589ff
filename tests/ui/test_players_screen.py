from nappy.ui.play.players_screen import PlayersScreen
from tests.tables import enemy, game_of, get, give, piece


def labels(screen):
    return {marker.label for marker in screen.canvas.scene.markers}


def test_the_players_screen_follows_the_game_and_keeps_secrets(hands):
    hands.open(game_of(piece("Friant", "infantry", 35), enemy("Platov", 60), enemy("Tuchkov", 100)))
    hands.menu("View", "Players' screen: one side (French)")
    players = hands.dialog(PlayersScreen)
    assert labels(players) == {"Friant", "Platov", "Tuchkov"}

    hands.right_click((60, 36), "Hide from the enemy")
    hands.drag((60, 36), (20, 36))
    assert labels(players) == {"Friant", "Tuchkov"}
    assert players.briefing.text() == "Out of supply: Friant"
    assert "Platov" not in players.news.text()
    hands.click((35, 36))
    assert players.briefing.text().splitlines() == ["Out of supply: Friant", "Friant", "Cut off"]
    assert not {"route", "short"} & {line.style for line in players.canvas.scene.lines}

    hands.menu("View", "Players' screen: one side (Russian)")
    assert "Platov" in labels(players)
    assert "Platov moved" in players.news.text()
    hands.menu("View", "Players' screen: what both")
    assert labels(players) == {"Friant", "Tuchkov"}


def test_pieces_go_from_the_tray_to_the_table_with_a_click_each(hands):
    hands.open(
        give(game_of(*(piece(name, "infantry", "", "") for name in ("Morand", "Friant"))), "next-phase")
    )
    tray = hands.screen.tray
    assert tray.heading.text() == "Tray: 2 to place"
    hands.pick(tray.list, 0)
    hands.click((10, 36))
    hands.click((50, 36))
    assert [round(get(hands.game, name).at[0]) for name in ("Morand", "Friant")] == [10, 50]
    assert not tray.isVisible()
    assert hands.screen.piece.headline.text().startswith("Out of supply")
