"""What went wrong in a child process, in one line."""

import signal
from pathlib import Path

from ..errors import CageError

_LONGEST_CAUSE = 300
_KILLED = -9
_WINDOWS_CRASHES = {
    0xC0000005: "access violation",
    0xC0000017: "out of memory",
    0xC000001D: "illegal instruction",
    0xC00000FD: "stack overflow",
    0xC0000135: "a library is missing",
    0xC0000139: "a library is of the wrong version",
    0xC0000142: "a library failed to start",
    0xC0000374: "heap corruption",
    0xC0000409: "aborted",
}
_FIRST_WINDOWS_CRASH = 0xC0000000


class Failure(CageError):
    """Not the fault of the request. The child's log has more to say."""


def of_exception(error: BaseException) -> str:
    """The cause of an exception that no code of ours raised on purpose."""
    if isinstance(error, ModuleNotFoundError):
        return f"the backend's Python lacks {error.name}; choose another in the preferences"
    if isinstance(error, MemoryError):
        return "the backend ran out of memory"
    text = " ".join(str(error).split())[:_LONGEST_CAUSE]
    return text if isinstance(error, OSError) else f"the backend failed: {type(error).__name__}: {text}"


def of_exit(code: int, log: Path) -> str:
    """Why a process ended: the signal or Windows status if it crashed, otherwise its last words."""
    if code == _KILLED:
        return "the backend was killed, perhaps for lack of memory"
    if code < 0:
        return f"the backend crashed: {signal.strsignal(-code)} (signal {-code})"
    if code >= _FIRST_WINDOWS_CRASH:
        return f"the backend crashed: {_WINDOWS_CRASHES.get(code, 'Windows ended it')} (0x{code:X})"
    lines = log.read_text("utf-8", "replace").strip().splitlines() if log.is_file() else []
    return f"the backend stopped with exit code {code}: {lines[-1][:_LONGEST_CAUSE] if lines else 'it gave no reason'}"
