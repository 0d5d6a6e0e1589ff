"""Which depots are linked to the edge, and through which others."""

import math
from collections.abc import Sequence

from nappy.plane import Point
from nappy.table.search.pathfinder import Pathfinder
from nappy.table.search.refine import doubt
from nappy.table.supply.approach_cache import Muster
from nappy.table.supply.edge import Edge
from nappy.table.supply.enemy_moves import EnemyMoveBounds
from nappy.table.supply.supplier import Supplier
from nappy.table.supply.tree import best_suppliers
from nappy.table.supply.verdict import EDGE, TOLERANCE, Depot, SupplyLink, link_at


class Depots:
    def __init__(
        self,
        pathfinder: Pathfinder,
        edge: Edge,
        depots: Sequence[Depot],
        touch: bool,
        exact: bool,
        before: "Depots | None",
        units: Muster,
    ) -> None:
        self.pathfinder, self._edge = pathfinder, edge
        self._question, self._exact = (pathfinder, edge, tuple(depots), touch), exact
        self.range = {EDGE: edge.range, **{depot.id: depot.range for depot in depots}}
        self._own_range = {depot.id: depot.range for depot in depots} if touch else {}
        enclosed = pathfinder.ground.circles.enclose
        self.free = {depot.id: depot.at for depot in depots if depot.granted or not enclosed(depot.at)}
        """Where each depot stands, but for those that an enemy circle cuts off."""
        self.muster: Muster = Muster(
            pathfinder.network, self.free.values(), before.muster if before else None
        )
        self.suppliers: dict[int, Supplier] = {}
        """The edge and the linked depots."""
        self.spare: dict[int, dict[int, float]] = {}
        """For each of those, what it leaves to spare to each depot in or near its range."""
        self.upheaval = self._upheaval(before.pathfinder, units) if before else None
        self._spread(depots, exact, before)
        granted = {depot.id: math.inf for depot in depots if depot.granted}
        self.tree = best_suppliers(EDGE, self.spare | {EDGE: self.spare[EDGE] | granted}, -TOLERANCE)
        """The supplier of each linked depot."""

    def answers(
        self, pathfinder: Pathfinder, edge: Edge, depots: Sequence[Depot], touch: bool, exact: bool
    ) -> bool:
        return self._question == (pathfinder, edge, tuple(depots), touch) and (self._exact or not exact)

    def reach(self, giver: int, piece: int | None) -> float:
        return self.range[giver] + (0 if piece is None else self._own_range.get(piece, 0))

    def link(self, giver: int, piece: int | None, cost: float, *, exact: bool) -> SupplyLink:
        return link_at(giver, cost, self.reach(giver, piece), exact=exact)

    def _upheaval(self, old: Pathfinder, units: Muster) -> EnemyMoveBounds | None:
        """If a few enemies have moved since, and nothing else."""
        moved = None if old is self.pathfinder else self.pathfinder.enemies_moved(old)
        if moved is None:
            return None
        furthest = max(filter(math.isfinite, self.range.values()), default=0)
        limit = furthest + 2 * doubt(self.pathfinder.ground, furthest)
        return EnemyMoveBounds(self.pathfinder.network, moved, limit, [*self.muster.groups, *units.groups])

    def _spread(self, depots: Sequence[Depot], exact: bool, before: "Depots | None") -> None:
        """Work out from the edge. A close call is refined only when nothing clearer links that depot."""
        granted = [depot.id for depot in depots if depot.granted]
        idle = {depot.id for depot in depots if not depot.relays}
        waiting, linked = [*granted, EDGE], {*granted, EDGE}
        close: list[tuple[int, int]] = []
        standing: dict[Point, list[int]] = {}
        for depot, at in self.free.items():
            standing.setdefault(at, []).append(depot)
        places = set(standing)

        def link_up(spare: dict[int, float]) -> None:
            for depot in [d for d, left in spare.items() if left >= -TOLERANCE and d not in linked]:
                linked.add(depot)
                if depot in idle:
                    self.spare[depot] = {}
                else:
                    waiting.append(depot)

        while waiting or close:
            if waiting:
                giver = waiting.pop()
                supplier = self.suppliers[giver] = self._supplier(giver, before)
                costs = supplier.near(self.muster, places)
                near = dict(sorted((d, costs[at]) for at in costs for d in standing[at] if d != giver))
                self.spare[giver] = {depot: self.reach(giver, depot) - cost for depot, cost in near.items()}
                link_up(self.spare[giver])
                if exact:
                    close += [(giver, d) for d in near if supplier.is_close(near[d], self.reach(giver, d))]
            else:
                giver, depot = close.pop()
                if depot not in linked:
                    cost = self.suppliers[giver].refined(self.muster, self.free[depot]).cost
                    self.spare[giver][depot] = self.reach(giver, depot) - cost
                    link_up(self.spare[giver])

    def _supplier(self, giver: int, before: "Depots | None") -> Supplier:
        network, origin = self.pathfinder.network, self._origin(giver)
        furthest = self.range[giver] + max(self._own_range.values(), default=0)
        old = before.suppliers.get(giver) if before else None
        if old and (old.origin, old.furthest) != (origin, furthest):
            old = None
        if old and old.source.approach.network is network:
            return old
        supplier = Supplier(
            origin, self.pathfinder.source(origin, self.muster, old.source if old else None), furthest
        )
        if old and self.upheaval:
            supplier.inherit(old, self.upheaval)
        return supplier

    def _origin(self, giver: int) -> Edge | Point:
        return self._edge if giver == EDGE else self.free[giver]
