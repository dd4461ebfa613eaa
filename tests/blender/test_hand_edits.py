"""Whatever the user changed on a rig outlives whatever generates it again."""

import shutil
from pathlib import Path

import bpy
import numpy as np
import pytest
from scenes import assert_painted, block, coordinates, edit_by_hand, paint, select, set_control, slot, world_box

from cage_blender.common import status
from cage_blender.generate import live
from cage_blender.generate.variations import variations
from cage_blender.rig import armature, find
from cage_blender.rig.edits import edits_of
from cage_blender.rig.read import read

STORED = Path(__file__).parents[1] / "stored"
LISTED = [
    ("door_1", "JOINT"),
    ("door_1_handle", "MOVED"),
    ("door_2", "DESIGN"),
    ("drawer_2", "DELETED"),
    ("drawer_2_handle", "DELETED"),
]


def meshes(root):
    return {name: obj.data.session_uid for name, obj in find.parts(root).items()}


def kept():
    return [data for data in bpy.data.meshes if data.use_fake_user]


def reroll(_root=None):
    bpy.ops.cage.generate(reroll=True)


def lock(root):
    find.parts(root)["drawer_1"].cage.locked = True
    reroll()


def swap_part(root):
    select(find.parts(root)["drawer_1"])
    bpy.ops.cage.swap_mesh(design="raised")


def keep_variation(_root):
    bpy.context.scene.cage.variations = 2
    bpy.ops.cage.variations()
    select(variations(bpy.context)[1])
    bpy.ops.cage.keep_variation()


def go_live(root, done=None):
    graph = bpy.context.scene.cage
    graph.live, graph.seed, before = True, graph.seed + (done is None), find.asset_of(root)
    while not (done() if done else find.asset_of(root) != before):
        assert live.tick() and not status.is_error
    graph.live = False
    live.tick()


STEPS = {
    "generate": lambda _: bpy.ops.cage.generate(),
    "reroll": reroll,
    "lock": lock,
    "swap part": swap_part,
    "swap style": lambda _: bpy.ops.cage.restyle(style="classic"),
    "keep variation": keep_variation,
    "live": go_live,
}


def assert_edited(root, handle_at, more=()):
    asset, parts = find.asset_of(root), find.parts(root)
    assert edits_of(root).listed() == sorted([*LISTED, *more]) and len(bpy.data.objects) == 7
    assert asset.part("door_2").mesh == "builtin:glazed" and slot(parts["door_1"], "front").material.name == "A copy"
    bpy.context.view_layer.update()
    assert parts["door_1_handle"].matrix_world.translation[:] == pytest.approx(handle_at, abs=1e-5)
    assert_painted(parts["drawer_1"])
    set_control(root, "open", 1)
    assert parts["door_1"].rotation_axis_angle[0] == pytest.approx(np.radians(40))
    set_control(root, "open", 0)


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("source", ["new", "rig_1_edited.blend", "rig_2.blend"])
def test_hand_edits_outlive(make, tmp_path, source, step):
    if source == "new":
        edit_by_hand(make())
    else:
        bpy.ops.wm.open_mainfile(filepath=shutil.copy(STORED / source, tmp_path))
    root = bpy.context.scene.cage.target
    handle_at, before = find.parts(root)["door_1_handle"].matrix_world.translation[:], find.asset_of(root)
    more = [("drawer_1", "DESIGN")] * (step == "swap part")
    STEPS[step](root)
    assert_edited(root, handle_at, more)
    assert (find.asset_of(root).parts == before.parts) == (step == "generate") and root["cage_format"] == 2
    reroll()
    assert_edited(root, handle_at, more)
    copies = [data.name for data in kept() if data.name.endswith("(first release)")]
    assert [data.name for data in kept() if data.name not in copies] == ["drawer_1 (edited)"] * (step != "lock")
    assert ("body (first release)" in copies) == (source == "rig_1_edited.blend")


def test_a_format_1_rig_is_left_alone_and_what_was_not_edited_is_still_generated(preferences, tmp_path):
    bpy.ops.wm.open_mainfile(filepath=shutil.copy(STORED / "rig_1_edited.blend", tmp_path))
    root = bpy.context.scene.cage.target
    before, materials = meshes(root), set(bpy.data.materials)
    bpy.ops.cage.generate()
    assert meshes(root) == before and set(bpy.data.materials) == materials
    body = slot(root, "body").material
    bpy.ops.cage.restyle(style="classic")
    assert find.asset_of(root).part("door_1").mesh == "builtin:raised"
    bpy.ops.cage.restyle(style="steel")
    assert slot(root, "body").material != body


@pytest.mark.parametrize("preset", ["Cabinet", "Oven", "Table Trolley", "Washing Machine", "Safe"])
def test_a_format_1_rig_without_edits_has_none(make, preset):
    root = make(preset)
    del root["cage_record"]
    assert not edits_of(root).listed()


def test_a_part_whose_layout_is_unchanged_is_left_wholly_alone(make):
    root = make()
    parts = find.parts(root)
    root.data.vertices[0].co.x += 0.01
    parts["door_2"].data.vertices[0].co.x += 0.01
    parts["door_2"].animation_data.drivers[0].driver.expression = "0.25"
    parts["door_2_handle"].rotation_axis_angle = (1, 0, 1, 0)
    select(parts["door_1"])
    bpy.ops.cage.edit_joint(origin=world_box(parts["door_1"])[1])
    before = meshes(root)
    swap_part(root)
    bpy.ops.cage.generate()
    changed = {name for name, data in meshes(root).items() if data != before[name]}
    assert "drawer_1" in changed and changed <= {"drawer_1", "drawer_1_handle", "door_1"} and not kept()
    assert parts["door_2"].animation_data.drivers[0].driver.expression == "0.25"
    assert parts["door_2_handle"].rotation_axis_angle[:] == (1, 0, 1, 0)


def test_a_rebuilt_mesh_is_kept_and_named_and_an_unedited_one_is_not(make):
    root = make()
    door = find.parts(root)["door_1"]
    select(door)
    for mode in ("EDIT", "OBJECT"):
        bpy.ops.object.mode_set(mode=mode)
    reroll()
    assert not kept() and not status.message
    paint(door)
    door.data.vertices[0].co.x += 0.001
    old = coordinates(door.data.vertices)
    bpy.ops.cage.swap_mesh(design="fluted")
    assert_painted(door)
    assert np.array_equal(coordinates(kept()[0].vertices), old) and len(door.data.vertices) != len(old)
    assert "Rebuilt door_1" in status.message and "door_1 (edited)" in status.message
    bpy.ops.cage.reset_mesh()
    assert not door.data.shape_keys and not door.vertex_groups and "Sticker" not in door.data.materials


def test_copied_edited_and_object_linked_materials_are_the_users(make):
    root = make()
    parts = find.parts(root)
    generated = slot(parts["door_1"], "front").material
    copy = slot(parts["door_1"], "front").material = generated.copy()
    copy.name = "A copy"
    linked = slot(parts["door_2"], "front")
    linked.link = "OBJECT"
    linked.material = bpy.data.materials.new("Linked")
    metal = slot(parts["door_1_handle"], "handle").material
    metal.node_tree.nodes["Principled BSDF"].inputs["Roughness"].default_value = 0.987
    bpy.ops.cage.generate(new=True)
    assert slot(find.parts(bpy.context.scene.cage.target)["door_1"], "front").material == generated
    select(root)
    for style in ("steel", "classic", "glazed"):
        bpy.ops.cage.restyle(style=style)
        found = [slot(parts[name], "front").material.name for name in ("door_1", "door_2", "drawer_1")]
        assert found[:2] == ["A copy", "Linked"] and slot(parts["door_1_handle"], "handle").material == metal
        assert style != "steel" or found[2] != generated.name


def test_a_shared_mesh_is_not_changed_under_its_other_user(make):
    root = make()
    door = find.parts(root)["door_1"]
    door.cage.locked = True
    other = bpy.data.objects.new("other", door.data)
    before = other.data.materials[:]
    bpy.ops.cage.restyle(style="steel")
    assert other.data.materials[:] == before != door.data.materials[:]


def test_each_hand_edit_can_be_taken_back(make):
    root = make()
    before, places = find.asset_of(root), {name: world_box(obj) for name, obj in find.parts(root).items()}
    edit_by_hand(root)
    for part, kind in (*LISTED[:3], LISTED[4]):
        bpy.ops.cage.clear_edit(part=part, kind=kind)
    asset = find.asset_of(root)
    assert not edits_of(root).listed() and asset.part("door_2").mesh == before.part("door_2").mesh
    assert abs(sum(asset.part("door_1").joint.range)) >= 90
    for name, box in places.items():
        assert world_box(find.parts(root)[name]) == pytest.approx(box, abs=1e-4)
    with pytest.raises(RuntimeError, match="no such hand edit"):
        bpy.ops.cage.clear_edit(part="door_1", kind="JOINT")
    bpy.ops.cage.edit_asset()
    assert all(part.pins == "{}" for part in bpy.context.scene.cage.parts)


def test_hand_edits_go_along_when_the_size_box_is_dragged(make):
    graph = bpy.context.scene.cage
    graph.size_object = gap = block("Gap", (1, 2, 0), (1.8, 2.5, 0.9))
    root = make()
    edit_by_hand(root)
    gap.scale = (1.2, 0.4, 0.9)
    go_live(root, lambda: find.asset_of(root).size == (1.2, 0.4, 0.9))
    parts = find.parts(root)
    door, handle = world_box(parts["door_1"]), world_box(parts["door_1_handle"])
    assert world_box(root) == pytest.approx(world_box(gap), abs=1e-3) and edits_of(root).listed() == LISTED
    assert (door[0, ::2] < handle[0, ::2]).all() and (handle[1, ::2] < door[1, ::2]).all()
    assert handle[1, 1] == pytest.approx(door[0, 1], abs=0.01) and "conflict" not in status.message


@pytest.mark.parametrize(
    "parts", [[], [{"name": "b"}, {"name": "d", "parent": "b", "label": "drawer", "count": [2, 7]}]]
)
def test_a_drawn_graph_stays_while_it_has_hand_edits(make, parts):
    root = make({"category": "StorageFurniture", "parts": parts})
    bpy.data.objects.remove(next(obj for obj in find.members(root) if not obj.children))
    names = find.parts(root).keys()
    for _ in range(3):
        reroll()
        assert find.parts(root).keys() == names


def test_work_on_a_variation_is_kept_with_it(make):
    root = make()
    bpy.ops.cage.variations()
    chosen = variations(bpy.context)[2]
    edit_by_hand(chosen)
    cup = block("cup", (0, 0, 0), (0.1, 0.1, 0.1), find.parts(chosen)["drawer_1"])
    handle_at = find.parts(chosen)["door_1_handle"].matrix_world.translation - chosen.location
    select(chosen)
    bpy.ops.cage.keep_variation()
    assert cup.parent == find.parts(root)["drawer_1"]
    bpy.data.objects.remove(cup)
    assert_edited(root, handle_at[:])


def test_a_moved_handle_is_where_it_was_put_in_the_skin_and_for_simulators(make):
    root = make()
    handle = find.parts(root)["door_1_handle"]
    handle.location.y -= 0.3
    root.cage.armature = True
    box = read(root).asset.part("door_1_handle").box
    assert world_box(armature.of_type(root, "MESH"))[0, 1] == pytest.approx(world_box(handle)[0, 1], abs=1e-5)
    assert box.min[1] == pytest.approx(world_box(handle)[0, 1], abs=2e-3)


def test_work_on_the_users_own_handle_stays(make):
    root = make()
    root.cage.handle_object = block("pull", (3, 0, 0), (3.2, 0.03, 0.01))
    handle = find.parts(root)["drawer_1_handle"]
    handle.data.uv_layers.new(name="Mine")
    data = handle.data.session_uid
    bpy.ops.cage.restyle(style="classic")
    assert handle.data.session_uid == data
    reroll()
    assert "Mine" in handle.data.uv_layers and len(handle.data.vertices) == 8


def test_the_skin_outlives_a_change_of_material_and_its_layers_a_rebuild(make):
    root = make()
    root.cage.armature = True
    rig, skin = (armature.of_type(root, kind) for kind in ("ARMATURE", "MESH"))
    skin.data.uv_layers.new(name="Atlas")
    data = skin.data.session_uid

    def faces(obj, material):
        return sum(obj.data.materials[face.material_index] == material for face in obj.data.polygons)

    root.cage.front = mine = bpy.data.materials.new("mine")
    assert faces(skin, mine) == sum(faces(obj, mine) for obj in find.parts(root).values()) > 0
    bpy.ops.cage.generate()
    root.cage.front = None
    assert skin.data.session_uid == data and "mine" not in skin.data.materials
    rig.hide_set(True)
    rig.hide_viewport = True
    reroll()
    assert rig.hide_get() and rig.hide_viewport
    assert armature.objects(root) == [rig, skin] and "Atlas" in skin.data.uv_layers and len(kept()) == 1
    bpy.ops.cage.quick_counts(doors=1, drawers=0)
    bpy.ops.cage.generate()
    assert set(rig.data.bones.keys()) == set(skin.vertex_groups.keys()) == {"body", "door", "door_handle"}
