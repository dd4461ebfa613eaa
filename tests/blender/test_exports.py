import json

import bpy
import mujoco
import numpy as np
import pytest
from mathutils import Matrix
from scenes import block, paint, select, set_control, world_box

from cage import read_asset
from cage.asset import boxes
from cage.asset.kinematics import open_values, opening, poses
from cage.asset.layout import to_layout
from cage.asset.mesh import extent_of
from cage_blender.motion import keys
from cage_blender.rig import armature, find
from cage_blender.rig.read import read
from requests_for_tests import ALL_JOINTS_JSON

IMPORTERS = {
    "glb": lambda path: bpy.ops.import_scene.gltf(filepath=path, disable_bone_shape=True),
    "fbx": lambda path: bpy.ops.import_scene.fbx(filepath=path, anim_offset=0),
    "usdc": lambda path: bpy.ops.wm.usd_import(filepath=path),
}


def outline(frame):
    bpy.context.scene.frame_set(frame)
    found = np.array([world_box(obj) for obj in bpy.context.scene.objects if obj.type == "MESH"])
    return np.array([found[:, 0].min(0), found[:, 1].max(0)])


@pytest.mark.parametrize("bones", [False, True])
@pytest.mark.parametrize("suffix", IMPORTERS)
def test_baked_motion_survives_import(make, tmp_path, suffix, bones):
    root = make()
    bpy.context.scene.frame_end = 30
    root.cage.armature = bones
    bpy.ops.cage.animate()
    expected = [outline(frame) for frame in (1, 15)]
    keys.clear(root)
    bpy.ops.cage.export(filepath=str(tmp_path / f"a.{suffix}"))
    assert not keys.is_animated(root)
    bpy.ops.wm.read_homefile(use_empty=True)
    IMPORTERS[suffix](str(tmp_path / f"a.{suffix}"))
    assert expected[1][0, 1] < expected[0][0, 1] - 0.2
    assert np.array([outline(frame) for frame in (1, 15)]) == pytest.approx(np.array(expected), abs=2e-3)


def test_the_armature_follows_the_controls_and_goes_again(make):
    root = make("Microwave")
    root.cage.armature = True
    bpy.ops.cage.generate(seed=2)
    set_control(root, "open", 0.7)
    (skin,) = (obj for obj in armature.objects(root) if obj.type == "MESH")
    parts = np.array([world_box(obj) for obj in find.parts(root).values()])
    assert world_box(skin) == pytest.approx(np.array([parts[:, 0].min(0), parts[:, 1].max(0)]), abs=1e-4)
    root.cage.armature = False
    assert not armature.objects(root) and not bpy.data.armatures and not root.hide_render


@pytest.mark.parametrize("suffix", ["urdf", "xml"])
def test_simulator_files_show_the_rig_as_it_now_stands(make, tmp_path, suffix):
    root = make()
    objects = find.parts(root)
    select(objects["door_1"])
    bpy.ops.cage.edit_joint(limit=40)
    for name in ("drawer_2_handle", "drawer_2"):
        bpy.data.objects.remove(objects[name])
    objects["door_2"].data.transform(Matrix.Diagonal((1, 1, 0.5, 1)))
    root.scale = (2, 2, 2)
    set_control(root, "open", 0.5)
    bpy.ops.cage.export(filepath=str(tmp_path / f"my cabinet.{suffix}"))
    model, asset = mujoco.MjModel.from_xml_path(str(tmp_path / f"my cabinet.{suffix}")), find.asset_of(root)
    assert model.njnt == 3 and model.joint("door_1").range == pytest.approx([0, np.radians(40)])
    assert model.joint("drawer_1").range == pytest.approx(2 * np.array(asset.part("drawer_1").joint.range), abs=1e-5)
    assert model.body("door_1").pos == pytest.approx(2 * np.array(asset.part("door_1").joint.origin), abs=1e-5)
    solid = (model.geom_bodyid == model.body("door_2").id) & (model.geom_contype > 0)
    height = 2 * (np.abs(model.geom_pos[solid, 2]) + model.geom_size[solid, 2]).max()
    assert height == pytest.approx(asset.part("door_2").box.max[2] - asset.part("door_2").box.min[2], abs=0.02)


def test_an_unknown_extension_is_refused_and_marking_collects_the_rig(make, tmp_path):
    make()
    with pytest.raises(RuntimeError, match="must end in"):
        bpy.ops.cage.export(filepath=str(tmp_path / "a.txt"))
    bpy.ops.cage.mark_asset()
    (collection,) = bpy.data.collections
    assert len(collection.objects) == 9 and "no conditions" in collection.asset_data.license


def test_own_objects_are_rigged_where_they_are_and_a_runner_up_is_one_click(make, tmp_path):
    root = make()
    root.location, root.rotation_euler.z = (2, 1, 0), 0.5
    objects = find.parts(root)
    closed = world_box(objects["door_1"])
    set_control(root, "open", 0.5)
    mine = {}
    for number, (name, obj) in enumerate(objects.items()):
        mine[name] = bpy.data.objects.new(f"Cube.{number}", obj.data.copy())
        mine[name].data.transform(Matrix.Scale(0.5, 4) @ obj.matrix_world)
        mine[name].scale = (2, 2, 2)
        bpy.context.scene.collection.objects.link(mine[name])
    bpy.data.batch_remove(list(objects.values()))
    before = {name: (world_box(obj), obj.data, obj.matrix_basis.copy()) for name, obj in mine.items()}

    def unchanged():
        return all(
            np.allclose(world_box(obj), before[name][0], atol=1e-4) and (obj.data, obj.matrix_basis) == before[name][1:]
            for name, obj in mine.items()
        )

    select(*mine.values())
    bpy.ops.cage.rig()
    rig, door = find.root_of(mine["body"]), mine["door_1"]
    assert unchanged() and door["cage_part"] == door.name and mine["door_1_handle"].parent.parent == door.parent
    found = door.parent["joint"]
    set_control(door.parent, "joint", 0)
    assert world_box(door) == pytest.approx(closed, abs=0.02)
    set_control(door.parent, "joint", found)
    bpy.ops.cage.export(filepath=str(tmp_path / "own.xml"))
    assert mujoco.MjModel.from_xml_path(str(tmp_path / "own.xml")).njnt == 4
    first = find.asset_of(rig).part(door.name).joint
    bpy.ops.cage.choose_guess(part=door.name, number=1)
    assert unchanged() and find.asset_of(rig).part(door.name).joint != first
    select(rig)
    bpy.ops.object.transform_apply()
    with pytest.raises(RuntimeError, match=r"^Error: .* joint has lost its axis: undo Apply Transform"):
        bpy.ops.cage.export(filepath=str(tmp_path / "own.xml"))


def test_both_kinds_of_json(make, tmp_path):
    root = make()
    for name in ("a.json", "a.tree.json"):
        bpy.ops.cage.export(filepath=str(tmp_path / name))
    assert [part.name for part in read_asset(tmp_path / "a.json").parts] == [p.name for p in find.asset_of(root).parts]
    assert len(json.loads((tmp_path / "a.tree.json").read_text())["diffuse_tree"]) == 9


def reimported(path, frames=(1, 15)):
    """The outline of a baked export, in a new scene in metres."""
    bpy.ops.cage.export(filepath=str(path))
    bpy.ops.wm.read_homefile(use_empty=True)
    IMPORTERS[path.suffix[1:]](str(path))
    return np.array([outline(frame) for frame in frames])


@pytest.mark.parametrize("bones", [False, True])
@pytest.mark.parametrize("suffix", IMPORTERS)
@pytest.mark.parametrize("case", ["centimetres", "mirrored", "attached"])
def test_baked_files_show_what_the_scene_shows(make, tmp_path, case, suffix, bones):
    scene, metres = bpy.context.scene, 0.01 if case == "centimetres" else 1
    scene.frame_end, scene.unit_settings.scale_length = 30, metres
    root = make()
    root.location.x = 1 / metres
    door = find.parts(root)["door_1"]
    if case == "mirrored":
        root.scale.x = -1
        select(door)
        bpy.ops.cage.edit_joint(limit=170)
    if case == "attached":
        hook = block("hook", world_box(door)[1] - [0.1, 0.9, 0.1], world_box(door)[1], door)
    root.cage.armature = bones
    bpy.ops.cage.animate()
    expected = np.array([outline(frame) for frame in (1, 15)]) * metres
    bpy.ops.cage.export(filepath=str(tmp_path / f"first.{suffix}"))
    assert np.array([outline(frame) for frame in (1, 15)]) * metres == pytest.approx(expected)
    assert root.parent is None and (case != "attached" or hook.parent == door)
    assert reimported(tmp_path / f"a.{suffix}") == pytest.approx(expected, abs=2e-3)


def test_a_mirrored_root_is_mirrored_for_simulators(make):
    root = make(ALL_JOINTS_JSON, 3)
    root.scale.x = -2
    root.scale.yz = 2, 2
    bpy.context.view_layer.update()
    built = read(root)
    layout = to_layout(built.asset)
    for amount in (0, 0.3):
        set_control(root, "open", amount)
        pose = poses(layout, opening(built.asset, amount) * open_values(layout))
        for index, part in enumerate(built.asset.parts):
            shape = built.shapes[part.name]
            posed = extent_of(mesh.posed(pose[index]) for mesh in shape.meshes)
            assert posed == pytest.approx(world_box(find.parts(root)[part.name]), abs=1e-4)
            solid = boxes.around(np.array([collider.box for collider in shape.colliders]))
            assert solid == pytest.approx(extent_of(shape.meshes), abs=0.03)
            assert layout.box[index] == pytest.approx(extent_of(shape.meshes), abs=0.03)


@pytest.mark.parametrize("metres, scale", [(0.01, 1), (1, 2)])
def test_a_prop_on_a_scaled_skeleton_stays_on_its_door(make, tmp_path, metres, scale):
    bpy.context.scene.frame_end, bpy.context.scene.unit_settings.scale_length = 30, metres
    root = make()
    root.scale, door = (scale,) * 3, find.parts(root)["door_1"]
    block("hook", world_box(door)[0] - 0.3 / metres, world_box(door)[0], door)
    root.cage.armature = True
    bpy.ops.cage.animate()
    expected = np.array([outline(frame) for frame in (1, 15)]) * metres
    assert reimported(tmp_path / "a.glb") == pytest.approx(expected, abs=2e-3)


def test_the_exported_skin_has_what_was_done_after_ticking_armature(make, tmp_path):
    bpy.context.scene.frame_end = 30
    root = make()
    root.cage.armature = True
    parts = find.parts(root)
    paint(parts["door_1"])
    parts["door_1_handle"].location.y -= 0.3
    front = world_box(parts["door_1_handle"])[0, 1]
    bpy.data.objects.remove(parts["door_2_handle"])
    assert reimported(tmp_path / "a.glb", [1])[0, 0, 1] == pytest.approx(front, abs=1e-4)
    (skin,) = (obj for obj in bpy.data.objects if obj.type == "MESH")
    assert "door_2_handle" not in skin.vertex_groups and "Sticker" in skin.data.materials
    assert len(skin.data.uv_layers) == 2 and skin.data.color_attributes and "Warp" in skin.data.shape_keys.key_blocks


@pytest.mark.parametrize("modifier", [None, "SUBSURF"])
def test_the_skin_has_the_parts_shape_keys_beside_its_own(make, modifier):
    root = make()
    doors = [find.parts(root)[name] for name in ("door_1", "door_2")]
    for door, reach in zip(doors, (0.5, 0.2), strict=True):
        door.shape_key_add(name="Basis")
        key = door.shape_key_add(name="Dent")
        key.value = 0.4
        for point in key.data:
            point.co.y -= reach
        if modifier:
            door.modifiers.new("Smooth", modifier)
    root.cage.armature = True
    skin = armature.of_type(root, "MESH")
    skin.shape_key_add(name="Mine", from_mix=False).value = 0
    doors[0].hide_viewport = not modifier
    bpy.ops.cage.generate(reroll=True)
    doors[0].hide_viewport = False
    assert skin.data.shape_keys.key_blocks.keys() == ["Basis", "door_1 Dent", "door_2 Dent", "Mine"]
    for value in (0.5, 1):
        doors[0].data.shape_keys.key_blocks["Dent"].value = value
        assert world_box(skin)[0, 1] == pytest.approx(world_box(doors[0])[0, 1], abs=1e-4)


def on_bone(root, name):
    prop = block("prop", (0, -1, 0), (0.1, -0.9, 0.1))
    prop.parent, prop.parent_type, prop.parent_bone = armature.of_type(root, "ARMATURE"), "BONE", name
    return prop


def test_a_prop_on_a_bone_goes_to_its_part_with_the_armature_gone(make):
    root = make()
    root.cage.armature = True
    prop = on_bone(root, "door_1")
    closed = world_box(prop)
    set_control(root, "open", 0.7)
    opened = world_box(prop)
    root.cage.armature = False
    assert (prop.parent, prop.parent_type) == (find.parts(root)["door_1"], "OBJECT")
    assert world_box(prop) == pytest.approx(opened, abs=1e-5)
    set_control(root, "open", 0)
    assert world_box(prop) == pytest.approx(closed, abs=1e-5)


def test_props_and_copies_belong_to_the_part_that_carries_them(make, tmp_path):
    root = make()
    root.cage.armature = True
    parts = find.parts(root)
    select(parts["drawer_1_handle"])
    bpy.ops.object.duplicate()
    copy = bpy.context.object
    copy.location.x += 0.9
    hook = block("hook", (0, -0.8, 0.2), (0.1, -0.3, 0.3), parts["door_1"])
    block("cutter", (0, -5, 0), (1, 5, 1), parts["door_1"]).hide_render = True
    added = {"drawer_1": copy, "door_1": hook, "door_2": on_bone(root, "door_2")}
    wanted = {name: boxes.around(np.vstack([world_box(parts[name]), world_box(obj)])) for name, obj in added.items()}
    set_control(root, "open", 0.5)
    built = read(root)
    for name, box in wanted.items():
        assert extent_of(built.shapes[name].meshes) == pytest.approx(box, abs=1e-4)
        solid = boxes.around(np.array([collider.box for collider in built.shapes[name].colliders]))
        assert solid == pytest.approx(box, abs=0.01)
    bpy.ops.cage.export(filepath=str(tmp_path / "a.xml"))
    assert mujoco.MjModel.from_xml_path(str(tmp_path / "a.xml")).njnt == 4
