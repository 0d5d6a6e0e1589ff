"""What several commands take."""

from pathlib import Path

import click

FILE = click.Path(path_type=Path)
game_file = click.argument("path", metavar="GAME.nappy", type=FILE)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="How to read a text file that is not UTF-8, such as cp1250."
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, unrounded.")
