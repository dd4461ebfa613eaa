"""Laptops: thin, gaming, netbook and convertible."""

from random import Random

from ...asset.layout import PRISMATIC, REVOLUTE
from ...asset.types import NONE, Construction
from ..containers import laptops
from ..containers.arrangements import fit_laptop
from ..containers.mechanisms import SHELL
from ..containers.presets import preset
from ..kind import Kind
from ..labels import BUTTON, LID
from ..sketch import Row, Sketch, pick

# The ranges of width, depth as a share of it, the thicknesses of base and lid, and the swing; and each one's weight.
_VARIANTS = {
    ((0.29, 0.36), (0.68, 0.72), (0.009, 0.014), (0.004, 0.006), (125, 140)): 4,
    ((0.36, 0.42), (0.7, 0.76), (0.02, 0.03), (0.007, 0.01), (120, 135)): 2.5,
    ((0.23, 0.27), (0.69, 0.73), (0.015, 0.021), (0.006, 0.009), (120, 135)): 1.5,
    ((0.28, 0.33), (0.68, 0.73), (0.009, 0.012), (0.005, 0.007), (178, 180)): 2,
}


def sample(rng: Random) -> Sketch:
    width, aspect, base, lid, swing = (rng.uniform(*span) for span in pick(rng, _VARIANTS))
    sketch = Sketch(rng, width, width * aspect, base)
    back = -sketch.front
    box = sketch.face._replace(bottom=base, top=base + lid).box(sketch.front, back)
    sketch.add(Row(0, LID, *box, REVOLUTE, (-1, 0, 0), (0, back, base), swing))
    if rng.random() < 0.25:  # for the power, behind the keyboard
        x, y = 0.4 * width, 0.84 * back
        low, high = (x - 0.008, y - 0.004, base - 0.004), (x + 0.008, y + 0.004, base - 0.001)
        sketch.add(Row(0, BUTTON, low, high, PRISMATIC, (0, 0, -1), travel=0.001))
    return sketch


KIND = Kind(
    "Laptop",
    size=(0.33, 0.23, 0.014),
    construction=SHELL,
    styles=("steel",),
    build=laptops.build,
    sample=sample,
    share=1.5,
    palettes=laptops.palettes,
    presets={
        "Laptop": preset("Laptop", "lid", size=((0.29, 0.34), None, (0.01, 0.014)), swing=135),
        "Gaming Laptop": preset("Laptop", "lid button", size=((0.36, 0.42), None, (0.022, 0.03)), swing=130),
        "Netbook": preset("Laptop", "lid", size=((0.23, 0.27), None, (0.015, 0.021)), swing=130),
        "Convertible Laptop": preset("Laptop", "lid", size=((0.29, 0.33), None, (0.011, 0.013)), swing=180),
    },
    supports=(NONE,),
    usual=Construction(support=NONE),
    gripped=(),
    has_fronts=False,
    fit=fit_laptop,
    parts=laptops.PARTS,
)
