"""Pinned fronts that their own carcass is in the way of. Its builder would have to cut it away for them."""

import numpy as np

from ..asset import boxes
from ..asset.faces import ACROSS, INWARD, UP
from ..asset.kinematics import motion
from ..asset.layout import PRISMATIC
from ..catalog.labels import Role
from ..catalog.measures import BEHIND_DRAWER, GAP, PLAY
from ..catalog.mechanism import Member
from ..catalog.mechanisms.drawer import is_front_only
from ..catalog.structure import Structure

_HALF_TURN, _DEGREES_A_STEP = 180, 5
_FLUSH = 1e-3  # the rounding of a drawn box
_OVERHANG, _SHALLOWEST = 0.04, 0.07  # of a drawer's front beyond its carcass, and of a whole drawer


def clash(structure: Structure, member: Member) -> str | None:
    """What is wrong, with a `{}` for the part and one for its carcass."""
    if member.flat:
        return "{} swings into {}" if member.index in structure.hinges and _swings_in(structure, member) else None
    box, carcass = member.face.local(structure.solids[member.index]), member.seen(member.carcass)
    beyond, depth = boxes.beyond(box, carcass), box[1, INWARD] - box[0, INWARD]
    if beyond[1, INWARD] > _FLUSH:
        return "{} sticks out of the back of {}"
    laid_over = member.role is Role.DRAWER and beyond[0, INWARD] > _FLUSH
    if beyond[:, [ACROSS, UP]].max() > (_OVERHANG if laid_over else _FLUSH):
        return "{} cuts through the side of {}"
    if is_front_only(member) and depth < _SHALLOWEST:
        return "{} has no room behind it in {}"
    longest = depth if is_front_only(member) else max(depth, carcass[1, INWARD] - carcass[0, INWARD])
    if member.joint == PRISMATIC and abs(member.layout.travel[member.index]) > longest + BEHIND_DRAWER:
        return "{} is pulled right out of {}"
    return None


def _swings_in(structure: Structure, member: Member) -> bool:
    """A door may graze the rim of its opening. Folded back beyond half a turn, it must stay clear of the side."""
    layout, index = member.layout, member.index
    carcass, reveal = member.seen(member.carcass), structure.reveal(index)
    reveal[0, INWARD] = carcass[0, INWARD] - GAP
    holes = boxes.blocks([reveal, structure.opening(index)])
    rim = member.face.world(boxes.subtract(carcass[None], holes, PLAY))
    end = min(abs(layout.travel[index]), 2 * _HALF_TURN)
    angles = np.repeat(np.linspace(0, end, int(end / _DEGREES_A_STEP) + 2), len(rim))
    if not len(angles):
        return False
    turned = angles * np.sign(layout.travel[index])
    pose = motion(layout.joint[index], layout.direction[index], layout.origin[index], turned, np.ones(()))
    walls = np.resize(rim, (len(angles), 2, 3))
    door = np.broadcast_to(structure.solids[index], walls.shape)
    depth = boxes.penetration(door, pose, walls, np.broadcast_to(np.eye(4), pose.shape))
    return bool((depth > np.where(angles > _HALF_TURN, -PLAY, GAP)).any())
