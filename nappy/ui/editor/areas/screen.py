"""The editor of an area map or a hex map."""

from nappy.game.area_scene import AreaScene
from nappy.plane import Point
from nappy.ui.areas.canvas import AreaCanvas
from nappy.ui.editor.areas.bench import AreaBench
from nappy.ui.editor.check_panel import CheckList
from nappy.ui.editor.map_tool import EditTool
from nappy.ui.editor.page import EditorPage


class AreaEditor(EditorPage):
    bench: AreaBench

    def __init__(self, bench: AreaBench) -> None:
        super().__init__(bench, AreaCanvas(AreaScene(bench.map, bench.map.owners)))
        self.select, self.check = EditTool(self.canvas, bench), CheckList(self.canvas, bench)
        self.select.name = "Select"
        self.fit_out([[self.select]], {}, 0)

    def point_at(self, at: Point | None) -> None:
        area = self.bench.map.area_at(at) if at else None
        self.pointer.setText(area.title if area else "")
