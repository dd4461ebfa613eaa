"""Whether parts hold together and open. These move the boxes and measure them, and share no rule with tidying."""

import numpy as np

from ..asset import boxes
from ..asset.kinematics import coupled, open_values, poses
from ..asset.layout import PRISMATIC, REVOLUTE, Array, Layout, to_layout
from ..asset.types import Asset
from ..catalog.labels import FRONTS, Role, playing

_CONTACT, _OVERLAP = 0.012, 0.001  # of the body's diagonal
_STEPS = np.linspace(0, 1, 13)[1:, None]
_LEAST_TURN = np.cos(np.radians(75)) + 1e-6
_MOST_LEFT = {Role.DOOR: 0.65, Role.DRAWER: 0.5}  # of a sliding front's volume, in the place that it had
_PASSES_THROUGH = 0.01  # of the smaller part's volume


def floating(layout: Layout) -> Array:
    """Which parts touch neither their parent nor a sibling that does."""
    gaps = np.maximum(-boxes.common(layout.box[:, None], layout.box), 0)
    touch = np.linalg.norm(gaps, axis=-1) <= _CONTACT * np.linalg.norm(layout.extent[layout.root])
    seated = touch[np.arange(layout.count), layout.parent]
    leaning = (touch & seated & (layout.parent[:, None] == layout.parent)).any(1)
    return (layout.parent >= 0) & ~leaning


def overlapping(layout: Layout) -> Array:
    """Which parts' boxes reach into a sibling's while all is closed."""
    depth = boxes.common(layout.box[:, None], layout.box).min(-1)
    siblings = (layout.parent[:, None] == layout.parent) & ~np.eye(layout.count, dtype=bool)
    return (siblings & (depth > _OVERLAP * np.linalg.norm(layout.extent[layout.root]))).any(1)


def restricted(asset: Asset) -> Array:
    """Which doors and drawers do not open far enough, or pass through a part that is not a carcass on their way."""
    layout, names = to_layout(asset), [part.name for part in asset.parts]
    opened, found = open_values(layout), np.zeros(layout.count, bool)
    solid, volume = ~playing(layout, Role.CARCASS), boxes.volume(layout.box)
    for index in np.flatnonzero(playing(layout, *FRONTS) & np.isin(layout.joint, (REVOLUTE, PRISMATIC))):
        part = asset.parts[index]
        doors, control = np.isin(names, part.after or ()), np.array(names) == asset.leader(part)[0].name
        pose = poses(layout, coupled(layout, opened * np.where(control, _STEPS, doors)))
        moving = np.isin(np.arange(layout.count), layout.subtree(index))
        holder = playing(layout, Role.DRAWER) & (np.arange(layout.count) == layout.parent[index])  # it is hollow
        a, b = np.nonzero(moving[:, None] & solid & ~moving & ~holder)
        shared = boxes.overlap(layout.box[a], pose[:, a], layout.box[b], pose[:, b])
        own = np.linalg.inv(pose[-1, layout.parent[index]]) @ pose[-1, index]
        found[index] = (shared > _PASSES_THROUGH * np.minimum(volume[a], volume[b])).any() or _ajar(layout, index, own)
    return found


def _ajar(layout: Layout, index: int, pose: Array) -> bool:
    if layout.joint[index] == REVOLUTE:
        return bool((np.trace(pose[:3, :3]) - 1) / 2 > _LEAST_TURN)
    box = layout.box[index]
    left = boxes.volume(np.clip(box + pose[:3, 3], *box))
    most = next(share for role, share in _MOST_LEFT.items() if playing(layout, role)[index])
    return bool(left > (most + 1e-4) * boxes.volume(box))
