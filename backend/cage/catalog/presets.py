"""Graphs to start from."""

from dataclasses import replace

from ..asset.request import depth_first
from ..asset.types import Asset, Part
from .kinds import KINDS
from .labels import BASE, HANDLE, KNOB, LEVER
from .outfit import outfitted

_MARKS = {"+": HANDLE.name, "*": KNOB.name, "/": LEVER.name}


def counted(category: str | None, *groups: str) -> Asset:
    """A request from counts such as `2 door+`. A `+` puts a handle on each, a `*` a knob and a `/` a lever."""
    parts = [Part("body", label=BASE.name)]
    for group in groups:
        count, marked = group.split()
        label = marked.rstrip("".join(_MARKS))
        for number in range(1, int(count) + 1):
            name = label if count == "1" else f"{label}_{number}"
            parts.append(Part(name, "body", label))
            parts += [Part(f"{name}_{child}", name, child) for mark, child in _MARKS.items() if mark in marked]
    return Asset(category, parts=tuple(parts))


def _listed(preset: Asset) -> Asset:
    """With the parts that its `fronts` imply, so that they can be edited."""
    return preset if preset.parts else depth_first(outfitted(preset))


PRESETS = {
    name: replace(_listed(preset) if isinstance(preset, Asset) else counted(kind.category, *preset), kind=key)
    for key, kind in KINDS.items()
    for name, preset in kind.presets.items()
}
