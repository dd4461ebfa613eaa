"""Set Origin and Apply Transform move nothing, now or later, and break no joint."""

import shutil
from pathlib import Path

import bpy
import numpy as np
import pytest
from mathutils import Matrix
from scenes import assert_painted, block, paint, select, set_control, world_box

from cage.asset.mesh import extent_of
from cage_blender.generate.variations import variations
from cage_blender.rig import armature, find
from cage_blender.rig.edits import edits_of
from cage_blender.rig.read import read

STORED = Path(__file__).parents[1] / "stored"
CURSOR = (-0.4, 0.3, 0.1)


def set_origin(*objects):
    select(*objects)
    bpy.context.scene.cursor.location = CURSOR
    bpy.ops.object.origin_set(type="ORIGIN_CURSOR")


def apply(*objects, **channels):
    select(*objects)
    bpy.ops.object.transform_apply(**channels)


def boxes(root):
    """Of all that is on the rig, closed and partly open."""
    found, was = [], root["open"]
    for amount in (0, 0.6):
        set_control(root, "open", amount)
        found += [world_box(obj) for obj in sorted(find.members(root), key=lambda o: o.name) if obj.type == "MESH"]
    set_control(root, "open", was)
    return np.array(found)


def placed(make, scale=(1.5, 1.5, 1.5)):
    """A cabinet that is moved, turned and scaled, with a hook on a door and a handle moved by hand."""
    root = make()
    parts = find.parts(root)
    block("hook", (0, -0.4, 0.2), (0.05, -0.3, 0.3), parts["door_1"])
    parts["door_1_handle"].location.z -= 0.05
    parts["drawer_1_handle"].scale.x = 1.5
    root.location, root.rotation_euler.z, root.scale = (2, 1, 0), 0.5, scale
    return root


def shading(obj):
    """Whether the faces point outward, and how well the normals agree with them."""
    data, turn = obj.data, obj.matrix_world.to_3x3().inverted().transposed()
    pairs = [(data.corner_normals[face.loop_start].vector, face.normal) for face in data.polygons]
    agreement = np.mean([(turn @ ours).normalized() @ (turn @ flat).normalized() for ours, flat in pairs])
    return np.sign(sum(face.center @ face.normal * face.area for face in data.polygons)), agreement


CHANGES = {
    "root's origin": lambda parts: set_origin(parts["body"]),
    "every origin": lambda parts: set_origin(*parts.values()),
    "door's origin": lambda parts: set_origin(parts["door_1"]),
    "drawer's origin": lambda parts: set_origin(parts["drawer_1"]),
    "handle's origin": lambda parts: set_origin(parts["door_1_handle"]),
    "apply root": lambda parts: apply(parts["body"]),
    "apply all": lambda parts: apply(*find.members(parts["body"])),
    "apply all but location": lambda parts: apply(*parts.values(), location=False),
    "apply handle": lambda parts: apply(parts["door_1_handle"]),
    "apply handle's scale": lambda parts: apply(parts["drawer_1_handle"], location=False, rotation=False),
}


def assert_harmless(root, change):
    """The rig goes through the same steps as a copy of it does that is spared the change."""
    select(*find.members(root))
    bpy.ops.object.duplicate()
    spared, edits = find.root_of(bpy.context.object), edits_of(root).listed()
    CHANGES[change](find.parts(root))
    origin = root.matrix_basis.copy()
    for step in (
        bpy.ops.cage.generate,
        lambda: bpy.ops.cage.restyle(style="classic"),
        lambda: bpy.ops.cage.generate(seed=3),
    ):
        for rig in (spared, root):
            select(rig)
            step()
        assert boxes(root) == pytest.approx(boxes(spared), abs=2e-4)
        assert root.matrix_basis == origin and edits_of(root).listed() == edits
        for name, obj in find.parts(root).items():
            assert shading(obj) == pytest.approx(shading(find.parts(spared)[name]), abs=0.05)
    assert not any(data.use_fake_user for data in bpy.data.meshes)
    return spared


@pytest.mark.parametrize("change", CHANGES)
def test_nothing_moves(make, change):
    root = placed(make)
    spared = assert_harmless(root, change)
    ours, theirs = read(root), read(spared)
    for part in theirs.asset.parts:
        shapes = ours.shapes[part.name], theirs.shapes[part.name]
        assert extent_of(shapes[0].meshes) == pytest.approx(extent_of(shapes[1].meshes), abs=2e-4)
        assert ours.asset.part(part.name).joint.origin == pytest.approx(part.joint.origin, abs=2e-4)
        assert len(shapes[0].colliders) == len(shapes[1].colliders)


@pytest.mark.parametrize("change", ["root's origin", "every origin", "apply all"])
@pytest.mark.parametrize("case", ["open", "mirrored", "stretched", "armature", "own handle", "centimetres"])
def test_nothing_moves_on_any_rig(make, change, case):
    bpy.context.scene.unit_settings.scale_length = 0.01 if case == "centimetres" else 1
    root = placed(make, {"mirrored": (-1, 1, 1), "stretched": (1, 1, 1.4)}.get(case, (1, 1, 1)))
    root.cage.armature = case == "armature"
    if case == "own handle":
        root.cage.handle_object = block("pull", (3, 0, 0), (3.2, 0.03, 0.01))
    set_control(root, "open", 0.8 * (case == "open"))
    before = boxes(root)
    CHANGES[change](find.parts(root))
    select(root)
    bpy.ops.cage.generate()
    assert boxes(root) == pytest.approx(before, abs=2e-4 * root["cage_unit"])
    assert [name for name, _ in edits_of(root).listed()] == ["door_1_handle", "drawer_1_handle"]
    assert case != "armature" or world_box(armature.of_type(root, "MESH"))[1, 2] == pytest.approx(
        world_box(root)[1, 2], abs=1e-4
    )


@pytest.mark.parametrize("step", ["animate", "export"])
def test_animating_and_exporting_mend_the_hinges(make, tmp_path, step):
    root = make()
    before = boxes(root)
    set_origin(root)
    if step == "animate":
        bpy.ops.cage.animate()
        root.animation_data_clear()
    else:
        bpy.ops.cage.export(filepath=str(tmp_path / "a.glb"))
    assert boxes(root) == pytest.approx(before, abs=1e-4) and root.location[:] == pytest.approx(CURSOR)


def test_an_edited_mesh_keeps_its_place_and_paint_and_an_edit_is_no_move(make):
    root = make()
    parts = find.parts(root)
    paint(parts["door_1"])
    root.data.vertices[0].co.z += 0.002
    parts["door_2"].data.transform(Matrix.Translation((0.003, 0, 0)))
    before = boxes(root)
    set_origin(root, parts["door_1"])
    bpy.ops.cage.generate()
    assert boxes(root) == pytest.approx(before, abs=1e-4) and not edits_of(root).listed()
    select(parts["door_1"])
    bpy.ops.cage.swap_mesh(design="fluted")
    assert_painted(parts["door_1"])


@pytest.mark.parametrize("source", ["rig_1_edited.blend", "rig_2.blend"])
def test_a_stored_rig_is_mended_too(preferences, tmp_path, source):
    """Generate gives its unedited parts today's meshes, so it is compared with one whose origins were left alone."""
    bpy.ops.wm.open_mainfile(filepath=(path := shutil.copy(STORED / source, tmp_path)))
    bpy.ops.cage.generate()
    before = boxes(bpy.context.scene.cage.target)
    bpy.ops.wm.open_mainfile(filepath=path)
    root = bpy.context.scene.cage.target
    set_origin(*find.parts(root).values())
    bpy.ops.cage.generate()
    assert boxes(root) == pytest.approx(before, abs=1e-4) and root.location[:] == pytest.approx(CURSOR)


def test_a_handle_keeps_its_origin_until_it_gets_a_joint(make):
    root = make()
    handle = find.parts(root)["door_1_handle"]
    set_origin(handle)
    bpy.ops.cage.restyle(style="classic")
    before = world_box(handle)
    assert handle.matrix_world.translation[:] == pytest.approx(CURSOR, abs=0.02)
    bpy.ops.cage.edit_joint(type="revolute", direction=(0, 1, 0), origin=before[0], limit=90)
    assert world_box(handle) == pytest.approx(before, abs=1e-4)
    assert handle.matrix_world.translation[:] == pytest.approx(before[0], abs=1e-4)


def test_a_moved_drawer_stays_moved_when_the_roots_turn_is_applied(make):
    root = placed(make)
    find.parts(root)["drawer_1"].location.x += 0.05
    bpy.ops.cage.animate()
    root.animation_data_clear()
    before = boxes(root)
    apply(root)
    bpy.ops.cage.generate()
    assert boxes(root) == pytest.approx(before, abs=2e-4)


def test_a_variation_is_kept_in_the_frame_that_was_applied(make):
    root = placed(make, (1, 1, 1))
    apply(*find.members(root))
    bpy.context.scene.cage.variations = 2
    bpy.ops.cage.variations()
    chosen = variations(bpy.context)[0]
    paint(chosen)
    paint(find.parts(chosen)["door_1_handle"])
    chosen.location = (2, 1, 0)
    wanted = {name: world_box(obj) for name, obj in find.parts(chosen).items()}
    select(chosen)
    bpy.ops.cage.keep_variation()
    for name, obj in find.parts(root).items():
        assert world_box(obj) == pytest.approx(wanted[name], abs=2e-4)
    assert root.matrix_basis == Matrix()
