"""Fitting a library's body to a carcass."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...asset import boxes
from ...asset.colliders import box_colliders
from ...asset.faces import FRONT, INWARD
from ...asset.layout import Array
from ...asset.mesh import Mesh, Shape, areas, merged, triangles_of
from ...asset.types import Span
from ...catalog.carcass import Carcass
from ...catalog.kinds import kind_of
from ...catalog.kit import Look
from . import reshape
from .cladding import clad
from .library import Library
from .mending import Pattern, mended
from .palette import without_stretched_logos
from .whole import counterparts

_MOST_CUT, _MOST_CUT_OF_WHOLE = 0.08, 0.2  # of a donor body's surface; a thin frame soon loses much
_MOST_NUDGED = 0.014
_MOST_APART = 0.3  # of the body: how far an edge of their front may be from that of ours
_LEAST_STEP = 1e-3
_TRIED_WHOLE, _DRAWN_FROM = 5, 3  # of the best donors


class Body(NamedTuple):
    donor: str
    shape: Shape
    note: str = ""  # what was done to it


class Wishes(NamedTuple):
    forced: bool = False  # the one donor is used however it fits
    exact_boards: bool = False  # the thickness of walls and shelves is pinned
    seed: int = 0  # chooses among the best few walls


def retrieved_body(library: Library, donors: list[str], carcass: Carcass, look: Look, wishes: Wishes) -> Body | None:
    """The first donor's body that is sound, if need be mended; else a donor's walls around a fitted one.

    What is added to it has the materials of `look`.
    """
    forced = wishes.forced
    if kind_of(carcass.layout).fit:
        found = (Body(d, _solid(meshes, carcass)) for d in donors if (meshes := _warped(library, d, carcass, forced)))
        return next(found, None)
    if not donors:
        return None
    pattern = Pattern(carcass, look)
    # A donor has no sink, rail or round seat where this layout needs one, and has shelves of its own.
    is_special = pattern.kind.has_fixtures or carcass.round_fronts or carcass.boards or wishes.exact_boards
    for donor in () if is_special else donors[:_TRIED_WHOLE]:
        if (meshes := _warped(library, donor, carcass)) and (result := mended(meshes, pattern)):
            note = f"mended: the body of {donor} got the boards or feet that it lacked" * result[1]
            return Body(donor, _solid(result[0], carcass), note)
    first = wishes.seed % min(len(donors), _DRAWN_FROM)
    for donor in donors[first:] + donors[:first] if pattern.is_box else ():
        if (walls := library.walls(donor)) and (whole := clad(_own_meshes(library, donor, carcass), walls, pattern)):
            note = f"refitted: the body has the walls of {donor}, and a front and interior that are built to fit"
            return Body(donor, Shape(merged(whole), pattern.shape.colliders), note)
    if forced and (meshes := _warped(library, donors[0], carcass, forced)):
        return Body(donors[0], _solid(meshes, carcass))
    return None


def _solid(meshes: Sequence[Mesh], carcass: Carcass) -> Shape:
    return Shape(merged(meshes), box_colliders(triangles_of(meshes), carcass.keep_out))


def _own_meshes(library: Library, donor: str, carcass: Carcass) -> tuple[Mesh, ...]:
    meshes, layout = library.meshes(library.body(donor)), library.asset(donor)[1]
    if carcass.structure.construction.of_boards or kind_of(carcass.layout).fit:
        return meshes
    return without_stretched_logos(meshes, layout.extent[layout.root], np.ptp(carcass.box, axis=0))


def _warped(library: Library, donor: str, carcass: Carcass, forced: bool = False) -> tuple[Mesh, ...]:
    """A donor's body with its openings moved onto our fronts; nothing if too much of it would be in the way."""
    structure = library.structure(donor)
    theirs = Carcass(structure, structure.root)
    is_whole = kind_of(carcass.layout).fit is not None
    pairs = _counterparts(theirs, carcass) if is_whole else _paired(theirs, carcass)
    if (pairs is None and not forced) or not (meshes := _own_meshes(library, donor, carcass)):
        return ()
    edges = [(_part_edges if is_whole else _front_edges)(theirs, carcass, pairs or [], axis) for axis in range(3)]
    warped = reshape.warped(meshes, [_knots(theirs, carcass, edges[axis], axis) for axis in range(3)])
    holes = carcass.keep_out[boxes.meet(carcass.keep_out, carcass.box)]
    nudged = [reshape.nudged_out(mesh, holes, _MOST_NUDGED) for mesh in warped]
    cleared = merged([reshape.cut_away(mesh, holes) for mesh in nudged])
    most = _MOST_CUT_OF_WHOLE if is_whole else _MOST_CUT
    is_spoilt = areas(triangles_of(cleared)).sum() < (1 - most) * areas(triangles_of(nudged)).sum()
    return () if is_spoilt and not forced else cleared


def _outlines(carcass: Carcass) -> Array:
    """Each front's four edges, as shares of the carcass."""
    low, high = carcass.box
    return ((carcass.layout.box[carcass.fronts] - low) / (high - low))[..., ::2].reshape(-1, 4)


def _paired(theirs: Carcass, ours: Carcass) -> list[tuple[int, int]] | None:
    """Their fronts matched one to one with ours, if both have like fronts in the same order."""
    from scipy.optimize import linear_sum_assignment

    faces = {each.structure.members[index].face for each in (theirs, ours) for index in each.fronts}
    if len(theirs.fronts) != len(ours.fronts) or faces - {FRONT}:
        return None
    if not ours.fronts:
        return []
    unlike = theirs.layout.label[theirs.fronts][:, None] != ours.layout.label[ours.fronts]
    cost = np.abs(_outlines(theirs)[:, None] - _outlines(ours)).max(-1) + unlike
    rows, columns = linear_sum_assignment(cost)
    pairs = [(theirs.fronts[a], ours.fronts[b]) for a, b in zip(rows, columns, strict=True)]
    return pairs if cost[rows, columns].max() < _MOST_APART else None


def _counterparts(theirs: Carcass, ours: Carcass) -> list[tuple[int, int]] | None:
    """The parts of their body with those of ours, if the donor suits as a whole."""
    alike = theirs.layout.category == ours.layout.category
    found = counterparts(theirs.structure, ours.structure) if alike else None
    return [(found[index], index) for index in ours.children] if found else None


def _part_edges(theirs: Carcass, ours: Carcass, pairs: list[tuple[int, int]], axis: int) -> list[Span]:
    return [
        (theirs.layout.box[old, side, axis], ours.layout.box[new, side, axis]) for old, new in pairs for side in (0, 1)
    ]


def _front_edges(theirs: Carcass, ours: Carcass, pairs: list[tuple[int, int]], axis: int) -> list[Span]:
    edges = []
    for old, new in pairs:
        edges += list(zip(theirs.structure.panel(old)[:, axis], ours.structure.panel(new)[:, axis], strict=True))
        if axis == INWARD and ours.structure.is_drawer(new):
            edges.append((theirs.layout.box[old, 1, INWARD], ours.layout.box[new, 1, INWARD]))
    return edges


def _knots(theirs: Carcass, ours: Carcass, edges: list[Span], axis: int) -> reshape.Knots:
    """The body's ends go to our ends, and each of their edges to ours, as far as their order allows."""
    first, last = np.stack([theirs.box[:, axis], ours.box[:, axis]], 1)
    knots = [first]
    for edge in np.reshape(sorted(edges), (-1, 2)):
        if ((knots[-1] + _LEAST_STEP < edge) & (edge < last - _LEAST_STEP)).all():
            knots.append(edge)
    old_knots, new_knots = np.array([*knots, last]).T
    return old_knots, new_knots
