"""What the rules read from the map."""

from functools import lru_cache

from nappy.areas.area_map import CITY, PORT, AreaMap
from nappy.errors import NappyError
from nappy.games.civil_war.rules.state import CONFEDERACY, SIDES


class Country:
    def __init__(self, area_map: AreaMap) -> None:
        areas = area_map.areas
        self.waters = [area.name for area in areas if area.is_sea]
        self.land = [area.name for area in areas if not area.is_sea and area.terrain != "lake"]
        self.ports = [area.name for area in areas if area.terrain == PORT]
        self.southern_ports = [name for name in self.ports if area_map[name].owner == CONFEDERACY]
        self.towns = [area.name for area in areas if area.terrain in (PORT, CITY)]
        """The ports and capitals, which only one side at a time may be in."""
        self.capitals = {a.name: a.owner for a in areas if a.name in self.towns and a.notes.get("capital")}
        self.fields = [name for name in self.land if name not in self.towns]
        self.states = {name: area_map[name].owner for name in self.fields if area_map[name].owner}
        self.neutral = [name for name in self.fields if name not in self.states]
        self.harbours = {
            name: side for name, side in self.states.items() if area_map[name].notes.get("harbour")
        }
        """The states with a port that is not on the map, and that the enemy can never use or take."""
        mouths = {name: area_map.called(str(area_map[name].notes.get("mouth", ""))) for name in self.waters}
        self.rivers = {name: mouth.name for name, mouth in mouths.items() if mouth}
        """Each with the port at its mouth."""
        self.seas = [name for name in self.waters if name not in self.rivers]

    def home_states(self, side: str) -> list[str]:
        return [name for name, owner in self.states.items() if owner == side]

    def is_port_for(self, area: str, side: str) -> bool:
        return area in self.ports or self.harbours.get(area) == side


country_of = lru_cache(maxsize=8)(Country)


def check_map(area_map: AreaMap) -> None:
    for area in area_map.areas:
        if area.owner not in (*SIDES, ""):
            raise NappyError(f"area {area.name}: its owner must be Union, Confederacy or nobody")
    for side in SIDES:
        if not country_of(area_map).home_states(side):
            raise NappyError(f"the {side} owns no state on this map")
