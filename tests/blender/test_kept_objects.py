"""A part's object, and all that is on it, outlives a new name, a new count, a variation and a deleted parent."""

import json

import bpy
import numpy as np
import pytest
from scenes import assert_painted, block, paint, select, slot, world_box

from cage_blender.generate.variations import variations
from cage_blender.rig import armature, curves, find
from cage_blender.rig.edits import edits_of

CABINET = {
    "category": "StorageFurniture",
    "size": [1.0, 0.5, 1.1],
    "parts": [
        {"name": "body", "label": "base"},
        {"name": "drawer", "parent": "body", "label": "drawer"},
        {"name": "pull", "parent": "drawer", "label": "handle"},
        {"name": "left", "parent": "body", "label": "door"},
        {"name": "knob", "parent": "left", "label": "handle"},
        {"name": "right", "parent": "body", "label": "door"},
    ],
}


def row(name):
    return bpy.context.scene.cage.parts[name]


def work_on(obj):
    obj.modifiers.new("Wire", "DISPLACE").strength = 0
    obj.modifiers["Wire"].texture_coords_object = obj.parent
    obj.constraints.new("LIMIT_SCALE").max_x = 7
    obj["game"], obj["joint"], obj.name = {"lod": 2}, 0.0, "SM_Part"
    obj["weight"] = 3.0
    obj.keyframe_insert('["joint"]', frame=3)


def assert_worked_on(obj):
    assert obj.modifiers["Wire"].strength == 0 and obj.modifiers["Wire"].texture_coords_object == obj.parent
    assert obj.constraints[0].max_x == 7 and obj["game"]["lod"] == 2 and obj["weight"] == 3 and obj.name == "SM_Part"
    assert curves.of(obj).find('["joint"]').keyframe_points[0].co[:] == (3, 0)


def keep_variation():
    bpy.context.scene.cage.variations = 2
    bpy.ops.cage.variations()
    select(variations(bpy.context)[0])
    bpy.ops.cage.keep_variation()


@pytest.mark.parametrize("step", [bpy.ops.cage.generate, keep_variation], ids=["generate", "keep variation"])
def test_renamed_parts_keep_their_objects_and_hand_edits(make, step):
    root = make(CABINET)
    root.cage.armature = True
    old = find.parts(root)
    work_on(old["left"])
    paint(old["left"])
    select(old["left"])
    bpy.ops.cage.edit_joint(limit=40)
    old["knob"].location.z -= 0.1
    old["drawer"].cage.locked = True
    bpy.data.objects.remove(old["pull"])
    knob = world_box(old["knob"])
    for was, now in (
        ("left", "x"),
        ("right", "left"),
        ("x", "right"),
        ("knob", "grip"),
        ("pull", "bar"),
        ("body", "b"),
    ):
        row(was).title = now
    step()
    new = {"b": root, "drawer": old["drawer"], "right": old["left"], "grip": old["knob"], "left": old["right"]}
    assert find.parts(root) == new and new["grip"].name == "grip" and new["drawer"].cage.locked
    assert edits_of(root).listed() == [("bar", "DELETED"), ("grip", "MOVED"), ("right", "JOINT")]
    assert find.asset_of(root).part("right").joint.range == (0, 40)
    assert world_box(new["grip"]) == pytest.approx(knob, abs=0.02)
    assert armature.bone_names(root, armature.of_type(root, "ARMATURE")).keys() == new.keys()
    assert_worked_on(new["right"])
    assert_painted(new["right"])
    select(root)
    bpy.ops.cage.edit_asset()
    bpy.ops.cage.generate(reroll=True)
    assert find.parts(root) == new


def test_a_part_that_takes_the_name_of_a_removed_one_keeps_its_own_object(make):
    root = make(CABINET)
    right, graph = find.parts(root)["right"], bpy.context.scene.cage
    graph.active = graph.parts.find("left")
    bpy.ops.cage.remove_part()
    row("right").title = "left"
    bpy.ops.cage.generate()
    assert find.parts(root)["left"] == right and len(bpy.data.objects) == 4


def test_the_first_of_a_count_is_the_part_that_was_there(make):
    root = make(CABINET)
    drawer, pull = (find.parts(root)[name] for name in ("drawer", "pull"))
    work_on(drawer)
    cup = block("cup", (0, 0, 0), (0.1, 0.1, 0.1), drawer)
    for counts, names in (((2, 1), "drawer_1 pull_1"), ((2, 2), "drawer_1 pull_1_1"), ((1, 1), "drawer pull")):
        row("drawer").count, row("pull").count = counts
        bpy.ops.cage.generate()
        assert [find.parts(root)[name] for name in names.split()] == [drawer, pull] and cup.parent == drawer
        assert_worked_on(drawer)
    assert len(bpy.data.objects) == 7


def test_a_variation_hands_over_its_modifiers_keys_and_properties(make):
    root = make(CABINET)
    door = find.parts(root)["left"]
    door.modifiers.new("Mine", "TRIANGULATE")
    door.keyframe_insert("scale", frame=9)
    bpy.context.scene.cage.variations = 2
    bpy.ops.cage.variations()
    chosen = variations(bpy.context)[1]
    work_on(find.parts(chosen)["left"])
    find.parts(chosen)["right"].keyframe_insert("hide_render", frame=4)
    select(chosen)
    bpy.ops.cage.keep_variation()
    assert_worked_on(door)
    assert "Mine" in door.modifiers and curves.of(door).find("scale")
    assert curves.of(find.parts(root)["right"]).find("hide_render")


def test_a_renamed_material_is_the_users(make):
    door = find.parts(make(CABINET))["left"]
    material = slot(door, "front").material
    material.name = "M_Door"
    for step in (bpy.ops.cage.generate, lambda: bpy.ops.cage.restyle(style="steel")):
        step()
        assert slot(door, "front").material == material


def test_a_locked_door_goes_along_with_a_new_size(make):
    root, graph = make(CABINET), bpy.context.scene.cage
    door = find.parts(root)["left"]
    door.cage.locked, design = True, find.asset_of(root).part("left").mesh
    before = world_box(door)
    graph.pins = json.dumps({"size": [1.5, 0.5, 1.32]})
    bpy.ops.cage.generate()
    assert np.ptp(world_box(root), axis=0) == pytest.approx([1.5, 0.5, 1.32], abs=1e-3)
    assert world_box(door) == pytest.approx(before * [1.5, 1, 1.2], abs=2e-3)
    assert find.asset_of(root).part("left").mesh == design


@pytest.mark.parametrize("meanwhile", ["nothing", "re-roll"])
def test_a_door_that_is_taken_back_has_its_handle_again(make, meanwhile):
    other = make(CABINET)
    root = make(CABINET)
    root.location.x = 2
    knob = find.parts(root)["knob"]
    knob.location.z -= 0.1
    before = world_box(knob)
    select(find.parts(root)["left"], find.parts(other)["left"])
    bpy.ops.object.delete()
    select(root)
    if meanwhile == "re-roll":
        bpy.ops.cage.generate(reroll=True)
    bpy.ops.cage.clear_edit(part="left", kind="DELETED")
    assert knob.parent == find.parts(root)["left"] and edits_of(root).listed() == [("knob", "MOVED")]
    assert edits_of(root).moved["knob"].translation[:] == pytest.approx((0, 0, -0.1), abs=1e-5)
    assert meanwhile == "re-roll" or world_box(knob) == pytest.approx(before, abs=1e-5)
