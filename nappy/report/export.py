"""Writes a game's summary, map or roster to a file, in the form that the file's ending asks for."""

from pathlib import Path
from typing import Any, Literal

from nappy.errors import NappyError
from nappy.formats.files import write_file
from nappy.formats.sheets import write_csv, write_xlsx
from nappy.game.game import Game
from nappy.game.rules import TURN_SUMMARY, Reader
from nappy.report import files

ENDINGS = {
    ".pdf": "PDF",
    ".html": "Web page",
    ".png": "Picture of the map",
    ".csv": "Roster",
    ".xlsx": "Roster for Excel",
}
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
            data = write_csv(rules.roster(game.position, reader))
        case ".xlsx":
            data = write_xlsx(rules.roster(game.position, reader))
        case _:
            raise NappyError(f"{path}: the name must end in .pdf, .html, .png, .csv or .xlsx")
    write_file(path, data)
