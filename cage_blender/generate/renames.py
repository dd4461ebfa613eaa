"""Which parts of a rig go by another name in a request: those that were renamed, or whose count came to or from one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from cage.asset import fronts
from cage.asset.fronts import Cell
from cage.asset.request import depth_first
from cage.asset.types import Asset, Part

from ..common import name_all
from ..documents import text_of
from ..graph.cells import is_word, named
from ..graph.grid import mapped
from ..rig import armature, find, record
from ..rig.edits import Edits

Keys = Mapping[str, str]  # for parts of a graph that were renamed: the key that stays with them
_DISPLACED = "\t"  # ends the name of a part that has left, and whose name another has taken


@dataclass(frozen=True)
class Renames:
    """From old names to new ones."""

    names: Mapping[str, str]

    def of(self, name: str) -> str:
        return self.names.get(name, name)

    def each(self, names: Collection[str]) -> frozenset[str]:
        return frozenset(map(self.of, names))

    def asset(self, asset: Asset) -> Asset:
        if not self.names:
            return asset
        return replace(asset, parts=tuple(map(self._part, asset.parts)), fronts=self._fronts(asset))

    def _fronts(self, asset: Asset) -> str | None:
        if not asset.fronts:
            return None
        labels = {part.name: part.label for part in asset.parts}

        def renamed(cell: Cell) -> Cell:
            return named(cell, self.of(cell.word), labels.get(cell.word)) if is_word(cell.word) else cell

        old = fronts.parse(asset.fronts)
        new = mapped(old, renamed)
        return fronts.write(new) if new and new != old else asset.fronts

    def _part(self, part: Part) -> Part:
        follows = part.joint.follows and replace(part.joint.follows, part=self.of(part.joint.follows.part))
        return replace(
            part,
            name=self.of(part.name),
            parent=part.parent and self.of(part.parent),
            after=part.after and tuple(map(self.of, part.after)),
            joint=replace(part.joint, follows=follows),
        )

    def edits(self, edits: Edits) -> Edits:
        moved = {self.of(name): move for name, move in edits.moved.items()}
        return Edits(moved, *map(self.each, (edits.joints, edits.designs, edits.deleted, edits.locked)))

    def apply(self, root: Any) -> None:
        """Objects and bones follow, unless the user has named them. The caller writes the rig's record."""
        if not self.names:
            return
        armature.rename_bones(root, self.names)
        objects = [
            obj for obj in (*find.members(root), *find.strays(root).values()) if obj.get(find.PART) in self.names
        ]
        unnamed = [obj for obj in objects if find.stem(obj.name) == find.stem(obj[find.PART])]
        for obj in objects:
            obj[find.PART] = self.of(obj[find.PART])
        name_all({obj: obj[find.PART] for obj in unnamed})
        root[find.ASSET] = text_of(self.asset(find.asset_of(root)))


def in_graph(root: Any, request: Asset, keys: Keys) -> Renames:
    """Between the request that a rig answers and this one."""
    old_keys, by_key = record.read(root).keys, {keys.get(part.name, part.name): part.name for part in request.parts}
    names = (part.name for part in record.request_of(root).parts)
    return Renames({name: new for name in names if (new := by_key.get(old_keys.get(name, name)))})


def in_rig(root: Any, request: Asset, keys: Keys) -> Renames:
    """Between a rig and what this request gives, where a count adds a number to a part and to all below it."""
    old = record.request_of(root)
    if old == request and record.read(root).keys == keys:
        return Renames({})
    asset, graph, found = find.asset_of(root), in_graph(root, request, keys).names, {}
    for name, (source, numbers) in _sources(asset, old).items():
        if source in graph:
            numbered = {graph.get(repeated, ""): number for repeated, number in numbers.items() if number != 1}
            found[name] = _copy_name(request, graph[source], numbered)
    changed = {name: new for name, new in found.items() if new and new != name}
    taken = set(changed.values()) - changed.keys()
    return Renames(changed | {part.name: part.name + _DISPLACED for part in asset.parts if part.name in taken})


def _repeats(part: Part) -> bool:
    return part.count not in (None, 1, (1, 1))


def _sources(asset: Asset, request: Asset) -> dict[str, tuple[str, dict[str, int]]]:
    """For each part: the one in the request that it is a copy of, and its number at each repeated part above it."""
    found: dict[str | None, tuple[str | None, dict[str, int]]] = {None: (None, {})}
    for part in depth_first(asset).parts:
        above, numbers = found.get(part.parent, ("", {}))
        ending = "".join(f"_{number}" for number in numbers.values())
        stem, _, last = part.name.rpartition("_")
        for asked in (asked for asked in request.parts if asked.parent == above):
            if not _repeats(asked) and part.name == asked.name + ending:
                found[part.name] = asked.name, numbers
            elif _repeats(asked) and stem == asked.name + ending and last.isdecimal():
                found[part.name] = asked.name, numbers | {asked.name: int(last)}
    return {name: (source, numbers) for name, (source, numbers) in found.items() if name and source}


def _copy_name(request: Asset, name: str, numbers: dict[str, int]) -> str | None:
    """None if the request has no such copy. A number that is not given is 1."""
    ending, left, part = "", dict(numbers), request.part(name)
    while part.parent:
        if _repeats(part):
            ending = f"_{left.pop(part.name, 1)}{ending}"
        part = request.part(part.parent)
    return None if left else name + ending
