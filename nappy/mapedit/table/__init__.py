"""Edits and checks of a measured table."""
