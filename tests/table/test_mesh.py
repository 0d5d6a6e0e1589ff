import pytest
import shapely
from pytest import approx

from nappy.table.mesh import patches
from nappy.table.mesh.mesh_arrays import MeshArrays
from tests.table.tables import patch, random_table, road, table

ALONG_THE_GRID = table(
    road((6, 0), (6, 9), (12 + 3e-9, 20)), patch("lake", 9, 4, 15, 5), width=24.2, height=24
)


@pytest.mark.parametrize("tabletop", [random_table(0), random_table(5), ALONG_THE_GRID])
def test_faces_found_strip_by_strip_are_those_of_the_whole_table(tabletop, monkeypatch):
    whole = patches.Mesh(tabletop, MeshArrays()).faces
    monkeypatch.setattr(patches, "_LINES_A_STRIP", 10)
    by_strips = patches.Mesh(tabletop, MeshArrays()).faces
    assert shapely.area(by_strips).sum() == approx(tabletop.width * tabletop.height)
    assert sorted(shapely.to_wkb(shapely.normalize(by_strips))) == sorted(
        shapely.to_wkb(shapely.normalize(whole))
    )
