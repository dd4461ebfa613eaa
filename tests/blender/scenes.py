"""Helpers for tests on real bpy."""

import bpy
import numpy as np
import pytest
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree

EXAMPLE = {
    "kind": "chest_of_drawers",
    "units": "cm",
    "size": [160, 50, 96],
    "style": "shaker",
    "fronts": "drawer drawer drawer drawer / drawer drawer / drawer drawer",
    "construction": {"fronts": "inset", "support": "legs", "handle": "knob"},
}


def design_example(graph):
    """As the guide does it."""
    graph.furniture.kind, graph.style = EXAMPLE["kind"], "shaker"
    graph.furniture.width, graph.furniture.depth, graph.furniture.height = 1.6, 0.5, 0.96
    graph.fronts.rows, graph.fronts.columns = 3, 2
    bpy.ops.cage.split_cell()
    bpy.ops.cage.split_cell()
    graph.construction.fronts, graph.construction.support, graph.construction.handle = "inset", "legs", "knob"


def set_control(obj, key, value):
    obj[key] = float(value)
    obj.update_tag()
    bpy.context.view_layer.update()


def world_box(obj):
    bpy.context.view_layer.update()
    evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    points = np.array([evaluated.matrix_world @ vertex.co for vertex in evaluated.data.vertices])
    return np.array([points.min(0), points.max(0)])


def select(*objects):
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0]


def block(name, low, high, parent=None):
    """A cube with unapplied scale, as people block things out."""
    bpy.ops.mesh.primitive_cube_add(size=1, location=(Vector(low) + Vector(high)) / 2)
    obj = bpy.context.object
    obj.name, obj.scale = name, Vector(high) - Vector(low)
    return attach(obj, parent)


def attach(obj, parent):
    bpy.context.view_layer.update()
    obj.parent, obj.matrix_parent_inverse = parent, parent.matrix_world.inverted() if parent else Matrix()
    return obj


def coordinates(items):
    return np.array([item.co for item in items])


def uvs(obj, name):
    return np.array([entry.vector for entry in obj.data.uv_layers[name].uv])


def rising(data):
    """For each vertex, how far up the mesh it is, from 0 to 1."""
    heights = coordinates(data.vertices)[:, 2]
    return (heights - heights.min()) / np.ptp(heights)


def paint(obj):
    """Give a mesh one of each kind of an artist's layers. All rise with height, so they can be told on any mesh."""
    data, height = obj.data, rising(obj.data)
    corners = height[[loop.vertex_index for loop in data.loops]]
    data.uv_layers["UVMap"].uv.foreach_set("vector", np.repeat(2 * corners, 2))
    data.uv_layers.active = data.uv_layers.new(name="Lightmap")
    data.uv_layers["Lightmap"].uv.foreach_set("vector", np.repeat(corners, 2))
    data.color_attributes.new("Dirt", "FLOAT_COLOR", "POINT").data.foreach_set("color", np.repeat(height, 4))
    data.color_attributes.new("Wear", "BYTE_COLOR", "CORNER").data.foreach_set("color", np.repeat(corners, 4))
    group = obj.vertex_groups.new(name="Top")
    obj.shape_key_add(name="Basis")
    key = obj.shape_key_add(name="Warp")
    for index, amount in enumerate(height):
        group.add([index], amount, "REPLACE")
        key.data[index].co.y -= 0.1 * amount
    key.slider_max, key.value = 2, 0
    key.keyframe_insert("value", frame=1)
    data.materials.append(bpy.data.materials.new("Sticker"))
    for face in data.polygons:
        face.material_index = len(data.materials) - 1 if face.normal.z > 0.99 else face.material_index


def painted_for(data):
    """The mesh that this one's layers were carried from, or else itself."""
    return ("cage_source" in data and bpy.data.meshes.get(data["cage_source"]["name"])) or data


def off_the_surface(data, source):
    """For each vertex, how far it lies from another mesh in the same bounds, as a share of the height."""
    old, new = coordinates(source.vertices), coordinates(data.vertices)
    old = (old - old.min(0)) / np.ptp(old, axis=0) * np.ptp(new, axis=0) + new.min(0)
    surface = BVHTree.FromPolygons(old.tolist(), [face.vertices[:] for face in source.polygons])
    return np.array([surface.find_nearest(point)[3] for point in new.tolist()]) / np.ptp(new[:, 2])


def assert_painted(obj):
    data, source = obj.data, painted_for(obj.data)
    is_twin = [loop.vertex_index for loop in data.loops] == [loop.vertex_index for loop in source.loops]
    height = rising(source if is_twin else data)  # a mesh of the same topology has the values vertex for vertex
    upright = [index for face in data.polygons if abs(face.normal.z) < 1e-3 for index in face.loop_indices]
    corners = height[[loop.vertex_index for loop in data.loops]]
    close = {"abs": 0.04}  # the inside of another mesh lies a little elsewhere
    assert uvs(obj, "Lightmap")[upright, 0] == pytest.approx(corners[upright], **close)
    assert uvs(obj, "UVMap")[upright, 1] / 2 == pytest.approx(corners[upright], **close)
    assert data.uv_layers.active.name == "Lightmap"
    slack = np.maximum(close["abs"], off_the_surface(data, source) * (not is_twin) + 0.01)
    wear = [entry.color[0] for entry in data.color_attributes["Wear"].data]
    assert (np.abs(wear - corners) <= slack[[loop.vertex_index for loop in data.loops]]).all()
    assert [group.name for group in obj.vertex_groups] == ["Top"]
    key = data.shape_keys.key_blocks["Warp"]
    for values in (
        [entry.color[0] for entry in data.color_attributes["Dirt"].data],
        [sum(group.weight for group in vertex.groups) for vertex in data.vertices],
        10 * (coordinates(data.vertices) - coordinates(key.data))[:, 1],
    ):
        assert (np.abs(values - height) <= slack).all()
    assert key.slider_max == 2 and data.shape_keys.animation_data.action
    top = max(data.polygons, key=lambda face: face.center.z)
    front = max(data.polygons, key=lambda face: -face.normal.y * face.area)
    assert [data.materials[face.material_index].name.startswith("Sticker") for face in (top, front)] == [True, False]


def slot(obj, role):
    """The material slot of a role such as `front`."""
    return obj.material_slots[obj.data["cage_slots"].split(",").index(role)]


def edit_by_hand(root):
    """One of each kind of hand edit, on the Cabinet preset."""
    parts = {obj["cage_part"]: obj for obj in (root, *root.children_recursive)}
    select(parts["door_1"])
    bpy.ops.cage.edit_joint(limit=40)
    select(parts["door_2"])
    bpy.ops.cage.swap_mesh(design="glazed")
    parts["door_1_handle"].location.z -= 0.07
    bpy.data.batch_remove([parts["drawer_2"], parts["drawer_2_handle"]])
    paint(parts["drawer_1"])
    copy = slot(parts["door_1"], "front").material = slot(parts["door_1"], "front").material.copy()
    copy.name = "A copy"
    bpy.context.view_layer.update()
