"""A folder on disk or in a zip, which reads nothing outside itself."""

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import CageError, about
from ..files import parse_json

MAX_FILE_BYTES = 1 << 30
ZIP_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError, UnicodeError)


@lru_cache(2)
def _archive(path: Path, _modified: int) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)


def close_archives() -> None:
    """Windows cannot replace or delete a zip that is open."""
    _archive.cache_clear()


@dataclass(frozen=True)
class Source:
    """The folder `path`, or the folder `inside` of the zip at `path`."""

    path: Path
    inside: str | None = None

    def __str__(self) -> str:
        return f"{self.path}/{self.inside}" if self.inside else str(self.path)

    @property
    def name(self) -> str:
        if self.inside is None:
            return self.path.resolve().name
        return posixpath.basename(self.inside) or self.path.stem

    def read(self, name: str) -> bytes | None:
        """A file's bytes, or None if there is no such file in this folder."""
        with _reading(name):
            found = self._find(name)
            if isinstance(found, Path):
                _check_size(name, found.stat().st_size)
                return found.read_bytes()
            if found:
                _check_size(name, found.file_size)
                return self._zip().read(found)
        return None

    def checksum(self, name: str) -> int | None:
        """A file's CRC-32, which a zip knows without unpacking it."""
        with _reading(name):
            found = self._find(name)
            return zlib.crc32(self.read(name) or b"") if isinstance(found, Path) else found.CRC if found else None

    def _zip(self) -> zipfile.ZipFile:
        return _archive(self.path, self.path.stat().st_mtime_ns)

    def _find(self, name: str) -> Path | zipfile.ZipInfo | None:
        name = posixpath.normpath(name.replace("\\", "/"))
        if name.startswith(("/", "../")) or "\0" in name:
            return None
        if self.inside is None:
            file = (self.path / name).resolve()
            return file if file.is_relative_to(self.path.resolve()) and file.is_file() else None
        try:
            return self._zip().getinfo(posixpath.join(self.inside, name))
        except KeyError:
            return None

    def json(self, name: str) -> Any:
        data = self.read(name)
        with about(name):
            if data is None:
                raise CageError("is missing")
            return parse_json(data)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except ZIP_ERRORS as error:
        raise CageError(f"{name}: {error}") from None


def _check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise CageError(f"{name}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
