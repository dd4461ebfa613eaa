"""Animating, and editing a joint."""

from dataclasses import replace
from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, FloatVectorProperty, IntProperty
from mathutils import Vector

from cage.asset.types import JOINT_TYPES, Joint
from cage.errors import CageError

from .. import menus
from ..common import Action, say_all
from ..rig import find, record

_FEWEST_FRAMES = 10


class CAGE_OT_animate(Action, bpy.types.Operator):
    """Key an open-and-close on each selected asset, by default over the scene's frame range"""

    bl_idname, bl_label, bl_options = "cage.animate", "Animate", {"REGISTER", "UNDO"}
    order: EnumProperty(name="Order", items=[("TOGETHER", "Together", ""), ("SEQUENCE", "In Sequence", "")])
    # None of these overshoots, so no joint passes its limits.
    easing: EnumProperty(
        name="Easing", items=[("SINE", "Smooth", ""), ("CUBIC", "Snappy", ""), ("LINEAR", "Linear", "")]
    )

    start: IntProperty(name="Start", description="The frame at which it begins to open", options={"SKIP_SAVE"})
    length: IntProperty(
        name="Length", description="Frames until it is closed again", min=_FEWEST_FRAMES, options={"SKIP_SAVE"}
    )

    def _frames(self, scene: Any) -> tuple[int, int]:
        """What the caller left out comes from the scene, and is filled in for the redo panel."""
        if not self.properties.is_property_set("start"):
            self.start = scene.frame_start
        if not self.properties.is_property_set("length"):
            self.length = max(scene.frame_end - self.start, _FEWEST_FRAMES)
        return self.start, self.start + self.length

    def invoke(self, context: Any, event: Any) -> set[str]:
        from .keys import hand_keys

        try:
            roots, (first, last) = find.selected_roots(context), self._frames(context.scene)
        except CageError as error:
            return self.fail(error)
        if not (count := sum(hand_keys(root, first, last) for root in roots)):
            return self.execute(context)
        return context.window_manager.invoke_confirm(
            self,
            event,
            title="Replace your keys?",
            message=f"You set {count} in frames {first} to {last}. Keys outside those frames stay.",
            confirm_text="Replace",
            icon="WARNING",
        )

    def run(self, context: Any) -> None:
        from ..generate.survey import mend
        from .keys import animate

        for root in [mend(root) for root in find.selected_roots(context)]:
            animate(root, *self._frames(context.scene), self.order == "SEQUENCE", self.easing)
        context.scene.frame_set(context.scene.frame_current)


class CAGE_OT_edit_joint(Action, bpy.types.Operator):
    """Change the selected part's joint. Values are in the asset's frame, closed"""

    bl_idname, bl_label = "cage.edit_joint", "Edit Joint"
    type: EnumProperty(
        name="Type", items=menus.entries(menus.in_order(JOINT_TYPES, first=0), automatic=False), options={"SKIP_SAVE"}
    )
    direction: FloatVectorProperty(name="Direction", subtype="XYZ", options={"SKIP_SAVE"})
    origin: FloatVectorProperty(name="Origin", subtype="XYZ", precision=3, options={"SKIP_SAVE"}, description="Metres")
    limit: FloatProperty(
        name="Open At",
        precision=3,
        options={"SKIP_SAVE"},
        description="Degrees or metres; negative is against the direction",
    )
    pitch: FloatProperty(name="Pitch", precision=4, options={"SKIP_SAVE"}, description="Metres a turn, for a screw")

    @classmethod
    def poll(cls, context: Any) -> bool:
        name = find.active_part(context)
        return (
            super().poll(context)
            and bool(name)
            and find.movers(find.active_root(context)).get(name or "") != find.active_root(context)
        )

    def _fill(self, context: Any) -> None:
        """What the caller left out stays as it is."""
        part = find.asset_of(find.require_root(context)).part(find.active_part(context) or "")
        joint, centre = part.joint, (Vector(part.box.min) + Vector(part.box.max)) / 2 if part.box else Vector()
        now = {"type": joint.type, "direction": joint.direction or (0, 0, 1), "origin": joint.origin or centre}
        for name, value in (now | {"limit": sum(joint.range or ()), "pitch": joint.pitch or 0.01}).items():
            if not self.properties.is_property_set(name):
                setattr(self, name, value)

    def invoke(self, context: Any, _event: Any) -> set[str]:
        self._fill(context)
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: Any) -> None:
        from cage.asset.bodies import bodies_of

        from ..generate.survey import mend
        from ..rig import armature, own
        from ..rig.build import connect, move_origin
        from ..rig.places import Places
        from ..rig.renew import Renewal
        from .coupled import with_joint

        self._fill(context)
        root, name = mend(find.require_local(find.require_root(context))), find.active_part(context) or ""
        old, places, limit = find.asset_of(root), Places(root), round(self.limit, 6)
        joint = Joint(self.type)
        if self.type != "fixed":
            direction, origin = (tuple(round(value, 6) for value in vector) for vector in (self.direction, self.origin))
            limits = None if self.type == "continuous" else (min(limit, 0.0), max(limit, 0.0))
            joint = Joint(self.type, direction, origin, limits, round(self.pitch, 6) if self.type == "screw" else None)
        new = with_joint(old, name, joint)
        before, after = (
            next(body.position for body in bodies_of(asset) if body.part.name == name) for asset in (old, new)
        )
        if find.PIVOT not in root:
            stored = record.read(root)
            edited = {now.name for was, now in zip(old.parts, new.parts, strict=True) if was != now}
            record.write(root, replace(stored, joints=tuple(sorted({*stored.joints, *edited, name}))))
        obj, renewal = places.movers[name], Renewal(root)
        with own.generated_mesh(obj):
            move_origin(obj, before - after, places.unit)
        connect(root, new, places.movers, places)
        if root.cage.handle_object:
            own.apply_handle(root, renewal)
        armature.refresh(root, renewal)
        say_all(renewal.notes())


CLASSES = (CAGE_OT_animate, CAGE_OT_edit_joint)
