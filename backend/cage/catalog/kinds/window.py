"""Windows, seen from the room."""

from random import Random

from ...asset.fronts import FOLDING, SLIDING
from ...asset.layout import REVOLUTE
from ...asset.types import NONE
from ..labels import HANDLE, KNOB, LEVER, Label
from ..openings.framing import Framing
from ..openings.sketching import Hanger, columns, cut
from ..sketch import WIDE_GAP, Rect, Row, Sketch, pick
from .framed import framed

_MULLION, _SILL, _STILE = 0.04, 0.03, 0.056
# From left to right: hinged on the left, right, top or bottom, fixed, sliding sideways, or a pair of sashes.
_CASEMENTS = {"l": 8, "r": 8, "lr": 18, "lp": 4, "pr": 4, "lpr": 8, "llr": 1, "lrlr": 2}
_VARIANTS = _CASEMENTS | {"t": 10, "tt": 3, "b": 4, "v": 17, "vv": 3, "ss": 10, "sp": 3, "ps": 3, "sps": 3}


def sample(rng: Random) -> Sketch:
    u, cells = rng.uniform, pick(rng, _VARIANTS)
    flap, tracked = cells[0] in "tb", bool(set(cells) & set("sv"))
    leaf = u(0.6, 1.1) if flap or "v" in cells else u(0.55, 0.9) if tracked else u(0.42, 0.7)
    tall = u(0.4, 0.75) if flap else u(1.1, 1.8) if "v" in cells else u(0.8, 1.45)
    fixed = leaf * (u(1.0, 1.8) if len(cells) == 3 or not tracked else 1)
    widths, border = [fixed if cell == "p" else leaf for cell in cells], u(0.04, 0.065)
    above = u(0.3, 0.45) if cells in _CASEMENTS and rng.random() < 0.25 else 0.0
    below = u(0.6, 1.0) if flap and rng.random() < 0.4 else 0.0
    thickness, ledge = u(0.036, 0.042) if tracked else u(0.045, 0.06), u(0.04, 0.08)
    depth = ledge + (u(0.11, 0.13) if tracked else u(0.075, 0.095))
    sketch = Sketch(rng, sum(widths) + 2 * border, depth, below + tall + above + 2 * border + _SILL)
    area, hanger = sketch.face.inset(border), Hanger(sketch, sketch.front + ledge, thickness)
    area = area._replace(bottom=area.bottom + _SILL)
    if above:
        top, area = cut(area, area.top - above, _MULLION)
        vents = rng.random() < 0.5
        for place in columns(top, widths if rng.random() < 0.5 else [1], _MULLION):
            _add_casement(hanger, place, "up") if vents and place.width < 1.3 else hanger.fixed(place)
    if below:
        area, bottom = cut(area, area.bottom + below, _MULLION)
    rear = rng.randrange(2)
    places = columns(area, widths, WIDE_GAP if cells == "lr" or "s" in cells else _MULLION)
    for order, (cell, place) in enumerate(zip(cells, places, strict=True)):
        if cell == "p":
            hanger.fixed(place, tracked)
        elif cell == "s":
            track, towards = int(cells == "ss" and order == rear), -1 if order else 1
            index, near = hanger.sliding(place, track, across=towards), hanger.near(track)
            x = place.right - _STILE / 2 if order else place.left + _STILE / 2
            pull = Rect.around(x, place.at(0.5, 0.5)[1], 0.024, 0.12)
            sketch.add(Row(index, HANDLE, *pull.box(near - 0.005, near)))
        elif cell == "v":
            upper, lower = cut(place, place.at(0.5, 0.5)[1], WIDE_GAP)
            hanger.sliding(upper, 1, up=-1) if rear or len(cells) > 1 else hanger.fixed(upper, 1)
            index = hanger.sliding(lower, 0, up=1)
            for across in (0.5,) if leaf < 0.85 else (0.25, 0.75):
                lift = Rect.around(lower.at(across, 0)[0], lower.bottom + _STILE / 2, 0.1, 0.022)
                sketch.add(Row(index, HANDLE, *lift.box(hanger.surface - 0.028, hanger.surface)))
        else:
            _add_casement(hanger, place, {"l": "left", "r": "right", "t": "up", "b": "down"}[cell])
    if below:
        for place in columns(bottom, widths, _MULLION):
            hanger.fixed(place)
    return sketch


def _add_casement(hanger: Hanger, area: Rect, cell: str) -> None:
    """A hinged leaf, with a lever that lies along its free edge."""
    upright, rim = cell in ("left", "right"), area.inset(_STILE / 2)
    leaf = hanger.hinged(area, cell, 90.0 if upright else hanger.sketch.rng.uniform(35, 50))
    x, z = rim.at(*{"left": (1, 0.5), "right": (0, 0.5), "up": (0.5, 0), "down": (0.5, 1)}[cell])
    hub = Rect.around(x, z, 0.03, 0.03)
    lever = hub._replace(bottom=z - 0.115) if upright else hub._replace(right=x + 0.115)
    box, turn = lever.box(hanger.surface - 0.045, hanger.surface), 1 if cell in ("left", "down") else -1
    hanger.sketch.add(Row(leaf, LEVER, *box, REVOLUTE, (0, turn, 0), (x, hanger.surface, z), 90.0))


def furnishes(way: str | None, handle: str | None, is_alone: bool) -> tuple[Label, ...]:
    if handle == NONE:
        return ()
    return (KNOB if handle == KNOB.name else HANDLE if handle or way in (SLIDING, FOLDING) else LEVER,)


_FRAMING = Framing(
    border=(0.05, 0.07), thickness=(0.036, 0.052), stile=0.052, slim_stile=0.046, mullion=0.04, ledge=(0.02, 0.08),
    sizes=((0.45, 0.12, 0.45), (3.4, 0.22, 2.1)), sill=_SILL,
)  # fmt: skip
_PALETTES = (
    "white white white steel", "white white oak chrome", "white white marble brass", "charcoal charcoal charcoal steel",
    "oak oak oak black", "walnut walnut walnut brass", "cream cream oak black", "white sage white black",
)  # fmt: skip
_PRESETS = {
    "Casement Window": ("door:left door:right", (1.2, 0.14, 1.25)),
    "Sash Window": ("door:sliding / door:sliding", (0.92, 0.17, 1.55)),
    "Sliding Window": ("door:sliding door:sliding", (1.5, 0.17, 1.2)),
    "Awning Window": ("door:top", (1.0, 0.14, 0.7)),
    "Picture Window": ("door:left panel door:right", (2.1, 0.14, 1.35)),
}

KIND = framed(
    "Window",
    _FRAMING,
    _PRESETS,
    _PALETTES,
    size=(1.2, 0.15, 1.25),
    styles=("modern", "modern", "modern", "shaker", "classic"),
    sample=sample,
    furnishes=furnishes,
)
