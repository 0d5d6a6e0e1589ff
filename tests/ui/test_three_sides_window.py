"""A table game with no screen of its own is played on the plain one."""

from nappy import catalog
from nappy.catalog.manifest import Manifest
from tests.games.test_three_sides import ThreeSidedRules, three_sided, unit
from tests.tables import said


def test_three_sides_are_played_with_the_mouse(hands, monkeypatch, request):
    manifest = Manifest("three-sided", f"{ThreeSidedRules.__module__}:ThreeSidedRules")
    monkeypatch.setitem(catalog.manifests(), manifest.id, manifest)
    request.addfinalizer(catalog.find_rules.cache_clear)
    hands.open(three_sided(unit("Red", 4), unit("Gold", 60), unit("Black", 140)))
    hands.drag((60, 36), (72, 36))
    assert said(hands.game)[-1] == "The Gold took Mill."
    assert hands.screen.piece.headline.text().startswith("Out of supply")
    hands.menu("Game", "End the game and tally")
    assert hands.screen.stage() == "Turn 1 · Game over"
