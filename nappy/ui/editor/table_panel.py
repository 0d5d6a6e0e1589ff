"""The panel for the table as a whole: its name, its size, the supply edges and the picture under it."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from nappy.engine.words import CM
from nappy.mapedit.table.edits import resized
from nappy.plane import Underlay
from nappy.table.tabletop import COMPASS, Tabletop
from nappy.ui.dialogs.picture import PictureDialog
from nappy.ui.editor.canvas import USUAL_EDGES
from nappy.ui.editor.document import TableDocument
from nappy.ui.editor.fields import Choice, NameBox, form
from nappy.ui.editor.sizes import ResizeDialog, Size, check_size
from nappy.ui.widgets.basics import button, column, holding, label, row


def size_words(table: Tabletop, metric: bool) -> str:
    in_feet = not (table.width % 6 or table.height % 6)
    unit, sign = (1 / CM, "cm") if metric else (12, "ft") if in_feet else (1, "in")
    return f"{round(table.width / unit, 1):g} × {round(table.height / unit, 1):g} {sign}"


class TablePanel(QWidget):
    def __init__(self, bench: TableDocument) -> None:
        super().__init__()
        self._bench = bench
        self.name = NameBox("Name of the map", self._rename)
        self.measures = label(wrap=False)
        self.edges = {
            side: Choice(f"{side} supply edge", COMPASS, partial(self.set_edge, side)) for side in USUAL_EDGES
        }
        self._remove = button("Remove the picture", self.remove_picture)
        fields = form(
            ("Name", self.name),
            ("Size", holding(row(self.measures, None, button("Resize…", self.ask_size)))),
            *((f"{side} supply from", box) for side, box in self.edges.items()),
        )
        picture = button("Picture under the map…", self.ask_picture, "Trace a photo or a scan of the table")
        self.setLayout(column(fields, picture, self._remove, None, margin=8))
        bench.changed.connect(self._refresh)
        self._refresh()

    def edge(self, side: str) -> str:
        return self._bench.map.edges.get(side, USUAL_EDGES[side])

    def set_edge(self, side: str, compass: str) -> None:
        if compass != self.edge(side):
            self._bench.change("change a supply edge", lambda t: replace(t, edges={**t.edges, side: compass}))

    def ask_size(self) -> None:
        table = self._bench.map
        dialog = ResizeDialog(self, (table.width, table.height), self._bench.metric)
        dialog.chosen.connect(self._resize)
        dialog.show()

    def ask_picture(self) -> None:
        table = self._bench.map
        dialog = PictureDialog(self, (table.width, table.height))
        dialog.fitted.connect(self._lay_picture)
        dialog.show()

    def remove_picture(self) -> None:
        self._bench.change("remove the picture", lambda table: replace(table, underlay=None))

    def _rename(self, name: str) -> None:
        self._bench.change("rename the map", lambda table: replace(table, name=name), typing="map")

    def _resize(self, size: Size, stretch: bool) -> None:
        self._bench.change("resize the table", lambda table: resized(table, *size, stretch), select=())

    def _lay_picture(self, underlay: Underlay, size: Size) -> None:
        def edit(table: Tabletop) -> Tabletop:
            check_size(size)
            return replace(resized(table, *size), underlay=underlay)

        self._bench.change("lay a picture", edit, select=())

    def _refresh(self) -> None:
        table = self._bench.map
        self.name.set_to(table.name)
        self.measures.setText(size_words(table, self._bench.metric))
        self._remove.setVisible(table.underlay is not None)
        for side, box in self.edges.items():
            box.set_to(self.edge(side))
