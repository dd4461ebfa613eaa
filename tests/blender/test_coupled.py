"""Joints that follow others, in Blender."""

import math

import bpy
import pytest
from scenes import select, set_control

from cage import read_asset
from cage_blender.rig import find

REQUEST = {
    "category": "StorageFurniture",
    "size": [0.9, 0.5, 0.9],
    "parts": [
        {"name": "body"},
        {"name": "lead", "parent": "body", "label": "door", "joint": {"type": "revolute", "range": [0, 90]}},
        {"name": "other", "parent": "body", "label": "door", "joint": {"follows": {"part": "lead", "ratio": -0.5}}},
    ],
}


def angles(root):
    bpy.context.view_layer.update()
    return [math.degrees(find.parts(root)[name].rotation_axis_angle[0]) for name in ("lead", "other")]


def test_a_follower_has_no_control_and_moves_with_its_leader(make):
    root = make(REQUEST)
    objects = find.parts(root)
    assert "joint" not in objects["other"]
    assert all(curve.driver.is_simple_expression for curve in objects["other"].animation_data.drivers)
    set_control(objects["lead"], "joint", 40)
    assert angles(root) == pytest.approx([40, -20], abs=1e-3)
    set_control(root, "open", 1)
    assert angles(root) == pytest.approx([90, -45], abs=1e-3)
    bpy.ops.cage.animate(order="SEQUENCE")
    bpy.context.scene.frame_set(125)
    assert angles(root) == pytest.approx([90, -45], abs=1e-3) and not objects["other"].animation_data.action


def test_an_edited_range_carries_over_and_survives_generating(make, tmp_path):
    root = make(REQUEST)
    set_control(root, "open", 1)
    for name, limit, expected in (("lead", 80, [80, -40]), ("other", -60, [80, -60])):
        select(find.parts(root)[name])
        bpy.ops.cage.edit_joint(limit=limit)
        assert angles(root) == pytest.approx(expected, abs=1e-3)
    assert bpy.ops.cage.generate(reroll=True) == {"FINISHED"} and angles(root) == pytest.approx([80, -60], abs=1e-3)
    bpy.ops.cage.export(filepath=str(tmp_path / "out.json"))
    assert read_asset(tmp_path / "out.json").part("other").joint.follows.ratio == pytest.approx(-0.75)


@pytest.mark.parametrize("change", ["delete", "fix"])
def test_a_follower_whose_leader_stops_gets_its_own_control(make, tmp_path, change):
    root = make(REQUEST)
    select(find.parts(root)["lead"])
    bpy.ops.object.delete() if change == "delete" else bpy.ops.cage.edit_joint(type="fixed")
    select(root)
    assert bpy.ops.cage.generate() == {"FINISHED"} and "joint" in find.parts(root)["other"]
    bpy.ops.cage.export(filepath=str(tmp_path / "out.json"))
    assert read_asset(tmp_path / "out.json").part("other").joint.follows is None


def test_renaming_or_removing_the_leader_in_the_graph_keeps_the_request_whole(make):
    make(REQUEST)
    graph = bpy.context.scene.cage
    graph.parts["lead"].title = "first"
    bpy.ops.cage.generate()
    assert find.asset_of(graph.target).part("other").joint.follows.part == "first"
    graph.active = graph.parts.find("first")
    bpy.ops.cage.remove_part()
    bpy.ops.cage.generate()
    assert find.asset_of(graph.target).part("other").joint.follows is None
