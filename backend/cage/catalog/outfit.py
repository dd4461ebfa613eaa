"""The parts that a request's `fronts` and `construction` imply."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..asset import fronts as grids
from ..asset.layout import PRISMATIC, REVOLUTE
from ..asset.types import CASTERS, JOINT_TYPES, NONE, Asset, Construction, Joint, Part, Vec3
from ..errors import CageError, about
from .kinds import kind_name, kind_of
from .labels import BASE, DOOR, FRONTS, HANDLE, LABELS, LEVER, WHEEL, Role, label_of

# The axis about which a front door opens, by the edge that it turns on.
_OPENS: dict[str, Vec3] = {"left": (0, 0, -1), "right": (0, 0, 1), "top": (-1, 0, 0), "bottom": (1, 0, 0)}
_CASTERS = 4
_EQUIPMENT = (Role.CONTROL, Role.INTERIOR)


def outfitted(request: Asset, usual: Sequence[Part] = ()) -> Asset:
    """The request, which has no counts, with those parts.

    `usual` is a graph of its kind. It stands in for a request that has neither parts nor `fronts`. Otherwise it lends
    an appliance its controls and racks, and a front what such fronts carry.
    """
    drawn = bool(usual) and not request.parts and not request.fronts
    tree = _Tree(request, list(usual if drawn else request.parts or [Part("body", label=BASE.name)]))
    if request.fronts:
        with about("fronts"):
            tree.arrange(grids.parse(request.fronts), usual)
    with about("construction"):
        tree.grip(drawn)
        tree.stand(drawn)
    return replace(request, parts=tuple(tree.parts))


def needs_equipment(request: Asset) -> bool:
    """Whether `fronts` is all that is said of a piece that has more than fronts and handles."""
    kind = kind_of(request)
    said = any(part.box or label_of(part.label).role in _EQUIPMENT for part in request.parts if part.parent)
    return bool(request.fronts and (kind.fit or not kind.construction.of_boards) and not said)


def _role(part: Part) -> Role:
    return label_of(part.label).role


class _Tree:
    def __init__(self, request: Asset, parts: list[Part]) -> None:
        self.request, self.parts, self.kind = request, parts, kind_of(request)
        self.made, self.root = request.construction or Construction(), next(p.name for p in parts if not p.parent)
        self.arranged: list[str] = []

    def below(self, name: str) -> list[Part]:
        return [part for part in self.parts if part.parent == name]

    def add(self, name: str, parent: str, label: str | None, numbered: bool = False) -> Part:
        taken = {part.name for part in self.parts}
        options = (f"{name}_{k}" if k else name for k in range(numbered, len(taken) + 2))
        self.parts.append(Part(next(option for option in options if option not in taken), parent, label))
        return self.parts[-1]

    def copy(self, source: Sequence[Part], part: Part, parent: str, name: str) -> None:
        made = self.add(
            name, parent, part.label, Counter(p.label for p in source if p.parent == part.parent)[part.label] > 1
        )
        for child in (child for child in source if child.parent == part.name):
            self.copy(source, child, made.name, f"{made.name}_{child.label}")

    def remove(self, role: Role) -> None:
        gone = {
            part.name for part in self.parts if _role(part) is role and (role is not Role.GRIP or self.is_pull(part))
        }
        for part in self.parts:
            gone |= {part.name} if part.parent in gone else set()
        self.parts = [part for part in self.parts if part.name not in gone]

    def is_pull(self, part: Part) -> bool:
        on_front = any(other.name == part.parent and _role(other) in FRONTS for other in self.parts)
        return part.label == HANDLE.name and part.joint.type in (None, "fixed") and on_front

    def arrange(self, grid: grids.Grid, usual: Sequence[Part]) -> None:
        if not self.kind.has_fronts:
            raise CageError(f"a {kind_name(self.request)} has none to arrange; list its parts, or leave them out")
        cells, claimed = list(grids.cells(grid)), grids.claims(grid, self.parts)
        self._check(cells, claimed)
        many, own = Counter(cell.word for cell in cells), [part for part in usual if part.parent == usual[0].name]
        models = [part for part in own if _role(part) in FRONTS]
        for cell, name in zip(cells, claimed, strict=True):
            if cell.word == grids.OPEN:
                if cell.way:
                    raise CageError(f"only a door can say {cell.way!r}")
                continue
            name = name or self.add(cell.word, self.root, cell.word, many[cell.word] > 1).name
            place = [part.name for part in self.parts].index(name)
            with about(f"part {name!r}"):
                part = self.parts[place] = _opening(self.parts[place], cell)
            if cell.way == grids.FOLDING and all(child.label != DOOR.name for child in self.below(name)):
                self.add(f"{name}_leaf", name, DOOR.name)
            model = next((model for model in models if model.label == part.label), None)
            if self.kind.furnishes:
                self._furnish(name, cell.way, many[grids.DOOR] == 1)
            elif model and not self.below(name) and cell.way != grids.SLIDING:
                models.remove(model)
                for child in usual:
                    if child.parent == model.name and child.label not in (HANDLE.name, DOOR.name):
                        self.copy(usual, child, name, f"{name}_{child.label}")
            self.arranged += [name] * (part.box is None)
        has_door = any(part.label == DOOR.name for part in self.below(self.root))
        for part in own:
            if _role(part) is Role.CONTROL or (_role(part) is Role.INTERIOR and has_door):
                self.copy(usual, part, self.root, str(part.label))

    def _furnish(self, name: str, way: str | None, is_alone: bool) -> None:
        """Give a bare door, or the second leaf of one that folds, what its kind puts on it."""
        name = next((child.name for child in self.below(name) if child.label == DOOR.name), name)
        is_door = any(part.name == name and part.label == DOOR.name for part in self.parts)
        if self.kind.furnishes and is_door and not self.below(name):
            labels = self.kind.furnishes(way, None if self.made.handle == LEVER.name else self.made.handle, is_alone)
            for label in labels:
                self.add(f"{name}_{label.name}", name, label.name, labels.count(label) > 1)

    def _refurnish(self) -> None:
        """The doors of a drawn graph get the handle that is asked for."""
        doors = [part.name for part in self.parts if part.label == DOOR.name]
        for name in doors:
            if old := [child for child in self.below(name) if child.label != DOOR.name]:
                self.parts = [part for part in self.parts if part not in old]
                is_pulled = [child.label for child in old] == [HANDLE.name]
                self._furnish(name, grids.SLIDING if is_pulled else None, len(doors) == 1)

    def _check(self, cells: list[grids.Cell], claimed: list[str | None]) -> None:
        listed = {part.name: part for part in self.parts}
        for cell, name in zip(cells, claimed, strict=True):
            if cell.word not in grids.WORDS and name is None:
                if cell.word in listed:
                    raise CageError(f"{cell.word!r} must be a child of {self.root!r}")
                raise CageError(f"{cell.word!r} is neither {', '.join(grids.WORDS)} nor the name of a listed part")
            if name and claimed.count(name) > 1:
                raise CageError(f"{name!r} is named twice")
            if name and _role(listed[name]) not in (*FRONTS, Role.OTHER):
                raise CageError(f"{name!r} is a {listed[name].label}, and no front")
        for part in self.below(self.root):
            if part.label in grids.WORDS and part.name not in claimed and not (part.after or part.box):
                raise CageError(
                    f"there is no cell for the {part.label} {part.name!r}; add one, or put it behind doors with `after`"
                )

    def grip(self, drawn: bool) -> None:
        if drawn and self.kind.furnishes and self.made.handle:
            self._refurnish()
        pulls = list(filter(self.is_pull, self.parts))
        if self.made.handle == NONE:
            if pulls and not drawn:
                raise CageError(f"handle is none, but part {pulls[0].name!r} is one")
            self.remove(Role.GRIP)
            return
        grip = LEVER if self.made.handle == LEVER.name else HANDLE
        if drawn and grip is LEVER:
            self.remove(Role.GRIP)
        fronts = {part.name for part in self.parts if _role(part) in FRONTS}
        has_any = any(_role(part) is Role.GRIP and part.parent in fronts for part in self.parts)
        everywhere = drawn or (self.made.handle and not has_any)
        by_name = {part.name: part for part in self.parts}
        for part in list(self.parts):
            parent = by_name.get(part.parent or "")
            outermost = parent and (
                parent.parent is None or _role(parent) is Role.CARCASS or part.label == parent.label == DOOR.name
            )
            wanted = (
                everywhere or part.name in self.arranged or (part.label == DOOR.name and part.parent in self.arranged)
            )
            if wanted and outermost and label_of(part.label) in self.kind.gripped and not self._is_gripped(part):
                self.add(f"{part.name}_{grip.name}", part.name, grip.name)

    def _is_gripped(self, part: Part) -> bool:
        """A folding door has its handle on either leaf."""
        children = self.below(part.name)
        folds = any(child.label == DOOR.name for child in children)
        first = [
            child
            for door in self.parts
            if (door.name, door.label) == (part.parent, DOOR.name)
            for child in self.below(door.name)
        ]
        return folds or any(_role(other) is Role.GRIP for other in children + first)

    def stand(self, drawn: bool) -> None:
        support, wheels = self.made.support, [part for part in self.parts if _role(part) is Role.SUPPORT]
        if wheels and support not in (None, CASTERS):
            if not drawn:
                raise CageError(f"support is {support}, but part {wheels[0].name!r} is a wheel")
            self.remove(Role.SUPPORT)
        elif not wheels and (support or self.kind.usual.support) == CASTERS:
            for _ in range(_CASTERS):
                self.add(WHEEL.name, self.root, WHEEL.name, numbered=True)


def _opening(part: Part, cell: grids.Cell) -> Part:
    """The part with the label and joint that its cell asks for."""
    label = part.label or (cell.word if cell.word in LABELS else DOOR.name if cell.way else None)
    joint = part.joint
    if label != DOOR.name:
        if cell.way:
            raise CageError(f"only a door can say {cell.way!r}")
        return replace(part, label=label)
    wanted = JOINT_TYPES[PRISMATIC if cell.way == grids.SLIDING else REVOLUTE]
    if not cell.way:
        return replace(part, label=label, joint=joint if joint != Joint() else Joint(wanted))
    opens, sign = _OPENS.get(cell.way), -1 if sum(joint.range or ()) < 0 else 1
    is_signed = joint.direction and (joint.range or not joint.origin)
    if joint.type not in (None, wanted) or (
        opens and is_signed and sign * np.dot(opens, joint.direction or opens) <= 0
    ):
        raise CageError(f"its joint contradicts {cell.way!r}")
    x, y, z = (sign * value for value in opens or (0, 0, 0))
    return replace(
        part, label=label, joint=replace(joint, type=wanted, direction=joint.direction or (opens and (x, y, z)))
    )
