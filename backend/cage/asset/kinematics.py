"""Forward kinematics. A pose is a 4x4 matrix that carries closed-pose points to where they are now."""

import numpy as np

from .layout import CONTINUOUS, FIXED, PRISMATIC, SCREW, Array, Layout, slides
from .types import Asset

FULL_TURN = 360.0
_CROSS = np.cross(np.eye(3)[:, None], np.eye(3)[None]).transpose(0, 2, 1).reshape(3, 9)


def motion(joint: Array, direction: Array, origin: Array, value: Array, pitch: Array) -> Array:
    """Poses (..., 4, 4) of joints at `value`, in degrees or metres. The arguments broadcast."""
    still = joint == FIXED
    turn = np.where(joint == SCREW, FULL_TURN * value / pitch, np.where(still | (joint == PRISMATIC), 0.0, value))
    angle = np.radians(turn)[..., None, None]
    direction, origin = (np.where(np.isnan(v), 0.0, v) for v in (direction, origin))
    cross = (direction @ _CROSS).reshape(*direction.shape, 3)
    change = np.sin(angle) * cross + (1 - np.cos(angle)) * (cross @ cross)
    pose = np.zeros((*change.shape[:-2], 4, 4))
    pose[..., :3, :3] = change
    pose[..., :3, 3] = np.where(slides(joint), value, 0.0)[..., None] * direction - (change * origin[..., None, :]).sum(
        -1
    )
    return pose + np.eye(4)


def poses(layout: Layout, values: Array) -> Array:
    """Poses (..., N, 4, 4) of all parts for joint values (..., N)."""
    result = motion(layout.joint, layout.direction, layout.origin, values, layout.pitch)
    for index in layout.subtree(layout.root)[1:]:
        result[..., index, :, :] = result[..., layout.parent[index], :, :] @ result[..., index, :, :]
    return result


def leaders(layout: Layout) -> tuple[Array, Array]:
    """For each part, the part whose control moves it, which may be itself, and the ratio of their values."""
    leader, ratio = np.arange(layout.count), np.ones(layout.count)
    while (follows := layout.leader[leader] >= 0).any():
        ratio = np.where(follows, ratio * layout.ratio[leader], ratio)
        leader = np.where(follows, layout.leader[leader], leader)
    return leader, ratio


def coupled(layout: Layout, values: Array) -> Array:
    """Joint values (..., N) in which each joint that follows another has the value that its leader gives it."""
    leader, ratio = leaders(layout)
    return values[..., leader] * ratio


def open_values(layout: Layout) -> Array:
    """Each joint's value when fully open. A continuous joint makes one turn."""
    own = np.where(layout.joint == CONTINUOUS, FULL_TURN, np.where(layout.joint == FIXED, 0.0, layout.travel))
    return coupled(layout, own)


def stages(asset: Asset) -> list[int]:
    """For each part, how many rounds of doors must open before it. Coupled joints share a round."""
    control = {part.name: asset.leader(part)[0].name for part in asset.parts}
    waits = {(control[part.name], control[door]) for part in asset.parts for door in part.after or ()}
    stage = dict.fromkeys(control, 0)
    for _ in asset.parts:
        late = [(name, stage[door] + 1) for name, door in waits if name != door and stage[name] <= stage[door]]
        if not late:
            break
        stage |= dict(sorted(late))
    return [stage[name] for name in control.values()]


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
