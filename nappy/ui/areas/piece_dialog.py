"""Adds pieces, or corrects one."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from nappy.area_game.orders import Add, Edit
from nappy.engine.options import options_of
from nappy.engine.words import keyword, spoken
from nappy.ui.areas.fields import AreaField
from nappy.ui.dialogs.option_fields import field_for
from nappy.ui.play.client import GameClient
from nappy.ui.widgets.basics import Form
from nappy.ui.widgets.controls import Choice


class AreaPieceDialog(Form):
    def __init__(self, parent: QWidget, client: GameClient[Any], piece: Any = None, area: str = "") -> None:
        super().__init__(parent, "Edit the piece" if piece else "Add a piece")
        self._client, self._piece = client, piece
        position = client.game.position
        if piece is None:
            side = position.owner(area) if area else ""
            piece = position.piece_type(id=0, name="", side=side, kind=position.kinds[0])
            piece = replace(piece, area=area, box=position.boxes[0])
        self.name = QLineEdit(piece.name, placeholderText="Numbered if left empty")
        self.side = Choice("Side", position.sides, piece.side, position.takes_any_word)
        self.kind = Choice("Kind", map(spoken, position.kinds), spoken(piece.kind), position.takes_any_word)
        self.area = AreaField(client, "Empty for off the map")
        self.area.setText(piece.area)
        self.box = Choice("Box", map(spoken, position.boxes), spoken(piece.box))
        self.box.setEnabled(not piece.area)
        self.area.textChanged.connect(lambda text: self.box.setEnabled(not text.strip()))
        self.commander, self.count = QLineEdit(piece.commander), QSpinBox(minimum=1, maximum=99)
        self.hidden = QCheckBox("Hidden from the enemy")
        self.hidden.setChecked(piece.hidden)
        form = QFormLayout()
        fields = {"&Side": self.side, "&Kind": self.kind, "How &many": self.count, "&Name": self.name}
        fields |= {"&Hex" if position.area_map.grid else "&Area": self.area, "Or else &in": self.box}
        for words, field in {**fields, "&Commander": self.commander}.items():
            form.addRow(words, field)
        form.setRowVisible(self.count, self._piece is None)
        form.setRowVisible(self.box, len(position.boxes) > 1)
        self.details, self._readers = dict[str, QWidget](), {}
        for name, detail in options_of(position.piece_type).items():
            self.details[name], self._readers[name] = field_for(detail, getattr(piece, detail.field), False)
            form.addRow("" if detail.kind is bool else detail.about.label, self.details[name])
        form.addRow("", self.hidden)
        self.lay_out(form)
        self.resize(380, 0)

    def apply(self) -> None:
        at = self.area.text().strip()
        fields: dict[str, Any] = {
            "side": self.side.currentText(),
            "kind": keyword(self.kind.currentText()),
            "name": self.name.text(),
            "commander": self.commander.text(),
            "hidden": self.hidden.isChecked(),
            "details": {name: read() for name, read in self._readers.items()},
            **({"at": at} if at else {"box": self.box.currentText()}),
        }
        self._client.submit(
            Edit(piece=self._piece.id, **fields) if self._piece else Add(count=self.count.value(), **fields)
        )
