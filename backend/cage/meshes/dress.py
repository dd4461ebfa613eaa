"""From a layout to an asset with meshes."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..asset.layout import to_layout
from ..asset.mesh import Built, Collider, Mesh, Shape
from ..asset.schema import choose
from ..asset.sizes import scale_of
from ..asset.terms import licence_of
from ..asset.types import Asset, Part
from ..errors import CageError, about
from .builtin import builtin_part, default_design, fitted_body, in_asset_frame
from .designs import BUILTIN, DESIGNS, LIBRARY
from .plan import Plan
from .retrieval import retrieved
from .retrieval.retrieved import Choice
from .styles import Look, check_look, with_look

if TYPE_CHECKING:
    from .retrieval.library import Library


def dress(asset: Asset, library: "Library | None" = None, seed: int | None = None) -> Built:
    """Give each part of a complete layout its mesh. Pinned meshes, style and materials are used as given."""
    check_look(asset)
    # Library parts keep their own materials but for slots that the user chose. A former result lists every slot.
    request = (asset.made_from or {}).get("request") or {}
    pinned_slots = set(() if "licence" in request else request.get("materials") or ())
    asset = with_look(asset, (asset.made_from or {}).get("seed", 0) if seed is None else seed)
    layout = to_layout(asset)
    scale = scale_of(float(np.linalg.norm(layout.size)), int(layout.category))
    fitter = _Fitter(asset, Plan(layout.moved(1 / scale)), library, pinned_slots)
    order = layout.subtree(layout.root)
    for index in [*order[1:], layout.root]:
        with about(f"part {asset.parts[index].name!r}"):
            fitter.body() if index == layout.root else fitter.part(index)
    parts = tuple(replace(part, mesh=part.mesh or fitter.sources[i]) for i, part in enumerate(asset.parts))
    licence = licence_of(asset, sorted(fitter.licences))
    made_from = asset.made_from | {"notes": fitter.notes} if asset.made_from and fitter.notes else asset.made_from
    shapes = {part.name: _scaled(fitter.shapes[i], scale) for i, part in enumerate(parts)}
    return Built(replace(asset, parts=parts, licence=licence, made_from=made_from), shapes)


def with_next_parts(asset: Asset, library: "Library", names: list[str]) -> Asset:
    """Pin the named parts to the library part that follows the one that the first of them has now."""
    plan = Plan(to_layout(asset))
    index = [part.name for part in asset.parts].index(names[0])
    donors = sorted({*library.donors(plan.layout), *library.having(plan.layout, plan.layout.label[index])})
    if index == plan.root:
        choices = {
            Choice(name, library.asset(name)[1].root)
            for name in donors
            if retrieved.retrieved_body(library, name, plan)
        }
    else:
        choices = {choice for name in donors if (choice := retrieved.choose_part(library, plan, index, [name]))}
    options = sorted(_source(library, choice) for choice in choices)
    if not options:
        raise CageError(f"the library has nothing that fits {names[0]!r}")
    following = next((option for option in options if option > (asset.parts[index].mesh or "")), options[0])
    return replace(
        asset, parts=tuple(replace(part, mesh=following) if part.name in names else part for part in asset.parts)
    )


def _source(library: "Library", choice: Choice) -> str:
    return f"{LIBRARY}{choice.donor}#{library.asset(choice.donor)[0].parts[choice.part].name}"


def _scaled(shape: Shape, scale: float) -> Shape:
    if scale == 1:
        return shape
    colliders = tuple(Collider(c.box * scale, c.density, c.axis) for c in shape.colliders)
    return Shape(tuple(replace(mesh, vertices=mesh.vertices * scale) for mesh in shape.meshes), colliders)


class _Fitter:
    def __init__(self, asset: Asset, plan: Plan, library: "Library | None", pinned_slots: set[str]) -> None:
        self.asset, self.plan, self.library, self.look = asset, plan, library, Look.of(asset)
        self.pinned_slots = {slot.lower() for slot in pinned_slots}
        self.donors = library.donors(plan.layout) if library else []
        self.shapes: dict[int, Shape] = {}
        self.sources: dict[int, str] = {}
        self.licences: set[str] = set()
        self.notes: list[str] = []
        self.donor_body = self._donor_body() if library and not (asset.root.mesh or "").startswith(BUILTIN) else None

    def _pinned(self, part: Part, label: str) -> str | Choice | None:
        """A pinned mesh: the name of a built-in design, or a library's part."""
        if part.mesh is None:
            return None
        if part.mesh.startswith(BUILTIN):
            with about("mesh"):
                return choose(part.mesh.removeprefix(BUILTIN), DESIGNS[label])
        donor, _, name = part.mesh.removeprefix(LIBRARY).partition("#")
        names = (
            [p.name for p in self.library.asset(donor)[0].parts]
            if self.library and donor in self.library.folders
            else []
        )
        if name not in names:
            raise CageError(f"mesh {part.mesh!r} " + ("is not in the library" if self.library else "needs its library"))
        return Choice(donor, names.index(name))

    def _credit(self, index: int, choice: Choice, meshes: tuple[Mesh, ...], slot: str) -> tuple[Mesh, ...]:
        assert self.library
        donor = self.library.asset(choice.donor)[0]
        self.sources[index] = _source(self.library, choice)
        self.licences.add(donor.licence or f"as the library object {choice.donor}")
        if slot in self.pinned_slots:
            return tuple(replace(mesh, material=self.look.materials[slot]) for mesh in meshes)
        return tuple(replace(mesh, material=replace(mesh.material, slot=slot)) for mesh in meshes)

    def _donor_body(self) -> tuple[Choice, Shape] | None:
        """The body comes first: its donor is then asked first for every other part."""
        assert self.library
        with about(f"part {self.asset.root.name!r}"):
            pinned = self._pinned(self.asset.root, "base")
        for donor in [pinned.donor] if isinstance(pinned, Choice) else self.donors:
            if shape := retrieved.retrieved_body(self.library, donor, self.plan, forced=bool(pinned)):
                self.donors.insert(0, donor)
                return Choice(donor, self.library.asset(donor)[1].root), shape
        return None

    def part(self, index: int) -> None:
        plan, part = self.plan, self.asset.parts[index]
        label = "other" if part.label == "base" else str(part.label)
        pinned = self._pinned(part, label)
        design = pinned if isinstance(pinned, str) else default_design(plan, index, self.look)
        parent = self.shapes.get(plan.layout.parent[index], Shape()).meshes
        shape, self.sources[index] = builtin_part(plan, index, design, self.look, parent), BUILTIN + design
        if self.library and not isinstance(pinned, str):
            choice = pinned or retrieved.choose_part(self.library, plan, index, self.donors)
            if choice and (meshes := retrieved.retrieved_part(self.library, choice, plan, index, parent)):
                slot = {"door": "front", "drawer": "front", "handle": "handle", "knob": "handle"}.get(label, "interior")
                shape = Shape(self._credit(index, choice, meshes, slot), shape.colliders)
        self.shapes[index] = in_asset_frame(plan, index, shape)

    def body(self) -> None:
        root, look = self.plan.root, self.look
        if self.donor_body:
            choice, shape = self.donor_body
            self.shapes[root] = Shape(self._credit(root, choice, shape.meshes, "body"), shape.colliders)
            return
        pinned = self._pinned(self.asset.root, "base")
        if self.library and not pinned and "body" not in self.pinned_slots:
            used = [
                source.removeprefix(LIBRARY).partition("#")[0]
                for source in self.sources.values()
                if source.startswith(LIBRARY)
            ]
            donor = [*used, *self.donors][0]
            if material := retrieved.main_material(self.library, donor):
                look = replace(
                    look, materials=look.materials | {slot: replace(material, slot="body") for slot in ("body", "top")}
                )
                self.licences.add(self.library.asset(donor)[0].licence or f"as the library object {donor}")
                self.notes.append(
                    f"no library body clears the moving parts: the body is fitted, in the material of {donor}"
                )
        portholes = [i for i, source in self.sources.items() if source == BUILTIN + "porthole"]
        self.shapes[root], self.sources[root] = fitted_body(self.plan, look, portholes), BUILTIN + "fitted"
