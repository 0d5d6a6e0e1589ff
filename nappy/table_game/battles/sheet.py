"""The battle sheet: all about each open battle, to take to its table."""

from collections.abc import Iterator
from dataclasses import replace

from nappy.engine.game import Game
from nappy.engine.position import Reader
from nappy.engine.scene import Scene
from nappy.engine.summary import Block, Heading, NewPage, Picture, Summary, Text
from nappy.plane import Bounds, Point
from nappy.table_game.battles.field import forces
from nappy.table_game.battles.shown import battle_line, forces_blocks, reinforcement_blocks, strengths
from nappy.table_game.position import TablePosition
from nappy.table_game.stored.battles import TableBattle

BATTLE_SHEET = "Battle sheet"


def field_bounds(position: TablePosition, at: Point) -> Bounds:
    """The field and the country round it, on its own table."""
    (x, y), reach, table = at, position.options.battlefield + 1, position.board.tabletop
    section = table.section_at(at) if table.floor.has_aisles else None
    west, south, east, north = section.bounds if section else table.bounds
    return (
        max(west, x - 2.6 * reach),
        max(south, y - reach),
        min(east, x + 2.6 * reach),
        min(north, y + reach),
    )


def battle_sheet(game: Game[TablePosition], reader: Reader) -> Summary:
    game = game.read_by(reader)
    position, blocks = game.position, list[Block]()
    for battle in position.state.battles.open:
        scene = game.scene(reader)
        assert isinstance(scene, Scene)
        blocks += (*[NewPage()] * bool(blocks), *_page(position, battle, scene))
    blocks = blocks or [Text("No battle is open.")]
    if fought := position.state.battles.fought:
        blocks += (Heading("Already fought"), *(Text(battle_line(position, battle)) for battle in fought))
    return Summary(f"{game.title}: {position.stage}", f"{BATTLE_SHEET} · For {position.whose}", tuple(blocks))


def _page(position: TablePosition, battle: TableBattle, scene: Scene) -> Iterator[Block]:
    reach, spot = position.options.length(position.options.battlefield), position.whereabouts(battle.at)
    yield Heading(battle.title)
    yield Text(f"Since turn {battle.turn}, at {spot}. Within {reach}: {strengths(forces(position, battle))}.")
    yield from forces_blocks(position, battle, on_paper=True)
    yield Text(f"Winner: {'_' * 30}")
    yield from reinforcement_blocks(position, battle)
    yield Picture(replace(scene, zones=()), field_bounds(position, battle.at), position.metric)
