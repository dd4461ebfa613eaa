"""An object's F-curves, in any version of Blender: actions have slots from 4.4 on."""

from typing import Any

_OF_A_KEY = (
    "interpolation", "easing", "type", "back", "amplitude", "period", "co",
    "handle_left_type", "handle_right_type", "handle_left", "handle_right",
)  # fmt: skip
_OF_A_STRIP = (
    "action_frame_start", "action_frame_end", "scale", "repeat", "frame_start_ui", "blend_type", "extrapolation",
    "blend_in", "blend_out", "use_reverse", "mute",
)  # fmt: skip


def of(obj: Any) -> Any:
    """Their collection."""
    data = obj.animation_data
    if not data or not data.action:
        return []
    if not hasattr(data, "action_slot"):
        return data.action.fcurves
    bags = (
        strip.channelbag(data.action_slot) for layer in data.action.layers for strip in layer.strips if data.action_slot
    )
    return next((bag.fcurves for bag in bags if bag), [])


def own_action(obj: Any) -> None:
    """A duplicate may share its action with the original, whose keys must not change."""
    data = obj.animation_data
    if data and data.action and data.action.users > 1:
        data.action = data.action.copy()


def share_action(player: Any, source: Any) -> None:
    """Both are animation data, or both are strips."""
    player.action = source.action
    if getattr(source, "action_slot", None):
        player.action_slot = source.action_slot


def copy(curve: Any, curves: Any) -> None:
    """In place of any curve for the same channel."""
    if old := curves.find(curve.data_path, index=curve.array_index):
        curves.remove(old)
    made = curves.new(curve.data_path, index=curve.array_index)
    made.keyframe_points.add(len(curve.keyframe_points))
    for point, source in zip(made.keyframe_points, curve.keyframe_points, strict=True):
        _assign(point, source, _OF_A_KEY)
    _assign(made, curve, ("extrapolation", "mute"))
    for modifier in curve.modifiers:
        settings = [setting.identifier for setting in modifier.bl_rna.properties if not setting.is_readonly]
        _assign(made.modifiers.new(modifier.type), modifier, settings)


def copy_track(track: Any, animation: Any) -> None:
    made = animation.nla_tracks.new()
    _assign(made, track, ("name", "mute"))
    for strip in (strip for strip in track.strips if strip.action):
        placed = made.strips.new(strip.name, int(strip.frame_start) + 1, strip.action)
        share_action(placed, strip)
        _assign(placed, strip, _OF_A_STRIP)


def _assign(owner: Any, source: Any, names: Any) -> None:
    for name in names:
        setattr(owner, name, getattr(source, name))
