"""Doors in their frames."""

from random import Random

from ...asset.fronts import FOLDING, SLIDING
from ...asset.layout import CONTINUOUS, PRISMATIC, REVOLUTE
from ...asset.types import NONE
from ..labels import HANDLE, KNOB, LATCH, LEVER, Label
from ..openings.framing import Framing
from ..openings.sketching import Hanger, columns, cut
from ..sketch import Rect, Row, Sketch, pick
from .framed import framed

_MULLION, _UNDER_LEAF = 0.05, 0.01
# From left to right: a hinged leaf, one of a pair, a fixed panel, a sliding leaf or two leaves that fold.
_VARIANTS = {
    "h": 34, "lr": 15, "hp": 5, "ph": 5, "php": 4, "plrp": 2, "stable": 5,
    "s": 6, "ss": 8, "sp": 3, "ps": 3, "pssp": 2, "f": 4, "ff": 4,
}  # fmt: skip


def sample(rng: Random) -> Sketch:
    u, variant = rng.uniform, pick(rng, _VARIANTS)
    stable, tracked = variant == "stable", "s" in variant and variant != "stable"
    cells = "h" if stable else variant
    leaf = u(0.72, 0.96) if "h" in cells or cells == "s" else u(0.75, 1.15) if tracked else u(0.6, 0.9)
    side_light = leaf if tracked else u(0.3, 0.5)
    widths = [side_light if cell == "p" else leaf for cell in cells]
    border, tall = u(0.06, 0.1), pick(rng, {u(1.97, 2.1): 8, u(2.1, 2.4): 2})
    fanlight = u(0.3, 0.45) if set(cells) <= set("hlrp") and not stable and rng.random() < 0.12 else 0.0
    sketch = Sketch(rng, sum(widths) + 2 * border, u(0.14, 0.2) if tracked else u(0.11, 0.19), tall + fanlight + border)
    area, thickness = sketch.face.inset(border)._replace(bottom=_UNDER_LEAF), u(0.038, 0.048)
    hanger = Hanger(sketch, -thickness / 2 if cells == "s" else sketch.front + 0.015, thickness)
    if fanlight:
        above, area = cut(area, tall, _MULLION)
        hanger.fixed(above)
    grip, level = pick(rng, {"lever": 76, "knob": 12, "pull": 12}), u(0.98, 1.08)
    side = {"hp": "left", "ph": "right"}.get(cells) or rng.choice(("left", "right"))
    places, rear = columns(area, widths), rng.randrange(2)
    for order, (cell, place) in enumerate(zip(cells, places, strict=True)):
        if cell == "p":
            if not tracked:
                beside = "left" if order else "right"
                place = place._replace(**{beside: getattr(place, beside) + (_MULLION if order else -_MULLION)})
            hanger.fixed(place, tracked)
        elif cell == "s":
            towards = {"s": 1 - 2 * rear, "pssp": 2 * order - 3}.get(cells, 1 - 2 * order)
            track = int(cells == "ss" and order == rear)
            index, near = hanger.sliding(place, track, across=towards), hanger.near(track)
            x = place.left + 0.05 if towards > 0 else place.right - 0.05
            sketch.add(Row(index, HANDLE, *Rect.around(x, level, 0.035, u(0.14, 0.2)).box(near - 0.005, near)))
        elif cell == "f":
            hinge = side if cells == "f" else ("left", "right")[order]
            index, second = hanger.folding(place, hinge)
            x = second.left + 0.05 if hinge == "left" else second.right - 0.05
            box = Rect.around(x, level, 0.025, 0.14).box(hanger.surface - 0.035, hanger.surface)
            sketch.add(Row(index, HANDLE, *box))
        elif stable:
            for half, at in zip(cut(place, level + 0.08, 0.007), (level + 0.22, level - 0.06), strict=True):
                _add_leaf(hanger, half, side, grip, at, True)
        else:
            _add_leaf(hanger, place, {"l": "left", "r": "right"}.get(cell, side), grip, level, cell == "h")
    return sketch


def _add_leaf(hanger: Hanger, area: Rect, side: str, grip: str, level: float, latched: bool) -> None:
    """A hinged leaf with a grip on each face."""
    sketch, near, far = hanger.sketch, hanger.surface, hanger.surface + hanger.thickness
    leaf = hanger.hinged(area, side, 90.0)
    edge, inward = (area.right, -1) if side == "left" else (area.left, 1)
    x = edge + inward * 0.065
    for face, span in ((near, (near - 0.055, near)), (far, (far, far + 0.055))):
        if grip == "lever":
            left, right = sorted((x - inward * 0.026, x + inward * 0.125))
            box = Rect(left, right, level - 0.026, level + 0.026).box(*span)
            sketch.add(Row(leaf, LEVER, *box, REVOLUTE, (0, inward, 0), (x, face, level), 40.0))
        elif grip == "knob":
            sketch.add(Row(leaf, KNOB, *Rect.around(x, level, 0.056, 0.056).box(*span), CONTINUOUS, (0, -1, 0)))
        else:
            sketch.add(Row(leaf, HANDLE, *Rect.around(x, level, 0.028, min(0.45, area.height / 5)).box(*span)))
    if latched and grip == "lever":
        left, right = sorted((edge - inward * 0.01, edge + inward * 0.02))
        box = Rect(left, right, level - 0.012, level + 0.012).box(near + 0.013, far - 0.013)
        sketch.add(Row(leaf, LATCH, *box, PRISMATIC, (inward, 0, 0), None, 0.01))


def furnishes(way: str | None, handle: str | None, is_alone: bool) -> tuple[Label, ...]:
    if handle == NONE:
        return ()
    grip = KNOB if handle == KNOB.name else HANDLE
    if way in (SLIDING, FOLDING):
        return (grip,)
    return (grip, grip) if handle else (LEVER, LEVER, *[LATCH] * is_alone)


_FRAMING = Framing(
    border=(0.06, 0.1),
    thickness=(0.038, 0.046),
    stile=0.11,
    slim_stile=0.07,
    mullion=0.05,
    ledge=(0.016, 0.016),
    sizes=((0.8, 0.11, 2.04), (4.8, 0.22, 2.9)),
)
_PALETTES = (
    "white white oak steel", "white white oak black", "oak oak oak steel", "white oak oak black",
    "walnut walnut walnut brass", "white navy oak brass", "white sage oak black", "charcoal charcoal oak steel",
    "cream forest oak brass", "white red oak chrome",
)  # fmt: skip
_PRESETS = {
    "Single Door": ("door", (0.98, 0.14, 2.12)),
    "Double Door": ("door:left door:right", (1.68, 0.14, 2.12)),
    "Sliding Door": ("door:sliding door:sliding", (1.96, 0.16, 2.16)),
    "Pocket Door": ("door:sliding", (0.98, 0.15, 2.12)),
    "Folding Door": ("door:folding door:folding", (1.68, 0.14, 2.12)),
    "Door with Side Lights": ("panel door panel", (1.8, 0.16, 2.16)),
    "Stable Door": ("door:left / door:left", (0.98, 0.14, 2.12)),
}

KIND = framed(
    "Door",
    _FRAMING,
    _PRESETS,
    _PALETTES,
    size=(1.0, 0.14, 2.12),
    styles=("modern", "modern", "shaker", "classic", "classic", "glazed", "fluted"),
    sample=sample,
    height_is_fixed=True,
    furnishes=furnishes,
)
