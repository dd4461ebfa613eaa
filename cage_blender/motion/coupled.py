"""Changing one joint of an asset whose joints may follow each other."""

from dataclasses import replace

from cage.asset.types import Asset, Joint
from cage.asset.validate import validate


def _with(asset: Asset, joints: dict[str, Joint]) -> Asset:
    return replace(asset, parts=tuple(replace(part, joint=joints.get(part.name, part.joint)) for part in asset.parts))


def with_joint(asset: Asset, name: str, joint: Joint) -> Asset:
    """A new range carries over to the joints that follow, and on a follower it sets the ratio. A new type uncouples."""
    old = asset.part(name).joint
    if joint.type != old.type:
        followers = [part for part in asset.parts if part.joint.follows and part.joint.follows.part == name]
        asset = _with(asset, {part.name: replace(part.joint, follows=None) for part in followers})
    elif old.follows:
        before, now = sum(old.range or ()), sum(joint.range or ())
        joint = replace(joint, follows=replace(old.follows, ratio=old.follows.ratio * (now / before if before else 1)))
    asset, ranges = _with(asset, {name: joint}), {}
    for part in (part for part in asset.parts if part.joint.follows and part.joint.range):
        leader, ratio = asset.leader(part)
        reach = round(ratio * sum(leader.joint.range or ()), 6)
        if abs(reach - sum(part.joint.range or ())) > 1e-4 * abs(reach):
            ranges[part.name] = replace(part.joint, range=(min(reach, 0.0), max(reach, 0.0)))
    return validate(_with(asset, ranges))
