"""Mending a rig after Set Origin or Apply Transform.

Both transform a mesh and give its object the opposite transform, and both rewrite the channels of its children, which
hold the joints. The mesh tells by how much: that goes into the object's frame, and the channels are set again.
"""

from typing import Any

import numpy as np
from mathutils import Matrix, Vector

from cage.asset.bodies import Body
from cage.errors import CageError

from . import armature, drivers, find, layers, meshes, own
from .drift import Drift, drift_of
from .places import IDENTITY, Places, frame_of, gap, set_frame

_SAME = 1e-4  # in metres, and as a share of a turn or a scale: what a way through world space may blur
_SHIFT = "cage_shift"  # on a sliding part: how far it was last seen to be moved by hand
_RANK = 1e-4  # directions that differ by less count as one


def settle(root: Any) -> None:
    """Nothing moves. Origins stay where the user put them, but a jointed part's returns to its joint."""
    if find.PIVOT in root or not find.is_local(root):
        return
    places = Places(root)
    shaped = [obj for obj in places.movers.values() if obj.type == "MESH"]
    if not all(layers.REST in obj.data.attributes for obj in shaped):
        return
    drifts = {obj: found for obj in shaped if (found := drift_of(obj.data))}
    for name, body in places.bodies.items():
        if (obj := places.movers.get(name)) is None:
            continue
        drift = drifts.get(obj)
        if drift and _is_of_the_object(places, body, drift, drifts):
            set_frame(obj, drift.matrix @ frame_of(obj))
            _take_in(obj, drift)
        else:
            drift = None
        if body.parent and (drift or _is_unseated(places, body)):
            _seat(places, body, applied=bool(drift and gap(drift.matrix.to_3x3(), Matrix.Identity(3)) > _SAME))
        if drivers.sliding_axes(body.part.joint) and (shift := places.shift(name)) != _last_shift(obj):
            obj[_SHIFT] = shift
    _seat_armature(root)


def require_pivots_in_place(root: Any) -> None:
    """The empties of a rig on the user's own objects have no mesh to tell what was applied to them."""
    places = Places(root)
    for name, body in places.bodies.items():
        if name in places.movers and _has_lost_axis(places.movers[name], body):
            raise CageError(f"{places.movers[name].name} has lost its axis: undo Apply Transform, or rig again")


def _last_shift(obj: Any) -> Vector:
    return Vector(obj.get(_SHIFT, (0, 0, 0)))


def _has_lost_axis(obj: Any, body: Body) -> bool:
    joint = body.part.joint
    axis = Vector(obj.rotation_axis_angle[1:])
    return joint.type != "fixed" and (axis - Vector(joint.direction).normalized()).length > _SAME


def _seat_armature(root: Any) -> None:
    """Bones and skin are made in the asset's frame, so a transform that was applied to them is taken back."""
    rig, skin = (armature.of_type(root, kind) for kind in ("ARMATURE", "MESH"))
    if rig and skin and layers.REST in skin.data.attributes and (drift := drift_of(skin.data)):
        places = Places(root)
        if gap(places.closed(skin) @ drift.matrix, IDENTITY) < _SAME * places.unit:
            meshes.move_rest(skin, drift.matrix, drift.is_exact)
            _rebase(skin, places.closed(skin))
            _rebase(rig, places.closed(rig))
            skin.matrix_parent_inverse = Matrix()


def _rebase(obj: Any, change: Matrix) -> None:
    """Put an object's transform into its data and its children."""
    if obj.type == "MESH":
        meshes.transform(obj, change)
    else:
        obj.data.transform(change)
    for child in obj.children:
        if child.parent_type != "BONE":
            child.matrix_parent_inverse = change @ child.matrix_parent_inverse
    obj.matrix_basis, obj.matrix_parent_inverse = Matrix(), frame_of(obj.parent)


def _take_in(obj: Any, drift: Drift) -> None:
    """The mesh counts as generated where it now lies, and one that is hidden behind the user's handle follows it."""
    meshes.move_rest(obj, drift.matrix, drift.is_exact)
    own.transform_hidden(obj, drift.matrix)


def _is_unseated(places: Places, body: Body) -> bool:
    obj, joint = places.movers[body.part.name], body.part.joint
    if _has_lost_axis(obj, body) or (joint.type != "fixed" and frame_of(obj).translation.length > _SAME * places.unit):
        return True
    return not places.is_reparented(body.part.name) and obj.matrix_parent_inverse != frame_of(obj.parent)


def _is_of_the_object(places: Places, body: Body, drift: Drift, drifts: dict[Any, Drift]) -> bool:
    """Whether the object was transformed with its mesh. After an edit of the vertices, all else is still in place."""
    obj = places.movers[body.part.name]
    old = frame_of(obj)
    new, mine, theirs = drift.matrix @ old, 0.0, 0.0
    if body.parent:
        above = _above(places, body)
        mine = _misfit(places, body, above, old) - _misfit(places, body, above, new)
    for name, below in places.bodies.items():
        if below.parent is body and (child := places.movers.get(name)) and child.parent == obj:
            frames = [frame_of(child), *([drifts[child].matrix @ frame_of(child)] if child in drifts else [])]
            before, after = (min(_misfit(places, below, up.inverted(), at) for at in frames) for up in (old, new))
            theirs += before - after
    moves_hinge = drivers.turns(body.part.joint) and drift.matrix.translation.length > _SAME * places.unit
    return max(mine, theirs) > _SAME or (drift.is_exact and theirs > -_SAME and not moves_hinge)


def _above(places: Places, body: Body) -> Matrix:
    """From the object that a part hangs from to the frame of its parent in the graph."""
    obj = places.movers[body.part.name]
    if places.is_reparented(body.part.name):
        return places.placed(places.parent_of(body)).inverted_safe() @ places.closed(obj.parent)
    return frame_of(obj.parent).inverted()


def _misfit(places: Places, body: Body, above: Matrix, frame: Matrix) -> float:
    return _from_rest(places, body, _closed(places, body, above, frame))


def _from_rest(places: Places, body: Body, matrix: Matrix) -> float:
    off = (matrix.translation - places.rest(body)).length / places.unit
    return float(off + gap(matrix.to_3x3(), Matrix.Identity(3)))


def _closed(places: Places, body: Body, above: Matrix, frame: Matrix) -> Matrix:
    """From a part's frame to its parent's. Channels that drivers have overwritten are taken to be as they were."""
    obj, joint = places.movers[body.part.name], body.part.joint
    outer = above @ obj.matrix_parent_inverse
    if joint.type == "fixed":
        return outer @ obj.matrix_basis @ frame
    whole = outer.to_3x3() @ Matrix.Diagonal(obj.scale) @ frame.to_3x3()
    back, scaled = _turn_of(outer.to_3x3()).inverted(), Matrix.Diagonal(obj.scale) @ frame.to_3x3()
    upright = outer.to_3x3() @ back @ _turn_of(scaled).inverted() @ scaled
    if outer.is_negative != scaled.is_negative:  # a mirror that the user gave the part itself
        upright = whole
    to_joint = upright @ frame.to_3x3().inverted() @ frame.translation
    angle = obj.rotation_axis_angle[0] if drivers.turns(joint) else 0.0
    poses = (Matrix.Identity(3), Matrix.Rotation(angle, 3, Vector(joint.direction)))  # it may have stood open
    shifts = [np.array(outer @ obj.location + pose @ to_joint - places.rest(body)) for pose in poses]
    if sliding := drivers.sliding_axes(joint):
        lost = np.hstack([np.array(outer.to_3x3())[:, sliding], np.eye(3)[:, sliding]])
        last = np.array(_last_shift(obj))
        shifts = [shift - lost @ np.linalg.lstsq(lost, shift - last, _RANK)[0] for shift in shifts]
    return Matrix.Translation(places.rest(body) + Vector(min(shifts, key=np.linalg.norm))) @ upright.to_4x4()


def _turn_of(matrix: Matrix) -> Matrix:
    """Its rotation, with any mirror, and without its stretch."""
    left, _, right = np.linalg.svd(np.array(matrix))
    return Matrix((left @ right).tolist())


def _seat(places: Places, body: Body, applied: bool) -> None:
    """Set a part's channels in its parent's frame. What they cannot hold, or was `applied`, goes into its mesh."""
    obj, joint, above = places.movers[body.part.name], body.part.joint, _above(places, body)
    old = frame_of(obj)
    closed = _closed(places, body, above, old)
    if _from_rest(places, body, closed) < _SAME:
        closed = Matrix.Translation(places.rest(body))
    location, turn, scale = (closed @ old.inverted()).decompose()
    if applied:
        turn, scale = None, Vector((1, 1, 1))
    obj.matrix_parent_inverse = above.inverted_safe()
    if joint.type == "fixed":
        obj.matrix_basis = basis = Matrix.LocRotScale(location, turn, scale)
    else:
        basis = Matrix.LocRotScale(closed.translation, None, scale)
        obj.location, obj.scale = closed.translation, scale
        obj.rotation_mode, obj.rotation_axis_angle = "AXIS_ANGLE", (0, *Vector(joint.direction).normalized())
    new = basis.inverted_safe() @ closed
    if gap(new, old) > _SAME:
        reframe(obj, new)


def reframe(obj: Any, frame: Matrix) -> None:
    """Give a part another frame. Its meshes and children go along."""
    change = frame @ frame_of(obj).inverted()
    meshes.transform(obj, change)
    own.transform_hidden(obj, change)
    for child in obj.children:
        child.matrix_parent_inverse = change @ child.matrix_parent_inverse
    set_frame(obj, frame)
