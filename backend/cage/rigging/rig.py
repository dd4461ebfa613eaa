"""From meshes in one pose to a rigged asset."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..asset import layout as ids
from ..asset.frames import FROM_Y_UP
from ..asset.kinematics import apply, motion
from ..asset.layout import to_asset, to_layout, unit
from ..asset.mesh import Built, Mesh, Shape, areas, extent_of, triangles_of
from ..asset.provenance import Guesses, JointGuess
from ..asset.schema import to_json
from ..asset.sweep import with_after
from ..asset.types import JOINT_TYPES, Asset, Part
from ..catalog.kinds import OTHER, structure_of
from ..catalog.labels import BASE
from ..errors import CageError
from ..formats.meshes import read_meshes
from ..formats.native import from_json
from ..formats.source import Source
from ..layout.faults import short
from ..layout.ranges import free_ranges
from .loose import split_loose
from .pieces import pieces_of
from .predict import WEIGHTS, rank, total
from .proposals import Proposal
from .units import Units, load_units

if TYPE_CHECKING:
    from ..model.sampler import Sampler

Parts = Mapping[str, tuple[Mesh, ...]]
_SHOWN = 3
_SIDES = {(0, -1): "left", (0, 1): "right", (1, -1): "front", (1, 1): "back", (2, -1): "bottom", (2, 1): "top"}


def predict(
    parts: Parts, sampler: "Sampler", units: Units | None = None, weights: Mapping[str, float] = WEIGHTS
) -> dict[str, Guesses]:
    """The tree, and the likeliest joints of each part with their confidence."""
    if len(parts) < 2 or not any(areas(triangles_of(meshes)).sum() > 0 for meshes in parts.values()):
        raise CageError("needs at least two parts that have faces")
    pieces = pieces_of(list(parts.values()))
    names, ranked, guesses = (
        dict(zip(pieces.all, parts, strict=True)),
        rank(pieces, sampler, units or load_units(), weights),
        dict[str, Guesses](),
    )
    for piece, name in names.items():
        proposals = ranked.get(piece, [Proposal(BASE)])
        odds = np.exp(np.array([total(proposal, weights) for proposal in proposals]) - total(proposals[0], weights))
        joints = [
            _guess(p, chance, pieces.matrix) for p, chance in zip(proposals[:_SHOWN], odds / odds.sum(), strict=False)
        ]
        guesses[name] = {"parent": names[piece.parent] if piece.parent else None, "chosen": 0, "joints": joints}
    return guesses


def _side(vector: ids.Array) -> str:
    axis = int(np.abs(vector).argmax())
    return _SIDES[axis, 1 if vector[axis] > 0 else -1]


def _guess(proposal: Proposal, confidence: float, matrix: ids.Array) -> JointGuess:
    scale = float(np.linalg.norm(matrix[:3, 0])) if ids.slides(np.array(proposal.joint)) else 1.0
    direction, edge = (
        unit(matrix[:3, :3] @ proposal.direction),
        matrix[:3, :3] @ np.cross(proposal.direction, proposal.outward),
    )
    summary = {
        ids.FIXED: "Fixed", ids.REVOLUTE: f"Hinge at the {_side(edge)}" if edge.any() else "Lever",
        ids.PRISMATIC: f"Slides to the {_side(direction)}", ids.CONTINUOUS: "Spins", ids.SCREW: "Screws",
    }  # fmt: skip
    return {
        "summary": summary[proposal.joint],
        "confidence": round(float(confidence), 3),
        "label": proposal.label.name,
        "type": JOINT_TYPES[proposal.joint],
        "direction": direction.tolist(),
        "origin": apply(matrix, proposal.origin[None])[0].tolist(),
        "closed": float(proposal.closed * scale),
        "open": float(max(proposal.open, 0) * scale),
    }


def describe(parts: Parts, guesses: dict[str, Guesses]) -> Built:
    """The asset with the chosen joints, closed. `joint.value` gives back the pose in which it was found."""
    request = from_json(
        to_json(Asset(OTHER.category, parts=tuple(Part(name, guesses[name]["parent"]) for name in parts)))
    )
    layout, chosen = to_layout(request), [guesses[name]["joints"][guesses[name]["chosen"]] for name in parts]
    closing, shapes = {-1: np.eye(4)}, {}
    for index in layout.subtree(layout.root):
        guess, above, name = chosen[index], closing[int(layout.parent[index])], request.parts[index].name
        kind, direction, origin = (
            np.array(JOINT_TYPES.index(guess["type"])),
            np.array(guess["direction"]),
            np.array(guess["origin"]),
        )
        layout.label[index], layout.joint[index], layout.travel[index] = (
            guess["label"],
            kind,
            guess["open"] - guess["closed"],
        )
        layout.pitch[index] = layout.travel[index] / 2 if kind == ids.SCREW else np.nan
        layout.direction[index], layout.origin[index] = above[:3, :3] @ direction, apply(above, origin[None])[0]
        closing[index] = above @ motion(kind, direction, origin, np.array(guess["closed"]), layout.pitch[index])
        shapes[name] = Shape(tuple(mesh.posed(closing[index]) for mesh in parts[name]))
        layout.box[index] = extent_of(shapes[name].meshes)
    found, after = -np.array([guess["closed"] for guess in chosen]), structure_of(layout).after
    scale = 1.3 / float(np.linalg.norm(layout.extent[layout.root]))
    cut = layout.moved(scale)
    structure = structure_of(cut)
    cut.travel = free_ranges(structure, after, np.zeros(layout.count, bool), None).travel
    # Boxes overstate real parts, so a neighbour's box may shorten a range only while it stays usable.
    layout.travel = np.maximum(
        np.where(short(structure, cut.travel), layout.travel, cut.moved(1 / scale).travel), found + 1e-6 * np.abs(found)
    )
    asset = with_after(to_asset(layout, request), after)
    valued = (
        replace(p, joint=replace(p.joint, value=min(float(v) + 0.0, p.joint.range[1]))) if p.joint.range else p
        for p, v in zip(asset.parts, found, strict=True)
    )
    return Built(replace(asset, parts=tuple(valued), made_from={"guesses": guesses}), shapes)


def read_parts(path: Path, up: str = "y") -> dict[str, tuple[Mesh, ...]]:
    """A mesh file's parts in our frame, by the names of its nodes. A single mesh is split into its loose pieces."""
    nodes = read_meshes(Source(path.resolve().parent), path.resolve().name)
    if nodes is None:
        raise CageError("no such file")
    parts = {
        name.strip() or "part": tuple(m.transformed(FROM_Y_UP) if up == "y" else m for m in meshes)
        for name, meshes in nodes.items()
        if meshes
    }
    if not parts:
        raise CageError("holds no faces")
    if len(parts) == 1:
        ((name, meshes),) = parts.items()
        return {f"{name}_{number}" if number else name: piece for number, piece in enumerate(split_loose(meshes))}
    return parts
