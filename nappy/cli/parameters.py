"""What several commands take."""

from pathlib import Path

import click

FILE = click.Path(path_type=Path)
game_file = click.argument("path", metavar="GAME.nappy", type=FILE)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, unrounded.")
