import numpy as np
import pytest
import shapely

from nappy.table.mesh.mesh_arrays import MeshArrays
from nappy.table.mesh.patches import Mesh
from nappy.table.mesh.visibility_graph import spots_along
from nappy.table.search.lattice import OFF_TABLE, Lattice
from tests.table.tables import patch, random_table, road, table

ON_THE_LATTICE = table(
    road((0, 10.1), (9.1, 10.1), (20.1, 21.1)), patch("lake", 4.1, 3.5, 5.1, 4.5), width=24.05
)


@pytest.mark.parametrize("tabletop", [random_table(0), random_table(1), ON_THE_LATTICE])
def test_each_point_of_the_lattice_is_given_the_face_that_it_lies_on(tabletop):
    mesh = Mesh(tabletop, MeshArrays())
    lattice = Lattice(mesh, spots_along(mesh.tails, mesh.heads, mesh.beside), MeshArrays())
    at, faces = lattice.at(*np.indices(lattice.faces.shape)), lattice.faces
    on_table = shapely.contains_xy(tabletop.outline, at.real, at.imag)
    assert ((faces != OFF_TABLE) == on_table).all()
    points = shapely.points(at[on_table].real, at[on_table].imag)
    assert shapely.distance(mesh.faces[faces[on_table]], points).max() < 1e-9
