"""The editor's commands, for the window's menus, and what the mouse does, for Help."""

from collections.abc import Callable
from functools import partial

from nappy.mapedit.table.features import everything
from nappy.table.tabletop import COMPASS
from nappy.ui.editor import clipboard
from nappy.ui.editor.brush_tools import RoundTool
from nappy.ui.editor.canvas import USUAL_EDGES
from nappy.ui.editor.check_panel import CheckList
from nappy.ui.editor.page import EditorPage
from nappy.ui.editor.screen import EditorScreen
from nappy.ui.widgets.commands import Command

_BRUSH_STEP = 1.25


def editor_commands(screen: EditorScreen) -> list[Command]:
    bench, canvas = screen.bench, screen.canvas

    def select_all() -> None:
        screen.use(screen.select)
        bench.select(ref for ref, _ in everything(bench.map))

    def grow(factor: float) -> None:
        if isinstance(screen.tool, RoundTool):
            screen.tool.grow(factor)

    return [
        *edit_commands(
            screen,
            select_all,
            Command("Edit", "Cu&t", screen.cut, "Ctrl+X", lambda: bool(bench.selected), apart=True),
            Command("Edit", "&Copy", partial(clipboard.copy, bench), "Ctrl+C", lambda: bool(bench.selected)),
            Command("Edit", "&Paste", screen.paste, "Ctrl+V"),
        ),
        *view_commands(screen, "table"),
        Command("View", "The &key", canvas.toggle_key, "K", ticked=lambda: canvas.shows_key),
        Command(
            "View", "&Centimetres", lambda: bench.measure_in(not bench.metric), ticked=lambda: bench.metric
        ),
        *tool_commands(
            screen, lambda way: grow(_BRUSH_STEP**way), lambda: isinstance(screen.tool, RoundTool)
        ),
        *_whole_map(screen),
    ]


def edit_commands(page: EditorPage, select_all: Callable[[], object], *own: Command) -> list[Command]:
    bench = page.bench
    return [
        Command("Edit", "&Undo", page.undo, "Ctrl+Z", page.can_undo),
        Command("Edit", "&Redo", page.redo, "Ctrl+Shift+Z Ctrl+Y", lambda: bool(bench.to_redo)),
        *own,
        Command(
            "Edit",
            "&Delete",
            page.delete,
            "Del Backspace",
            lambda: bool(bench.selected) or page.tool.under_way,
        ),
        Command("Edit", "Rena&me", page.ask_name, "F2", lambda: len(bench.selected) == 1),
        Command("Edit", "Select &all", select_all, "Ctrl+A", apart=True),
        Command(
            "Edit",
            "&Finish the line",
            lambda: page.tool.finish(),
            "Return Enter",
            lambda: page.tool.under_way,
        ),
        Command("Edit", "Cancel, or select &nothing", page.escape, "Esc"),
    ]


def view_commands(page: EditorPage, noun: str) -> list[Command]:
    bench, canvas = page.bench, page.canvas
    return [
        Command("View", f"&Fit the {noun}", canvas.fit, "F"),
        Command("View", "Zoom &in", partial(canvas.zoom, 1.4), "+ ="),
        Command("View", "Zoom &out", partial(canvas.zoom, 1 / 1.4), "-"),
        Command(
            "View",
            "The &picture",
            bench.toggle_picture,
            "H",
            lambda: bool(bench.map.underlay) or not bench.shows_picture,
            lambda: bench.shows_picture,
            apart=True,
        ),
    ]


def tool_commands(
    page: EditorPage, grow: Callable[[int], object], sized: Callable[[], bool]
) -> list[Command]:
    """`grow` makes the brush a step larger, given 1, or smaller, given -1."""

    def in_hand(tool: object) -> bool:
        return page.tool is tool

    return [
        *(
            Command("Tools", tool.name, partial(page.use, tool), tool.shortcut, ticked=partial(in_hand, tool))
            for tool in page.tools
        ),
        Command("Tools", "A &larger brush", partial(grow, 1), "]", sized, apart=True),
        Command("Tools", "A &smaller brush", partial(grow, -1), "[", sized),
    ]


def check_command(check: CheckList) -> Command:
    return Command(
        "Map", "&Check map: the next spot", check.next_finding, "N", lambda: bool(check.findings), apart=True
    )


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
        Command("Map", "Re&move the picture", table.remove_picture, enabled=lambda: bool(bench.map.underlay)),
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
        check_command(check),
        Command("Map", "The next &bridge", check.next_bridge, enabled=lambda: bool(check.bridges)),
    ]
