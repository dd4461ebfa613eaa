"""Helpers for tests on real bpy."""

import bpy
import numpy as np
from mathutils import Matrix, Vector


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
