"""Reading users' files, and writing results so that none is ever half written."""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from .errors import CageError, about

MAX_JSON_BYTES = 8 << 20
MAX_NESTING = 64
_PAUSES = (0.01, 0.05, 0.2, 0.5, 1, 2)  # seconds between tries to rename


def parse_json(data: bytes | str) -> Any:
    """JSON in UTF-8, -16 or -32, without repeated keys, NaN or deep nesting."""
    if len(data) > MAX_JSON_BYTES:
        raise CageError(f"larger than the limit of {MAX_JSON_BYTES >> 20} MB")
    too_deep = CageError(f"nested deeper than the limit of {MAX_NESTING} levels")
    try:
        document = json.loads(data, object_pairs_hook=_unique)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise CageError(f"not valid JSON: {error}") from None
    level = [document]
    for _ in range(MAX_NESTING + 1):
        level = [
            v
            for item in level
            if isinstance(item, dict | list)
            for v in (item.values() if isinstance(item, dict) else item)
        ]
        if not level:
            return document
    raise too_deep


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key!r} appears twice")
        found[key] = value
    return found


def read_json(path: str | Path) -> Any:
    """The JSON document in a file. Errors name the file."""
    with about(path):
        try:
            with open(path, "rb") as file:
                return parse_json(file.read(MAX_JSON_BYTES + 1))
        except OSError as error:
            raise CageError(error.strerror) from None


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A hidden path beside `path`. Whatever is still there afterwards is removed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield draft
    except OSError as error:
        error.filename = str(error.filename or path).replace(str(draft), str(path))  # the name that the user knows
        raise
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        draft.unlink(missing_ok=True)


def _rename(draft: Path, path: Path) -> None:
    """Windows refuses while any program has either open, as a virus scanner or a reader of models does for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(pause)
    return os.replace(draft, path)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a hidden path to write a file or folder to. It becomes `path` only if the block succeeds."""
    with _draft(path) as draft:
        yield draft
        _rename(draft, path)


def write_folder(folder: Path, contents: dict[str, bytes]) -> None:
    """Create a folder with these files, whole or not at all. A folder that has content is never replaced.

    An empty one is filled instead: it may be someone's working folder, and Windows cannot replace it.
    """
    require_new(folder, folder=True)
    fill = folder.exists()
    with _draft(folder / "contents") if fill else atomic(folder) as draft:
        for name, data in contents.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        for entry in list(draft.iterdir()) if fill else ():
            _rename(entry, folder / entry.name)


def file_hash(path: Path) -> str:
    """The first 16 hex digits of a file's SHA-256."""
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def require_new(path: Path, folder: bool = False) -> None:
    """Refuse a path for a new file or folder that is taken, or lies within a file. An empty folder is not taken."""
    nearest = next((place for place in chain([path], path.parents) if place.exists()), Path())
    if nearest is not path:
        if not nearest.is_dir():
            raise CageError(f"{nearest}: is a file, not a folder; choose another --out")
    elif path.is_dir() and not folder:
        raise CageError(f"{path}: is a folder; --out must name a new file")
    elif not path.is_dir() or any(path.iterdir()):
        raise CageError(f"{path}: already exists; choose another --out")
