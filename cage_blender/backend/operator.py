"""Setting up the backend, and tying its life to the add-on's."""

import atexit
import sys
from contextlib import suppress
from typing import Any

import bpy

from cage.errors import CageError
from cage.service import cuda_folder

from ..common import Action, say, status
from . import child, job
from .job import Job
from .prefs import absolute, cuda_path, preferences, user_folder


class _SetUp(Job):
    """A long job whose result is no part of the scene, so an undo meanwhile does not cancel it."""

    def modal(self, context: Any, event: Any) -> set[str]:
        self._epoch = job.epoch
        return super().modal(context, event)


class CAGE_OT_prepare(_SetUp, bpy.types.Operator):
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


class CAGE_OT_install_cuda(_SetUp, bpy.types.Operator):
    """Download the CUDA PyTorch that suits your card (about 3 GB), try it, and use it if it works"""

    bl_idname, bl_label, bl_options = "cage.install_cuda", "Set Up CUDA", set[str]()
    activity = "Installing"
    _has_child = False  # while it waits its turn, the child is another job's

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
        self._has_child = True
        child.stop()
        child.set_cuda_aside("CUDA is being set up")  # Windows cannot rename the folder of a torch that is loaded
        return "install_cuda", {"folder": str(cuda_path())}

    def take(self, context: Any, item: str) -> None:
        child.set_cuda_aside("")
        preferences().device = "auto"
        context.preferences.is_dirty = True
        say(f"CUDA is set up, and works on the {item}")

    def fail(self, error: Exception) -> set[str]:
        self._clean_up()
        outcome = "the earlier CUDA set-up stays" if cuda_folder.is_ready(cuda_path()) else "staying on the CPU"
        return super().fail(CageError(f"{outcome}: {error}"))

    def cancel(self, context: Any) -> None:
        super().cancel(context)
        self._clean_up()

    def _clean_up(self) -> None:
        if self._has_child:
            child.stop()
            child.set_cuda_aside("")
            cuda_folder.sweep(cuda_path())


class CAGE_OT_remove_cuda(Action, bpy.types.Operator):
    """Delete the CUDA PyTorch that Set Up CUDA downloaded, and go back to the CPU"""

    bl_idname, bl_label, bl_options = "cage.remove_cuda", "Remove CUDA", set[str]()

    @classmethod
    def poll(cls, context: Any) -> bool:
        return not status.busy and cuda_folder.takes_space(cuda_path())

    def run(self, context: Any) -> None:
        child.stop()
        try:
            cuda_folder.remove(cuda_path())
        except PermissionError:
            raise CageError(f"{cuda_path()} is in use or read-only: close any other Blender, and try again") from None
        child.set_cuda_aside("")
        say("CUDA PyTorch is removed")


def _warm_up() -> None:
    with suppress(CageError, OSError):  # the first real job reports it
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
CLASSES = (CAGE_OT_prepare, CAGE_OT_install_cuda, CAGE_OT_remove_cuda)


def register() -> None:
    atexit.register(child.stop)
    for handlers in _HANDLERS:
        handlers.append(_invalidate)


def unregister() -> None:
    for handlers in _HANDLERS:
        handlers.remove(_invalidate)
    if bpy.app.timers.is_registered(_warm_up):
        bpy.app.timers.unregister(_warm_up)
    atexit.unregister(child.stop)
    child.stop()
    status.busy = ""
