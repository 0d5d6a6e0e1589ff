"""The orders of a game on a table, grouped as the rules are."""
