"""Ranking each part's proposed joints by shape, the snapshot method, the collision sweep and the CAGE model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.frames import turned
from ..asset.kinematics import apply
from ..asset.layout import Array, Layout, to_layout
from ..asset.request import graph_request
from ..asset.sweep import free_steps
from ..layout.place import place
from . import descriptors
from .obstacle import Obstacle
from .pieces import Piece, Pieces, sampled, turn
from .proposals import Proposal, propose
from .units import Units, motion_class

if TYPE_CHECKING:
    from ..model.sampler import Sampler

WEIGHTS = {"fit": 1.0, "front": 1.0, "shape": 1.0, "sweep": 1.0, "snapshot": 0.5, "cage": 1.5}
_KEPT, _SAMPLES, _STEPS = 6, 6, 40
_BLOCKED = 0.03  # the share of points through a surface at which a snapshot is invalid
_METRES = 1.3  # the body's diagonal, as the model is told it
Ranked = dict[Piece, list[Proposal]]


def total(proposal: Proposal, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * score for name, score in proposal.scores.items())


def rank(pieces: Pieces, sampler: "Sampler", units: Units, weights: Mapping[str, float] = WEIGHTS) -> Ranked:
    """Each part's proposals, best first. `weights` says how much each source of evidence counts."""
    root = pieces.root
    ranked = {piece: propose(piece, root) for piece in pieces.all if piece is not root}

    def sort(keep: int | None = None) -> None:
        for piece, proposals in ranked.items():
            ranked[piece] = sorted(proposals, key=lambda proposal: -total(proposal, weights))[:keep]

    facing = _find_front(ranked, weights)
    faced = {piece: _turned(piece, facing) for piece in pieces.all}
    for piece, proposals in ranked.items():
        assert piece.parent
        distance = units.class_distances(descriptors.describe(faced[piece], faced[piece.parent]))
        for proposal in proposals:
            proposal.scores["snapshot"] = max(
                -25 * (distance[motion_class(proposal.joint, proposal.direction)] - distance.min()), -4
            )
    sort(_KEPT if weights.get("shape") else 3 * _KEPT)
    obstacle = Obstacle(root)
    for piece in root.children:
        ranked[piece] = [_swept(proposal, piece, obstacle) for proposal in ranked[piece]]
    sort()
    _avoid_each_other(ranked, root)
    sort()
    if weights.get("cage"):
        _ask_model(ranked, root, facing, sampler)
        sort()
    return ranked


def _turned(piece: Piece, rotation: Array) -> Piece:
    return (
        piece
        if rotation[0, 0] == 1
        else Piece(piece.triangles @ rotation.T, piece.points @ rotation.T, piece.normals @ rotation.T)
    )


def _find_front(ranked: Ranked, weights: Mapping[str, float]) -> Array:
    """The quarter turn that makes the side where most parts open face -Y. Parts that open elsewhere lose a little."""

    def penalty(proposal: Proposal, rotation: Array) -> float:
        x, y, _ = rotation @ proposal.outward
        return -2.0 * abs(x) - 3.0 * max(y, 0)

    def merit(quarter: int) -> float:
        rotation = turn(2, 90 * quarter).round()
        return sum(max(total(p, weights) + penalty(p, rotation) for p in found) for found in ranked.values()) + 1.0 * (
            quarter == 0
        )

    facing = turn(2, 90 * max(range(4), key=merit)).round()
    for proposal in (proposal for found in ranked.values() for proposal in found):
        proposal.scores["front"] = penalty(proposal, facing)
    return facing


def _swept(proposal: Proposal, piece: Piece, obstacle: Obstacle) -> Proposal:
    """Sample the motion both ways from the found pose. A hinge is tried on the door's face, middle and back."""
    if proposal.joint not in (ids.REVOLUTE, ids.PRISMATIC):
        return proposal
    points, options = piece.points[:250], [proposal]
    if proposal.joint == ids.REVOLUTE:
        thickness = np.abs(proposal.outward) @ np.diff(proposal.closed_box(piece), axis=0)[0]
        face = proposal.pose(-proposal.closed)[:3, :3] @ proposal.outward * thickness / 2
        options = [
            replace(proposal, origin=proposal.origin + share * face, open=max(110 + proposal.closed, 0))
            for share in ((1, 0, -1) if thickness < 0.05 else (0, -1, 1))
        ]
    closing = [
        float(obstacle.crossed(points, option.pose(np.linspace(0, option.closed, _STEPS)))[-1])
        if option.closed
        else 0.0
        for option in options
    ]
    chosen = int(np.argmin(np.add(closing, [0, 0.02, 0.04][: len(options)])))
    best, reach = options[chosen], max(options[chosen].open, 0)
    opening = obstacle.crossed(points, best.pose(np.linspace(0, reach, _STEPS + 1)))
    least = 0.6 * (reach - best.closed) + best.closed  # meshes that were never meant to move graze their frames early
    best.open = max(
        reach * free_steps(lambda step: opening[step] > _BLOCKED, _STEPS) / _STEPS,
        min(least + 0.15 * (reach - least), reach),
        0,
    )
    best.scores = proposal.scores | {"sweep": -5 * (closing[chosen] + float(opening[_STEPS // 2]))}
    if best.joint == ids.PRISMATIC and best.closed:
        _stop_at_lip(best, piece, obstacle)
    return best


def _stop_at_lip(drawer: Proposal, piece: Piece, obstacle: Obstacle) -> None:
    """A front that is laid over the body closes against it, not flush with it."""
    depth = piece.outline @ drawer.direction
    lip = piece.outline[depth > depth.max() - 0.03]
    face = sampled(piece.triangles, 6000, np.random.default_rng(0)).points
    lip = np.concatenate([lip, face[face @ drawer.direction > depth.max() - 0.03]])
    values = np.linspace(min(drawer.closed + 0.04, 0), drawer.closed, _STEPS + 1)
    crossed = obstacle.crossed(lip, drawer.pose(values))
    drawer.closed = float(values[free_steps(lambda step: crossed[step] > 0.02, _STEPS)])


def _avoid_each_other(ranked: Ranked, root: Piece) -> None:
    """Two parts cannot close into one place."""
    taken = {piece: ranked[piece][0].closed_box(piece) for piece in root.children}
    for piece in root.children:
        others = np.array([box for other, box in taken.items() if other is not piece]).reshape(-1, 2, 3)
        for proposal in ranked[piece]:
            box = boxes.grown(proposal.closed_box(piece), 0.005)
            shared = np.maximum(boxes.common(box, boxes.grown(others, 0.005)), 0).prod(1).sum()
            proposal.scores["fit"] -= 3 * min(float(shared / boxes.volume(box)), 1)


def _ask_model(ranked: Ranked, root: Piece, facing: Array, sampler: "Sampler") -> None:
    """Part-to-motion on the closed boxes: a proposal gains by the share of samples that agree with it."""
    from ..model.sampler import Job

    for group in _groups(root, sampler.net.config.most_parts):
        closing = {root: np.eye(4)}
        for piece in group[1:]:
            assert piece.parent
            closing[piece] = closing[piece.parent] @ ranked[piece][0].pose(ranked[piece][0].closed)
        pins = to_layout(
            graph_request(
                None, [group.index(piece.parent) if piece.parent else -1 for piece in group], [None] * len(group)
            )
        )
        pins.box = boxes.grown(np.array([boxes.around(apply(closing[piece], piece.outline)) for piece in group]), 1e-3)
        pins.size = pins.extent[0]
        pins = turned(pins, facing).moved(_METRES)
        samples = [place(sample, pins) for sample in sampler.sample([Job(pins, (k,)) for k in range(_SAMPLES)])]
        for index, piece in enumerate(group[1:], 1):
            for proposal in ranked[piece]:
                proposal.scores["cage"] = float(
                    np.mean([_agrees(proposal, sample, index, facing, piece.parent is root) for sample in samples])
                )


def _agrees(proposal: Proposal, sample: Layout, index: int, facing: Array, on_body: bool) -> bool:
    opens = sample.direction[index] * (np.sign(sample.travel[index]) or 1)
    directed = on_body and proposal.joint in (ids.REVOLUTE, ids.PRISMATIC)
    return bool(sample.joint[index] == proposal.joint and (not directed or opens @ facing @ proposal.direction > 0.8))


def _groups(root: Piece, most: int) -> list[Sequence[Piece]]:
    """The tree in portions that the model can take, each with the root, parents first."""
    groups = [[root]]
    for child in root.children:
        members = [child]
        for member in members:
            members += member.children
        if len(groups[-1]) + len(members) > most:
            groups.append([root])
        groups[-1] += members[: most - 1]
    return [group for group in groups if len(group) > 1]
