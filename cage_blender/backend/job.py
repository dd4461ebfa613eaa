"""Operators that ask the child: from a script they block, from a button they wait in the background."""

from typing import Any

import bpy

from cage.errors import CageError

from ..common import Action, redraw, say, status
from . import child

epoch = 0  # rises with each undo, redo or file load: a result asked for before that is dropped


class Job(Action):
    """Subclasses give `ask`, and `take` for each item of the answer."""

    bl_label: str
    activity = "Working"
    _timer: Any = None

    @classmethod
    def poll(cls, context: Any) -> bool:
        return super().poll(context) and not status.busy

    def ask(self, context: Any) -> tuple[str, dict[str, Any]]:
        """The command and its arguments."""
        raise NotImplementedError

    def take(self, context: Any, item: Any) -> None:
        raise NotImplementedError

    def uses_library(self, context: Any) -> bool:
        return False

    def _start(self, context: Any) -> None:
        command, arguments = self.ask(context)
        self._child, self._epoch, self._taken = child.running(), epoch, False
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
        self._start(context)
        while not self._step(context, True):
            pass

    def invoke(self, context: Any, _event: Any) -> set[str]:
        say()
        if bpy.app.background:
            return self.execute(context)
        try:
            self._start(context)
        except (CageError, OSError) as error:
            return self.fail(error)
        status.busy = self.activity
        self._timer = context.window_manager.event_timer_add(0.01, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[str]:
        if event.type == "ESC" or self._epoch != epoch:
            self.cancel(context)
            say("Cancelled")
            return {"FINISHED" if self._taken and self._epoch == epoch else "CANCELLED"}
        try:
            if event.type != "TIMER" or context.mode != "OBJECT" or not self._step(context, False):
                return {"PASS_THROUGH"}
        except (CageError, OSError) as error:
            self.fail(error)
        self._end(context)
        return {"FINISHED" if self._taken or not status.is_error else "CANCELLED"}

    def cancel(self, context: Any) -> None:
        child.stop()
        self._end(context)

    def _end(self, context: Any) -> None:
        if self._timer:
            context.window_manager.event_timer_remove(self._timer)
        status.busy, self._timer = "", None
        redraw()
