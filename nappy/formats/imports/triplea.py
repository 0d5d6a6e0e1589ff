"""A TripleA map: shapes from polygons.txt, and all that joins and fills them from a game file."""

import re
from collections import defaultdict
from functools import partial

import msgspec
import shapely

from nappy.areas.area_map import IMPASSABLE, LAND, SEA, Area, AreaMap
from nappy.areas.borders import linked
from nappy.errors import NappyError, naming
from nappy.formats.imports.common import ImportChoice, Imported, UniqueNames, check_areas, remark, tidy
from nappy.formats.imports.markup import BrokenXml
from nappy.formats.imports.outlines import IN_BRACKETS, OutlineReader, Shape, flipped, points_in
from nappy.formats.imports.source import ImportSource, Name
from nappy.formats.imports.triplea_games import GameFile
from nappy.plane import Point

OUTLINES = "polygons.txt"

_MOST_POLYGONS = 100_000
_RING = re.compile(r"<([^<>]*)>")
_PROPERTY = re.compile(r"^[ \t]*+((?:\\.|[^\s=:\\#!])++)[ \t]*+[=:]?(.*)", re.M)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")


def choices(source: ImportSource) -> list[ImportChoice]:
    """The games that the map lists come first, and of those the one with the most territories."""
    games, broken = {}, {}
    for file in (name for name in source.names if name.suffix.casefold() == ".xml"):
        try:
            with naming(file):
                games[file] = GameFile(source.text(file))
        except BrokenXml as error:
            broken[file.name] = error
    titles, remarks = _titles(source, list(games))
    playable = sorted(
        (f for f in games if games[f].is_water), key=lambda f: (f not in titles, -len(games[f].is_water))
    )
    if not playable:
        raise next(iter(broken.values()), NappyError("it has no game file (games/*.xml) with territories"))
    names = UniqueNames()
    remarks += remark("Passed over, because the XML is damaged", broken)
    return [
        ImportChoice(
            name := names.give(titles.get(file) or games[file].name or tidy(file.stem)),
            f"{len(games[file].is_water):,} territories, {tidy(file.name)}",
            partial(_make, source, file, games[file], name, remarks),
            aliases=(file.name, file.stem, games[file].name),
        )
        for file in playable
    ]


class _Listed(msgspec.Struct):
    game_name: str
    file_name: str


class _Listing(msgspec.Struct):
    games: list[_Listed]


def _titles(source: ImportSource, files: list[Name]) -> tuple[dict[Name, str], list[str]]:
    """What the nearest map.yml above each game calls it, and any remarks. TripleA ignores a damaged one."""
    import yaml  # Only an import needs it.

    titles, damaged = {}, []
    for listing in source.find("map.yml"):
        with naming(listing):
            text = source.text(listing)
        try:
            # This loader makes nothing but text, so a game called 1941 is no number.
            games = msgspec.convert(yaml.load(text, yaml.BaseLoader), _Listing).games
        except (yaml.YAMLError, msgspec.ValidationError, RecursionError):
            damaged.append(str(listing))
            continue
        called = {Name(game.file_name).name.casefold(): tidy(game.game_name) for game in games}
        for file in files:
            if file.is_relative_to(listing.parent) and file.name.casefold() in called:
                titles[file] = called[file.name.casefold()]
    return titles, remark("Passed over, because it is not a list of games", damaged)


def _make(source: ImportSource, file: Name, game: GameFile, title: str, remarks: list[str]) -> Imported:
    with naming(file):
        check_areas(len(game.is_water))
        owners, notes, links, forces = game.owners(), game.notes(), game.links(), game.forces()
    # A download may hold several maps, or a map and its skins.
    outlines = max(source.find(OUTLINES), key=lambda name: file.is_relative_to(name.parent) * len(name.parts))
    with naming(outlines):
        shapes, troubles = _shapes(source.text(outlines), game)
    centres = _centres(_beside(source, outlines, "centers.txt"))
    settings = _settings(_beside(source, outlines, "map.properties"))
    _, _, east, south = shapely.total_bounds(list(shapes.values()))
    width, height = _side(settings, "map.width", east), _side(settings, "map.height", south)
    names, areas = UniqueNames(), {}
    for territory, shape in shapes.items():
        at, own = centres.get(territory), notes.get(territory, {})
        terrain = SEA if game.is_water[territory] else IMPASSABLE if own.pop(IMPASSABLE, False) else LAND
        areas[territory] = Area(
            names.give(territory),
            flipped(shape, height),
            terrain=terrain,
            owner=owners.get(territory, ""),
            at=(at[0], height - at[1]) if at and shapely.contains_xy(shape, *at) else None,
            notes=own,
        )
    joined = [(areas[one].name, areas[other].name) for one, other in links if {one, other} <= areas.keys()]
    named = dict.fromkeys((*(end for link in links for end in link), *owners, *notes))
    unknown = [name for name in named if name and name not in game.is_water]
    colours = {side: settings.get(f"color.{side}", "").lstrip("#").lower() for side in forces.sides}
    area_map = AreaMap(
        width,
        height,
        linked(list(areas.values()), joined),
        name=title,
        credit=f"From the TripleA map {title}",
        colours={side: f"#{code}" for side, code in colours.items() if re.fullmatch("[0-9a-f]{6}", code)},
        forces=forces,
    )
    troubles += remark("Passed over, because the game names them but has no such territory", unknown)
    return Imported(area_map, [*remarks, *troubles, *names.remarks()])


def _shapes(text: str, game: GameFile) -> tuple[dict[str, Shape], list[str]]:
    """In the game's order, with y still running down."""
    if text.count("<") > _MOST_POLYGONS:
        raise NappyError(f"the map is past the limit of {_MOST_POLYGONS:,} polygons")
    spelt = {name.casefold(): name for name in game.is_water}
    rings: dict[str, list[str]] = defaultdict(list)
    strays: dict[str, None] = {}
    for line in re.finditer(r"\S.*", text):
        name, found = tidy(line[0].partition("<")[0]), _RING.findall(line[0])
        territory = name if name in game.is_water else spelt.get(name.casefold())
        if not (found or territory) or line[0].rfind("<") > line[0].rfind(">"):
            number = text.count("\n", 0, line.start()) + 1
            raise NappyError(f"line {number}: expected a name, then an outline such as < (0,0) (9,0) (9,9) >")
        if territory:
            rings[territory] += found
        else:
            strays[name or "(no name)"] = None
    outlines, shapes, misread = OutlineReader(), {}, []
    for territory in filter(rings.__contains__, game.is_water):
        with naming(territory):
            points = [points_in(ring, IN_BRACKETS) for ring in rings[territory]]
            shape = outlines.shape(points)
        if sum(map(len, points)) < sum(ring.count("(") for ring in rings[territory]):
            misread.append(territory)
        if not shape.is_empty:
            shapes[territory] = shape
        elif specks := [ring[0] for ring in points if len(ring)]:
            # A game hides a territory that it needs only for its own workings by giving it no room.
            shapes[territory] = shapely.box(*specks[0], *(specks[0] + 2))
    if not shapes:
        raise NappyError("it has no outline for any of the game's territories")
    return shapes, [
        *remark("Left out, because they have no outline", [n for n in game.is_water if n not in shapes]),
        *remark("Left out, because these polygons belong to no territory", strays),
        *remark("Some points could not be read in the outlines of", misread),
    ]


def _beside(source: ImportSource, outlines: Name, called: str) -> str:
    if (file := source.at(outlines.with_name(called))) is None:
        return ""
    with naming(file):
        return source.text(file)


def _centres(text: str) -> dict[str, Point]:
    centres = {}
    for line in re.finditer(r"\S.*", text):
        if point := IN_BRACKETS.search(line[0]):
            x, y = map(float, point[1].split(","))
            centres[tidy(line[0][: point.start()])] = x, y
    return centres


def _settings(text: str) -> dict[str, str]:
    """A Java properties file."""
    unescaped = partial(_ESCAPE.sub, lambda match: chr(int(match[1], 16)) if match[1] else match[2])
    return {unescaped(line[1]): line[2].strip() for line in _PROPERTY.finditer(text)}


def _side(settings: dict[str, str], key: str, farthest: float) -> float:
    given = settings.get(key, "")
    return float(given) if re.fullmatch("[1-9][0-9]{0,5}", given) else max(float(farthest), 1)
