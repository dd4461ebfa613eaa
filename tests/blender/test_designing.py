"""The whole workflow on pieces that are asked for by kind, fronts and construction."""

import math

import bpy
import numpy as np
import pytest
from scenes import EXAMPLE, block, design_example, select, set_control, world_box

from cage import from_json, read_asset
from cage.asset.types import NONE
from cage.catalog.kinds import KINDS, generated_kinds
from cage_blender.common import status
from cage_blender.generate.variations import variations
from cage_blender.rig import find
from cage_blender.rig.edits import edits_of

SIDEBOARD = {"kind": "sideboard", "size": [1.5, 0.45, 0.8], "fronts": "door:left (drawer / drawer) door:right"}
FOLDING = {"kind": "wardrobe", "size": [1.4, 0.6, 2.1], "fronts": "door:folding door:right"}


def generate(**settings):
    assert bpy.ops.cage.generate(**settings) == {"FINISHED"}
    asset = find.asset_of(bpy.context.scene.cage.target)
    assert not asset.made_from["conflicts"]
    return asset


def rows(asset):
    """How many drawers begin at each height, from the top."""
    heights = [round(part.box.max[2], 2) for part in asset.parts if part.label == "drawer"]
    return [heights.count(height) for height in sorted(set(heights), reverse=True)]


def is_hinged_left(asset, name):
    door = asset.part(name)
    return door.joint.origin[0] < (door.box.min[0] + door.box.max[0]) / 2


def handles(asset):
    return {part.mesh for part in asset.parts if part.label == "handle"}


def test_the_example_from_the_panel_is_the_apis_and_is_exported(preferences, generator, tmp_path):
    graph = bpy.context.scene.cage
    design_example(graph)
    asset = generate(seed=3)
    assert asset.parts == generator.generate(from_json(EXAMPLE), 3).asset.parts
    assert (rows(asset), handles(asset), graph.target.name) == ([4, 2, 2], {"builtin:knob"}, "ChestOfDrawers")
    for name in ("out.json", "out.urdf", "out.glb"):
        assert bpy.ops.cage.export(filepath=str(tmp_path / name)) == {"FINISHED"}
    exported = read_asset(tmp_path / "out.json")
    assert (exported.kind, exported.fronts, exported.construction) == (asset.kind, asset.fronts, asset.construction)


def test_an_export_states_only_what_still_holds(make, tmp_path):
    root = make(SIDEBOARD)
    bpy.data.batch_remove([find.parts(root)[name] for name in ("door_1", "door_1_handle")])
    root.scale = 2, 2, 2
    bpy.context.view_layer.update()
    bpy.ops.cage.export(filepath=str(tmp_path / "out.json"))
    exported = read_asset(tmp_path / "out.json")
    assert (exported.kind, exported.fronts, exported.construction.board) == ("sideboard", None, None)


def test_an_asset_gives_its_settings_back_to_the_panel(make):
    root, graph = make(EXAMPLE), bpy.context.scene.cage
    graph.furniture.kind = "bookcase"
    generate(new=True)
    select(root)
    bpy.ops.cage.edit_asset()
    assert (graph.furniture.kind, graph.fronts.rows, graph.construction.handle) == ("chest_of_drawers", 3, "knob")
    assert not graph.parts and not graph.construction.use_gap


@pytest.mark.parametrize("kind", generated_kinds())
def test_every_kind_keeps_a_lock_through_the_workflow(make, tmp_path, kind):
    root = make({"kind": kind})
    first = find.asset_of(root)
    assert first.kind == kind
    held = next((part for part in first.parts if part.joint.type != "fixed"), first.parts[-1])
    find.parts(root)[held.name].cage.locked = True
    assert generate().parts == first.parts
    again = generate(reroll=True)
    assert (again.kind, again.part(held.name).box, again.part(held.name).joint) == (kind, held.box, held.joint)
    assert bpy.ops.cage.restyle(style=KINDS[kind].styles[-1]) == bpy.ops.cage.animate() == {"FINISHED"}
    driven = [obj.animation_data for obj in root.children_recursive if obj.animation_data]
    assert all(curve.driver.is_simple_expression for animation in driven for curve in animation.drivers)
    bpy.ops.cage.export(filepath=str(tmp_path / "out.json"))
    assert [part.joint for part in read_asset(tmp_path / "out.json").parts] == [part.joint for part in again.parts]


def test_a_kept_variation_has_the_fronts_and_the_hand_edits(make):
    root, graph = make(SIDEBOARD), bpy.context.scene.cage
    find.parts(root)["door_1_handle"].location.z -= 0.05
    before, graph.variations = world_box(find.parts(root)["door_1_handle"])[:, ::2].mean(0), 2
    bpy.ops.cage.variations()
    select(variations(bpy.context)[0])
    bpy.ops.cage.keep_variation()
    asset = find.asset_of(root)
    assert rows(asset) == [1, 1] and is_hinged_left(asset, "door_1") and not is_hinged_left(asset, "door_2")
    assert world_box(find.parts(root)["door_1_handle"])[:, ::2].mean(0) == pytest.approx(before, abs=1e-4)


def test_a_lock_holds_until_its_cell_changes(make):
    root, graph = make(SIDEBOARD), bpy.context.scene.cage
    first = find.asset_of(root)
    find.parts(root)["door_1"].cage.locked = True
    graph.fronts.active, graph.fronts.word = 1, "open"
    asset = generate(reroll=True)
    assert asset.part("door_1").box == first.part("door_1").box and rows(asset) == [1]
    assert (asset.construction.fronts, handles(asset)) == (first.construction.fronts, handles(first))
    graph.fronts.active, graph.fronts.way = 0, "right"
    assert not is_hinged_left(generate(), "door_1") and "locked or edited on door_1" in status.message


def test_an_edited_joint_wins_over_its_cell_until_it_is_taken_back(make):
    root = make(SIDEBOARD)
    door = find.asset_of(root).part("door_1")
    select(find.parts(root)["door_1"])
    bpy.ops.cage.edit_joint(direction=(1, 0, 0), origin=door.box.min, limit=80)
    assert generate(reroll=True).part("door_1").joint.direction == (1, 0, 0)
    bpy.ops.cage.clear_edit(part="door_1", kind="JOINT")
    assert find.asset_of(root).part("door_1").joint.direction[0] == 0 and is_hinged_left(generate(), "door_1")


@pytest.mark.parametrize("request_", [SIDEBOARD, {"kind": "chest_of_drawers"}])
def test_a_new_construction_reaches_an_edited_rig(make, request_):
    root = make(request_ | {"construction": {"fronts": "overlay", "handle": "bar"}})
    made = bpy.context.scene.cage.construction
    next(obj for name, obj in find.parts(root).items() if "handle" in name).location.x += 0.01
    made.handle, made.fronts = "knob", "inset"
    asset = generate()
    assert handles(asset) == {"builtin:knob"}
    assert min(part.box.min[1] for part in asset.parts if part.label == "drawer") >= asset.root.box.min[1] - 1e-4
    made.handle, made.support = NONE, "casters"
    asset = generate()
    assert not handles(asset) and sum(part.label == "wheel" for part in asset.parts) == 4


def test_an_appliance_keeps_its_controls_beside_a_locked_door(make):
    root = make({"kind": "oven", "fronts": "door / drawer"})
    find.parts(root)["door"].cage.locked = True
    names = find.parts(root).keys()
    assert len(names) > 5 and {part.name for part in generate(reroll=True).parts} == names


def test_another_kind_is_another_piece(make):
    root, graph = make({"kind": "nightstand"}), bpy.context.scene.cage
    root.children[0].cage.locked = True
    graph.furniture.kind = "wardrobe"
    assert generate().size[2] > 1.7 and root.name == "Wardrobe"
    root.name, graph.furniture.kind = "Mine", "desk"
    assert generate().kind == "desk" and root.name == "Mine"


def test_restyling_keeps_what_was_chosen_and_chooses_the_rest_again(make):
    root = make(EXAMPLE | {"materials": {"top": "marble"}})
    bpy.ops.cage.restyle(style="modern")
    asset = find.asset_of(root)
    assert (handles(asset), asset.materials["top"], asset.construction.support) == ({"builtin:knob"}, "marble", "legs")
    root = make(SIDEBOARD | {"style": "modern"})
    before = find.asset_of(root)
    bpy.ops.cage.restyle(style="classic")
    asset = find.asset_of(root)
    assert asset.construction.handle != before.construction.handle and handles(asset) != handles(before)


def test_finishes_reach_the_meshes(make):
    root, finishes = make(SIDEBOARD), bpy.context.scene.cage.finishes
    finishes.front_colour, finishes.body = (1, 0, 0), "walnut"
    generate()
    assert (1, 0, 0, 1) in [slot.material.diffuse_color[:] for slot in find.parts(root)["door_1"].material_slots]
    assert any("walnut" in slot.material.name for slot in root.material_slots)


def test_fronts_fill_a_box(preferences):
    design_example(graph := bpy.context.scene.cage)
    select(gap := block("Gap", (1, 2, 0), (2.4, 2.5, 0.9)))
    bpy.ops.cage.from_selection()
    assert rows(generate()) == [4, 2, 2] and world_box(graph.target) == pytest.approx(world_box(gap), abs=1e-3)


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_listed_door_turns_on_its_chosen_side(preferences, side):
    bpy.ops.cage.add_part(label="door")
    bpy.context.scene.cage.parts["door"].hinge = side
    assert [is_hinged_left(generate(seed=seed), "door") for seed in range(3)] == [side == "left"] * 3


def test_listing_the_parts_and_renaming_a_named_cell_keep_the_objects(make):
    root, graph = make(SIDEBOARD), bpy.context.scene.cage
    objects = find.parts(root)
    objects["drawer_1_handle"].location.x += 0.05
    bpy.ops.cage.list_parts()
    assert set(graph.parts.keys()) == objects.keys()
    bpy.ops.cage.assign_cell(part="door_1")
    generate()
    objects["door_1"].cage.locked = True
    graph.parts["door_1"].title = "pantry"
    assert generate(reroll=True).fronts.startswith("pantry:left") and find.parts(root)["pantry"] == objects["door_1"]
    assert edits_of(root).listed() == [("drawer_1_handle", "MOVED")] and not status.message


def test_a_folding_door_has_one_control_and_is_locked_whole(make):
    root = make(FOLDING)
    objects, first = find.parts(root), find.asset_of(root)
    assert "joint" not in objects["door_1_leaf"]
    set_control(objects["door_1"], "joint", math.copysign(30, sum(first.part("door_1").joint.range)))
    turns = [objects[name].matrix_world.to_euler().z for name in ("door_1", "door_1_leaf")]
    assert np.degrees(np.abs(turns)) == pytest.approx([30, 30], abs=0.01) and sum(turns) == pytest.approx(0, abs=1e-4)
    objects["door_1_leaf"].cage.locked = True
    again = generate(reroll=True)
    assert all(again.part(part.name).box == part.box for part in first.parts if part.name.startswith("door_1"))


@pytest.mark.parametrize(("kind", "label"), [("trash_can", "pedal"), ("door", "latch")])
def test_coupled_parts_move_together_after_a_reroll(make, generator, kind, label):
    layouts = generator.layouts(from_json({"kind": kind}), range(16))
    root = make({"kind": kind}, next(k for k, made in enumerate(layouts) if label in [p.label for p in made.parts]))
    root.children[0].cage.locked = True
    asset, objects = generate(reroll=True), find.parts(root)
    follower = next(part for part in asset.parts if part.joint.follows)
    leader, closed = asset.leader(follower)[0], objects[follower.name].matrix_basis.copy()
    set_control(objects[leader.name], "joint", sum(leader.joint.range))
    assert "joint" not in objects[follower.name] and objects[follower.name].matrix_basis != closed


def test_the_wardrobe_preset_is_a_wardrobe(make):
    assert all(find.asset_of(make("Wardrobe", seed)).size[2] > 1.7 for seed in range(4))
    assert bpy.context.scene.cage.furniture.kind == "wardrobe"
