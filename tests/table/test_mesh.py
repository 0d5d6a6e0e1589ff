import pytest
import shapely
from pytest import approx

from nappy.table import mesh
from nappy.table.notebook import Notebook
from tests.table.tables import patch, random_table, road, table

ALONG_THE_GRID = table(
    road((6, 0), (6, 9), (12 + 3e-9, 20)), patch("lake", 9, 4, 15, 5), width=24.2, height=24
)


@pytest.mark.parametrize("tabletop", [random_table(0), random_table(5), ALONG_THE_GRID])
def test_faces_found_strip_by_strip_are_those_of_the_whole_table(tabletop, monkeypatch):
    whole = mesh.Mesh(tabletop, Notebook()).faces
    monkeypatch.setattr(mesh, "_LINES_A_STRIP", 10)
    by_strips = mesh.Mesh(tabletop, Notebook()).faces
    assert shapely.area(by_strips).sum() == approx(tabletop.width * tabletop.height)
    assert sorted(shapely.to_wkb(shapely.normalize(by_strips))) == sorted(
        shapely.to_wkb(shapely.normalize(whole))
    )
