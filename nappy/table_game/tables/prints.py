"""The cards to lay on the tables, and the list of arrivals."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from nappy.engine.game import Game
from nappy.engine.position import Reader
from nappy.engine.scene import Scene
from nappy.engine.spots import coordinates_within
from nappy.engine.summary import Band, Block, Column, GridMap, Heading, Listing, NewPage, Row, Summary, Text
from nappy.engine.words import capitalised, counted, listed
from nappy.table.exits import TableExit, exits_of
from nappy.table.tabletop import Section
from nappy.table_game.pace import clock_of, keeps_own_pace
from nappy.table_game.position import TablePosition
from nappy.table_game.roster import command
from nappy.table_game.tables.arrivals import TableArrival, arrivals

_CARD_SIDES = {"north": "top", "south": "bottom", "west": "left", "east": "right"}


def table_cards(game: Game[TablePosition], reader: Reader) -> Summary:
    """They lie in everyone's sight, so they show no piece."""
    position = game.position
    if len(sections := position.board.tabletop.sections) < 2:
        return Summary(game.title, "Table cards", (Text("This map is one table, so it needs no cards."),))
    blocks = [block for section in sections for block in (NewPage(), *_card(position, section))]
    return Summary(game.title, "Table cards", tuple(blocks[1:]))


def _card(position: TablePosition, section: Section) -> Iterator[Block]:
    tabletop, options = position.board.tabletop, position.options
    west, south, east, north = section.bounds
    ways = [way for way in exits_of(tabletop) if way.table == section.name]
    yield Heading(section.name)
    size = f"{options.length(east - west, 0)} by {options.length(north - south, 0)}"
    yield Text(f"{size}. {_north(section)} Positions count right and up from the bottom left corner.")
    if ways:
        titles = (*map(Column, ("Exit", "Leads to", "Side", "Position")), *_NUMBERS)
        yield Listing(titles, tuple(_exit_row(position, section, way) for way in ways))
    else:
        yield Text("It has no exits.")
    yield GridMap(Scene(tabletop), section.bounds, position.metric)


_NUMBERS = Column("Length", numeric=True), Column("Turns away", numeric=True)


def _north(section: Section) -> str:
    bearing = round(section.north) % 360
    if bearing % 90:
        return f"The country's north is {bearing}° clockwise from the top of this card."
    return f"The country's north is at the {('top', 'right', 'bottom', 'left')[bearing // 90]} of this card."


def _exit_row(position: TablePosition, section: Section, way: TableExit) -> Row:
    where = _CARD_SIDES[way.side], coordinates_within(way.at, section, position.metric)
    length, turns = position.options.length(way.link.length), str(way.link.turns or "none")
    return Row((capitalised(way.road), way.leads_to, *where, length, turns))


def arrivals_list(game: Game[TablePosition], reader: Reader) -> Summary:
    position = game.position
    pieces = command(position, reader)
    coming = arrivals(position, pieces)
    body = (
        arrivals_listing(position, coming, named=True)
        if coming
        else Text("Nobody is on the way to any table.")
    )
    return Summary(f"{game.title}: {position.stage}", f"Arrivals · For {position.whose}", (body,))


def arrivals_listing(position: TablePosition, coming: Sequence[TableArrival], named: bool = False) -> Listing:
    """If `named`, it lists each force's pieces."""
    rows: list[Row | Band] = []
    for table, own in groupby(coming, lambda arrival: arrival.table):
        now = f" · now on turn {clock_of(position, table).turn}" if keeps_own_pace(position) else ""
        rows.append(Band(f"{table or 'The table'}{now}"))
        for arrival in own:
            origin = arrival.origin or "reinforcements" * (arrival.status == "reinforcement")
            cells = capitalised(arrival.when), arrival.who, arrival.side, capitalised(arrival.road), origin
            names = (
                listed([p.name for p in arrival.pieces]) if named else counted(len(arrival.pieces), "piece")
            )
            rows.append(Row((*cells, names), strong=arrival.overdue and arrival.status == "reinforcement"))
    return Listing(tuple(map(Column, ("When", "Who", "Side", "By", "From", "Pieces"))), tuple(rows))
