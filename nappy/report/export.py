"""Writes a game's summary, map or roster to a file, in the form that the file's ending asks for."""

from pathlib import Path
from typing import Any, Literal

from nappy.errors import NappyError
from nappy.formats.files import write_file
from nappy.formats.sheets import ROSTER_COLUMNS, write_sheet
from nappy.game.game import Game
from nappy.game.rules import TURN_SUMMARY, Reader
from nappy.report import files

ENDINGS = {".pdf": "PDF", ".html": "Web page", ".png": "Picture of the map", ".csv": "Roster"}
Paper = Literal["A4", "Letter"]


def export(
    game: Game[Any], path: Path, reader: Reader, *, kind: str = TURN_SUMMARY, paper: Paper | None = None
) -> None:
    rules = game.rules
    summarise = rules.prints[kind]
    match path.suffix.lower():
        case ".pdf":
            data = files.pdf(summarise(game, reader), paper)
        case ".html" | ".htm":
            data = files.html(summarise(game, reader))
        case ".png":
            data = files.png(rules.scene(game.position, reader))
        case ".csv":
            data = write_sheet(rules.roster(game.position, reader), ROSTER_COLUMNS)
        case _:
            raise NappyError(f"{path}: the name must end in .pdf, .html, .png or .csv")
    write_file(path, data)
