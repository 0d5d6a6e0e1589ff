"""The commands read and write the same under any shell. Each test sets up what Windows would."""

import os
import subprocess
import sys
from types import SimpleNamespace

import click
import pytest

from nappy import catalog
from nappy.cli import main
from nappy.formats.saves.archive import save_game
from tests.tables import game_of, piece

NAME = "Ледрю − 1"


def test_piped_output_is_utf_8_whatever_the_code_page(tmp_path):
    def show(path):
        command = [sys.executable, "-m", "nappy", "show", path]
        return subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})

    save_game(game_of(piece(NAME, "infantry", 100)), tmp_path / "game.nappy")
    assert NAME.encode() in show(tmp_path / "game.nappy").stdout
    assert NAME.encode() in show(tmp_path / f"{NAME}.nappy").stderr


@pytest.mark.parametrize("name", ["turn[1].nappy", "$SIDE.nappy"])
def test_an_argument_is_taken_as_typed(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIDE", "French")
    (tmp_path / "turn1.nappy").write_text("another game")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["nappy", "new", "civil-war", name])
    main()
    assert catalog.open_game(tmp_path / name).scenario == "civil-war"
