"""Which depots are linked to the edge, and through which others."""

import math
from collections.abc import Sequence

from nappy.plane import Point
from nappy.table.edge import Edge
from nappy.table.going import Going
from nappy.table.muster import Muster
from nappy.table.supplier import Supplier
from nappy.table.tree import best_suppliers
from nappy.table.upheaval import Upheaval, upheavals
from nappy.table.verdict import EDGE, TOLERANCE, Depot, Link


class Depots:
    def __init__(
        self,
        going: Going,
        edge: Edge,
        depots: Sequence[Depot],
        touch: bool,
        exact: bool,
        before: "Depots | None",
    ) -> None:
        self.going, self._edge = going, edge
        self._question, self._exact = (going, edge, tuple(depots), touch), exact
        self.range = {EDGE: edge.range, **{depot.id: depot.range for depot in depots}}
        self._own_range = {depot.id: depot.range for depot in depots} if touch else {}
        circles = going.ground.circles
        self.free = {
            depot.id: depot.at
            for depot in depots
            if depot.granted or not len(circles.around(complex(*depot.at)))
        }
        """Where each depot stands, but for those that an enemy circle cuts off."""
        self.muster: Muster = Muster(going.network, self.free.values(), before.muster if before else None)
        self.suppliers: dict[int, Supplier] = {}
        """The edge and the linked depots."""
        self.spare: dict[int, dict[int, float]] = {}
        """For each of those, what it leaves to spare to each depot in or near its range."""
        self._spread(depots, exact, before)
        self.tree = best_suppliers(EDGE, self.spare, -TOLERANCE)
        """The supplier of each linked depot."""

    def answers(self, going: Going, edge: Edge, depots: Sequence[Depot], touch: bool, exact: bool) -> bool:
        return self._question == (going, edge, tuple(depots), touch) and (self._exact or not exact)

    def reach(self, giver: int, piece: int | None) -> float:
        return self.range[giver] + (0 if piece is None else self._own_range.get(piece, 0))

    def link(self, giver: int, piece: int | None, cost: float, *, exact: bool) -> Link:
        reach = self.reach(giver, piece)
        return Link(cost <= reach + TOLERANCE, giver, cost, reach, exact)

    def _spread(self, depots: Sequence[Depot], exact: bool, before: "Depots | None") -> None:
        """Work out from the edge. A close call is refined only when nothing clearer links that depot."""
        moved = upheavals(before.going, self.going) if before else None
        granted = [depot.id for depot in depots if depot.granted]
        idle = {depot.id for depot in depots if not depot.relays}
        waiting, linked = [*granted, EDGE], {*granted, EDGE}
        close: list[tuple[int, int]] = []

        def offer(giver: int, depot: int, cost: float) -> None:
            self.spare[giver][depot] = spare = self.reach(giver, depot) - cost
            if depot not in linked and spare >= -TOLERANCE:
                linked.add(depot)
                if depot in idle:
                    self.spare[depot] = {}
                else:
                    waiting.append(depot)

        while waiting or close:
            if waiting:
                giver = waiting.pop()
                supplier = self.suppliers[giver] = self._supplier(giver, before, moved)
                self.spare[giver] = {}
                for depot, cost in zip(
                    self.free, supplier.costs(self.muster, self.free.values()), strict=True
                ):
                    if cost < math.inf and depot != giver:
                        offer(giver, depot, cost)
                        if exact and supplier.is_close(cost, self.reach(giver, depot)):
                            close.append((giver, depot))
            else:
                giver, depot = close.pop()
                if depot not in linked:
                    offer(giver, depot, self.suppliers[giver].refined(self.muster, self.free[depot]).cost)
        self.spare[EDGE] |= dict.fromkeys(granted, math.inf)

    def _supplier(self, giver: int, before: "Depots | None", moved: list[Upheaval] | None) -> Supplier:
        network, origin = self.going.network, self._origin(giver)
        furthest = self.range[giver] + max(self._own_range.values(), default=0)
        old = before.suppliers.get(giver) if before else None
        if old and (old.origin, old.furthest) != (origin, furthest):
            old = None
        if old and old.source.approach.network is network:
            return old
        supplier = Supplier(origin, self.going.source(origin, self.muster), furthest)
        if old and moved is not None:
            supplier.inherit(old, moved)
        return supplier

    def _origin(self, giver: int) -> Edge | Point:
        return self._edge if giver == EDGE else self.free[giver]
