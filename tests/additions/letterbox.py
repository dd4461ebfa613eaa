"""An example of a kind: a letterbox with one flap."""

from random import Random

from ..appliance import casing
from ..carcass import Carcass
from ..construction import CASING
from ..grids import fill
from ..joinery import Joiner
from ..kind import Kind
from ..kit import Kit
from ..sketch import Sketch


def sample(rng: Random) -> Sketch:
    sketch = Sketch(rng, rng.uniform(0.3, 0.4), rng.uniform(0.12, 0.2), rng.uniform(0.3, 0.45))
    fill(Joiner(sketch, sketch.front, thickness=0.015), "down", sketch.face.inset(0.02))
    return sketch


def build(kit: Kit, carcass: Carcass) -> None:
    casing(kit, carcass, shelving=None)


KIND = Kind("Letterbox", (0.35, 0.15, 0.4), CASING, ("enamel",), build, sample, share=20)
