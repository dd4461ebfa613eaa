"""A donor's materials, for the parts of an asset that come from elsewhere."""

import io
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...asset.faces import ACROSS, FRONT, TOP, UP, Face
from ...asset.layout import Array
from ...asset.mesh import Built, Material, Mesh, area_vectors, areas, extent_of, from_corners, merged
from ...catalog.labels import FRONTS, Role
from ...catalog.structure import Structure
from ..materials import linear
from ..solids import projected
from . import relief

_OPAQUE = 0.95
_SMALL, _PATCHES, _SAMPLES = 32, 8, 64
_EVEN = 0.16  # a texture whose patches differ by more has a logo, or is an atlas
_ACCENT = 0.25  # a plain colour that is darker than this, in linear light, is a window, a seal or a display
_THICKEST_TOP = 0.05
_MOST_DISTORTED = 1.3


def is_glass(material: Material) -> bool:
    return material.colour[3] < _OPAQUE


def shares(meshes: Sequence[Mesh], faces: Sequence[Face]) -> Array:
    """How much of the view from these sides each mesh takes."""
    if len(meshes) == 1:
        return np.ones(1)
    box = extent_of(meshes)
    seen = np.array([[relief.sunk(mesh.triangles, box, face) for face in faces] for mesh in meshes])
    return np.bincount(seen.argmin(0)[np.isfinite(seen.min(0))], minlength=len(meshes)) / seen[0].size


def _main(meshes: Sequence[Mesh], faces: Sequence[Face]) -> Material | None:
    solid = [mesh for mesh in meshes if not is_glass(mesh.material)]
    return _unpatterned(solid[shares(solid, faces).argmax()]) if solid else None


@lru_cache(256)
def _pixels(texture: bytes) -> Array | None:
    """A small copy of a texture that has a pattern; None for an even one, such as wood, which can cover anything."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(texture))
        image.draft("RGB", (_SMALL,) * 2)
        pixels = np.array(image.convert("RGB").resize((_SMALL,) * 2, Image.Resampling.BOX)) / 255
    except OSError:
        return None
    patches = pixels.reshape(_PATCHES, -1, _PATCHES, _SMALL // _PATCHES, 3).mean((1, 3))
    return pixels if np.abs(patches - np.median(patches, axis=(0, 1))).max() > _EVEN else None


def _unpatterned(mesh: Mesh) -> Material:
    """A mesh's material, with the colour that most of it has in place of a pattern."""
    material = mesh.material
    if not material.texture or (pixels := _pixels(material.texture)) is None:
        return material
    sizes, rng = areas(mesh.triangles) + 1e-300, np.random.default_rng(0)
    chosen = mesh.uv[mesh.faces[rng.choice(len(sizes), _SAMPLES, p=sizes / sizes.sum())]]
    u, v = ((chosen * rng.dirichlet([1, 1, 1], _SAMPLES)[..., None]).sum(1) * _SMALL // 1 % _SMALL).astype(np.int64).T
    ground = linear(np.median(pixels[-1 - v, u], axis=0))
    colour = tuple(own * share for own, share in zip(material.colour, (*ground, 1.0), strict=True))
    return replace(material, name=f"{material.name}_plain", colour=colour, maps=())


def palette_of(donor: Built, structure: Structure) -> dict[str, Material]:
    """For each slot that a donor shows, the material that shows most, without its logos."""

    def meshes(*roles: Role) -> list[Mesh]:
        members = (m for m in structure.members if m.role in roles and m.index not in structure.hidden)
        return [mesh for m in members for mesh in donor.shapes[donor.asset.parts[m.index].name].meshes]

    body = _main(meshes(Role.CARCASS), (Face(ACROSS, -1), Face(ACROSS, 1), FRONT))
    found = {"body": body, "front": body}  # most of an appliance's door may be its window
    if structure.construction.of_boards:
        found |= {"front": _main(meshes(*FRONTS), (FRONT,)) or body, "top": _main(meshes(Role.CARCASS), (TOP,))}
    if handle := _main(meshes(Role.GRIP), (FRONT,)):
        found["handle"] = handle
    return {slot: replace(own, name=f"{own.name}_fitted", slot=slot) for slot, own in found.items() if own}


def covered(mesh: Mesh, material: Material) -> Mesh:
    """In another material, with UVs in metres as built-in parts have them."""
    triangles = mesh.triangles
    flat = np.repeat(area_vectors(triangles)[:, None], 3, 1)
    uv = projected(triangles, flat, np.ptp(mesh.vertices, axis=0))
    return from_corners(triangles, mesh.normals[mesh.faces], uv, material)


def with_top(mesh: Mesh, height: float, material: Material) -> list[Mesh]:
    """A body of that height, with its top in another material."""
    on_top = (mesh.triangles[..., UP] > height - _THICKEST_TOP).all(1)
    return [mesh.subset(~on_top), covered(mesh.subset(on_top), material)] if on_top.any() else [mesh]


def repainted(meshes: Sequence[Mesh], material: Material, has_window: bool = False) -> tuple[Mesh, ...]:
    """A borrowed part in the asset's material. Glass stays, and so does a dark window beside the main material."""
    if not has_window:
        return merged([mesh if is_glass(mesh.material) else covered(mesh, material) for mesh in meshes])
    main = shares(meshes, (FRONT,)).argmax()

    def stays(number: int, mesh: Mesh) -> bool:
        return is_glass(mesh.material) or (number != main and max(_unpatterned(mesh).colour[:3]) < _ACCENT)

    return merged([mesh if stays(k, mesh) else covered(mesh, material) for k, mesh in enumerate(meshes)])


def _distortion(old: Array, new: Array) -> float:
    """By what factor a face's proportions change between two sizes."""
    stretch = new / np.maximum(old, 1e-9)
    return float(stretch.max() / max(stretch.min(), 1e-9))


def without_logos(meshes: Sequence[Mesh]) -> tuple[Mesh, ...]:
    return merged([replace(mesh, material=_unpatterned(mesh)) for mesh in meshes])


def without_stretched_logos(meshes: Sequence[Mesh], old: Array, new: Array) -> tuple[Mesh, ...]:
    return tuple(meshes) if _distortion(old, new) < _MOST_DISTORTED else without_logos(meshes)
