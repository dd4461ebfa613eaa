"""Carrying the user's layers from an object's old mesh to its new one."""

from collections.abc import Collection
from typing import Any

import numpy as np

from . import curves, layers
from .nearest import Nearest

_KEY_SETTINGS = ("slider_min", "slider_max", "value", "mute", "vertex_group", "interpolation")


def attributes(nearest: Nearest, old: Any, changed: set[str]) -> None:
    """UV maps, colours, creases, seams and the like. Layers that the user left alone are the new mesh's own."""
    new, found = nearest.new, layers.attributes(nearest.old)
    skipped = {layers.FACE_SLOTS} if nearest.is_exact else {layers.FACE_SLOTS, "sharp_edge"}
    for name in layers.attributes(new).keys() & (changed - skipped - found.keys()):
        new.attributes.remove(new.attributes[name])
    for name, attribute in found.items():
        if name in changed - skipped:
            rows = nearest.carried(layers.values(attribute), attribute.domain, unbounded=name in old.uv_layers)
            layers.put(new, name, attribute.data_type, attribute.domain, rows)
    for layer in old.uv_layers:
        if layer.name in new.uv_layers and layer.active_render:
            new.uv_layers[layer.name].active_render = True
        if layer.name in new.uv_layers and layer.active:
            new.uv_layers.active = new.uv_layers[layer.name]
    if old.color_attributes:
        new.attributes.active_color_name = old.attributes.active_color_name
        new.attributes.default_color_name = old.attributes.default_color_name


def vertex_groups(obj: Any, nearest: Nearest, groups: list[tuple[str, bool]], generated: list[str]) -> None:
    """`groups` has each one's name and lock. Those that were `generated` are not carried."""
    weights = layers.weights(nearest.old, len(groups))
    for (name, locked), column in zip(groups, nearest.carried(weights, "POINT").T, strict=True):
        if name not in generated and name not in obj.vertex_groups:
            group = obj.vertex_groups.new(name=name)
            for index in np.flatnonzero(column).tolist():
                group.add([index], float(column[index]), "REPLACE")
            group.lock_weight = locked


def shape_keys(obj: Any, nearest: Nearest, old: Any, generated: Collection[str]) -> None:
    """Each key moves the new mesh as it moved the old one, and keeps its keyframes and drivers.

    Those that were `generated` are not carried.
    """
    shapes = [layers.get(block.data, "co", 3) for block in nearest.old.shape_keys.key_blocks]
    points, carried = layers.points(nearest.new), {}
    for block, shape in zip(old.key_blocks, shapes, strict=True):
        if block.name in generated or (block == old.reference_key and nearest.new.shape_keys):
            continue
        made = carried[block] = obj.shape_key_add(name=block.name, from_mix=False)
        offsets = nearest.carried(shape - shapes[0], "POINT")
        made.data.foreach_set("co", (points + offsets).astype(np.float32).ravel())
        for name in _KEY_SETTINGS:
            setattr(made, name, getattr(block, name))
    new = nearest.new.shape_keys
    new.use_relative, new.eval_time = old.use_relative, old.eval_time
    for block, made in carried.items():
        made.relative_key = new.key_blocks.get(block.relative_key.name, new.reference_key)
    if old.animation_data:
        animation = new.animation_data_create()
        curves.share_action(animation, old.animation_data)
        driven = {block.path_from_id("value") for block in old.key_blocks if block.name in generated}
        for curve in old.animation_data.drivers:
            if curve.data_path not in driven:
                animation.drivers.from_existing(src_driver=curve)
