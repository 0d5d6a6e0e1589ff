import pytest

from nappy import catalog
from nappy.formats.saves.surveys import SurveyFolder
from nappy.ui.shell.window import Window
from tests.ui.hands import Hands


@pytest.mark.slow
def test_the_window_surveys_a_map_once_for_new_games_and_saved_ones(qtbot, tmp_path):
    loaded, folder = [], tmp_path / "surveys"

    class NotingFolder(SurveyFolder):
        def load(self, digest):
            arrays = super().load(digest)
            loaded.append(bool(arrays.by_name))
            return arrays

    window = Window(NotingFolder(folder))
    qtbot.addWidget(window)
    window.show()
    hands = Hands(qtbot, window, tmp_path)
    for _ in range(2):
        assert window.close_game()
        hands.menu("File", f"New game: {catalog.find_scenario('russia-1812-niemen').title}")
        qtbot.waitUntil(lambda: bool(window.play and any(folder.glob("*.survey"))), timeout=60_000)
        hands.settle()
    path = window.play.client.path
    assert window.close_game()
    window.open(path)
    qtbot.waitUntil(lambda: bool(window.play), timeout=60_000)
    hands.settle()
    assert loaded == [False, True, True]
