"""The fitted body of storage furniture."""

import numpy as np

from ..asset import boxes
from ..asset.layout import Array
from ..layout.fronts import GAP, PANEL
from .body import free_areas, furnish, legs, lowest_front, shelves
from .kit import Kit, along, blocks, inset
from .plan import Plan


def cabinet(kit: Kit, plan: Plan) -> None:
    body, fronts = plan.body, plan.on_front(plan.fronts)
    laid_over = bool(len(fronts)) and fronts[:, 0, 1].min() < body[0, 1] - PANEL / 2
    margin = -GAP / 2 if laid_over else PANEL + GAP
    foot = lowest_front(plan) - max(margin, 0) - body[0, 2]
    foot = 0.06 if foot > 0.3 else foot
    foot = 0.0 if plan.wheels or foot < 0.015 or any(face.axis == 2 for face in plan.faces) else foot
    case = along(body, 2, body[0, 2] + foot, body[1, 2])
    headroom = body[1, 2] - plan.on_front(plan.fronts + plan.controls)[:, 1, 2].max(initial=body[0, 2]) - GAP
    hollows = plan.hollows(plan.cavities)
    if headroom > PANEL - 0.003 and all(cavity.face.axis != 2 for cavity in plan.cavities):
        case[1, 2] -= headroom if headroom < 0.05 else 0.024
        kit.box(along(body, 2, case[1, 2], body[1, 2]), "top", 0.002)
    niches = _niches(plan, case, hollows)
    kit.carved(case, "body", 0.0015, np.concatenate([hollows, niches]), density=650)
    for niche in niches:
        shelves(kit, plan, along(niche, 1, case[0, 1], niche[1, 1]))
    furnish(kit, plan)
    if foot:
        _base(kit, along(body, 2, body[0, 2], case[0, 2]))


def _niches(plan: Plan, case: Array, hollows: Array) -> Array:
    """Open shelving wherever the front has nothing else."""
    taken = boxes.grown(np.concatenate([plan.on_front(plan.fronts + plan.controls), hollows]), PANEL / 2)
    areas = free_areas(inset(case, PANEL / 2), taken, (0.15, 0.12))
    return blocks([along(inset(area, PANEL / 2), 1, case[0, 1] - 0.01, case[1, 1] - 0.012) for area in areas])


def _base(kit: Kit, base: Array) -> None:
    size = base[1] - base[0]
    if size[2] > 0.125 or (kit.style.stands_on_legs and size[2] > 0.05):
        girth = min(0.045, size[0] / 6, size[1] / 6)
        outline = boxes.grown(base, np.array([-0.4 * girth, -0.4 * girth, 0]))
        xs = np.linspace(outline[0, 0] + girth / 2, outline[1, 0] - girth / 2, 2 + int(size[0] / 1.5))
        legs(kit, outline, xs.tolist(), base[1, 2], girth, "top")
    else:
        plinth = along(base, 1, base[0, 1] + min(0.035, size[1] / 8, 0.6 * size[2]), base[1, 1])
        kit.carved(plinth, "body", 0.001, boxes.grown(plinth, np.array([-PANEL, -PANEL, 0.01]))[None], density=650)
