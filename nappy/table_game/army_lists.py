"""The long tables of the full summary: every unit, every depot, and the bridges."""

from collections.abc import Iterator, Sequence

from nappy.engine.summary import (
    Band,
    Block,
    Column,
    Heading,
    Listing,
    Row,
    Text,
)
from nappy.engine.words import capitalised, counted
from nappy.table_game.depots import describe_load
from nappy.table_game.explain import margin, word
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.weak_links import WeakLink


def unit_list(position: TablePosition, side: str, pieces: Sequence[TablePiece]) -> Iterator[Block]:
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
        yield Heading(f"{side} roster")
        columns = [*map(Column, ("Unit", "Kind", "Morale", "Position")), Column("Moved", numeric=True)]
        columns += [Column("Supply"), Column("Supplier"), Column("Margin", numeric=True)] if traces else []
        yield Listing(tuple(columns), tuple(rows))


def _unit(position: TablePosition, piece: TablePiece, traces: bool) -> Row:
    verdict = position.supply.listed_verdict(piece)
    cells = (
        piece.name,
        piece.description + (", set up" if piece.emplaced else "") + (", halved" if piece.halved else ""),
        f"{piece.quality}, {piece.morale}" if piece.has_morale else "",
        position.whereabouts(piece.at) if piece.on_table else word(piece, verdict),
        position.move_spent(piece) if piece.moved else "",
    )
    if not traces:
        return Row(cells)
    supplier = position.supply.supplier_name(piece, verdict.supplier)
    supply = (word(piece, verdict) if piece.on_table else "", supplier, margin(position, verdict))
    return Row((*cells, *supply), strong=piece.on_table and position.suffers(piece) and not verdict.in_supply)


def depot_list(position: TablePosition, side: str, weak: Sequence[WeakLink]) -> Iterator[Block]:
    depots = [depot for depot in position.depots(side) if depot.side == side]
    loads = [
        f"{p.name} has {describe_load(p.load)}" for p in position.state.pieces if p.load and p.side == side
    ]
    if not depots and not loads and (position.fogged or side != position.lead_side):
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
    if not position.fogged:
        yield Text(f"In stock: {describe_load(position.stock(side).elements()) or 'nothing'}.")


def bridge_list(position: TablePosition, weak: Sequence[WeakLink]) -> Iterator[Block]:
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
