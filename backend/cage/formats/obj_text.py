"""Wavefront OBJ, the mesh format that both URDF and MJCF readers take."""

import numpy as np

from ..asset.layout import Array
from ..asset.mesh import Material, Mesh


def rows(template: str, values: Array) -> str:
    """The template filled once for each row."""
    return template * len(values) % tuple(values.ravel().tolist())


def mesh_text(mesh: Mesh, origin: Array, material: str) -> bytes:
    corners = np.array([f"{i}/{i}/{i}" for i in range(1, len(mesh.vertices) + 1)], object)
    text = [
        f"mtllib {material}.mtl\nusemtl {material}\n",
        rows("v %.7g %.7g %.7g\n", mesh.vertices - origin),
        rows("vt %.4f %.4f\n", mesh.uv),
        rows("vn %.3f %.3f %.3f\n", mesh.normals),
        rows("f %s %s %s\n", corners[mesh.faces]),
    ]
    return "".join(text).encode()


def material_text(name: str, material: Material, texture: str | bytes | None) -> bytes:
    red, green, blue, alpha = display_colour(material)
    text = f"newmtl {name}\nKd {red:.4f} {green:.4f} {blue:.4f}\nd {alpha:.3f}\n"
    text += f"Pr {material.roughness}\nPm {material.metallic}\n"
    return (text + (f"map_Kd {texture!s}\n" if texture else "")).encode()


def display_colour(material: Material) -> tuple[float, ...]:
    """Simulators show colours without a view transform, so they get gamma-encoded ones."""
    return (*(round(value ** (1 / 2.2), 4) for value in material.colour[:3]), material.colour[3])
