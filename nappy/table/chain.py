"""Tracing supply from the table's edge through a chain of depots to the units."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from nappy.table.approach import Approach
from nappy.table.arrays import Ints, dots, positions
from nappy.table.edge import Edge
from nappy.table.field import Field, Source
from nappy.table.going import Going
from nappy.table.refine import doubt
from nappy.table.route import Route
from nappy.table.supplier import Muster, Search, Supplier
from nappy.table.tabletop import Point
from nappy.table.tree import best_suppliers, depths

if TYPE_CHECKING:
    import networkx

__all__ = ["EDGE", "TOLERANCE", "Chain", "Depot", "Edge", "Link", "trace"]

TOLERANCE = 0.02
EDGE = 0


@dataclass(frozen=True)
class Depot:
    id: int
    at: Point
    range: float


@dataclass(frozen=True)
class Link:
    in_supply: bool
    supplier: int | None
    cost: float
    range: float
    exact: bool

    @property
    def spare(self) -> float:
        """Road inches in hand; negative when short."""
        return self.range - self.cost


_NO_PATH = Link(False, None, math.inf, 0.0, True)


def trace(
    going: Going,
    edge: Edge,
    depots: Sequence[Depot],
    units: Mapping[int, Point],
    *,
    touch: bool = False,
    exact: bool = True,
    previous: "Chain | None" = None,
) -> "Chain":
    """Who is in supply, and from whom.

    With `touch`, two depots are linked if their ranges meet. Unless `exact`, close calls are not refined,
    which suits a drag. `previous` saves searching again from what has not moved.
    """
    return Chain(going, edge, depots, units, touch, exact, previous)


class Chain:
    def __init__(
        self,
        going: Going,
        edge: Edge,
        depots: Sequence[Depot],
        units: Mapping[int, Point],
        touch: bool,
        exact: bool,
        previous: "Chain | None",
    ) -> None:
        self._going, self._edge = going, edge
        self._at = {**{depot.id: depot.at for depot in depots}, **units}
        self._range = {EDGE: edge.range, **{depot.id: depot.range for depot in depots}}
        self._own_range = {depot.id: depot.range for depot in depots} if touch else {}
        self._free = [
            depot.id for depot in depots if not len(going.ground.circles.around(complex(*depot.at)))
        ]
        self._depots: Muster = Muster(
            going.network, [depot.at for depot in depots], previous and previous._depots
        )
        self._units: Muster = Muster(going.network, list(units.values()), previous and previous._units)
        self._refined: dict[int, Link] = {}
        self._routes: dict[int, Route | None] = {}

        self._suppliers: dict[int, Supplier] = {}
        """The edge and the linked depots."""
        self._spare: dict[int, dict[int, float]] = {}
        """For each of those, what it leaves to spare to each depot in or near its range."""
        self._link_depots(exact, previous)
        self._everywhere: Search = self._search_from_all(previous)
        self._tree = best_suppliers(EDGE, self._spare, -TOLERANCE)

        links = {depot.id: _NO_PATH for depot in depots}
        links |= {depot: self._link(depot, supplier) for depot, supplier in self._tree.items()}
        cut_off = [depot for depot in self._free if depot not in self._tree]
        links |= self._nearest(self._depots, cut_off, exact=False)
        links |= self._nearest(self._units, list(units), exact=exact)
        self.links: Mapping[int, Link] = links

    def refined(self, piece: int) -> Link:
        """The link with its true cost, and another supplier if that turns out the better."""
        if piece not in self._refined:
            link = self.links[piece]
            if piece in self._tree:
                link = self._refine_depot(piece)
            elif link.supplier is not None:
                link = self._refine_nearest(
                    self._muster(piece).group(self._at[piece]), self._at[piece], piece
                )
            self._refined[piece] = link
        return self._refined[piece]

    def route(self, piece: int, *, exact: bool = True) -> Route | None:
        """From the supplier to the piece."""
        link, at, muster = (
            self.refined(piece) if exact else self.links[piece],
            self._at[piece],
            self._muster(piece),
        )
        if link.supplier is None:
            return None
        supplier = self._suppliers[link.supplier]
        if link.exact:
            return supplier.exact[at]
        if piece not in self._routes:
            near = supplier.route(muster, at) if link.cost <= supplier.furthest + TOLERANCE else None
            self._routes[piece] = near or self._everywhere.route(muster.group(at), at)
        return self._routes[piece]

    def probe(self, at: Point, *, exact: bool = False) -> Link:
        """The link of a unit that stood here."""
        group, field = Approach(self._going.network, [at]), self._everywhere.field
        arrivals = field.arrivals(group)
        if arrivals.cost[0] == math.inf:
            return _NO_PATH
        if exact:
            return self._refine_nearest(group, at, None)
        return self._quick_link(None, int(field.origins(arrivals)[0]), float(arrivals.cost[0]))

    def supply_graph(self) -> "networkx.DiGraph[int]":
        """An arc from the edge and each linked depot to every piece within its range."""
        import networkx  # Slow to load, and most commands never need it.

        graph: networkx.DiGraph[int] = networkx.DiGraph()
        graph.add_nodes_from([EDGE, *self._at])
        units = [piece for piece in self._at if piece not in self._range]
        for giver, supplier in self._suppliers.items():
            for muster, pieces in ((self._depots, self._free), (self._units, units)):
                points = [self._at[piece] for piece in pieces]
                for piece, at, cost in zip(pieces, points, supplier.costs(muster, points), strict=True):
                    if piece == giver or cost == math.inf:
                        continue
                    reach = self._reach(giver, piece)
                    if _is_close(cost, reach):
                        cost = supplier.refined(muster, at).cost
                    if cost <= reach + TOLERANCE:
                        graph.add_edge(giver, piece)
        return graph

    def _link_depots(self, exact: bool, previous: "Chain | None") -> None:
        """Spread from the edge. A close call is refined only when nothing clearer links that depot."""
        points = [self._at[depot] for depot in self._free]
        disturbed = _disturbed(previous._going, self._going) if previous else None
        waiting, linked, close = [EDGE], {EDGE}, []
        while waiting or close:
            if not waiting:
                giver, depot = close.pop()
                if depot not in linked:
                    cost = self._suppliers[giver].refined(self._depots, self._at[depot]).cost
                    self._spare[giver][depot] = spare = self._reach(giver, depot) - cost
                    if spare >= -TOLERANCE:
                        linked.add(depot)
                        waiting.append(depot)
                continue
            giver = waiting.pop()
            supplier = self._suppliers[giver] = self._supplier(giver, previous, disturbed)
            self._spare[giver] = {}
            for depot, cost in zip(self._free, supplier.costs(self._depots, points), strict=True):
                if cost == math.inf or depot == giver:
                    continue
                reach = self._reach(giver, depot)
                self._spare[giver][depot] = reach - cost
                if depot not in linked and reach - cost >= -TOLERANCE:
                    linked.add(depot)
                    waiting.append(depot)
                elif exact and _is_close(cost, reach):
                    close.append((giver, depot))

    def _supplier(self, giver: int, previous: "Chain | None", disturbed: Ints | None) -> Supplier:
        furthest = self._range[giver] + max(self._own_range.values(), default=0)
        old = (
            previous._suppliers.get(giver)
            if previous and previous._origin(giver) == self._origin(giver)
            else None
        )
        if old and old.furthest == furthest and old.source.approach.network is self._going.network:
            return old
        if giver == EDGE:
            source = Source.of(self._going.network, self._edge)
        else:
            source = Source.at(self._depots.group(self._at[giver]), self._at[giver])
        supplier = Supplier(source, furthest)
        if old and old.furthest == furthest and disturbed is not None:
            supplier.inherit(old, disturbed)
        return supplier

    def _search_from_all(self, previous: "Chain | None") -> Search:
        """One search from every supplier, each starting behind by as much as its range is shorter."""
        longest = max(self._range[giver] for giver in self._suppliers)
        self._givers = sorted(
            giver for giver in self._suppliers if longest < math.inf or self._range[giver] == longest
        )
        behind = [longest - self._range[giver] if longest < math.inf else 0 for giver in self._givers]
        sources = [self._suppliers[giver].source for giver in self._givers]
        if previous:
            old = previous._everywhere.field
            if old.head_starts == behind and list(map(id, old.sources)) == list(map(id, sources)):
                return previous._everywhere
        return Search(Field(sources, math.inf, behind))

    def _nearest(self, muster: Muster, pieces: list[int], *, exact: bool) -> dict[int, Link]:
        """Each piece's link to the supplier that leaves it most to spare."""
        found: dict[Point, tuple[int, float]] = {}
        for group in muster.groups if pieces else ():
            arrivals = self._everywhere.arrivals(group)
            origins = self._everywhere.field.origins(arrivals)
            found |= zip(
                group.points, zip(origins.tolist(), arrivals.cost.tolist(), strict=True), strict=True
            )
        links = {}
        for piece in pieces:
            at = self._at[piece]
            link = self._quick_link(piece, *found[at])
            if not link.in_supply and link.spare >= -doubt(self._range[EDGE] + link.cost):
                known = [
                    self._link(piece, giver) for giver in self._givers if at in self._suppliers[giver].exact
                ]
                link = max([link, *known], key=lambda link: (link.in_supply, link.spare, link.exact))
                if exact and not link.in_supply and self._may_reach(link):
                    link = self._refined[piece] = self._refine_nearest(muster.group(at), at, piece)
            links[piece] = link
        return links

    def _may_reach(self, link: Link) -> bool:
        return link.spare >= -TOLERANCE - doubt(max(self._range[giver] for giver in self._givers))

    def _quick_link(self, piece: int | None, origin: int, cost: float) -> Link:
        if origin < 0:
            return _NO_PATH
        giver = self._givers[origin]
        cost = max(cost - self._everywhere.field.head_starts[origin], 0.0)
        return self._verdict(piece, giver, cost, exact=False)

    def _link(self, piece: int, giver: int) -> Link:
        supplier, at = self._suppliers[giver], self._at[piece]
        cost = (
            supplier.exact[at].cost if at in supplier.exact else supplier.costs(self._muster(piece), [at])[0]
        )
        return self._verdict(piece, giver, cost, exact=at in supplier.exact)

    def _verdict(self, piece: int | None, giver: int, cost: float, *, exact: bool) -> Link:
        reach = self._reach(giver, piece)
        return Link(cost <= reach + TOLERANCE, giver, cost, reach, exact)

    def _refine_nearest(self, group: Approach, at: Point, piece: int | None) -> Link:
        origin, route = self._everywhere.refine(group, at)
        giver = self._givers[origin]
        if piece is not None:
            route = self._suppliers[giver].exact.setdefault(at, route)
        return self._verdict(piece, giver, route.cost, exact=True)

    def _refine_depot(self, depot: int) -> Link:
        # Only a supplier nearer the edge may take over, or two depots could end up supplying each other.
        depth, chosen = depths(self._tree), self._tree[depot]
        least = self._spare[chosen][depot] - doubt(self.links[depot].cost)
        rivals = [
            giver
            for giver, spare in self._spare.items()
            if giver != chosen and spare.get(depot, -math.inf) > least and depth[giver] < depth[depot]
        ]
        for giver in (chosen, *rivals):
            self._suppliers[giver].refined(self._depots, self._at[depot])
        return max((self._link(depot, giver) for giver in (chosen, *rivals)), key=lambda link: link.spare)

    def _reach(self, giver: int, piece: int | None) -> float:
        return self._range[giver] + (0 if piece is None else self._own_range.get(piece, 0))

    def _origin(self, giver: int) -> Edge | Point | None:
        return self._edge if giver == EDGE else self._at.get(giver)

    def _muster(self, piece: int) -> Muster:
        return self._depots if piece in self._range else self._units


def _is_close(cost: float, reach: float) -> bool:
    """Whether a quick cost is out of range by so little that the true one may not be."""
    return reach + TOLERANCE < cost <= reach + doubt(reach)


def _disturbed(old: Going, new: Going) -> Ints | None:
    """The spots round the enemies that came or went; None if more than the enemy has changed."""
    same = replace(old.obstacles, enemies=new.obstacles.enemies) == new.obstacles
    if old is new or not same or old.prices != new.prices or old.ground.mesh is not new.ground.mesh:
        return None
    moved = dots(positions(set(old.obstacles.enemies) ^ set(new.obstacles.enemies)))
    _, patches = new.ground.mesh.patch_tree.query(moved, "dwithin", new.obstacles.radius + 0.5)
    return np.unique(new.network.members.take(patches)[1])
