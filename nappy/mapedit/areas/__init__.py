"""Edits and checks of an area map or a hex map."""
