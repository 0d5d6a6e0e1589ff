"""Both editors and their dialogs. They are slow to load, so the studio reaches them only through here."""

from nappy.ui.editor.areas.document import AreaDocument
from nappy.ui.editor.areas.menus import area_commands
from nappy.ui.editor.areas.new_dialog import NewMapDialog
from nappy.ui.editor.areas.screen import AreaEditor
from nappy.ui.editor.document import TableDocument, prefers_metric
from nappy.ui.editor.menus import editor_commands
from nappy.ui.editor.screen import EditorScreen
from nappy.ui.editor.sizes import NewTableDialog

__all__ = [
    "AreaDocument",
    "AreaEditor",
    "EditorScreen",
    "NewMapDialog",
    "NewTableDialog",
    "TableDocument",
    "area_commands",
    "editor_commands",
    "prefers_metric",
]
