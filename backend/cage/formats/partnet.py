"""Raw PartNet-Mobility objects."""

from typing import Any

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.kinematics import apply
from ..asset.mesh import Built, Mesh, extent_of
from ..asset.terms import PARTNET
from ..catalog.foreign import READINGS, Reading
from ..catalog.labels import FITTINGS
from ..errors import CageError
from .links import Link, assemble, read_label
from .obj import read_obj
from .repair import repaired
from .source import Source

_CASTER_PIECES = ("caster_stem", "caster_mounting_plate", "caster_yoke", "brake")


def read_partnet(source: Source) -> Built:
    """An object in its closed pose, with handles as parts, and buttons and caster pieces merged into their parents."""
    entries, category = source.json("mobility_v2.json"), source.json("meta.json")["model_cat"]
    files = _files(source.json("result.json"))
    links = {entry["id"]: _link(entry) for entry in entries}
    handles, reading = [], READINGS.get(category)
    for entry in entries:
        link = links[entry["id"]]
        link.parent = links[entry["parent"]] if entry["parent"] != -1 else None
        for piece in entry["parts"]:
            meshes = [
                mesh for name in files[piece["id"]] for _, mesh in read_obj(source, f"textured_objs/{name}.obj") or ()
            ]
            if link.joint != ids.FIXED and meshes and _is_grip(piece["name"], entry["parts"], reading):
                handles.append(Link("handle", link, meshes=meshes))
            else:
                link.meshes += meshes
                link.pieces += (piece["name"],)
    root = next((links[e["id"]] for e in entries if e["parent"] == -1 and e["joint"] != "junk"), None)
    if root is None or not root.meshes:
        raise CageError("the meshes of its body are missing")
    kept = [links[entry["id"]] for entry in entries if entry["joint"] != "junk"] + handles
    kept.sort(key=lambda link: len(link.ancestors()))
    whole = np.ptp(extent_of(mesh for link in kept for mesh in link.meshes), 0)
    for link in kept:
        if (
            reading
            and link.meshes
            and read_label(reading, link, np.ptp(extent_of(link.meshes), 0), whole).role in FITTINGS
        ):
            link.limits = _from_rest(link.limits)
        elif link.joint == ids.REVOLUTE and link.parent is root and link.meshes:
            link.limits = _door_limits(link, link.meshes, extent_of(root.meshes))
        _close(link, [other for other in kept if link in other.ancestors()])
    for link in reversed(kept[:]):
        loose = link.parent is None or not link.meshes or link.name in _CASTER_PIECES
        if link is not root and (loose or (link.joint == ids.PRISMATIC and "button" in link.name)):
            heir = link.parent or root
            heir.meshes += link.meshes
            kept.remove(link)
            for other in kept:
                other.parent = heir if other.parent is link else other.parent
    for link in kept:
        link.meshes = list(repaired(link.meshes))
    return assemble(kept, category, PARTNET)


def _files(nodes: Any) -> dict[int, list[str]]:
    """The OBJ files below each node of the part hierarchy."""
    found: dict[int, list[str]] = {}
    for node in nodes:
        below = _files(node.get("children", []))
        own = [name for child in node.get("children", []) for name in below[child["id"]]]
        found |= below | {node["id"]: own or node.get("objs", [])}
    return found


def _link(entry: Any) -> Link:
    if entry["joint"] not in ("hinge", "slider") or entry["parent"] == -1:
        return Link(entry["name"])
    axis, limit = entry["jointData"]["axis"], entry["jointData"]["limit"]
    if entry["joint"] == "hinge":
        kind = ids.CONTINUOUS if limit.get("noLimit") else ids.REVOLUTE
    else:
        kind = ids.SCREW if limit.get("rotates") else ids.PRISMATIC
    limits = (0.0, 0.0) if kind == ids.CONTINUOUS else (float(limit["a"]), float(limit["b"]))
    return Link(entry["name"], None, kind, np.array(axis["direction"], float), np.array(axis["origin"], float), limits)


def _is_grip(name: str, pieces: Any, reading: Reading | None) -> bool:
    """Whether a piece of a moving part is a handle on it, rather than the part itself."""
    if reading:
        return name in reading.grips and any(piece["name"] not in reading.grips for piece in pieces)
    return name == "handle" and len(pieces) > 1


def _from_rest(limits: tuple[float, float]) -> tuple[float, float]:
    """A lever, spout or pedal is stored at rest. Of one that turns both ways, the longer way is kept."""
    return (0.0, max(limits[::-1], key=abs)) if min(limits) <= 0 <= max(limits) else limits


def _close(link: Link, below: list[Link]) -> None:
    """Move a link and everything on it from the stored pose to the closed one."""
    if link.limits[0]:
        pose = link.pose(link.limits[0])
        for moved in [link, *below]:
            moved.meshes = [mesh.posed(pose) for mesh in moved.meshes]
            moved.direction, moved.origin = pose[:3, :3] @ moved.direction, apply(pose, moved.origin[None])[0]


def _door_limits(link: Link, meshes: list[Mesh], body: ids.Array) -> tuple[float, float]:
    """The stated limits, unless the first leaves the door ajar: then from where it lies flat on the body, outward."""
    first, last = link.limits
    points = np.concatenate([mesh.vertices for mesh in meshes])
    points = points[:: len(points) // 3000 + 1]

    def box_at(angles: ids.Array) -> ids.Array:
        posed = apply(link.pose(angles), points)
        return np.stack([posed.min(-2), posed.max(-2)], -2)

    if boxes.volume(box_at(np.array(first))) < 2 * boxes.volume(box_at(first + np.arange(-45.0, 46, 5))).min():
        return link.limits
    angles = np.arange(min(link.limits) - 10, max(link.limits) + 10, 0.5)[:1500]
    box = box_at(angles)
    thin, rows = (box[:, 1] - box[:, 0]).argmin(1), np.arange(len(angles))
    outside = np.maximum(box[:, 1] - box[:, 0] - boxes.common(box, body), 0)
    outside[rows, thin] = 0
    depth = np.abs(box.mean(1)[:, None] - body).min(1)[rows, thin]
    closed = float(angles[((box[:, 1] - box[:, 0]).min(1) + outside.sum(1) + depth).argmin()])
    ends = np.array([end for end in link.limits if abs(end - closed) > 20] or [last])
    away = np.linalg.norm(box_at(closed + 20 * np.sign(ends - closed)).mean(1) - body.mean(0), axis=1)
    return closed, float(ends[away.argmax()])
