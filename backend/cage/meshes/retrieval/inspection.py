"""Judging a fitted library part against the built-in one that it would replace. All is in the frame of its face."""

from collections.abc import Sequence

import numpy as np

from ...asset import boxes
from ...asset.boxes import along
from ...asset.faces import ACROSS, INWARD, TOP, UP
from ...asset.layout import Array
from ...asset.mesh import Mesh, extent_of, merged, triangles_of
from ...catalog.designs.fronts import tub
from ...catalog.kit import Kit, Look
from ...catalog.labels import FRONTS, Role
from ...catalog.structure import Structure
from ..solids import shape_of
from . import relief, reshape

_FRONT_CELLS, _FEW_CELLS = 40, 9
_MOST_UNLIKE, _MOST_UNLIKE_ROUND = 0.004, 0.08  # of a front's area, between two outlines
_SET_BACK, _LEAST_SET_BACK = 0.6, 0.012  # a face that is deeper in its box has a handle moulded on it; a share, metres
_PANE, _AROUND_PANE = (0.45, 0.6), 0.012  # shares of the thickness; how far it reaches into the frame
_FLOORED, _HOLLOW, _MARGIN = 0.95, 0.5, 0.15  # shares of a drawer's floor, its depth and its width
_FINGER = 0.006  # behind a pull
_SEATED, _ON_RUNNER = 0.003, 0.006  # a gap that is not seen; how far in from its side a rack may stand
_SEAL, _ROUND_SEAL = 0.02, ((0.8, 0), (0.96, 0), (0.96, 1), (0.8, 1), (0.8, 0))
_REACHED = 0.25  # of the built-in one's outline, which a knob or wheel fills


def inspected(
    meshes: tuple[Mesh, ...], builtin: Sequence[Mesh], structure: Structure, index: int, look: Look
) -> tuple[Mesh, ...]:
    """The meshes, mended if need be; nothing if they cannot be. `builtin` is in the asset's frame."""
    member = structure.members[index]
    if not meshes or not builtin:
        return meshes
    usual = relief.facing(triangles_of(builtin), member.face)
    if member.role in FRONTS:
        if not (meshes := _covering(meshes, usual, panel := structure.panel(index), look)):
            return ()
        if structure.is_drawer(index):
            return _with_tub(meshes, structure.tub(index), look)
        return _sealed(meshes, usual, panel, look)
    if member.role is Role.INTERIOR:
        return meshes if structure.mechanisms[index].circular or _rests(meshes, usual) else ()
    box = boxes.around(usual)
    ours, theirs = (relief.depths(each, box, _FEW_CELLS) for each in (triangles_of(meshes), usual))
    if np.isfinite(ours[0]).sum() < _REACHED * np.isfinite(theirs[0]).sum():
        return ()
    if member.role is Role.GRIP and _has_finger_room(ours, box) != _has_finger_room(theirs, box):
        return ()  # the asset states a bar, say, and this is a cup
    return meshes


def _has_finger_room(seen: Array, box: Array) -> bool:
    backs = seen[1][np.isfinite(seen[1])]
    return bool(len(backs) and np.median(backs) < box[1, INWARD] - _FINGER)


def _rests(meshes: Sequence[Mesh], usual: Array) -> bool:
    """Whether a rack or tray comes down on the runners under both of its sides."""
    points, box = triangles_of(meshes).reshape(-1, 3), boxes.around(usual)
    low = points[points[:, UP] < box[0, UP] + _SEATED, ACROSS]
    return bool(len(low) and np.abs([low.min(), low.max()] - box[:, ACROSS]).max() < _ON_RUNNER)


def _sealed(meshes: tuple[Mesh, ...], usual: Array, panel: Array, look: Look) -> tuple[Mesh, ...]:
    """A door whose back bulges has a rim that stands off the body. It gets a seal."""
    ours, theirs = (relief.depths(each, panel, _FRONT_CELLS)[1] for each in (triangles_of(meshes), usual))
    inside = np.pad(np.isfinite(theirs), 1)
    rim = inside[1:-1, 1:-1] & ~(inside[2:, 1:-1] & inside[:-2, 1:-1] & inside[1:-1, 2:] & inside[1:-1, :-2])
    backs = ours[rim & np.isfinite(ours)]
    if not len(backs) or np.median(backs) > np.median(theirs[rim]) - _SEATED:
        return meshes
    kit, seal = Kit(look), along(panel, INWARD, backs.min() - _SEATED / 2, panel[1, INWARD])
    seal[0, INWARD] = max(seal[0, INWARD], (panel[0, INWARD] + np.median(backs)) / 2)
    if np.isfinite(theirs).all():
        kit.frame(boxes.inset(seal, _SEATED), min(_SEAL, *np.ptp(panel, axis=0)[::2] / 4), "front")
    else:
        kit.turned(boxes.round_box(seal), INWARD, _ROUND_SEAL, "front", _FRONT_CELLS)
    return (*meshes, *shape_of(kit).meshes)


def _covering(meshes: tuple[Mesh, ...], usual: Array, panel: Array, look: Look) -> tuple[Mesh, ...]:
    """A front with the built-in one's outline. A frame that has lost its glass gets a pane."""
    thickness = np.ptp(panel[:, INWARD])
    ours, theirs = (relief.depths(each, panel, _FRONT_CELLS)[0] for each in (triangles_of(meshes), usual))
    has, wanted = ours <= panel[1, INWARD], np.isfinite(theirs)
    if not has.any() or np.median(ours[has]) - panel[0, INWARD] > max(_SET_BACK * thickness, _LEAST_SET_BACK):
        return ()
    if (has != wanted).mean() < (_MOST_UNLIKE if wanted.all() else _MOST_UNLIKE_ROUND):
        return meshes
    if not wanted.all() or not (has[[0, -1]].all() and has[:, [0, -1]].all()):
        return ()
    gaps = relief.spots(panel, _FRONT_CELLS)[~has]
    pane = along(panel, INWARD, *(panel[0, INWARD] + thickness * np.array(_PANE)))
    pane[:, ::2] = gaps.min(0), gaps.max(0)
    reach = (np.ptp(panel, axis=0) / _FRONT_CELLS + _AROUND_PANE) * [1, 0, 1]
    kit = Kit(look)
    kit.box(np.clip(boxes.grown(pane, reach), *boxes.inset(panel, _AROUND_PANE / 2)), "glass", 0.0)
    return (*meshes, *shape_of(kit).meshes)


def _with_tub(meshes: tuple[Mesh, ...], box: Array, look: Look) -> tuple[Mesh, ...]:
    """A drawer whose box has no floor, or is solid, gets the built-in one."""
    middle = boxes.grown(box, -np.ptp(box, axis=0) * [_MARGIN, _MARGIN, 0])
    floor = relief.sunk(triangles_of(meshes), middle, TOP, _FEW_CELLS)
    if np.isfinite(floor).mean() > _FLOORED and np.median(floor) > _HOLLOW * np.ptp(box[:, UP]):
        return meshes
    behind = along(boxes.grown(extent_of(meshes), 1), INWARD, box[0, INWARD], box[1, INWARD] + 1)
    tub(kit := Kit(look), box)
    return merged([*(reshape.cut_away(mesh, behind[None]) for mesh in meshes), *shape_of(kit).meshes])
