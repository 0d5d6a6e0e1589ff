import pytest
from PySide6.QtWidgets import QScrollArea

from nappy.draw.common.fonts import sans
from nappy.ui.shell.window import Window
from nappy.ui.widgets.basics import TEXT_SIZE
from nappy.ui.widgets.unconfirmed import discard, unconfirmed
from tests.ui.hands import Hands


def _discard_typing(window):
    """A half-typed order would keep the game open into the next test."""
    for panel in (window, *window.findChildren(QScrollArea)):
        for box in unconfirmed(panel):
            discard(box)


@pytest.fixture
def launch(qtbot, qapp, tmp_path):
    """Opens the window, as often as a test likes."""
    qapp.setFont(sans(TEXT_SIZE))

    def launch():
        window = Window()
        qtbot.addWidget(window, before_close_func=_discard_typing)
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
