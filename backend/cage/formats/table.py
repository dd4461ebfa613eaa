"""The formats that an asset is written in. Each writer is a module here with `write(scene) -> bytes`."""

from collections.abc import Collection
from typing import NamedTuple


class Format(NamedTuple):
    module: str
    file: str  # within an asset folder
    meshes: bool = True
    physics: bool = True


FORMATS = {
    "json": Format("native", "asset.json", meshes=False, physics=False),
    "glb": Format("glb", "asset.glb", physics=False),
    "urdf": Format("urdf", "asset.urdf"),
    "mjcf": Format("mjcf", "asset.xml"),
    "usd": Format("usd", "asset.usda"),
    "diffuse_tree": Format("diffuse_tree", "object.json", meshes=False, physics=False),
}


def needs_meshes(formats: Collection[str]) -> bool:
    return any(FORMATS[name].meshes for name in formats)
