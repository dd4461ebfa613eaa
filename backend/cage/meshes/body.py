"""What all fitted bodies have: shelves, runners, legs, caster forks, and the free areas of the front."""

from collections.abc import Iterator

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.faces import FRONT
from ..asset.layout import Array
from .interiors import INTERIORS, interior_design
from .kit import Kit, along, blocks, span
from .plan import CLEAR, Plan

_LEGS = {
    "square": (((0, 0), (0.66, 0), (1, 0.85), (1, 1), (0, 1)), 4),
    "round": (((0, 0), (0.55, 0), (1, 1), (0, 1)), 20),
}


def free_areas(face: Array, taken: Array, least: tuple[float, float]) -> Iterator[Array]:
    """Rectangles of a box's front that no taken box touches, largest first, at least `least` wide and high."""
    taken = np.array([along(box, 1, face[0, 1] - 1, face[1, 1] + 1) for box in taken]).reshape(-1, 2, 3)
    for _ in range(8):
        pieces = [
            boxes.subtract(face[None][..., order], taken[np.argsort(-boxes.volume(taken))][..., order], 1e-4)[
                ..., order
            ]
            for order in ([0, 1, 2], [2, 1, 0])
        ]
        found = np.concatenate(pieces)
        found = found[((found[:, 1] - found[:, 0])[:, ::2] >= least).all(1)]
        if not len(found):
            return
        best = found[boxes.volume(found).argmax()]
        taken = np.concatenate([taken, best[None]])
        yield best


def shelves(kit: Kit, plan: Plan, room: Array) -> None:
    """Fixed shelves in a cavity that holds no part."""
    height = room[1, 2] - room[0, 2]
    count = {
        ids.MICROWAVE: 0,
        ids.WASHER: 0,
        ids.OVEN: min(int(height / 0.17), 2),
        ids.DISHWASHER: min(int(height / 0.25), 2),
    }
    count_here = count.get(plan.category, int(height / (0.36 if plan.furniture else 0.27)))
    within = plan.keep_out[boxes.meet(plan.keep_out, room, 0.002)]
    near = max(room[0, 1], within[:, 1, 1].max(initial=-np.inf)) + 0.012
    if near > room[:, 1].mean() or any(boxes.meet(plan.layout.box[i], room) for i in plan.hidden):
        return
    tall = 0.11 if plan.category == ids.DISHWASHER else 0.016
    design = INTERIORS[interior_design(plan.category, ids.SHELF, ids.FIXED, tall)]
    for k in range(count_here):
        z = room[0, 2] + height * ((k + 0.08) / count_here if tall > 0.1 else (k + 1) / (count_here + 1))
        design(kit, along(along(room, 1, near, room[1, 1]), 2, z, z + tall))


def furnish(kit: Kit, plan: Plan) -> None:
    """Shelves behind doors, runners under what slides inside, and forks for the wheels."""
    for cavity in plan.cavities:
        if cavity.face == FRONT and cavity.fronts[0] in plan.doors:
            shelves(kit, plan, cavity.box)
            for index in (i for i in plan.hidden if boxes.meet(plan.layout.box[i], cavity.box)):
                _support(kit, plan, index, cavity.box)
    for index in plan.wheels:
        _fork(kit, plan, index)


def _support(kit: Kit, plan: Plan, index: int, room: Array) -> None:
    box = plan.layout.box[index]
    slot, under = "body" if plan.furniture else "interior", box[0, 2] - 1.01 * CLEAR
    if plan.layout.joint[index] == ids.CONTINUOUS:
        x, y, _ = box.mean(0)
        kit.box(span(x - 0.03, x + 0.03, y - 0.03, y + 0.03, room[0, 2], under), slot, density=700)
        return
    for left, right in ((room[0, 0], box[0, 0] + 0.012), (box[1, 0] - 0.012, room[1, 0])):
        if right - left < 0.14:
            kit.box(span(left, right, box[0, 1], room[1, 1], max(under - 0.01, room[0, 2]), under), slot, density=700)
        else:
            kit.box(
                span(left, right, box[1, 1] - 0.04, room[1, 1], max(under - 0.01, room[0, 2]), under), slot, density=700
            )


def _fork(kit: Kit, plan: Plan, index: int) -> None:
    (tyre, axis), box = plan.tyre(index), plan.layout.box[index]
    if axis == 2:
        return
    middle, radius = tyre.mean(0), (tyre[1, 2] - tyre[0, 2]) / 2
    cheek = along(box, 2, middle[2] - 0.25 * radius, max(plan.body[0, 2] + 0.001, box[1, 2]))
    cheek = along(cheek, 1 - axis, middle[1 - axis] - 0.45 * radius, middle[1 - axis] + 0.45 * radius)
    for low, high in ((box[0, axis], tyre[0, axis] - 1.01 * CLEAR), (tyre[1, axis] + 1.01 * CLEAR, box[1, axis])):
        kit.box(along(cheek, axis, low, high), "handle")


def legs(kit: Kit, outline: Array, xs: list[float], top: float, size: float, slot: str = "body") -> None:
    """A front and a back leg at each x, from the bottom of `outline` up to `top`."""
    profile, segments = _LEGS[kit.style.legs]
    for x in xs:
        for y in (outline[0, 1] + size / 2, outline[1, 1] - size / 2):
            leg = span(x - size / 2, x + size / 2, y - size / 2, y + size / 2, outline[0, 2], top)
            if kit.is_free(leg):
                kit.turned(leg, 2, profile, slot, segments)
            else:
                kit.box(leg, slot)


def lowest_front(plan: Plan) -> float:
    """The height of the lowest thing on the body's sides, or of its top if there is none."""
    parts = [i for i in plan.fronts + plan.controls if plan.faces[i].axis != 2]
    return float(blocks([plan.layout.box[i] for i in parts])[:, 0, 2].min(initial=plan.body[1, 2]))
