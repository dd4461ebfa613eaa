"""Wavefront OBJ files with their materials."""

import io
import posixpath
import re
from functools import lru_cache
from typing import Any

import numpy as np
import tinyobjloader
from PIL import Image

from ..asset.layout import unit
from ..asset.mesh import Material, Mesh, area_vectors
from ..errors import CageError
from .source import Source


def read_obj(source: Source, name: str) -> list[tuple[str, Mesh]] | None:
    """Meshes by object or group name, with three vertices to a face; None if the file does not exist."""
    data, folder = source.read(name), posixpath.dirname(name)
    if data is None:
        return None
    text = data.decode("utf-8-sig", "replace")
    named = re.findall(r"^mtllib[ \t]+(.*\S)", text, re.MULTILINE)
    library = b"\n".join(source.read(posixpath.join(folder, file)) or b"" for file in named)
    reader = tinyobjloader.ObjReader()
    if not reader.ParseFromString(text, library.decode("utf-8-sig", "replace")):
        raise CageError(f"{name}: {reader.Error().strip().splitlines()[0]}")
    attributes = reader.GetAttrib()
    vertices, normals = attributes.numpy_vertices().reshape(-1, 3), np.reshape([*attributes.normals, 0, 0, 0], (-1, 3))
    uv, materials, found = np.reshape([*attributes.texcoords, 0, 0], (-1, 2)), reader.GetMaterials(), []
    if not np.isfinite(vertices).all():
        raise CageError(f"{name}: a vertex is not a finite number")
    for shape in reader.GetShapes():
        indices, used = shape.mesh.numpy_indices().reshape(-1, 3, 3), np.array(shape.mesh.material_ids)
        if len(indices) and (
            indices.min() < -1
            or indices[..., 0].min() < 0
            or (indices.max((0, 1)) >= [len(vertices), len(normals), len(uv)]).any()
        ):
            raise CageError(f"{name}: a face names a vertex that does not exist")
        for index in np.unique(used):
            corners = indices[used == index].reshape(-1, 3)
            points, faces = vertices[corners[:, 0]].astype(float), np.arange(len(corners)).reshape(-1, 3)
            flat = np.repeat(area_vectors(points[faces]), 3, 0)
            material = _material(source, folder, materials[index]) if index >= 0 else Material("default")
            found.append(
                (
                    shape.name,
                    Mesh(
                        points,
                        faces,
                        unit(np.where(corners[:, 1:2] < 0, flat, normals[corners[:, 1]])),
                        uv[corners[:, 2]],
                        material,
                    ),
                )
            )
    return found


def _material(source: Source, folder: str, entry: Any) -> Material:
    image = _image(source, posixpath.join(folder, entry.diffuse_texname)) if entry.diffuse_texname else None
    colour = (1.0, 1.0, 1.0) if image else tuple(np.clip(np.nan_to_num(entry.diffuse), 0, 1).round(4).tolist())
    maps = (("baseColorTexture", image),) if image else ()
    return Material(entry.name, (*colour, min(max(round(entry.dissolve, 3), 0.0), 1.0)), maps=maps)


@lru_cache(32)
def _image(source: Source, name: str) -> bytes | None:
    """A texture as PNG or JPEG; None if it is missing or unreadable, which leaves the plain colour."""
    data = source.read(name) or b""
    try:
        image = Image.open(io.BytesIO(data))
        return data if image.format in ("PNG", "JPEG") else image_bytes(image)
    except (OSError, Image.DecompressionBombError):
        return None


def image_bytes(image: Image.Image) -> bytes:
    """A JPEG stays one, at its own quality; anything else becomes a PNG."""
    stream = io.BytesIO()
    if image.format == "JPEG":
        image.save(stream, "JPEG", quality="keep")
    else:
        image.convert("RGBA").save(stream, "PNG", compress_level=1)
    return stream.getvalue()
