"""Where a rig's objects lie when it is closed, and how far the user has moved them from where they were generated.

A part's frame lies on its joint, along the asset's axes. It is its object's own space until the user sets the origin or
applies a transform. A part's channels are always in its parent's frame, which is its parent inverse.
"""

from functools import lru_cache
from typing import Any

from mathutils import Matrix, Vector

from cage.asset.bodies import Body, bodies_of
from cage.asset.types import Asset

from .. import documents
from . import drivers, find

_UNMOVED = 1e-5  # in metres, and as a share of a turn or a scale
IDENTITY = Matrix().freeze()
_FRAME = "cage_frame"  # on a part: the matrix from its frame to its object's space


def frame_of(obj: Any) -> Matrix:
    stored = obj.get(_FRAME)
    return IDENTITY if stored is None else Matrix([stored[row : row + 4] for row in range(0, 16, 4)])


def set_frame(obj: Any, frame: Matrix) -> None:
    if gap(frame, IDENTITY) > _UNMOVED:
        obj[_FRAME] = [value for row in frame for value in row]
    else:
        obj.pop(_FRAME, None)


def in_world(root: Any) -> Matrix:
    """From the asset's frame to the world."""
    return root.matrix_world @ frame_of(root)


def gap(first: Matrix, second: Matrix) -> float:
    return float(max(row.length for row in first - second))


@lru_cache(8)
def _bodies(text: str) -> dict[str, Body]:
    return {body.part.name: body for body in bodies_of(documents.parse(text))}


def bodies_by_name(asset: Asset) -> dict[str, Body]:
    """Parents first, and without shapes."""
    return _bodies(documents.text_of(asset))


class Places:
    """A view of one rig, in Blender units."""

    def __init__(self, root: Any) -> None:
        self.root, self.unit, self.movers = root, root[find.UNIT], find.movers(root)
        self.bodies = bodies_by_name(find.asset_of(root))
        self._carried = {self.movers[name]: body for name, body in self.bodies.items() if name in self.movers}

    def rest(self, body: Body) -> Vector:
        return Vector(body.offset * self.unit)

    def closed(self, obj: Any) -> Matrix:
        """From any object of the rig to the closed asset."""
        return frame_of(obj).inverted() if obj == self.root else self.closed(obj.parent) @ self.local(obj)

    def placed(self, obj: Any) -> Matrix:
        """From a part's frame to the closed asset."""
        return self.closed(obj) @ frame_of(obj)

    def parent_of(self, body: Body) -> Any:
        return self.movers.get(body.part.parent or "", self.root)

    def location(self, name: str) -> Vector:
        """A part's own location channels, with its joint closed."""
        return self._location(self.movers[name], self.bodies[name])

    def _location(self, obj: Any, body: Body) -> Vector:
        location = obj.location.copy()
        for axis in drivers.sliding_axes(body.part.joint):
            location[axis] = body.offset[axis] * self.unit
        return location

    def shift(self, name: str) -> Vector:
        """How far a part was dragged."""
        shift = self.location(name) - self.rest(self.bodies[name])
        return shift if shift.length > _UNMOVED * self.unit else Vector()

    def is_reparented(self, name: str) -> bool:
        return bool(self.movers[name].parent != self.movers.get(self.bodies[name].part.parent or ""))

    def moves(self) -> dict[str, Matrix]:
        """For each part that was moved, turned or scaled by hand: that change, in metres."""
        found = {}
        for obj, body in self._carried.items():
            if body.parent:
                parent = self.parent_of(body)
                move = frame_of(parent).inverted() @ self.local(obj) @ frame_of(obj)
                if obj.parent != parent:
                    move = self.placed(parent).inverted_safe() @ self.placed(obj)
                move.translation = (move.translation - self.rest(body)) / self.unit
                if obj.parent != parent or gap(move, IDENTITY) > _UNMOVED:
                    found[body.part.name] = move
        return found

    def put(self, name: str, move: Matrix) -> None:
        """Give a part one of `moves`; the identity puts it back."""
        obj, body = self.movers[name], self.bodies[name]
        obj.parent = self.parent_of(body)
        obj.matrix_parent_inverse = frame_of(obj.parent)
        location = self.rest(body) + move.translation * self.unit
        basis = Matrix.Translation(location) @ move.to_3x3().to_4x4() @ frame_of(obj).inverted()
        if body.part.joint.type == "fixed":
            obj.matrix_basis = basis
        else:
            obj.location, obj.scale = location, basis.to_scale()

    def local(self, obj: Any) -> Matrix:
        """From an object to its parent, with its joint closed."""
        body = self._carried.get(obj) or (None if find.PIVOT in self.root else self.bodies.get(obj.get(find.PART)))
        if body and body.part.joint.type != "fixed":  # a part, or a copy that has its drivers
            return obj.matrix_parent_inverse @ Matrix.LocRotScale(self._location(obj, body), None, obj.scale)
        bone = obj.parent.data.bones.get(obj.parent_bone) if obj.parent and obj.parent_type == "BONE" else None
        return (tail_of(bone) if bone else IDENTITY) @ obj.matrix_parent_inverse @ obj.matrix_basis


def tail_of(bone: Any) -> Matrix:
    """Where the children of a bone hang, at rest."""
    return bone.matrix_local @ Matrix.Translation((0, bone.length, 0))
