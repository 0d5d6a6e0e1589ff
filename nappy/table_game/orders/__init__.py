"""The orders of 1812, grouped as the rules are."""
