import pytest

from cage import CageError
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


@pytest.mark.parametrize("line", ["f 1 2 99", "f 1 2", "f 0 1 2", "v 1 x 3", "v 1 nan 3", "f 1 2 -99"])
def test_damage_is_named(tmp_path, line):
    (tmp_path / "a.obj").write_text(TWO_OBJECTS + line)
    with pytest.raises(CageError, match=r"a\.obj"):
        read_meshes(Source(tmp_path), "a.obj")
