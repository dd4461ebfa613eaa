"""Mesh files as named parts, in the file's own axes."""

import io
import posixpath
from dataclasses import replace
from typing import Any

import numpy as np

from ..asset.layout import unit
from ..asset.mesh import COLOUR_MAP, EMISSION_MAP, NORMAL_MAP, OCCLUSION_MAP, ROUGHNESS_MAP, Material, Mesh, merged
from ..asset.shading import crease_normals
from ..errors import CageError
from .glb import TRANSMISSION, packed, unpacked
from .obj import image_bytes, read_obj
from .source import Source

SUFFIXES = (".glb", ".obj", ".ply", ".stl")
_MAPS = (COLOUR_MAP, ROUGHNESS_MAP, NORMAL_MAP, OCCLUSION_MAP, EMISSION_MAP)


def read_meshes(source: Source, name: str) -> dict[str, tuple[Mesh, ...]] | None:
    """The meshes of each node or object, placed as in the file; None if the file does not exist."""
    suffix = posixpath.splitext(name)[1].lower()
    if suffix not in SUFFIXES:
        raise CageError(f"{name}: not one of {', '.join(SUFFIXES)}")
    named = read_obj(source, name) if suffix == ".obj" else _read_scene(source, name, suffix[1:])
    if named is None:
        return None
    parts: dict[str, list[Mesh]] = {}
    for node, mesh in named:
        parts.setdefault(node, []).append(mesh)
    return {node: merged(meshes) for node, meshes in parts.items()}


def _read_scene(source: Source, name: str, kind: str) -> list[tuple[str, Mesh]] | None:
    import trimesh

    data = source.read(name)
    if data is None:
        return None
    try:
        document, binary = unpacked(data) if kind == "glb" else ({}, b"")
        names, panes = _number_nodes(document), _glass_names(document)
        data = packed(document, binary) if document else data
        scene = trimesh.load_scene(io.BytesIO(data), kind, process=False)
        found, materials, graph = [], {}, scene.graph
        for node in graph.nodes_geometry:
            pose, key = graph[node]
            geometry = scene.geometry[key]
            if isinstance(geometry, trimesh.Trimesh) and len(geometry.faces) and np.linalg.det(pose[:3, :3]):
                look = getattr(geometry.visual, "material", None)
                if id(look) not in materials:
                    materials[id(look)] = _material(look, panes)
                # trimesh gives each primitive of a mesh that has several a node of its own, under the real one
                owner = node if node in names else graph.transforms.parents[node]
                found.append(
                    (names.get(owner, posixpath.splitext(name)[0]), _mesh(geometry, materials[id(look)]).posed(pose))
                )
    except Exception as error:  # trimesh reports a damaged file with whatever its parser happened to raise
        raise CageError(f"{name}: not a readable {kind.upper()} file ({type(error).__name__})") from None
    if not all(np.isfinite(mesh.vertices).all() for _, mesh in found):
        raise CageError(f"{name}: a vertex is not a finite number")
    return found


def _number_nodes(document: dict[str, Any]) -> dict[str, str]:
    """Gives a GLB's nodes and meshes numbers for names, and returns the nodes' real names, made distinct.

    trimesh would alter some names, and take the braces in others for a template.
    """
    names, taken = {}, set()
    for number, node in enumerate(document.get("nodes", [])):
        if "mesh" in node:
            name = str(node.get("name") or document["meshes"][node["mesh"]].get("name") or "node")
            names[f"#{number}"] = f"{name}.{number}" if name in taken else name
            taken.add(name)
        node["name"] = f"#{number}"
    for number, mesh in enumerate(document.get("meshes", [])):
        mesh["name"] = f"mesh {number}"
    return names


def _glass_names(document: dict[str, Any]) -> set[str]:
    """Of the materials that let most light through, which trimesh does not tell."""
    return {
        material.setdefault("name", "glass")
        for material in document.get("materials", [])
        if material.get("extensions", {}).get(TRANSMISSION, {}).get("transmissionFactor", 0) > 1 / 2
    }


def _mesh(geometry: Any, material: Material) -> Mesh:
    vertices, faces, uv = np.array(geometry.vertices), np.array(geometry.faces), getattr(geometry.visual, "uv", None)
    uv = np.zeros((len(vertices), 2)) if uv is None else np.array(uv)
    corners = vertices[faces].reshape(-1, 3)  # also refuses faces that name no vertex
    if "vertex_normals" in geometry._cache:  # the file's own
        return Mesh(vertices, faces, unit(np.array(geometry.vertex_normals)), uv, material)
    normals = crease_normals(vertices, faces).reshape(-1, 3)
    return Mesh(corners, np.arange(len(corners)).reshape(-1, 3), normals, uv[faces.ravel()], material)


def _material(look: Any, panes: set[str]) -> Material:
    if not hasattr(look, "baseColorFactor"):
        return Material("default")
    colour = (1.0,) * 4 if look.baseColorFactor is None else tuple((look.baseColorFactor / 255).round(4).tolist())
    material = Material(
        name=look.name or "default",
        colour=colour,
        metallic=1.0 if look.metallicFactor is None else float(look.metallicFactor),
        roughness=1.0 if look.roughnessFactor is None else float(look.roughnessFactor),
        maps=tuple((name, image_bytes(getattr(look, name))) for name in _MAPS if getattr(look, name) is not None),
        emission=(0.0,) * 3 if look.emissiveFactor is None else tuple(look.emissiveFactor.tolist()),
    )
    return material.as_glass() if look.name in panes else replace(material, cutout=look.alphaMode == "MASK")
