"""An air mission from start to end: its units, the tool that aims it, its interception and its outcome."""

from dataclasses import replace

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton, QWidget

from nappy.engine.area_scene import AreaScene, Light, Trail
from nappy.engine.words import counted, listed
from nappy.errors import NappyError
from nappy.games.mason_dixon.rules.air import (
    DROP_TANKS,
    EndMission,
    Fly,
    Intercept,
    carrier_of_bomb,
    flying,
    in_range,
    range_of,
    ready,
    why_not_bomb,
)
from nappy.games.mason_dixon.rules.kinds import INTERCEPTORS
from nappy.games.mason_dixon.rules.options import MissingFigure
from nappy.games.mason_dixon.rules.state import SIDES, MasonDixonPiece, enemy_of
from nappy.games.mason_dixon.ui.prompt import PromptingScreen
from nappy.games.mason_dixon.ui.unit_lists import UnitCheckList, UnitOutcomes, unit_label
from nappy.ui.areas.aiming_tool import AimingTool
from nappy.ui.areas.fields import AreaField
from nappy.ui.widgets.basics import button, column, holding, label, row, say, title
from nappy.ui.widgets.controls import Choice

TANKS = f"Drop tanks: twice the range, {DROP_TANKS} RP a fighter"


class MissionPanel(QWidget):
    def __init__(self, screen: PromptingScreen) -> None:
        super().__init__()
        self._screen = screen
        self.heading, self.words, self.asking, self.jets = title(), label(), label(bold=True), label()
        self.interceptors, self.tanks, self.picks = (
            UnitCheckList(),
            QCheckBox(TANKS),
            Choice("What they shoot at"),
        )
        self.outcomes = UnitOutcomes("flies on", "turned back", "shot down")
        self.drop, self.finish = QCheckBox("Drop the Bomb"), button("", self._finish)
        self.intercept = button("Intercept", self._intercept)
        self._intercepting = holding(
            column(self.asking, self.interceptors, self.tanks, row(self.picks, self.intercept))
        )
        outcome = label("Roll any air combat on the game's own tables:", bold=True)
        ending = outcome, self.outcomes, self.drop, self.finish
        self.setLayout(column(self.heading, self.words, self._intercepting, self.jets, *ending))
        for signal in (self.interceptors.changed, self.outcomes.changed, self.drop.toggled):
            signal.connect(self._follow_choices)

    def refresh(self) -> None:
        position = self._screen.known
        self.outcomes.offer(flying(position))
        if (mission := position.state.mission) is None:
            self.interceptors.offer({})
            self.tanks.setChecked(False)
            self.drop.setChecked(True)
            return
        strikers, escorts = flying(position, "strike"), flying(position, "escort")
        enemy = enemy_of(mission.side)
        self.heading.setText(f"{mission.side} mission: {position.area_map[mission.target].title}")
        self.words.setText(
            listed([unit_label(unit) for unit in strikers])
            + " with the Bomb" * mission.bomb
            + f", escorted by {listed([unit_label(unit) for unit in escorts])}" * bool(escorts)
            + "."
        )
        fighters = [unit for unit in ready(position, enemy) if unit.kind in INTERCEPTORS]
        self.asking.setText(f"Does the {enemy} intercept?")
        self.interceptors.offer({unit.id: unit_label(unit) for unit in fighters})
        self._intercepting.setVisible(bool(fighters))
        self.picks.offer(
            {0: "Any target", **{unit.id: f"At {unit_label(unit)}" for unit in (*strikers, *escorts)}}
        )
        past = [s for s in mission.sorties if escorts and s.picks in {unit.id for unit in strikers}]
        names = listed([unit_label(position.pieces[sortie.piece]) for sortie in past])
        say(self.jets, names and f"{names} fires past the escorts, which may still fire at it (22.5).")
        self._follow_choices()

    def _follow_choices(self) -> None:
        bomber, waiting = carrier_of_bomb(self._screen.known), bool(self.interceptors.ticked)
        armed = bool(bomber and bomber.id in self.outcomes.those("flies on"))
        self.intercept.setEnabled(waiting)
        self.finish.setEnabled(not waiting)
        self.drop.setVisible(armed)
        ending = "Destroy the city" if armed and self.drop.isChecked() else "End the mission"
        self.finish.setText("First press Intercept" if waiting else ending)

    def _intercept(self) -> None:
        pieces, picks = tuple(self.interceptors.ticked), self.picks.currentData() or None
        self._screen.give(Intercept(pieces=pieces, picks=picks, drop_tanks=self.tanks.isChecked()))

    def _finish(self) -> None:
        those = self.outcomes.those
        ending = EndMission(
            shot_down=those("shot down"), turned_back=those("turned back"), drop=self.drop.isChecked()
        )
        self._screen.give(ending, then=self._screen.offer_undo)


class FlyTool(AimingTool):
    name, shortcut = "Fly", "A"
    hint = "Tick the air units in the Air panel, then click their target."

    def __init__(self, screen: PromptingScreen, panel: "AirPanel") -> None:
        super().__init__(screen.canvas)
        self._screen, self._panel = screen, panel
        self.lights: tuple[Light, ...] = ()
        self._flights: tuple[Trail, ...] = ()

    def aim(self) -> None:
        self._flights = ()
        self._screen.status.warn(*self._forecast(self._over) if self._over and self.lights else ("", "plain"))

    def _forecast(self, area: str) -> tuple[str, str]:
        before = self._screen.position
        try:
            tx = self._screen.client.shown.preview(self._panel.order(area))
        except NappyError as error:
            return str(error), "bad"
        mission = tx.position.state.mission
        self._flights = tx.position.backdrop().trails
        if tx.broken_rules or not mission:
            return " ".join(tx.broken_rules[:1]), "bad"
        base = mission.sorties[0].base
        cost = before.nation(mission.side).rp - tx.position.nation(mission.side).rp
        hexes = counted(before.area_map.distance(base, area) or 0, "hex")
        tanks = f" Drop tanks cost {cost} RP." if cost else ""
        return f"{hexes} from {before.area_map[base].title}.{tanks}", "good"

    def choose(self, area: str) -> None:
        self._panel.launch(area)

    def decorated(self, scene: AreaScene) -> AreaScene:
        return replace(scene, lights=(*scene.lights, *self.lights), trails=(*scene.trails, *self._flights))


class AirPanel(QWidget):
    def __init__(self, screen: PromptingScreen) -> None:
        super().__init__()
        self._screen, self.tool = screen, FlyTool(screen, self)
        self.sides, group = {side: QRadioButton(side) for side in SIDES}, QButtonGroup(self)
        self.sides[SIDES[0]].setChecked(True)
        self.words, self.units, self.reach = label(), UnitCheckList(), label(bold=True)
        self.tanks, self.bomb = QCheckBox(TANKS), QCheckBox()
        self.target = AreaField(screen.client, "Or type the target…", self.launch)
        note = label("A unit in GHQ flies from the nearest friendly city. Fighters escort any bombers.", 12)
        top = row(title("Air mission", wrap=False), None, *self.sides.values())
        self._planning = holding(
            column(top, self.words, self.units, self.tanks, self.bomb, self.reach, self.target, note)
        )
        self.mission = MissionPanel(screen)
        self.setLayout(column(self._planning, self.mission, None, margin=10))
        for pick in self.sides.values():
            group.addButton(pick)
        group.buttonToggled.connect(self._refresh)
        for signal in (self.units.changed, self.tanks.toggled, self.bomb.toggled):
            signal.connect(self._start_aiming)
        screen.selection.changed.connect(self._refresh)

    @property
    def side(self) -> str:
        return next((side for side, pick in self.sides.items() if pick.isChecked()), SIDES[0])

    def _chosen(self) -> list[MasonDixonPiece]:
        return [self._screen.position.pieces[id] for id in self.units.ticked]

    def order(self, target: str) -> Fly:
        units = self._chosen()
        strikers = tuple(unit.id for unit in units if unit.kind not in INTERCEPTORS)
        fighters = tuple(unit.id for unit in units if unit.kind in INTERCEPTORS)
        return Fly(
            pieces=strikers or fighters,
            escorts=fighters if strikers else (),
            target=target,
            drop_tanks=self.tanks.isChecked(),
            bomb=self.bomb.isChecked(),
        )

    def launch(self, target: str) -> None:
        if self._chosen():
            self._screen.give(self.order(target), then=self._launched)
        else:
            self._screen.client.notices.tell("Tick the air units that fly, in the Air panel.")

    def _launched(self) -> None:
        self.tanks.setChecked(False)
        self.bomb.setChecked(False)
        self._screen.use(self._screen.select)

    def _refresh(self) -> None:
        position, side = self._screen.known, self.side
        mission, stock = position.state.mission, position.nation(side).bomb.stock
        self._planning.setVisible(mission is None)
        self.mission.setVisible(mission is not None)
        self.mission.refresh()
        units = [] if mission else [unit for unit in ready(position, side) if unit.kind != "jet"]
        self.units.offer({unit.id: unit_label(unit) for unit in units})
        self.words.setText(
            "Tick the units that fly, then click their target."
            if units
            else f"The {side} has no air unit left to fly."
        )
        self.bomb.setText(f"Carry the Bomb ({stock} in stock)")
        self.bomb.setVisible(bool(stock))
        self.bomb.setChecked(self.bomb.isChecked() and bool(stock))
        self._show_range()

    def _start_aiming(self) -> None:
        if unknown := self._show_range():
            self._screen.question.ask(unknown, self._start_aiming)
        elif self._chosen():
            self._screen.use(self.tool)

    def _show_range(self) -> MissingFigure | None:
        """Light the hexes in range, or return the figure that is needed to do so."""
        position, tool = self._screen.position, self.tool
        units, tanks = self._chosen(), self.tanks.isChecked()
        tool.lights, words = (), ""
        self._screen.canvas.update()
        try:
            if units:
                reached = in_range(position, units, tanks)
                tool.lights = (Light(reached, "range"),)
                words = f"Range: {counted(min(range_of(position, u, tanks) for u in units), 'hex')}."
            if units and self.bomb.isChecked():
                cities = reached.intersection(position.cities(enemy_of(self.side)))
                targets = frozenset(city for city in cities if not why_not_bomb(position, self.side, city))
                tool.lights += (Light(targets, "target"),)
                words += f" Targets for the Bomb: {len(targets)}."
        except MissingFigure as unknown:
            return unknown
        except NappyError as error:
            words = str(error)
        finally:
            say(self.reach, words)
        return None
