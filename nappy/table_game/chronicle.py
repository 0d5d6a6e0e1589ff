"""The campaign report: the whole game, turn by turn."""

from dataclasses import dataclass
from statistics import fmean

from nappy.engine.game import Game
from nappy.engine.log import OVERRULED
from nappy.engine.position import Reader
from nappy.engine.summary import Band, Block, Chart, Column, Heading, Listing, Picture, Row, Summary, Text
from nappy.table_game import victory
from nappy.table_game.pieces import FRENCH, SIDES
from nappy.table_game.position import TablePosition
from nappy.table_game.scene import Looks, scene
from nappy.table_game.summary import addressed, victory_blocks

_MEMORABLE = {
    *(
        "entered",
        "exited",
        "took",
        "dropped",
        "used-up",
        "supply-checked",
        "lost",
        "load-lost",
        "halved",
    ),
    *(
        "bridge-destroyed",
        "bridge-repaired",
        "refused",
        "insult",
        "armistice",
        "war-resumes",
        "treaty",
        "tally",
    ),
    OVERRULED,
}


@dataclass(frozen=True)
class Muster:
    """One side's troops as a turn ended."""

    supplied: int
    out: int
    lost: int
    morale: float
    """Their average, in levels above the lowest."""


def muster(position: TablePosition, side: str, among: set[int] | None) -> Muster:
    def counts(id: int) -> bool:
        return among is None or id in among

    troops = [piece for piece in position.troops(side) if counts(piece.id)]
    supplied = sum(position.supply.in_supply(piece) for piece in troops)
    lost = sum(
        p.is_troops and p.side == side and p.where == "lost" and counts(p.id) for p in position.state.pieces
    )
    levels = position.options.levels[::-1]
    morale = fmean(levels.index(piece.morale) for piece in troops) if troops else 0
    return Muster(supplied, len(troops) - supplied, lost, morale)


def campaign_report(game: Game[TablePosition], reader: Reader) -> Summary:
    game, pieces, whose = addressed(game, reader)
    now, side = game.position, game.viewer
    among = None if reader.commander is None else {piece.id for piece in pieces}
    turns = tuple(range(1, game.turn + 1))
    ends = [game.at_end_of(turn).position for turn in turns]
    musters = {
        army: [muster(end, army, among) for end in ends] for army in (SIDES if side is None else (side,))
    }
    scores = tuple(victory.score(end) for end in ends)
    supply = []
    for army in [army for army in musters if army in now.supply.sides] or list(musters):
        supply.append((f"{army} in supply", tuple(count.supplied for count in musters[army])))
        supply.append((f"{army} out of supply", tuple(count.out for count in musters[army])))
    scale = ", ".join(f"{number} {level}" for number, level in enumerate(now.options.levels[::-1]))
    morale = tuple((army, tuple(count.morale for count in counts)) for army, counts in musters.items())
    blocks: list[Block] = [
        Picture(scene(now, Looks(side)), metric=now.metric),
        *victory_blocks(now),
        Heading("Turn by turn"),
        Chart("Units in supply", turns, tuple(supply)),
        Chart("Average morale", turns, morale),
        Text(f"Morale: {scale}.", quiet=True),
        Chart("French points", turns, (("Points", scores),)),
        _figures(turns, musters, scores),
        Heading("The story of the campaign"),
        _story(game),
    ]
    return Summary(f"{game.title}: the campaign", f"{now.stage} · {whose}", tuple(blocks))


def _figures(turns: tuple[int, ...], musters: dict[str, list[Muster]], scores: tuple[int, ...]) -> Listing:
    titles = ["Turn"]
    for army in musters:
        titles += [f"{army} in supply", "Out", "Lost", "Morale"]
    rows = []
    for index, turn in enumerate(turns):
        counts = [by_turn[index] for by_turn in musters.values()]
        cells = [
            cell
            for count in counts
            for cell in (count.supplied, count.out, count.lost, f"{count.morale:.2f}")
        ]
        rows.append(Row(tuple(map(str, (turn, *cells, scores[index])))))
    return Listing(tuple(Column(title, numeric=True) for title in (*titles, f"{FRENCH} points")), tuple(rows))


def _story(game: Game[TablePosition]) -> Block:
    rows: list[Row | Band] = []
    turn = 0
    for entry in game.log():
        if entry.event in _MEMORABLE:
            rows += [Band(f"Turn {entry.turn}")] if entry.turn != turn else []
            rows.append(Row((game.tell(entry),)))
            turn = entry.turn
    return Listing((Column("Event"),), tuple(rows)) if rows else Text("Nothing yet.")
