"""How pieces, which may stand anywhere, get onto the network's spots."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from nappy.plane import Point
from nappy.table.arrays import Floats, Ints, Mask, Positions, Ragged, cheapest, matches, positions
from nappy.table.circles import NOWHERE
from nappy.table.mesh import HAIR
from nappy.table.network import Network

_NEAR = 0.35


class Steps(NamedTuple):
    """A tree of straight steps from each piece. The first steps are the pieces themselves."""

    piece: Ints
    at: Positions
    cost: Floats
    before: Ints
    patch: Ints


class Approach:
    """The first few steps from each of some points.

    A piece steps to the spots that it can see. If it is close to a border it also steps onto that border,
    at the points where a path would best join or cross it, since the nearest spot could be a long way round.
    The piece and those points are its *stands*; the steps that end on spots are its *exits*.
    """

    def __init__(self, network: Network, points: Sequence[Point], *, may_escape: bool = True) -> None:
        self.network = network
        self.points = points
        self.number = {point: number for number, point in enumerate(points)}
        at, none = positions(points), np.full(len(points), -1)
        self.escaping = at if may_escape else np.full(len(at), NOWHERE)
        """For each piece, the point whose enemy circles its path may ignore."""
        self.steps = Steps(np.arange(len(at)), at, np.zeros(len(at)), none, none)
        self.stands, self.stand_patches = self._stand()
        """Steps, and a patch that each is on, in order of patch."""
        self._enclosed = np.zeros(len(at), dtype=bool)
        """The pieces that go on stepping inside a circle, and so onto patches that they do not stand on."""
        self.exits, self.exit_spots = self._leave()
        """Steps, and the spot that each is on, in order of piece."""

    def on(self, network: Network) -> "Approach | None":
        """The same on another network, less the points to which that makes a difference."""
        if network is self.network:
            return self
        if (changes := network.since(self.network)) is None:
            return None
        piece, kept = self.steps.piece, ~self.may_step_on(changes.patches)
        stands, exits = kept[piece[self.stands]], kept[piece[self.exits]]
        new = copy(self)
        new.network = network
        new.number = {point: number for point, number in self.number.items() if kept[number]}
        new.stands, new.stand_patches = self.stands[stands], self.stand_patches[stands]
        new.exits, new.exit_spots = self.exits[exits], changes.numbers[self.exit_spots[exits]]
        return new

    def may_step_on(self, patches: Mask) -> Mask:
        """Which pieces may have a step on one of these patches, or would have but for an enemy."""
        pieces = self._enclosed.copy()
        pieces[self.steps.piece[self.stands[patches[self.stand_patches]]]] = True
        return pieces

    def trail(self, step: int) -> tuple[Positions, Ints]:
        """The points from the piece to this step, and the patches between them."""
        trail = [step]
        while self.steps.before[trail[-1]] >= 0:
            trail.append(int(self.steps.before[trail[-1]]))
        trail.reverse()
        return self.steps.at[trail], self.steps.patch[trail[1:]]

    def _add(self, before: Ints, at: Positions, cost: Floats, patch: Ints) -> Ints:
        known = len(self.steps.at)
        more = Steps(self.steps.piece[before], at, cost, before, patch)
        self.steps = Steps._make(np.concatenate(columns) for columns in zip(self.steps, more, strict=True))
        return known + np.arange(len(at))

    def _stand(self) -> tuple[Ints, Ints]:
        ground, at = self.network.ground, self.steps.at
        piece, patch = ground.under(at)
        piece, patch = piece[ground.passable[patch]], patch[ground.passable[patch]]
        near, border, feet = ground.borders_near(at, _NEAR)
        if len(near):
            steps, patches = self._step_onto(near, border, feet, Ragged.of(piece, patch, len(at)))
            piece, patch = np.concatenate([piece, steps]), np.concatenate([patch, patches])
        order = patch.argsort(kind="stable")
        return piece[order], patch[order]

    def _step_onto(self, piece: Ints, border: Ints, feet: Positions, standing: Ragged) -> tuple[Ints, Ints]:
        ground, at = self.network.ground, self.steps.at
        off = np.abs(feet - at[piece])
        which, beside = ground.beside.take(border)
        which, beside = which[ground.passable[beside]], beside[ground.passable[beside]]
        line = np.full(len(border), -1)
        line[which[ground.is_line[beside]]] = beside[ground.is_line[beside]]

        pair, patch = standing.take(piece)
        shared = np.zeros(len(pair), dtype=bool)
        step, side = matches(pair, which)
        shared[step[patch[step] == beside[side]]] = True
        shared &= off[pair] > HAIR
        pair, patch = pair[shared], patch[shared]
        # A path joins a road at the angle whose cosine is the ratio of their prices.
        ratio = np.where(line[pair] >= 0, ground.price[patch] / ground.price[line[pair]], 0)
        aside = off[pair] / np.sqrt(np.where(ratio > 1.01, ratio**2 - 1, 2))
        tails, runs = ground.tails[border[pair]], (ground.heads - ground.tails)[border[pair]]
        share = ((feet[pair] - tails) / runs).real + np.array([[-1], [0], [1]]) * aside / np.abs(runs)
        to = (tails + runs * share.clip(0, 1)).ravel()
        pair, patch = np.tile(pair, 3), np.tile(patch, 3)

        on_road = np.flatnonzero((line >= 0) & (off <= ground.mesh.on_road) & (off > HAIR))
        pair, patch = np.concatenate([pair, on_road]), np.concatenate([patch, line[on_road]])
        to = np.concatenate([to, feet[on_road]])
        cost = ground.costs(at[piece[pair]], to, patch, self.escaping[piece[pair]])
        clear = np.isfinite(cost)
        steps = self._add(piece[pair[clear]], to[clear], cost[clear], patch[clear])
        step, side = matches(pair[clear], which)
        return steps[step], beside[side]

    def _leave(self) -> tuple[Ints, Ints]:
        """Step to the spots. Those inside a circle have no links, so an escaping piece keeps stepping."""
        network, ground = self.network, self.network.ground
        exits = spots = np.empty(0, dtype=int)
        steps, patches = self.stands, self.stand_patches
        while len(steps):
            which, spot = network.members.take(patches)
            before, patch, to = steps[which], patches[which], network.spots.at[spot]
            piece = self.steps.piece[before]
            cost = self.steps.cost[before] + ground.costs(
                self.steps.at[before], to, patch, self.escaping[piece]
            )
            keys = np.concatenate([self.steps.piece[exits], piece]) << 32 | np.concatenate([spots, spot])
            costs = np.concatenate([self.steps.cost[exits] - 1e-9, cost])
            best = cheapest(keys, costs)
            best = best[np.isfinite(costs[best])]
            is_new = best >= len(exits)
            new = best[is_new] - len(exits)
            added = self._add(before[new], to[new], cost[new], patch[new])
            kept = np.empty(len(best), dtype=int)
            kept[is_new], kept[~is_new] = added, exits[best[~is_new]]
            exits, spots = kept, keys[best] & 0xFFFFFFFF
            inside = np.flatnonzero(ground.circles.hold(to[new], patch[new]))
            if not len(inside):
                break
            self._enclosed[piece[new[inside]]] = True
            which, patches = network.spots.patches.take(spot[new[inside]])
            steps, patches = added[inside[which]][ground.passable[patches]], patches[ground.passable[patches]]
        return exits, spots
