import pytest

from nappy.draw.fonts import sans
from nappy.ui.widgets import TEXT_SIZE
from nappy.ui.window import Window
from tests.ui.hands import Hands


@pytest.fixture
def launch(qtbot, qapp, tmp_path):
    """Opens the window, as often as a test likes."""
    qapp.setFont(sans(TEXT_SIZE))

    def launch():
        window = Window()
        qtbot.addWidget(window)
        window.resize(1366, 740)
        window.show()
        hands = Hands(qtbot, window, tmp_path)
        hands.focus()
        hands.settle()
        return hands

    return launch


@pytest.fixture
def hands(launch):
    return launch()
