"""Forward kinematics. A pose is a 4x4 matrix that carries closed-pose points to where they are now."""

import numpy as np

from .layout import CONTINUOUS, FIXED, PRISMATIC, SCREW, Array, Layout, slides
from .types import Asset

FULL_TURN = 360.0
_CROSS = np.cross(np.eye(3)[:, None], np.eye(3)[None]).transpose(0, 2, 1).reshape(3, 9)


def motion(kind: Array, direction: Array, origin: Array, value: Array, pitch: Array) -> Array:
    """Poses (..., 4, 4) of joints at `value`, in degrees or metres. The arguments broadcast."""
    still = kind == FIXED
    turn = np.where(kind == SCREW, FULL_TURN * value / pitch, np.where(still | (kind == PRISMATIC), 0.0, value))
    angle = np.radians(turn)[..., None, None]
    direction, origin = (np.where(np.isnan(v), 0.0, v) for v in (direction, origin))
    cross = (direction @ _CROSS).reshape(*direction.shape, 3)
    change = np.sin(angle) * cross + (1 - np.cos(angle)) * (cross @ cross)
    pose = np.zeros((*change.shape[:-2], 4, 4))
    pose[..., :3, :3] = change
    pose[..., :3, 3] = np.where(slides(kind), value, 0.0)[..., None] * direction - (change * origin[..., None, :]).sum(
        -1
    )
    return pose + np.eye(4)


def poses(layout: Layout, values: Array) -> Array:
    """Poses (..., N, 4, 4) of all parts for joint values (..., N)."""
    result = motion(layout.joint, layout.direction, layout.origin, values, layout.pitch)
    for index in layout.subtree(layout.root)[1:]:
        result[..., index, :, :] = result[..., layout.parent[index], :, :] @ result[..., index, :, :]
    return result


def open_values(layout: Layout) -> Array:
    """Each joint's value when fully open. A continuous joint makes one turn."""
    return np.where(layout.joint == CONTINUOUS, FULL_TURN, np.where(layout.joint == FIXED, 0.0, layout.travel))


def stages(asset: Asset) -> list[int]:
    """For each part, how many rounds of doors must open before it."""
    stage = {part.name: 0 for part in asset.parts}
    for _ in asset.parts:
        following = {part.name: max((stage[name] + 1 for name in part.after or ()), default=0) for part in asset.parts}
        if following == stage:
            break
        stage = following
    return list(stage.values())


def opening(asset: Asset, amount: float | Array) -> Array:
    """How far (..., N) each joint is open, from 0 to 1, when the whole asset is open by `amount`."""
    stage = np.array(stages(asset))
    return np.clip(np.asarray(amount)[..., None] * (stage.max() + 1) - stage, 0, 1)


def apply(pose: Array, points: Array) -> Array:
    """Points (..., P, 3) under poses (..., 4, 4)."""
    return points @ pose[..., :3, :3].swapaxes(-1, -2) + pose[..., None, :3, 3]


def perpendicular(direction: Array) -> Array:
    """A right-handed frame whose third column is `direction`."""
    first = np.cross(np.eye(3)[1 if abs(direction[1]) < 0.9 else 2], direction)
    first /= np.linalg.norm(first)
    return np.stack([first, np.cross(direction, first), direction], 1)
