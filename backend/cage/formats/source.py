"""A folder on disk or in a zip, which reads nothing outside itself."""

import posixpath
import zipfile
import zlib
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
        name = posixpath.normpath(name.replace("\\", "/"))
        if name.startswith(("/", "../")) or "\0" in name:
            return None
        try:
            if self.inside is None:
                file = (self.path / name).resolve()
                if not file.is_relative_to(self.path.resolve()) or not file.is_file():
                    return None
                _check_size(name, file.stat().st_size)
                return file.read_bytes()
            archive = _archive(self.path, self.path.stat().st_mtime_ns)
            entry = archive.getinfo(posixpath.join(self.inside, name))
            _check_size(name, entry.file_size)
            return archive.read(entry)
        except KeyError:
            return None
        except ZIP_ERRORS as error:
            raise CageError(f"{name}: {error}") from None

    def json(self, name: str) -> Any:
        data = self.read(name)
        with about(name):
            if data is None:
                raise CageError("is missing")
            return parse_json(data)


def _check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise CageError(f"{name}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
