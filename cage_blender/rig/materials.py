"""Materials to Blender and back."""

import hashlib
import zlib
from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from cage.asset.mesh import Material

from .find import stem

KEY, DENSITY = "cage_key", "cage_density"
NAME = "cage_name"  # the name that a material was generated under, which tells it from its copies
_INPUTS = (
    "Base Color", "Metallic", "Roughness", "Alpha", "IOR", "Specular IOR Level", "Transmission Weight", "Coat Weight",
    "Sheen Weight", "Subsurface Weight", "Emission Strength",
)  # fmt: skip


@lru_cache(128)
def _key(material: Material) -> str:
    values = repr((material.name, material.colour, material.metallic, material.roughness))
    return hashlib.sha256(values.encode() + (material.texture or b"")).hexdigest()[:16]


def to_blender(material: Material) -> Any:
    """Assets share equal materials, so an edit to one that is in use is kept."""
    texture, key = material.texture, _key(material)
    for found in bpy.data.materials:
        if found.get(KEY) == key and found.get(NAME) == found.name and not found.library:
            return found
    made = bpy.data.materials.new(material.name)
    if not made.node_tree:
        made.use_nodes = True
    made[KEY], made[NAME], made[DENSITY], made.diffuse_color = key, made.name, material.density, material.colour
    made.metallic, made.roughness = 0.6 * material.metallic, material.roughness
    surface = _principled(made)
    for name, value in (
        ("Base Color", material.colour),
        ("Metallic", material.metallic),
        ("Roughness", material.roughness),
        ("Alpha", material.colour[3]),
    ):
        surface.inputs[name].default_value = value
    if material.colour[3] < 1:
        made.surface_render_method = "BLENDED"
    if texture:
        node = made.node_tree.nodes.new("ShaderNodeTexImage")
        node.image, node.location = _image(material.name, texture), (-400, 300)
        made.node_tree.links.new(node.outputs["Color"], surface.inputs["Base Color"])
        made.diffuse_color = node.image["cage_mean"]
    return made


def is_renamed(material: Any) -> bool:
    """By the user."""
    if not material or NAME not in material:
        return False
    return stem(material[NAME]) != stem(material.name)


def look(material: Any) -> str:
    """A checksum that changes when a material is edited, and not with the version of Blender."""
    surface = material and _principled(material)
    if not surface:
        return "-"
    tree = material.node_tree
    values = np.hstack([surface.inputs[name].default_value for name in _INPUTS]).round(5).tolist()
    images = [node.image and node.image.get(KEY) for node in tree.nodes if node.type == "TEX_IMAGE"]
    return str(zlib.crc32(repr((values, images, len(tree.nodes), len(tree.links))).encode()))


def _principled(material: Any) -> Any:
    return (
        next((node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED"), None)
        if material.node_tree
        else None
    )


def _image(name: str, data: bytes) -> Any:
    """A packed image, which knows its mean colour for the solid view."""
    key = hashlib.sha256(data).hexdigest()[:16]
    image = next((found for found in bpy.data.images if found.get(KEY) == key and not found.library), None)
    if image is None:
        image = bpy.data.images.new(name, 1, 1)
        image.pack(data=data, data_len=len(data))
        image.source, image.filepath_raw = "FILE", f"//textures/{key}.{'png' if data[1:4] == b'PNG' else 'jpg'}"
        pixels = np.ones(max(len(image.pixels), 4), np.float32)
        if image.has_data:
            image.pixels.foreach_get(pixels)
        image[KEY], image["cage_mean"] = key, (pixels.reshape(-1, 4)[::37].mean(0) ** 2.2).tolist()
    return image


def from_blender(material: Any) -> Material:
    """What the Principled BSDF says, with its base colour's image if that is a PNG or JPEG."""
    if material is None:
        return Material("default")
    surface, density = _principled(material), float(material.get(DENSITY, 650.0))
    if surface is None:
        return Material(material.name, tuple(material.diffuse_color), material.metallic, material.roughness, density)
    colour, metallic, roughness, alpha = (
        surface.inputs[name] for name in ("Base Color", "Metallic", "Roughness", "Alpha")
    )
    image = getattr(colour.links[0].from_node, "image", None) if colour.links else None
    file = Path(bpy.path.abspath(image.filepath, library=image.library)) if image else Path()
    data = (
        bytes(image.packed_file.data) if image and image.packed_file else file.read_bytes() if file.is_file() else b""
    )
    maps = (("baseColorTexture", data),) if data.startswith((b"\x89PNG", b"\xff\xd8")) else ()
    rgb = (1.0, 1.0, 1.0) if maps else tuple(colour.default_value[:3])
    return Material(
        material.name, (*rgb, alpha.default_value), metallic.default_value, roughness.default_value, density, maps
    )
