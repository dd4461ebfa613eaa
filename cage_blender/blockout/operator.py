"""The graph from selected objects."""

import re
from pathlib import Path
from typing import Any

import bpy
from bpy.props import StringProperty
from bpy_extras.io_utils import ExportHelper

from cage.asset.types import Asset
from cage.errors import CageError

from ..common import SOLID, Action, say
from ..graph import fields, tree
from ..graph.names import unique
from ..menus import AUTO, label_for
from ..rig import find


def suggested_label(name: str) -> str:
    """The label of the last telling word: `DoorHandle.L` is a handle."""
    from cage.catalog.labels import LABELS, Role

    telling = [label for label in LABELS.values() if label.role not in (Role.CARCASS, Role.OTHER)]
    for word in reversed(re.findall("[A-Z]?[a-z]+|[A-Z]+", name)):
        for label in telling:
            if {word.lower(), word.lower().removesuffix("s")} & {label.name, *label.synonyms.split()}:
                return label.name
    return AUTO


def _is_arrow(obj: Any) -> bool:
    return bool(obj.type == "EMPTY" and obj.empty_display_type == "SINGLE_ARROW")


def _selected_ancestor(obj: Any, among: list[Any]) -> Any:
    while (obj := obj.parent) and obj not in among:
        pass
    return obj


def _nearest(objects: list[Any], point: Any) -> Any:
    from .pins import points_of

    def distance(obj: Any) -> float:
        points = points_of(obj)
        return float(((points.min(0) - point).clip(0) + (point - points.max(0)).clip(0)).sum())

    return min(objects, key=distance)


class CAGE_OT_from_selection(Action, bpy.types.Operator):
    """Make the graph from the selection: meshes pin boxes, arrow empties pin axes. One box alone pins the size"""

    bl_idname, bl_label = "cage.from_selection", "From Selection"

    def run(self, context: Any) -> None:
        import numpy as np

        from cage.catalog.labels import BASE, FRONTS, Role

        from .pins import points_of

        graph = context.scene.cage
        chosen = sorted((obj for obj in context.selected_objects if find.PART not in obj), key=lambda obj: obj.name)
        solids = [
            obj for obj in chosen if obj.type in SOLID or (obj.type == "EMPTY" and obj.empty_display_type == "CUBE")
        ]
        if not solids:
            raise CageError("select the boxes of a blockout first")
        if len(solids) == 1:
            graph.size_object, graph.use_size, graph.target = solids[0], True, None
            for part in graph.parts:
                part.box_object = part.axis_object = None
            say(f"The body will fill {solids[0].name}")
            return
        tops = [obj for obj in solids if not _selected_ancestor(obj, solids)]
        body = max(tops, key=lambda obj: (suggested_label(obj.name) == AUTO, np.ptp(points_of(obj), axis=0).prod()))
        body = body if suggested_label(body.name) == AUTO else None
        tree.load_parts(graph, Asset())
        graph.size_object = None
        fields.write(graph, "size", to=None)
        root = tree.add(graph, body.name if body else unique("body", [obj.name for obj in solids]), "", BASE.name)
        root.box_object, root_name = body, root.name
        others = [obj for obj in solids if obj != body]
        fronts = [obj for obj in others if label_for(suggested_label(obj.name)).role in FRONTS]
        for obj in others:
            label, parent = suggested_label(obj.name), _selected_ancestor(obj, solids)
            if parent is None and label_for(label).role is Role.GRIP and fronts:
                parent = _nearest(fronts, points_of(obj).mean(0))
            tree.add(graph, obj.name, parent.name if parent else root_name, label).box_object = obj
        for arrow in filter(_is_arrow, chosen):
            owner = _selected_ancestor(arrow, others) or next(
                (child for child in arrow.children if child in others), None
            )
            owner = owner or _nearest(fronts or others, np.array(arrow.matrix_world.translation))
            graph.parts[owner.name].axis_object = arrow
        tree.arrange(graph)


class CAGE_OT_save_request(Action, bpy.types.Operator, ExportHelper):
    """Save all that the panels ask for as a JSON request"""

    bl_idname, bl_label, bl_options = "cage.save_request", "Save Request", set[str]()
    filename_ext = ".json"
    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})

    def run(self, context: Any) -> None:
        from cage.asset.schema import dumps
        from cage.files import atomic

        from .pins import scene_request

        with atomic(Path(bpy.path.abspath(self.filepath))) as draft:
            draft.write_text(dumps(scene_request(context)[0]))


CLASSES = (CAGE_OT_from_selection, CAGE_OT_save_request)
