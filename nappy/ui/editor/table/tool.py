"""What the table editor's tools have in common."""

from nappy.engine.scene import Scene
from nappy.engine.words import length
from nappy.mapedit.common import Snap, on_map, points_of
from nappy.mapedit.table.edits import added
from nappy.mapedit.table.features import Feature, shape_of
from nappy.mapedit.table.points import with_junctions
from nappy.mapedit.table.snapping import snapper
from nappy.table.tabletop import Tabletop
from nappy.ui.editor.common.tools import EditTool
from nappy.ui.editor.table.canvas import TableEditorCanvas
from nappy.ui.editor.table.document import TableDocument
from nappy.ui.widgets.tool import Pointer


class TableEditTool(EditTool[Scene]):
    document: TableDocument

    def __init__(self, canvas: TableEditorCanvas) -> None:
        super().__init__(canvas, canvas.document)

    def snap(self, pointer: Pointer, layer: str, table: Tabletop | None = None) -> Snap:
        table = table or self.document.map
        if pointer.unsnapped:
            return Snap(on_map(table, pointer.at))
        return snapper(table, layer).snap(pointer.at, self.reach)

    def add_on_roads(self, noun: str, feature: Feature, named: bool = False) -> None:
        """Any road that passes through one of its points gets a junction there."""
        joints = points_of(shape_of(feature))
        self.document.add(
            f"add a {noun}", lambda table: with_junctions(added(table, feature), "roads", joints), named
        )

    def length(self, inches: float) -> str:
        return length(inches, self.document.metric)
