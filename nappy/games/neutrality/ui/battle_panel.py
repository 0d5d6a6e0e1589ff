"""The outcome of a battle that was rolled on the table."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QGridLayout, QSpinBox

from nappy.engine.words import capitalised
from nappy.games.neutrality.rules.forces import ADJECTIVES, noun, the
from nappy.games.neutrality.rules.orders import Battle
from nappy.games.neutrality.rules.position import NeutralityPosition
from nappy.games.neutrality.rules.state import NeutralityPiece
from nappy.ui.areas.fields import AreaField
from nappy.ui.areas.panel import Panel
from nappy.ui.areas.screen import AreaScreen
from nappy.ui.widgets.basics import button, column, empty, label, say, title, toned
from nappy.ui.widgets.controls import Buttons
from nappy.ui.widgets.unconfirmed import needs_confirming


class BattlePanel(Panel[AreaScreen[NeutralityPosition]]):
    def __init__(self, screen: AreaScreen[NeutralityPosition], recorded: Callable[[], None]) -> None:
        super().__init__(screen)
        self.area, self._recorded = "", recorded
        self._groups: dict[str, list[NeutralityPiece]] = {}
        self.losses: dict[str, QSpinBox] = {}
        self._battle = ("", "")
        """The stage and the area that the boxes are for."""
        self._typed_elsewhere: dict[tuple[str, str], dict[str, int]] = {}
        self.heading, self.words, self._grid, self._others = title(), label(), QGridLayout(), Buttons()
        self.taken = button("", partial(self._record, taken=True), "Every defender that is left is lost")
        self.record = button("", self._record)
        self.retreat = AreaField(screen.client, "Or retreat to…", lambda to: self._record(retreat_to=to))
        outcomes = self.taken, self.record, self.retreat
        self.setLayout(column(self.heading, self.words, self._grid, *outcomes, self._others, None, margin=10))

    def take_focus(self) -> None:
        if fields := [field for field in (*self.losses.values(), self.taken) if field.isVisibleTo(self)]:
            fields[0].setFocus()

    def return_to_typed_losses(self) -> None:
        """Show a battle of this turn whose losses have been typed but not recorded, if there is one."""
        for stage, area in list(self._typed_elsewhere):
            if stage == self._screen.position.stage and not self._typed():
                self._selection.pick(area=area)
                self.refresh()

    def _typed(self) -> dict[str, int]:
        return {name: box.value() for name, box in self.losses.items() if box.value()}

    def _record(self, taken: bool = False, retreat_to: str = "") -> None:
        lost = (p.id for name, box in self.losses.items() for p in self._groups[name][: box.value()])
        order = Battle(area=self.area, lost=tuple(lost), taken=taken, retreat_to=retreat_to)
        self._client.give(order, then=partial(self._forget, self._battle))

    def _forget(self, battle: tuple[str, str]) -> None:
        self._typed_elsewhere.pop(battle, None)
        for box in self.losses.values() if battle == self._battle else ():
            box.setValue(0)
        self._recorded()

    def refresh(self) -> None:
        position, selection = self._screen.position, self._selection
        self.area = area = selection.area or next(iter(position.contested), "")
        attacker = capitalised(the(position.power))
        self.heading.setText(area or "No battle")
        barred = self._client.shown.preview(Battle(area=area)).broken_rules if area else []
        held = bool(area) and area not in position.state.unopposed
        ours = held and position.friendly(position.owner(area), position.power)
        quiet = not area or (ours and not (position.is_convoy(area) or position.foes(area, position.power)))
        there = [] if quiet else position.in_area(area)
        # Where there may be no battle, all are listed, for a referee who overrules.
        self._list([piece for piece in there if barred or not position.stands_aside(piece)])
        if quiet:
            words = "Drag pieces into the enemy's area, or click the area where the table has a battle."
        elif barred:
            words = " ".join(barred)
        elif area in position.state.fought:
            words = "This battle has been recorded."
        else:
            words = f"{attacker} attacks. Roll it on the table, then "
            words += "enter the losses." if self._groups else "say who holds it. No pieces are entered here."
        say(self.words, words)
        toned(self.words, "bad" if barred and not quiet else "plain")
        prize = not quiet and not ours and (position.is_convoy(area) or not position.area_map[area].is_sea)
        self.taken.setText(f"{attacker} takes it")
        self.taken.setVisible(prize)
        losses_decide = prize and position.is_convoy(area) and position.foes(area, position.power)
        self.record.setText("It holds out" if prize and not losses_decide else "Record the losses")
        self.record.setVisible(prize or bool(self._groups))
        self.retreat.setVisible(any(piece.side == position.power for piece in there))
        others = (other for other in position.contested if other != area)
        self._others.offer({f"Next: {other}": partial(selection.pick, area=other) for other in others})

    def _list(self, pieces: list[NeutralityPiece]) -> None:
        """The losses that have been entered for a battle stay until it is recorded."""
        position, groups = self._screen.position, dict[str, list[NeutralityPiece]]()
        for piece in sorted(
            pieces, key=lambda p: (p.side != position.power, p.side, position.kinds.index(p.kind))
        ):
            if piece.aboard is None or position.fights(piece):
                laden = ", laden" * bool(position.cargo(piece))
                groups.setdefault(f"{ADJECTIVES[piece.side]} {noun(piece.kind)}{laden}", []).append(piece)
        battle = position.stage, self.area
        if (groups, battle) == (self._groups, self._battle):
            return
        if typed := self._typed():
            self._typed_elsewhere[self._battle] = typed
        typed = self._typed_elsewhere.pop(battle, {})
        self._groups, self._battle, self.losses = groups, battle, {}
        empty(self._grid)
        for line, (name, alike) in enumerate(groups.items()):
            self.losses[name] = box = QSpinBox(maximum=len(alike), suffix=f" of {len(alike)} lost")
            needs_confirming(box).setAccessibleName(f"{name} lost")
            box.setValue(typed.get(name, 0))
            self._grid.addWidget(label(name), line, 0)
            self._grid.addWidget(box, line, 1)
        self._grid.setColumnStretch(0, 1)
        # A new widget would come last of the whole window.
        for field, following in pairwise((self.words, *self.losses.values(), self.taken)):
            self.setTabOrder(field, following)
