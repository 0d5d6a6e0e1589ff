"""What an inch of each ground costs, in road inches."""

import math
from dataclasses import dataclass, replace

ROAD, OPEN, PONTOON, FORD = "road", "open", "pontoon", "ford"
DEEP_WATER = ("major-river", "lake", "sea")
WATER = (*DEEP_WATER, "minor-river")


@dataclass(frozen=True)
class Prices:
    woods: float = 4
    hills: float = 4
    marsh: float = 6
    minor_river: float = 6
    open: float = 2
    rough_allowed: bool = True
    """Whether anything but road, open ground and a pontoon may be entered."""

    def for_wagons(self) -> "Prices":
        return replace(self, rough_allowed=False)

    def roads_only(self) -> "Prices":
        return replace(self, rough_allowed=False, open=math.inf)

    def of(self, ground: str, own_cost: float | None = None) -> float:
        """The price of a ground; `own_cost` is what the map asks for a ford or a kind of the user's own."""
        if own_cost is not None:
            return own_cost if self.rough_allowed else math.inf
        if ground == ROAD:
            return 1
        if ground in (OPEN, PONTOON):
            return self.open
        if ground in DEEP_WATER or not self.rough_allowed:
            return math.inf
        return {"woods": self.woods, "hills": self.hills, "marsh": self.marsh}.get(ground, self.minor_river)


USUAL_PRICES = Prices()
