"""Where the name of a state or a front may stand on a hex map. Points here are complex numbers."""

from collections.abc import Iterator

import numpy as np

from nappy.plane import Point

_MOST_TRIES = 14
_IN_A_HEX = 0.6
"""From its middle, in breadths."""
_NUDGES = np.array([0, 0.3j, -0.3j, 0.45, -0.45])
_PROBES = np.array([(x, y) for x in (-0.9, -0.45, 0, 0.45, 0.9) for y in (-0.6, 0.6)])
_MOST_OUTSIDE = 2


def spots_within(middles: np.ndarray, breadth: float, reach: Point) -> Iterator[Point]:
    """Where a name would lie wholly on the hexes with these middles; then where an end would stick out."""
    hexes, probes = middles @ (1, 1j), (_PROBES * reach) @ (1, 1j)
    far = abs(hexes - hexes.mean())
    tried = far.argsort()[:_MOST_TRIES]
    within_reach = hexes[far < far[tried[-1]] + reach[0] + breadth]
    second_best = []
    for middle in hexes[tried]:
        spots, away = middle + _NUDGES * breadth, within_reach - middle
        near = within_reach[(abs(away.real) < reach[0] + breadth) & (abs(away.imag) < reach[1] + breadth)]
        gaps = (spots[:, None] + probes)[..., None] - near
        on_a_hex = (gaps.real**2 + gaps.imag**2 < (breadth * _IN_A_HEX) ** 2).any(axis=2)
        for spot, outside in zip(spots.tolist(), (~on_a_hex).sum(axis=1).tolist(), strict=True):
            if not outside:
                yield spot.real, spot.imag
            elif outside <= _MOST_OUTSIDE:
                second_best.append((spot.real, spot.imag))
    yield from second_best
