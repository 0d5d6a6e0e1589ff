"""The two ways that the Select tool pulls features about: whole, or by one point."""

from collections.abc import Mapping
from typing import NamedTuple

from nappy.mapedit.table.edits import removed
from nappy.mapedit.table.features import Feature, Ref, ends_of, shifted
from nappy.mapedit.table.points import joined_at, point_added, point_moved
from nappy.mapedit.table.sections import corner
from nappy.mapedit.table.snapping import Snap, magnet, tidy
from nappy.plane import Point
from nappy.table.tabletop import Place, River, Road, Section
from nappy.ui.editor.map_tool import MapTool
from nappy.ui.widgets.tool import Pointer


class Pulled(NamedTuple):
    changes: Mapping[Ref, Feature]
    snap: Snap


class Slide:
    """The whole selection. A lone road or river snaps by whichever end comes near something."""

    def __init__(self, tool: MapTool, start: Pointer) -> None:
        self._tool, self._start = tool, start.at
        self._held = dict(zip(tool.bench.selected, tool.bench.selection, strict=True))
        self._rest = removed(tool.bench.map, self._held)
        self.words, self.shelf = "move", tool.bench.selected[0].shelf

    def to(self, pointer: Pointer) -> Pulled:
        by = tidy((pointer.at[0] - self._start[0], pointer.at[1] - self._start[1]))
        changes = {ref: shifted(feature, by) for ref, feature in self._held.items()}
        (ref, line), *others = changes.items()
        if isinstance(line, Road | River) and not others and not pointer.unsnapped:
            for end in filter(self._rest.holds, ends_of(line.line)):
                if (snap := magnet(self._rest, ref.shelf).snap(end, self._tool.reach)).onto:
                    rest_of_way = snap.at[0] - end[0], snap.at[1] - end[1]
                    landed = end[0] + rest_of_way[0], end[1] + rest_of_way[1]
                    return Pulled({ref: point_moved(shifted(line, rest_of_way), landed, snap.at)}, snap)
        return Pulled(changes, Snap(pointer.at))


class Tug:
    """One point, old or new, with all that is joined there; with Alt, the point of this feature alone."""

    def __init__(self, tool: MapTool, start: Pointer, ref: Ref, at: Point, new: bool = False) -> None:
        table = tool.bench.map
        feature = ref.on(table)
        self._tool, self._at, self._section = tool, at, isinstance(feature, Section)
        refs = [ref] if new or start.unsnapped else joined_at(table, ref, at)
        self._held = {ref: point_added(feature, at)} if new else {ref: ref.on(table) for ref in refs}
        self._rest = removed(table, refs)
        self.words, self.shelf = ("move", "roads") if isinstance(feature, Place) else ("reshape", ref.shelf)

    def to(self, pointer: Pointer) -> Pulled:
        tool = self._tool
        if self._section and not pointer.unsnapped:
            snap = Snap(corner(self._rest, pointer.at, tool.reach, tool.bench.metric))
        else:
            snap = tool.snap(pointer, self.shelf, self._rest)
        return Pulled({ref: point_moved(held, self._at, snap.at) for ref, held in self._held.items()}, snap)
