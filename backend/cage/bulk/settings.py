"""What a bulk run is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..asset.types import Asset


@dataclass(frozen=True)
class Settings:
    formats: tuple[str, ...] = ("json", "glb")
    model: Path | None = None
    library: Path | None = None
    device: str = "auto"
    raw: bool = False
    strict: bool = False
    lightmap: bool = False
    atlas: bool = False


class Chunk(NamedTuple):
    folder: Path
    request: Asset
    seeds: Sequence[int]


def asset_folder(folder: Path, seed: int) -> Path:
    return folder / f"{seed:06d}"
