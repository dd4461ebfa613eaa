"""Requests that several test files use."""

from pathlib import Path

from cage import Asset, Part, from_json

EXAMPLES = Path(__file__).parents[1] / "examples"


def graph(category, **counts):
    """A body with so many of each label; doors and drawers get a handle."""
    parts = [Part("body", label="base")]
    for label, count in counts.items():
        for number in range(count):
            parts.append(Part(f"{label}{number}", "body", label))
            parts += [Part(f"{label}{number}_pull", f"{label}{number}", "handle")] * (label in ("door", "drawer"))
    return Asset(category, parts=tuple(parts))


def box(*values):
    return {"min": list(values[:3]), "max": list(values[3:])}


ALL_JOINTS_JSON = {
    "category": "Safe",
    "parts": [
        {"name": "body", "label": "base"},
        {"name": "door", "parent": "body", "label": "door", "joint": {"type": "revolute", "range": [-100, 0]}},
        {"name": "dial", "parent": "door", "label": "knob", "joint": {"type": "continuous"}},
        {"name": "bolt", "parent": "door", "label": "knob", "joint": {"type": "screw", "pitch": 0.008}},
        {"name": "grip", "parent": "bolt", "label": "handle", "joint": {"type": "fixed"}},
        {"name": "tray", "parent": "body", "label": "tray", "joint": {"type": "prismatic"}},
    ],
}
ALL_JOINTS = from_json(ALL_JOINTS_JSON)
