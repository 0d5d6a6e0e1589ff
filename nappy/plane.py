"""What every kind of map has in common. x runs east and y north, from the south-west corner."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]
"""West, south, east and north."""


@dataclass(frozen=True)
class Caption:
    """Lettering across a region. It is only drawn, and changes no distance."""

    text: str
    at: Point
    angle: float = 0.0


@dataclass(frozen=True, eq=False)
class Underlay:
    """A picture under the map, already square to it."""

    data: bytes
    """A JPEG, PNG, WebP or HEIC file."""
    bounds: Bounds

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()
