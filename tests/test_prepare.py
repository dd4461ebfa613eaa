import json
import shutil
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from cage import read_built
from cage.asset import boxes
from cage.asset.kinematics import open_values, poses
from cage.asset.layout import to_layout
from cage.asset.mesh import distinct, triangles_of, welded
from cage.formats.diffuse_tree import read_tree
from cage.formats.library import asset_folders, read_complete
from cage.formats.prepare import find_objects, prepare
from cage.formats.source import Source
from cage.service import server
from requests_for_tests import EXAMPLES

AJAR_IN_THE_AUTHORS_FILES = {"101623", "102384"}


def _closed_and_open(layout):
    """In body widths from the body's back corner: the authors leave buttons out of the body, and misplace one knob."""
    layout = layout.moved(1 / layout.size[0], -layout.box[layout.root, 1] / layout.size[0])
    rows = np.flatnonzero(np.isin(layout.label, ("door", "drawer")))
    opened = boxes.bounds(layout.box, poses(layout, open_values(layout)))
    return np.concatenate([layout.box[rows], opened[rows]], 1).reshape(-1, 12)


def test_all_real_objects_are_read_and_agree_with_the_authors(cli, data, tmp_path):
    assert cli("prepare", data / "partnet-mobility", "--out", tmp_path)[0] == 0
    folders = {name.split("/")[1]: folder for name, folder in asset_folders(tmp_path).items()}
    assert len(folders) == 128
    wrong = []
    for path in sorted((data / "cage-json" / "expected").glob("*.json")):
        ours = to_layout(read_complete(folders[path.stem]))
        assert "other" not in ours.label and 0.25 < np.linalg.norm(ours.size) < 3
        if path.stem in AJAR_IN_THE_AUTHORS_FILES:
            door = int(np.flatnonzero(ours.label == "door")[0])
            knobs = ours.centre[ours.children(door), 1]
            assert ours.extent[door].argmin() == 1 and (knobs < ours.centre[door, 1]).all() and ours.centre[door, 1] < 0
            continue
        found, expected = (
            _closed_and_open(ours),
            _closed_and_open(to_layout(read_tree(json.loads(path.read_text())).asset)),
        )
        error = np.abs(found[:, None] - expected).max(2).min(0, initial=np.inf).max(initial=0) * ours.size[0]
        if len(found) != len(expected) or error > 0.01 * np.linalg.norm(ours.size):
            wrong.append(path.stem)
    assert not wrong
    assert [part.label for part in read_complete(folders["45261"]).parts].count("drawer") == 5


def test_broken_objects_are_named_and_the_rest_go_on(cli, data, tmp_path):
    (tmp_path / "cut.zip").write_bytes((data / "partnet-mobility" / "45194.zip").read_bytes()[:999])
    code, message = cli("prepare", data / "partnet-mobility-other", tmp_path / "cut.zip", "--out", tmp_path / "library")
    assert code == 0 and len(asset_folders(tmp_path / "library")) == 6
    assert (
        "45159: skipped: mobility_v2.json: is missing" in message
        and "7332: skipped: the meshes" in message
        and "cut.zip: skipped" in message
    )


def test_one_big_zip_and_plain_folders_give_the_same_library(cli, data, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as big:
        for name in ("45194", "7221"):
            with zipfile.ZipFile(data / "partnet-mobility" / f"{name}.zip") as small:
                small.extractall(tmp_path / "plain")
                for entry in small.namelist():
                    big.writestr(f"dataset/{entry}", small.read(entry))
    for source, out in (("all.zip", "a"), ("plain", "b"), ("plain/45194", "c")):
        cli("prepare", tmp_path / source, "--out", tmp_path / out)
    assert len({(tmp_path / out / "StorageFurniture/45194/asset.glb").read_bytes() for out in "abc"}) == 1
    assert len(asset_folders(tmp_path / "a")) == 2


def test_textures_are_kept_and_doubled_faces_are_not(real_library):
    built = read_built(real_library / "StorageFurniture" / "45146")
    assert "non-commercial" in built.asset.licence
    assert any(mesh.material.texture for mesh in built.shapes["base"].meshes)
    faces = welded(triangles_of(built.shapes["base"].meshes).reshape(-1, 3))[1].reshape(-1, 3)
    assert len(distinct(np.sort(faces, 1))[0]) == len(faces)


def test_a_diffuse_tree_folder_with_meshes(cli, tmp_path):
    import trimesh

    cli("generate", EXAMPLES / "cabinet.json", "--format", "json,diffuse_tree", "--out", tmp_path)
    folder = tmp_path / "cabinet" / "000000"
    document = json.loads((folder / "object.json").read_text())
    for node in document["diffuse_tree"]:
        trimesh.creation.box(node["aabb"]["size"]).apply_translation(node["aabb"]["center"]).export(
            folder / f"{node['id']}.ply"
        )
        node["objs"] = [f"{node['id']}.ply"]
    (folder / "object.json").write_text(json.dumps(document))
    assert cli("prepare", folder, "--out", tmp_path / "library")[0] == 0
    built = read_built(tmp_path / "library" / "StorageFurniture" / "000000")
    assert _closed_and_open(to_layout(built.asset)) == pytest.approx(
        _closed_and_open(to_layout(read_complete(folder))), abs=1e-4
    )
    assert all(len(triangles_of(shape.meshes)) == 12 for shape in built.shapes.values())


def test_no_path_leaves_its_folder(cli, tmp_path):
    (tmp_path / "object").mkdir()
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "object" / "link.txt").symlink_to(tmp_path / "private.txt")
    for name in ("../private.txt", "..\\private.txt", "a/../../private.txt", str(tmp_path / "private.txt"), "link.txt"):
        assert Source(tmp_path / "object").read(name) is None
    node = {
        "id": 0,
        "parent": -1,
        "name": "base",
        "joint": {"type": "fixed"},
        "aabb": {"center": [0, 0, 0], "size": [1, 1, 1]},
    }
    with zipfile.ZipFile(tmp_path / "odd.zip", "w") as archive:
        archive.writestr("../../object.json", json.dumps({"meta": {"obj_cat": "../.."}, "diffuse_tree": [node]}))
    before = set(tmp_path.rglob("*"))
    cli("prepare", tmp_path / "odd.zip", "--out", tmp_path / "deep" / "library")
    assert {path.relative_to(tmp_path).as_posix() for path in set(tmp_path.rglob("*.json")) - before} == {
        "deep/library/Other/_/asset.json"
    }


def _tree_object(folder, width=1.0, category="Table"):
    """A body and a shelf, with an OBJ file each."""
    folder.mkdir(parents=True)
    nodes = []
    for number, (name, size) in enumerate([("base", [width, 1, 1]), ("shelf", [0.5, 0.1, 0.5])]):
        (folder / f"{name}.obj").write_text(f"v 0 0 0\nv {size[0] / 2} 0 0\nv 0 0.05 0.2\nf 1 2 3\n")
        node = {"id": number, "parent": number - 1, "name": name, "joint": {"type": "fixed"}, "objs": [f"{name}.obj"]}
        nodes.append(node | {"aabb": {"center": [0, 0, 0], "size": size}})
    (folder / "object.json").write_text(json.dumps({"meta": {"obj_cat": category}, "diffuse_tree": nodes}))
    return folder


def _prepare(library, *sources):
    return [outcome.status for outcome in prepare(find_objects(sources), library)]


def test_an_object_is_known_by_its_files_and_not_by_its_id(cli, tmp_path):
    library, first, wide = tmp_path / "library", _tree_object(tmp_path / "a/7"), _tree_object(tmp_path / "b/7", 2)
    zipped = Path(shutil.make_archive(tmp_path / "copy", "zip", tmp_path / "a"))
    assert _prepare(library, first, zipped) == ["prepared", "kept"]
    assert "Table/7 was made from other files, so this is Table/7_2" in cli("prepare", wide, "--out", library)[1]
    assert _prepare(library, wide, first, _tree_object(tmp_path / "c/7", 1, "Safe")) == ["kept", "kept", "prepared"]
    (first / "shelf.obj").write_text((first / "base.obj").read_text())
    assert _prepare(library, first) == ["prepared"]
    assert list(asset_folders(library)) == ["Safe/7", "Table/7", "Table/7_2", "Table/7_3"]


def test_a_library_that_records_no_origins_resumes(tmp_path):
    library, first, wide = tmp_path / "library", _tree_object(tmp_path / "a/7"), _tree_object(tmp_path / "b/7", 2)
    _prepare(library, first)
    (library / "Table/7/.origin").unlink()
    assert _prepare(library, wide, first) == ["prepared", "kept"]
    assert list(asset_folders(library)) == ["Table/7", "Table/7_2"]


def test_missing_meshes_are_named_in_blender_too(cli, tmp_path):
    (_tree_object(tmp_path / "data/7") / "shelf.obj").unlink()
    code, message = cli("prepare", tmp_path / "data", "--out", tmp_path / "library")
    assert code == 0 and "object.json: missing meshes: shelf.obj; prepared as boxes only" in message
    *_, reply = server.prepare(None, str(tmp_path / "data"), str(tmp_path / "library"))
    assert reply["item"] == f"1 objects are ready, 0 skipped. {Path('data/7/object.json')}: missing meshes: shelf.obj"


def test_a_missing_partnet_mesh_is_named(cli, data, tmp_path):
    shutil.unpack_archive(data / "partnet-mobility" / "45194.zip", tmp_path / "data")
    assert cli("prepare", tmp_path / "data", "--out", tmp_path / "whole") == (0, "")
    lost = min((tmp_path / "data").rglob("*.obj"))
    lost.unlink()
    assert f"missing meshes: textured_objs/{lost.name}" in cli("prepare", tmp_path / "data", "--out", tmp_path / "l")[1]


def test_no_zip_stays_open(tmp_path):
    zipped = Path(shutil.make_archive(tmp_path / "data", "zip", _tree_object(tmp_path / "7")))
    assert _prepare(tmp_path / "library", zipped) == ["prepared"]
    if sys.platform == "linux":
        assert zipped not in [link.resolve() for link in Path("/proc/self/fd").glob("*")]
    zipped.unlink()  # which Windows would refuse
