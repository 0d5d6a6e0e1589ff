"""The commands that both editors put in the window's menus."""

from collections.abc import Iterable
from functools import partial

from nappy.ui.editor.common.page import EditorPage
from nappy.ui.widgets.commands import Command


def editor_commands(
    page: EditorPage, edit: Iterable[Command], view: Iterable[Command], whole_map: Iterable[Command]
) -> list[Command]:
    """With the page's own commands for the Edit, View and Map menus in their places."""
    document, canvas, check = page.document, page.canvas, page.check

    def is_active(tool: object) -> bool:
        return page.tool is tool

    def can_delete() -> bool:
        return bool(document.selected) or page.tool.under_way

    def has_picture() -> bool:
        return bool(document.map.underlay) or not document.shows_picture

    return [
        Command("Edit", "&Undo", page.undo, "Ctrl+Z", page.can_undo),
        Command("Edit", "&Redo", page.redo, "Ctrl+Shift+Z Ctrl+Y", lambda: bool(document.to_redo)),
        *edit,
        Command("Edit", "&Delete", page.delete, "Del Backspace", can_delete),
        Command("Edit", "Rena&me", page.ask_name, "F2", lambda: len(document.selected) == 1),
        Command("Edit", "Select &all", page.select_all, "Ctrl+A", apart=True),
        Command(
            "Edit",
            "&Finish the line",
            lambda: page.tool.finish(),
            "Return Enter",
            lambda: page.tool.under_way,
        ),
        Command("Edit", "Cancel, or select &nothing", page.escape, "Esc"),
        Command("View", f"&Fit the {page.noun}", canvas.fit, "F"),
        Command("View", "Zoom &in", partial(canvas.zoom, 1.4), "+ ="),
        Command("View", "Zoom &out", partial(canvas.zoom, 1 / 1.4), "-"),
        Command(
            "View",
            "The &picture",
            document.toggle_picture,
            "H",
            has_picture,
            lambda: document.shows_picture,
            apart=True,
        ),
        *view,
        *(
            Command(
                "Tools", tool.name, partial(page.use, tool), tool.shortcut, ticked=partial(is_active, tool)
            )
            for tool in page.tools
        ),
        Command("Tools", "A &larger brush", partial(page.grow_brush, 1), "]", page.has_brush, apart=True),
        Command("Tools", "A &smaller brush", partial(page.grow_brush, -1), "[", page.has_brush),
        *whole_map,
        Command(
            "Map",
            "&Check map: the next spot",
            check.next_finding,
            "N",
            lambda: bool(check.findings),
            apart=True,
        ),
    ]


def picture_commands(page: EditorPage, words: str) -> list[Command]:
    panel, document = page.map_panel, page.document
    return [
        Command("Map", words, panel.ask_picture),
        Command("Map", "Re&move the picture", panel.remove_picture, "", lambda: bool(document.map.underlay)),
    ]
