"""`nappy new` and `show` on the tenfold table, against the club table. Each runs as its own process."""

import tempfile
from pathlib import Path

from tests.benchmarks.process import measured
from tests.benchmarks.row import Row

CASES = Path(__file__).parents[1] / "cases"


def run(*arguments):
    """Seconds, and the most memory held, in GB."""
    cost = measured("-m", "nappy", *arguments)
    assert cost.status == 0, cost.complaint
    return cost.seconds, cost.gigabytes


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
