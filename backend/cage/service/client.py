"""Starting a child process and talking to it. Two threads move bytes through its pipes."""

import os
import queue
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from . import failures, wire
from .wire import Message

_SECONDS_TO_END = 5
_VARIABLES = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONFAULTHANDLER": "1",  # a native crash leaves its Python stack in the log
    "PYTHONIOENCODING": "utf-8",
    "PYTHONSAFEPATH": "1",
}


class Connection:
    """A child in `python` that looks for packages in `folders` first. All that it prints goes to `log`.

    After its last reply, `replies` gets a message with `lost`, which says why it ended.
    """

    def __init__(self, python: str, folders: Sequence[str | Path], log: Path) -> None:
        environment = {key: value for key, value in os.environ.items() if key not in ("PYTHONHOME", "PYTHONPATH")}
        if folders:
            environment |= {"PYTHONPATH": os.pathsep.join(map(str, folders)), "PYTHONNOUSERSITE": "1"}
        self.log = log
        with open(log, "ab") as output:
            try:
                self.process = subprocess.Popen(
                    [python, Path(__file__).with_name("boot.py")],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=output,
                    env=environment | _VARIABLES,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
            except OSError as error:
                output.write(f"{python}: {error}\n".encode())
                raise failures.Failure(f"cannot start {python}: {error.strerror}") from None
        self.replies: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        pipes = ((self._write, self.process.stdin), (self._read, self.process.stdout))
        self._threads = [threading.Thread(target=work, args=(pipe,), daemon=True) for work, pipe in pipes]
        for thread in self._threads:
            thread.start()

    def send(self, message: Message) -> None:
        """Never waits for the child."""
        self._outbox.put(wire.encode(message))

    def kill(self) -> None:
        """Also waits for the threads: while one lives, the bpy module cannot exit."""
        self._end_process()
        for thread in self._threads:
            thread.join(_SECONDS_TO_END)

    def _end_process(self) -> None:
        self._outbox.put(b"")
        self.process.kill()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_SECONDS_TO_END)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        cause = "the backend closed its pipe"
        try:
            with pipe:
                while message := wire.receive(pipe):
                    self.replies.put(message)
            with suppress(subprocess.TimeoutExpired):
                cause = failures.of_exit(self.process.wait(_SECONDS_TO_END), self.log)
        except Exception as error:
            cause = f"the backend's answer cannot be read: {error}"
        self._end_process()
        self.replies.put({"lost": cause})
