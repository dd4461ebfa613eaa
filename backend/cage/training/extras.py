"""Things that the catalogue lacks, with meshes, for learning mobility."""

from collections.abc import Callable
from random import Random

import numpy as np

from ..asset import layout as ids
from ..asset.boxes import along, inset, span
from ..asset.layout import to_asset
from ..asset.mesh import Built, Shape, extent_of
from ..asset.types import Asset
from ..catalog.kinds import OTHER
from ..catalog.kit import ROD, Kit
from ..catalog.labels import BASE, DOOR, KNOB
from ..catalog.look import with_look
from ..catalog.sketch import Row, Sketch
from ..meshes.materials import look_of
from ..meshes.solids import shape_of

_BOTTLE = ((0, 0), (1, 0), (1, 0.6), (0.4, 0.85), (0.4, 1), (0, 1))
_CAP = ((0, 0.9), (0.86, 0.9), (0.86, 0), (1, 0), (1, 1), (0, 1))
Motion = tuple[int, tuple[float, float, float], tuple[float, float, float], float]  # type, direction, origin, travel


def _laptop(rng: Random, body: Kit, lid: Kit) -> Motion:
    width, depth, thickness = rng.uniform(0.28, 0.38), rng.uniform(0.2, 0.26), rng.uniform(0.008, 0.022)
    body.box(span(0, width, 0, depth, 0, thickness), "body")
    lid.box(span(0, width, 0, depth, thickness + 0.001, 1.6 * thickness), "front")
    return ids.REVOLUTE, (-1, 0, 0), (0, depth, 1.3 * thickness), rng.uniform(110, 140)


def _container(rng: Random, body: Kit, lid: Kit) -> Motion:
    """A lidded box or a bin."""
    width = rng.uniform(0.2, 0.5)
    box = span(0, width, 0, width * rng.uniform(0.6, 1.2), 0, width * rng.uniform(0.35, 2.2))
    body.carved(box, "body", 0.002, (box + np.array([[0.008] * 3, [-0.008, -0.008, 0.1]]))[None])
    lid.box(along(box, 2, box[1, 2] + 0.001, box[1, 2] + rng.uniform(0.006, 0.04)), "front")
    return ids.REVOLUTE, (-1, 0, 0), (0, box[1, 1], box[1, 2]), rng.uniform(85, 120)


def _room_door(rng: Random, frame: Kit, leaf: Kit) -> Motion:
    box = span(0, rng.uniform(0.85, 1.1), 0, rng.uniform(0.08, 0.2), 0, rng.uniform(2, 2.2))
    opening = along(inset(box, 0.06), 2, -0.1, box[1, 2] - 0.06)
    frame.carved(box, "body", 0.002, along(opening, 1, -1, 1)[None])
    leaf.box(along(along(inset(opening, 0.003), 1, 0, 0.04), 2, 0.008, opening[1, 2] - 0.003), "front")
    side = rng.randrange(2)
    return ids.REVOLUTE, (0, 0, 2 * side - 1), (opening[side, 0], 0, 1), rng.uniform(90, 120)


def _bottle(rng: Random, bottle: Kit, cap: Kit) -> Motion:
    radius, height = rng.uniform(0.025, 0.05), rng.uniform(0.12, 0.3)
    neck, tall = 0.48 * radius, rng.uniform(0.06, 0.11) * height
    bottle.turned(span(-radius, radius, -radius, radius, 0, height), 2, _BOTTLE, "body")
    cap.turned(
        span(-neck, neck, -neck, neck, height - 0.85 * tall, height + 0.15 * tall),
        2,
        rng.choice([_CAP, _CAP, ROD]),
        "front",
    )
    return ids.SCREW, (0, 0, 1), (0, 0, height), 0.8 * tall


_MAKERS: tuple[Callable[[Random, Kit, Kit], Motion], ...] = (
    _laptop,
    _container,
    _container,
    _room_door,
    _bottle,
    _bottle,
)


def extra_object(seed: int) -> Built:
    """A laptop, a lidded box or bin, a room door, or a bottle with a screw cap."""
    rng, look = Random(seed), look_of(with_look(Asset(), 0))
    kits = Kit(look), Kit(look)
    joint, direction, origin, travel = _MAKERS[seed % len(_MAKERS)](rng, *kits)
    shapes: list[Shape] = [shape_of(kit) for kit in kits]
    body, moving = (extent_of(shape.meshes).tolist() for shape in shapes)
    sketch = Sketch(rng, 1, 1, 1)
    sketch.rows = [
        Row(-1, BASE, body[0], body[1]),
        Row(0, KNOB if joint == ids.SCREW else DOOR, moving[0], moving[1], joint, direction, origin, travel),
    ]
    asset = to_asset(sketch.layout(OTHER.category))
    return Built(asset, {part.name: shape for part, shape in zip(asset.parts, shapes, strict=True)})
