"""A route in words: "by road through Kovno and Vilna, then 3.1" across country"."""

from nappy.engine.board import TableBoard
from nappy.engine.words import length, listed
from nappy.table.prices import LINK
from nappy.table.route import Leg, Route

_SHOWS = 0.05
"""A leg shorter than this would be shown as 0.0."""
_PHRASES = {
    "open": "across country",
    "pontoon": "over the pontoons",
    "minor-river": "through a minor river",
    "ford": "through a ford",
    "hills": "over hills",
}


def itinerary(route: Route, board: TableBoard, metric: bool = False) -> str:
    phrases = []
    for leg, stage in zip(route.legs, board.roads.itinerary(route), strict=True):
        if leg.ground == LINK and (link := board.tabletop.link_between(leg.points[0], leg.points[-1])):
            phrases.append(f"{length(link.length, metric)} " * bool(link.length) + f"by the link {link.name}")
            continue
        if stage.inches < _SHOWS:
            continue
        if stage.ground == "road":
            how = f"by road through {listed(stage.places)}" if stage.places else "by road"
        else:
            how = _PHRASES.get(stage.ground, f"through {stage.ground.replace('-', ' ')}")
        phrases.append(f"{length(stage.inches, metric)} {how}")
    return ", then ".join(phrases) or "on the spot"


def shown_legs(route: Route) -> list[Leg]:
    return [leg for leg in route.legs if leg.cost >= _SHOWS]


def priced_legs(route: Route, metric: bool = False) -> list[tuple[str, str, str]]:
    """Each leg's ground, its length at its price, and what that comes to."""
    rows = []
    for leg in shown_legs(route):
        price = round(leg.cost / leg.inches, 2)
        sum_ = length(leg.inches, metric) + ("" if price == 1 else f" × {price:g}")
        rows.append((leg.ground.replace("-", " "), sum_, length(leg.cost, metric)))
    return rows
