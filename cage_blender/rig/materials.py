"""Materials to Blender and back."""

import hashlib
import zlib
from functools import lru_cache
from typing import Any

import bpy
import numpy as np

from cage.asset.mesh import COLOUR_MAP, EMISSION_MAP, Material
from cage.asset.pixels import PNG

from . import shaders
from .find import stem

KEY, DENSITY = "cage_key", "cage_density"
NAME = "cage_name"  # the name that a material was generated under, which tells it from its copies
_MEAN = "cage_mean"
_INPUTS = (
    "Base Color", "Metallic", "Roughness", "Alpha", "IOR", "Specular IOR Level", "Transmission Weight", "Coat Weight",
    "Sheen Weight", "Subsurface Weight", "Emission Strength",
)  # fmt: skip


@lru_cache(128)
def _key(material: Material) -> str:
    values = repr((material.name, material.colour, material.metallic, material.roughness))
    values += "glass" * material.glass + "cutout" * material.cutout
    return hashlib.sha256(b"".join([values.encode(), *dict(material.maps).values()])).hexdigest()[:16]


def to_blender(material: Material) -> Any:
    """Assets share equal materials, so an edit to one that is in use is kept."""
    key = _key(material)
    for found in bpy.data.materials:
        if found.get(KEY) == key and found.get(NAME) == found.name and not found.library:
            return found
    return new(material)


def new(material: Material) -> Any:
    made = bpy.data.materials.new(material.name)
    if not made.node_tree:
        made.use_nodes = True
    made[KEY], made[NAME], made[DENSITY], made.diffuse_color = (
        _key(material),
        made.name,
        material.density,
        material.colour,
    )
    made.metallic, made.roughness = 0.6 * material.metallic, material.roughness
    images = {kind: _image(material.name, kind, data) for kind, data in material.maps if kind in shaders.SHOWN_MAPS}
    shaders.set_up(made, material, images)
    if COLOUR_MAP in images:
        made.diffuse_color = material.swatch or _mean_colour(images[COLOUR_MAP])
    return made


def is_renamed(material: Any) -> bool:
    """By the user."""
    if not material or NAME not in material:
        return False
    return stem(material[NAME]) != stem(material.name)


def look(material: Any) -> str:
    """A checksum that changes when a material is edited, and not with the version of Blender."""
    surface = material and shaders.principled(material)
    if not surface:
        return "-"
    tree = material.node_tree
    values = np.hstack([*(surface.inputs[name].default_value for name in _INPUTS), shaders.settings(tree)])
    images = [node.image and node.image.get(KEY) for node in tree.nodes if node.type == "TEX_IMAGE"]
    return str(zlib.crc32(repr((values.round(5).tolist(), images, len(tree.nodes), len(tree.links))).encode()))


def _image(name: str, kind: str, data: bytes) -> Any:
    """A packed image. Blender decodes it only when it is first shown."""
    key = hashlib.sha256(data).hexdigest()[:16]
    image = next((found for found in bpy.data.images if found.get(KEY) == key and not found.library), None)
    if image is None:
        name = name if kind == COLOUR_MAP else f"{name} {kind.removesuffix('Texture')}"
        image = bpy.data.images.new(name, 1, 1, is_data=kind not in (COLOUR_MAP, EMISSION_MAP))
        image.pack(data=data, data_len=len(data))
        image.source, image.filepath_raw = "FILE", f"//textures/{key}.{'png' if data.startswith(PNG) else 'jpg'}"
        image[KEY] = key
    return image


def _mean_colour(image: Any) -> Any:
    """For the solid view."""
    if _MEAN not in image:
        pixels = np.ones(max(len(image.pixels), 4), np.float32)
        if image.has_data:
            image.pixels.foreach_get(pixels)
        image[_MEAN] = (pixels.reshape(-1, 4)[::37].mean(0) ** 2.2).tolist()
    return image[_MEAN]


def from_blender(material: Any) -> Material:
    if material is None:
        return Material("default")
    surface, density = shaders.principled(material), float(material.get(DENSITY, 650.0))
    if surface is None:
        return Material(material.name, tuple(material.diffuse_color), material.metallic, material.roughness, density)
    found = shaders.read(material.name, surface, density)
    return found.as_glass() if shaders.is_glass(material) else found
