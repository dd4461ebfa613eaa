"""Which files a prepared object was read from, so that an object is known by more than its id."""

import json
import posixpath
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

import numpy as np

from ..asset.layout import Array, to_layout
from ..asset.types import Asset
from ..errors import CageError
from ..files import read_json
from .library import read_complete
from .meshes import SUFFIXES
from .source import Source

ORIGIN = ".origin"
_SAME_BOX = 1e-3  # of the body's diagonal
Checksums = dict[str, int | None]  # by file name; None for a file that is missing


@dataclass(frozen=True)
class Watched(Source):
    """A source that notes each file that is asked of it. No two are equal, so that no cache hides a read."""

    checksums: Checksums = field(default_factory=dict)
    __eq__, __hash__ = object.__eq__, object.__hash__

    def read(self, name: str) -> bytes | None:
        data = super().read(name)
        self.checksums[name] = None if data is None else crc32(data)
        return data


def encoded(checksums: Checksums) -> bytes:
    return json.dumps(checksums, sort_keys=True).encode()


def recorded(folder: Path) -> Checksums:
    """What a prepared object was read from. Release 0.1 kept no such record."""
    document = read_json(folder / ORIGIN) if (folder / ORIGIN).is_file() else {}
    return document if isinstance(document, dict) else {}


def unchanged(source: Source, checksums: Checksums) -> bool:
    return all(source.checksum(name) == checksum for name, checksum in checksums.items())


def missing_meshes(checksums: Checksums) -> list[str]:
    missing = (name for name, checksum in checksums.items() if checksum is None)
    return sorted(name for name in missing if posixpath.splitext(name)[1].lower() in SUFFIXES)


def same_boxes(folder: Path, asset: Asset) -> bool:
    """Whether an asset has the parts of the one in a folder, at whatever scale."""
    try:
        stored = _boxes(read_complete(folder))
    except CageError:
        return False
    apart = np.abs(stored[:, None] - _boxes(asset)).max((2, 3))
    return bool(max(apart.min(0).max(), apart.min(1).max()) < _SAME_BOX)


def _boxes(asset: Asset) -> Array:
    layout = to_layout(asset)
    return np.asarray((layout.box - layout.centre[layout.root]) / np.linalg.norm(layout.size))
