"""What an inch of each ground costs, in road inches."""

import math
from dataclasses import dataclass, replace

ROAD, OPEN, PONTOON, FORD = "road", "open", "pontoon", "ford"
LINK = "link"
AISLE = "aisle between the tables"
"""With spaces, so that no terrain of the user's own can have this name."""
DEEP_WATER = ("major-river", "lake", "sea")
WATER = (*DEEP_WATER, "minor-river")
IMPASSABLE = (*DEEP_WATER, AISLE)


@dataclass(frozen=True)
class Prices:
    woods: float = 4
    hills: float = 4
    marsh: float = 6
    minor_river: float = 6
    open: float = 2
    rough_allowed: bool = True
    """Whether anything but road, open ground and a pontoon may be entered."""
    own_scale: float = 1
    """Multiplies what the map itself asks for a ground."""

    def across_country(self, price: float) -> "Prices":
        """With open ground at this price, and all else off the road in proportion."""
        by = price / self.open
        woods, hills, marsh, river = (
            by * cost for cost in (self.woods, self.hills, self.marsh, self.minor_river)
        )
        return Prices(woods, hills, marsh, river, price, self.rough_allowed, by * self.own_scale)

    def for_wagons(self) -> "Prices":
        return replace(self, rough_allowed=False)

    def roads_only(self) -> "Prices":
        return replace(self, rough_allowed=False, open=math.inf)

    def of(self, ground: str, own_cost: float | None = None) -> float:
        """The price of a ground; `own_cost` is what the map asks for a ford or a kind of the user's own."""
        if own_cost is not None:
            return own_cost * self.own_scale if self.rough_allowed else math.inf
        if ground == ROAD:
            return 1
        if ground in (OPEN, PONTOON):
            return self.open
        if ground in IMPASSABLE or not self.rough_allowed:
            return math.inf
        return {"woods": self.woods, "hills": self.hills, "marsh": self.marsh}.get(ground, self.minor_river)


USUAL_PRICES = Prices()
