"""The map editor, a page of the main window."""
