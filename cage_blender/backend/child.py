"""The one long-lived child process: which Python and packages it gets, its logs, and whose replies are whose."""

import os
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from cage.errors import CageError
from cage.service import cuda_folder
from cage.service.failures import Failure

from ..common import SEE_LOG, status
from .prefs import PYTHON_TAG, absolute, cuda_path, preferences, user_folder

Message = dict[str, Any]
_LOGS_KEPT = 10
_cuda_fault = ""  # why the CUDA folder is left out, if it is


class Launch(NamedTuple):
    """The interpreter, and the private folders that only it sees."""

    python: str
    folders: tuple[Path, ...] = ()


def _launch() -> Launch:
    if python := absolute(preferences().python):
        return Launch(python)
    folders = [Path(__file__).parents[1] / "runtime" / PYTHON_TAG]
    if preferences().device == "auto" and cuda_folder.is_ready(cuda_path()) and not _cuda_fault:
        folders.insert(0, cuda_path())
    return Launch(sys.executable, tuple(folder for folder in folders if folder.is_dir()))


def _new_log() -> Path:
    folder = user_folder() / "logs"
    folder.mkdir(parents=True, exist_ok=True)
    for old in sorted(folder.glob("*.log"), reverse=True)[_LOGS_KEPT - 1 :]:
        with suppress(OSError):  # another Blender may have it open
            old.unlink()
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}-{os.getpid()}.log"


class Child:
    """Commands are answered in order. Replies to a command that nobody waits for any more are dropped."""

    def __init__(self) -> None:
        self.unanswered = 0
        self._start()

    def _start(self) -> None:
        from cage.service.client import Connection

        self.launch, self._log = _launch(), _new_log()
        try:
            self._connection = Connection(*self.launch, self._log)
        except Failure as error:
            raise self._with_log(str(error)) from None
        self.process = self._connection.process
        # The commands to send again if CUDA PyTorch turns out not to load; None when that is not in doubt.
        self._in_doubt: list[Message] | None = None
        if cuda_path() in self.launch.folders:
            self._in_doubt = []
            self._connection.send({"command": "load_torch", "arguments": {}, "settings": ["", "", "auto"]})

    def _settle_doubt(self, commands: list[Message], answer: Message) -> None:
        """A CUDA folder can be damaged long after its trial. Then the bundled torch takes over."""
        self._in_doubt = None
        if "done" not in answer:
            set_cuda_aside(f"CUDA PyTorch does not load, so set it up again ({answer.get('error') or answer['lost']})")
            self.kill()
            self._start()
            for command in commands:
                self._connection.send(command)

    def _with_log(self, cause: str) -> CageError:
        return CageError(f"{cause.rstrip('.')}{SEE_LOG}{self._log}")

    def send(self, command: str, arguments: Message, library: bool = False) -> None:
        settings = preferences()
        if library and not settings.library:
            raise CageError("no library is set: prepare one in the add-on's preferences, or choose built-in parts")
        chosen = [absolute(settings.model), absolute(settings.library) if library else "", settings.device]
        message = {"command": command, "arguments": arguments, "settings": chosen}
        self._connection.send(message)
        self.unanswered += 1
        if self._in_doubt is not None:
            self._in_doubt.append(message)

    def reply(self, wait: bool) -> Message | None:
        """The next reply to the latest command, or None if there is none yet."""
        while wait or not self._connection.replies.empty():
            message = self._connection.replies.get()
            if self._in_doubt is not None:
                self._settle_doubt(self._in_doubt, message)
                continue
            if "lost" in message:
                self._connection.replies.put(message)  # whoever asks next must not wait for ever
                raise self._with_log(message["lost"])
            if "device" in message:
                status.device = f"CPU: {_cuda_fault}" if _cuda_fault else message["device"]
            latest = self.unanswered == 1
            self.unanswered -= "done" in message or "error" in message
            if latest and "error" in message:
                raise self._with_log(message["error"]) if message["logged"] else CageError(message["error"])
            if latest:
                return message
        return None

    def kill(self) -> None:
        self._in_doubt = None
        self._connection.kill()


current: Child | None = None


def running() -> Child:
    """The child, started anew if it has died or its interpreter has changed."""
    global current
    if current is None or current.process.poll() is not None or current.launch != _launch():
        stop()
        current = Child()
    return current


def stop() -> None:
    global current
    if current:
        current.kill()
    current = None


def set_cuda_aside(reason: str) -> None:
    """Start children without the CUDA folder; with no reason, use it again."""
    global _cuda_fault
    _cuda_fault, status.device = reason, ""
