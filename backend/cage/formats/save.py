"""Turning a built asset into files."""

import re
from collections.abc import Collection
from importlib import import_module
from pathlib import Path

from ..asset.colliders import with_colliders
from ..asset.mesh import Built
from ..asset.schema import choose
from ..errors import about
from ..files import write_folder
from .scene import Scene
from .table import FORMATS


def parse_formats(text: str) -> tuple[str, ...]:
    """Format names from a list with commas."""
    with about("--format"):
        return tuple(dict.fromkeys(choose(word, FORMATS) for word in text.split(",")))


def files(built: Built, formats: Collection[str], stem: str = "asset") -> dict[str, bytes]:
    """The files of an asset in these formats, by relative path. Meshes and textures lie in `<stem>_meshes`."""
    chosen = [FORMATS[name] for name in formats]
    if any(entry.physics for entry in chosen):
        built = with_colliders(built)
    scene = Scene(built, re.sub(r"[^\w.-]", "_", stem) + "_meshes")
    contents = {
        entry.file.replace("asset", stem): import_module(f".{entry.module}", __package__).write(scene)
        for entry in chosen
    }
    return contents | scene.side_files


def save(built: Built, folder: Path, formats: Collection[str] = ("json", "glb")) -> None:
    """Write a new asset folder, whole or not at all."""
    write_folder(folder, files(built, formats))
