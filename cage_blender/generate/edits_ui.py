"""The panel that lists the hand edits that generating keeps."""

from typing import Any

import bpy

from cage.errors import CageError

from ..common import Panel
from ..rig import find
from .job import is_generated
from .look import EDITS


def _listed(context: Any) -> list[tuple[str, str]]:
    root = find.active_root(context)
    if not is_generated(root):
        return []
    from ..rig.edits import edits_of

    try:
        return edits_of(root).listed()
    except CageError:
        return []  # the Motion panel says what is wrong with the rig


class CAGE_PT_edits(Panel, bpy.types.Panel):
    bl_label = "Hand Edits"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(_listed(context))

    def draw(self, context: Any) -> None:
        column = self.layout.column(align=True)
        for name, kind in _listed(context):
            row = column.row()
            row.label(text=f"{EDITS[kind]}: {name}", icon="PINNED", translate=False)
            button = row.operator("cage.clear_edit", text="", icon="X", emboss=False)
            button.part, button.kind = name, kind


CLASSES = (CAGE_PT_edits,)
