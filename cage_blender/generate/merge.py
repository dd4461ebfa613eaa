"""Keeping a variation: the original takes its layout, and has the hand edits of both."""

from dataclasses import replace
from typing import Any

from cage.asset.mesh import Built
from cage.asset.types import Asset

from ..common import name_all
from ..rig import armature, find, layers, origins, own, record, twins
from ..rig.edits import edits_of
from ..rig.places import frame_of
from ..rig.renew import Renewal
from . import held, renames
from .actions import deleted, prepare, show
from .job import VARIATION


def _renames(root: Any, chosen: Any) -> renames.Renames:
    return renames.in_rig(root, record.request_of(chosen), record.read(chosen).keys)


def merged_asset(chosen: Any, root: Any) -> Asset:
    """The variation's asset, with the joints and designs that only the original has had edited."""
    asset = find.asset_of(chosen)
    if root is None or VARIATION not in chosen:
        return asset
    renamed = _renames(prepare(root), prepare(chosen))
    original, ours, theirs = renamed.asset(find.asset_of(root)), renamed.edits(edits_of(root)), edits_of(chosen)
    same, parts = held.same_parts(asset, original), []
    for part in asset.parts:
        if part.name in same & ours.joints - theirs.joints:
            part = replace(part, joint=held.carried_joint(original.part(part.name), part))
        if part.name in same & ours.designs - theirs.designs:
            part = replace(part, mesh=original.part(part.name).mesh)
        parts.append(part)
    return replace(asset, parts=tuple(parts))


def merge(context: Any, built: Built, chosen: Any, root: Any, renewal: Renewal) -> None:
    renamed = _renames(root, chosen)
    ours, theirs = renamed.edits(edits_of(root)), edits_of(chosen)
    named = {obj: obj.name for obj in find.parts(chosen).values() if _is_named(obj, built.asset)}
    leaving = [obj for other in context.scene.objects if VARIATION in other for obj in find.ours(other)]
    name_all(dict.fromkeys(leaving, "variation"))  # so that their names are free
    renamed.apply(root)
    same = held.same_parts(built.asset, find.asset_of(root))
    stored = replace(
        record.read(chosen),
        frame=record.read(root).frame,
        joints=tuple(sorted(theirs.joints | ours.joints & same)),
        designs=tuple(sorted(theirs.designs | ours.designs & same)),
    )
    show(context, built, root, deleted(chosen) | deleted(root) & same, moves=theirs.moved, renewal=renewal)
    record.write(root, stored)
    parts, variation = find.parts(root), find.parts(chosen)
    pairs = {variation[name]: parts[name] for name in parts.keys() & variation.keys()}
    for source, obj in pairs.items():
        _take_work(obj, source, [*variation.values(), *armature.objects(chosen)], renewal)
        twins.take_over(obj, source, pairs)
        obj.name = named.get(source, obj.name)
    for setting in (*find.OWN_SLOTS, "handle_object"):
        if value := getattr(chosen.cage, setting):
            setattr(root.cage, setting, value)
    armature.refresh(root, renewal)


def _is_named(obj: Any, asset: Asset) -> bool:
    """By the user."""
    return find.stem(obj.name) != find.stem(obj[find.PART]) and not find.is_named_for(obj, asset)


def _take_work(obj: Any, source: Any, generated: list[Any], renewal: Renewal) -> None:
    """A part of the variation hands over its lock, what the user parented to it, and its mesh if that was edited."""
    obj.cage.locked |= source.cage.locked
    if frame_of(source) != frame_of(obj):
        origins.reframe(source, frame_of(obj))
    for child in source.children:
        if child not in generated:
            inverse = child.matrix_parent_inverse.copy()
            child.parent, child.matrix_parent_inverse = obj, inverse
    with own.generated_mesh(obj), own.generated_mesh(source):
        if layers.changed(source.data, len(source.vertex_groups)) or renewal.palette.by_hand(source.data):
            renewal.hand_over(obj, source.data)
    for ours, theirs in zip(obj.material_slots, source.material_slots, strict=False):
        if theirs.link == "OBJECT":
            ours.link = "OBJECT"
            ours.material = theirs.material
