"""A mesh's material slots, and which of them hold the user's work."""

from collections import Counter
from functools import cache, cached_property
from typing import Any

from cage.asset.mesh import Material

from . import find, materials

SLOTS = "cage_slots"  # on a mesh: the role of each slot, such as `front`
GENERATED = "cage_generated"  # the material that each slot was given
LOOKS = "cage_looks"  # how each of those looked then
_FOLLOWING = "="  # the role of a slot that shows another object's material, however that is edited
_ADDED = "+"  # the role of a slot that the user added

Slot = tuple[str, int]  # a role, and the number among the slots of that role
Filling = dict[Slot, Any]


def numbered(roles: list[str]) -> list[Slot]:
    seen, found = Counter[str](), []
    for role in roles:
        found.append((role, seen[role]))
        seen[role] += 1
    return found


def slots_of(data: Any) -> list[Slot]:
    count = len(data.materials)
    return numbered(((data[SLOTS].split(",") if SLOTS in data else []) + [_ADDED] * count)[:count])


def make_single_user(obj: Any) -> Any:
    """The object's mesh, copied first if others share it."""
    if obj.data.users > 1:
        obj.data = obj.data.copy()
    return obj.data


class Palette:
    """Fills the slots of one rig. It remembers materials, so it must not outlive one operation."""

    def __init__(self, root: Any = None) -> None:
        self.chosen = {role: getattr(root.cage, role) for role in find.OWN_SLOTS} if root else {}
        self._root, self.material, self.look = root, cache(self._material), cache(materials.look)
        self.is_renamed = cache(materials.is_renamed)

    def _material(self, wanted: Material) -> Any:
        """A rig keeps the finishes that it has, even as an earlier release made them, so that new parts match."""
        return (wanted.tiles and self._held.get(wanted.name)) or materials.to_blender(wanted)

    @cached_property
    def _held(self) -> dict[str, Any]:
        parts = find.parts(self._root).values() if self._root else ()
        used = {each for obj in parts if obj.type == "MESH" for each in obj.data.get(GENERATED, {}).values() if each}
        return {find.stem(each.name): each for each in used if each.get(materials.NAME) == each.name}

    def by_hand(self, data: Any) -> Filling:
        """The slots that the user added, filled, or whose material they edited or renamed; not the panel's choice."""
        generated, looks = data.get(GENERATED, {}), dict(enumerate(data.get(LOOKS, "").split(",")))
        return {
            slot: material
            for index, (slot, material) in enumerate(zip(slots_of(data), data.materials, strict=True))
            if not (material and material == self.chosen.get(slot[0]))
            and (
                material != generated.get(str(index))
                or (slot[0] != _FOLLOWING and (self.look(material) != looks.get(index) or self.is_renamed(material)))
            )
        }

    def fill(self, data: Any, slots: list[Slot], generated: Filling, by_hand: Filling) -> None:
        for index, slot in enumerate(slots):
            material = by_hand.get(slot, self.chosen.get(slot[0]) or generated.get(slot))
            if index == len(data.materials):
                data.materials.append(material)
            elif data.materials[index] != material:
                data.materials[index] = material
        data[SLOTS] = ",".join(role for role, _ in slots)
        data[GENERATED] = {str(index): generated[slot] for index, slot in enumerate(slots) if generated.get(slot)}
        data[LOOKS] = ",".join("" if slot in by_hand else self.look(generated.get(slot)) for slot in slots)

    def refill(self, obj: Any, generated: Filling) -> None:
        """Other generated materials for a mesh that stays."""
        now = generated_of(obj.data)
        wanted = {slot: generated.get(slot, material) for slot, material in now.items()}
        if wanted != now:
            data = make_single_user(obj)
            self.fill(data, slots_of(data), wanted, self.by_hand(data))


def follow(data: Any) -> None:
    """Declare the materials of a mesh that is derived from other objects to be theirs."""
    order = numbered([_FOLLOWING] * len(data.materials))
    Palette().fill(data, order, dict(zip(order, data.materials, strict=True)), {})


def generated_of(data: Any) -> Filling:
    stored = data.get(GENERATED, {})
    return {slot: stored[str(index)] for index, slot in enumerate(slots_of(data)) if stored.get(str(index))}
