"""Operators that edit, load and save the graph."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy_extras.io_utils import ImportHelper

from cage.asset.types import MAX_GENERATED_PARTS
from cage.errors import CageError

from .. import menus
from ..common import Action
from ..menus import AUTO, label_for
from . import fields, tree

_MOST = MAX_GENERATED_PARTS - 1


def active(context: Any) -> Any:
    graph = context.scene.cage
    return graph.parts[graph.active] if 0 <= graph.active < len(graph.parts) else None


class PartAction(Action):
    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(active(context) and active(context).parent)


class CAGE_OT_add_part(Action, bpy.types.Operator):
    """Add a part. A handle or knob goes on the selected part, a base on the body, and the rest on the selected base"""

    bl_idname, bl_label = "cage.add_part", "Add Part"
    label: EnumProperty(name="Label", items=menus.labels, options={"SKIP_SAVE"})

    def run(self, context: Any) -> None:
        from cage.catalog.labels import BASE, DOOR, GRASPED, Role

        graph = context.scene.cage
        if not self.properties.is_property_set("label"):
            self.label = DOOR.name
        if not graph.parts:
            tree.add(graph, "body", "", BASE.name)
        role = label_for(self.label).role
        carriers = set(Role) - set(GRASPED) if role in GRASPED else {Role.CARCASS} - {role}
        parent = active(context) or graph.parts[0]
        while parent.parent and label_for(parent.label).role not in carriers:
            parent = graph.parts[parent.parent]
        parent_name = parent.name
        tree.arrange(graph, tree.add(graph, "part" if self.label == AUTO else self.label, parent_name, self.label).name)


class CAGE_OT_remove_part(PartAction, bpy.types.Operator):
    """Remove the selected part and its children"""

    bl_idname, bl_label = "cage.remove_part", "Remove Part"

    def run(self, context: Any) -> None:
        graph = context.scene.cage
        tree.remove(graph, tree.below(graph, active(context).name))


class CAGE_OT_duplicate_part(PartAction, bpy.types.Operator):
    """Copy the selected part and its children, without their pinned places"""

    bl_idname, bl_label = "cage.duplicate_part", "Duplicate Part"

    def run(self, context: Any) -> None:
        graph, copies = context.scene.cage, dict[str, str]()
        for name in tree.below(graph, active(context).name):
            parent, label, joint, count = (
                getattr(graph.parts[name], key) for key in ("parent", "label", "joint", "count")
            )
            side = graph.parts[name].hinge
            copy = tree.add(graph, name, copies.get(parent, parent), label)
            copy.joint, copy.count, copies[name] = joint, count, copy.name
            copy.hinge = side
        tree.arrange(graph, next(iter(copies.values())))


class CAGE_OT_set_parent(PartAction, bpy.types.Operator):
    """Attach the selected part to this one"""

    bl_idname, bl_label = "cage.set_parent", "Set Parent"
    parent: StringProperty(name="Parent")

    def run(self, context: Any) -> None:
        graph, part = context.scene.cage, active(context)
        if self.parent not in graph.parts or self.parent in tree.below(graph, part.name):
            raise CageError(f"{self.parent!r} cannot be the parent of {part.name!r}")
        part.parent = self.parent
        tree.arrange(graph, part.name)


class CAGE_OT_clear_pins(Action, bpy.types.Operator):
    """Forget the values that the loaded request pins here"""

    bl_idname, bl_label = "cage.clear_pins", "Clear Pins"
    whole: BoolProperty(description="Those of the request itself, not of the selected part")

    def run(self, context: Any) -> None:
        graph, part = context.scene.cage, active(context)
        if part and not self.whole:
            part.pins = "{}"
            return
        for key in set(fields.read(graph) or ()) - set(fields.SHOWN):
            fields.write(graph, key, to=None)


class CAGE_OT_preset(Action, bpy.types.Operator):
    """Start from a typical graph"""

    bl_idname, bl_label = "cage.preset", "Preset"
    name: EnumProperty(name="Preset", items=menus.presets)

    def run(self, context: Any) -> None:
        from cage.catalog.presets import PRESETS

        tree.load_parts(context.scene.cage, PRESETS[self.name])


class CAGE_OT_quick_counts(Action, bpy.types.Operator):
    """Replace the graph by numbers of doors, drawers and so on"""

    bl_idname, bl_label = "cage.quick_counts", "Quick Counts"
    doors: IntProperty(name="Doors", default=2, min=0, max=_MOST)
    drawers: IntProperty(name="Drawers", default=3, min=0, max=_MOST)
    handles: BoolProperty(name="Handles", default=True)
    shelves: IntProperty(name="Racks", min=0, max=_MOST)
    knobs: IntProperty(name="Knobs", min=0, max=_MOST)
    wheels: IntProperty(name="Wheels", min=0, max=_MOST)

    def invoke(self, context: Any, _event: Any) -> set[str]:
        return context.window_manager.invoke_props_dialog(self, width=220)

    def run(self, context: Any) -> None:
        from cage.catalog.presets import counted

        graph, plus = context.scene.cage, "+" * self.handles
        target = graph.target
        groups = (
            f"{self.drawers} drawer{plus}",
            f"{self.doors} door{plus}",
            f"{self.shelves} shelf",
            f"{self.knobs} knob",
        )
        tree.load_parts(graph, counted(None, *groups, f"{self.wheels} wheel"))
        graph.target = target


class CAGE_OT_load_request(Action, bpy.types.Operator, ImportHelper):
    """Load a request from a JSON file"""

    bl_idname, bl_label = "cage.load_request", "Load Request"
    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})

    def run(self, context: Any) -> None:
        from cage.formats.requests import read_requests

        tree.load(context.scene.cage, next(iter(read_requests(Path(bpy.path.abspath(self.filepath))).values())))


CLASSES = (
    CAGE_OT_add_part, CAGE_OT_remove_part, CAGE_OT_duplicate_part, CAGE_OT_set_parent, CAGE_OT_clear_pins,
    CAGE_OT_preset, CAGE_OT_quick_counts, CAGE_OT_load_request,
)  # fmt: skip
