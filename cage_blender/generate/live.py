"""Live mode: generate again while a pinned object is dragged. It adds no undo steps of its own."""

from typing import Any

import bpy

from cage.errors import CageError

from ..backend import child, job
from ..common import say, status
from ..graph.names import keys
from ..graph.prop import live_listeners
from ..rig import find

_INTERVAL = 0.03
_state: dict[str, Any] = {}


def wake() -> None:
    if not bpy.app.timers.is_registered(tick) and not bpy.app.background:
        bpy.app.timers.register(tick, first_interval=_INTERVAL)


def tick() -> float | None:
    """Take the answer that has come, then ask again if the request has changed since."""
    context = bpy.context
    if not context.scene.cage.live:
        _state.clear()
        return None
    if status.busy or context.mode != "OBJECT" or _state.get("epoch", job.epoch) != job.epoch:
        _state.clear()
        return 0.1
    try:
        if _state.get("waiting"):
            _collect(context)
        if not _state.get("waiting"):
            _ask(context)
    except CageError as error:
        _state["waiting"] = None
        say(str(error), True)
        return 0.3
    return _INTERVAL


def _ask(context: Any) -> None:
    from ..blockout.pins import scene_request
    from .actions import order

    graph, (asked, frame) = context.scene.cage, scene_request(context)
    wanted, library = (asked, frame, graph.seed, graph.source), graph.source == "LIBRARY"
    if wanted != _state.get("asked"):
        _state.update(asked=wanted, frame=frame, epoch=job.epoch)
        _state["order"] = order(find.target(context), asked, graph.seed, library, keys(graph))
        command, arguments = _state["order"].command()
        child.running().send(command, arguments, library)
        _state["waiting"] = child.current


def _collect(context: Any) -> None:
    from .actions import update

    while message := _state["waiting"].reply(False):
        if "item" in message:
            root = update(context, message["item"], _state["order"], find.target(context), _state["frame"])
            context.scene.cage.target = root
    if not _state["waiting"].unanswered:
        _state["waiting"] = None


@bpy.app.handlers.persistent
def _switch_off(*_: Any) -> None:
    """Opening a file never starts work, or changes it, by itself."""
    for scene in bpy.data.scenes:
        if scene.cage.live:
            scene.cage.live = False


def register() -> None:
    bpy.app.handlers.load_post.append(_switch_off)
    live_listeners.append(wake)


def unregister() -> None:
    bpy.app.handlers.load_post.remove(_switch_off)
    live_listeners.remove(wake)
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)
