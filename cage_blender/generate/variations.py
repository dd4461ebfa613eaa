"""Laying out the next seeds, and keeping one."""

from typing import Any

import bpy
from mathutils import Matrix

from ..common import select_only, units_per_metre
from ..graph.names import keys
from ..rig import find
from .job import VARIATION, AssetJob, Command, subject

_HOME = "cage_home"  # on a variation: where it goes if it is kept and there is no original
_GAP = 0.3  # between variations, as a share of their size


def variations(context: Any) -> list[Any]:
    return [obj for obj in context.scene.objects if VARIATION in obj and find.ASSET in obj]


class CAGE_OT_variations(AssetJob, bpy.types.Operator):
    """Generate the next seeds side by side, to keep one"""

    bl_idname, bl_label = "cage.variations", "Variations"

    def ask(self, context: Any) -> Command:
        from ..blockout.pins import scene_request
        from ..rig.places import in_world
        from .actions import order

        graph, (asked, frame) = context.scene.cage, scene_request(context)
        graph.target = root = self.remember(subject(context))
        first = max([graph.seed, *(obj[VARIATION] for obj in variations(context))]) + 1
        self._order = order(root, asked, first, self.uses_library(context), keys(graph))
        self._home = in_world(root).normalized() if root else frame or Matrix.Translation(context.scene.cursor.location)
        self._edge = find.asset_of(root).root.box.max[0] if root else 0.0  # type: ignore[union-attr]
        self._first = True
        return "generate", {"request": self._order.request, "seeds": list(range(first, first + graph.variations))}

    def take(self, context: Any, item: Any) -> None:
        from ..rig.build import remove_rig
        from ..rig.provenance import seed_of
        from ..rig.renew import Renewal
        from .actions import deliver

        for old in variations(context) if self._first else ():
            remove_rig(old, Renewal())
        box, self._first = item.asset.root.box, False
        shift = self._edge + _GAP * max(item.asset.size) - box.min[0]
        self._edge = shift + box.max[0]
        root = deliver(context, item, self._order, None, like=self.rig(context))
        root.matrix_world = self._home @ Matrix.Translation((shift * units_per_metre(context.scene), 0, 0))
        root[VARIATION], root[_HOME] = seed_of(item.asset), [value for row in self._home for value in row]


class CAGE_OT_keep_variation(AssetJob, bpy.types.Operator):
    """Keep the selected variation, or the original, and remove the others"""

    bl_idname, bl_label = "cage.keep_variation", "Keep Selected"

    def ask(self, context: Any) -> Command:
        from .merge import merged_asset

        return "dress", {"asset": merged_asset(self.remember(find.require_root(context)), find.target(context))}

    def take(self, context: Any, item: Any) -> None:
        from ..common import say_all
        from ..rig.build import remove_rig
        from ..rig.renew import Renewal
        from .merge import merge

        graph, chosen, root = context.scene.cage, self.rig(context), find.target(context)
        renewal = Renewal(root)
        if chosen and VARIATION in chosen:
            graph.seed = chosen[VARIATION]
            if root:
                merge(context, item, chosen, root, renewal)
            else:
                chosen.matrix_world = Matrix([chosen[_HOME][row : row + 4] for row in range(0, 16, 4)])
                del chosen[VARIATION], chosen[_HOME]
                graph.target = root = chosen
        for other in variations(context):
            remove_rig(other, renewal)
        say_all(renewal.notes())
        select_only(context, find.ours(root) if root else [])


CLASSES = (CAGE_OT_variations, CAGE_OT_keep_variation)
