"""Fitting a library's parts and bodies to a layout."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...asset import boxes
from ...asset import layout as ids
from ...asset.colliders import box_colliders
from ...asset.faces import FRONT, is_panel
from ...asset.layout import Array
from ...asset.mesh import Material, Mesh, Shape, areas, extent_of, merged, triangles_of
from ..builtin import mounted_box, seat_on
from ..kit import along
from ..plan import Plan
from . import reshape
from .library import Library

_MOST_CUT = 0.08  # of a donor body's surface
_QUARTER_TURN = np.array([[0.0, 0, 1], [0, 1, 0], [-1, 0, 0]])


class Choice(NamedTuple):
    donor: str
    part: int


def choose_part(library: Library, plan: Plan, index: int, donors: list[str]) -> Choice | None:
    """From the first donor that has a suitable part, so that as many as possible come from one object."""
    label = plan.layout.label[index]
    if np.isin(plan.layout.label[plan.layout.children(index)], (ids.TRAY, ids.SHELF)).any():
        return None  # only a built-in part is sure to have room for what it holds
    for name in [*donors, *library.having(plan.layout, label)]:
        theirs = library.plan(name)
        fits = [i for i in np.flatnonzero(theirs.layout.label == label).tolist() if _suits(theirs, i, plan, index)]
        if fits:  # the largest of its kind stands for all, so that they match
            return Choice(name, max(fits, key=lambda i: float(boxes.volume(theirs.local[i]))))
    return None


def _suits(theirs: Plan, part: int, ours: Plan, index: int) -> bool:
    size, wanted = (np.diff(plan.local[i], axis=0)[0] for plan, i in ((theirs, part), (ours, index)))
    label, kinds = ours.layout.label[index], (theirs.layout.joint[part], ours.layout.joint[index])
    if label == ids.HANDLE:
        slender = [max(s[0], s[2]) / max(min(s[0], s[2]), 1e-6) for s in (size, wanted)]
        return (
            (slender[0] > 2) == (slender[1] > 2)
            and kinds[0] == kinds[1]
            and size.min() > 0.002
            and size[1] > 0.3 * wanted[1]
        )
    if label == ids.DOOR:  # a much thicker door has handles or bins moulded in, which would be squashed flat
        return is_panel(theirs.layout, part) and 1e-4 < size[1] < 2.6 * wanted[1] and theirs.faces[part].axis == 1
    if label == ids.DRAWER:
        return theirs.is_drawer(part) == ours.is_drawer(index) and (size[1] > 0.1 or not ours.is_drawer(index))
    if label in (ids.KNOB, ids.WHEEL):
        return bool(np.abs(theirs.layout.direction[part]).max() > 0.98)
    return bool((kinds[0] == ids.CONTINUOUS) == (kinds[1] == ids.CONTINUOUS))


def retrieved_part(
    library: Library, choice: Choice, plan: Plan, index: int, parent: tuple[Mesh, ...]
) -> tuple[Mesh, ...]:
    """The donor's meshes in the frame of our part's face: turned, mirrored and resized."""
    built, theirs = library.built(choice.donor), library.plan(choice.donor)
    meshes = built.shapes[built.asset.parts[choice.part].name].meshes
    if not meshes:
        return ()
    label, box = plan.layout.label[index], plan.local[index]
    turn = _turn(theirs, choice.part, plan, index) @ theirs.faces[choice.part].frame
    turned = [mesh.transformed(turn) for mesh in meshes]
    if plan.is_drawer(index):
        return merged(_drawer(turned, plan.panel(index), plan.tub(index)))
    if label in (ids.DOOR, ids.DRAWER):
        return merged(reshape.resized(turned, box, (0.09, 0, 0.09)))
    if label == ids.WHEEL:
        return merged(reshape.resized(turned, plan.faces[index].local(plan.tyre(index)[0]), (0, 0, 0)))
    if label in (ids.HANDLE, ids.KNOB):
        box = mounted_box(plan, index)
        box = along(box, 1, box[0, 1], seat_on(plan, index, parent)(box))
    fitted = reshape.resized(turned, box, _borders(turned, box, label))
    if plan.layout.joint[index] in (ids.CONTINUOUS, ids.SCREW):
        fitted = _within_circle(
            fitted, box, int(np.abs(plan.faces[index].frame @ plan.layout.direction[index]).argmax())
        )
    return merged(fitted)


def _borders(meshes: list[Mesh], box: Array, label: int) -> Array:
    """A handle keeps the shape of its ends, and a rack that of its rim."""
    size, old = box[1] - box[0], np.diff(extent_of(meshes), axis=0)[0]
    if label == ids.HANDLE:
        return 0.3 * old * (size > 2 * min(size[0], size[2])) * [1, 0, 1]
    return np.array([0.02, 0.02, 0]) * (label != ids.KNOB)


def _within_circle(meshes: list[Mesh], box: Array, axis: int) -> list[Mesh]:
    """Shrink a part that spins until it stays in its box."""
    across, centre = np.arange(3) != axis, box.mean(0)
    radius = max(np.linalg.norm((mesh.vertices - centre)[:, across], axis=1).max() for mesh in meshes)
    scale = np.where(across, min((box[1] - box[0])[across].min() / 2 / max(radius, 1e-9), 1), 1)
    return [mesh.transformed(np.diag(scale), centre * (1 - scale)) for mesh in meshes]


def _turn(theirs: Plan, part: int, ours: Plan, index: int) -> Array:
    """Within the face: bring the donor's hinge edge onto ours, or its long side along ours."""
    if is_panel(ours.layout, index):
        old, new = theirs.hinge(part), ours.hinge(index)
        if not old or not new:
            return np.eye(3)
        turn = np.eye(3) if old[1] == new[1] else _QUARTER_TURN
        arrives = turn[new[1], old[1]] * (2 * old[0] - 1)
        return np.diag(np.where(np.arange(3) == new[1], arrives * (2 * new[0] - 1), 1)) @ turn
    wide = [
        plan.local[i][1, 0] - plan.local[i][0, 0] > plan.local[i][1, 2] - plan.local[i][0, 2]
        for plan, i in ((theirs, part), (ours, index))
    ]
    return _QUARTER_TURN if wide[0] != wide[1] and ours.layout.label[index] in (ids.HANDLE, ids.WHEEL) else np.eye(3)


def _drawer(meshes: list[Mesh], panel: Array, tub: Array) -> list[Mesh]:
    """The front and the box behind it are resized apart, so that the box clears the body."""
    cut = extent_of(meshes)[0, 1] + 0.026
    halves = [reshape.split(reshape.corner_values(mesh), 1, cut) for mesh in meshes]
    fitted = []
    for side, (box, borders) in enumerate(((panel, (0.07, 0, 0.05)), (tub, (0.025, 0.025, 0.02)))):
        pieces = [
            reshape.with_corners(m, np.zeros(len(m.faces), bool), half[side])
            for m, half in zip(meshes, halves, strict=True)
            if len(half[side])
        ]
        fitted += reshape.resized(pieces, box, borders) if pieces else []
    return fitted


def retrieved_body(library: Library, donor: str, plan: Plan, forced: bool = False) -> Shape | None:
    """A donor's body with its openings moved onto our fronts; None if too much of it would be in the way."""
    theirs = library.plan(donor)
    pairs = _paired(theirs, plan)
    if pairs is None and not forced:
        return None
    built = library.built(donor)
    meshes = built.shapes[built.asset.root.name].meshes
    if not meshes:
        return None
    warped = reshape.warped(meshes, [_knots(theirs, plan, pairs or [], axis) for axis in range(3)])
    holes = plan.keep_out[boxes.meet(plan.keep_out, plan.body)]
    nudged = [reshape.nudged_out(mesh, holes, 0.014) for mesh in warped]
    cleared = merged([reshape.cut_away(mesh, holes) for mesh in nudged])
    triangles = triangles_of(cleared)
    if not forced and areas(triangles).sum() < (1 - _MOST_CUT) * areas(triangles_of(nudged)).sum():
        return None
    return Shape(cleared, box_colliders(triangles, plan.keep_out))


def _paired(theirs: Plan, ours: Plan) -> list[tuple[int, int]] | None:
    """Their fronts matched one to one with ours, if both have like fronts in the same order."""
    from scipy.optimize import linear_sum_assignment

    if len(theirs.fronts) != len(ours.fronts) or any(
        plan.faces[i] != FRONT for plan in (theirs, ours) for i in plan.fronts
    ):
        return None
    if not ours.fronts:
        return []
    old, new = (
        ((plan.layout.box[plan.fronts] - plan.body[0]) / plan.layout.size)[..., ::2].reshape(-1, 4)
        for plan in (theirs, ours)
    )
    cost = np.abs(old[:, None] - new).max(-1) + (
        theirs.layout.label[theirs.fronts][:, None] != ours.layout.label[ours.fronts]
    )
    rows, columns = linear_sum_assignment(cost)
    return (
        [(theirs.fronts[a], ours.fronts[b]) for a, b in zip(rows, columns, strict=True)]
        if cost[rows, columns].max() < 0.3
        else None
    )


def _knots(theirs: Plan, ours: Plan, pairs: list[tuple[int, int]], axis: int) -> reshape.Knots:
    """The body's ends go to our ends, and each edge of an opening to our edge, as far as their order allows."""
    edges = []
    for old, new in pairs:
        edges += list(zip(theirs.panel(old)[:, axis], ours.panel(new)[:, axis], strict=True))
        edges += [(theirs.local[old][1, 1], ours.local[new][1, 1])] if axis == 1 and ours.is_drawer(new) else []
    (start, end), (first, last) = theirs.body[:, axis], ours.body[:, axis]
    knots = [(start, first)]
    for old_edge, new_edge in sorted(edges):
        if knots[-1][0] + 1e-3 < old_edge < end - 1e-3 and knots[-1][1] + 1e-3 < new_edge < last - 1e-3:
            knots.append((old_edge, new_edge))
    old_knots, new_knots = np.array([*knots, (end, last)]).T
    return old_knots, new_knots


def main_material(library: Library, donor: str) -> Material | None:
    """The material that covers most of a donor's body."""
    built = library.built(donor)
    meshes = built.shapes[built.asset.root.name].meshes
    return (
        replace(max(meshes, key=lambda mesh: areas(mesh.triangles).sum()).material, density=650.0) if meshes else None
    )
