"""The outcome of a battle that was rolled on the table."""

from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QGridLayout, QSpinBox

from nappy.engine.words import capitalised
from nappy.games.neutrality.rules.forces import ADJECTIVES, noun, the
from nappy.games.neutrality.rules.orders import Battle
from nappy.games.neutrality.rules.state import Unit
from nappy.ui.areas.fields import AreaField
from nappy.ui.areas.panel import Panel
from nappy.ui.widgets.basics import button, column, empty, label, say, title, toned
from nappy.ui.widgets.controls import Buttons
from nappy.ui.widgets.unconfirmed import needs_confirming

if TYPE_CHECKING:
    from nappy.games.neutrality.ui.screen import NeutralityScreen


class BattlePanel(Panel["NeutralityScreen"]):
    def __init__(self, screen: "NeutralityScreen") -> None:
        super().__init__(screen)
        self.area = ""
        self._groups: dict[str, list[Unit]] = {}
        self.losses: dict[str, QSpinBox] = {}
        self.heading, self.words, self._grid, self._others = title(), label(), QGridLayout(), Buttons()
        self.taken = button("", partial(self._record, taken=True), "Every defender that is left is lost")
        self.record = button("", self._record)
        self.retreat = AreaField(screen.client, "Or retreat to…", lambda to: self._record(retreat_to=to))
        self.setLayout(
            column(
                *(self.heading, self.words, self._grid, self.taken, self.record, self.retreat),
                *(self._others, None),
                margin=10,
            )
        )

    def take_focus(self) -> None:
        if fields := [field for field in (*self.losses.values(), self.taken) if field.isVisibleTo(self)]:
            fields[0].setFocus()

    def _record(self, taken: bool = False, retreat_to: str = "") -> None:
        lost = (p.id for name, box in self.losses.items() for p in self._groups[name][: box.value()])
        order = Battle(area=self.area, lost=tuple(lost), taken=taken, retreat_to=retreat_to)
        self._client.give(order, then=self._screen.after_battle)

    def refresh(self) -> None:
        europe, selection = self._screen.position, self._selection
        self.area = area = selection.area or next(iter(europe.contested), "")
        attacker = capitalised(the(europe.power))
        self.heading.setText(area or "No battle")
        barred = self._client.shown.preview(Battle(area=area)).broken_rules if area else []
        held = bool(area) and area not in europe.state.unopposed
        ours = held and europe.friendly(europe.owner(area), europe.power)
        quiet = not area or (ours and not europe.is_convoy(area) and not europe.foes(area, europe.power))
        there = [] if quiet else europe.in_area(area)
        # Where there may be no battle, all are listed, for a referee who overrules.
        self._list([piece for piece in there if barred or not europe.stands_aside(piece)])
        if quiet:
            words = "Drag pieces into the enemy's area, or click the area where the table has a battle."
        elif barred:
            words = " ".join(barred)
        elif area in europe.state.fought:
            words = "This battle has been recorded."
        else:
            words = f"{attacker} attacks. Roll it on the table, then "
            words += "enter the losses." if self._groups else "say who holds it. No pieces are entered here."
        say(self.words, words)
        toned(self.words, "bad" if barred and not quiet else "plain")
        prize = not quiet and not ours and (europe.is_convoy(area) or not europe.area_map[area].is_sea)
        self.taken.setText(f"{attacker} takes it")
        self.taken.setVisible(prize)
        losses_decide = prize and europe.is_convoy(area) and europe.foes(area, europe.power)
        self.record.setText("It holds out" if prize and not losses_decide else "Record the losses")
        self.record.setVisible(prize or bool(self._groups))
        self.retreat.setVisible(any(piece.side == europe.power for piece in there))
        others = (other for other in europe.contested if other != area)
        self._others.offer({f"Next: {other}": partial(selection.pick, area=other) for other in others})

    def _list(self, pieces: list[Unit]) -> None:
        """The losses that have been entered stay until the pieces change."""
        europe, groups = self._screen.position, dict[str, list[Unit]]()
        for piece in sorted(
            pieces, key=lambda p: (p.side != europe.power, p.side, europe.kinds.index(p.kind))
        ):
            if piece.aboard is None or europe.fights(piece):
                laden = ", laden" * bool(europe.cargo(piece))
                groups.setdefault(f"{ADJECTIVES[piece.side]} {noun(piece.kind)}{laden}", []).append(piece)
        if groups == self._groups:
            return
        self._groups, self.losses = groups, {}
        empty(self._grid)
        for line, (name, alike) in enumerate(groups.items()):
            self.losses[name] = box = QSpinBox(maximum=len(alike), suffix=f" of {len(alike)} lost")
            needs_confirming(box).setAccessibleName(f"{name} lost")
            self._grid.addWidget(label(name), line, 0)
            self._grid.addWidget(box, line, 1)
        self._grid.setColumnStretch(0, 1)
        # A new widget would come last of the whole window.
        for field, following in pairwise((self.words, *self.losses.values(), self.taken)):
            self.setTabOrder(field, following)
