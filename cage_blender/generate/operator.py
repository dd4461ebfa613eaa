"""Generating, and choosing the asset that it updates."""

import json
from typing import Any

import bpy
from bpy.props import BoolProperty, IntProperty

from cage.asset.types import Asset
from cage.errors import CageError

from ..common import Action, select_only
from ..documents import parse
from ..graph import fields, names, tree
from ..menus import AUTO
from ..rig import find, provenance, record
from .job import VARIATION, AssetJob, Command, is_generated, selected_rig, subject


class CAGE_OT_generate(AssetJob, bpy.types.Operator):
    """Make the asset, or update it in place"""

    bl_idname, bl_label = "cage.generate", "Generate"
    repeats = True
    seed: IntProperty(name="Seed", default=-1, min=-1, options={"SKIP_SAVE"}, description="-1: the panel's seed")
    reroll: BoolProperty(options={"SKIP_SAVE"}, description="Take the next seed")
    new: BoolProperty(options={"SKIP_SAVE"}, description="Leave the last asset alone")

    @classmethod
    def description(cls, _context: Any, properties: Any) -> str:
        if properties.new:
            return "Make another asset at the 3D cursor, and leave the last one alone"
        return (
            "Generate the selected asset with the next seed. Locked parts and hand edits stay"
            if properties.reroll
            else "Make the asset, or update it in place"
        )

    def ask(self, context: Any) -> Command:
        from ..blockout.pins import scene_request
        from .actions import order

        asked, self._frame = scene_request(context)
        root, seed = None if self.new else subject(context), context.scene.cage.seed
        chosen = selected_rig(context) if self.reroll and not self.new else None
        if chosen and chosen != root and record.request_of(chosen) == asked:
            root = chosen
        self._aside = bool(root and chosen and chosen != root)
        if self._aside:  # the panel describes another asset, and stays as it is
            root, asked, self._frame = chosen, record.request_of(chosen), None
            seed = provenance.seed_of(find.asset_of(root))
        seed = self.seed if self.seed >= 0 else seed + self.reroll
        keys = None if self._aside else names.keys(context.scene.cage)
        self._order = order(self.remember(root), asked, seed, self.uses_library(context), keys)
        return self._order.command()

    def take(self, context: Any, item: Any) -> None:
        from .actions import update

        graph, old = context.scene.cage, self.rig(context)
        root = update(context, item, self._order, old, self._frame)
        if self.new:
            root.location = context.scene.cursor.location
        if not self._aside:
            graph.seed, graph.target = self._order.seed, root
        if old is None:
            select_only(context, find.ours(root))


class CAGE_OT_edit_asset(Action, bpy.types.Operator):
    """Load this asset's request, and make it the one that Generate updates"""

    bl_idname, bl_label = "cage.edit_asset", "Work on This Asset"

    def run(self, context: Any) -> None:
        graph, root = context.scene.cage, find.require_local(find.require_root(context))
        if provenance.request_of(find.asset_of(root)) is None:
            raise CageError(f"{root.name} was not generated, so it has no request")
        tree.load(graph, record.request_of(root))
        for name, key in record.read(root).keys.items():
            graph.parts[name].key = key
        root.pop(VARIATION, None)
        graph.target, graph.seed = root, provenance.seed_of(find.asset_of(root))


class CAGE_OT_list_parts(Action, bpy.types.Operator):
    """List the parts that the fronts make, or else those of the last asset, to edit them one by one"""

    bl_idname, bl_label = "cage.list_parts", "List Parts"

    @classmethod
    def poll(cls, context: Any) -> bool:
        graph = context.scene.cage
        return not graph.parts and bool(fields.read(graph, "fronts") or is_generated(find.target(context)))

    def run(self, context: Any) -> None:
        from .brief import is_another_kind, with_fixed_graph

        graph, root = context.scene.cage, find.target(context)
        asked = parse(json.dumps(tree.document(graph)))
        answered, asset = (record.request_of(root), find.asset_of(root)) if is_generated(root) else (asked, Asset())
        if is_another_kind(asked, answered, asset):
            asset = Asset()
        if not (asked.fronts or asset.parts):
            raise CageError("generate one of this kind first, or set its fronts")
        for part in with_fixed_graph(asked, answered, asset, graph.seed).parts:
            tree.add(graph, part.name, part.parent or "", part.label or AUTO)
        tree.arrange(graph)


CLASSES = (CAGE_OT_generate, CAGE_OT_list_parts, CAGE_OT_edit_asset)
