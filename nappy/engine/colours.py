"""The colours of the sides, in the order in which they are given out."""

SIDE_COLOURS = {
    "blue": "#24478f",
    "green": "#1f6b3a",
    "red": "#8a2a3c",
    "brown": "#7a5a12",
    "purple": "#74399b",
    "teal": "#0b8294",
    "black": "#2b2b2b",
    "orange": "#d2600a",
}
