"""The manual's game, typed in from its page and put in a folder of its own, runs everywhere."""

import json
import re
import sys
from pathlib import Path

import pytest

import nappy.games
from nappy import api, catalog
from nappy.cli import main
from nappy.errors import IllegalOrder
from nappy.formats.maps.files import save_map
from tests.area_games import squares, told

PAGE = Path(__file__).parents[2] / "docs/new-game.md"


@pytest.fixture(autouse=True)
def raiders(tmp_path, monkeypatch):
    (folder := tmp_path / "games/raiders").mkdir(parents=True)
    (folder / "__init__.py").touch()
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE.read_text("utf-8"), re.S):
        (folder / name).write_text(code, "utf-8")
    save_map(squares("...", "..."), folder / "coast.geojson")
    (folder / "coast.csv").write_text(
        "name,side,kind,area\nRaven,Danes,infantry,A1\nFyrd,Saxons,infantry,C2\n"
    )
    monkeypatch.setattr(nappy.games, "__path__", [*nappy.games.__path__, str(folder.parent)])
    catalog.manifests.cache_clear()
    yield
    for name in [name for name in sys.modules if name.startswith("nappy.games.raiders")]:
        del sys.modules[name]
    catalog.manifests.cache_clear()
    catalog.find_rules.cache_clear()


def test_it_is_played_printed_and_kept_secret_from_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    orders = {"order": "move", "piece": "Raven", "to": "B1"}, {"order": "plunder", "piece": "Raven", "die": 8}
    Path("orders.jsonl").write_text("\n".join(map(json.dumps, orders)))
    for command in re.findall(r"^    nappy (.*)", PAGE.read_text("utf-8"), re.M):
        main(command.split())
    assert capsys.readouterr().out.endswith("Raven plundered B1.\nIt was worth 8.\n")
    game = api.open_game("raid.nappy")
    assert [game.show(side)["pieces"][0]["loot"] for side in ("Danes", "Saxons")] == [8, None]
    with pytest.raises(IllegalOrder, match="plundered already"):
        game.give(orders[1])
    main(["report", "raid.nappy", "raid.html", "--side", "Saxons"])
    page = Path("raid.html").read_text("utf-8")
    assert "Burnt so far: 1." in page and "Raven plundered B1." in page and "worth" not in page


def test_it_is_started_from_the_first_screen_and_played_with_the_mouse(launch):
    hands = launch()
    hands.press("Raiders")
    hands.drag((50, 150), (150, 150))
    assert told(hands.game) == ["Raven moved to B1."]
    hands.menu("Edit", "Undo")
    assert hands.game.position.piece("Raven").area == "A1"
