"""Where a rig's objects lie when it is closed, and how far the user has moved them from where they were generated."""

from functools import lru_cache
from typing import Any

from mathutils import Matrix, Vector

from cage.asset.bodies import Body, bodies_of
from cage.asset.types import Asset

from .. import documents
from . import drivers, find

_UNMOVED = 1e-5  # in metres, and as a share of a turn or a scale
_IDENTITY = Matrix().freeze()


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
        return Matrix() if obj == self.root else self.closed(obj.parent) @ self._local(obj)

    def location(self, name: str) -> Vector:
        """A part's own location channels, with its joint closed."""
        body, location = self.bodies[name], self.movers[name].location.copy()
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
                parent = self.movers.get(body.parent.part.name, self.root)
                move = self._local(obj)
                if obj.parent != parent:
                    move = self.closed(parent).inverted_safe() @ self.closed(obj)
                move.translation = (move.translation - self.rest(body)) / self.unit
                if obj.parent != parent or max(row.length for row in move - _IDENTITY) > _UNMOVED:
                    found[body.part.name] = move
        return found

    def put(self, name: str, move: Matrix) -> None:
        """Give a part one of `moves`; the identity puts it back."""
        obj, body = self.movers[name], self.bodies[name]
        obj.parent, obj.matrix_parent_inverse = self.movers.get(body.part.parent or "", self.root), Matrix()
        location = self.rest(body) + move.translation * self.unit
        if body.part.joint.type == "fixed":
            obj.matrix_basis = Matrix.Translation(location) @ move.to_3x3().to_4x4()
        else:
            obj.location, obj.scale = location, move.to_scale()

    def _local(self, obj: Any) -> Matrix:
        body = self._carried.get(obj)
        if body is None or body.part.joint.type == "fixed":
            return obj.matrix_parent_inverse @ obj.matrix_basis
        return obj.matrix_parent_inverse @ Matrix.LocRotScale(self.location(body.part.name), None, obj.scale)
