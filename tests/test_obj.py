import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from cage import CageError
from cage.asset.mesh import area_vectors, triangles_of
from cage.formats.meshes import read_meshes
from cage.formats.source import Source

TWO_OBJECTS = """# a comment
mtllib m.mtl
o first one
v 0 0 0 1 0 0
v 1 0 0
  v 1 1 0
v\t0 1 0 # the last
vn 0 0 1
usemtl red
f 1//1 2//1 3//1 4//1
o second
v 0 0 5
v 1 0 5
v 0 1 5
vt 0.5 0.25
f -3/-1 -2/-1 -1/-1
v 9 9 9
"""


def test_polygons_relative_indices_and_windows_line_ends(tmp_path):
    (tmp_path / "a.obj").write_bytes(TWO_OBJECTS.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "m.mtl").write_text("newmtl red\nKd 1 0 0\nd 0.5\nmap_Kd ../elsewhere.png")
    (quad,), (triangle,) = (parts := read_meshes(Source(tmp_path), "a.obj")).values()
    assert list(parts) == ["first one", "second"] and quad.material.colour == (1, 0, 0, 0.5)
    assert quad.triangles[..., :2].tolist() == [[[0, 0], [1, 0], [1, 1]], [[0, 0], [1, 1], [0, 1]]]
    assert triangle.vertices.tolist() == [[0, 0, 5], [1, 0, 5], [0, 1, 5]] and triangle.uv[0].tolist() == [0.5, 0.25]


@pytest.mark.parametrize(
    "line", ["f 1 2 99", "f 1 2", "f 0 1 2", "v 1 x 3", "v 1 nan 3", "f 1 2 -99", "f 1 2 x", "f 1 2 3.5"]
)
def test_damage_is_named(tmp_path, line):
    (tmp_path / "a.obj").write_text(TWO_OBJECTS + line)
    with pytest.raises(CageError, match=r"a\.obj"):
        read_meshes(Source(tmp_path), "a.obj")


def _polygons(folder, points, *faces):
    lines = [f"v {x} {y} {z}" for x, y, z in points] + [f"f  {' '.join(map(str, face))} " for face in faces]
    (folder / "a.obj").write_text("\n".join(lines))
    (meshes,) = read_meshes(Source(folder), "a.obj").values()
    return triangles_of(meshes)


@given(radii=st.lists(st.floats(0.05, 1), min_size=4, max_size=24), seed=st.integers(0, 99))
def test_a_concave_face_keeps_its_surface_and_its_side(tmp_path, radii, seed):
    angles, turn = np.linspace(0, 2 * np.pi, len(radii), endpoint=False), Rotation.random(random_state=seed)
    star = np.stack([radii * np.cos(angles), radii * np.sin(angles), 0 * angles], 1)
    area = np.cross(star, np.roll(star, -1, 0))[:, 2].sum() / 2
    triangles = _polygons(tmp_path, turn.apply(star), (1, 2, 3), range(1, len(star) + 1))[1:]
    signed = area_vectors(triangles) @ turn.apply([0, 0, 1])
    assert signed.min() > -1e-9 and np.abs(signed).sum() == pytest.approx(area)


def test_a_face_with_a_keyhole_a_twist_or_no_area_is_read(tmp_path):
    points = [(0, 0, 0), (3, 0, 0), (3, 3, 0), (0, 3, 0), (1, 1, 0), (1, 2, 0), (2, 2, 0), (2, 1, 0)]
    ring = _polygons(tmp_path, points, (1, 2, 3, 4, 1, 5, 6, 7, 8, 5))
    assert np.abs(area_vectors(ring)).sum() == pytest.approx(8)
    assert len(_polygons(tmp_path, points, (1, 2, 6, 7, 4), (1, 5, 7, 3), (1, 1, 1, 1))) == 7
