"""A donor's sides, back and top around a fitted front and interior, for layouts that no donor's openings suit."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...asset import boxes
from ...asset.boxes import along
from ...asset.faces import ACROSS, INWARD, TOP, UP, Face
from ...asset.layout import Array
from ...asset.mesh import Mesh, extent_of, triangles_of
from ...catalog.carcass import Carcass
from ...catalog.kit import NO_BOXES, Carved
from . import relief, reshape
from .mending import SIDES, Pattern

_SKIN = 0.6  # of our thinnest wall, which the donor's takes
_RELIEF, _FLAT = 0.06, 0.85  # a wall lies within so much of the donor's box, over this share of it
_PROUD = 0.004  # a fitted top with more than this on it, such as a hob, stays
_BEHIND = 0.002  # of a donor's wall, kept behind its deepest surface
_BANDING = 0.003  # closes the cut edges of the donor's walls
_LOWEST_HOB = 0.01  # an appliance's top with more relief would be squashed
_MOULDING = 0.002  # the most that anything stands out from a wall, since the fronts reach to the body's box
_HAIR = 1e-4
_LEAST_WALLS = 3  # a body is at least so many of its walls across


class Wall(NamedTuple):
    """How far in from a body's box one side lies: most of it, and its deepest panel or groove."""

    usual: float
    deepest: float


Walls = tuple[Array, dict[Face, Wall]]


def _wall(triangles: Array, box: Array, face: Face) -> Wall | None:
    seen = relief.sunk(triangles, box, face)
    flat = seen[seen < _RELIEF]
    if flat.size < _FLAT * seen.size:
        return None
    return Wall(max(float(np.median(flat)), _HAIR), max(float(flat.max()), 0) + _BEHIND)


def walls_of(meshes: Sequence[Mesh], theirs: Carcass) -> Walls:
    """A donor's box above its foot and behind its fronts, and the depth of each side that is a wall."""
    box, triangles = extent_of(meshes), triangles_of(meshes)
    box[0, UP] += np.clip(theirs.footroom, 0, np.ptp(box[:, UP]) / 2) * bool(theirs.fronts)
    beside = np.isfinite(relief.sunk(triangles, box, SIDES[0])).mean(1)  # from the back to the front
    box[0, INWARD] += np.ptp(box[:, INWARD]) * (beside[::-1] > _FLAT).argmax() / len(beside)
    found = {face: wall for face in (*SIDES, TOP) if (wall := _wall(triangles, box, face))}
    if TOP in found and found[TOP].deepest > _LOWEST_HOB and not theirs.structure.construction.of_boards:
        del found[TOP]
    return box, found


def _knots(old: Array, new: Array, theirs: dict[Face, Wall], ours: dict[Face, Wall]) -> list[reshape.Knots]:
    """From one box to another, with each wall's depths going to ours."""

    def planes(box: Array, walls: dict[Face, Wall], axis: int) -> Array:
        low, high = box[:, axis]
        near, far = (np.array(walls.get(Face(axis, sign), ())) for sign in (-1, 1))
        return np.array([low, *(low + near), *(high - far[::-1]), high])

    return [(planes(old, theirs, axis), planes(new, ours, axis)) for axis in (ACROSS, INWARD, UP)]


def _within(box: Array, depths: dict[Face, float]) -> Array:
    """What lies inside the walls, and out through the other sides."""
    inside = boxes.grown(box, 1)
    for face, depth in depths.items():
        inside[int(face.sign > 0), face.axis] = box[int(face.sign > 0), face.axis] - face.sign * depth
    return inside


def clad(meshes: Sequence[Mesh], walls: Walls, pattern: Pattern) -> list[Mesh] | None:
    """None unless both bodies are boxes."""
    (old, found), case, carcass = walls, pattern.case, pattern.carcass
    top, made = float(np.median(pattern.views[TOP])), carcass.structure.construction
    kept = {*carcass.faces, *[TOP] * (top > _PROUD)}
    theirs = {face: wall for face, wall in found.items() if face not in kept}
    if not pattern.is_box or len(theirs) < _LEAST_WALLS or not np.isfinite(top):
        return None
    case, depths = along(case, UP, case[0, UP], case[1, UP] - top), {f: wall.deepest for f, wall in theirs.items()}
    if min(np.ptp(old, axis=0).min() / max(depths.values()), np.ptp(case, axis=0).min() / made.wall) < _LEAST_WALLS:
        return None
    thickest = _SKIN * min(made.wall, made.back)
    ours = {face: Wall(min(wall.usual, _MOULDING), min(wall.deepest, thickest)) for face, wall in theirs.items()}
    inside = _within(case, {face: wall.deepest + _HAIR for face, wall in ours.items()})
    panels = np.where(boxes.beyond(inside, case) > 0, boxes.grown(case, -_BANDING), case)
    away = np.concatenate([_within(old, depths)[None], _outside(old)])
    skin = reshape.warped([reshape.cut_away(mesh, away) for mesh in meshes], _knots(old, panels, theirs, ours))
    holes = np.concatenate([carcass.keep_out, *(s.holes for s in pattern.kit.shaped if isinstance(s, Carved))])
    edges = boxes.subtract(case[None], np.array([inside, panels]), _HAIR)
    banding = pattern.boards([(edge, "body") for edge in edges], holes)
    return [*(reshape.cut_away(mesh, holes) for mesh in skin), *banding, *_drawn_in(pattern, case, inside)]


def _outside(box: Array) -> Array:
    return boxes.subtract(boxes.grown(box, 1 + np.ptp(box))[None], boxes.grown(box, _HAIR)[None], 0)


def _drawn_in(pattern: Pattern, case: Array, inside: Array) -> list[Mesh]:
    """The fitted body with the outside of its case set back behind the donor's walls, where it closes their gaps."""
    result, carcass, around = [], pattern.carcass, _outside(case)
    holes = NO_BOXES if carcass.round_fronts else carcass.keep_out  # a round seat is smaller than its box
    for mesh in pattern.shape.meshes:
        core = reshape.cut_away(mesh, around)
        drawn = replace(core, vertices=np.clip(core.vertices, *inside))
        moved = (drawn.vertices != core.vertices).any(1)[core.faces].any(1)
        result += [drawn.subset(~moved), reshape.cut_away(drawn.subset(moved), holes)]
        result += [reshape.cut_away(mesh, boxes.grown(case, _HAIR)[None])]
    return result
