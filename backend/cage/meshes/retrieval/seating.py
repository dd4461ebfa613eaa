"""Pads that make a library's part reach what it carries: its knobs, buttons and handles."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...asset import boxes
from ...asset.boxes import along
from ...asset.faces import INWARD
from ...asset.layout import FIXED
from ...asset.mesh import Mesh, triangles_of
from ...catalog.kit import Kit
from ...catalog.labels import GRASPED
from ...catalog.measures import PLAY
from ...catalog.structure import Structure
from . import relief

_CELLS = 12
_TOUCHING, _DEEPEST = 0.002, 0.06  # a gap that needs no pad, and how far back a pad reaches
_FOOT = 0.001  # what lies within this of a fitting's back stands on the parent
_COLLAR = 0.004  # how far a pad shows around a fitting


def add_seats(kit: Kit, structure: Structure, parent: Sequence[Mesh], carried: Mapping[int, Sequence[Mesh]]) -> None:
    """`carried` has the meshes of the parent's children, by their index."""
    triangles = triangles_of(parent)
    for index, meshes in carried.items():
        member = structure.members[index]
        if not meshes or member.role not in GRASPED:
            continue
        own, under = (relief.facing(each, member.face) for each in (triangles_of(meshes), triangles))
        box = boxes.around(own)
        backs, surface = relief.depths(own, box, _CELLS)[1], relief.depths(under, box, _CELLS)[0]
        if (surface - backs).min() < _TOUCHING:
            continue
        foot = boxes.around(own[own[..., INWARD] > box[1, INWARD] - _FOOT])
        pad = boxes.grown(foot, _COLLAR)
        limits = member.seen(member.parent)
        reach = min(surface.max(), box[1, INWARD] + _DEEPEST) + _FOOT
        pad = np.clip(along(pad, INWARD, box[1, INWARD] + PLAY * (member.joint != FIXED), reach), *limits)
        kit.box(member.face.world(pad), structure.members[member.parent].label.slot, solid=False)
