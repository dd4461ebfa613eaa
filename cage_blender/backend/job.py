"""Operators that ask the child: from a script they block, from a button they wait in the background."""

from typing import Any

import bpy

from cage.errors import CageError

from ..common import Action, redraw, say, status
from . import child

epoch = 0  # rises with each undo, redo or file load: a result asked for before that is dropped
_line: list["Job"] = []  # the jobs that buttons started: the first runs, and the others wait for it


def fetch(command: str, arguments: dict[str, Any], library: bool) -> Any:
    """The one item that a command gives. It blocks."""
    process, item = child.running(), None
    process.send(command, arguments, library)
    while "done" not in (message := process.reply(True) or {}):
        item = message.get("item", item)
    return item


class Job(Action):
    """Subclasses give `ask`, and `take` for each item of the answer.

    A click during another job waits its turn. `poll` must not refuse it: Blender would leave the button dead until
    the pointer has left it.
    """

    bl_idname: str
    bl_label: str
    properties: Any
    activity = "Working"
    repeats = False  # whether a second click means a second run
    _timer: Any = None
    _clicked_at: tuple[int, int] | None = None  # until Blender is ready for another click on the button
    _started = _taken = _dropped = False

    def ask(self, context: Any) -> tuple[str, dict[str, Any]]:
        """The command and its arguments."""
        raise NotImplementedError

    def take(self, context: Any, item: Any) -> None:
        raise NotImplementedError

    def uses_library(self, context: Any) -> bool:
        return False

    def _start(self, context: Any) -> None:
        command, arguments = self.ask(context)
        self._child, self._started = child.running(), True
        self._child.send(command, arguments, self.uses_library(context))

    def _step(self, context: Any, wait: bool) -> bool:
        """Handle replies, at most one item at a time so that the interface keeps up. True when done."""
        while message := self._child.reply(wait):
            if "progress" in message and not wait:
                status.busy = f"{self.activity}: {message['progress']}"
                redraw()
            if "item" in message:
                self._taken = True
                self.take(context, message["item"])
            if "item" in message or "done" in message:
                return "done" in message
        return False

    def run(self, context: Any) -> None:
        if _line:
            raise CageError(f"wait for {_line[0].bl_label} to finish")
        self._start(context)
        while not self._step(context, True):
            pass

    def invoke(self, context: Any, event: Any) -> set[str]:
        say()
        if bpy.app.background:
            return self.execute(context)
        if not self.repeats and any(type(job) is type(self) for job in _line):
            return {"CANCELLED"}
        try:
            if not _line:
                self._start(context)
                status.busy = self.activity
        except (CageError, OSError) as error:
            return self.fail(error)
        _line.append(self)
        if self.repeats and event.type == "LEFTMOUSE":
            self._clicked_at = event.mouse_x, event.mouse_y
        self._epoch, self._timer = epoch, context.window_manager.event_timer_add(0.01, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[str]:
        if self._is_missed_click(event):
            settings = {name: getattr(self.properties, name) for name in self.properties.keys()}  # noqa: SIM118
            getattr(bpy.ops.cage, self.bl_idname.partition("_OT_")[2])("INVOKE_DEFAULT", True, **settings)
            return {"RUNNING_MODAL"}
        if event.type == "ESC":
            for job in _line:
                job._dropped = True
        if self._dropped or self._epoch != epoch:
            self.cancel(context)
            say("Cancelled")
            return {"FINISHED" if self._taken and self._epoch == epoch else "CANCELLED"}
        if event.type != "TIMER" or context.mode != "OBJECT" or _line[0] is not self:
            return {"PASS_THROUGH"}
        try:
            if not self._started:
                self._start(context)
            if not self._step(context, False):
                return {"PASS_THROUGH"}
        except (CageError, OSError) as error:
            self.fail(error)
        except Exception:  # Blender ends the operator and reports it; the line must not wait for it for ever
            self._end(context)
            raise
        self._end(context)
        return {"FINISHED" if self._taken or not status.is_error else "CANCELLED"}

    def _is_missed_click(self, event: Any) -> bool:
        """A button that was clicked is dead until the next mouse move, which Blender sends itself only after all
        waiting events. So it misses the second of two clicks that came during one slow redraw.
        """
        if event.type == "MOUSEMOVE":
            self._clicked_at = None
        pressed = event.type == "LEFTMOUSE" and event.value in ("PRESS", "DOUBLE_CLICK")
        return pressed and self._clicked_at == (event.mouse_x, event.mouse_y)

    def cancel(self, context: Any) -> None:
        if self._started:
            child.stop()
        self._end(context)

    def _end(self, context: Any) -> None:
        if self._timer:
            context.window_manager.event_timer_remove(self._timer)
        _line[:] = [job for job in _line if job is not self]
        status.busy, self._timer = _line[0].activity if _line else "", None
        redraw()


def unregister() -> None:
    _line.clear()
