"""Settings on a rig's objects."""

from typing import Any

import bpy
from bpy.props import BoolProperty, PointerProperty

from ..common import say_all
from . import find


def _material(slot: str) -> Any:
    def changed(self: Any, _context: Any) -> None:
        from . import armature, own

        own.apply_material(self.id_data, slot)
        armature.recolour(self.id_data)

    return PointerProperty(
        type=bpy.types.Material, name=slot.title(), description=f"Your own material for the {slot} slot", update=changed
    )


def _handle_changed(self: Any, _context: Any) -> None:
    from . import armature, origins, own
    from .renew import Renewal

    origins.settle(self.id_data)
    renewal = Renewal(self.id_data)
    own.apply_handle(self.id_data, renewal)
    armature.refresh(self.id_data, renewal)
    say_all(renewal.notes())


def _armature_changed(self: Any, _context: Any) -> None:
    from . import armature, origins
    from .renew import Renewal

    origins.settle(self.id_data)
    renewal = Renewal(self.id_data)
    armature.refresh(self.id_data, renewal)
    say_all(renewal.notes())


def _lightmap_changed(self: Any, context: Any) -> None:
    from . import lightmaps, own, slots

    for obj in (obj for obj in find.parts(self.id_data).values() if obj.type == "MESH"):
        lightmaps.switch(slots.make_single_user(obj), self.lightmap)
        with own.generated_mesh(obj):
            lightmaps.switch(obj.data, self.lightmap)
    if self.armature:
        _armature_changed(self, context)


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
    lightmap: BoolProperty(
        name="Lightmap UVs",
        description="Keep a second UV map without overlaps on each part. Export can add one without this",
        update=_lightmap_changed,
    )


CLASSES = (CageObject,)


@bpy.app.handlers.persistent
def _allow_overrides(*_: Any) -> None:
    """The controls of format 1 could not be overridden. Saving the file is enough to mend that."""
    for root in [obj for obj in bpy.data.objects if obj.get(find.FORMAT) == 1 and find.is_local(obj)]:
        from .drivers import allow_override

        for obj, key in find.controls(root):
            allow_override(obj, key)


def register() -> None:
    bpy.types.Object.cage = PointerProperty(type=CageObject)
    bpy.app.handlers.save_pre.append(_allow_overrides)


def unregister() -> None:
    bpy.app.handlers.save_pre.remove(_allow_overrides)
    del bpy.types.Object.cage
