"""From a layout to an asset with meshes."""

from dataclasses import replace

import numpy as np

from ..asset.layout import to_layout
from ..asset.mesh import Built, Collider, Mesh, Shape
from ..asset.rules import choose
from ..asset.terms import licence_of
from ..asset.types import Asset
from ..catalog.carcass import Carcass
from ..catalog.designs import BLOCK, BUILTIN, FITTED, default_design, designs_for
from ..catalog.designs.fronts import ROUND
from ..catalog.kinds import kind_of, structure_of
from ..catalog.kit import Kit, Look
from ..catalog.labels import Role
from ..catalog.look import check_look, with_look
from ..catalog.structure import Structure
from ..errors import CageError, about
from .builtin import builtin_part, in_asset_frame
from .materials import look_of
from .retrieval import bodies, parts
from .retrieval.library import Choice, Library
from .solids import shape_of


def dress(asset: Asset, library: Library | None = None, seed: int | None = None) -> Built:
    """Give each part of a complete layout its mesh. Pinned meshes, style and materials are used as given."""
    check_look(asset)
    made_from = asset.made_from or {}
    # Library parts keep their own materials but for slots that the user chose. A former result lists every slot.
    request = made_from.get("request") or {}
    pinned_slots = set(() if "licence" in request else request.get("materials") or ())
    asset = with_look(asset, made_from.get("seed", 0) if seed is None else seed)
    layout = to_layout(asset)
    scale = kind_of(asset).scale(float(np.linalg.norm(layout.size)))
    fitter = _Fitter(asset, structure_of(layout.moved(1 / scale)), library, pinned_slots)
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
        carcass = Carcass(structure, member.index)
        choices = {library.body(name) for name in donors if bodies.retrieved_body(library, name, carcass)}
    else:
        choices = {choice for name in donors if (choice := parts.choose_part(library, structure, member.index, [name]))}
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
    def __init__(self, asset: Asset, structure: Structure, library: Library | None, pinned_slots: set[str]) -> None:
        self.asset, self.structure, self.library = asset, structure, library
        self.kind, self.look = kind_of(asset), look_of(asset)
        self.pinned_slots = {slot.lower() for slot in pinned_slots}
        self.pinned = [self._pinned(index) for index in range(len(asset.parts))]
        self.donors = library.donors(structure.layout) if library else []
        self.shapes: dict[int, Shape] = {}
        self.sources: dict[int, str] = {}
        self.licences: set[str] = set()
        self.notes: list[str] = []

    def fit(self) -> None:
        """A library's bodies come first, since their donors are then asked first for the parts. Fitted bodies come
        last, since they suit the designs of their doors.
        """
        structure = self.structure
        carcasses = {index: Carcass(structure, index) for index in structure.carcasses if self.pinned[index] != BLOCK}
        fitted = [carcass for carcass in carcasses.values() if not self._retrieve_body(carcass)]
        if fitted and self.kind.fit and self.library:  # its parts suit only their own body
            self.donors = []
            self.notes += ["no library object suits this layout as a whole: its parts are built in"] * (
                not self.pinned[structure.root]
            )
        for index in structure.layout.subtree(structure.root):
            if index not in carcasses:
                self._part(index)
        for carcass in fitted:
            self._fit_body(carcass)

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

    def _credit(self, index: int, choice: Choice, meshes: tuple[Mesh, ...]) -> tuple[Mesh, ...]:
        assert self.library
        slot, self.sources[index] = self.structure.members[index].label.slot, self.library.source(choice)
        self.licences.add(self.library.licence(choice.donor))
        if slot in self.pinned_slots:
            return tuple(replace(mesh, material=self.look.materials[slot]) for mesh in meshes)
        return tuple(replace(mesh, material=replace(mesh.material, slot=slot)) for mesh in meshes)

    def _retrieve_body(self, carcass: Carcass) -> bool:
        pinned = self.pinned[carcass.index]
        if not self.library or isinstance(pinned, str) or carcass.is_frame or (carcass.boards and not pinned):
            return False
        for donor in [pinned.donor] if pinned else self.library.of_category(self.donors, carcass.layout):
            if shape := bodies.retrieved_body(self.library, donor, carcass, forced=bool(pinned)):
                self.donors.insert(0, donor)
                meshes = self._credit(carcass.index, self.library.body(donor), shape.meshes)
                self.shapes[carcass.index] = Shape(meshes, shape.colliders)
                return True
        return False

    def _design(self, index: int) -> str:
        member = self.structure.members[index]
        if member.label in self.kind.parts:
            return FITTED
        of_kind = self.kind.designs.get(member.label) or self.kind.designs.get(member.label.like or member.label)
        of_kind = of_kind(member) if callable(of_kind) else of_kind
        return default_design(member, self.structure.mechanisms[index], self.look.style, of_kind)

    def _part(self, index: int) -> None:
        structure, pinned, member = self.structure, self.pinned[index], self.structure.members[index]
        design = pinned if isinstance(pinned, str) else self._design(index)
        parent = () if member.on_carcass else self.shapes.get(member.parent, Shape()).meshes
        self.sources[index] = BUILTIN + design
        if design == FITTED:
            self.kind.parts[member.label](kit := Kit(self.look), structure, index)
            shape = shape_of(kit)
        else:
            shape = in_asset_frame(structure, index, builtin_part(structure, index, design, self.look, parent))
        if self.library and not isinstance(pinned, str) and (pinned or index not in structure.bins):
            choice = pinned or parts.choose_part(self.library, structure, index, self.donors)
            if choice and (meshes := parts.retrieved_part(self.library, choice, structure, index, parent)):
                retrieved = in_asset_frame(structure, index, Shape(self._credit(index, choice, meshes)))
                shape = Shape(retrieved.meshes, shape.colliders)
        self.shapes[index] = shape

    def _fit_body(self, carcass: Carcass) -> None:
        index = carcass.index
        self.shapes[index], self.sources[index] = Shape(), BUILTIN + self.structure.members[index].label.design
        if not carcass.is_frame:
            kit = Kit(self.look if self.pinned[index] else self._borrowed_look(), carcass.keep_out)
            carcass.round_fronts = [i for i in carcass.doors if i in self.structure.hinges and self._is_round(i)]
            self.kind.build(kit, carcass)
            self.shapes[index] = shape_of(kit)

    def _is_round(self, index: int) -> bool:
        return self.sources[index].removeprefix(BUILTIN) in ROUND

    def _borrowed_look(self) -> Look:
        """A fitted body among a library's parts takes the material of their donor."""
        if not self.library or not self.donors or "body" in self.pinned_slots:
            return self.look
        used = (choice.donor for source in self.sources.values() if (choice := self.library.find(source)))
        donor = next(used, self.donors[0])
        if not (material := bodies.main_material(self.library, donor)):
            return self.look
        self.licences.add(self.library.licence(donor))
        self.notes.append(f"no library body suits this layout: the body is fitted, in the material of {donor}")
        borrowed = dict.fromkeys(("body", "top"), replace(material, slot="body"))
        return self.look._replace(materials=self.look.materials | borrowed)
