"""Moving a chain's new depots to where a player would put them, with the same links between them."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from nappy.table.arrays import Floats, Ints, Mask
from nappy.table_game.planning.search import ROUNDING, ChainLink, ChainSearch
from nappy.table_game.planning.stock import Stock

APART = 2.5
"""One enemy unit cannot stand on two depots this far apart."""

_CLEARANCES = (4.0, 2.0, 0.0)
"""Inches from the enemy. The first that the whole chain can keep is kept."""
_OUT_OF_HARM = 8.0

# A spot is worth these, and the sum of the logarithms of the links' slack, which is greatest when all are
# equal. So a depot moves about a third of a link's slack for the sake of a town, however much that is.
_TOWN, _JUNCTION = 0.12, 0.08
_OFF_ROAD, _CROWDED = -0.15, -4.0
_INCH_NEAR_THE_ENEMY, _INCH_TOO_NEAR = -0.12, -1.0
_INCH_OF_DETOUR, _INCH_OF_MARCH = -0.1, -1e-5

InTime = Callable[[ChainLink, Ints], Mask]
"""Which of these spots a new depot could move to without holding supply up."""


class ChainSpacing:
    """Depots go by the spots that the search gave them."""

    def __init__(self, search: ChainSearch, chain: Sequence[ChainLink], in_time: InTime) -> None:
        self._search, self._ways, self._chain = search, search.ways, chain
        self._new = {post.spot: post for post in chain if post.new}
        self._fed: defaultdict[int, list[tuple[Floats, int]]] = defaultdict(list)
        """For whatever depends on each depot: the range needed at every spot, and the links from there on."""
        self._sites: dict[int, tuple[Ints, Mask]] = {}
        """Where each could stand, and which of those spots are in time."""
        self._in_time = in_time
        self._held: dict[int, int] = {}
        """The spots of those that cannot get to their best in time."""

    def moves(self, destinations: Sequence[int], others: Sequence[int]) -> dict[int, int]:
        """Each new depot's better spot, clear of those `others`."""
        if self._new and (feeders := self._feeders(destinations)) is not None:
            nearest = self._ways.from_enemy.min()
            for clearance in dict.fromkeys(each if each > nearest else 0 for each in _CLEARANCES):
                self._work_back(feeders, clearance)
                if (moves := self._work_outwards(others)) and self._held:
                    # The slack that they cannot take is for the links behind them to share.
                    self._work_back(feeders, clearance)
                    moves = self._work_outwards(others) or moves
                if moves:
                    return moves
                self._held.clear()
        return {}

    def _feeders(self, destinations: Sequence[int]) -> dict[int, int] | None:
        """The depot that supplies each best; None if one relies on a depot that is not in the chain."""
        feeders = {}
        for destination in destinations:
            if not self._search.will_do(frozenset({destination}), Stock()):
                need = self._ways.spread([destination])
                post = max(self._chain, key=lambda p: p.size.range - need[self._ways.row(p.size), p.spot])
                if not self._search.supplies([post], destination):
                    return None
                feeders[destination] = post.spot
        return feeders

    def _work_back(self, feeders: dict[int, int], clearance: float) -> None:
        """Find every spot from which each depot could still supply all that it does."""
        search, ways, fed = self._search, self._ways, self._fed
        fed.clear()
        for destination, spot in feeders.items():
            fed[spot].append((ways.spread([destination]), 1))
        for post in reversed(self._chain):
            if post.new:
                fits = np.isfinite(ways.haul) & (ways.from_enemy >= clearance)
                for need, _ in fed[post.spot]:
                    fits &= need[ways.row(post.size)] + search.margin <= post.size.range + ROUNDING
                sites = np.flatnonzero(fits) if fed[post.spot] else np.array([post.spot])
                held = self._held.get(post.spot)
                timely = self._in_time(post, sites) if held is None else sites == held
                self._sites[post.spot], sites = (sites, timely), sites[timely]
            else:
                sites = np.array([post.spot])
            if post.supplier and post.supplier.spot in self._new and (post.new or post.spot not in self._new):
                is_free = post.new and post.spot not in self._held
                links = 1 + max((links for _, links in fed[post.spot]), default=0) * is_free
                fed[post.supplier.spot].append((search.to_link(sites, post.size), links))

    def _work_outwards(self, others: Sequence[int]) -> dict[int, int]:
        search, ways, moves = self._search, self._ways, dict[int, int]()
        for spot, post in self._new.items():
            assert post.supplier is not None
            (sites, timely), behind = self._sites[spot], moves.get(post.supplier.spot, post.supplier.spot)
            reach = post.supplier.size.range + search.touch * post.size.range
            slack = reach - ways.costs_from(behind, post.supplier.size)[sites]
            linked = slack >= search.margin - ROUNDING - 1e-9
            sites, timely = sites[linked], timely[linked]
            if not timely.any():
                return {}
            worth = np.log1p(slack[linked]) + self._appeal(sites, spot, [*others, *moves.values()])
            if fed := self._fed[spot]:
                # The links beyond are stretched to the margin, so all that they could share shows here.
                row, reach = ways.row(post.size), post.size.range - search.margin
                share = np.min([(reach - need[row, sites]) / links for need, links in fed], axis=0)
                worth += max(links for _, links in fed) * np.log1p(search.margin + share)
            moves[spot] = int(sites[timely][worth[timely].argmax()])
            if not timely[worth.argmax()]:
                self._held[spot] = moves[spot]
        return moves

    def _appeal(self, sites: Ints, was: int, others: Sequence[int]) -> Floats:
        ways = self._ways
        gaps = np.linalg.norm(ways.xy[sites, None] - ways.xy[[was, *others]], axis=2)
        detour = ways.haul[sites] - ways.haul[was] - 2 * gaps[:, 0]
        appeal: Floats = (
            np.where(ways.in_town[sites], _TOWN, _JUNCTION * ways.at_junction[sites])
            + _OFF_ROAD * ~(ways.on_road | ways.in_town)[sites]
            + _CROWDED * (gaps[:, 1:].min(axis=1, initial=math.inf) < APART)
            + _INCH_NEAR_THE_ENEMY * (_OUT_OF_HARM - ways.from_enemy[sites]).clip(0)
            + _INCH_TOO_NEAR * (_CLEARANCES[0] - ways.from_enemy[sites]).clip(0)
            + _INCH_OF_DETOUR * detour.clip(0)
            + _INCH_OF_MARCH * ways.haul[sites]
        )
        return appeal
