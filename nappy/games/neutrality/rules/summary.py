"""A round in print: the money and the goods under way, then the map and the rest."""

from collections.abc import Iterator
from itertools import groupby

from nappy.area_game.scene import scene
from nappy.area_game.summary import addressed, events
from nappy.engine.game import Game
from nappy.engine.position import Reader
from nappy.engine.summary import Band, Block, Column, Heading, Listing, Picture, Row, Summary, Text
from nappy.engine.words import capitalised, listed, spoken
from nappy.games.neutrality.rules.briefing import NO_GOODS, status, trade, warnings
from nappy.games.neutrality.rules.forces import US, tally
from nappy.games.neutrality.rules.lend_lease import consignments
from nappy.games.neutrality.rules.position import Europe
from nappy.games.neutrality.rules.state import Unit


def turn_summary(game: Game[Europe], reader: Reader) -> Summary:
    game, whose = addressed(game, reader)
    europe = game.position
    # A round is recorded as it ends, when its last power has collected but is not yet marked as done.
    ended = game.recorded is not None
    blocks = (
        *map(Text, (status(europe), *warnings(europe))),
        _accounts(europe, ended),
        Text(" ".join(trade(europe)), quiet=True),
        Heading("Lend-Lease under way"),
        _goods(europe),
        Picture(scene(europe)),
        Heading("The income charts"),
        _charts(europe),
        Heading("Forces entered"),
        _forces(europe, europe.pieces_of(reader)),
        Heading("What happened this round"),
        _events(game),
    )
    stage = f"End of round {game.turn}" if ended else europe.stage
    return Summary(f"{game.title}: {stage}", f"Turn summary · {whose}", blocks)


def _events(game: Game[Europe]) -> Block:
    """Without a column for the dice, which are rolled on the table, or a row for each click that bought."""
    block = events(game)
    if not isinstance(block, Listing):
        return block
    runs = ((row, len(list(run))) for row, run in groupby(block.rows))
    rows = (Row((r.cells[0] + f" ({n} times)" * (n > 1),)) if isinstance(r, Row) else r for r, n in runs)
    return Listing(block.columns[:1], tuple(rows))


def _accounts(europe: Europe, ended: bool) -> Listing:
    titles, rows = ("Chart", "Had", "Spent", "Corrected", "Lost", "Collected", "Has now"), []
    for power in europe.state.options.order:
        account = europe.state.accounts[power]
        flows = (account.spent, account.corrected, account.lost, account.collected)
        figures = (europe.capacity(power), account.had, *(flow or "–" for flow in flows), account.balance)
        moving = power == europe.power and not ended
        rows.append(Row((power + " (to move)" * moving, *map(str, figures)), moving))
    return Listing((Column("IPCs"), *(Column(title, numeric=True) for title in titles)), tuple(rows))


def _goods(europe: Europe) -> Block:
    rows = tuple(
        Row(
            (
                tally(lot.pieces),
                listed(lot.allies, "or"),
                capitalised(spoken(lot.method)),
                lot.where,
                lot.outlook,
            )
        )
        for lot in consignments(europe)
    )
    return (
        Listing(tuple(map(Column, ("Goods", "For", "By", "Where", "Next"))), rows) if rows else Text(NO_GOODS)
    )


def _charts(europe: Europe) -> Listing:
    rows = []
    for power in europe.state.options.order:
        why = ", ".join(f"{area} {change:+}" for area, change in europe.changes(power).items())
        if power == US and not europe.active:
            why = "Frozen while inactive (rule 2)"
        start, now = europe.state.options.capacity(power), europe.capacity(power)
        rows.append(Row((power, str(start), str(now), why or "None")))
    columns = (
        Column("Power"),
        Column("At first", numeric=True),
        Column("Now", numeric=True),
        Column("Changes"),
    )
    return Listing(columns, tuple(rows))


def _forces(europe: Europe, pieces: list[Unit]) -> Block:
    def rows() -> Iterator[Row | Band]:
        for power in europe.state.options.order:
            places: dict[str, list[Unit]] = {}
            for piece in pieces:
                if piece.side == power:
                    places.setdefault(capitalised(europe.whereabouts(piece)), []).append(piece)
            yield from [Band(power)] * bool(places)
            yield from (Row((place, tally(here))) for place, here in sorted(places.items()))

    return Listing((Column("Where"), Column("Pieces")), tuple(rows())) if pieces else Text("None.")
