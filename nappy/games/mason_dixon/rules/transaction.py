"""The steps that this game's orders share: moving, spending, and going from phase to phase."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from nappy.area_game.state import TRAY
from nappy.area_game.transaction import AreaTransaction
from nappy.engine.board import AnyBoard, AreaBoard
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules import placing, production, victory
from nappy.games.mason_dixon.rules.kinds import AIR, GROUND, NAVAL, is_date, noun
from nappy.games.mason_dixon.rules.position import America
from nappy.games.mason_dixon.rules.set_up import relieve_divisions
from nappy.games.mason_dixon.rules.state import GHQ, PRODUCTION, SIDES, Phase, Unit, enemy_of

_OVER = "The game is over."


def _in_play(unit: Unit) -> bool:
    return bool(unit.area) or unit.box in (GHQ, PRODUCTION)


class AmericaDraft(AreaTransaction[America, Unit]):
    def __init__(self, position: America, boards: Mapping[str, AnyBoard] | None = None) -> None:
        super().__init__(position, boards)
        self.settled = position
        """The position that an order is compared with, to find the optional counters that it brings in."""

    def add_pieces(self, recruits: Sequence[Unit], concealed: Container[int] = ()) -> list[Unit]:
        for unit in recruits:
            if is_date(unit.values):
                raise NappyError(
                    f"the values of {unit.name or noun(unit.kind)} are a date, {unit.values}: "
                    "format that column of the spreadsheet as text, and type them again"
                )
        return super().add_pieces(recruits, concealed)

    def change_nation(self, side: str, **fields: Any) -> None:
        self.change(
            nations=self.position.state.nations | {side: replace(self.position.nation(side), **fields)}
        )

    def change_bomb(self, side: str, **fields: Any) -> None:
        self.change_nation(side, bomb=replace(self.position.nation(side).bomb, **fields))

    def spend(self, side: str, cost: int, on: str) -> None:
        if cost > max(held := self.position.nation(side).rp, 0):
            self.forbid(f"The {side} needs {cost} RP for {on}, and has {held}.")
        self.change_nation(side, rp=held - cost)

    def only_in(self, *phases: Phase, rule: str) -> None:
        if self.position.state.over:
            self.forbid(_OVER)
        elif self.position.state.phase not in phases:
            self.forbid(rule)

    def only_once_landed(self) -> None:
        if mission := self.position.state.mission:
            target = self.position.area_map[mission.target].title
            self.forbid(f"The mission against {target} is still in the air.")

    def move(self, pieces: Sequence[Unit], to: str) -> None:
        setting_up = self.position.state.phase == "set-up"
        for unit in pieces:
            if rule := self._objection(unit, to) or (
                setting_up and placing.objection(self.position, unit, to)
            ):
                self.forbid(rule)
            self.put(
                unit, to, moved=unit.moved or bool(unit.area and unit.kind not in AIR and not setting_up)
            )
        position = self.position
        self.note_on(pieces, "placed" if setting_up else "moved", to=position.area_map[to].title)
        # A capture would tell where a hidden unit is.
        for side in {unit.side for unit in pieces if unit.kind in GROUND and not unit.hidden}:
            if not setting_up and position.is_city(to) and not position.defended(to, enemy_of(side)):
                self.set_control(to, side)

    def _objection(self, unit: Unit, to: str) -> str:
        position, there = self.position, self.position.area_map[to]
        if position.state.over:
            return _OVER
        if not unit.area and unit.box not in (TRAY, GHQ) and (position.state.phase != "set-up" or unit.place):
            return f"{unit.name} is not in play ({position.whereabouts(unit)})."
        if unit.kind in NAVAL:
            by_the_sea = any(position.area_map[name].is_sea for name in (to, *there.neighbours))
            return "" if by_the_sea else f"{unit.name} is a naval unit, and {there.title} is inland."
        if unit.kind not in AIR and to in position.state.ruins:
            return f"No ground unit may enter {there.title}, which the Bomb destroyed (22.8)."
        if unit.kind not in AIR and there.is_sea:
            return f"{there.title} is at sea."
        return position.barred(unit)

    def next_phase(self, first: str = "") -> None:
        position = self.position
        state, phase = position.state, position.coming_phase
        if state.over:
            self.forbid(_OVER)
        self.only_once_landed()
        if state.phase == "set-up":
            for rule in list(placing.hindrances(position))[:4]:
                self.forbid(rule)
            self.change(first=first or SIDES[self.roll(2) - 1], reliefs=())
            self.note("first", side=self.position.state.first)
        if state.phase == "production":
            production.close(self)
            if not state.over and victory.collapses(self):
                return
            self.end_turn()
        self.change(phase=phase, mission=None, battles=(), over=False)
        self.update_all(self.position.pieces.values(), moved=False)
        self.note("stage", stage=self.position.stage)
        if phase == "production":
            production.begin(self)

    def go_on_to(self, phase: Phase, first: str = "") -> None:
        """Next month's, if this month's has begun."""
        self.next_phase(first)
        while (state := self.position.state).phase != phase and not state.over:
            self.next_phase()

    def next_turn(self) -> None:
        if self.position.state.phase == "set-up":
            self.next_phase()
        self.go_on_to("air")

    def _forbid_optional_counters(self) -> None:
        """While its rule is off, no order may add such a counter, or leave one in play that was not."""
        before, after = self.settled, self.position
        for unit in after.pieces.values():
            if rule := after.barred(unit):
                old = before.pieces.get(unit.id)
                was_wrong = old and before.barred(old) and _in_play(old)
                if old is None or (_in_play(unit) and not was_wrong):
                    self.forbid(rule)
        self.settled = after

    def settle(self) -> None:
        self._forbid_optional_counters()
        if self.position.state.phase == "set-up":
            relieve_divisions(self)
        if mission := self.position.state.mission:
            sorties = tuple(sortie for sortie in mission.sorties if sortie.piece in self.position.pieces)
            bomb = mission.bomb and sorties[:1] == mission.sorties[:1]
            self.change(mission=replace(mission, sorties=sorties, bomb=bomb))

    def change_map(self, board: AreaBoard) -> None:
        state = self.position.state
        ruins, battles = (
            tuple(self.inherited(dict.fromkeys(a), board)) for a in (state.ruins, state.battles)
        )
        reliefs = tuple(
            replace(r, came_from=self.heir(r.came_from, board) or TRAY)
            if r.came_from in self.position.area_map.by_name
            else r
            for r in state.reliefs
        )
        if mission := state.mission:
            target = self.heir(mission.target, board)
            sorties = tuple(replace(s, base=self.heir(s.base, board) or target) for s in mission.sorties)
            mission = replace(mission, target=target, sorties=sorties) if target else None
        super().change_map(board)
        self.change(ruins=ruins, battles=battles, reliefs=reliefs, mission=mission)
