"""The area editor's commands, for the window's menus, and what the mouse does, for Help."""

from nappy.ui.editor.areas.screen import AreaEditor
from nappy.ui.editor.menus import check_command, edit_commands, tool_commands, view_commands
from nappy.ui.widgets.commands import Command


def area_commands(screen: AreaEditor) -> list[Command]:
    bench, canvas, whole, size = screen.bench, screen.canvas, screen.whole, screen.brush_size

    def select_all() -> None:
        screen.use(screen.select)
        bench.select(bench.map.by_name)

    return [
        *edit_commands(
            screen,
            select_all,
            Command("Edit", "Mer&ge", bench.merge, "M", lambda: bench.can_merge, apart=True),
            Command("Edit", "&Link by the borders alone", screen.relink, "", lambda: bool(bench.selected)),
            Command(
                "Edit", "Put the &pieces in the middle", screen.centre_pieces, "", screen.can_centre_pieces
            ),
        ),
        *view_commands(screen, "map"),
        Command("View", "The &links", canvas.toggle_links, "K", ticked=lambda: canvas.shows_links),
        Command("View", "&Go to…", screen.ask_where_to, "Ctrl+F", apart=True),
        *tool_commands(screen, size.stepBy, size.isVisible),
        Command("Map", whole.picture_words, whole.ask_picture),
        Command("Map", "Re&move the picture", whole.remove_picture, enabled=lambda: bool(bench.map.underlay)),
        check_command(screen.check),
    ]
