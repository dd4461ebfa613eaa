"""Generating, varying and restyling."""

from dataclasses import replace
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty
from mathutils import Matrix

from cage.errors import CageError

from ..backend.job import Job
from ..common import Action, select_only, units_per_metre
from ..graph import tree
from ..graph.prop import STYLES, choices
from ..rig import find

Command = tuple[str, dict[str, Any]]
VARIATION = "cage_variation"


class AssetJob(Job):
    """Remembers its rig by name, because undo invalidates objects."""

    activity = "Generating"
    _name = ""

    def uses_library(self, context: Any) -> bool:
        return bool(context.scene.cage.source == "LIBRARY")

    def remember(self, root: Any) -> Any:
        self._name = root.name if root else ""
        return root

    def rig(self, context: Any) -> Any:
        root = context.scene.objects.get(self._name)
        return root if root and find.ASSET in root else None


class CAGE_OT_generate(AssetJob, bpy.types.Operator):
    """Make the asset, or update it in place"""

    bl_idname, bl_label = "cage.generate", "Generate"
    seed: IntProperty(name="Seed", default=-1, min=-1, options={"SKIP_SAVE"}, description="-1: the panel's seed")
    reroll: BoolProperty(options={"SKIP_SAVE"}, description="Take the next seed")
    new: BoolProperty(options={"SKIP_SAVE"}, description="Leave the last asset alone")

    @classmethod
    def description(cls, _context: Any, properties: Any) -> str:
        if properties.new:
            return "Make another asset at the 3D cursor, and leave the last one alone"
        return (
            "Generate with the next seed. Locked parts stay"
            if properties.reroll
            else "Make the asset, or update it in place"
        )

    def ask(self, context: Any) -> Command:
        from .actions import current_request

        self._seed = self.seed if self.seed >= 0 else context.scene.cage.seed + self.reroll
        request, self._frame = current_request(context, self.remember(None if self.new else find.target(context)))
        return "generate", {"request": request, "seeds": [self._seed]}

    def take(self, context: Any, item: Any) -> None:
        from .actions import show

        graph, old = context.scene.cage, self.rig(context)
        graph.seed, graph.target = self._seed, show(context, item, old, self._frame)
        if old is None:
            select_only(context, [graph.target])


class CAGE_OT_variations(AssetJob, bpy.types.Operator):
    """Generate the next seeds side by side, to keep one"""

    bl_idname, bl_label = "cage.variations", "Variations"

    def ask(self, context: Any) -> Command:
        from .actions import current_request

        graph, root = context.scene.cage, find.target(context)
        request, frame = current_request(context, root)
        self._home = frame or (
            root.matrix_world.normalized() if root else Matrix.Translation(context.scene.cursor.location)
        )
        first = max([graph.seed, *(obj[VARIATION] for obj in variations(context))]) + 1
        self._edge = find.asset_of(root).root.box.max[0] if root else 0.0  # type: ignore[union-attr]
        self._first = True
        return "generate", {"request": request, "seeds": list(range(first, first + graph.variations))}

    def take(self, context: Any, item: Any) -> None:
        from ..rig.build import remove_rig
        from .actions import show

        for old in variations(context) if self._first else ():
            remove_rig(old)
        box, self._first = item.asset.root.box, False
        shift = self._edge + 0.3 * max(item.asset.size) - box.min[0]
        self._edge = shift + box.max[0]
        root = show(
            context, item, None, self._home @ Matrix.Translation((shift * units_per_metre(context.scene), 0, 0))
        )
        root[VARIATION], root["cage_home"] = (
            item.asset.made_from["seed"],
            [value for row in self._home for value in row],
        )


def variations(context: Any) -> list[Any]:
    return [obj for obj in context.scene.objects if VARIATION in obj and find.ASSET in obj]


class CAGE_OT_keep_variation(AssetJob, bpy.types.Operator):
    """Keep the selected variation, or the original, and remove the others"""

    bl_idname, bl_label = "cage.keep_variation", "Keep Selected"

    def ask(self, context: Any) -> Command:
        return "dress", {"asset": find.asset_of(self.remember(find.require_root(context)))}

    def take(self, context: Any, item: Any) -> None:
        from ..rig.build import remove_rig
        from .actions import show

        graph, chosen = context.scene.cage, self.rig(context)
        if chosen and VARIATION in chosen:
            home = Matrix([chosen["cage_home"][row : row + 4] for row in range(0, 16, 4)])
            graph.seed, root = chosen[VARIATION], find.target(context)
            graph.target = show(context, item, root, None if root else home)
        for root in variations(context):
            remove_rig(root)
        select_only(context, [root] if (root := find.target(context)) else [])


class Redress(AssetJob):
    """New meshes for the layout that is there."""

    @classmethod
    def poll(cls, context: Any) -> bool:
        root = find.active_root(context)
        return super().poll(context) and bool(root) and find.PIVOT not in root

    def take(self, context: Any, item: Any) -> None:
        from .actions import show

        if root := self.rig(context):
            show(context, item, root, None)


class CAGE_OT_restyle(Redress, bpy.types.Operator):
    """Give the asset another style. Its layout stays"""

    bl_idname, bl_label = "cage.restyle", "Swap Style"
    style: EnumProperty(name="Style", items=choices(STYLES, None))

    def ask(self, context: Any) -> Command:
        root = self.remember(find.require_root(context))
        asset, objects = find.asset_of(root), find.parts(root)
        parts = tuple(
            p if p.name in objects and objects[p.name].cage.locked else replace(p, mesh=None) for p in asset.parts
        )
        return "dress", {"asset": replace(asset, style=self.style, materials=None, licence=None, parts=parts)}

    def take(self, context: Any, item: Any) -> None:
        super().take(context, item)
        if self.rig(context) == find.target(context):
            context.scene.cage.style = self.style


_offered: list[tuple[str, str, str]] = []  # Blender needs the strings of a dynamic enum kept alive


def _designs(_self: Any, context: Any) -> list[tuple[str, str, str]]:
    from cage.meshes.designs import DESIGNS

    context = context or bpy.context
    name = find.active_part(context)
    label = find.asset_of(find.active_root(context)).part(name).label if name else None
    _offered[:] = choices(DESIGNS.get(label or "", ()), None) + [("NEXT", "Next from Library", "")] * (
        context.scene.cage.source == "LIBRARY"
    )
    return _offered


class CAGE_OT_swap_mesh(Redress, bpy.types.Operator):
    """Give the selected parts another mesh"""

    bl_idname, bl_label = "cage.swap_mesh", "Swap Part"
    design: EnumProperty(name="Design", items=_designs)

    def ask(self, context: Any) -> Command:
        root, name = self.remember(find.require_root(context)), find.active_part(context)
        if name is None:
            raise CageError("select a part first")
        asset = find.asset_of(root)
        chosen = {name} | {obj.get(find.PART) for obj in context.selected_objects if find.root_of(obj) == root}
        chosen = {part.name for part in asset.parts if part.name in chosen and part.label == asset.part(name).label}
        if self.design == "NEXT":
            return "swap", {"asset": replace(asset, licence=None), "names": sorted(chosen)}
        parts = tuple(
            replace(part, mesh=f"builtin:{self.design}") if part.name in chosen else part for part in asset.parts
        )
        return "dress", {"asset": replace(asset, parts=parts, licence=None)}


class CAGE_OT_edit_asset(Action, bpy.types.Operator):
    """Load this asset's request, and make it the one that Generate updates"""

    bl_idname, bl_label = "cage.edit_asset", "Work on This Asset"

    def run(self, context: Any) -> None:
        from cage.asset.schema import from_json

        graph, root = context.scene.cage, find.require_root(context)
        record = find.asset_of(root).made_from or {}
        if "request" not in record:
            raise CageError(f"{root.name} was not generated, so it has no request")
        tree.load(graph, from_json(record["request"]))
        root.pop(VARIATION, None)
        graph.target, graph.seed = root, record["seed"]


CLASSES = (
    CAGE_OT_generate,
    CAGE_OT_variations,
    CAGE_OT_keep_variation,
    CAGE_OT_restyle,
    CAGE_OT_swap_mesh,
    CAGE_OT_edit_asset,
)
