"""glTF 2.0 binary: a node for each part, Y up, with an animation that opens the asset."""

import json
import struct
from typing import Any

import numpy as np

from ..asset import layout as ids
from ..asset.bodies import Body
from ..asset.frames import TO_Y_UP
from ..asset.kinematics import open_values, opening, stages
from ..asset.layout import Array
from ..asset.mesh import Material, Mesh
from .scene import PNG, Scene

_SECONDS, _KEYS = 1.5, 25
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
        self.binary += data + bytes(-len(data) % 4)
        return index

    def accessor(self, values: Array, bounded: bool = False, **view: int) -> int:
        whole = values.dtype.kind in "iu"
        values = values.astype("<u4" if whole else "<f4").reshape(len(values), -1)
        entry = {"componentType": 5125 if whole else 5126, "count": len(values), "type": _TYPES[values.shape[1]]}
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
            "baseColorFactor": material.colour,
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
            (pbr if name in ("baseColorTexture", "metallicRoughnessTexture") else entry)[name] = self.texture(data)
        self.add("materials", entry | ({"alphaMode": "BLEND"} if material.colour[3] < 1 else {}))

    def primitive(self, mesh: Mesh, origin: Array, material: int) -> dict[str, Any]:
        normals = np.where(mesh.normals.any(1, keepdims=True), mesh.normals, [0, 0, 1])
        attributes = {
            "POSITION": self.accessor((mesh.vertices - origin) @ TO_Y_UP.T, True, target=34962),
            "NORMAL": self.accessor(normals @ TO_Y_UP.T, target=34962),
            "TEXCOORD_0": self.accessor(mesh.uv * [1.0, -1.0] + [0, 1], target=34962),
        }
        return {
            "attributes": attributes,
            "indices": self.accessor(mesh.faces.ravel(), target=34963),
            "material": material,
        }

    def bytes(self) -> bytes:
        if self.binary:
            self.json["buffers"] = [{"byteLength": len(self.binary)}]
        text = json.dumps(self.json, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.binary), b"BIN") + self.binary if self.binary else b""
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def write(scene: Scene) -> bytes:
    document, nodes = _Document(), {}
    for material in scene.materials:
        document.material(material)
    for body in scene.bodies:
        node: dict[str, Any] = {"name": body.part.name, "translation": (TO_Y_UP @ body.offset).tolist()}
        node["extras"] = {"cage_part": body.part.name, "cage_label": body.part.label}
        if body.shape.meshes:
            primitives = [
                document.primitive(mesh, body.position, scene.materials.index(mesh.material))
                for mesh in body.shape.meshes
            ]
            node["mesh"] = document.add("meshes", {"name": body.part.name, "primitives": primitives})
        nodes[body.index] = document.add("nodes", node)
        if body.parent:
            document.json["nodes"][nodes[body.parent.index]].setdefault("children", []).append(nodes[body.index])
    moving = [body for body in scene.bodies if body.joint != ids.FIXED]
    if moving:
        rounds = max(stages(scene.asset)) + 1
        amounts = np.linspace(0, 1, (_KEYS - 1) * rounds + 1)
        values, times = (
            opening(scene.asset, amounts) * open_values(scene.layout),
            document.accessor(amounts * _SECONDS * rounds, True),
        )
        tracks = [(body, path, keys) for body in moving for path, keys in _tracks(body, values[:, body.index]).items()]
        samplers = [{"input": times, "output": document.accessor(keys)} for _, _, keys in tracks]
        channels = [
            {"sampler": i, "target": {"node": nodes[body.index], "path": path}}
            for i, (body, path, _) in enumerate(tracks)
        ]
        document.add("animations", {"name": "open", "samplers": samplers, "channels": channels})
    return document.bytes()


def _tracks(body: Body, values: Array) -> dict[str, Array]:
    axis, tracks = TO_Y_UP @ body.direction, {}
    if body.joint in (ids.PRISMATIC, ids.SCREW):
        tracks["translation"] = TO_Y_UP @ body.offset + values[:, None] * axis
    if body.joint != ids.PRISMATIC:
        half = np.pi * values[:, None] / (body.part.joint.pitch or 360)
        tracks["rotation"] = np.concatenate([np.sin(half) * axis, np.cos(half)], 1)
    return tracks
