"""An air mission in three orders: it flies, it may be intercepted, and its outcome is recorded."""

from collections.abc import Sequence

from msgspec.structs import replace

from nappy.engine.order import Order
from nappy.engine.pieces import Name
from nappy.engine.words import counted
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules import figures
from nappy.games.mason_dixon.rules.bomb import SHOCK
from nappy.games.mason_dixon.rules.kinds import AIR, INTERCEPTORS, NAVAL
from nappy.games.mason_dixon.rules.position import America
from nappy.games.mason_dixon.rules.ranges import DROP_TANKS, nearest_base, range_of
from nappy.games.mason_dixon.rules.state import (
    ELIMINATED,
    FIGHTING,
    FORCE_POOL,
    GHQ,
    Mission,
    Role,
    Sortie,
    Unit,
    enemy_of,
)
from nappy.games.mason_dixon.rules.transaction import AmericaDraft


def flying(position: America, *roles: Role) -> list[Unit]:
    """With no role, all that are in the air."""
    sorties = position.state.mission.sorties if position.state.mission else ()
    return [position.pieces[sortie.piece] for sortie in sorties if not roles or sortie.role in roles]


def spared(position: America, side: str, area: str) -> str:
    """Why this side may not drop the Bomb there; "" if it may."""
    city, enemy = position.area_map[area], enemy_of(side)
    if not position.is_city(area):
        return f"The Bomb is dropped on a city, and {city.title} is not one (22.8)."
    if area in position.state.ruins:
        return f"{city.title} is already destroyed."
    if city.owner != enemy:
        return f"{city.title} is not a city of the {enemy}, whoever controls it (22.8)."
    if position.owner(area) == side:
        return f"{city.title} is an enemy city under friendly control (22.8)."
    return ""


def _air_units(position: America, names: Sequence[Name]) -> list[Unit]:
    units = [position.piece(name) for name in names]
    for unit in units:
        if unit.kind not in AIR:
            raise NappyError(f"{unit.name} is not an air unit")
        if units.count(unit) > 1 or unit in flying(position):
            raise NappyError(f"{unit.name} is in the mission already")
    return units


def _take_off(tx: AmericaDraft, unit: Unit, role: Role, target: str, drop_tanks: bool) -> Sortie:
    position, area_map = tx.position, tx.position.area_map
    if not unit.area and unit.box != GHQ:
        tx.forbid(f"{unit.name} is not in play ({position.whereabouts(unit)}).")
    if unit.moved:
        tx.forbid(f"{unit.name} has flown in this phase.")
    if unit.kind == "jet" and role != "intercept":
        tx.forbid(f"{unit.name} is a jet, which may only intercept (22.5).")
    elif role != "strike" and unit.kind not in INTERCEPTORS:
        tx.forbid(f"{unit.name} is not a fighter, so it may not {role}.")
    base, hexes = nearest_base(position, unit, target)
    if hexes > (most := range_of(position, unit, drop_tanks)):
        tanks = " Drop tanks would double it (22.6)." * (hexes <= range_of(position, unit, True))
        tx.forbid(
            f"{area_map[target].title} is {counted(hexes, 'hex')} from {area_map[base].title}, "
            f"and {unit.name} has a range of {most}.{tanks}"
        )
    if drop_tanks and unit.kind == "fighter" and hexes > range_of(position, unit):
        tx.spend(unit.side, DROP_TANKS, "drop tanks")
        tx.note_on([unit], "drop-tanks", cost=DROP_TANKS)
    tx.update(unit, moved=True)
    return Sortie(unit.id, role, base)


class Fly(Order, frozen=True, kw_only=True):
    """With `drop_tanks`, each fighter that needs them has them."""

    pieces: tuple[Name, ...]
    target: str
    escorts: tuple[Name, ...] = ()
    drop_tanks: bool = False
    bomb: bool = False

    def carry_out(self, tx: AmericaDraft) -> None:
        position, target = tx.position, tx.area(self.target)
        if position.state.mission:
            raise NappyError("a mission is in the air: record how it ends first")
        units = _air_units(position, (*self.pieces, *self.escorts))
        if not self.pieces or len({unit.side for unit in units}) > 1:
            raise NappyError("a mission needs at least one air unit besides its escorts, all of one side")
        side, strikers, escorts = units[0].side, units[: len(self.pieces)], units[len(self.pieces) :]
        strikers.sort(key=lambda unit: unit.kind != "heavy-bomber")
        if self.bomb:
            self._load(tx, strikers, target)
        else:
            tx.only_in(*FIGHTING, rule="No mission flies in the set-up or the Production phase.")
        title = position.area_map[target].title
        tx.note_on(strikers, "flew", target=title)
        if escorts:
            tx.note_on(escorts, "escorted")
        if self.bomb:
            tx.note("bomb-aboard", side=side, only=side)
        sorties = [
            _take_off(tx, u, "strike" if u in strikers else "escort", target, self.drop_tanks)
            for u in (*strikers, *escorts)
        ]
        tx.change(mission=Mission(side, target, tuple(sorties), self.bomb))

    @staticmethod
    def _load(tx: AmericaDraft, strikers: Sequence[Unit], target: str) -> None:
        side = strikers[0].side
        tx.only_in("air", rule="The Bomb is used in the Air phase (22.8).")
        if not tx.position.nation(side).bomb.stock:
            tx.forbid(f"The {side} has no Bomb.")
        if all(unit.kind != "heavy-bomber" for unit in strikers):
            tx.forbid("Only a heavy bomber carries the Bomb (22.8).")
        if rule := spared(tx.position, side, target):
            tx.forbid(rule)


def _in_the_air(tx: AmericaDraft) -> Mission:
    if (mission := tx.position.state.mission) is None:
        raise NappyError("no mission is in the air")
    return mission


class Intercept(Order, frozen=True, kw_only=True):
    pieces: tuple[Name, ...]
    picks: Name | None = None
    """The unit that they shoot at."""
    drop_tanks: bool = False

    def carry_out(self, tx: AmericaDraft) -> None:
        position, mission = tx.position, _in_the_air(tx)
        units, escorts = _air_units(position, self.pieces), flying(position, "escort")
        if not units or any(unit.side == mission.side for unit in units):
            raise NappyError(f"name one or more of the {enemy_of(mission.side)}'s air units")
        picked = None if self.picks is None else position.piece(self.picks)
        if picked and picked not in flying(position, "strike", "escort"):
            raise NappyError(f"{picked.name} is not in the mission")
        if picked and escorts and picked not in escorts:
            if any(unit.kind != "jet" for unit in units):
                tx.forbid(f"Only a jet may pick {picked.name} past its escorts (22.5).")
            tx.note_on(units, "slipped-past", picks=picked.name, escorts=[unit.name for unit in escorts])
        else:
            tx.note_on(units, "intercepted", picks=picked.name if picked else "the mission")
        sorties = [_take_off(tx, unit, "intercept", mission.target, self.drop_tanks) for unit in units]
        added = (replace(sortie, picks=picked.id if picked else None) for sortie in sorties)
        tx.change(mission=replace(mission, sorties=(*mission.sorties, *added)))


def carrier_of_bomb(position: America) -> Unit | None:
    mission = position.state.mission
    return next(iter(flying(position)), None) if mission and mission.bomb else None


class EndMission(Order, frozen=True, kw_only=True):
    """What the base game's tables gave. With `drop` false, the bomber brings its Bomb home."""

    shot_down: tuple[Name, ...] = ()
    turned_back: tuple[Name, ...] = ()
    drop: bool = True

    def carry_out(self, tx: AmericaDraft) -> None:
        position, mission = tx.position, _in_the_air(tx)
        lost, turned = (
            [position.piece(name) for name in names] for names in (self.shot_down, self.turned_back)
        )
        for unit in (*lost, *turned):
            if unit not in flying(position):
                raise NappyError(f"{unit.name} is not in the mission")
            if (*lost, *turned).count(unit) > 1:
                raise NappyError(f"{unit.name} is named twice")
        for unit in lost:
            tx.put(unit, box=ELIMINATED, damaged=False)
        through = [unit for unit in flying(position, "strike") if unit not in (*lost, *turned)]
        for event, units in {"shot-down": lost, "turned-back": turned, "got-through": through}.items():
            if units:
                tx.note_on(units, event, target=position.area_map[mission.target].title)
        tx.change(mission=None)
        bomber, side = carrier_of_bomb(position), mission.side
        if bomber in lost or (bomber in through and self.drop):
            tx.change_bomb(side, stock=max(position.nation(side).bomb.stock - 1, 0))
            if bomber in lost:
                tx.note("bomb-lost", side=side, only=side)
            else:
                _destroy(tx, side, mission.target)


def _destroy(tx: AmericaDraft, side: str, area: str) -> None:
    position, enemy, city = tx.position, enemy_of(side), tx.position.area_map[area]
    points = figures.city_points(position.state.options, city.place or area) if position.is_city(area) else 0
    victim = position.nation(enemy)
    tx.change_nation(side, dropped=position.nation(side).dropped + 1)
    tx.change_nation(
        enemy,
        shock=victim.shock + points + SHOCK,
        cities_lost=victim.cities_lost + 1,
        newly_lost=victim.newly_lost + 1,
    )
    tx.change(ruins=tuple(dict.fromkeys((*position.state.ruins, area))))
    tx.note("destroyed", side=side, city=city.title, enemy=enemy, points=points, shock=points + SHOCK)
    if caught := position.in_area(area):
        for unit in caught:
            tx.put(unit, box=FORCE_POOL, damaged=unit.damaged and unit.kind in NAVAL)
        tx.note_on(caught, "caught")
