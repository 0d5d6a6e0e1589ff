"""Saved games, autosaves, spare copies and cached surveys."""
