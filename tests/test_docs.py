"""The manual says what the program does."""

import re
from pathlib import Path

import pytest

from nappy import catalog
from nappy.game.options import options_of
from nappy.rules.russia_1812.options import Options
from tests.tables import RULES

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}
COMMANDS = PAGES["commands.md"].read_text("utf-8")


def test_every_order_and_option_is_listed():
    rules = PAGES["russia-1812.md"].read_text("utf-8")
    assert [order.word() for order in RULES.orders if f"`{order.word()}`" not in COMMANDS] == []
    assert [name for name in options_of(Options) if f"`{name}`" not in rules] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", PAGES[page].read_text("utf-8"))
    assert [link for link in links if not (PAGES[page].parent / link).exists()] == []


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", COMMANDS, re.S)[1], {})
    assert "I Corps moved to Vilna" in capsys.readouterr().out


def test_the_sample_orders_play(tmp_path):
    (tmp_path / "orders.jsonl").write_text("\n".join(re.findall(r'^    (\{"order".*)', COMMANDS, re.M)))
    assert catalog.play(catalog.new_game("russia-1812"), tmp_path / "orders.jsonl").history.done == 3
