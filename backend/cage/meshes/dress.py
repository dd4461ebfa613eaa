"""From a layout to an asset with meshes."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ..asset.faces import UP
from ..asset.layout import to_layout
from ..asset.mesh import Built, Collider, Mesh, Shape, merged
from ..asset.rules import choose
from ..asset.terms import licence_of
from ..asset.types import Asset
from ..catalog.carcass import Carcass
from ..catalog.designs import BLOCK, BUILTIN, FITTED, LIBRARY, default_design, designs_for
from ..catalog.designs.fronts import ROUND
from ..catalog.kinds import kind_of, structure_of
from ..catalog.kit import NO_BOXES, Kit
from ..catalog.labels import FRONTS, Role
from ..catalog.look import check_look, with_look
from ..catalog.structure import Structure
from ..errors import CageError, about
from .builtin import builtin_part, cutouts, in_asset_frame
from .materials import look_of
from .retrieval import bodies, parts
from .retrieval.inspection import inspected
from .retrieval.library import Choice, Library
from .retrieval.palette import covered, is_glass, repainted, with_top
from .retrieval.seating import add_seats
from .solids import shape_of

_TRIES = 4  # donors, for each part


def dress(asset: Asset, library: Library | None = None, seed: int | None = None) -> Built:
    """Give each part of a complete layout its mesh. Pinned meshes, style and materials are used as given."""
    check_look(asset)
    made_from = asset.made_from or {}
    # Library parts keep their own materials but for slots that the user chose. A former result lists every slot.
    request = made_from.get("request") or {}
    request = {} if "licence" in request else request
    seed = made_from.get("seed", 0) if seed is None else seed
    asset = with_look(asset, seed)
    layout = to_layout(asset)
    scale = kind_of(asset).scale(float(np.linalg.norm(layout.size)))
    fitter = _Fitter(asset, structure_of(layout.moved(1 / scale)), library, request, seed)
    fitter.fit()
    dressed = tuple(replace(part, mesh=part.mesh or fitter.sources[i]) for i, part in enumerate(asset.parts))
    if made_from and fitter.notes:
        asset = replace(asset, made_from={**made_from, "notes": list(dict.fromkeys(fitter.notes))})
    shapes = {part.name: _scaled(fitter.shapes[i], scale) for i, part in enumerate(dressed)}
    return Built(replace(asset, parts=dressed, licence=licence_of(asset, sorted(fitter.licences))), shapes)


def with_next_parts(asset: Asset, library: Library, names: list[str]) -> Asset:
    """Pin the named parts to the library part that follows the one that the first of them has now."""
    structure = structure_of(layout := to_layout(asset))
    member = structure.members[[part.name for part in asset.parts].index(names[0])]
    donors = sorted({*library.donors(layout), *library.having(layout, member.label)})
    if member.role is Role.CARCASS:
        carcass, look = Carcass(structure, member.index), look_of(with_look(asset, 0))
        choices = {
            library.body(n) for n in donors if bodies.retrieved_body(library, [n], carcass, look, bodies.Wishes())
        }
    else:
        choices = {
            choice for n in donors for choice in islice(parts.candidates(library, structure, member.index, [n]), 1)
        }
    options = sorted(map(library.source, choices))
    if not options:
        raise CageError(f"the library has nothing that fits {names[0]!r}")
    following = next((option for option in options if option > (asset.parts[member.index].mesh or "")), options[0])
    return replace(
        asset, parts=tuple(replace(part, mesh=following) if part.name in names else part for part in asset.parts)
    )


def _scaled(shape: Shape, scale: float) -> Shape:
    if scale == 1:
        return shape
    colliders = tuple(Collider(c.box * scale, c.density, c.axis) for c in shape.colliders)
    return Shape(tuple(replace(mesh, vertices=mesh.vertices * scale) for mesh in shape.meshes), colliders)


class _Fitter:
    def __init__(
        self, asset: Asset, structure: Structure, library: Library | None, request: dict[str, Any], seed: int
    ) -> None:
        self.asset, self.structure, self.library = asset, structure, library
        self.kind, self.look = kind_of(asset), look_of(asset)
        self.pinned_slots = {slot.lower() for slot in request.get("materials") or ()}
        made = request.get("construction") or {}
        self.pins_handles, self.wishes = bool(made.get("handle")), bodies.Wishes(False, bool(made.get("board")), seed)
        self.pinned = [self._pinned(index) for index in range(len(asset.parts))]
        self.donors = library.donors(structure.layout) if library else []
        self.host: str | None = None  # the donor whose materials the asset has
        self.shapes: dict[int, Shape] = {}
        self.sources: dict[int, str] = {}
        self.retrieved: dict[Hashable, tuple[int, tuple[Mesh, ...]]] = {}
        self.twins: dict[int, int] = {}  # for each part, the first that is like it
        self.licences: set[str] = set()
        self.notes: list[str] = []

    def fit(self) -> None:
        """A library's bodies come first, since their donors are then asked first for the parts. Fitted bodies come
        last, since they take the materials of those parts.
        """
        structure = self.structure
        carcasses = {index: Carcass(structure, index) for index in structure.carcasses if self.pinned[index] != BLOCK}
        for carcass in carcasses.values():
            carcass.round_fronts = [i for i in carcass.doors if i in structure.hinges and self._design(i) in ROUND]
        fitted = [carcass for carcass in carcasses.values() if not self._retrieve_body(carcass)]
        if fitted and self.kind.fit and self.library:  # its parts suit only their own body
            self.donors = []
            self.notes += ["no library object suits this layout as a whole: its parts are built in"] * (
                not self.pinned[structure.root]
            )
        elif not self.host and any(not self.pinned[carcass.index] for carcass in fitted):
            self._borrow_look()
        for index in structure.layout.subtree(structure.root):
            if index not in carcasses:
                self._part(index)
        for carcass in fitted:
            self._fit_body(carcass)
        if self.library and not self.kind.fit:
            self._seat(carcasses)

    def _pinned(self, index: int) -> str | Choice | None:
        """A pinned mesh: the name of a built-in design, or a library's part."""
        part = self.asset.parts[index]
        if part.mesh is None:
            return None
        with about(f"part {part.name!r}"):
            if part.mesh.startswith(BUILTIN):
                with about("mesh"):
                    return choose(
                        part.mesh.removeprefix(BUILTIN),
                        designs_for(self.structure.members[index].label, self.kind.parts),
                    )
            if not (choice := self.library and self.library.find(part.mesh)):
                problem = "is not in the library" if self.library else "needs its library"
                raise CageError(f"mesh {part.mesh!r} {problem}")
            return choice

    def _adopt(self, donor: str, is_body: bool = True) -> None:
        """Take a donor's materials for the slots that the user left open.

        Body and fronts differ only where both are the donor's.
        """
        assert self.library
        own, palette = self.look.materials, self.library.palette(donor)
        if not is_body and "front" in palette and self.structure.construction.of_boards:
            palette = palette | {"body": replace(palette["front"], slot="body")}
        elif "body" in palette and not self._takes_fronts_from(donor):
            palette = palette | {"front": replace(palette["body"], slot="front")}
        free = palette.keys() - self.pinned_slots
        borrowed = {slot: replace(palette[slot], density=own[slot].density) for slot in free}
        self.host, self.look = donor, self.look._replace(materials=own | borrowed)
        self.donors = list(dict.fromkeys([donor, *self.donors]))
        self.licences.add(self.library.licence(donor))

    def _takes_fronts_from(self, donor: str) -> bool:
        assert self.library
        free = (index for index in self.structure.fronts if not self._stays_builtin(index))
        offers = (next(parts.candidates(self.library, self.structure, index, [donor]), None) for index in free)
        return any(choice and choice.donor == donor for choice in offers)

    def _borrow_look(self) -> None:
        """A fitted body among a library's parts takes the materials of a donor that could lend it any."""
        if not (library := self.library):
            return
        body, note = (
            self.structure.members[self.structure.root],
            "no library body suits this layout: the body is fitted",
        )
        names = (*(choice.donor for choice in self.pinned if isinstance(choice, Choice)), *self.donors)
        if donor := next((name for name in names if parts.may_lend(library.asset(name)[1], body)), None):
            self._adopt(donor, is_body=False)
        self.notes.append(f"{note}, in the material of {donor}" if donor else note)

    def _credit(self, index: int, choice: Choice, meshes: tuple[Mesh, ...]) -> tuple[Mesh, ...]:
        """A library's meshes with their slot. What is built in among them has one already."""
        assert self.library
        slot, self.sources[index] = self.structure.members[index].label.slot, self.library.source(choice)
        self.licences.add(self.library.licence(choice.donor))
        ours = self.look.materials

        def slotted(mesh: Mesh) -> Mesh:
            if mesh.material in ours.values():
                return mesh
            if slot in self.pinned_slots and not is_glass(mesh.material):
                return covered(mesh, ours[slot])
            return replace(mesh, material=replace(mesh.material, slot=slot))

        return merged([slotted(mesh) for mesh in meshes])

    def _retrieve_body(self, carcass: Carcass) -> bool:
        pinned, library = self.pinned[carcass.index], self.library
        if not library or isinstance(pinned, str) or carcass.is_frame:
            return False
        names = dict.fromkeys([*self.donors, *([] if self.kind.fit else library.kin(carcass.layout))])
        donors = [pinned.donor] if pinned else library.of_category(list(names), carcass.layout)
        before = self.look.materials
        if not (
            body := bodies.retrieved_body(
                library, donors, carcass, self.look, self.wishes._replace(forced=bool(pinned))
            )
        ):
            return False
        if not self.host:
            self._adopt(body.donor)
        now = {material: self.look.materials[slot] for slot, material in before.items()}
        meshes = tuple(replace(mesh, material=now.get(mesh.material, mesh.material)) for mesh in body.shape.meshes)
        if body.donor != self.host:
            meshes = self._matched(carcass.index, meshes)
        meshes = self._credit(carcass.index, library.body(body.donor), meshes)
        if "top" in self.pinned_slots and self.structure.construction.of_boards and not self.kind.fit:
            top, height = self.look.materials["top"], carcass.box[1, UP]
            pieces = (with_top(mesh, height, top) if mesh.material.slot == "body" else [mesh] for mesh in meshes)
            meshes = merged([piece for each in pieces for piece in each])
        self.shapes[carcass.index] = Shape(meshes, body.shape.colliders)
        self.notes += [body.note] * bool(body.note)
        return True

    def _matched(self, index: int, meshes: tuple[Mesh, ...]) -> tuple[Mesh, ...]:
        """Another donor's meshes in the asset's material."""
        ours, slot = self.look.materials, self.structure.members[index].label.slot
        theirs = [mesh for mesh in meshes if mesh.material not in ours.values()]
        kept = [mesh for mesh in meshes if mesh.material in ours.values()]
        return (*repainted(theirs, ours[slot], not self.structure.construction.of_boards), *kept) if theirs else meshes

    def _design(self, index: int) -> str:
        if isinstance(pinned := self.pinned[index], str):
            return pinned
        if self.structure.members[index].label in self.kind.parts:
            return FITTED
        member, mechanism = self.structure.members[index], self.structure.mechanisms[index]
        return default_design(member, mechanism, self.look.style, self._design_of_kind(index))

    def _design_of_kind(self, index: int) -> str | None:
        member = self.structure.members[index]
        of_kind = self.kind.designs.get(member.label) or self.kind.designs.get(member.label.like or member.label)
        return of_kind(member) if callable(of_kind) else of_kind

    @cached_property
    def _cutouts(self) -> list[int]:
        """The handles that are holes. A library's front cannot be given one."""
        return [] if self.library else cutouts(self.structure, self._design)

    def _part(self, index: int) -> None:
        structure, member, design = self.structure, self.structure.members[index], self._design(index)
        parent = () if member.on_carcass else self.shapes.get(member.parent, Shape()).meshes
        self.sources[index] = BUILTIN + design
        if design == FITTED:
            self.kind.parts[member.label](kit := Kit(self.look), structure, index)
            shape = shape_of(kit)
        else:
            shape = builtin_part(structure, index, design, self.look, parent, self._cutouts)
            shape = in_asset_frame(structure, index, shape)
        if meshes := self._library_part(index, shape, parent):
            shape = Shape(in_asset_frame(structure, index, Shape(meshes)).meshes, shape.colliders)
        self.shapes[index] = shape

    def _stays_builtin(self, index: int) -> bool:
        """A tilting bin, a handle whose design is asked for, and furniture's fronts whose design makes the kind."""
        structure, role = self.structure, self.structure.members[index].role
        makes_kind = role in FRONTS and structure.construction.of_boards and self._design_of_kind(index)
        is_asked = role is Role.GRIP and self.pins_handles
        return bool(index in structure.bins or is_asked or (makes_kind and not self.kind.fit))

    def _library_part(self, index: int, builtin: Shape, parent: tuple[Mesh, ...]) -> tuple[Mesh, ...]:
        """Parts that differ only in their place, as a chest's drawers do, are retrieved once."""
        if not self.library:
            return ()
        structure, member = self.structure, self.structure.members[index]
        carrier = None if member.on_carcass else self.twins.get(member.parent, member.parent)
        key = parts.likeness(structure, index), self.pinned[index], self._design(index), carrier
        if key not in self.retrieved or self.kind.fit:
            self.retrieved[key] = index, self._retrieve_part(index, builtin, parent)
        first, meshes = self.retrieved[key]
        self.twins[index], self.sources[index] = first, self.sources[first]
        shift = structure.local[index][0] - structure.local[first][0]
        return tuple(replace(mesh, vertices=mesh.vertices + shift) for mesh in meshes)

    def _retrieve_part(self, index: int, builtin: Shape, parent: tuple[Mesh, ...]) -> tuple[Mesh, ...]:
        """The first candidate that is sound once fitted, in the frame of its face. A pinned one is used anyway."""
        library, structure, pinned = self.library, self.structure, self.pinned[index]
        if not library or isinstance(pinned, str) or (not pinned and self._stays_builtin(index)):
            return ()
        for choice in [pinned] if pinned else islice(parts.candidates(library, structure, index, self.donors), _TRIES):
            fitted = parts.retrieved_part(library, choice, structure, index, parent)
            sound = fitted if self.kind.fit else inspected(fitted, builtin.meshes, structure, index, self.look)
            if meshes := sound or (fitted if pinned else ()):
                is_borrowed = self.host not in (None, choice.donor)
                shows = structure.members[index].role in (*FRONTS, Role.GRIP)
                return self._credit(index, choice, self._matched(index, meshes) if is_borrowed and shows else meshes)
        return ()

    def _fit_body(self, carcass: Carcass) -> None:
        index = carcass.index
        self.shapes[index], self.sources[index] = Shape(), BUILTIN + self.structure.members[index].label.design
        if not carcass.is_frame:
            built_in = (i for i in carcass.fronts if self.sources[i].startswith(BUILTIN))
            carcass.designs = {i: self.sources[i].removeprefix(BUILTIN) for i in built_in}
            self.kind.build(kit := Kit(self.look, carcass.keep_out), carcass)
            self.shapes[index] = shape_of(kit)
            for part, carried in kit.carried.items():
                meshes = merged([*self.shapes[part].meshes, *shape_of(carried).meshes])
                self.shapes[part] = replace(self.shapes[part], meshes=meshes)

    def _seat(self, carcasses: dict[int, Carcass]) -> None:
        """A library's part gets a pad under whatever it carries and does not touch."""
        for index, shape in self.shapes.items():
            if self.sources[index].startswith(LIBRARY):
                kit = Kit(self.look, carcasses[index].keep_out if index in carcasses else NO_BOXES)
                carried = {child: self.shapes[child].meshes for child in self.structure.layout.children(index)}
                add_seats(kit, self.structure, shape.meshes, carried)
                self.shapes[index] = Shape(merged([*shape.meshes, *shape_of(kit).meshes]), shape.colliders)
