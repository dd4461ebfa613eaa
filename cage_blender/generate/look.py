"""Changes to a rig that leave its layout alone: another style or design, and taking a hand edit back."""

from dataclasses import replace
from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty

from cage.asset.types import Asset
from cage.errors import CageError

from .. import menus
from ..documents import text_of
from ..rig import find, provenance, record
from .job import AssetJob, Command, is_generated

EDITS = {"MOVED": "Moved", "JOINT": "Joint", "DESIGN": "Design", "DELETED": "Deleted"}


class Redress(AssetJob):
    """New meshes for the layout that is there."""

    @classmethod
    def poll(cls, context: Any) -> bool:
        return super().poll(context) and is_generated(find.active_root(context))

    def begin(self, context: Any) -> Any:
        from .actions import prepare

        return prepare(self.remember(find.require_root(context)))

    def take(self, context: Any, item: Any) -> None:
        from .actions import deleted, show

        if root := self.rig(context):
            show(context, item, root, deleted(root))
            self.finish(context, root)

    def finish(self, context: Any, root: Any) -> None:
        """What else changes once the rig has its new meshes."""


def _selected_parts(context: Any, root: Any) -> set[str]:
    name = find.active_part(context)
    if name is None:
        raise CageError("select a part first")
    return {name} | {obj.get(find.PART) for obj in context.selected_objects if find.root_of(obj) == root}


def _with_meshes(asset: Asset, meshes: dict[str, str | None]) -> Asset:
    parts = tuple(replace(part, mesh=meshes.get(part.name, part.mesh)) for part in asset.parts)
    return replace(asset, parts=parts, licence=None)


class CAGE_OT_restyle(Redress, bpy.types.Operator):
    """Give the asset another style. Its layout and chosen finishes stay, and locked or swapped parts' designs"""

    bl_idname, bl_label = "cage.restyle", "Swap Style"
    style: EnumProperty(name="Style", items=menus.named_styles)

    def ask(self, context: Any) -> Command:
        from ..rig.edits import edits_of
        from .brief import restyled

        root = self.begin(context)
        asset, edits = find.asset_of(root), edits_of(root)
        free = {part.name for part in asset.parts} - edits.locked - edits.designs
        bare = _with_meshes(asset, dict.fromkeys(free))
        return "dress", {"asset": restyled(bare, record.request_of(root), self.style)}

    def finish(self, context: Any, root: Any) -> None:
        asked = replace(record.request_of(root), style=self.style)
        record.write(root, replace(record.read(root), request=text_of(asked)))
        if root == find.target(context):
            context.scene.cage.style = self.style


_offered: list[menus.Entry] = []  # Blender needs the strings of a dynamic enum kept alive


def _designs(_self: Any, context: Any) -> list[menus.Entry]:
    from cage.catalog.designs import designs_for
    from cage.catalog.kinds import kind_of
    from cage.catalog.labels import label_of

    context = context or bpy.context
    name = find.active_part(context)
    asset = find.asset_of(find.active_root(context)) if name else None
    designs = designs_for(label_of(asset.part(name).label), kind_of(asset).parts) if asset and name else ()
    _offered[:] = menus.entries(menus.in_order(dict.fromkeys(designs), first=0), automatic=False)
    if context.scene.cage.source == "LIBRARY":
        _offered.append(("NEXT", "Next from Library", "", len(_offered)))
    return _offered


class CAGE_OT_swap_mesh(Redress, bpy.types.Operator):
    """Give the selected parts another mesh"""

    bl_idname, bl_label = "cage.swap_mesh", "Swap Part"
    design: EnumProperty(name="Design", items=_designs)

    def ask(self, context: Any) -> Command:
        root = self.begin(context)
        asset, chosen = find.asset_of(root), _selected_parts(context, root)
        label = asset.part(find.active_part(context) or "").label
        self._names = sorted(part.name for part in asset.parts if part.name in chosen and part.label == label)
        if self.design == "NEXT":
            return "swap", {"asset": replace(asset, licence=None), "names": self._names}
        return "dress", {"asset": _with_meshes(asset, dict.fromkeys(self._names, f"builtin:{self.design}"))}

    def finish(self, context: Any, root: Any) -> None:
        stored = record.read(root)
        record.write(root, replace(stored, designs=tuple(sorted({*(stored.designs or ()), *self._names}))))


class CAGE_OT_reset_mesh(Redress, bpy.types.Operator):
    """Give the selected parts their generated mesh and materials again. A mesh that you edited stays in the file"""

    bl_idname, bl_label = "cage.reset_mesh", "Reset Mesh"

    def ask(self, context: Any) -> Command:
        root = self.begin(context)
        self._names = _selected_parts(context, root)
        return "dress", {"asset": find.asset_of(root)}

    def take(self, context: Any, item: Any) -> None:
        from .actions import deleted, show

        if root := self.rig(context):
            show(context, item, root, deleted(root), reset=self._names)


class CAGE_OT_clear_edit(Redress, bpy.types.Operator):
    """Take this hand edit back, so that generating no longer keeps it"""

    bl_idname, bl_label = "cage.clear_edit", "Clear Hand Edit"
    part: StringProperty(name="Part")
    kind: EnumProperty(name="Edit", items=[(kind, text, "") for kind, text in EDITS.items()])

    def ask(self, context: Any) -> Command:
        from ..rig.edits import edits_of
        from . import brief, held

        root = self.begin(context)
        if (self.part, self.kind) not in edits_of(root).listed():
            raise CageError(f"{self.part!r} has no such hand edit")
        asset = find.asset_of(root)
        answered, stored = record.request_of(root), record.read(root)
        asked = replace(brief.with_fixed_graph(answered, answered, asset, stored.graph_seed), kind=asset.kind)
        if self.kind == "JOINT":
            request = replace(held.with_layout(asked, asset, [self.part]), style=asset.style, materials=asset.materials)
            request = held.with_designs(request, asset, [part.name for part in asset.parts], self.uses_library(context))
            request = brief.with_free_ways(request, set(stored.joints) - {self.part})
            return "generate", {"request": request, "seeds": [provenance.seed_of(asset)]}
        meshes = {self.part: asked.part(self.part).mesh} if self.kind == "DESIGN" else {}
        return "dress", {"asset": _with_meshes(asset, meshes)}

    def take(self, context: Any, item: Any) -> None:
        from mathutils import Matrix

        from .actions import deleted, show

        if root := self.rig(context):
            stored, gone, name = record.read(root), deleted(root), self.part
            while self.kind == "DELETED" and name in gone:  # a part comes back with what it sits on
                gone.remove(name)
                name = item.asset.part(name).parent
            if self.kind == "DELETED":  # and with what came off it, which was never deleted
                gone -= find.strays(root).keys()
            show(context, item, root, gone, moves={self.part: Matrix()} if self.kind == "MOVED" else None)
            joints = tuple(name for name in stored.joints if (name, "JOINT") != (self.part, self.kind))
            designs = tuple(name for name in stored.designs or () if (name, "DESIGN") != (self.part, self.kind))
            record.write(root, replace(stored, joints=joints, designs=designs))


CLASSES = (CAGE_OT_restyle, CAGE_OT_swap_mesh, CAGE_OT_reset_mesh, CAGE_OT_clear_edit)
