"""Tables and desks."""

from random import Random

from ...asset.layout import PRISMATIC
from ...asset.types import CASTERS, LEGS
from ..construction import Casework
from ..grids import PAIR, arrangement, door_row, drawer_stack, fill, split
from ..joinery import Joiner
from ..kind import Kind
from ..labels import TRAY
from ..measures import BOARD
from ..mechanisms.caster import add_casters
from ..mechanisms.hinged import add_drop_leaf
from ..sketch import OUT, WIDE_GAP, Rect, Row, Sketch, pick
from ..table_body import build, niches


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    form = pick(rng, {"apron": 36, "desk": 30, "bedside": 14, "sideboard": 11, "leaves": 3, "trolley": 6})
    width = u(0.38, 0.7) if form == "bedside" else u(0.55, 1.6) if form != "desk" else u(1.0, 1.9)
    low = form == "bedside" or (form in ("apron", "trolley", "sideboard") and rng.random() < 0.25)
    return of_form(Sketch(rng, width, min(u(0.36, 0.8), 1.1 * width), u(0.4, 0.68) if low else u(0.7, 0.85)), form)


def set_out(sketch: Sketch, on_legs: bool) -> tuple[Joiner, Rect, Rect]:
    """What the fronts share, the area that they may take, and the apron within it."""
    rng, u, width = sketch.rng, sketch.rng.uniform, sketch.width
    recess = pick(rng, {0.0: 2, u(0.005, 0.025): 4, u(0.025, 0.06): 4})
    joiner = Joiner(
        sketch,
        sketch.front + recess,
        BOARD,
        0.62,
        pick(rng, {WIDE_GAP: 5, u(0.01, 0.03): 5}),
        pick(rng, {90: 3, 105: 1}),
    )
    side = recess + (u(0.018, 0.035) if not on_legs or rng.random() < 0.3 else u(0.04, 0.07))
    area = Rect(side - width / 2, width / 2 - side, u(0.03, 0.14), sketch.height - u(0.02, 0.05))
    return joiner, area, area._replace(bottom=area.top - u(0.075, 0.17))


def of_form(sketch: Sketch, form: str) -> Sketch:
    rng, u, n = sketch.rng, sketch.rng.uniform, sketch.rng.randint
    joiner, area, band = set_out(sketch, on_legs=form not in ("desk", "sideboard"))
    if form == "apron":
        _apron(joiner, band)
    elif form == "desk":
        _desk(joiner, area, band)
    elif form == "bedside":
        count = pick(rng, {1: 4, 2: 4, 3: 3, 4: 0.7})
        if rng.random() < 0.2:
            fill(joiner, split("z", ["drawer", door_row(rng, n(1, 2))], [0.35, 1]), area)
        else:
            fill(
                joiner,
                drawer_stack(rng, count),
                area._replace(bottom=max(area.bottom, area.top - count * u(0.1, 0.24))),
            )
    elif form == "sideboard":
        stack, row = drawer_stack(rng, n(1, 3)), split("x", ["drawer"] * n(1, 3))
        cell = rng.choice(
            [
                split("x", ["left", stack, "right"]),
                split("z", [row, PAIR], [0.35, 1]),
                split("x", [stack] * n(1, 5)),
                split("x", ["open", stack, "open"]),
                split("x", ["left", "open", "right"]),
                split("x", [stack, "open", stack]),
                arrangement(rng)[0],
            ]
        )
        fill(joiner, cell, area._replace(bottom=rng.choice([area.bottom, u(0.2, 0.55) * sketch.height])))
    elif form == "leaves":
        drop = u(0.2, 0.45) * sketch.height
        for sign in pick(rng, {(-1, 1): 3, (1,): 0.5, (-1,): 0.5}):
            add_drop_leaf(sketch, sign, drop)
    if form in ("leaves", "trolley") and rng.random() < 0.45:
        fill(joiner, split("x", ["drawer"] * n(1, 2)), band)
    if form == "trolley" or rng.random() < 0.02:
        add_casters(sketch)
    return sketch


def _apron(joiner: Joiner, band: Rect) -> None:
    rng = joiner.rng
    count = min(pick(rng, {1: 40, 2: 36, 3: 20, 4: 4}), int(band.width / 0.2))
    free = rng.uniform(0.3, 1.1)
    if count == 1 and band.width > 0.6 and rng.random() < 0.6:
        cell = rng.choices([
            split("x", ["open", "drawer", "open"], [free, 1, free]),
            split("x", ["open", "drawer"], [1 + 2 * free, 1]), split("x", ["drawer", "open"], [1, 1 + 2 * free]),
        ], [4, 1, 1])[0]  # fmt: skip
    elif count == 2 and rng.random() < 0.35:
        cell = split("x", ["drawer", "open", "drawer"], [1, rng.uniform(0.1, 2), 1])
    else:
        cell = split(
            "x", ["drawer"] * count, [1, rng.uniform(1.3, 2.3), 1] if count == 3 and rng.random() < 0.5 else None
        )
    fill(joiner, cell, band)


def _desk(joiner: Joiner, area: Rect, band: Rect) -> None:
    rng, sketch = joiner.rng, joiner.sketch
    share = min(rng.uniform(0.28, 0.46) / area.width, 0.34)
    sides = pick(rng, {(0,): 2, (1,): 3, (0, 1): 5})
    rows = pick(rng, {1: 1, 2: 4, 3: 6, 4: 3, 5: 0.5})
    stack, hanging, alike = drawer_stack(rng, rows), rows < 3 and rng.random() < 0.75, rng.random() < 0.7
    tower = area._replace(bottom=area.top - rows * rng.uniform(0.1, 0.18)) if hanging else area
    form = pick(rng, {"drawers": 7, "door": 1, "both": 2})
    for side in sides:
        door = ("left", "right")[side]
        cell = {
            "drawers": stack,
            "door": door,
            "both": split("z", ["drawer", door], [band.height, tower.height - band.height]),
        }
        fill(
            joiner,
            stack if hanging else cell[form],
            tower.portion(side * (1 - share), share + side * (1 - share), 0, 1),
        )
        form = form if alike else pick(rng, {"drawers": 3, "door": 2, "both": 2})
    wall = 0.025 / area.width
    knee = band.portion((share + wall) * (0 in sides), 1 - (share + wall) * (1 in sides), 0.25, 1)
    middle = pick(rng, {"none": 45, "drawer": 45, "tray": 10})
    if middle == "drawer":
        fill(joiner, split("x", ["drawer"] * pick(rng, {1: 5, 2: 1})), knee)
    elif middle == "tray":
        depth = sketch.depth * rng.uniform(0.5, 0.7)
        box = Rect(knee.left, knee.right, knee.bottom, knee.bottom + 0.025).box(joiner.surface, joiner.surface + depth)
        sketch.add(Row(0, TRAY, *box, PRISMATIC, OUT, None, 0.75 * depth, "drawer"))


KIND = Kind(
    "Table",
    size=(1.2, 0.6, 0.75),
    construction=Casework(snap=0.04, under_top=0.004, drop_leaves=True),  # fronts leave a kneehole between them
    styles=("modern", "modern", "shaker", "classic", "fluted", "midcentury", "industrial", "cottage", "loft"),
    build=build,
    sample=sample,
    niches=niches,
    share=18,
    supports=(LEGS, CASTERS),
    presets={"Console Table": ("2 drawer+",), "Table Trolley": ("1 drawer+", "4 wheel")},
    height_is_fixed=True,
)
