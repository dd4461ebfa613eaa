"""A rig's clips one after another on the timeline, for the time of an export: first its own keys, then each part's.

Drivers play them. That leaves the user's actions alone, and works in FBX's exporter, which sets all actions aside.
"""

from contextlib import ExitStack
from typing import Any

import bpy
import numpy as np

from cage.asset.clips import OPEN, STAGE_SECONDS, part_clips
from cage.asset.layout import Array

from ..motion.keys import open_value
from ..rig import curves, find

Spans = dict[str, tuple[int, int]]  # each clip's first and last frame


def has_strips(root: Any) -> bool:
    return any(obj.animation_data and obj.animation_data.nla_tracks for obj in find.members(root))


def lay_out(scene: Any, root: Any, restore: ExitStack) -> Spans:
    asset, movers, first, last = find.asset_of(root), find.movers(root), scene.frame_start, scene.frame_end
    stage = max(round(STAGE_SECONDS * scene.render.fps / scene.render.fps_base), 1)
    clips = {name: clip for name, clip in part_clips(asset).items() if name.removeprefix(f"{OPEN}_") in movers}
    spans, end = {OPEN: (first, last)}, last
    for name, clip in clips.items():
        spans[name] = end + 1, (end := end + 1 + stage * (max(clip.values()) + 1))
    frames, own = np.arange(first, end + 1), last - first + 1
    values: dict[tuple[Any, str, int], Array] = {}
    for obj in find.members(root):
        for curve in (curve for curve in curves.of(obj) if not curve.mute):
            keyed = [curve.evaluate(frame) for frame in range(first, last + 1)]
            values[obj, curve.data_path, curve.array_index] = np.array(keyed + keyed[:1] * (end - last))
    for obj, key in find.controls(root):
        played = values.setdefault((obj, f'["{key}"]', 0), np.full(len(frames), float(obj[key])))
        played[own:] = 0
    for name, clip in clips.items():
        start, stop = spans[name]
        for part in (part for part in clip if find.JOINT in movers.get(part, ())):
            way = np.clip(np.arange(stop - start + 1) / stage - clip[part], 0, 1)
            played = values[movers[part], f'["{find.JOINT}"]', 0]
            played[start - first : stop - first + 1] = open_value(asset.part(part)) * (1 - np.cos(np.pi * way)) / 2
    for channel, played in values.items():
        _drive(*channel, np.stack([frames, played], 1), restore)
    return spans


def _animation(obj: Any, restore: ExitStack) -> Any:
    if not obj.animation_data:
        restore.callback(obj.animation_data_clear)
    return obj.animation_data_create()


def _drive(obj: Any, path: str, index: int, keys: Array, restore: ExitStack) -> None:
    """A channel that has a driver keeps it."""
    drivers = _animation(obj, restore).drivers
    if drivers.find(path, index=index):
        return
    curve = drivers.new(path, index=index)
    restore.callback(drivers.remove, curve)
    curve.driver.type, curve.driver.expression = "SCRIPTED", "frame"
    curve.keyframe_points.clear()
    curve.keyframe_points.add(len(keys))
    curve.keyframe_points.foreach_set("co", keys.astype(np.float32).ravel())
    curve.update()
    obj.update_tag()


def mark(obj: Any, spans: Spans, restore: ExitStack) -> None:
    """Empty strips, each of which FBX's exporter makes a take of. It counts time from a strip's start."""
    action, tracks = bpy.data.actions.new(OPEN), _animation(obj, restore).nla_tracks
    restore.callback(bpy.data.actions.remove, action)
    for name, (first, last) in spans.items():
        track = tracks.new()
        restore.callback(tracks.remove, track)
        strip = track.strips.new(name, first - (name == OPEN), action)  # so that a scene's frame 1 stays frame 1
        strip.name, strip.frame_end, strip.extrapolation = name, last, "NOTHING"
