"""Giving an object what the user has put on its twin in another rig: modifiers, constraints, keys and properties."""

from typing import Any

import bpy
import numpy as np

from . import curves, drivers, find

_SHOWN = ("hide_select", "color", "pass_index", "show_in_front", "show_name", "show_wire", "visible_shadow")


def take_over(obj: Any, source: Any, twins: dict[Any, Any]) -> None:
    """Where both have the same thing, the source's wins. What pointed at a key of `twins` points at its value."""
    _properties(obj, source)
    _modifiers(obj, source, twins)
    for constraint in source.constraints:
        if constraint.name in obj.constraints:
            obj.constraints.remove(obj.constraints[constraint.name])
        _repoint(obj.constraints.copy(constraint), twins)
    _animation(obj, source, twins)
    for name in _SHOWN:
        setting = source.bl_rna.properties[name]
        if np.any(np.array(getattr(source, name)) != (setting.default_array[:] or setting.default)):
            setattr(obj, name, getattr(source, name))


def _properties(obj: Any, source: Any) -> None:
    for key in source.keys():  # noqa: SIM118
        if key.startswith("cage") or key in (find.JOINT, find.OPEN) or key in source.bl_rna.properties:
            continue
        obj[key] = source[key]
        if not hasattr(source[key], "keys") and not isinstance(source[key], list):  # those have no settings
            obj.id_properties_ui(key).update_from(source.id_properties_ui(key))


def _modifiers(obj: Any, source: Any, twins: dict[Any, Any]) -> None:
    for modifier in source.modifiers:
        if modifier.name in obj.modifiers:
            obj.modifiers.remove(obj.modifiers[modifier.name])
        with bpy.context.temp_override(object=source, active_object=source, selected_objects=[source, obj]):
            bpy.ops.object.modifier_copy_to_selected(modifier=modifier.name)
        if copy := obj.modifiers.get(modifier.name):
            _repoint(copy, twins)


def _repoint(owner: Any, twins: dict[Any, Any]) -> None:
    for setting in owner.bl_rna.properties:
        if setting.type == "POINTER" and not setting.is_readonly:
            value = getattr(owner, setting.identifier)
            if isinstance(value, bpy.types.Object) and value in twins:
                setattr(owner, setting.identifier, twins[value])


def _animation(obj: Any, source: Any, twins: dict[Any, Any]) -> None:
    theirs = source.animation_data
    if not theirs:
        return
    ours = obj.animation_data_create()
    if curves.of(obj):
        curves.own_action(obj)
        for curve in curves.of(source):
            curves.copy(curve, curves.of(obj))
    elif theirs.action:
        curves.share_action(ours, theirs)
    for track in theirs.nla_tracks:
        curves.copy_track(track, ours)
    for curve in theirs.drivers:
        if curve.data_path not in drivers.PATHS:
            if old := ours.drivers.find(curve.data_path, index=curve.array_index):
                ours.drivers.remove(old)
            for variable in ours.drivers.from_existing(src_driver=curve).driver.variables:
                for target in variable.targets:
                    _repoint(target, twins)
