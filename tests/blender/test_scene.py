"""Rigs among the rest of a scene: selections, copies, collections, links, parents and keys."""

import shutil
from pathlib import Path

import bpy
import numpy as np
import pytest
from scenes import attach, block, select, set_control, world_box

from cage_blender.common import status
from cage_blender.motion import keys
from cage_blender.rig import find


def duplicate():
    bpy.ops.object.duplicate()
    return find.root_of(bpy.context.object)


def test_buttons_stay_alive_while_a_job_runs(make, monkeypatch):
    make()
    monkeypatch.setattr(status, "busy", "Generating")
    assert bpy.ops.cage.generate.poll() and bpy.ops.cage.variations.poll() and bpy.ops.cage.restyle.poll()


def test_a_duplicate_straight_after_generate_is_whole(make):
    root = make()
    bpy.ops.cage.quick_counts(doors=2, drawers=4)
    bpy.ops.cage.generate()
    copy = duplicate()
    assert copy != root and find.parts(copy).keys() == find.parts(root).keys() and len(find.parts(copy)) == 13


@pytest.mark.parametrize("boxed", [False, True])
@pytest.mark.parametrize("how", [{"reroll": True}, {"seed": 1}])
def test_a_selected_copy_is_the_one_that_changes_and_it_stays_where_it_is(make, boxed, how):
    bpy.context.scene.cage.size_object = block("Gap", (1, 2, 0), (1.8, 2.5, 0.9)) if boxed else None
    root = make()
    before, copy = find.asset_of(root), duplicate()
    copy.location.x = 5
    bpy.ops.cage.generate(**how)
    assert find.asset_of(root) == before and find.asset_of(copy).parts != before.parts and copy.location.x == 5


def test_rerolling_another_asset_keeps_its_request_and_the_panel(make):
    safe, cabinet = make("Safe", 7), make()
    before = find.asset_of(safe), find.asset_of(cabinet)
    select(safe)
    bpy.ops.cage.generate(reroll=True)
    graph, after = bpy.context.scene.cage, find.asset_of(safe)
    assert after.category == "Safe" and after.parts != before[0].parts and find.asset_of(cabinet) == before[1]
    assert (graph.target, graph.seed, len(graph.parts)) == (cabinet, 0, 9)


def test_plus_goes_to_the_cursor_in_the_size_of_the_box(make):
    scene = bpy.context.scene
    scene.cage.size_object = block("Gap", (1, 2, 0), (1.8, 2.5, 0.9))
    make()
    scene.cursor.location = (-3, 0, 1)
    for how in ("new", "reroll"):
        bpy.ops.cage.generate(**{how: True})
        assert world_box(scene.cage.target) == pytest.approx(np.array([[-3.4, -0.25, 1], [-2.6, 0.25, 1.9]]), abs=1e-3)


def test_a_preset_keeps_style_and_size(make):
    make({"style": "fluted", "size": [0.9, 0.5, 1.1]})
    asset = find.asset_of(make("Chest of Drawers"))
    assert (asset.style, asset.size) == ("fluted", (0.9, 0.5, 1.1))
    bpy.context.scene.cage.size_object = block("Gap", (0, 0, 0), (1.0, 0.6, 2.0))
    assert find.asset_of(make("Wardrobe")).size == (1.0, 0.6, 2.0)


def test_new_objects_join_all_of_the_rigs_collections(make):
    root = make()
    bpy.ops.cage.mark_asset()
    bpy.ops.cage.quick_counts(doors=1, drawers=4)
    bpy.ops.cage.generate()
    root.cage.armature = True
    everything = set(find.members(root))
    assert set(bpy.data.collections[0].objects) == set(bpy.context.scene.objects) == everything
    assert len(everything) == 13


@pytest.mark.parametrize("stored", [False, True])
def test_a_linked_rig_is_posed_through_an_override(make, tmp_path, stored):
    if stored:
        bpy.ops.wm.open_mainfile(
            filepath=shutil.copy(Path(__file__).parents[1] / "stored/rig_1_edited.blend", tmp_path)
        )
    else:
        make()
    bpy.ops.cage.mark_asset()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "library.blend"), copy=True)
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "library.blend"), link=True) as (there, here):
        here.collections = there.collections
    made = here.collections[0].override_hierarchy_create(
        bpy.context.scene, bpy.context.view_layer, do_fully_editable=True
    )
    (root,) = (obj for obj in made.objects if find.ASSET in obj)
    set_control(root, "open", 0.25)
    set_control(find.parts(root)["drawer_1"], "joint", 0.2)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"))
    (root,) = (obj for obj in bpy.context.scene.objects if find.ASSET in obj)
    parts, asset = find.parts(root), find.asset_of(root)
    assert parts["door_2"].rotation_axis_angle[0] == pytest.approx(
        np.radians(sum(asset.part("door_2").joint.range)) / 4
    )
    assert world_box(parts["drawer_1"])[0, 1] == pytest.approx(asset.part("drawer_1").box.min[1] - 0.2, abs=1e-3)
    select(parts["door_1"])
    with pytest.raises(RuntimeError, match="linked from another file"):
        bpy.ops.cage.edit_joint(limit=10)


def test_rigged_objects_stay_under_their_parent(preferences):
    room = block("Room", (4, 4, 4), (6, 7, 8))
    body = block("Body", (-0.3, -0.25, 0), (0.3, 0.25, 0.8), room)
    door = attach(block("Door", (-0.3, -0.27, 0), (0.3, -0.25, 0.8)), body)
    before = world_box(door)
    select(body, door)
    bpy.ops.cage.rig()
    assert find.root_of(door).parent == room and world_box(door) == pytest.approx(before, abs=1e-5)
    room.location.x += 2
    assert world_box(door) == pytest.approx(before + [2, 0, 0], abs=1e-5)


@pytest.mark.parametrize("order", ["TOGETHER", "SEQUENCE"])
def test_animate_keeps_keys_outside_its_range_and_knows_the_users_inside(make, order):
    root, scene = make(), bpy.context.scene
    drawer = find.parts(root)["drawer_1"]
    scene.frame_start, scene.frame_end = 20, 120
    for obj, key, frame, value in ((root, "open", 5, 0.5), (drawer, "joint", 200, 0.1), (drawer, "joint", 60, 0.05)):
        obj[key] = value
        obj.keyframe_insert(f'["{key}"]', frame=frame)
    assert keys.hand_keys(root, 20, 120) == 1
    bpy.ops.cage.animate(order=order)
    assert keys.hand_keys(root, 20, 120) == 0 and keys.hand_keys(root, 0, 300) == 2
    for frame, expected in ((5, (0.5, 0)), (20, (0, 0)), (120, (0, 0)), (200, (0, 0.1))):
        scene.frame_set(frame)
        assert (root["open"], drawer["joint"]) == pytest.approx(expected)
