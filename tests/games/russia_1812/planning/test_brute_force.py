"""The planner against trying every set of depots on a grid of spots, priced by the real measure."""

import math

import numpy as np
import pytest

from tests.games.russia_1812.planning.plans import SMALL, assert_holds, kinds, plan_of, planned, small_game

RANGES, BULKS = {"barrel": 24, "urn": 12}, {"barrel": 2, "urn": 1}
MOST = 3


class BruteForce:
    """Sets of spots are the bits of a number: the sites, then the standing depots, then the destinations."""

    def __init__(self, game, aims, margin):
        position = game.position
        pathfinder, wagons = position.supply.pathfinder("French"), position.pathfinder(wagons=True)
        grid = [(x, y) for x in range(0, SMALL[0] + 1, 3) for y in range(0, SMALL[1] + 1, 3)]
        for road in position.board.tabletop.roads:
            grid += [road.line.interpolate(inches).coords[0] for inches in range(int(road.line.length))]
        hauls = wagons.costs(position.piece("Train").at, grid)
        foe = position.piece("Platov").at
        sites = [
            at for at, haul in zip(grid, hauls, strict=True) if haul < math.inf and math.dist(at, foe) > 1
        ]
        old = [depot for depot in position.on_table() if depot.is_depot and math.dist(depot.at, foe) > 1]
        spots = [*sites, *(depot.at for depot in old), *aims]

        def bits(costs, reach):
            return sum(1 << int(index) for index in np.flatnonzero(costs <= reach - margin))

        rows = [pathfinder.costs(at, spots, 24) for at in spots[: len(sites) + len(old)]]
        self.covers = [{kind: bits(row, reach) for kind, reach in RANGES.items()} for row in rows]
        self.sites, self.old = range(len(sites)), {len(sites) + n: depot.kind for n, depot in enumerate(old)}
        self.bit = {at: 1 << index for index, at in enumerate(aims, len(rows))}
        from_edge = np.min([pathfinder.costs((0, y), spots, 24) for y in self._gates(position)], axis=0)
        self.covered = {(): {self._relinked(bits(from_edge, position.options.edge_range))}}

    @staticmethod
    def _gates(position):
        return [*range(SMALL[1] + 1), position.piece("Train").at[1]]

    def _relinked(self, covered):
        for index, kind in self.old.items():
            covered |= self.covers[index][kind] if covered >> index & 1 else 0
        return covered

    def _coverings(self, load):
        """All that can be covered with this load, put down in any order."""
        if load not in self.covered:
            self.covered[load] = {
                self._relinked(before | self.covers[site][kind])
                for index, kind in enumerate(load)
                for before in self._coverings(load[:index] + load[index + 1 :])
                for site in self.sites
                if before >> site & 1
            }
        return self.covered[load]

    def smallest(self, aims):
        wanted = sum(self.bit[at] for at in aims)
        loads = [("barrel",) * b + ("urn",) * u for b in range(MOST + 1) for u in range(MOST + 1 - b)]
        for load in sorted(loads, key=size):
            if any(covered & wanted == wanted for covered in self._coverings(load)):
                return load
        return None


def size(load):
    return sum(BULKS[kind] for kind in load), len(load)


def contests(seed):
    """For one, two and three destinations: the planned game, and the best that brute force finds."""
    game, spots = small_game(seed)
    margin = (0, 1, 1.7)[seed % 3]
    brute = BruteForce(game, spots[:6], margin)
    for aims in (spots[:1], spots[1:3], spots[3:6]):
        if (best := brute.smallest(aims)) is not None:
            yield planned(game, *aims, margin=margin), best


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_no_set_of_depots_on_a_grid_is_a_smaller_load(seed):
    results = list(contests(seed))
    assert results
    for game, best in results:
        assert not plan_of(game).missing
        assert size(kinds(game)) <= size(best)
        assert_holds(game)
