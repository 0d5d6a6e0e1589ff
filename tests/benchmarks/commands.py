"""`nappy new` and `show` on the tenfold table, against the club table. Each runs as its own process."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.row import Row

CASES = Path(__file__).parents[1] / "cases"


def run(*arguments):
    """Seconds, and the most memory held, in GB."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "nappy", *map(str, arguments)], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def new_and_show(table):
    with tempfile.TemporaryDirectory() as folder:
        game, files = Path(folder, "game.nappy"), CASES / table
        new = run(
            "new", "russia-1812", game, "--map", files / "table.geojson", "--pieces", files / "pieces.csv"
        )
        show = run("show", game, "--json")
    return new[0] + show[0], max(new[1], show[1])


def rows():
    (club, _), (tenfold, memory) = new_and_show("club-table"), new_and_show("tenfold-table")
    figure = f"{tenfold / club:.1f} times ({tenfold:.1f} s against {club:.1f} s)"
    yield Row(
        "`new` and `show`, tenfold against club table", figure, "at most 15 times", tenfold <= 15 * club
    )
    yield Row("the same, most memory", f"{memory:.2f} GB", "1.5 GB", memory <= 1.5)
