"""Nappy: a referee's aid for map-based wargames."""
