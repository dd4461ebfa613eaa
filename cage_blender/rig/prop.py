"""Settings on a rig's objects."""

from typing import Any

import bpy
from bpy.props import BoolProperty, PointerProperty

OWN_SLOTS = ("body", "front", "top", "handle", "glass")


def _material(slot: str) -> Any:
    def changed(self: Any, _context: Any) -> None:
        from . import armature, own

        own.apply_material(self.id_data, slot)
        armature.refresh(self.id_data)

    return PointerProperty(
        type=bpy.types.Material, name=slot.title(), description=f"Your own material for the {slot} slot", update=changed
    )


def _handle_changed(self: Any, _context: Any) -> None:
    from . import armature, own

    own.apply_handle(self.id_data)
    armature.refresh(self.id_data)


def _armature_changed(self: Any, _context: Any) -> None:
    from . import armature

    armature.refresh(self.id_data)


class CageObject(bpy.types.PropertyGroup):
    locked: BoolProperty(name="Lock", description="Keep this part as it is when generating again")
    body: _material("body")
    front: _material("front")
    top: _material("top")
    handle: _material("handle")
    glass: _material("glass")
    handle_object: PointerProperty(
        type=bpy.types.Object,
        name="Handle Object",
        description="Your own handle, modelled facing -Y. It is placed and turned, never stretched",
        poll=lambda _, obj: obj.type in ("MESH", "CURVE") and "cage_part" not in obj,
        update=_handle_changed,
    )
    armature: BoolProperty(
        name="Armature", description="Add an armature with one skinned mesh, for game engines", update=_armature_changed
    )


CLASSES = (CageObject,)


def register() -> None:
    bpy.types.Object.cage = PointerProperty(type=CageObject)


def unregister() -> None:
    del bpy.types.Object.cage
