"""Graphs to start from."""

from cage.asset.types import Asset, Part

# Category, and counts of the root's children. A `+` gives each of them a handle.
PRESETS = {
    "Cabinet": ("StorageFurniture", "2 drawer+", "2 door+"),
    "Chest of Drawers": ("StorageFurniture", "4 drawer+"),
    "Wardrobe": ("StorageFurniture", "2 door+", "1 drawer+"),
    "Sideboard": ("StorageFurniture", "2 door+", "3 drawer+"),
    "Desk": ("Table", "7 drawer+"),
    "Console Table": ("Table", "2 drawer+"),
    "Trolley": ("Table", "1 drawer+", "4 wheel"),
    "Fridge-Freezer": ("Refrigerator", "2 door+"),
    "French-Door Fridge": ("Refrigerator", "2 door+", "1 drawer+"),
    "Dishwasher": ("Dishwasher", "1 door+", "2 shelf"),
    "Safe": ("Safe", "1 door+*"),
    "Oven": ("Oven", "1 door+", "4 knob", "1 tray"),
    "Range Cooker": ("Oven", "2 door+", "8 knob"),
    "Washing Machine": ("WashingMachine", "1 door", "1 knob", "1 drawer"),
    "Microwave": ("Microwave", "1 door+", "2 knob", "1 tray"),
}


def counted(category: str | None, *groups: str) -> Asset:
    """A request from counts such as `2 door+`. A `*` puts a knob on each."""
    parts = [Part("body", label="base")]
    for group in groups:
        count, kind = group.split()
        label = kind.rstrip("+*")
        for number in range(1, int(count) + 1):
            name = label if count == "1" else f"{label}_{number}"
            parts.append(Part(name, "body", label))
            parts += [
                Part(f"{name}_{child}", name, child) for mark, child in (("+", "handle"), ("*", "knob")) if mark in kind
            ]
    return Asset(category, parts=tuple(parts))
