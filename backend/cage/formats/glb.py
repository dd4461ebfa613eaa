"""glTF 2.0 binary: a node for each part, Y up, with animations that open the asset and each part."""

import json
import struct
from dataclasses import replace
from typing import Any

import numpy as np

from ..asset import layout as ids
from ..asset.bodies import Body
from ..asset.clips import OPEN, STAGE_SECONDS, part_clips, whole_clip
from ..asset.frames import TO_Y_UP
from ..asset.kinematics import open_values
from ..asset.layout import Array
from ..asset.mesh import COLOUR_MAP, NORMAL_MAP, ROUGHNESS_MAP, Material, Mesh
from ..asset.pixels import PNG
from ..asset.uv import tangents
from .scene import Scene

TRANSMISSION = "KHR_materials_transmission"
_STEPS = np.linspace(0, 1, 25)  # of a joint's way, at its keys
_VERTICES, _INDICES = 34962, 34963  # a buffer view's target
_COMPONENTS = {"<u2": 5123, "<u4": 5125, "<f4": 5126}
_SHORT = 2**16 - 1  # indices below this take two bytes
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}


class _Document:
    def __init__(self) -> None:
        self.json: dict[str, Any] = {
            "asset": {"version": "2.0", "generator": "CAGE for Blender"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
        }
        self.binary = bytearray()
        self.textures: dict[bytes, int] = {}

    def add(self, section: str, entry: dict[str, Any]) -> int:
        self.json.setdefault(section, []).append(entry)
        return len(self.json[section]) - 1

    def view(self, data: bytes, **more: int) -> int:
        index = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data), **more})
        self.binary += data
        self.binary += bytes(-len(data) % 4)
        return index

    def accessor(self, values: Array, bounded: bool = False, **view: int) -> int:
        kind = "<f4" if values.dtype.kind == "f" else "<u2" if values.max() < _SHORT else "<u4"
        values = values.astype(kind).reshape(len(values), -1)
        entry = {"componentType": _COMPONENTS[kind], "count": len(values), "type": _TYPES[values.shape[1]]}
        limits = {"min": values.min(0).tolist(), "max": values.max(0).tolist()} if bounded else {}
        return self.add("accessors", {"bufferView": self.view(values.tobytes(), **view), **entry, **limits})

    def texture(self, data: bytes) -> dict[str, int]:
        if data not in self.textures:
            image = self.add(
                "images",
                {"bufferView": self.view(data), "mimeType": "image/png" if data.startswith(PNG) else "image/jpeg"},
            )
            self.textures[data] = self.add("textures", {"source": image})
        return {"index": self.textures[data]}

    def material(self, material: Material) -> None:
        pbr: dict[str, Any] = {
            "baseColorFactor": material.base_colour,
            "metallicFactor": material.metallic,
            "roughnessFactor": material.roughness,
        }
        entry = {
            "name": material.name,
            "pbrMetallicRoughness": pbr,
            "doubleSided": True,
            "emissiveFactor": material.emission,
        }
        for name, data in material.maps:
            (pbr if name in (COLOUR_MAP, ROUGHNESS_MAP) else entry)[name] = self.texture(data)
        if material.glass:
            entry["extensions"] = {TRANSMISSION: {"transmissionFactor": 1}}
            self.json["extensionsUsed"] = [TRANSMISSION]
        elif material.cutout or material.colour[3] < 1:
            entry["alphaMode"] = "MASK" if material.cutout else "BLEND"
        self.add("materials", entry)

    def primitive(self, mesh: Mesh, lightmap: Array | None, origin: Array, material: int) -> dict[str, Any]:
        mesh = replace(mesh, normals=np.where(mesh.normals.any(1, keepdims=True), mesh.normals, [0, 0, 1]))
        columns = {"POSITION": (mesh.vertices - origin) @ TO_Y_UP.T, "NORMAL": mesh.normals @ TO_Y_UP.T}
        for number, uv in enumerate([mesh.uv] if lightmap is None else [mesh.uv, lightmap]):
            columns[f"TEXCOORD_{number}"] = uv * [1.0, -1.0] + [0, 1]
        if NORMAL_MAP in dict(mesh.material.maps):
            columns["TANGENT"] = along = tangents(mesh)
            along[:, :3] = along[:, :3] @ TO_Y_UP.T
        attributes = {name: self.accessor(rows, name == "POSITION", target=_VERTICES) for name, rows in columns.items()}
        return {
            "attributes": attributes,
            "indices": self.accessor(mesh.faces.ravel(), target=_INDICES),
            "material": material,
        }

    def bytes(self) -> bytes:
        if self.binary:
            self.json["buffers"] = [{"byteLength": len(self.binary)}]
        return packed(self.json, self.binary)


def packed(document: dict[str, Any], binary: bytes | bytearray) -> bytes:
    """A GLB file. The length of `binary` is a multiple of four."""
    text = json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
    text += b" " * (-len(text) % 4)
    chunks: list[Any] = [struct.pack("<I4s", len(text), b"JSON"), text]
    chunks += [struct.pack("<I4s", len(binary), b"BIN"), binary] if binary else []
    return b"".join([struct.pack("<4sII", b"glTF", 2, 12 + sum(map(len, chunks))), *chunks])


def unpacked(data: bytes) -> tuple[dict[str, Any], bytes]:
    end = 20 + int.from_bytes(data[12:16], "little")
    return json.loads(data[20:end]), data[end + 8 : end + 8 + int.from_bytes(data[end : end + 4], "little")]


def write(scene: Scene) -> bytes:
    document, nodes = _Document(), {}
    for material in scene.materials:
        document.material(material)
    for body in scene.bodies:
        node: dict[str, Any] = {"name": body.part.name, "translation": (TO_Y_UP @ body.offset).tolist()}
        node["extras"] = {"cage_part": body.part.name, "cage_label": body.part.label}
        if body.shape.meshes:
            primitives = [
                document.primitive(mesh, lightmap, body.position, scene.materials.index(mesh.material))
                for mesh, lightmap in scene.visuals(body)
            ]
            node["mesh"] = document.add("meshes", {"name": body.part.name, "primitives": primitives})
        nodes[body.index] = document.add("nodes", node)
        if body.parent:
            document.json["nodes"][nodes[body.parent.index]].setdefault("children", []).append(nodes[body.index])
    if whole_clip(scene.asset):
        _animate(document, scene, nodes)
    return document.bytes()


def _animate(document: _Document, scene: Scene, nodes: dict[int, int]) -> None:
    """A part's keys are stored once, and each clip plays them at the times of a stage."""
    whole, values = whole_clip(scene.asset), _STEPS[:, None] * open_values(scene.layout)
    times = [document.accessor((stage + _STEPS) * STAGE_SECONDS, True) for stage in range(max(whole.values()) + 1)]
    tracks = [
        (body.part.name, {"node": nodes[body.index], "path": path}, document.accessor(keys))
        for body in scene.bodies
        if body.joint != ids.FIXED
        for path, keys in _tracks(body, values[:, body.index]).items()
    ]
    for name, clip in ({OPEN: whole} | part_clips(scene.asset)).items():
        played = [track for track in tracks if track[0] in clip]
        samplers = [{"input": times[clip[part]], "output": keys} for part, _, keys in played]
        channels = [{"sampler": number, "target": target} for number, (_, target, _) in enumerate(played)]
        document.add("animations", {"name": name, "samplers": samplers, "channels": channels})


def _tracks(body: Body, values: Array) -> dict[str, Array]:
    axis, tracks = TO_Y_UP @ body.direction, {}
    if body.joint in (ids.PRISMATIC, ids.SCREW):
        tracks["translation"] = TO_Y_UP @ body.offset + values[:, None] * axis
    if body.joint != ids.PRISMATIC:
        half = np.pi * values[:, None] / (body.part.joint.pitch or 360)
        tracks["rotation"] = np.concatenate([np.sin(half) * axis, np.cos(half)], 1)
    return tracks
