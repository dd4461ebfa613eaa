"""The request, as it is stored in the .blend file."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, IntProperty, PointerProperty, StringProperty

from cage.asset.types import JOINT_TYPES

from .. import menus
from . import fields, hinge
from .names import rename

GRAPH_FORMAT = 1
_FIRST_KIND = 1


def _rename(self: Any, name: str) -> None:
    rename(self.id_data.cage, self, name)


class CagePart(bpy.types.PropertyGroup):
    """Parts are listed depth first."""

    title: StringProperty(name="Name", get=lambda self: self.name, set=_rename)
    key: StringProperty(description="What rigs know the part by, where that is not its name")
    parent: StringProperty()
    depth: IntProperty()
    label: EnumProperty(name="Label", items=menus.labels)
    joint: EnumProperty(name="Joint", items=menus.entries(menus.in_order(JOINT_TYPES)), update=hinge.joint_changed)
    hinge: hinge.side_property()
    count: IntProperty(name="Count", default=1, min=0, soft_max=16, description="Repeat this part with its children")
    pins: StringProperty(default="{}", description="The part's other pinned fields, as JSON")
    box_object: PointerProperty(type=bpy.types.Object, name="Box", description="Its bounds pin the part's box")
    use_box: BoolProperty(name="Pin Box", default=True)
    axis_object: PointerProperty(type=bpy.types.Object, name="Axis", description="Its Z axis pins the joint's axis")
    use_axis: BoolProperty(name="Pin Axis", default=True)


live_listeners: list[Callable[[], None]] = []  # called when Live is switched


def _live_changed(_self: Any, _context: Any) -> None:
    for listener in live_listeners:
        listener()


def _category_changed(self: Any, _context: Any) -> None:
    from cage.catalog.kinds import KINDS

    if (kind := KINDS.get(fields.read(self, "kind"))) and kind.category != self.category:
        fields.write(self, "kind", to=None)


class CageScene(bpy.types.PropertyGroup):
    format: IntProperty()
    category: EnumProperty(name="Category", items=menus.categories, default=_FIRST_KIND, update=_category_changed)
    style: EnumProperty(name="Style", items=menus.styles)
    source: EnumProperty(
        name="Parts",
        items=[("BUILTIN", "Built-in Parts", ""), ("LIBRARY", "Library Parts", "The library set in the preferences")],
    )
    seed: IntProperty(name="Seed", min=0)
    variations: IntProperty(name="Variations", default=4, min=2, max=24)
    live: BoolProperty(
        name="Live",
        description="Generate again whenever a setting changes or a pinned object moves",
        update=_live_changed,
    )
    show_pins: BoolProperty(name="Show Pins", default=True, description="Draw pinned boxes, axes and swing arcs")
    parts: CollectionProperty(type=CagePart)
    active: IntProperty(name="Part")
    pins: StringProperty(default="{}", description="The request's other fields, as JSON")
    size_object: PointerProperty(type=bpy.types.Object, name="Size", description="The body fills this object's bounds")
    use_size: BoolProperty(name="Pin Size", default=True)
    target: PointerProperty(type=bpy.types.Object, name="Asset", description="The asset that Generate updates")


CLASSES = (CagePart, CageScene)


def register() -> None:
    bpy.types.Scene.cage = PointerProperty(type=CageScene)


def unregister() -> None:
    del bpy.types.Scene.cage
