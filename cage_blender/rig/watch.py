"""In a window, a rig is mended as soon as Set Origin or Apply Transform has changed it."""

from contextlib import suppress
from typing import Any

import bpy

from cage.errors import CageError

from . import find

_changed: set[str] = set()  # the names of parts whose mesh or place has changed


@bpy.app.handlers.persistent
def _note(_scene: Any, depsgraph: Any) -> None:
    """The operator may still be at work, so the mending waits for a timer."""
    if bpy.context.mode == "OBJECT":
        changes = (found for found in depsgraph.updates if found.is_updated_geometry or found.is_updated_transform)
        _changed.update(found.id.name for found in changes if find.PART in found.id)
        if _changed and not bpy.app.timers.is_registered(_mend):
            bpy.app.timers.register(_mend)


def _mend() -> None:
    from .origins import settle

    roots = {find.root_of(bpy.data.objects.get(name)) for name in _changed} - {None}
    _changed.clear()
    for root in roots if bpy.context.mode == "OBJECT" else ():
        with suppress(CageError):  # the Motion panel says what is wrong with the rig
            settle(root)


def register() -> None:
    if not bpy.app.background:
        bpy.app.handlers.depsgraph_update_post.append(_note)


def unregister() -> None:
    if _note in bpy.app.handlers.depsgraph_update_post:
        bpy.app.handlers.depsgraph_update_post.remove(_note)
    if bpy.app.timers.is_registered(_mend):
        bpy.app.timers.unregister(_mend)
