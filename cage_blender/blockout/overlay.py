"""Draws pinned boxes, axes and swing arcs in the viewport. The lines are worked out on a timer, not while drawing."""

from typing import Any

import bpy

from cage.errors import CageError

from ..common import redraw

_COLOURS = {"box": (0.2, 0.7, 1.0, 0.9), "axis": (1.0, 0.3, 0.3, 1.0), "swing": (1.0, 0.8, 0.25, 0.8)}
_lines: dict[str, list[Any]] = {}
_handles: list[Any] = []


def _refresh() -> None:
    context = bpy.context
    old = dict(_lines)
    _lines.clear()
    if context.scene.cage.show_pins and (
        context.scene.cage.format
        or context.scene.cage.target
        or context.scene.cage.size_object
        or _rig_is_active(context)
    ):
        from .lines import pin_lines

        try:
            _lines.update(
                {
                    kind: [p for line in found for p in line.tolist()]
                    for kind, found in pin_lines(context).items()
                    if found
                }
            )
        except CageError:
            return  # Generate reports what is wrong with the request
    if _lines != old:
        redraw()


def _rig_is_active(context: Any) -> bool:
    from ..rig.find import root_of

    return bool(root_of(context.view_layer.objects.active))


@bpy.app.handlers.persistent
def _changed(*_: Any) -> None:
    if not bpy.app.timers.is_registered(_refresh):
        bpy.app.timers.register(_refresh, first_interval=0.03)


def _draw() -> None:
    context = bpy.context
    if not _lines or not context.scene.cage.show_pins or not context.space_data.overlay.show_overlays:
        return
    import gpu
    from gpu_extras.batch import batch_for_shader

    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    gpu.state.blend_set("ALPHA")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", 1.5 * context.preferences.system.ui_scale)
    for kind, points in _lines.items():
        shader.uniform_float("color", _COLOURS[kind])
        batch_for_shader(shader, "LINES", {"pos": points}).draw(shader)
    gpu.state.blend_set("NONE")


_HANDLERS = (bpy.app.handlers.depsgraph_update_post, bpy.app.handlers.load_post, bpy.app.handlers.undo_post)


def register() -> None:
    if not bpy.app.background:
        _handles.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW"))
        for handlers in _HANDLERS:
            handlers.append(_changed)


def unregister() -> None:
    if _handles:
        bpy.types.SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
        for handlers in _HANDLERS:
            handlers.remove(_changed)
    if bpy.app.timers.is_registered(_refresh):
        bpy.app.timers.unregister(_refresh)
