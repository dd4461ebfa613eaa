"""Turning a built asset into files."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from ..asset.colliders import with_colliders
from ..asset.mesh import Built
from ..asset.rules import choose
from ..asset.schema import to_json
from ..asset.types import Asset
from ..errors import CageError
from ..files import write_folder
from .native import from_json
from .scene import Scene
from .table import FORMATS, needs_meshes


def parse_formats(formats: str | Iterable[str]) -> tuple[str, ...]:
    """Checked format names. A string may list several, with commas."""
    words = formats.split(",") if isinstance(formats, str) else formats
    if not (names := tuple(dict.fromkeys(choose(word, FORMATS) for word in words))):
        raise CageError(f"no format is named; choose from {', '.join(FORMATS)}")
    return names


def files(
    built: Built,
    formats: Collection[str],
    mesh_folder: str = "asset_meshes",
    lightmap: bool = False,
    atlas: bool = False,
) -> dict[str, bytes]:
    """The files of an asset in these formats, by relative path. Meshes and textures come last."""
    chosen = [FORMATS[name] for name in formats]
    if any(entry.physics for entry in chosen):
        built = with_colliders(built)
    if atlas and needs_meshes(formats):
        from .atlas import with_atlas

        built = with_atlas(built)
    scene = Scene(built, mesh_folder, lightmap)
    return {
        entry.file: import_module(f".{entry.module}", __package__).write(scene) for entry in chosen
    } | scene.side_files


def save(
    built: Built | Asset,
    folder: str | Path,
    formats: str | Iterable[str] = ("json", "glb"),
    lightmap: bool = False,
    atlas: bool = False,
) -> None:
    """Write a new asset folder, whole or not at all. A layout alone will do for formats without meshes.

    `lightmap` adds a second UV map to glTF and USD. `atlas` bakes all materials but glass into one.
    """
    names = parse_formats(formats)
    if not isinstance(built, Built):
        if needs_meshes(names) or not isinstance(built, Asset):
            raise CageError(f"{', '.join(names)} needs an asset with meshes, from `generate` or `dress`")
        built = Built(built)
    built = replace(built, asset=from_json(to_json(built.asset)))  # it may be built by hand, of numpy's numbers
    write_folder(Path(folder), files(built, names, lightmap=lightmap, atlas=atlas))
