"""Baking the materials of many meshes into one, whose textures have a place for every face."""

import io
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from ..asset.layout import Array
from ..asset.mesh import (
    COLOUR_MAP,
    EMISSION_MAP,
    NORMAL_MAP,
    ROUGHNESS_MAP,
    Built,
    Material,
    Mesh,
    areas,
    from_corners,
    merged,
    triangles_of,
)
from ..asset.pixels import normal_pixels, to_bytes, to_linear, to_srgb
from ..asset.unwrap import GAP, by_mesh, unwrapped
from ..asset.uv import directions, dot, sides, turning
from ..errors import CageError
from . import images

SIZE = 2048  # pixels
_UNUSED = -1
_OVERSAMPLING = 1.5  # a texture is shrunk to this many of its pixels for each of the atlas's
_FLAT = (128, 128, 255)


def with_atlas(built: Built) -> Built:
    """With one material in place of all but the glass, which renderers must draw apart."""
    opaque = [mesh for shape in built.shapes.values() for mesh in shape.meshes if not mesh.material.glass]
    if not len(triangles := triangles_of(opaque)):
        return built
    places = unwrapped(triangles)
    material, shares = baked(opaque, places, "atlas"), iter(by_mesh(places, opaque))

    def on_atlas(mesh: Mesh) -> Mesh:
        if mesh.material.glass:
            return mesh
        return from_corners(mesh.triangles, mesh.normals[mesh.faces], next(shares), material)

    shapes = {
        name: replace(shape, meshes=merged([on_atlas(mesh) for mesh in shape.meshes]))
        for name, shape in built.shapes.items()
    }
    return replace(built, shapes=shapes)


def baked(meshes: Sequence[Mesh], places: Array, name: str, size: int = SIZE) -> Material:
    """`places` has the UVs (F, 3, 2) on the atlas of all the meshes' faces, in order."""
    pixels = (places * [1, -1] + [0, 1]) * size
    owner = _owners(pixels, size)
    materials = list(dict.fromkeys(mesh.material for mesh in meshes))
    of_face = np.repeat([materials.index(mesh.material) for mesh in meshes], [len(mesh.faces) for mesh in meshes])
    of_pixel = np.append(of_face, 0).astype(np.int32)[owner]
    cutout, glows = any(each.cutout for each in materials), any(any(each.emission) for each in materials)
    kinds = [COLOUR_MAP, ROUGHNESS_MAP, NORMAL_MAP, *[EMISSION_MAP] * glows]
    plain = {kind: np.array([_plain(material, kind)[: 3 + cutout] for material in materials]) for kind in kinds}
    sheets = {kind: _encoded(kind, values)[of_pixel] for kind, values in plain.items()}
    triangles, uv = triangles_of(meshes), np.concatenate([mesh.uv[mesh.faces] for mesh in meshes])
    to_uv, turns = _affine(pixels, uv), _turns(triangles, uv, places)
    for number, material in enumerate(materials):
        if not (maps := [(kind, data) for kind, data in material.maps if kind in sheets]):
            continue
        rows, columns = np.nonzero((of_pixel == number) & (owner != _UNUSED))
        face, own = owner[rows, columns], of_face == number
        centres = np.stack([columns + 0.5, rows + 0.5, np.ones(len(rows))], 1).astype(np.float32)
        at = np.einsum("ij,ijk->ik", centres, to_uv[face]) % 1
        density = (_area(pixels[own]) / max(_area(uv[own]), 1e-12)) ** 0.5
        for kind, data in maps:
            texture = _decoded(data, kind, _OVERSAMPLING * density)[..., : plain[kind].shape[1]]
            if kind != NORMAL_MAP:
                sheets[kind][rows, columns] = _sampled(_encoded(kind, texture * plain[kind][number]), at)
                continue
            normals = _sampled(2 * texture - 1, at)
            normals[:, :2] = np.einsum("ij,ijk->ik", normals[:, :2], turns[face])
            sheets[kind][rows, columns] = normal_pixels(normals)
    weights = np.bincount(of_face, areas(triangles)) + 1e-12
    return Material(
        name,
        colour=(1.0,) * 4,
        metallic=1.0,
        roughness=1.0,
        maps=tuple((kind, images.encoded(sheet)) for kind, sheet in sheets.items()),
        emission=(float(glows),) * 3,
        cutout=cutout,
        swatch=tuple(np.average([each.swatch or each.colour for each in materials], 0, weights).tolist()),
    )


def _plain(material: Material, kind: str) -> tuple[float, ...]:
    """What a material has where it has no texture, and what scales the texture where it has one."""
    return {
        COLOUR_MAP: material.colour,
        ROUGHNESS_MAP: (1.0, material.roughness, material.metallic),
        NORMAL_MAP: tuple(value / 255 for value in _FLAT),
        EMISSION_MAP: material.emission,
    }[kind]


def _encoded(kind: str, values: Array) -> Array:
    if kind in (COLOUR_MAP, EMISSION_MAP):
        values = np.concatenate([to_srgb(values[..., :3]), values[..., 3:]], -1)
    return to_bytes(values)


def _decoded(data: bytes, kind: str, most: float) -> Array:
    """Linear RGBA, with at most so many pixels each way."""
    try:
        image = Image.open(io.BytesIO(data)).convert("RGBA")
    except OSError:
        raise CageError(f"a material's {kind} is not a readable image") from None
    width, height = (max(min(side, round(most)), 1) for side in image.size)
    values = np.asarray(image.resize((width, height), Image.Resampling.BOX), np.float32) / 255
    if kind in (COLOUR_MAP, EMISSION_MAP):
        values[..., :3] = to_linear(values[..., :3])
    return values


def _sampled(texture: Array, at: Array) -> Array:
    height, width = texture.shape[:2]
    return texture[((1 - at[:, 1]) * height).astype(np.int32) % height, (at[:, 0] * width).astype(np.int32) % width]


def _owners(pixels: Array, size: int) -> Array:
    """The face that each pixel shows. Islands run on into the gaps, so that filtering finds their own colour."""
    image = Image.new("I", (size, size), _UNUSED)
    draw = ImageDraw.Draw(image)
    smallest_first = np.argsort(np.abs(turning(*_sides(pixels))))
    for face, outline in zip(smallest_first.tolist(), pixels[smallest_first].reshape(-1, 6).tolist(), strict=True):
        draw.polygon(outline, fill=face)
    owner = np.array(image)
    for _ in range(int(GAP * size / 2) + 1):
        for sheet in (owner, owner[::-1], owner.T, owner.T[::-1]):
            np.copyto(sheet[1:], sheet[:-1], where=sheet[1:] == _UNUSED)
    return owner


def _sides(corners: Array) -> tuple[Array, Array]:
    return sides(corners.reshape(-1, corners.shape[2]), np.arange(3 * len(corners)).reshape(-1, 3))


def _area(flat: Array) -> float:
    return float(np.abs(turning(*_sides(flat))).sum())


def _affine(pixels: Array, uv: Array) -> Array:
    """For each face, the matrix (3, 2) that takes a pixel's (x, y, 1) to its old UV."""
    linear = np.linalg.pinv(np.stack(_sides(pixels), 1)) @ np.stack(_sides(uv), 1)
    return np.concatenate([linear, uv[:, :1] - pixels[:, :1] @ linear], 1).astype(np.float32)


def _turns(triangles: Array, uv: Array, places: Array) -> Array:
    """For each face, the matrix that takes a normal's lean along the old u and v to that along the new ones."""
    edges = _sides(triangles)
    old, new = directions(edges, _sides(uv)), directions(edges, _sides(places))
    return np.array([[dot(before, after) for after in new] for before in old], np.float32).transpose(2, 0, 1)
