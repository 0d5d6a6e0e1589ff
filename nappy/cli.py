"""The commands. Qt is loaded only by those that draw."""

import io
import json
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nappy import api, catalog
from nappy.errors import IllegalOrder, NappyError, naming
from nappy.formats import sheets
from nappy.formats.files import read_file
from nappy.formats.maps import geojson, save_map
from nappy.formats.saves import UnreadableSave, save_game, stamp_of
from nappy.formats.spares import hint_at_spare, keep_spare
from nappy.game.board import Board
from nappy.game.game import Game
from nappy.game.itinerary import itinerary, priced_legs
from nappy.game.rules import TURN_SUMMARY, Reader
from nappy.game.words import counted, inches, keyword, length, listed, suggestion
from nappy.table.route import Route
from nappy.ui.requirements import check_qt

if TYPE_CHECKING:
    from nappy.report.files import Paper

_FILE = click.Path(path_type=Path)
_ROUTE_COLUMNS = ("x0", "y0", "x1", "y1")
_game_file = click.argument("path", metavar="GAME.nappy", type=_FILE)
_json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, unrounded.")
_side_option = click.option("--side", help="Only what this side may know.")


class _Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """`nappy GAME.nappy` opens the window."""
        if args[0] not in self.commands and (Path(args[0]).suffix or os.access(args[0], os.F_OK)):
            return "", _window, args
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="nappy", message="Nappy %(version)s")
@click.pass_context
def commands(ctx: click.Context) -> None:
    """A referee's aid for map-based wargames. With no command, or with a GAME.nappy, it opens the window."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(_window, path=None)


@click.command()
@_game_file
def _window(path: Path | None) -> None:
    game = None if path is None else catalog.open_game(path)
    check_qt(window=True)
    from nappy.ui.app import run

    run(game, path)


@commands.command()
@click.argument("scenario")
@_game_file
@click.option("--map", "map_", type=_FILE, help="A GeoJSON map in place of the shipped one.")
@click.option("--pieces", type=_FILE, help="A CSV or xlsx roster in place of the shipped one.")
@click.option("--seed", type=int, help="Makes the dice repeatable.")
@click.option("--set", "settings", multiple=True, metavar="OPTION=VALUE", help="Change an option.")
@click.option("--replace", is_flag=True, help="Write over a game that is already there.")
def new(
    scenario: str,
    path: Path,
    map_: Path | None,
    pieces: Path | None,
    seed: int | None,
    settings: Sequence[str],
    replace: bool,
) -> None:
    """Start a game of a shipped scenario, such as russia-1812, or of one saved as a .nappy file."""
    for setting in settings:
        if "=" not in setting:
            raise NappyError(f"--set {setting}: write it as OPTION=VALUE")
    with naming(path):
        if path.exists() and path.stat().st_size and not replace:
            raise NappyError("the file is already there; choose another name, or add --replace")
    options = dict(setting.split("=", 1) for setting in settings)
    game = catalog.new_game(scenario, map=map_, pieces=pieces, seed=seed, options=options)
    save_game(game, path)
    keep_spare(path)
    click.echo(f"Started {game.title} in {path}.")
    for remark in sheets.open_roster(pieces, sheets.roster_layout(game.rules)).remarks if pieces else ():
        click.echo(f"{pieces}: {remark}")
    if map_ and not pieces and not all(getattr(piece, "area", "") for piece in game.position.state.pieces):
        click.echo("Shipped pieces that cannot stand on this map wait in the tray.")


@commands.command()
@_game_file
@click.argument("orders", metavar="ORDERS.jsonl", type=_FILE)
def play(path: Path, orders: Path) -> None:
    """Apply a file of orders, one a line: all of them or none."""
    stamp, before = stamp_of(path), catalog.open_game(path)
    try:
        game = catalog.play(before, orders)
    except IllegalOrder as error:
        raise NappyError(f'{error} To allow it, add "overrule": true.') from error
    if game is not before:
        if stamp_of(path) != stamp:
            raise NappyError(f"{path}: something else changed it meanwhile, so no order was applied")
        save_game(game, path)
        keep_spare(path)
    old = set(map(id, before.history.steps))
    for step in game.history.steps[: game.history.done]:
        for entry in step.entries if id(step) not in old else ():
            click.echo(game.rules.tell(game.position, entry))


@commands.command()
@_game_file
@_json_flag
@_side_option
def show(path: Path, as_json: bool, side: str | None) -> None:
    """Print the position and the verdicts on it."""
    game = catalog.open_game(path)
    with naming(path):
        side = game.side(side)
    if as_json:
        click.echo(json.dumps(api.Game(game).show(side)))
    else:
        click.echo(f"{game.title}: {game.rules.bulletin(game.seen_by(side).position, side)}")


@commands.command()
@_game_file
@click.argument("out", type=_FILE)
@_side_option
@click.option("--commander", help="Only this commander's troops.")
@click.option("--turn", type=int, help="An earlier turn, as it ended.")
@click.option(
    "--kind",
    default="turn-summary",
    help="Another of the game's prints, such as set-up-sheet.",
)
@click.option(
    "--paper", type=click.Choice(["A4", "Letter"], case_sensitive=False), help="By default, the local size."
)
def report(
    path: Path,
    out: Path,
    side: str | None,
    commander: str | None,
    turn: int | None,
    kind: str,
    paper: "Paper | None",
) -> None:
    """Write the turn summary (.pdf, .html), the map (.png) or the roster (.csv, .xlsx)."""
    game = catalog.open_game(path)
    with naming(path):
        reader = Reader(game.side(side), commander)
        game = game.at_end_of(game.turn if turn is None else turn)
    _export(game, out, reader, kind, paper)
    click.echo(f"Wrote {out}.")


def _export(
    game: Game[Any], out: Path, reader: Reader, kind: str = TURN_SUMMARY, paper: "Paper | None" = None
) -> None:
    check_qt(window=False)
    from nappy.report.export import export, prints

    # An apostrophe would need quoting in a shell.
    kinds = {keyword(title).replace("'", ""): title for title in prints(game.rules)}
    if (wanted := keyword(kind).replace("'", "")) not in kinds:
        raise NappyError(f"--kind: there is no print called {kind!r}{suggestion(kind, kinds)}")
    export(game, out, reader, kind=kinds[wanted], paper=paper)


@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("map_", metavar="MAP")
@click.argument("ends", metavar="[X,Y X,Y]", nargs=-1)
@click.option("--routes", type=_FILE, help="A CSV with columns x0, y0, x1, y1. Prints a JSON list.")
@_json_flag
def measure(map_: str, ends: Sequence[str], routes: Path | None, as_json: bool) -> None:
    """Find the cheapest route between two points or places. MAP is a GeoJSON file or a scenario."""
    if len(ends) != (0 if routes else 2):
        raise NappyError("measure takes either two ends, such as 12,30 Vilna, or --routes")
    board = api.find_board(map_)
    if routes:
        click.echo(json.dumps([api.route_facts(route) for route in _routes(board, routes)]))
        return
    with naming(map_):
        route = api.cheapest(board, *ends)
    if as_json:
        click.echo(json.dumps(api.route_facts(route)))
    elif route is None:
        click.echo("There is no route.")
    else:
        click.echo(f"{length(route.cost)} in road inches: {itinerary(route, board)}.")
        for ground, sum_, cost in priced_legs(route):
            click.echo(f"  {ground:12} {sum_:>12} {cost:>8}")


def _routes(board: Board, path: Path) -> list[Route | None]:
    data, found = read_file(path, sheets.MOST_BYTES), []
    with naming(path):
        for row in sheets.read_sheet(data, _ROUTE_COLUMNS):
            with naming(f"row {row.number}"):
                x0, y0, x1, y1 = (inches(row.cells[column]) for column in _ROUTE_COLUMNS)
                found.append(api.cheapest(board, (x0, y0), (x1, y1)))
    return found


@commands.command("import")
@click.argument("source", type=_FILE)
@click.argument("path", metavar="MAP.geojson", type=_FILE)
@click.option("--board", metavar="NAME", help="The VASSAL board or TripleA game; by default, the largest.")
@click.option("--replace", is_flag=True, help="Write over a different map that is already there.")
def import_(source: Path, path: Path, board: str | None, replace: bool) -> None:
    """Convert a TripleA map or a VASSAL board, from a folder, a zip or a .vmod."""
    from nappy.formats.imports import import_map

    imported = import_map(source, board)
    with naming(path):
        taken = not replace and path.is_file() and path.stat().st_size
        if taken and path.read_bytes() != geojson(imported.atlas):
            raise NappyError("the file is already there; choose another name, or add --replace")
    save_map(imported.atlas, path)
    click.echo(f"Imported {imported.atlas.name} to {path}: {imported.counts()}.")
    for remark in imported.remarks:
        click.echo(remark)
    if imported.others and board is None:
        others = [f'"{name}"' for name in imported.others]
        click.echo(f"With --board you can choose {listed(others, 'or', most=20)}.")


@commands.command("self-test")
def self_test() -> None:
    """Start, save, reopen and print every shipped scenario."""
    with tempfile.TemporaryDirectory() as folder:
        for scenario in catalog.SCENARIOS:
            saved, printed = (Path(folder, scenario.id + ending) for ending in (".nappy", ".pdf"))
            save_game(catalog.new_game(scenario.id), saved)
            _export(catalog.open_game(saved), printed, Reader())
            if b"/FontFile" not in printed.read_bytes():
                raise NappyError(f"{scenario.id}: its PDF has no text; Nappy's fonts are missing")
            click.echo(f"{scenario.id}: printed")
    click.echo(f"{counted(len(catalog.SCENARIOS), 'scenario')} opened and printed.")


def main(args: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        commands.main(args, prog_name="nappy", standalone_mode=False)
    except UnreadableSave as error:
        _fail(f"{error}{hint_at_spare(error.path)}", 1)
    except NappyError as error:
        _fail(str(error), 1)
    except click.ClickException as error:
        _fail(f"{error.format_message()} See nappy --help.", error.exit_code)
    except click.Abort:
        _fail("stopped", 130)


def _fail(message: str, status: int) -> None:
    click.echo(f"nappy: {' '.join(message.splitlines())}", err=True)
    sys.exit(status)
