"""How many units the loss of each depot or bridge would cut off."""

from dataclasses import dataclass

from nappy.plane import Point
from nappy.table.supply.chain import EDGE
from nappy.table_game.pieces import TablePiece
from nappy.table_game.position import TablePosition
from nappy.table_game.transaction import TableTransaction


@dataclass(frozen=True)
class WeakLink:
    key: int | str
    """A depot's or a bridging train's id, or a bridge's."""
    name: str
    at: Point
    cuts: tuple[int, ...]
    """The units that depend on it."""


def weak_links(position: TablePosition, side: str) -> list[WeakLink]:
    """Every linked depot of an alliance, and every crossing that its lines use, the weakest first."""
    if side not in position.supply.sides:
        return []
    links = [*_depots(position, side), *_crossings(position, side)]
    return sorted(links, key=lambda link: -len(link.cuts))


def newly_cut_off(before: TablePosition, after: TablePosition, side: str | None = None) -> list[TablePiece]:
    """The units that are out of supply after a change and were not before."""
    already = {piece.id for piece in before.supply.cut_off(side)}
    return [piece for piece in after.supply.cut_off(side) if piece.id not in already]


def _depots(position: TablePosition, side: str) -> list[WeakLink]:
    import networkx  # Slow to load, and not needed to start a game.

    supply = position.supply
    linked = [depot for depot in position.depots(side) if supply.verdict(depot).in_supply]
    dominator = networkx.immediate_dominators(supply.chains[side].supply_graph(), EDGE)
    cuts: dict[int, list[int]] = {depot.id: [] for depot in linked}
    for unit in position.with_allies(side):
        if position.suffers(unit) and not unit.fed and supply.verdict(unit).in_supply:
            above = dominator.get(unit.id, EDGE)
            while above > EDGE:
                cuts[above].append(unit.id)
                above = dominator[above]
    return [WeakLink(depot.id, depot.name, depot.at, tuple(cuts[depot.id])) for depot in linked]


def _crossings(position: TablePosition, side: str) -> list[WeakLink]:
    """Losing a crossing changes distances, so supply is checked again without it."""
    state, supply = position.state, position.supply
    supplied = (piece for piece in position.with_allies(side) if supply.verdict(piece).in_supply)
    routes = filter(None, (supply.route(piece, exact=False) for piece in supplied))
    stages = [stage for route in routes for stage in position.board.roads.itinerary(route)]

    def cuts(**loss: object) -> tuple[int, ...]:
        # Left in the river, whoever stood on the crossing would always seem cut off.
        tx = TableTransaction(position.changed(**loss))
        tx.bring_ashore()
        return tuple(
            p.id for ally in position.friends(side) for p in newly_cut_off(position, tx.position, ally)
        )

    links = []
    for id in dict.fromkeys(id for stage in stages for id in stage.bridges):
        bridge = position.bridges[id]
        lost = cuts(broken_bridges=(*state.broken_bridges, id))
        links.append(WeakLink(id, position.bridge_name(bridge), bridge.at, lost))
    if any(stage.ground == "pontoon" for stage in stages):
        for train in (piece for piece in position.on_table() if piece.emplaced):
            lost = cuts(pieces=tuple(piece for piece in state.pieces if piece is not train))
            links.append(WeakLink(train.id, train.name, train.at, lost))
    return links
