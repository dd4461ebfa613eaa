"""The private folder of CUDA PyTorch. It counts only if it holds the mark of a successful trial."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_MARK = "tried"


def is_ready(folder: Path) -> bool:
    """Whether the child may use it."""
    return (folder / _MARK).is_file()


def takes_space(folder: Path) -> bool:
    """Whether `remove` has anything to do."""
    return folder.exists() or any(_leftovers(folder))


@contextmanager
def workspace(folder: Path) -> Iterator[Path]:
    """An empty folder on the same disk, which is deleted afterwards."""
    sweep(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield Path(tempfile.mkdtemp(".partial", f".{folder.name}.", folder.parent))
    finally:
        sweep(folder)


def switch(folder: Path, tried: Path) -> None:
    """Put packages from a workspace in the folder's place, by renaming alone."""
    (tried / _MARK).touch()
    _move_out(folder, tried.parent)
    tried.rename(folder)


def remove(folder: Path) -> None:
    """It goes in one step, so that no child ever sees half of it."""
    with workspace(folder) as scratch:
        _move_out(folder, scratch)


def sweep(folder: Path) -> None:
    """Delete the workspaces of set-ups that were cancelled or killed."""
    for leftover in _leftovers(folder):
        shutil.rmtree(leftover, ignore_errors=True)


def _move_out(folder: Path, scratch: Path) -> None:
    if folder.exists():
        folder.rename(scratch / "old")


def _leftovers(folder: Path) -> Iterator[Path]:
    return folder.parent.glob(f".{folder.name}.*.partial")
