"""The campaign report: the whole game, turn by turn."""

from dataclasses import dataclass
from statistics import fmean

from nappy.engine.game import Game
from nappy.engine.log import OVERRULED
from nappy.engine.position import Reader
from nappy.engine.summary import Band, Block, Chart, Column, Heading, Listing, Picture, Row, Summary, Text
from nappy.table_game.battles.shown import outcome_listing, result_words
from nappy.table_game.position import TablePosition
from nappy.table_game.scene import SceneOptions, scene
from nappy.table_game.summary import addressed

MEMORABLE = (
    *("entered", "exited", "took", "dropped", "used-up", "supply-checked", "lost", "load-lost", "halved"),
    *("bridge-destroyed", "bridge-repaired", "tally", OVERRULED),
    *("contact", "battle-begun", "battle-won", "battle-drawn", "message-delivered", "message-captured"),
    *("left-table", "arrived", "force-recalled", "table-supply"),
)


@dataclass(frozen=True)
class TroopCount:
    """One side's troops as a turn ended."""

    supplied: int
    out: int
    lost: int
    morale: float
    """Their average, in levels above the lowest."""


def troop_count(position: TablePosition, side: str, among: set[int] | None) -> TroopCount:
    def counts(id: int) -> bool:
        return among is None or id in among

    troops = [piece for piece in position.troops(side) if counts(piece.id)]
    supplied = sum(position.supply.in_supply(piece) for piece in troops)
    lost = sum(
        p.is_troops and p.side == side and p.where == "lost" and counts(p.id) for p in position.state.pieces
    )
    levels = position.options.levels[::-1]
    morale = fmean(levels.index(piece.morale) for piece in troops) if troops else 0
    return TroopCount(supplied, len(troops) - supplied, lost, morale)


def campaign_report(game: Game[TablePosition], reader: Reader, events: tuple[str, ...] = ()) -> Summary:
    """`events` are those of the game's own that belong in its story."""
    game, _, whose = addressed(game, reader)
    now = game.position
    blocks: list[Block] = [
        Picture(scene(now, SceneOptions(game.viewer)), metric=now.metric),
        *now.score_blocks(),
        *turn_by_turn(game, reader),
    ]
    for battle in now.state.battles.fought:
        blocks += Heading(battle.title), Text(result_words(battle)), outcome_listing(battle)
    blocks += Heading("The story of the campaign"), _story(game, (*MEMORABLE, *events))
    return Summary(f"{game.title}: the campaign", f"{now.stage} · {whose}", tuple(blocks))


def turn_by_turn(game: Game[TablePosition], reader: Reader) -> list[Block]:
    """Charts and figures of supply, morale and points."""
    game, pieces, _ = addressed(game, reader)
    now, side = game.position, game.viewer
    among = None if not game.commanders else {piece.id for piece in pieces}
    turns = tuple(range(1, game.turn + 1))
    ends = [game.at_end_of(turn).position for turn in turns]
    by_side = {
        army: [troop_count(end, army, among) for end in ends]
        for army in (now.sides if side is None else (side,))
    }
    scores = {army: tuple(end.points.get(army, 0) for end in ends) for army in now.points}
    supply = []
    for army in [army for army in by_side if army in now.supply.sides] or list(by_side):
        supply.append((f"{army} in supply", tuple(count.supplied for count in by_side[army])))
        supply.append((f"{army} out of supply", tuple(count.out for count in by_side[army])))
    scale = ", ".join(f"{number} {level}" for number, level in enumerate(now.options.levels[::-1]))
    morale = tuple((army, tuple(count.morale for count in counts)) for army, counts in by_side.items())
    return [
        Heading("Turn by turn"),
        Chart("Units in supply", turns, tuple(supply)),
        Chart("Average morale", turns, morale),
        Text(f"Morale: {scale}.", quiet=True),
        *(Chart(f"{army} points", turns, (("Points", points),)) for army, points in scores.items()),
        _figures(turns, by_side, scores),
    ]


def _figures(
    turns: tuple[int, ...], by_side: dict[str, list[TroopCount]], scores: dict[str, tuple[int, ...]]
) -> Listing:
    titles = ["Turn"]
    for army in by_side:
        titles += [f"{army} in supply", "Out", "Lost", "Morale"]
    rows = []
    for index, turn in enumerate(turns):
        counts = [by_turn[index] for by_turn in by_side.values()]
        cells = [
            cell
            for count in counts
            for cell in (count.supplied, count.out, count.lost, f"{count.morale:.2f}")
        ]
        rows.append(Row(tuple(map(str, (turn, *cells, *(points[index] for points in scores.values()))))))
    titles += [f"{army} points" for army in scores]
    return Listing(tuple(Column(title, numeric=True) for title in titles), tuple(rows))


def _story(game: Game[TablePosition], events: tuple[str, ...]) -> Block:
    rows: list[Row | Band] = []
    turn = 0
    for entry in game.log():
        if entry.event in events:
            rows += [Band(game.position.turn_title(entry.turn))] if entry.turn != turn else []
            rows.append(Row((game.tell(entry),)))
            turn = entry.turn
    return Listing((Column("Event"),), tuple(rows)) if rows else Text("Nothing yet.")
