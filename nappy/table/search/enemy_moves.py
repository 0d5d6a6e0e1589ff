"""Which earlier measurements are still right after a few enemies have moved.

A cost can change only if its old path, or a new and cheaper one, passes an old or new place of a moved enemy.
Such a path from A to B costs at least as much as from A to the nearest such place, plus from B to the
nearest. So any cost below that sum stands, and need not be measured again.
"""

from collections.abc import Collection, Iterable

import numpy as np

from nappy.plane import Point
from nappy.table.arrays import Floats, Positions, cheapest, positions
from nappy.table.search.approach import Approach
from nappy.table.search.field import CostField
from nappy.table.search.network import Network, ReusableSearch
from nappy.table.search.rings import GONE

_RING = 1.05
"""The way round an enemy lies within this many times his radius."""


class EnemyMoveBounds:
    """Lower bounds on the cost of reaching any of those places, from one search that starts at them all."""

    def __init__(
        self, network: Network, enemies: Collection[Point], limit: float, groups: Iterable[Approach]
    ) -> None:
        self._network, ground = network, network.ground
        self._centres, self._ring = positions(enemies), _RING * ground.circles.radius
        enemy, patches = ground.under(self._centres, self._ring)
        self._patches = np.zeros(len(ground.price), dtype=bool)
        self._patches[patches] = True
        which, spots = network.members.take(patches)
        inches = np.abs(network.spots.at[spots] - self._centres[enemy[which]]) - self._ring
        costs = inches.clip(1e-9) * ground.price[patches[which]]
        best = cheapest(spots, costs)
        best = best[costs[best] < np.inf]
        reached, found, _ = network.search(spots[best], costs[best], limit)
        self._from_spots = np.full(len(network.spots), float(limit))
        self._from_spots[reached] = found
        self.least: dict[Point, float] = {}
        """The bound for each point of the groups."""
        for group in groups:
            least = self.from_points(group).tolist()
            self.least.update((point, least[number]) for point, number in group.number.items())

    def from_points(self, group: Approach) -> Floats:
        by_spots = np.full(len(group.points), np.inf)
        exits = group.steps.cost[group.exits] + self._from_spots[group.exit_spots]
        np.minimum.at(by_spots, group.steps.piece[group.exits], exits)
        by_spots[group.may_step_on(self._patches)] = 0
        return np.asarray(np.maximum(by_spots, self._straight_bound(positions(group.points))))

    def reusable_part(self, old: CostField) -> ReusableSearch | None:
        """The part of an earlier search that no path past these enemies was in, or could now better."""
        if (changes := self._network.since(old.network)) is None:
            return None
        numbers, costs = changes.numbers[old.reached], old.costs(old.reached)
        by_spots = np.where(numbers == GONE, 0, self._from_spots[numbers])
        least = np.maximum(by_spots, self._straight_bound(old.network.spots.at[old.reached]))
        # A source may step right up to an enemy, without setting foot on a spot.
        stands = old.stands
        near = self._patches[stands.on] | old.network.ground.circles.hold(stands.at, stands.on)
        there = np.append(costs + least, stands.cost[near] + self._straight_bound(stands.at[near])).min(
            initial=np.inf
        )
        return old.reusable(changes, costs < there + least - 1e-6)

    def _straight_bound(self, at: Positions) -> Floats:
        inches = np.full(len(at), np.inf)
        for centre in self._centres:
            np.minimum(inches, np.abs(at - centre), out=inches)
        return np.asarray((inches - self._ring).clip(0) * self._network.ground.lowest_price)
