import shutil
import subprocess
import sys
from pathlib import Path

import bpy
import numpy as np
import pytest
from scenes import block, select, set_control, world_box

from cage.asset.kinematics import apply, open_values, opening, poses
from cage.asset.layout import to_layout
from cage.formats.scene import Scene
from cage_blender.rig import find
from cage_blender.rig.read import read
from requests_for_tests import ALL_JOINTS, ALL_JOINTS_JSON


def assert_posed(root, values):
    scene, objects = Scene(read(root), ""), find.parts(root)
    pose = poses(scene.layout, values)
    for body in scene.bodies:
        matrix = np.array(objects[body.part.name].matrix_world)
        assert matrix[:3, :3] == pytest.approx(pose[body.index, :3, :3], abs=1e-4)
        assert matrix[:3, 3] == pytest.approx(apply(pose[body.index], body.position[None])[0], abs=1e-5)


def test_blender_poses_equal_the_backends_for_all_five_joint_types(make, generator):
    root = make(ALL_JOINTS_JSON, 3)
    asset, objects = find.asset_of(root), find.parts(root)
    assert asset.parts == generator.generate(ALL_JOINTS, 3).asset.parts
    assert {name: obj.parent and obj.parent["cage_part"] for name, obj in objects.items()} == {
        p.name: p.parent for p in asset.parts
    }
    assert all(
        curve.driver.is_simple_expression
        for obj in objects.values()
        if obj.animation_data
        for curve in obj.animation_data.drivers
    )
    full = open_values(to_layout(asset))
    for amount in (0.3, 0.8, 1, 0):
        set_control(root, "open", amount)
        assert_posed(root, opening(asset, amount) * full)
    values = full * [0, 0.6, 0.2, 0.7, 0, 0]
    for part, value in zip(asset.parts, values, strict=True):
        if "joint" in objects[part.name]:
            set_control(objects[part.name], "joint", value)
    assert_posed(root, values)


def test_a_slider_stops_at_its_limit_and_a_rack_opens_its_door(make):
    root = make("Dishwasher")
    asset, objects = find.asset_of(root), find.parts(root)
    values = open_values(to_layout(asset)) * [part.name in ("door", "shelf_1") for part in asset.parts]
    set_control(objects["shelf_1"], "joint", 100 * sum(asset.part("shelf_1").joint.range))
    assert_posed(root, values)


@pytest.mark.parametrize("order", ["TOGETHER", "SEQUENCE"])
def test_animate_opens_and_closes_with_doors_first(make, order):
    root = make("Dishwasher")
    objects, scene, seen = find.parts(root), bpy.context.scene, []
    swing = np.radians(abs(sum(find.asset_of(root).part("door").joint.range)))
    bpy.ops.cage.animate(order="SEQUENCE")
    bpy.ops.cage.animate(order=order)
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
        seen.append((abs(objects["door"].rotation_axis_angle[0]) / swing, objects["shelf_2"].location.y))
    door, rack = np.array(seen).T
    assert door[[0, -1]] == pytest.approx(0) and np.ptp(rack) > 0.2
    assert door[np.abs(rack - rack[0]) > 1e-4] == pytest.approx(1, abs=1e-4)


def test_the_saved_file_plays_without_the_addon_or_scripts(make, tmp_path):
    make()
    bpy.ops.cage.animate()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"), copy=True)
    code = (
        "import bpy, sys; bpy.ops.wm.open_mainfile(filepath=sys.argv[1], use_scripts=False)\n"
        "bpy.context.scene.frame_set(125)\n"
        "assert not hasattr(bpy.context.scene, 'cage')\n"
        "assert all(image.size[0] > 1 for image in bpy.data.images if image.packed_file)\n"
        "assert abs(bpy.data.objects['door_1'].rotation_axis_angle[0]) > 1.3"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path / "a.blend"], check=True, timeout=60)


def test_a_blend_file_stored_in_format_1_opens_whole(preferences, tmp_path):
    bpy.ops.wm.open_mainfile(filepath=shutil.copy(Path(__file__).parents[1] / "stored" / "rig_1.blend", tmp_path))
    graph = bpy.context.scene.cage
    assert (graph.category, graph.style, graph.seed) == ("Safe", "vault", 5)
    assert [(part.name, part.label) for part in graph.parts] == [
        ("body", "base"),
        ("door", "door"),
        ("door_handle", "handle"),
        ("door_knob", "knob"),
    ]
    assert all(shape.colliders for shape in read(graph.target).shapes.values())
    root = graph.target
    bpy.ops.cage.generate(seed=6)
    bpy.context.scene.frame_set(125)
    assert graph.target == root and abs(find.parts(root)["door"].rotation_axis_angle[0]) > 1.3


def test_a_duplicate_moves_on_its_own(make):
    root = make()
    select(*find.members(root))
    bpy.ops.object.duplicate()
    copy = find.root_of(bpy.context.object)
    set_control(copy, "open", 1)
    assert copy != root and find.parts(root)["door_1"].rotation_axis_angle[0] == 0
    assert abs(find.parts(copy)["door_1"].rotation_axis_angle[0]) > 1.3


def test_regenerating_keeps_keys_materials_handles_and_children(make):
    root = make()
    objects = find.parts(root)
    bpy.ops.cage.animate()
    cup, pull = (
        block("cup", (0, 0, 0), (0.05, 0.05, 0.1), objects["drawer_1"]),
        block("pull", (3, 0, 0), (3.2, 0.03, 0.01)),
    )
    root.cage.front, root.cage.handle_object = bpy.data.materials.new("mine"), pull
    by_hand = root.data.materials[root.data["cage_slots"].split(",").index("body")] = bpy.data.materials.new("by hand")
    meshes, before = len(bpy.data.meshes), find.asset_of(root)
    bpy.ops.cage.generate(seed=4)
    assert find.parts(root) == objects and find.asset_of(root) != before and cup.parent == objects["drawer_1"]
    assert (
        "mine" in objects["door_1"].data.materials
        and by_hand.name in root.data.materials
        and len(bpy.data.meshes) == meshes
    )
    handle, door = world_box(objects["drawer_1_handle"]), world_box(objects["drawer_1"])
    assert sorted(handle[1] - handle[0]) == pytest.approx([0.01, 0.03, 0.2], abs=1e-5) and handle[
        1, 1
    ] == pytest.approx(door[0, 1], abs=1e-3)
    bpy.context.scene.frame_set(125)
    assert abs(objects["door_1"].rotation_axis_angle[0]) > 1.3
    root.cage.front = root.cage.handle_object = None
    assert "mine" not in objects["door_1"].data.materials and len(objects["drawer_1_handle"].data.vertices) > 8
    bpy.ops.cage.quick_counts(doors=1, drawers=0)
    bpy.ops.cage.generate()
    assert set(find.parts(root)) == {"body", "door", "door_handle"} and cup.parent == root


def test_locked_parts_stay_while_the_rest_is_rerolled(make):
    root = make()
    before = find.asset_of(root)
    find.parts(root)["door_1"].cage.locked = True
    bpy.ops.cage.generate(reroll=True)
    after = find.asset_of(root)
    assert (
        all(after.part(name) == before.part(name) for name in ("door_1", "door_1_handle"))
        and after.style == before.style
    )
    assert after.parts != before.parts and bpy.context.scene.cage.seed == 1


def test_variations_stand_apart_and_one_is_kept_in_place(make):
    root = make()
    root.location.x = 2
    bpy.ops.cage.variations()
    others = sorted((obj for obj in bpy.data.objects if "cage_variation" in obj), key=lambda obj: obj.location.x)
    edges = np.array([world_box(obj)[:, 0] for obj in (root, *others)]).ravel()
    assert len(others) == 4 and (np.diff(edges) > 0).all()
    wanted = find.asset_of(others[2]).parts
    select(others[2].children[0])
    bpy.ops.cage.keep_variation()
    assert find.asset_of(root).parts == wanted and root.location.x == 2 and len(bpy.data.objects) == 9
    assert bpy.context.scene.cage.seed == 3


def test_swapping_the_style_or_one_mesh_keeps_the_layout(make):
    root = make()
    boxes = [part.box for part in find.asset_of(root).parts]
    bpy.ops.cage.restyle(style="fluted")
    select(find.parts(root)["door_2"])
    bpy.ops.cage.swap_mesh(design="glazed")
    asset = find.asset_of(root)
    assert [part.box for part in asset.parts] == boxes
    assert (asset.part("door_1").mesh, asset.part("door_2").mesh) == ("builtin:fluted", "builtin:glazed")


def test_an_edited_joint_moves_the_origin_and_not_the_part(make):
    root = make()
    door, handle = (find.parts(root)[name] for name in ("door_1", "door_1_handle"))
    closed, held = world_box(door), world_box(handle)
    select(door)
    bpy.ops.cage.edit_joint(direction=(1, 0, 0), origin=closed[0], limit=45)
    assert world_box(door) == pytest.approx(closed, abs=1e-5) and world_box(handle) == pytest.approx(held, abs=1e-5)
    set_control(root, "open", 1)
    assert_posed(root, open_values(to_layout(find.asset_of(root))))
    assert door.rotation_axis_angle[:] == pytest.approx([np.pi / 4, 1, 0, 0]) and read(root).shapes["door_1"].colliders


def test_real_parts_come_in_textured_and_can_be_swapped(make, preferences, data, tmp_path):
    for name in ("45194", "45146", "46230"):
        shutil.copy(data / "partnet-mobility" / f"{name}.zip", tmp_path)
    preferences.source, preferences.library, bpy.context.scene.cage.source = (
        str(tmp_path),
        str(tmp_path / "library"),
        "LIBRARY",
    )
    bpy.ops.cage.prepare()
    root = make()
    before = find.asset_of(root).part("door_1").mesh
    assert before.startswith("library:") and any(image.size[0] > 1 for image in bpy.data.images)
    select(find.parts(root)["drawer_1"])
    old = find.asset_of(root).part("drawer_1").mesh
    bpy.ops.cage.swap_mesh(design="NEXT")
    assert find.asset_of(root).part("drawer_1").mesh != old and find.asset_of(root).part("door_1").mesh == before


def test_edges_between_flat_faces_are_sharp_so_that_cycles_shades_them_flat(make):
    data = make("Washing Machine").data
    sides = {}
    for face in data.polygons:
        for key in face.edge_keys:
            sides.setdefault(key, []).append(face.normal)
    square = [
        edge for edge in data.edges if len(normals := sides[edge.key]) == 2 and abs(normals[0] @ normals[1]) < 0.1
    ]
    assert square and all(edge.use_edge_sharp for edge in square)
