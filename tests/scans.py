"""Made-up scans of hex maps."""

import math

import numpy as np
from PIL import Image, ImageDraw

from nappy.areas.hexes import HexGrid

SIZE = 1000, 900


def crooked(grid, scale=1):
    """As a scanner might have it: turned, a little stretched, and with a margin."""
    cos, sin = math.cos(math.radians(2.5)), math.sin(math.radians(2.5))
    matrix = scale * np.array([[cos * 1.01, -sin], [sin * 1.01, cos]])
    origin, across, along = (matrix @ step for step in (grid.origin, grid.across, grid.along))
    return HexGrid(
        *(tuple(step.tolist()) for step in (np.add(origin, (120, 70)), across, along)), grid.numbering
    )


def scan_of(grid, cells):
    """Thin lines and labels over blotchy terrain."""
    blotches = np.random.default_rng(0).integers(150, 256, (14, 16, 3), dtype=np.uint8)
    image = Image.fromarray(blotches).resize(SIZE, Image.Resampling.BICUBIC)
    ink = ImageDraw.Draw(image)
    for cell in cells:
        ink.line([(x, SIZE[1] - y) for x, y in grid.outline(cell).exterior.coords], "#554433", 2)
        x, y = grid.centre(cell)
        ink.text((x - 12, SIZE[1] - y - 22), grid.numbering.label(cell), "#554433")
    return image
