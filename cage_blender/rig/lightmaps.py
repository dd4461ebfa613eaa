"""The second UV map, on which no two faces of a mesh overlap."""

from typing import Any

import numpy as np

from cage.asset.layout import Array
from cage.asset.unwrap import unwrapped

from . import layers

NAME = "LightmapUV"


def triangles(data: Any) -> tuple[Array, Array, Array]:
    """For each triangle: its corners' numbers, their places, and its polygon."""
    loops = layers.get(data.loop_triangles, "loops", 3, np.int32)
    polygons = layers.get(data.loop_triangles, "polygon_index", 1, np.int32)[:, 0]
    return loops, layers.points(data).astype(float)[layers.corners(data)[loops]], polygons


def put_uv(data: Any, name: str, loops: Array, places: Array) -> None:
    """Set some corners of a UV map, which is added if it is missing."""
    layer = data.uv_layers.get(name) or data.uv_layers.new(name=name, do_init=False)
    uv = layers.get(layer.uv, "vector", 2)
    uv[loops] = places
    layers.put(data, name, "FLOAT2", "CORNER", uv)  # `layer.uv` would also change the mesh that this is a copy of


def is_ours(data: Any) -> bool:
    """Whether the mesh has our lightmap, as we laid it out."""
    return NAME in data.uv_layers and NAME not in layers.changed(data)


def is_wanted(data: Any) -> bool:
    """Not where the user has a second map of their own, or has edited ours."""
    return bool(data.polygons) and (len(data.uv_layers) < 2 or is_ours(data))


def add(data: Any) -> None:
    """Engines look for it in second place, so a mesh without UVs gets it twice."""
    loops, points, polygons = triangles(data)
    places = unwrapped(points, polygons)
    for name in (NAME,) if data.uv_layers else (layers.UV_MAP, NAME):
        put_uv(data, name, loops, places)


def switch(data: Any, on: bool) -> None:
    """Add or remove it, which is no edit of the user's."""
    if on and NAME not in data.uv_layers and is_wanted(data):
        add(data)
    elif not on and is_ours(data):
        data.uv_layers.remove(data.uv_layers[NAME])
    else:
        return
    layers.restamp(data, NAME)
    data.update_tag()
