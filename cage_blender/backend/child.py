"""The one long-lived child process. Two threads move bytes through its pipes; they never touch bpy."""

import os
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import cage
from cage.errors import CageError

from ..common import status
from .prefs import absolute, preferences, user_folder

Message = dict[str, Any]
_THREAD = "CAGE pipe"
TAG = f"cp{sys.version_info.major}{sys.version_info.minor}"
# Loads this very `cage`, and nothing else from the site-packages that all extensions share.
_BOOT = """
import importlib.util, os, sys
spec = importlib.util.spec_from_file_location("cage", sys.argv[1])
sys.modules["cage"] = module = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
sys.path.append(os.path.dirname(os.path.dirname(sys.argv[1])))
from cage.service.server import serve
serve()
"""


def cuda_folder() -> Path:
    return user_folder() / f"cuda-{TAG}"


def _launch() -> tuple[str, str]:
    """The interpreter, and the private folders that only it sees."""
    if python := absolute(preferences().python):
        return python, ""
    folders = (cuda_folder(), Path(__file__).parents[1] / "runtime" / TAG)
    return sys.executable, os.pathsep.join(str(folder) for folder in folders if folder.is_dir())


class Child:
    """Commands are answered in order. Replies to a command that nobody waits for any more are dropped."""

    def __init__(self, launch: tuple[str, str]) -> None:
        from cage.service import wire

        self.launch, self.unanswered = launch, 0
        environment = {key: value for key, value in os.environ.items() if key not in ("PYTHONHOME", "PYTHONPATH")}
        environment |= {"PYTHONPATH": launch[1], "PYTHONNOUSERSITE": "1"} if launch[1] else {}
        environment |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        try:
            self.process = subprocess.Popen(
                [launch[0], "-P", "-c", _BOOT, str(cage.__file__)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise CageError(f"cannot start {launch[0]}: {error.strerror}") from None
        self._outbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()

        def write(pipe: IO[bytes]) -> None:
            with suppress(OSError), pipe:
                while message := self._outbox.get():
                    pipe.write(wire.encode(message))
                    pipe.flush()

        def read(pipe: IO[bytes]) -> None:
            with suppress(OSError, ValueError, TypeError), pipe:
                while message := wire.receive(pipe):
                    self._inbox.put(message)
            self.process.kill()
            self.process.wait()
            self._inbox.put({"lost": True})

        for work, pipe in ((write, self.process.stdin), (read, self.process.stdout)):
            threading.Thread(target=work, args=(pipe,), name=_THREAD, daemon=True).start()

    def send(self, command: str, arguments: Message, library: bool = False) -> None:
        settings = preferences()
        if library and not settings.library:
            raise CageError("no library is set: prepare one in the add-on's preferences, or choose built-in parts")
        chosen = [absolute(settings.model), absolute(settings.library) if library else "", settings.device]
        self._outbox.put({"command": command, "arguments": arguments, "settings": chosen})
        self.unanswered += 1

    def reply(self, wait: bool) -> Message | None:
        """The next reply to the latest command, or None if there is none yet."""
        while wait or not self._inbox.empty():
            message = self._inbox.get()
            if "lost" in message:
                stop()
                raise CageError("the backend stopped unexpectedly; try again to restart it")
            status.device = message.get("device", status.device)
            latest = self.unanswered == 1
            self.unanswered -= "done" in message or "error" in message
            if latest and "error" in message:
                raise CageError(message["error"])
            if latest:
                return message
        return None

    def kill(self) -> None:
        self._outbox.put(None)
        self.process.kill()


current: Child | None = None


def running() -> Child:
    """The child, started anew if it has died or its interpreter has changed."""
    global current
    launch = _launch()
    if current is None or current.process.poll() is not None or current.launch != launch:
        stop()
        current = Child(launch)
    return current


def stop() -> None:
    global current
    if current:
        current.kill()
    current = None


def shut_down() -> None:
    """Also wait for the threads: while one lives, the bpy module cannot exit."""
    stop()
    for thread in threading.enumerate():
        if thread.name == _THREAD:
            thread.join(5)
