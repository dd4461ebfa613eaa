"""Exporting the active rig."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from cage.asset.types import Physics
from cage.errors import CageError
from cage.formats.table import FORMATS

from ..backend.job import Job
from ..common import Action, say, say_all
from ..rig import find

_BAKED = (".glb", ".gltf", ".fbx", ".usd", ".usdc", ".usdz")
# The backend's formats by the ending of a file's name, the longest first. Blender's own exporter takes precedence.
_BY_ENDING = {entry.suffix: name for name, entry in FORMATS.items() if entry.suffix not in _BAKED}
_SIMULATED = sorted(_BY_ENDING, key=len, reverse=True)
_FORMATS = [
    (".glb", "glTF (.glb)", "With baked motion"),
    (".fbx", "FBX (.fbx)", "With baked motion"),
    (".usdc", "USD (.usdc)", "With baked motion"),
    *((ending, f"{FORMATS[name].title} ({ending})", "The rig as it stands") for ending, name in _BY_ENDING.items()),
]


def _mended(context: Any) -> Any:
    from ..generate.survey import mend

    root = mend(find.require_root(context))
    context.view_layer.update()
    return root


class CAGE_OT_export(Job, bpy.types.Operator):
    """Export the active asset. The file's extension decides the format"""

    bl_idname, bl_label, bl_options = "cage.export", "Export", set[str]()
    activity = "Exporting"
    filepath: StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    format: EnumProperty(name="Format", items=_FORMATS, options={"HIDDEN"})
    base: EnumProperty(name="Base", items=[("KEEP", "As Requested", ""), ("fixed", "Fixed", ""), ("free", "Free", "")])
    browsed: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: Any, event: Any) -> set[str]:
        if self.browsed:
            return super().invoke(context, event)
        try:
            root = find.require_root(context)
        except CageError as error:
            return self.fail(error)
        self.filepath, self.browsed = self.filepath or bpy.path.clean_name(root.name) + self.format, True
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, _context: Any) -> bool:
        """The file browser gets the extension first, so that it can warn before overwriting."""
        lacking = bool(self.filepath) and not self._path().name.lower().endswith((*_BAKED, *_SIMULATED))
        if lacking and self.browsed:
            self.filepath += self.format
        return lacking

    def draw(self, _context: Any) -> None:
        if self._simulated():
            self.layout.prop(self, "base")

    def _path(self) -> Path:
        return Path(bpy.path.abspath(self.filepath))

    def _simulated(self) -> str | None:
        """The backend's format that the file's name asks for."""
        return next((_BY_ENDING[ending] for ending in _SIMULATED if self._path().name.lower().endswith(ending)), None)

    def execute(self, context: Any) -> set[str]:
        if self.browsed and self._simulated():
            # The file browser ends its operator, so a second one waits for the backend.
            bpy.ops.cage.export("INVOKE_DEFAULT", filepath=self.filepath, base=self.base, browsed=True)
            return {"FINISHED"}
        return super().execute(context)

    def run(self, context: Any) -> None:
        if self._path().suffix.lower() in _BAKED:
            from .baked import export

            notes = export(context, _mended(context), self._path())
            say_all([f"exported {self._path().name}", *notes])
        else:
            super().run(context)

    def ask(self, context: Any) -> tuple[str, dict[str, Any]]:
        from ..rig.read import read

        if not self._simulated():
            raise CageError(f"{self.filepath}: the name must end in one of {', '.join((*_BAKED, *_SIMULATED))}")
        built = read(_mended(context))
        if self.base != "KEEP":
            built = replace(
                built, asset=replace(built.asset, physics=replace(built.asset.physics or Physics(), base=self.base))
            )
        return "export", {
            "built": built,
            "format": self._simulated(),
            "path": str(self._path().resolve()),
        }

    def take(self, context: Any, item: Any) -> None:
        say(f"Exported {self._path().name}")


class CAGE_OT_mark_asset(Action, bpy.types.Operator):
    """Put the rig in a collection of its own, and mark that as an asset with a preview"""

    bl_idname, bl_label = "cage.mark_asset", "Mark as Asset"

    def run(self, context: Any) -> None:
        root = find.require_root(context)
        collection = next(
            (found for found in root.users_collection if found.asset_data), None
        ) or bpy.data.collections.new(root.name)
        for obj in find.members(root):
            if obj.name not in collection.objects:
                collection.objects.link(obj)
        collection.instance_offset = root.matrix_world.translation
        collection.asset_mark()
        collection.asset_data.license = find.asset_of(root).licence or ""
        if not bpy.app.background:
            collection.asset_generate_preview()
        say(f"{collection.name} is in this file's asset browser")


CLASSES = (CAGE_OT_export, CAGE_OT_mark_asset)
