"""The formats that an asset is written in. Each writer is a module here with `write(scene) -> bytes`."""

from collections.abc import Collection
from typing import NamedTuple


class Format(NamedTuple):
    module: str
    file: str  # within an asset folder
    title: str
    meshes: bool = True
    physics: bool = True
    ending: str = ""  # of a file that the user names, where `file`'s own would be ambiguous

    @property
    def suffix(self) -> str:
        return self.ending or "." + self.file.partition(".")[2]


FORMATS = {
    "json": Format("native", "asset.json", "Asset JSON", meshes=False, physics=False),
    "glb": Format("glb", "asset.glb", "glTF", physics=False),
    "urdf": Format("urdf", "asset.urdf", "URDF"),
    "mjcf": Format("mjcf", "asset.xml", "MJCF"),
    "usd": Format("usd", "asset.usda", "USD Physics"),
    "diffuse_tree": Format(
        "diffuse_tree", "object.json", "diffuse_tree JSON", meshes=False, physics=False, ending=".tree.json"
    ),
}


def needs_meshes(formats: Collection[str]) -> bool:
    return any(FORMATS[name].meshes for name in formats)
