"""What the players' screen shows of a table: who is cut off, the selected piece's line, and messages."""

from collections.abc import Iterator

from nappy.engine.game import Game
from nappy.engine.log import BOTH
from nappy.engine.summary import Block, Column, Heading, Listing, Row, Text
from nappy.engine.words import listed
from nappy.table_game.couriers.reports import reports
from nappy.table_game.couriers.show import recent, written
from nappy.table_game.explain import explain
from nappy.table_game.position import TablePosition
from nappy.table_game.scene import Layer, SceneOptions, battlefield, scene
from nappy.ui.play.players_screen import PlayersView

_MESSAGES = 4
_LEGS = Column(""), Column("", numeric=True), Column("", numeric=True)


def players_view(game: Game[TablePosition], selected: frozenset[int]) -> PlayersView:
    position, side = game.position, None if game.viewer == BOTH else game.viewer
    ours = [piece for piece in position.on_table(side) if side is None or position.is_own(piece)]
    out = [piece.name for piece in position.supply.cut_off(side) if piece in ours]
    chosen = [piece for piece in ours if selected == {piece.id}]
    blocks: list[Block] = [
        Text(f"Out of supply: {listed(out, most=12)}", tone="bad")
        if out
        else Text("All in supply", tone="good")
    ]
    for told in (explain(position, piece) for piece in chosen):
        blocks += (
            Heading(told.piece.name),
            Text(told.headline, tone="good" if told.verdict.in_supply else "bad"),
        )
        blocks += [Text(told.source)] if told.source else []
        total = [Row((told.total[0], "", told.total[1]), strong=True)] if told.total else []
        blocks += [Listing(_LEGS, (*map(Row, told.legs), *total))] if told.legs or total else []
    if position.commanders:
        blocks += _messages(position)
    rumoured = [report.pieces[0].at for report in reports(position)]
    looks = SceneOptions(side, frozenset(piece.id for piece in chosen))
    return PlayersView(
        scene(position, looks if side else looks.without(Layer.REACH)),
        blocks,
        position.score_line,
        battlefield(position, [*(piece.at for piece in ours), *rumoured], border=12),
        ("message-delivered", "message-captured") if position.commanders else (),
    )


def _messages(position: TablePosition) -> Iterator[Block]:
    read = [message for message in recent(position) if message.reader]
    for message in read[:_MESSAGES]:
        captured = f" to {message.recipient.name}, captured" if message.captor else ""
        yield Heading(f"From {message.sender.name}{captured}, {written(message)}")
        yield Text(message.text)
