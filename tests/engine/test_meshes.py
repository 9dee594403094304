import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import meshes
from engine.geometry import facing
from engine.rotation import combine, place, turn
from game.pieces.prop import arrow

CLOSED = (
    meshes.box,
    meshes.soft_box,
    meshes.wedge,
    meshes.cylinder,
    meshes.pillar,
    meshes.rod,
    meshes.cone,
    meshes.ball,
    arrow,
)
angles = st.floats(-360, 360)


@pytest.mark.parametrize("mesh", [*CLOSED, meshes.card, meshes.tube])
def test_a_mesh_fits_the_unit_cube_and_its_triangles_face_the_way_of_their_normals(mesh):
    vertices, indices = mesh()
    assert np.abs(vertices[:, :3]).max() == pytest.approx(0.5)
    a, b, c = (vertices[indices[:, corner], :3] for corner in range(3))
    assert (np.einsum("ij,ij->i", np.cross(b - a, c - a), vertices[indices, 3:6].sum(axis=1)) > -1e-9).all()


@pytest.mark.parametrize("mesh", CLOSED)
def test_a_closed_mesh_has_no_holes(mesh):
    vertices, indices = mesh()
    a, b, c = (vertices[indices[:, corner], :3] for corner in range(3))
    assert np.cross(b - a, c - a).sum(axis=0) == pytest.approx((0, 0, 0), abs=1e-4)


@given(angles, angles, angles)
def test_drawing_turns_the_same_way_as_the_simulation(yaw, pitch, roll):
    x, z = facing(yaw)
    assert place((0, 0, 0), turn(yaw), (0, 0, -1)) == pytest.approx((x, 0, z), abs=1e-6)
    in_steps = combine(turn(yaw), combine(turn(0, pitch), turn(0, 0, roll)))
    assert turn(yaw, pitch, roll) == pytest.approx(in_steps, abs=1e-9)
