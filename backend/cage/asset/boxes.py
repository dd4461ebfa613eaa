"""Boxes (..., 2, 3) under poses (..., 4, 4): bounds, penetration and exact overlap."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from .layout import Array

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_LINES = np.array([pair for pair in combinations(range(12), 2) if pair[0] // 2 != pair[1] // 2])
# Unequal nudges to the twelve planes, so that no face or edge is counted twice where boxes align.
_NUDGE = 1e-8 * np.sqrt([2, 3, 5, 7, 11, 13, 170, 190, 230, 290, 310, 370])


def corners(box: Array) -> Array:
    """The eight corners, (..., 8, 3)."""
    return box[..., _CORNERS, np.arange(3)]


def around(points: Array) -> Array:
    """The box around any array of points or boxes."""
    flat = np.reshape(points, (-1, 3))
    return np.stack([flat.min(0), flat.max(0)])


def volume(box: Array) -> Array:
    return np.maximum(box[..., 1, :] - box[..., 0, :], 0).prod(-1)


def grown(box: Array, by: float | Array) -> Array:
    return box + np.array([[-1.0], [1.0]]) * by


def span(x0: float, x1: float, y0: float, y1: float, z0: float, z1: float) -> Array:
    return np.array([[x0, y0, z0], [x1, y1, z1]])


def along(box: Array, axis: int, low: float, high: float) -> Array:
    """The box with other bounds on one axis."""
    result = box.copy()
    result[:, axis] = low, high
    return result


def inset(box: Array, across: float, up: float | None = None) -> Array:
    """The box made smaller on its face, by at most a third from each side."""
    size = box[1] - box[0]
    return grown(box, -np.minimum([across, 0, across if up is None else up], size / 3))


def blocks(found: Sequence[Array]) -> Array:
    """Boxes as one array, even if there are none."""
    return np.reshape(found, (-1, 2, 3))


def round_box(box: Array, share: float = 1.0) -> Array:
    """The largest square on the box's face, scaled by `share`."""
    radius = share * min(box[1, 0] - box[0, 0], box[1, 2] - box[0, 2]) / 2
    half = np.array([radius, (box[1, 1] - box[0, 1]) / 2, radius])
    return box.mean(0) + np.stack([-half, half])


def common(a: Array, b: Array) -> Array:
    """Per axis, the length that two axis-aligned boxes share; negative where they are apart."""
    return np.minimum(a[..., 1, :], b[..., 1, :]) - np.maximum(a[..., 0, :], b[..., 0, :])


def beyond(box: Array, outer: Array) -> Array:
    """How far each side of a box lies outside the same side of another; negative where it lies within."""
    return (box - outer) * [[-1], [1]]


def standing(size: Array) -> Array:
    """The box of this size that stands centred on the origin."""
    return np.array([[-0.5, -0.5, 0], [0.5, 0.5, 1]]) * size


def meet(a: Array, b: Array, slack: float = 0.0) -> Array:
    """Whether axis-aligned boxes overlap by more than `slack` on every axis."""
    shared = common(a, b) > slack
    return shared[..., 0] & shared[..., 1] & shared[..., 2]


def _placed(box: Array, pose: Array) -> tuple[Array, Array]:
    middle = (box[..., 0, :] + box[..., 1, :]) / 2
    return (pose[..., :3, :3] @ middle[..., None])[..., 0] + pose[..., :3, 3], box[..., 1, :] - middle


def bounds(box: Array, pose: Array) -> Array:
    """The axis-aligned box around a posed box."""
    centre, half = _placed(box, pose)
    reach = (np.abs(pose[..., :3, :3]) @ half[..., None])[..., 0]
    return np.stack([centre - reach, centre + reach], -2)


def _relative(a: Array, pose_a: Array, b: Array, pose_b: Array) -> tuple[Array, Array, Array, Array]:
    """Half sizes of both boxes, and the second's rotation and centre in the first's frame."""
    (centre_a, half_a), (centre_b, half_b) = _placed(a, pose_a), _placed(b, pose_b)
    back = pose_a[..., :3, :3].swapaxes(-1, -2)
    return half_a, half_b, back @ pose_b[..., :3, :3], (back @ (centre_b - centre_a)[..., None])[..., 0]


def penetration(a: Array, pose_a: Array, b: Array, pose_b: Array) -> Array:
    """The shortest move that parts each of M pairs of boxes, by separating axes; negative where they are apart."""
    half_a, half_b, rotation, offset = _relative(a, pose_a, b, pose_b)
    own, other = np.broadcast_to(np.eye(3), rotation.shape), rotation.swapaxes(-1, -2)
    axes = np.concatenate([own, other, np.cross(own[:, :, None], other[:, None]).reshape(-1, 9, 3)], 1)
    length = np.sqrt((axes * axes).sum(-1))
    depth = (
        np.abs(axes) @ half_a[..., None]
        + np.abs(axes @ rotation) @ half_b[..., None]
        - np.abs(axes @ offset[..., None])
    )
    return np.where(length > 1e-6, depth[..., 0] / np.maximum(length, 1e-6), np.inf).min(1)


def overlap(a: Array, pose_a: Array, b: Array, pose_b: Array) -> Array:
    """The exact volume that posed boxes share. The arguments broadcast."""
    shared = common(bounds(a, pose_a), bounds(b, pose_b))
    result = np.maximum(shared, 0).prod(-1)
    upright = [np.abs(pose[..., :3, :3]).sum((-1, -2)) < 3 + 1e-9 for pose in (pose_a, pose_b)]
    rows = np.nonzero((result > 0) & ~(upright[0] & upright[1]))
    picked = [np.broadcast_to(array, (*result.shape, *array.shape[-2:]))[rows] for array in (a, pose_a, b, pose_b)]
    pieces = [_polytope(*_relative(*(array[i : i + 256] for array in picked))) for i in range(0, len(rows[0]), 256)]
    if pieces:
        result[rows] = np.concatenate(pieces)
    return result


def _polytope(half_a: Array, half_b: Array, rotation: Array, offset: Array) -> Array:
    """The volume within twelve planes: a sum of tetrahedra over the edges where two planes meet."""
    axes = np.concatenate([np.broadcast_to(np.eye(3), rotation.shape), rotation.swapaxes(1, 2)], 1)
    normal = np.stack([axes, -axes], 2).reshape(-1, 12, 3)
    height = np.repeat(np.concatenate([half_a, half_b], 1), 2, 1) + _NUDGE * half_a.max(1, keepdims=True)
    height[:, 6:] += (normal[:, 6:] @ offset[..., None])[..., 0]
    (n, m), (h, k) = normal[:, _LINES.T].swapaxes(0, 1), height[:, _LINES.T].swapaxes(0, 1)
    along, cos = np.cross(n, m), (n * m).sum(-1)
    sin2 = (along * along).sum(-1)
    real = sin2 > 1e-18
    sin2 = np.where(real, sin2, 1.0)
    point = np.cross(h[..., None] * m - k[..., None] * n, along) / sin2[..., None]
    slope, room = normal @ along.swapaxes(1, 2), height[..., None] - normal @ point.swapaxes(1, 2)  # (M, 12, 60)
    room[:, _LINES.T, np.arange(len(_LINES))] = 1e6
    slope[np.abs(slope) < 1e-14] = 1e-14
    limit = room / slope
    length = np.where(slope > 0, limit, np.inf).min(1) - np.where(slope < 0, limit, -np.inf).max(1)
    return (np.where(real, np.maximum(length, 0), 0) * (h * (k - h * cos) + k * (h - k * cos))).sum(1) / 6


def iou(a: Array, pose_a: Array, b: Array, pose_b: Array) -> Array:
    """Shared volume over joint volume."""
    shared = np.clip(overlap(a, pose_a, b, pose_b), 0, np.minimum(volume(a), volume(b)))
    return shared / np.maximum(volume(a) + volume(b) - shared, 1e-30)


def subtract(solids: Array, holes: Array, thinnest: float) -> Array:
    """Axis-aligned boxes that cover `solids` less `holes`, without slivers."""
    for hole in holes:
        hit = meet(solids, hole, 1e-9)
        if not hit.any():
            continue
        pieces, rest = [solids[~hit]], solids[hit]
        for axis in (1, 0, 2):
            below, above = rest.copy(), rest.copy()
            rest[:, 0, axis] = below[:, 1, axis] = np.maximum(rest[:, 0, axis], hole[0, axis])
            rest[:, 1, axis] = above[:, 0, axis] = np.minimum(rest[:, 1, axis], hole[1, axis])
            pieces += [piece[piece[:, 1, axis] - piece[:, 0, axis] > thinnest] for piece in (below, above)]
        solids = np.concatenate(pieces)
    return solids[(solids[:, 1] - solids[:, 0]).min(1) > thinnest]
