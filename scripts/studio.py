"""What the scripts share: the add-on enabled from this checkout, and a small photo studio."""

import math
import sys
from contextlib import contextmanager
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

ROOT = Path(__file__).resolve().parents[1]


@contextmanager
def addon(model=None):
    """The bpy module hangs at exit while classes are registered, so the add-on is always disabled again."""
    import addon_utils

    sys.path.insert(0, str(ROOT))
    bpy.ops.wm.read_homefile(use_empty=True)
    addon_utils.enable("cage_blender", default_set=True, handle_error=_raise)
    try:
        preferences = bpy.context.preferences.addons["cage_blender"].preferences
        preferences.model = str(model.resolve()) if model else ""
        yield preferences
    finally:
        addon_utils.disable("cage_blender", default_set=True, handle_error=_raise)


def pose(root, opening):
    root["open"] = float(opening)
    root.update_tag()


def _raise(error):
    raise error


def set_up(size, samples):
    """A camera, a sun, a sky that metal can mirror, and a floor."""
    scene = bpy.context.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.max_bounces = "CYCLES", samples, 10
    scene.render.resolution_x = scene.render.resolution_y = size
    scene.cycles.denoising_quality, scene.cycles.denoising_prefilter = "FAST", "FAST"
    scene.view_settings.view_transform = "Khronos PBR Neutral"
    scene.camera = _add("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.data.lens, scene.camera.data.clip_start = 70, 0.01
    sun = _add("Sun", bpy.data.lights.new("Sun", "SUN"))
    sun.data.energy, sun.data.angle, sun.rotation_euler = 1.7, 0.5, (math.radians(52), 0, math.radians(-22))
    scene.world = bpy.data.worlds.new("Sky")
    if not scene.world.node_tree:
        scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.62, 0.62, 0.64, 1)
    floor = _add("Floor", bpy.data.meshes.new("Floor"))
    floor.data.from_pydata([(-60, -60, 0), (60, -60, 0), (60, 60, 0), (-60, 60, 0)], [], [(0, 1, 2, 3)])
    floor.data.materials.append(grey := bpy.data.materials.new("Floor"))
    if not grey.node_tree:
        grey.use_nodes = True
    grey.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (0.56, 0.56, 0.56, 1)


def use_workbench():
    """The solid view's shading, with outlines: ten times as fast, and plainer."""
    scene = bpy.context.scene
    scene.render.engine, scene.display.render_aa = "BLENDER_WORKBENCH", "5"
    scene.view_settings.view_transform, scene.view_settings.exposure = "Standard", 0.7
    shading = scene.display.shading
    shading.color_type, shading.show_object_outline = "MATERIAL", True
    bpy.data.materials["Floor"].diffuse_color = (0.56, 0.56, 0.56, 1)


def _add(name, data):
    obj = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(obj)
    return obj


def corners(root):
    bpy.context.view_layer.update()
    return [obj.matrix_world @ Vector(corner) for obj in (root, *root.children_recursive) for corner in obj.bound_box]


def aim(root, also=(), margin=0.12):
    """Frame the rig as it now stands, and any other points."""
    camera = bpy.context.scene.camera
    camera.rotation_euler = Vector((0.5, -1, 0.42)).to_track_quat("Z", "Y").to_euler()
    points = np.array([*corners(root), *also])
    points += margin * (points - (points.min(0) + points.max(0)) / 2)
    camera.location = camera.camera_fit_coords(bpy.context.evaluated_depsgraph_get(), points.ravel())[0]


def render(path):
    bpy.context.scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)
