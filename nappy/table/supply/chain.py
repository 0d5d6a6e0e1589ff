"""Tracing supply from the table's edge through a chain of depots to the units."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from nappy.plane import Point
from nappy.table.joined.joined_pathfinder import JoinedPathfinder
from nappy.table.route import Route
from nappy.table.search.field import Edge
from nappy.table.search.pathfinder import Pathfinder
from nappy.table.search.region_pathfinder import RegionPathfinder
from nappy.table.supply.across_links import JoinedChooser
from nappy.table.supply.choice import SupplierChooser
from nappy.table.supply.depots import LinkedDepots, depths
from nappy.table.supply.supplier import ApproachCache, BestSupplier, Chooser
from nappy.table.supply.verdict import EDGE, NO_PATH, TOLERANCE, Depot, SupplyLink

if TYPE_CHECKING:
    import networkx

__all__ = ["EDGE", "TOLERANCE", "Chain", "Depot", "Edge", "SupplyLink"]


class Chain:
    """Who is in supply, and from whom."""

    def __init__(
        self,
        pathfinder: Pathfinder,
        edge: Edge | None,
        depots: Sequence[Depot],
        units: Mapping[int, Point],
        *,
        touch: bool = False,
        exact: bool = True,
        previous: "Chain | None" = None,
    ) -> None:
        """With `touch`, two depots are linked if their ranges meet.

        Unless `exact`, close calls are not refined, which suits a drag. `previous` saves searching again from
        what has not moved. With no `edge`, supply starts from the granted depots.
        """
        self._units: ApproachCache = ApproachCache(
            pathfinder, units.values(), previous._units if previous else None
        )
        linked = previous._depots if previous else None
        if not (linked and linked.answers(pathfinder, edge, depots, touch, exact)):
            linked = LinkedDepots(pathfinder, edge, depots, touch, exact, linked, self._units)
        self._depots: LinkedDepots = linked
        self.pathfinder, self._suppliers = pathfinder, linked.suppliers
        self._at = {depot.id: depot.at for depot in depots} | dict(units)
        self._refined: dict[int, SupplyLink] = {}
        self._routes: dict[int, Route | None] = {}

        unlimited = {giver: math.inf for giver in self._suppliers if linked.range[giver] == math.inf}
        limited = {giver: linked.range[giver] for giver in self._suppliers if giver not in unlimited}
        # What a depot reaches, an unlimited edge does too, unless that depot has supply from elsewhere.
        ranks = [unlimited, limited if not unlimited or any(depot.granted for depot in depots) else {}]
        before = previous._choosers if previous else {}
        self._choosers: dict[int, Chooser] = {
            rank: self._chooser(ranges, not exact, before.get(rank))
            for rank, ranges in enumerate(ranks)
            if ranges
        }
        self._max_error = pathfinder.max_error(max((unlimited | limited).values(), default=0))

        others = {depot: at for depot, at in linked.free.items() if depot not in linked.tree} | dict(units)
        self._choices: dict[Point, BestSupplier] = {}
        for chooser in reversed(self._choosers.values()):
            self._choices |= chooser.choices([linked.approaches, self._units], others.values())
        links = dict.fromkeys(self._at, NO_PATH)
        links |= {
            depot: self._link(giver, depot)
            for depot, giver in linked.tree.items()
            if giver in self._suppliers
        }
        for piece, at in others.items():
            if choice := self._choices.get(at):
                link = choice.link
                if piece not in units:
                    link = linked.link(choice.giver, piece, link.cost, exact=False)
                is_close = not link.in_supply and link.spare >= -self._max_error
                links[piece] = self._recheck(piece, link, exact and piece in units) if is_close else link
        self.links: Mapping[int, SupplyLink] = links

    def refined(self, piece: int) -> SupplyLink:
        """The link with its true cost, and another supplier if that turns out the better."""
        if piece not in self._refined:
            link = self.links[piece]
            if link.supplier is not None and piece in self._depots.tree:
                link = self._refine_depot(piece)
            elif link.supplier is not None:
                at = self._at[piece]
                giver, route = self._chooser_of(link.supplier).refine(self._approaches_of(piece), at)
                self._suppliers[giver].exact.setdefault(at, route)
                link = _best([self._link(giver, piece), *([link] if link.exact else [])])
            self._refined[piece] = link
        return self._refined[piece]

    def route(self, piece: int, *, exact: bool = True) -> Route | None:
        """From the supplier to the piece."""
        link = self.refined(piece) if exact else self.links[piece]
        if link.supplier is None:
            return None
        supplier, at, approaches = self._suppliers[link.supplier], self._at[piece], self._approaches_of(piece)
        if link.exact:
            return supplier.exact[at]
        if piece not in self._routes:
            # The supplier keeps its routes from frame to frame, but knows only those near its range.
            near = supplier.route(approaches, at) if link.in_supply else None
            self._routes[piece] = near or self._chooser_of(link.supplier).route(
                self._choices[at], approaches, at
            )
        return self._routes[piece]

    def offers(self) -> dict[int, dict[int, float]]:
        """What the edge and each depot that supplies leave to spare to each depot in or near their range."""
        return {giver: self._depots.spare[giver] for giver in self._suppliers}

    def link_from(self, giver: int, depot: int, *, exact: bool) -> SupplyLink:
        """For one of the `offers`."""
        if exact:
            self.route_from(giver, depot, exact=True)
        return self._link(giver, depot)

    def route_from(self, giver: int, depot: int, *, exact: bool) -> Route | None:
        supplier, at, approaches = self._suppliers[giver], self._at[depot], self._depots.approaches
        find = supplier.refined if exact or at in supplier.exact else supplier.route
        return find(approaches, at)

    def probe(self, at: Point, *, exact: bool = False) -> SupplyLink:
        """The link of a unit that stood here."""
        approaches = ApproachCache(self.pathfinder, [at], None)
        choices = (chooser.probe(approaches, at) for chooser in self._choosers.values())
        if (choice := next(filter(None, choices), None)) is None:
            return NO_PATH
        if not exact:
            return choice.link
        giver, route = self._chooser_of(choice.giver).refine(approaches, at)
        return self._depots.link(giver, None, route.cost, exact=True)

    def supply_graph(self) -> "networkx.DiGraph[int]":
        """An arc from the edge and each linked depot to every piece within its range."""
        import networkx  # Slow to load, and most commands never need it.

        graph: networkx.DiGraph[int] = networkx.DiGraph()
        graph.add_nodes_from([EDGE, *self._at])
        units = {piece: at for piece, at in self._at.items() if piece not in self._depots.range}
        for giver, supplier in self._suppliers.items():
            for approaches, pieces in ((self._depots.approaches, self._depots.free), (self._units, units)):
                for piece, cost in zip(pieces, supplier.costs(approaches, pieces.values()), strict=True):
                    if piece != giver and cost < math.inf and self._link(giver, piece, settle=True).in_supply:
                        graph.add_edge(giver, piece)
        return graph

    def _chooser(self, ranges: Mapping[int, float], dragging: bool, before: Chooser | None) -> Chooser:
        if isinstance(self.pathfinder, JoinedPathfinder):
            joined = before if isinstance(before, JoinedChooser) else None
            return JoinedChooser(self.pathfinder, self._suppliers, ranges, dragging, joined)
        assert isinstance(self.pathfinder, RegionPathfinder)
        last = before if isinstance(before, SupplierChooser) else None
        return SupplierChooser(self.pathfinder, self._depots, ranges, dragging, last)

    def _chooser_of(self, giver: int) -> Chooser:
        return self._choosers[self._depots.range[giver] < math.inf]

    def _recheck(self, piece: int, link: SupplyLink, settle: bool) -> SupplyLink:
        """For a piece that is only just out. What was refined before counts, so a drag does not flicker."""
        at = self._at[piece]
        for giver, supplier in self._suppliers.items():
            if not link.in_supply and (at in supplier.exact or (settle and supplier.may_reach(at))):
                link = _best([link, self._link(giver, piece, settle=settle)])
        return link

    def _link(self, giver: int, piece: int, *, settle: bool = False) -> SupplyLink:
        """From the supplier's own figures; to `settle` is to refine them if the call is close."""
        supplier, at, approaches = self._suppliers[giver], self._at[piece], self._approaches_of(piece)
        if at not in supplier.exact:
            (cost,) = supplier.costs(approaches, [at])
            if not (settle and supplier.is_close(cost, self._depots.reach(giver, piece))):
                return self._depots.link(giver, piece, cost, exact=False)
        return self._depots.link(giver, piece, supplier.refined(approaches, at).cost, exact=True)

    def _refine_depot(self, depot: int) -> SupplyLink:
        # Only a supplier nearer the edge may take over, or two depots could end up supplying each other.
        depth, chosen = depths(self._depots.tree), self._depots.tree[depot]
        least = self.links[depot].spare - self._max_error
        rivals = [
            giver
            for giver, spare in self._depots.spare.items()
            if giver != chosen and spare.get(depot, -math.inf) > least and depth[giver] < depth[depot]
        ]
        return _best([self.link_from(giver, depot, exact=True) for giver in (chosen, *rivals)])

    def _approaches_of(self, piece: int) -> ApproachCache:
        return self._depots.approaches if piece in self._depots.range else self._units


def _best(links: Sequence[SupplyLink]) -> SupplyLink:
    return max(links, key=lambda link: (link.in_supply, round(link.spare, 6), link.exact))
