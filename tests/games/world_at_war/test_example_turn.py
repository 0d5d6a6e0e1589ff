import json
from pathlib import Path

import pypdfium2
import pytest

from nappy import catalog
from nappy.cli import main
from nappy.engine.options import options_of
from nappy.engine.position import Reader
from nappy.games.world_at_war.rules.op_table import OPS
from nappy.games.world_at_war.rules.options import WorldAtWarOptions
from nappy.report.export import export
from tests.fronts import example


@pytest.mark.slow
def test_it_replays_from_the_command_line(tmp_path, capsys):
    path = str(tmp_path / "game.nappy")
    main(["new", "world-at-war", path])
    main(["play", path, str(catalog.find_scenario("world-at-war").example)])
    assert "overrules" not in capsys.readouterr().out
    main(["show", path, "--json"])
    facts = json.loads(capsys.readouterr().out)
    assert facts["powers"]["Germany"]["eastern"] == {"credited": 21, "paid": 15, "full_offensive": True}
    assert facts["powers"]["China"]["southeast-asian"] == {"credited": 0, "paid": 0, "full_offensive": False}
    assert facts["factions"]["European Axis"]["western"] == {"counted": 9, "attrition_allowed": True}
    assert facts["free_to_attrition"]["European Axis"]["western"] == ["4 Inf", "5 Inf"]
    assert facts["brps"]["Germany"]["balance"] == 68


def pages(kind, folder):
    export(example(), folder / "out.pdf", Reader(), kind=kind, paper="A4")
    document = pypdfium2.PdfDocument((folder / "out.pdf").read_bytes())
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


@pytest.mark.slow
def test_the_statement_prints_with_its_reasons(tmp_path):
    (page,) = pages("Statement", tmp_path)
    assert "European Axis 21 counted No attrition Germany 21 credited Full offensive" in page
    assert "Already credited to the Eastern front in op 2 (9.57)." in page
    assert "Germany −12 for builds" in page


def test_the_summary_begins_with_the_fronts_and_the_brps(tmp_path):
    first = pages("Turn summary", tmp_path)[0]
    assert "Attrition allowed, 5 to spare" in first and "Germany 100 −20 −12 68" in first


def test_the_manual_lists_every_op_and_option():
    manual = (Path(__file__).parents[3] / "docs/world-at-war.md").read_text("utf-8")
    assert [name for name in (*OPS, *options_of(WorldAtWarOptions)) if f"`{name}`" not in manual] == []
