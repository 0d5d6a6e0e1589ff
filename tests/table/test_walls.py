import numpy as np
import pytest
import shapely

from nappy.table.arrays import positions
from nappy.table.mesh.walls import Walls, walls_of


@pytest.mark.parametrize("teeth", [3, 40])
def test_walls_hide_the_lines_that_leave_a_patch(teeth):
    """With forty teeth there are more walls than a point's number has bits."""
    comb = shapely.Polygon([(0, 0), *((3 * x / teeth / 2, 3 - x % 2) for x in range(2 * teeth + 1)), (3, 0)])
    points = np.random.default_rng(teeth).uniform(0, 3, (120, 2))
    at = positions(points[shapely.contains_xy(comb, *points.T)])
    one, other = np.indices((len(at), len(at))).reshape(2, -1)
    lines = shapely.linestrings(np.column_stack([at[one], at[other]])[..., None].view(float))
    leaves = (one != other) & ~shapely.covers(comb, lines)
    walls = Walls(*walls_of(np.array([comb])), 1)
    assert leaves.any()
    assert (walls.hide(at[one], at[other], np.zeros_like(one)) == leaves).all()
    assert (walls.hide_across(at, at, 0).ravel() == leaves).all()
    sides = walls.sides(at, np.zeros(len(at), dtype=int))
    assert not leaves[sides[one] == sides[other]].any()
