"""Exporting the selected rigs."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from cage.asset.types import Physics
from cage.errors import CageError, some_of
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


def _mended(context: Any, root: Any) -> Any:
    from ..generate.survey import mend

    root = mend(root)
    context.view_layer.update()
    return root


def _exported(paths: Iterable[Path]) -> str:
    return f"exported {some_of([path.name for path in paths])}"


class CAGE_OT_export(Job, bpy.types.Operator):
    """Export the selected assets, each to a file of its own. The file's extension decides the format"""

    bl_idname, bl_label, bl_options = "cage.export", "Export", set[str]()
    activity = "Exporting"
    filepath: StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    format: EnumProperty(name="Format", items=_FORMATS, options={"HIDDEN"})
    base: EnumProperty(name="Base", items=[("KEEP", "As Requested", ""), ("fixed", "Fixed", ""), ("free", "Free", "")])
    lightmap: BoolProperty(
        name="Lightmap UVs", default=True, description="A second UV map without overlaps, where a mesh has none"
    )
    atlas: BoolProperty(name="One Material", description="Bake all materials but glass into one atlas")
    browsed: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: Any, event: Any) -> set[str]:
        if self.browsed:
            return super().invoke(context, event)
        try:
            roots = find.selected_roots(context)
        except CageError as error:
            return self.fail(error)
        name = bpy.path.clean_name(roots[0].name) if len(roots) == 1 else "assets"
        self.filepath, self.browsed = self.filepath or name + self.format, True
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, _context: Any) -> bool:
        """The file browser gets the extension first, so that it can warn before overwriting."""
        lacking = bool(self.filepath) and not self._path().name.lower().endswith((*_BAKED, *_SIMULATED))
        if lacking and self.browsed:
            self.filepath += self.format
        return lacking

    def draw(self, context: Any) -> None:
        for name in ("base",) * bool(self._simulated()) + ("lightmap", "atlas"):
            self.layout.prop(self, name)
        with suppress(CageError):
            paths = self._paths(context).values()
            for path in paths if len(paths) > 1 else ():  # the file browser warns of one name only
                self.layout.label(text=f"Replaces {path.name}" if path.exists() else path.name, translate=False)

    def _path(self) -> Path:
        return Path(bpy.path.abspath(self.filepath))

    def _paths(self, context: Any) -> dict[Any, Path]:
        """By root. With several, each file's name ends in its root's."""
        roots, path = find.selected_roots(context), self._path()
        if len(roots) == 1:
            return {roots[0]: path}
        ending = next((end for end in _SIMULATED if path.name.lower().endswith(end)), path.suffix)
        stem, found = path.name[: len(path.name) - len(ending)], dict[Any, Path]()
        for root in roots:
            name = stem + "_" + re.sub(r"[^\w-]", "_", root.name)
            while any(other.name.casefold() == f"{name}{ending}".casefold() for other in found.values()):
                name += "_"
            found[root] = path.with_name(name + ending)
        return found

    def _simulated(self) -> str | None:
        """The backend's format that the file's name asks for."""
        return next((_BY_ENDING[ending] for ending in _SIMULATED if self._path().name.lower().endswith(ending)), None)

    def execute(self, context: Any) -> set[str]:
        if self.browsed and self._simulated():
            # The file browser ends its operator, so a second one waits for the backend.
            bpy.ops.cage.export("INVOKE_DEFAULT", **self.as_keywords())
            return {"FINISHED"}
        return super().execute(context)

    def run(self, context: Any) -> None:
        if self._path().suffix.lower() in _BAKED:
            from .baked import export

            paths = {_mended(context, root): path for root, path in self._paths(context).items()}
            notes = [export(context, root, path, self.lightmap, self.atlas) for root, path in paths.items()]
            say_all([_exported(paths.values()), *chain(*notes)])
        else:
            super().run(context)

    def ask(self, context: Any) -> tuple[str, dict[str, Any]]:
        from ..rig.read import read

        if not self._simulated():
            raise CageError(f"{self.filepath}: the name must end in one of {', '.join((*_BAKED, *_SIMULATED))}")
        files = {}
        for root, path in self._paths(context).items():
            built = read(_mended(context, root))
            if self.base != "KEEP":
                physics = replace(built.asset.physics or Physics(), base=self.base)
                built = replace(built, asset=replace(built.asset, physics=physics))
            files[str(path.resolve())] = built
        return "export", {"files": files, "format": self._simulated(), "lightmap": self.lightmap, "atlas": self.atlas}

    def take(self, context: Any, item: Any) -> None:
        say(_exported(map(Path, item)))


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
