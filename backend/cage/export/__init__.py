"""Writers. Each turns a built asset into files by relative path."""

import re
from collections.abc import Collection
from importlib import import_module
from pathlib import Path

from ..asset.mesh import Built
from ..asset.schema import choose, dumps
from ..errors import about
from ..files import write_folder
from ..fit.colliders import with_colliders
from .bodies import Scene

FORMATS = ("json", "glb", "urdf", "mjcf", "usd", "diffuse_tree")
MAIN_FILES = dict(
    zip(FORMATS, ("asset.json", "asset.glb", "asset.urdf", "asset.xml", "asset.usda", "object.json"), strict=True)
)


def parse_formats(text: str) -> tuple[str, ...]:
    """Format names from a list with commas."""
    with about("--format"):
        return tuple(dict.fromkeys(choose(word, FORMATS) for word in text.split(",")))


def needs_meshes(formats: Collection[str]) -> bool:
    return bool(set(formats) - {"json", "diffuse_tree"})


def files(built: Built, formats: Collection[str], stem: str = "asset") -> dict[str, bytes]:
    """The files of an asset in these formats. Meshes and textures lie in `<stem>_meshes`."""
    if set(formats) & {"urdf", "mjcf", "usd"}:
        built = with_colliders(built)
    scene, contents = Scene(built, re.sub(r"[^\w.-]", "_", stem) + "_meshes"), {}
    for name in formats:
        data = dumps(built.asset).encode() if name == "json" else import_module(f".{name}", __name__).write(scene)
        contents[MAIN_FILES[name].replace("asset", stem)] = data
    return contents | scene.side_files


def save(built: Built, folder: Path, formats: Collection[str] = ("json", "glb")) -> None:
    """Write a new asset folder, whole or not at all."""
    write_folder(folder, files(built, formats))
