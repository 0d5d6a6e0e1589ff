"""Paints maps, pieces and overlays, the same on screen and on paper. Knows no particular game."""
