"""What all features share: the status line, panels, and operators that report errors in plain words."""

import textwrap
from dataclasses import dataclass
from typing import Any

import bpy

from cage.errors import CageError


@dataclass
class Status:
    """Never saved, and untouched by undo."""

    busy: str = ""
    message: str = ""
    is_error: bool = False
    device: str = ""


status = Status()
SOLID = ("MESH", "CURVE", "SURFACE", "FONT", "META")  # the types of object that have faces
SEE_LOG = ". Log: "  # in a message, what follows is the path of a log file


def say(message: str = "", is_error: bool = False) -> None:
    status.message, status.is_error = message[:1].upper() + message[1:], is_error
    redraw()


def say_all(notes: list[str]) -> None:
    say(". ".join(note[0].upper() + note[1:] for note in notes if note))


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type in ("VIEW_3D", "PREFERENCES"):
                area.tag_redraw()


def draw_text(layout: Any, context: Any, message: str, is_error: bool) -> Any:
    """A box with a message, wrapped to the panel."""
    column = layout.box().column(align=True)
    column.alert = is_error
    width = max(int(context.region.width / (7.2 * context.preferences.system.ui_scale)) - 9, 16)
    for number, line in enumerate(textwrap.wrap(message[:1].upper() + message[1:], width, max_lines=12)):
        column.label(text=line, icon="BLANK1" if number else "ERROR" if is_error else "INFO")
    return column


def draw_status(layout: Any, context: Any) -> None:
    if status.busy:
        layout.label(text=f"{status.busy} (Esc cancels)", icon="TIME")
    elif status.message:
        message, _, log = status.message.partition(SEE_LOG)
        column = draw_text(layout, context, message, status.is_error)
        if log:
            column.operator("wm.path_open", text="Open Log", icon="TEXT").filepath = log


def units_per_metre(scene: Any) -> float:
    return 1.0 if scene.unit_settings.system == "NONE" else 1 / float(scene.unit_settings.scale_length)


def add_object(name: str, data: Any, collections: list[Any]) -> Any:
    obj = bpy.data.objects.new(name, data)
    for collection in collections:
        collection.objects.link(obj)
    return obj


def name_all(names: dict[Any, str]) -> None:
    """Name objects or bones, which may be exchanging their names."""
    for owner in names:
        owner.name = f"~{owner.name}"
    for owner, name in names.items():
        owner.name = name


def select_only(context: Any, objects: list[Any]) -> None:
    context.view_layer.update()
    for selected in context.selected_objects:
        selected.select_set(False)
    for chosen in reversed(objects):
        if chosen.name in context.view_layer.objects:
            chosen.select_set(True)
            context.view_layer.objects.active = chosen


class Panel:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "CAGE"
    layout: Any


class Action:
    """An operator of one undo step whose `run` may raise CageError."""

    bl_options = {"UNDO"}
    report: Any

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.mode == "OBJECT")

    def run(self, context: Any) -> None:
        raise NotImplementedError

    def execute(self, context: Any) -> set[str]:
        say()
        try:
            self.run(context)
        except (CageError, OSError) as error:
            return self.fail(error)
        context.scene.update_tag()  # the overlay follows updates, and an edit of the graph alone causes none
        return {"FINISHED"}

    def fail(self, error: Exception) -> set[str]:
        say(str(error), True)
        self.report({"ERROR"}, status.message)
        return {"CANCELLED"}
