"""The panel for rigging, with each joint's confidence and its runners-up."""

from typing import Any

import bpy

from ..common import Panel
from ..rig import find
from ..rig.provenance import guesses_of


class CAGE_PT_autorig(Panel, bpy.types.Panel):
    bl_label = "Rig My Meshes"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        self.layout.operator("cage.rig", icon="ARMATURE_DATA")
        root = find.active_root(context)
        if not root or find.PIVOT not in root:
            return
        for name, entry in guesses_of(find.asset_of(root)).items():
            if len(entry["joints"]) > 1:
                column = self.layout.column(align=True)
                column.label(text=name, translate=False)
                for number, guess in enumerate(entry["joints"]):
                    text = f"{guess['summary']}  {guess['confidence']:.0%}"
                    button = column.operator("cage.choose_guess", text=text, depress=number == entry["chosen"])
                    button.part, button.number = name, number


CLASSES = (CAGE_PT_autorig,)
