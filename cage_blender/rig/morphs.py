"""The parts' shape keys on the armature's skin, where each follows the key that it comes from."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import bpy
import numpy as np

from cage.asset.layout import Array

from . import find, layers
from .nearest import Nearest

_GENERATED = "cage_morphs"  # on the skin's mesh: for each of these keys, its part and its name there


class Morph(NamedTuple):
    obj: Any
    key: str
    start: int  # the part's first vertex in the skin
    moves: Array


def generated(data: Any) -> dict[str, list[str]]:
    return dict(json.loads(data.get(_GENERATED, "{}")))


def _copy(obj: Any) -> Any:
    return bpy.data.meshes.new_from_object(obj.evaluated_get(bpy.context.evaluated_depsgraph_get()))


def evaluated(obj: Any) -> tuple[Any, dict[str, Array]]:
    """A copy of an object's mesh under its modifiers and without its shape keys, and how each key moves that."""
    keys = obj.data.shape_keys if obj.type == "MESH" else None
    if not keys or not keys.use_relative:
        return _copy(obj), {}
    shown, found = (obj.show_only_shape_key, obj.active_shape_key_index), {}
    try:
        obj.show_only_shape_key = True
        for obj.active_shape_key_index, block in enumerate(keys.key_blocks):
            found[block] = _copy(obj)
    finally:
        obj.show_only_shape_key, obj.active_shape_key_index = shown
    basis, moves = found[keys.reference_key], {}
    is_evaluated = len(set(map(layers.checksum, found.values()))) > 1
    for block in keys.key_blocks[1:]:
        shape, relative = found[block], found[block.relative_key]
        if is_evaluated and len(shape.vertices) == len(relative.vertices) == len(basis.vertices):
            moves[block.name] = layers.points(shape) - layers.points(relative)
        else:  # the object is disabled, or a modifier gives this shape other vertices
            bare = layers.get(block.data, "co", 3) - layers.get(block.relative_key.data, "co", 3)
            moves[block.name] = Nearest(obj.data, basis).carried(bare * (not block.mute), "POINT")
    bpy.data.batch_remove([data for data in found.values() if data != basis])
    return basis, moves


def add(data: Any, morphs: list[Morph]) -> None:
    """A key keeps its name, with its part's in front where several parts have one of that name."""
    if not morphs:
        return
    holder, points, sources = bpy.data.objects.new(data.name, data), layers.points(data), {}
    uses = Counter(morph.key for morph in morphs)
    holder.shape_key_add(name="Basis", from_mix=False)
    for obj, key, start, moves in morphs:
        block = holder.shape_key_add(name=key if uses[key] == 1 else f"{obj[find.PART]} {key}", from_mix=False)
        shape = points.copy()
        shape[start : start + len(moves)] += moves.astype(np.float32)
        block.data.foreach_set("co", shape.ravel())
        sources[block.name] = [obj[find.PART], key]
    data[_GENERATED] = json.dumps(sources)
    bpy.data.objects.remove(holder)


def follow(skin: Any, parts: Iterable[Any]) -> None:
    """Drive the skin's keys from the parts'."""
    keys, by_name = skin.data.shape_keys, {obj[find.PART]: obj for obj in parts}
    for name, (part, key) in generated(skin.data).items() if keys else ():
        if block := keys.key_blocks.get(name):
            source = by_name[part].data.shape_keys.key_blocks[key]
            block.slider_min, block.slider_max = source.slider_min, source.slider_max
            block.value, driver = source.value, block.driver_add("value").driver
            driver.type = "SUM"
            target = (driver.variables or [driver.variables.new()])[0].targets[0]
            target.id, target.data_path = by_name[part], f"data.shape_keys.{source.path_from_id('value')}"
