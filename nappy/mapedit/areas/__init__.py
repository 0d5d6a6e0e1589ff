"""Edits of an area map or a hex map, each from an Atlas to another, and its check."""
