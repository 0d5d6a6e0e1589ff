"""Choosing one supplier for each linked depot, so that the chain is a tree back to the edge."""

import heapq
from collections.abc import Iterator, Mapping


def best_suppliers(root: int, spare: Mapping[int, Mapping[int, float]], least: float) -> dict[int, int]:
    """For each depot, the supplier that leaves it most to spare among those that do not depend on it.

    `spare[supplier][depot]` is what one leaves the other; under `least` it does not reach.
    """
    tree: dict[int, int] = {}
    offers = [(0.0, root, root)]
    while offers:
        _, supplier, depot = heapq.heappop(offers)
        if depot not in tree:
            tree[depot] = supplier
            for other, left in spare[depot].items():
                if left >= least and other not in tree:
                    heapq.heappush(offers, (-left, depot, other))
    del tree[root]
    improved = True
    while improved:
        improved = False
        for supplier in tree:
            for depot, left in spare[supplier].items():
                better = depot in tree and left > spare[tree[depot]][depot] + 1e-9
                if better and depot not in _ancestors(tree, supplier):
                    tree[depot], improved = supplier, True
    return tree


def depths(tree: Mapping[int, int]) -> dict[int, int]:
    """How many links lie between the root and each depot, or the root itself."""
    return {depot: sum(1 for _ in _ancestors(tree, depot)) for depot in (*tree, *tree.values())}


def _ancestors(tree: Mapping[int, int], depot: int) -> Iterator[int]:
    while depot in tree:
        depot = tree[depot]
        yield depot
