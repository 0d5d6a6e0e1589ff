"""Paints area maps and hex maps, and the scenes on them."""
