"""The editor's commands, for the window's menus, and what the mouse does, for Help."""

from functools import partial

from nappy.drafting.features import everything
from nappy.table.tabletop import COMPASS
from nappy.ui.commands import Command
from nappy.ui.editor import clipboard
from nappy.ui.editor.brush_tools import RoundTool
from nappy.ui.editor.easel import USUAL_EDGES
from nappy.ui.editor.map_tool import MapTool
from nappy.ui.editor.screen import EditorScreen

MOUSE = (
    ("Click, click, double-click", "Draw a line or an outline point by point"),
    ("Drag with a drawing tool", "Draw freehand"),
    ("Alt", "Stop snapping; pull a road out of its junction"),
    ("Drag a square, or a dot", "Move a point of what is selected, or add one"),
    ("Double-click a square", "Remove that point"),
    ("Shift+click, Shift+drag", "Select another, or all in a box"),
    ("Space+drag", "Pan; so do two fingers and the middle button"),
    ("Wheel or pinch", "Zoom about the pointer"),
    ("Arrow keys", "Nudge the selection; with Shift, an inch"),
)
_BRUSH_STEP = 1.25


def editor_commands(screen: EditorScreen) -> list[Command]:
    return [*_editing(screen), *_viewing(screen), *_tools(screen), *_whole_map(screen)]


def _editing(screen: EditorScreen) -> list[Command]:
    bench = screen.bench

    def any_selected() -> bool:
        return bool(bench.selected)

    def select_all() -> None:
        screen.use(screen.select)
        bench.select(ref for ref, _ in everything(bench.table))

    return [
        Command("Edit", "&Undo", screen.undo, "Ctrl+Z", screen.can_undo),
        Command("Edit", "&Redo", screen.redo, "Ctrl+Shift+Z Ctrl+Y", lambda: bool(bench.to_redo)),
        Command("Edit", "Cu&t", screen.cut, "Ctrl+X", any_selected, apart=True),
        Command("Edit", "&Copy", partial(clipboard.copy, bench), "Ctrl+C", any_selected),
        Command("Edit", "&Paste", screen.paste, "Ctrl+V"),
        Command(
            "Edit", "&Delete", screen.delete, "Del Backspace", lambda: any_selected() or screen.tool.under_way
        ),
        Command("Edit", "Rena&me", screen.ask_name, "F2", lambda: len(bench.selected) == 1),
        Command("Edit", "Select &all", select_all, "Ctrl+A", apart=True),
        Command(
            "Edit",
            "&Finish the line",
            lambda: screen.tool.finish(),
            "Return Enter",
            lambda: screen.tool.under_way,
        ),
        Command("Edit", "Cancel, or select &nothing", screen.escape, "Esc"),
    ]


def _viewing(screen: EditorScreen) -> list[Command]:
    bench, canvas = screen.bench, screen.canvas
    return [
        Command("View", "&Fit the table", canvas.fit, "F"),
        Command("View", "Zoom &in", partial(canvas.zoom, 1.4), "+ ="),
        Command("View", "Zoom &out", partial(canvas.zoom, 1 / 1.4), "-"),
        Command(
            "View",
            "The &picture",
            canvas.toggle_picture,
            "H",
            lambda: bool(bench.table.underlay) or not canvas.shows_picture,
            lambda: canvas.shows_picture,
            apart=True,
        ),
        Command("View", "The &key", canvas.toggle_key, "K", ticked=lambda: canvas.shows_key),
        Command(
            "View", "&Centimetres", lambda: bench.measure_in(not bench.metric), ticked=lambda: bench.metric
        ),
    ]


def _tools(screen: EditorScreen) -> list[Command]:
    def in_hand(tool: MapTool) -> bool:
        return screen.tool is tool

    def is_round() -> bool:
        return isinstance(screen.tool, RoundTool)

    def grow(factor: float) -> None:
        if isinstance(screen.tool, RoundTool):
            screen.tool.grow(factor)

    return [
        *(
            Command(
                "Tools", tool.name, partial(screen.use, tool), tool.shortcut, ticked=partial(in_hand, tool)
            )
            for tool in screen.tools
        ),
        Command("Tools", "A &larger brush", partial(grow, _BRUSH_STEP), "]", is_round, apart=True),
        Command("Tools", "A &smaller brush", partial(grow, 1 / _BRUSH_STEP), "[", is_round),
    ]


def _whole_map(screen: EditorScreen) -> list[Command]:
    bench, table, check = screen.bench, screen.table, screen.check

    def invent() -> None:
        screen.use(screen.brush)
        screen.kinds.invent()

    def supplies(side: str, compass: str) -> bool:
        return table.edge(side) == compass

    return [
        Command("Map", "&Resize the table…", table.ask_size),
        Command("Map", "&Picture under the map…", table.ask_picture),
        Command(
            "Map", "Re&move the picture", table.remove_picture, enabled=lambda: bool(bench.table.underlay)
        ),
        Command("Map", "A new &kind of terrain…", invent),
        Command("Map", "&Divide into named tables…", partial(screen.use, screen.sections)),
        *(
            Command(
                "Map",
                f"{side} supply from the {compass}",
                partial(table.set_edge, side, compass),
                ticked=partial(supplies, side, compass),
                apart=compass == COMPASS[0],
            )
            for side in USUAL_EDGES
            for compass in COMPASS
        ),
        Command(
            "Map",
            "&Check map: the next spot",
            check.next_finding,
            "N",
            lambda: bool(check.findings),
            apart=True,
        ),
        Command("Map", "The next &bridge", check.next_bridge, enabled=lambda: bool(check.bridges)),
    ]
