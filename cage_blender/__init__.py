"""CAGE for Blender. Each feature lists its CLASSES, and may have `register` and `unregister` for anything else."""

from importlib import import_module
from types import ModuleType

import bpy

_FEATURES = (
    "backend.prefs", "backend.job", "backend.operator", "rig.prop", "graph.prop", "graph.operator", "furniture.icons",
    "furniture.prop", "furniture.operator", "blockout.operator", "blockout.overlay", "generate.operator",
    "generate.variations", "generate.look", "generate.live", "motion.operator", "motion.gizmo", "export.operator",
    "autorig.operator", "furniture.ui", "generate.ui", "graph.ui", "motion.ui", "rig.ui", "generate.edits_ui",
    "export.ui", "autorig.ui", "rig.watch", "rig.opened",
)  # fmt: skip


def _features() -> list[ModuleType]:
    return [import_module(f".{name}", __package__) for name in _FEATURES]


def register() -> None:
    for feature in _features():
        for kind in getattr(feature, "CLASSES", ()):
            bpy.utils.register_class(kind)
        getattr(feature, "register", lambda: None)()


def unregister() -> None:
    for feature in reversed(_features()):
        getattr(feature, "unregister", lambda: None)()
        for kind in reversed(getattr(feature, "CLASSES", ())):
            bpy.utils.unregister_class(kind)
