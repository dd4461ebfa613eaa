"""The animations that exports carry: one that opens everything, and one for each control."""

from .kinematics import stages
from .types import Asset

OPEN = "open"
STAGE_SECONDS = 1.5
Clip = dict[str, int]  # the parts that move, each with the stage in which it does


def whole_clip(asset: Asset) -> Clip:
    staged = zip(asset.parts, stages(asset), strict=True)
    return {part.name: stage for part, stage in staged if part.joint.type != "fixed"}


def part_clips(asset: Asset) -> dict[str, Clip]:
    """`open_<part>` moves a part with those that follow it, after the doors that are in its way."""
    whole, clips = whole_clip(asset), {}
    control = {part.name: asset.leader(part)[0].name for part in asset.parts}
    waits = {(control[part.name], control[door]) for part in asset.parts for door in part.after or ()}
    for name in (name for name in whole if control[name] == name):
        needed = {name}
        while doors := {door for waiting, door in waits if waiting in needed} - needed:
            needed |= doors
        moving = {part: stage for part, stage in whole.items() if control[part] in needed}
        order = sorted({*moving.values()})
        clips[f"{OPEN}_{name}"] = {part: order.index(stage) for part, stage in moving.items()}
    return clips
