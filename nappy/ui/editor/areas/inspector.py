"""The panel for what is selected: one area, or several at once."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from nappy.engine.words import capitalised, counted, listed
from nappy.mapedit.areas.edits import TRAITS, described, note_text, noted, renamed, tidied
from nappy.ui.editor.areas.boxes import TextBox, WordBox, choices
from nappy.ui.editor.areas.document import AreaDocument
from nappy.ui.editor.common.fields import form
from nappy.ui.editor.common.panels import Inspector
from nappy.ui.widgets.basics import button, column, empty, holding, label, row, say

_USUAL_NOTES = ("income", "capital", "convoy", "points")
_MOST_NEIGHBOURS = 12


def _common(texts: Iterable[str]) -> str | None:
    return found.pop() if len(found := set(texts)) == 1 else None


class AreaInspector(Inspector):
    def __init__(self, document: AreaDocument) -> None:
        super().__init__()
        self._document = document
        self.heading, self.neighbours = label(bold=True), label(size=12)
        self.name = TextBox("Name", self._rename)
        self.town = TextBox("Town", partial(self._describe, "place"))
        self.traits = {trait: WordBox(capitalised(trait), partial(self._describe, trait)) for trait in TRAITS}
        self.notes: dict[str, TextBox] = {}
        self.new_note, self.new_value = WordBox("A new note"), TextBox("What the new note says")
        self._fields = form(
            ("Name", self.name),
            ("Town", self.town),
            *((capitalised(trait), box) for trait, box in self.traits.items()),
        )
        self._fields.setVerticalSpacing(4)
        self._note_rows = QGridLayout()
        self._merge = button("Merge into one", document.merge, "The first one selected keeps its name")
        self._body = holding(
            column(
                self._merge,
                self._fields,
                self._note_rows,
                row(self.new_note, self.new_value, button("Add", self._add_note, "Add this note")),
                self.neighbours,
            )
        )
        self.setLayout(column(self.heading, self._body, None, margin=8))
        for box in (self.name, self.town):
            box.returnPressed.connect(self.named)
        self.new_value.returnPressed.connect(self._add_note)
        document.changed.connect(self._refresh)
        self._refresh()

    def name_box(self) -> QLineEdit:
        return self.town if self._document.selection[0].cell else self.name

    def _rename(self, name: str) -> None:
        if len(selected := self._document.selected) == 1:
            self._document.change("rename", lambda map: renamed(map, selected[0], name), [tidied(name)])
            self._refresh()

    def _describe(self, trait: str, word: str) -> None:
        words = "name a town" if trait == "place" else f"set the {trait}"
        self._document.change(words, lambda map: described(map, self._document.selected, trait, word))
        self._refresh()

    def _note(self, key: str, text: str) -> bool:
        return self._document.change(
            "change a note", lambda map: noted(map, self._document.selected, key, text)
        )

    def _add_note(self) -> None:
        if not self.new_value.text().strip():
            self._document.notices.warn("Type what the note says: a number, a word, or true.")
        elif self._note(self.new_note.typed, self.new_value.text()):
            self.new_note.box.set_to("", "new note")
            self.new_value.set_to("", "value")

    def _refresh(self) -> None:
        area_map, areas = self._document.map, self._document.selection
        self._body.setVisible(bool(areas))
        if not areas:
            say(self.heading, "Nothing is selected.")
            return
        one, hexes = areas[0] if len(areas) == 1 else None, all(area.cell for area in areas)
        several = counted(len(areas), "hex" if hexes else "area")
        say(self.heading, several if one is None else f"Hex {one.name}" if hexes else "")
        self._merge.setVisible(self._document.can_merge)
        self._fields.setRowVisible(self.name, bool(one) and not hexes)
        self._fields.setRowVisible(self.town, bool(one))
        self.name.set_to(one.name if one else "")
        self.town.set_to(one.place if one else "", "none")
        for trait, box in self.traits.items():
            word = _common(getattr(area, trait) for area in areas)
            box.set_to(word or "", choices(area_map, trait), "various" if word is None else "none")
        self._show_notes()
        beside = listed(sorted(one.neighbours), most=_MOST_NEIGHBOURS) if one else ""
        say(self.neighbours, f"Linked to {beside or 'nothing'}." if one else "")

    def _show_notes(self) -> None:
        areas = self._document.selection
        keys = list(dict.fromkeys(key for area in areas for key in area.notes))
        if keys != list(self.notes):
            for box in self.notes.values():
                # Losing the focus would have it speak for an area that is no longer selected.
                box.blockSignals(True)
            empty(self._note_rows)
            self.notes = {key: TextBox(capitalised(key), partial(self._note, key)) for key in keys}
            for line, (key, box) in enumerate(self.notes.items()):
                box.setToolTip("Empty this box to remove the note")
                self._note_rows.addWidget(label(capitalised(key)[:20], wrap=False), line, 0)
                self._note_rows.addWidget(box, line, 1)
            for before, after in pairwise((self.traits[TRAITS[-1]], *self.notes.values())):
                QWidget.setTabOrder(before, after)
        for key, box in self.notes.items():
            box.set_to(_common(note_text(area.notes.get(key)) for area in areas) or "", "various")
        known = (key for area in self._document.map.areas for key in area.notes)
        offered = [key for key in dict.fromkeys((*_USUAL_NOTES, *known)) if key not in keys]
        self.new_note.set_to(self.new_note.typed, offered, "new note")
        self.new_value.setPlaceholderText("value")
