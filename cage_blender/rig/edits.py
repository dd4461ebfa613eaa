"""The hand edits that bear on a rig's layout."""

from dataclasses import dataclass
from typing import Any

from mathutils import Matrix

from . import record
from .places import Places


@dataclass(frozen=True)
class Edits:
    """By part name."""

    moved: dict[str, Matrix]
    joints: frozenset[str]
    designs: frozenset[str]
    deleted: frozenset[str]
    locked: frozenset[str]

    def listed(self) -> list[tuple[str, str]]:
        """Pairs of a part and a kind of edit."""
        kinds = {"MOVED": self.moved, "JOINT": self.joints, "DESIGN": self.designs, "DELETED": self.deleted}
        return sorted((name, kind) for kind, names in kinds.items() for name in names)


def edits_of(root: Any) -> Edits:
    places, stored = Places(root), record.read(root)
    there = frozenset(places.bodies.keys() & places.movers.keys())
    return Edits(
        moved=places.moves(),
        joints=there.intersection(stored.joints),
        designs=there.intersection(stored.designs or ()),
        deleted=frozenset(places.bodies) - there,
        locked=frozenset(name for name in there if places.movers[name].cage.locked),
    )
