"""The turn summary, for the referee, a side or a commander."""

from collections.abc import Iterator, Sequence

from nappy.engine.game import Game
from nappy.engine.log import Entry
from nappy.engine.position import Reader
from nappy.engine.summary import (
    Band,
    Block,
    Column,
    Figures,
    Heading,
    Listing,
    Picture,
    Row,
    Summary,
    Text,
    chronicle,
)
from nappy.engine.words import capitalised, counted, listed, spoken
from nappy.table_game.depots import describe_load
from nappy.table_game.explain import PENALTIES, margin, word
from nappy.table_game.features import FEATURES
from nappy.table_game.pieces import TablePiece
from nappy.table_game.planning.show import march_orders
from nappy.table_game.position import TablePosition
from nappy.table_game.roster import command
from nappy.table_game.scene import SceneOptions, battlefield, scene
from nappy.table_game.weak_links import WeakLink, weak_links


def addressed(game: Game[TablePosition], reader: Reader) -> tuple[Game[TablePosition], list[TablePiece], str]:
    """The game as a reader knows it, their own pieces, and how the print names them."""
    game = game.read_by(reader)
    pieces = command(game.position, reader)
    return (
        game,
        pieces,
        f"For {pieces[0].commander}"
        if reader.commander
        else f"For the {f'{reader.side} side' if reader.side else 'referee'}",
    )


def turn_summary(game: Game[TablePosition], reader: Reader) -> Summary:
    game, pieces, whose = addressed(game, reader)
    position, side = game.position, game.viewer
    sides = position.sides if side is None else (side,)
    depots = position.depots(side)
    weak = [link for army in position.supply.alliances(side) for link in weak_links(position, army)]
    focus = battlefield(position, [piece.at for piece in (*pieces, *depots) if piece.on_table])
    entries = [entry for entry in game.log() if entry.turn == game.turn]
    if reader.commander is not None:
        own = {piece.id for piece in (*pieces, *depots)}
        entries = [entry for entry in entries if not entry.pieces or own.intersection(entry.pieces)]
    blocks: list[Block] = [
        _figures(position, pieces),
        Picture(scene(position, SceneOptions(side)), focus, position.metric),
        *_out_of_supply(position, pieces),
        *(block for feature in FEATURES for block in feature.summary(position, pieces)),
        *position.score_blocks(),
    ]
    for army in sides:
        blocks += _roster(position, army, pieces)
        blocks += _depots(position, army, weak)
    blocks += _crossings(position, weak)
    for army in sides:
        blocks += march_orders(position, army)
    blocks += [Heading("What happened this turn"), *events(game, entries)]
    return Summary(f"{game.title}: {position.stage}", f"Turn summary · {whose}", tuple(blocks))


def march_order_sheet(game: Game[TablePosition], reader: Reader) -> Summary:
    game, _, whose = addressed(game, reader)
    position, side = game.position, game.viewer
    blocks = [
        block
        for army in (position.sides if side is None else (side,))
        for block in march_orders(position, army)
    ]
    seen = scene(position, SceneOptions(side))
    spots = [marker.at for marker in seen.markers if marker.ghost or marker.symbol == "supply-train"]
    spots += [note.at for note in seen.notes if note.style == "destination"]
    picture = Picture(seen, battlefield(position, spots), position.metric)
    body = (picture, *blocks) if blocks else (Text("There is no plan. Make one with the Plan tool."),)
    return Summary(f"{game.title}: {position.stage}", f"March orders · {whose}", body)


def _figures(position: TablePosition, pieces: Sequence[TablePiece]) -> Figures:
    supply = position.supply
    tracing = [piece for piece in pieces if piece.side in supply.sides] or pieces
    troops = [piece for piece in tracing if piece.on_table and piece.is_troops]
    sides = list(dict.fromkeys(piece.side for piece in tracing))
    depots = list({depot.id: depot for side in sides for depot in position.depots(side)}.values())

    def share(some: Sequence[TablePiece]) -> str:
        return f"{sum(supply.verdict(piece).in_supply for piece in some)} of {len(some)}"

    return Figures(
        (
            (f"{sides[0]} units in supply" if len(sides) == 1 else "Units in supply", share(troops)),
            ("Depots linked", share(depots) if depots else "none down"),
            *position.score_figures(),
        )
    )


def _out_of_supply(position: TablePosition, pieces: Sequence[TablePiece]) -> Iterator[Block]:
    yield Heading("Out of supply")
    supply, own = position.supply, {piece.id for piece in pieces}
    out = [piece for piece in supply.cut_off() if piece.id in own]
    if not out:
        yield Text("Every unit is in supply.")
    else:
        yield Text(
            f"A unit that is out at Check Supply takes a morale check, and until the next has {PENALTIES}."
        )
        titles = ("Unit", "Corps", "Nearest supply", "By", "Morale", "Passes on", "Penalties")
        rows = []
        for piece in out:
            verdict = supply.listed_verdict(piece)
            nearest = position.supply.supplier_name(piece, verdict.supplier)
            passes = f"{position.options.pass_mark(piece.quality)}+"
            penalties = "in force" if piece.hungry else "not yet"
            short = margin(position, verdict) + (" (ruling)" if verdict.basis == "ruling" else "")
            rows.append(Row((piece.name, piece.formation, nearest, short, piece.morale, passes, penalties)))
        yield Listing(tuple(map(Column, titles)), tuple(rows))
    if recovered := [piece.name for piece in pieces if piece.hungry and piece not in out]:
        yield Text(f"Back in supply, but with {PENALTIES} until the next check: {listed(recovered)}.")
    if close := [
        p.name for p in pieces if (p.is_depot or position.suffers(p)) and supply.listed_verdict(p).close
    ]:
        yield Text(f"Close, so measure on the table: {listed(close)}.")


def _roster(position: TablePosition, side: str, pieces: Sequence[TablePiece]) -> Iterator[Block]:
    own, traces = {piece.id for piece in pieces}, side in position.supply.sides
    rows: list[Row | Band] = []
    for formation, members in position.formations(side).items():
        if members := [piece for piece in members if piece.id in own and not piece.is_depot]:
            rows.append(
                Band(
                    " · ".join(
                        filter(None, (formation, members[0].commander if members[0].formation else ""))
                    )
                )
            )
            rows += [_unit(position, piece, traces) for piece in members]
    if rows:
        yield Heading(f"The {side} army")
        columns = [*map(Column, ("Unit", "Kind", "Morale", "Position")), Column("Moved", numeric=True)]
        columns += [Column("Supply"), Column("Supplier"), Column("Margin", numeric=True)] if traces else []
        yield Listing(tuple(columns), tuple(rows))


def _unit(position: TablePosition, piece: TablePiece, traces: bool) -> Row:
    verdict = position.supply.listed_verdict(piece)
    cells = (
        piece.name,
        spoken(piece.kind) + (", set up" if piece.emplaced else "") + (", halved" if piece.halved else ""),
        f"{piece.quality}, {piece.morale}" if piece.has_morale else "",
        position.whereabouts(piece.at) if piece.on_table else word(piece, verdict),
        position.move_spent(piece) if piece.moved else "",
    )
    if not traces:
        return Row(cells)
    supplier = position.supply.supplier_name(piece, verdict.supplier)
    supply = (word(piece, verdict) if piece.on_table else "", supplier, margin(position, verdict))
    return Row((*cells, *supply), strong=piece.on_table and position.suffers(piece) and not verdict.in_supply)


def _depots(position: TablePosition, side: str, weak: Sequence[WeakLink]) -> Iterator[Block]:
    depots = [depot for depot in position.depots(side) if depot.side == side]
    loads = [
        f"{p.name} has {describe_load(p.load)}" for p in position.state.pieces if p.load and p.side == side
    ]
    if not depots and not loads and side != position.lead_side:
        return
    yield Heading(f"{side} depots and loads")
    cuts = {link.key: len(link.cuts) for link in weak}
    rows = []
    for depot in depots:
        verdict = position.supply.listed_verdict(depot)
        cells = (
            depot.name,
            depot.kind,
            position.coordinates(depot.at),
            word(depot, verdict),
            position.supply.supplier_name(depot, verdict.supplier),
            margin(position, verdict),
            counted(cuts[depot.id], "unit") if depot.id in cuts else "",
        )
        rows.append(Row(cells, strong=not verdict.in_supply))
    if rows:
        titles = map(Column, ("Depot", "Kind", "Position", "Chain", "Supplier"))
        yield Listing(
            (*titles, Column("Margin", numeric=True), Column("Its loss cuts", numeric=True)), tuple(rows)
        )
    yield Text(f"Carried: {'; '.join(loads) or 'nothing'}.")
    yield Text(f"In stock at the edge: {describe_load(position.stock(side).elements()) or 'nothing'}.")


def _crossings(position: TablePosition, weak: Sequence[WeakLink]) -> Iterator[Block]:
    crossings = [link for link in weak if isinstance(link.key, str) or not position.pieces[link.key].is_depot]
    rows = [
        (link.name, f"Its loss cuts off {counted(len(link.cuts), 'unit') if link.cuts else 'nobody'}")
        for link in crossings
    ]
    rows += [
        (position.bridge_name(position.bridges[id]), "Destroyed") for id in position.state.broken_bridges
    ]
    if rows:
        yield Heading("Bridges")
        listing = tuple(Row((capitalised(name), note)) for name, note in rows)
        yield Listing((Column("Crossing"), Column("Standing")), listing)


def events(game: Game[TablePosition], entries: Sequence[Entry]) -> Iterator[Block]:
    rows = [
        Band(entry.facts["phase"])
        if entry.event == "phase"
        else Row((game.tell(entry), ", ".join(map(str, entry.dice))))
        for entry in entries
    ]
    yield chronicle(rows)
