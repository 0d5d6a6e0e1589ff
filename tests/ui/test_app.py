import subprocess
import sys

import pytest

from nappy.formats.saves.archive import save_game
from tests.tables import game_of

# A process has one application, and the tests' own is not Nappy's.
FROM_THE_FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from nappy.ui.shell import app

class Window(app.Window):
    def showEvent(self, event):
        QTimer.singleShot(0, lambda: app.QApplication.sendEvent(qApp, QFileOpenEvent(sys.argv[1])))
        self.windowTitleChanged.connect(lambda title: (print(ascii(title)), QTimer.singleShot(0, self.close)))

app.Window = Window
app.run(None, None)
"""


@pytest.mark.slow
def test_a_game_opened_from_the_finder_arrives_as_an_event(tmp_path):
    save_game(game_of(), tmp_path / "Borodino.nappy")
    command = [sys.executable, "-c", FROM_THE_FINDER, tmp_path / "Borodino.nappy"]
    assert subprocess.check_output(command, text=True, timeout=120).startswith("'Borodino")


@pytest.mark.slow
def test_the_window_starts_without_what_is_slow_to_load():
    script = "import sys, nappy.cli, nappy.ui.shell.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    slow = (
        "networkx",
        "scipy",
        "nappy.table_game",
        "nappy.area_game",
        "nappy.ui.editor.table.page",
        "nappy.report.",
        "nappy.formats.imports",
    )
    assert "nappy.ui.shell.window" in loaded
    assert [name for name in loaded if name.startswith(slow)] == []


@pytest.mark.slow
def test_the_window_loads_the_editors_and_the_printing_ahead_of_their_use():
    script = (
        "import sys; from nappy.ui.shell.window import _PRELOADED\n"
        "for name in sum(_PRELOADED.values(), []): __import__(name)\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"scipy", "nappy.ui.editor.table.page", "nappy.ui.editor.areas.page", "nappy.report.export"} <= {
        *loaded
    }
