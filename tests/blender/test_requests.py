import math

import bpy
import pytest
from mathutils import Matrix
from scenes import attach, block, select, world_box

from cage import from_json, read_asset
from cage.catalog.presets import PRESETS
from cage_blender.backend import child
from cage_blender.blockout.lines import pin_lines
from cage_blender.blockout.operator import suggested_label
from cage_blender.generate import live
from cage_blender.rig import find
from requests_for_tests import ALL_JOINTS_JSON, EXAMPLES


def listed():
    return [(part.name, part.parent, part.depth) for part in bpy.context.scene.cage.parts]


def test_editing_the_graph(preferences):
    graph = bpy.context.scene.cage
    for label in ("door", "handle", "drawer"):
        bpy.ops.cage.add_part(label=label)
    graph.active = 1
    bpy.ops.cage.duplicate_part()
    graph.parts["door"].title = "drawer"
    graph.active = graph.parts.find("handle_2")
    bpy.ops.cage.set_parent(parent="drawer")
    assert listed() == [
        ("body", "", 0),
        ("drawer_2", "body", 1),
        ("handle", "drawer_2", 2),
        ("drawer", "body", 1),
        ("handle_2", "drawer", 2),
        ("door_2", "body", 1),
    ]
    graph.active = 1
    with pytest.raises(RuntimeError, match="cannot be the parent"):
        bpy.ops.cage.set_parent(parent="handle")
    bpy.ops.cage.remove_part()
    assert [name for name, _, _ in listed()] == ["body", "drawer", "handle_2", "door_2"]


def test_a_loaded_request_is_saved_as_it_was(preferences, write, tmp_path):
    for path in (write(ALL_JOINTS_JSON), *EXAMPLES.glob("*.json")):
        bpy.ops.cage.load_request(filepath=str(path))
        bpy.ops.cage.save_request(filepath=str(tmp_path / "saved.json"))
        assert read_asset(tmp_path / "saved.json") == read_asset(path)


def test_a_request_gives_the_apis_asset_whatever_the_order_of_its_parts(make, generator):
    document = ALL_JOINTS_JSON | {"parts": ALL_JOINTS_JSON["parts"][::-1]}
    made = {part.name: part for part in find.asset_of(make(document, 2)).parts}
    assert made == {part.name: part for part in generator.generate(from_json(document), 2).asset.parts}


def test_every_preset_generates_and_every_style_is_offered(make):
    for name in PRESETS:
        assert len(find.parts(make(name))) == len(bpy.context.scene.cage.parts)


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Door.L", "door"),
        ("drawer_02", "drawer"),
        ("DoorHandle", "handle"),
        ("Outdoor cabinet", "AUTO"),
        ("WHEELS", "wheel"),
    ],
)
def test_names_suggest_labels(name, label):
    assert suggested_label(name) == label


def blockout():
    body = block("Cabinet", (-0.45, -0.25, 0), (0.45, 0.25, 0.9))
    door = block("Door.L", (-0.45, -0.27, 0.1), (0.0, -0.25, 0.7), body)
    drawer = block("drawer_02", (-0.45, -0.27, 0.71), (0.45, 0.2, 0.9), body)
    bpy.ops.object.empty_add(type="SINGLE_ARROW", location=(0, -0.27, 0.3))
    return body, door, drawer, attach(bpy.context.object, door)


@pytest.mark.parametrize("case", ["plain", "turned", "mirrored", "applied", "centimetres"])
def test_the_result_lands_on_the_blockout(preferences, case):
    body, door, drawer, arrow = objects = blockout()
    bpy.context.view_layer.update()
    if case == "mirrored":
        body.scale.x *= -1
    elif case != "plain":
        body.matrix_world = (
            Matrix.Translation((3, -2, 1))
            @ Matrix.Rotation(math.radians(110), 4, "Z")
            @ Matrix.Scale(100 if case == "centimetres" else 1, 4)
            @ body.matrix_world
        )
    bpy.context.scene.unit_settings.scale_length = 0.01 if case == "centimetres" else 1
    select(*objects)
    if case == "applied":
        select(body)
        bpy.ops.object.transform_apply()
        select(*objects)
    before = [(obj.name, obj.matrix_world.copy(), obj.parent) for obj in objects]
    bpy.ops.cage.from_selection()
    bpy.ops.cage.generate()
    root, slack = bpy.context.scene.cage.target, 0.006 / bpy.context.scene.unit_settings.scale_length
    asset, made = find.asset_of(root), find.parts(root)
    assert asset.size == pytest.approx((0.9, 0.5, 0.9), abs=1e-4) and asset.part("Door.L").box.min[1] == pytest.approx(
        -0.27, abs=1e-4
    )
    assert world_box(made["Door.L"]) == pytest.approx(world_box(door), abs=slack)
    assert made["Door.L"].matrix_world.translation[:] == pytest.approx(
        arrow.matrix_world.translation[:], abs=slack / 10
    )
    assert asset.part(drawer.name).joint.type == "prismatic" and not asset.made_from["conflicts"]
    assert [(obj.name, obj.matrix_world, obj.parent) for obj in objects] == before
    assert [len(pin_lines(bpy.context)[kind]) for kind in ("box", "axis", "swing")] == [3, 1, 2]


def test_pins_can_be_switched_off_and_modifiers_count(preferences):
    _, door, *_ = objects = blockout()
    door.modifiers.new("Twice", "ARRAY")
    select(*objects)
    bpy.ops.cage.from_selection()
    graph = bpy.context.scene.cage
    graph.parts["drawer_02"].use_box = graph.parts["Door.L"].use_axis = False
    bpy.ops.cage.generate()
    request = from_json(find.asset_of(graph.target).made_from["request"])
    assert (
        request.part("Door.L").box.max[0] == pytest.approx(0.45)
        and not request.part("drawer_02").box
        and not request.part("Door.L").joint.origin
    )


def test_one_box_pins_the_size_and_live_mode_follows_it(preferences):
    bpy.ops.cage.preset(name="Chest of Drawers")
    gap = block("Gap", (1, 2, 0), (1.6, 2.55, 0.87))
    select(gap)
    bpy.ops.cage.from_selection()
    graph = bpy.context.scene.cage
    graph.live = True
    for width in (0.6, 0.8):
        gap.scale.x = width
        while not graph.target or find.asset_of(graph.target).size[0] != width:
            assert live.tick()
        assert world_box(graph.target) == pytest.approx(world_box(gap), abs=1e-3)
    graph.live = False
    assert live.tick() is None and len(find.parts(graph.target)) == 9


def test_a_request_in_centimetres_and_a_giant_blockout_both_get_their_size(preferences, write):
    graph, parts = bpy.context.scene.cage, [{"name": "body"}, {"name": "door", "parent": "body", "label": "door"}]
    bpy.ops.cage.load_request(filepath=str(write({"units": "cm", "size": [60, 40, 90], "parts": parts})))
    bpy.ops.cage.generate()
    assert find.asset_of(graph.target).size == (0.6, 0.4, 0.9)
    bpy.ops.cage.load_request(filepath=str(write({"parts": parts})))
    select(block("Giant", (0, 0, 0), (60, 40, 90)))
    bpy.ops.cage.from_selection()
    bpy.ops.cage.generate()
    assert find.asset_of(graph.target).size == (60, 40, 90)


def test_a_killed_backend_restarts_and_errors_are_plain(make, preferences):
    make()
    child.current.process.kill()
    child.current.process.wait()
    assert make("Safe")
    count = len(bpy.data.objects)
    bpy.ops.cage.quick_counts(doors=32, drawers=0)
    with pytest.raises(RuntimeError, match="Asks for 65 parts"):
        bpy.ops.cage.generate()
    preferences.python = "python"
    with pytest.raises(RuntimeError, match="must be absolute"):
        bpy.ops.cage.generate()
    assert len(bpy.data.objects) == count
