"""What lies on the table, in inches: x runs east and y north from the south-west corner."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import shapely
from shapely import LineString, Polygon

from nappy.plane import Bounds, Caption, Point, Underlay

RIVER_WIDTHS = {"major-river": 1.0, "minor-river": 0.5}
TERRAIN_KINDS = ("woods", "hills", "marsh", "lake", "sea", "ford")
COMPASS = ("west", "east", "south", "north")
PLACE_KINDS = ("village", "town", "city", "fortress")


@dataclass(frozen=True)
class Road:
    line: LineString
    name: str = ""


@dataclass(frozen=True)
class River:
    kind: str
    line: LineString
    width: float
    name: str = ""

    @cached_property
    def strip(self) -> Polygon:
        return self.line.buffer(self.width / 2, quad_segs=4)


@dataclass(frozen=True)
class Terrain:
    kind: str
    shape: Polygon
    name: str = ""
    cost: float | None = None
    """Road inches per inch, for a ford or a kind of the user's own; otherwise the price list says."""


@dataclass(frozen=True)
class Place:
    name: str
    kind: str
    at: Point
    notes: Mapping[str, object] = field(default_factory=dict, compare=False)
    """The map's other properties of this place, such as its score. They are for a game's rules to read."""


@dataclass(frozen=True)
class Section:
    """One of the club's real tables, of which a big map takes several."""

    name: str
    bounds: Bounds

    def holds(self, at: Point) -> bool:
        west, south, east, north = self.bounds
        return west <= at[0] <= east and south <= at[1] <= north


@dataclass(frozen=True, eq=False)
class Tabletop:
    width: float
    height: float
    roads: tuple[Road, ...] = ()
    rivers: tuple[River, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    places: tuple[Place, ...] = ()
    name: str = ""
    credit: str = ""
    captions: tuple[Caption, ...] = ()
    frontiers: tuple[LineString, ...] = ()
    sections: tuple[Section, ...] = ()
    underlay: Underlay | None = None
    edges: Mapping[str, str] = field(default_factory=dict)
    """The edge that each side draws supply from, where it is not the one that the rules give."""

    @cached_property
    def outline(self) -> Polygon:
        return shapely.box(0, 0, self.width, self.height)

    def holds(self, at: Point) -> bool:
        return 0 <= at[0] <= self.width and 0 <= at[1] <= self.height

    def side(self, compass: str) -> tuple[Point, Point]:
        """The ends of one edge, the south or west one first."""
        east, north = self.width, self.height
        return {
            "west": ((0.0, 0.0), (0.0, north)),
            "east": ((east, 0.0), (east, north)),
            "south": ((0.0, 0.0), (east, 0.0)),
            "north": ((0.0, north), (east, north)),
        }[compass]

    def place(self, name: str) -> Place | None:
        wanted = name.strip().casefold()
        return next((place for place in self.places if place.name.casefold() == wanted), None)
