"""Preferences. Whatever names a program lives here, so that no .blend file can choose one."""

import sys
from pathlib import Path
from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty

from cage.errors import CageError
from cage.service import cuda_folder

from ..common import draw_status, status

ADDON = __package__.rpartition(".")[0]
PYTHON_TAG = f"cp{sys.version_info.major}{sys.version_info.minor}"


def preferences() -> Any:
    return bpy.context.preferences.addons[ADDON].preferences


def user_folder() -> Path:
    """The extension's own writable folder; a checkout that is run in place uses Blender's data folder."""
    if ADDON.startswith("bl_ext."):
        return Path(bpy.utils.extension_path_user(ADDON))
    return Path(bpy.utils.user_resource("DATAFILES", path=ADDON))


def cuda_path() -> Path:
    return user_folder() / f"cuda-{PYTHON_TAG}"


def absolute(path: str) -> str:
    """A path from the preferences. One that is relative would depend on the open file, so it is refused."""
    if path and (path.startswith("//") or not Path(path).expanduser().is_absolute()):
        raise CageError(f"{path}: paths in the add-on's preferences must be absolute")
    return str(Path(path).expanduser()) if path else ""


class CagePreferences(bpy.types.AddonPreferences):
    bl_idname = ADDON

    device: EnumProperty(
        name="Device",
        items=[
            ("auto", "Automatic", "CUDA if it works, otherwise the CPU"),
            ("cpu", "CPU", ""),
            ("mps", "Apple GPU", ""),
        ],
    )
    python: StringProperty(
        name="Python",
        subtype="FILE_PATH",
        description="An existing Python with the backend's packages. Empty: the bundled ones",
    )
    model: StringProperty(
        name="Model", subtype="FILE_PATH", description="A model.safetensors of your own. Empty: the shipped model"
    )
    source: StringProperty(
        name="PartNet-Mobility", subtype="DIR_PATH", description="The folder with the dataset's objects or zips"
    )
    library: StringProperty(name="Library", subtype="DIR_PATH", description="A prepared library to retrieve parts from")

    def draw(self, context: Any) -> None:
        layout = self.layout
        layout.use_property_split = True
        layout.prop(self, "device")
        row = layout.split(factor=0.4)
        row.label()
        row.label(text=f"In use: {status.device}" if status.device else "The backend has not started yet", icon="INFO")
        row = layout.split(factor=0.4)
        row.label()
        buttons = row.row(align=True)
        buttons.operator("cage.install_cuda", icon="IMPORT")
        buttons.operator("cage.remove_cuda", icon="TRASH")
        if cuda_path().exists() and not cuda_folder.is_ready(cuda_path()):
            layout.label(text="An earlier CUDA download is not used: set it up again, or remove it", icon="ERROR")
        layout.prop(self, "python")
        layout.prop(self, "model")
        layout.separator()
        row = layout.row(align=True)
        row.prop(self, "source")
        row.operator("cage.prepare", text="Prepare")
        layout.prop(self, "library")
        draw_status(layout, context)


CLASSES = (CagePreferences,)
