"""From a side's destinations to a plan."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import shapely
from msgspec.structs import replace

from nappy.table.supply.chain import TOLERANCE
from nappy.table_game.pieces import TablePiece
from nappy.table_game.planning.ghosts import ghosts_for, without_swaps
from nappy.table_game.planning.outlay import DepotLayout
from nappy.table_game.planning.search import ChainSearch, StandingDepot
from nappy.table_game.planning.spreading import spread_out
from nappy.table_game.planning.stock import (
    Stock,
    carried,
    edge_size,
    in_hand,
    lightest,
    portable,
    size_of,
    strongest,
    supply_trains,
)
from nappy.table_game.planning.trails import country_beside, likely_routes, lines_to, promising
from nappy.table_game.planning.trial import PlanTrial
from nappy.table_game.planning.ways import EDGE_SPOT, SiteGraph
from nappy.table_game.position import TablePosition
from nappy.table_game.state import Plan
from nappy.table_game.supply import ROUGHNESS

_FEW = 3
"""Every way of sharing this many standing depots between two chains is tried."""


def propose(position: TablePosition, side: str, wish: Plan) -> Plan:
    """The plan, with the ghosts that supply its destinations or get as near as the stock allows."""
    options, planner = position.options, _Planner(position, side, wish)
    layout, missing = planner.best(planner.stock)
    posts = ghosts_for(position, side, layout)
    if (ghosts := without_swaps(position, side, wish, [*posts.values()])) != [*posts.values()]:
        # With bigger depots in the place of small ones, fewer may do.
        fewer, lacking = planner.best(Stock.of(options, (ghost.kind for ghost in ghosts)))
        if not lacking:
            layout, posts = fewer, ghosts_for(position, side, fewer)
            ghosts = without_swaps(position, side, wish, [*posts.values()])
    names = {size_of(options, kind): kind for kind in reversed(options.depot_kinds)}
    tight = replace(
        wish,
        destinations=tuple(replace(aim, hopeless=aim.at in planner.hopeless) for aim in wish.destinations),
        ghosts=tuple(ghosts),
        missing=tuple(names[size] for size in missing),
    )
    return spread_out(position, side, tight, layout, list(posts), planner.wanted)


class _Planner:
    def __init__(self, position: TablePosition, side: str, wish: Plan) -> None:
        self._position, self._side, self._wish = position, side, wish
        options = position.options
        self.stock = stock = Stock(
            size for size in Stock.of(options, in_hand(position, side)) if size.range > wish.margin
        )
        # What the stock lacks is made up from the strongest and the lightest kinds, in hand or not.
        others = [size for size in Stock.of(options, portable(options)) if size.range > wish.margin]
        sizes = Stock((*stock, *strongest(others), lightest(others))).sizes
        self._edge = edge_size(position, side)
        self._aims = list(dict.fromkeys(destination.at for destination in wish.destinations))
        self._trial = trial = PlanTrial(position, side, self._aims)
        verdicts = [(depot, trial.supply.verdict(depot)) for depot in position.depots(side)]
        self._linked = [depot for depot, verdict in verdicts if verdict.in_supply]
        cut_off = [
            depot
            for depot, verdict in verdicts
            if not verdict.in_supply and verdict.basis != "ruling" and verdict.supplier is not None
        ]
        wanting = list(filter(self._wants, trial.scouts))
        worth_linking = promising(trial, wanting, cut_off, wish.margin)
        trails = list(likely_routes(trial, wanting, worth_linking, stock.batches()[0] or sizes))
        bare = position.changed(pieces=tuple(p for p in position.state.pieces if not p.is_depot))
        self._from_edge = PlanTrial(
            bare, side, [*self._aims, *(depot.at for depot in self._linked)] if wish.redundant else []
        )
        """A second chain may have to go all the way back to the edge."""
        trails += lines_to(self._from_edge, self._from_edge.scouts[: len(self._aims)])
        region = country_beside(position, trails, worth_linking)
        self._depots = [
            depot
            for depot in (*self._linked, *cut_off)
            if shapely.intersects_xy(region, *depot.at) or (wish.redundant and depot in self._linked)
        ]
        self._sites = SiteGraph(position, side, trails, region, self._depots, sizes, wish)
        self._standing = dict(zip(self._sites.depots, map(self._stands, self._depots), strict=True))
        self._aboard = Stock.of(options, carried(position, side))
        trains = supply_trains(position, side)
        self._room = sum(options.capacity(train) - options.bulk(train.load) for train in trains)
        self._single = self._search(self._sites.depots)
        spots = dict(zip(self._aims, self._sites.destinations, strict=True))
        short = [spots[scout.at] for scout in sorted(wanting, key=trial.spare)]
        self.wanted = [spot for spot in short if self._single.can_supply(spot)]
        """The destinations to plan for, the hardest first."""
        self.hopeless = {self._sites.at[spot] for spot in short if spot not in self.wanted}

    def best(self, stock: Stock) -> tuple[DepotLayout, Stock]:
        """The depots to lay, and what the stock lacks."""
        nothing = DepotLayout(self._sites, stock, self._aboard, self._room, [])
        single = nothing.restarted().supply([self._single], self.wanted)
        best = min(self._doubled(single), key=lambda layout: layout.rank, default=single)
        if single.missing:
            return self._as_far_as_may_be(nothing), best.missing
        return single if best.missing else best, best.missing

    def _wants(self, scout: TablePiece) -> bool:
        return self._wish.redundant or self._trial.spare(scout) < self._wish.margin - TOLERANCE

    def _search(self, depots: Sequence[int]) -> ChainSearch:
        standing = {spot: self._standing[spot] for spot in depots}
        return ChainSearch(
            self._sites, self._edge, standing, self._wish.margin, self._position.options.ranges_touch
        )

    def _doubled(self, single: DepotLayout) -> Iterator[DepotLayout]:
        """Pairs of chains with no depot in common: by Menger's theorem, just what survives any one loss."""
        if not self._wish.redundant:
            return
        depots = sorted(self._sites.depots, key=self._sites.costs_from(EDGE_SPOT, self._edge).__getitem__)
        shares = {frozenset(post.spot for post in single.posts if not post.new), frozenset(depots[::2])}
        if len(depots) <= _FEW:
            shares = {frozenset(some) for number in range(_FEW) for some in combinations(depots[1:], number)}
        for share in sorted(map(sorted, shares)):
            pair = [self._search(share), self._search([spot for spot in depots if spot not in share])]
            if all(search.can_supply(spot) for search in pair for spot in self.wanted):
                yield single.restarted().supply(pair, self.wanted)

    def _as_far_as_may_be(self, nothing: DepotLayout) -> DepotLayout:
        """Supply those that the stock runs to, nearest first, and push on towards the next."""
        layout, search, wanted = nothing.restarted(), self._single, self.wanted
        for number in range(1, len(wanted) + 1):
            more = nothing.restarted().supply([search], wanted[-number:])
            if more.missing:
                return layout.supply([search.building_on(layout.posts)], [wanted[-number]]).cut_to_stock()
            layout = more
        return layout

    def _stands(self, depot: TablePiece) -> StandingDepot:
        options = self._position.options
        size = size_of(options, depot.kind)
        if depot in self._linked and (not self._wish.redundant or depot.ruling):
            return StandingDepot(size, (EDGE_SPOT,))
        own = size.range if options.ranges_touch else 0
        suppliers = []
        if depot in self._linked:
            scout = self._from_edge.scouts[len(self._aims) + self._linked.index(depot)]
            suppliers += [EDGE_SPOT] if self._from_edge.spare(scout) + own >= -TOLERANCE else []
        spots = dict(zip(self._sites.depots, self._depots, strict=True))
        for kind in dict.fromkeys(other.kind for other in self._depots):
            others = {spot: o.at for spot, o in spots.items() if o.kind == kind and o is not depot}
            pathfinder, limit = (
                self._trial.supply.pathfinder(self._side, kind),
                size_of(options, kind).range + own + TOLERANCE,
            )
            costs = pathfinder.costs(depot.at, list(others.values()), limit + 2 * ROUGHNESS)
            for (spot, at), cost in zip(others.items(), costs, strict=True):
                if limit < cost <= limit + 2 * ROUGHNESS and (route := pathfinder.route(at, depot.at)):
                    cost = route.cost
                if cost <= limit:
                    suppliers.append(spot)
        return StandingDepot(size, tuple(suppliers))
