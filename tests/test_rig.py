from dataclasses import replace

import numpy as np
import pytest
import trimesh

from cage import Joint, read_built
from cage.asset.frames import TO_Y_UP
from cage.asset.kinematics import open_values, poses
from cage.asset.layout import to_layout
from cage.asset.mesh import extent_of, triangles_of
from cage.metrics.checks import motion_agrees
from cage.rigging.learn import solve
from cage.rigging.pieces import turn
from cage.rigging.rig import describe, predict
from cage.rigging.units import load_units
from cage.training.extras import extra_object
from requests_for_tests import graph


def posed(built, amount=0.45):
    layout = to_layout(built.asset)
    pose = poses(layout, amount * open_values(layout))
    return {
        f"n{i}": tuple(mesh.posed(pose[i]) for mesh in built.shapes[part.name].meshes)
        for i, part in enumerate(built.asset.parts)
    }


def soup(meshes):
    points = triangles_of(meshes).reshape(-1, 3) @ TO_Y_UP.T
    return trimesh.Trimesh(points, np.arange(len(points)).reshape(-1, 3), process=False)


def assert_same_joints(built, rigged):
    truth, guess = to_layout(built.asset), to_layout(rigged.asset)
    assert guess.parent.tolist() == truth.parent.tolist() and guess.joint.tolist() == truth.joint.tolist()
    assert all(motion_agrees(truth, i, guess, i) for i in np.flatnonzero(np.isin(truth.joint, (1, 2))))


@pytest.mark.parametrize("suffix", ["glb", "obj"])
def test_a_half_open_file_is_rigged_closed_and_its_values_give_the_pose_back(cli, generator, tmp_path, suffix):
    built = generator.generate(graph("StorageFurniture", door=2, drawer=2), 1)
    parts, scene = posed(built), trimesh.Scene()
    for name, meshes in parts.items():
        scene.add_geometry(soup(meshes), name, name)
    scene.export(tmp_path / f"model.{suffix}")
    assert cli("rig", tmp_path / f"model.{suffix}", "--out", tmp_path / "out")[0] == 0
    rigged = read_built(tmp_path / "out" / "model")
    rigged = replace(
        rigged, asset=replace(rigged.asset, parts=tuple(sorted(rigged.asset.parts, key=lambda part: part.name)))
    )
    assert_same_joints(built, rigged)
    layout = to_layout(rigged.asset)
    assert (
        layout.box == pytest.approx(to_layout(built.asset).box, abs=0.03)
        and layout.label.tolist() == to_layout(built.asset).label.tolist()
    )
    for pose, part in zip(
        poses(layout, np.array([p.joint.value or 0 for p in rigged.asset.parts])), rigged.asset.parts, strict=True
    ):
        assert extent_of(mesh.posed(pose) for mesh in rigged.shapes[part.name].meshes) == pytest.approx(
            extent_of(parts[part.name]), abs=1e-4
        )
    assert "already exists" in cli("rig", tmp_path / f"model.{suffix}", "--out", tmp_path / "out")[1]


@pytest.mark.parametrize("amount", [0, 0.6])
def test_place_scale_and_heading_do_not_matter(generator, amount):
    built, matrix = generator.generate(graph("Oven", door=1, knob=3), 2), 100 * turn(2, 115)
    parts = {
        name: tuple(mesh.transformed(matrix, np.array([500, 0, -90])) for mesh in meshes)
        for name, meshes in posed(built, amount).items()
    }
    truth, guess = to_layout(built.asset), to_layout(describe(parts, predict(parts, generator.sampler)).asset)
    assert guess.joint.tolist() == truth.joint.tolist()
    assert guess.direction[1] == pytest.approx(matrix @ truth.direction[1] / 100, abs=0.02)


@pytest.mark.parametrize("seed", [600, 601, 603, 604])
def test_laptops_boxes_room_doors_and_caps(generator, seed):
    built = extra_object(seed)
    parts = posed(built, 0.4)
    assert_same_joints(built, describe(parts, predict(parts, generator.sampler)))


def test_more_parts_than_the_model_takes(generator):
    built = generator.generate(graph("StorageFurniture", drawer=12))
    parts = posed(built, 0.3)
    parts |= {f"twin {k}": parts[f"n{2 * (k % 12) + 2}"] for k in range(14)}  # duplicated handles
    kinds = [part.joint.type for part in describe(parts, predict(parts, generator.sampler)).asset.parts]
    assert len(kinds) == 39 and kinds.count("prismatic") == 12


def test_a_fused_mesh_is_split_or_refused(cli, generator, tmp_path):
    built = generator.generate(replace(graph("StorageFurniture", door=1, drawer=1), style="modern"), 2)
    soup([mesh for meshes in posed(built).values() for mesh in meshes]).export(tmp_path / "fused.glb")
    trimesh.creation.icosphere().export(tmp_path / "ball.obj")
    (tmp_path / "cut.glb").write_bytes((tmp_path / "fused.glb").read_bytes()[:500])
    code, message = cli(
        "rig", tmp_path / "ball.obj", tmp_path / "cut.glb", tmp_path / "fused.glb", "--out", tmp_path / "out"
    )
    assert code and "ball.obj: is one fused mesh" in message and "cut.glb: not a readable GLB" in message
    kinds = [part.joint.type for part in read_built(tmp_path / "out" / "fused").asset.parts]
    assert kinds.count("revolute") == 1 and kinds.count("prismatic") >= 1


def test_the_programme_puts_weight_on_the_descriptor_that_tells_classes_apart():
    classes, table = np.repeat([0, 1], 6), np.random.default_rng(0).random((12, 4, 12, 3))
    table[..., 1] = 0.3 * (classes[:, None, None] != classes) + 0.1
    weights = solve(table, classes)
    assert weights.sum(1) == pytest.approx(1, abs=1e-5) and (weights[:2, 1] > 0.6).all()


def test_units_are_learned_from_a_library(cli, real_library, tmp_path):
    assert cli("learn", "--data", real_library, "--out", tmp_path / "units.safetensors")[0] == 0
    units = load_units(tmp_path / "units.safetensors")
    assert len(set(units.classes)) >= 4 and units.class_distances(units.ends[0, 0], 1).argmin() == units.classes[0]


def test_doors_on_two_tracks_slide(generator):
    request = graph("StorageFurniture", door=2)
    parts = [replace(part, joint=Joint("prismatic")) if part.label == "door" else part for part in request.parts]
    built = generator.generate(replace(request, parts=tuple(parts), style="modern"))
    parts = posed(built, 0.1)
    assert_same_joints(built, describe(parts, predict(parts, generator.sampler)))
