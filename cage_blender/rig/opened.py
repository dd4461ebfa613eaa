"""Where the vertices of older rigs' meshes were when their file was opened. The file itself is not changed.

Those meshes hold only a checksum of their vertices, and today's generator may shape them differently.
"""

from typing import Any

import bpy

from . import find

points: dict[str, Any] = {}  # by that checksum


@bpy.app.handlers.persistent
def _remember(*_: Any) -> None:
    points.clear()
    for data in (obj.data for obj in bpy.data.objects if find.PART in obj and obj.type == "MESH"):
        from . import layers

        if layers.REST not in data.attributes and layers.is_untouched(data):
            points[data[layers.CHECK]] = layers.points(data)


def register() -> None:
    bpy.app.handlers.load_post.append(_remember)


def unregister() -> None:
    bpy.app.handlers.load_post.remove(_remember)
