"""Keeping runs that write to one folder apart. The system frees a lock when its process ends, however it ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from .errors import CageError

LOCKS = ".locks"


def lock(folder: Path, name: str) -> BaseFileLock:
    """One of a folder's locks, not yet taken."""
    (folder / LOCKS).mkdir(parents=True, exist_ok=True)
    return FileLock(folder / LOCKS / f"{name}.lock")


def take(wanted: BaseFileLock) -> bool:
    """Take a lock unless another run has it."""
    try:
        wanted.acquire(blocking=False)
    except Timeout:
        return False
    return True


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Have a folder to ourselves, or refuse."""
    if not take(held := lock(folder, "writer")):
        raise CageError(f"{folder}: another run is writing there; wait for it, or choose another folder")
    try:
        yield
    finally:
        held.release()
