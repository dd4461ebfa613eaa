import json
import shutil
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import simulation
from cage import Asset, Generator, read_built
from cage.asset import boxes
from cage.asset.kinematics import open_values, poses
from cage.asset.layout import to_layout
from cage.asset.mesh import distinct, triangles_of, welded
from cage.catalog.containers.presets import preset
from cage.cli import main
from cage.formats.diffuse_tree import read_tree
from cage.formats.library import asset_folders, read_complete
from cage.formats.prepare import find_objects, prepare
from cage.formats.source import Source
from cage.service import server
from requests_for_tests import EXAMPLES, graph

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


@pytest.fixture(scope="module")
def other_library(data, tmp_path_factory):
    out = tmp_path_factory.mktemp("other")
    zips = [str(data / "partnet-mobility-other" / f"{name}.zip") for name in ("100129", "10211", "11361", "8867")]
    assert main(["prepare", *zips, "--out", str(out)]) == 0
    return out


@pytest.mark.parametrize(
    ("name", "labels", "whole"),
    [
        ("Box/100129", "base lid lid", (0.31, 0.31, 0.24)),
        ("Laptop/10211", "base lid", (0.33, 0.22, 0.02)),
        ("TrashCan/11361", "base lid wheel wheel", (0.67, 0.62, 1.05)),
        ("Door/8867", "base door knob", (0.8, 0.17, 2.12)),
    ],
)
def test_other_categories_get_their_labels_and_real_sizes_closed(other_library, name, labels, whole):
    layout = to_layout(read_complete(other_library / name))
    assert layout.label.tolist() == labels.split()
    assert np.ptp(boxes.around(layout.box), 0) == pytest.approx(whole, abs=0.011)


@pytest.mark.parametrize(
    "wanted",
    [
        preset("Laptop", "lid"),
        preset("Box", "lid lid"),
        preset("TrashCan", "lid wheel wheel"),
        Asset("Door", (0.95, 0.13, 2.1), fronts="door:right"),
    ],
    ids=lambda wanted: wanted.category,
)
def test_a_donor_that_suits_as_a_whole_gives_a_sound_asset(other_library, wanted):
    generator = Generator(library=other_library)
    built = generator.generate(wanted)
    own = [part for part in built.asset.parts if part.parent in (None, built.asset.root.name)]
    assert all(part.mesh.startswith(f"library:{wanted.category}/") for part in own)
    assert simulation.worst_penetration(built)[0] < 1e-3 and "non-commercial" in built.asset.licence
    assert generator.dress(built.asset).asset.parts == built.asset.parts


@pytest.mark.parametrize(
    "wanted", [preset("TrashCan", "lid pedal"), Asset("Faucet"), graph("StorageFurniture", door=1)]
)
def test_parts_of_a_donor_that_does_not_suit_are_left_alone(other_library, wanted):
    built = Generator(library=other_library).generate(wanted)
    assert all(part.mesh.startswith("builtin:") for part in built.asset.parts) and built.asset.made_from["notes"]


def _raw_object(folder, category, *links):
    """Each link is its pieces' names, its box, and for one that moves its joint, direction, origin and limits."""
    import trimesh

    (folder / "textured_objs").mkdir(parents=True)
    entries, nodes = [], []
    for number, (names, bounds, *joint) in enumerate(links):
        trimesh.creation.box(bounds=np.reshape(bounds, (2, 3))).export(folder / f"textured_objs/{number}.obj")
        pieces = [{"id": 10 * number + k, "name": name} for k, name in enumerate(names.split())]
        nodes += [piece | {"objs": [str(number)]} for piece in pieces]
        entry = {"id": number, "parent": -1, "name": pieces[0]["name"], "joint": "static", "parts": pieces}
        if joint:
            kind, direction, origin, limits = joint
            limit = {"a": limits[0], "b": limits[1]} if limits else {"noLimit": True}
            axis = {"direction": direction, "origin": origin}
            entry |= {"parent": 0, "joint": kind, "jointData": {"axis": axis, "limit": limit}}
        entries.append(entry)
    for name, document in (("mobility_v2", entries), ("result", nodes), ("meta", {"model_cat": category})):
        (folder / f"{name}.json").write_text(json.dumps(document))
    return folder


def _prepared(tmp_path, category, *links):
    assert _prepare(tmp_path / "library", _raw_object(tmp_path / "1", category, *links)) == ["prepared"]
    return read_complete(tmp_path / "library" / category / "1")


def test_a_taps_spout_and_switches_stay_at_rest(tmp_path):
    up, across = (0, 1, 0), (1, 0, 0)
    tap = _prepared(
        tmp_path,
        "Faucet",
        ("vertical_support", (-0.1, 0, -0.1, 0.1, 0.5, 0.1)),
        ("tube mouth", (-0.05, 0.5, -0.05, 0.05, 1, 0.9), "hinge", up, (0, 0, 0), (-90, 90)),
        ("switch", (0.1, 0.2, -0.04, 0.18, 0.6, 0.04), "hinge", across, (0, 0.24, 0), (-20, 60)),
        ("switch", (-0.3, 0.2, -0.1, -0.1, 0.4, 0.1), "hinge", across, (0, 0.3, 0), None),
    )
    assert [part.label for part in tap.parts] == ["base", "spout", "lever", "knob"]
    assert tap.part("spout").box.min[1] == tap.root.box.min[1] and tap.part("lever").joint.range == (0, 60)
    assert 0.15 < tap.size[2] < 0.3


def test_a_windows_sliding_light_is_a_door_and_a_bins_pedal_is_none(tmp_path):
    across = (1, 0, 0)
    window = _prepared(
        tmp_path,
        "Window",
        ("window_frame", (-0.7, -0.6, -0.06, 0.7, 0.6, 0.06)),
        ("translation_window", (-0.65, -0.55, 0, 0, 0.55, 0.04), "slider", across, (0, 0, 0), (0, 0.6)),
    )
    assert window.parts[1].label == "door" and 1 < window.size[2] < 1.3
    bin_ = _prepared(
        tmp_path / "bin",
        "TrashCan",
        ("trashcan_body", (-0.4, 0, -0.4, 0.4, 1.4, 0.4)),
        ("cover_lid", (-0.4, 1.4, -0.4, 0.4, 1.5, 0.4), "hinge", across, (0, 1.4, -0.4), (0, -90)),
        ("foot_pedal", (-0.15, 0.08, 0.3, 0.15, 0.12, 0.55), "hinge", across, (0, 0.1, 0.3), (-5, 15)),
    )
    assert [part.label for part in bin_.parts] == ["base", "lid", "pedal"] and 0.45 < bin_.size[2] < 0.7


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
