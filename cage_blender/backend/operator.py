"""Setting up the backend, and tying its life to the add-on's."""

import atexit
import sys
from contextlib import suppress
from typing import Any

import bpy

from cage.errors import CageError

from ..common import say, status
from . import child, job
from .job import Job
from .prefs import absolute, preferences, user_folder


class CAGE_OT_prepare(Job, bpy.types.Operator):
    """Make a library of parts from the PartNet-Mobility folder"""

    bl_idname, bl_label, bl_options = "cage.prepare", "Prepare Library", set[str]()
    activity = "Preparing"

    def ask(self, context: Any) -> tuple[str, dict[str, Any]]:
        settings = preferences()
        if not settings.source:
            raise CageError("choose the PartNet-Mobility folder first")
        self._library = absolute(settings.library) or str(user_folder() / "library")
        return "prepare", {"source": absolute(settings.source), "library": self._library}

    def take(self, context: Any, item: str) -> None:
        preferences().library = self._library
        context.preferences.is_dirty = True
        say(item)


class CAGE_OT_install_cuda(Job, bpy.types.Operator):
    """Download CUDA PyTorch (several GB) into this extension's own folder"""

    bl_idname, bl_label, bl_options = "cage.install_cuda", "Set Up CUDA", set[str]()
    activity = "Installing"

    @classmethod
    def poll(cls, context: Any) -> bool:
        if sys.platform == "darwin":
            cls.poll_message_set("macOS has no CUDA")
        elif not bpy.app.online_access:
            cls.poll_message_set("Allow online access under Preferences > System first")
        elif preferences().python:
            cls.poll_message_set("The backend runs in your own Python: install CUDA PyTorch there")
        else:
            return super().poll(context)
        return False

    def ask(self, context: Any) -> tuple[str, dict[str, Any]]:
        child.stop()  # a fresh process has no torch loaded
        return "install_cuda", {"folder": str(child.cuda_folder())}


def _warm_up() -> None:
    with suppress(CageError):  # the first real job reports it
        if not child.current:
            child.running().send("warm", {})


_warmed = False


def warm_up_once() -> None:
    """Start the backend when the panel is first seen, so that the first click need not wait for it."""
    global _warmed
    if not _warmed:
        _warmed = True
        bpy.app.timers.register(_warm_up, first_interval=0.1)


@bpy.app.handlers.persistent
def _invalidate(*_: Any) -> None:
    job.epoch += 1
    status.message = ""


_HANDLERS = (bpy.app.handlers.undo_pre, bpy.app.handlers.redo_pre, bpy.app.handlers.load_pre)
CLASSES = (CAGE_OT_prepare, CAGE_OT_install_cuda)


def register() -> None:
    atexit.register(child.shut_down)
    for handlers in _HANDLERS:
        handlers.append(_invalidate)


def unregister() -> None:
    for handlers in _HANDLERS:
        handlers.remove(_invalidate)
    if bpy.app.timers.is_registered(_warm_up):
        bpy.app.timers.unregister(_warm_up)
    atexit.unregister(child.shut_down)
    child.shut_down()
    status.busy = ""
