"""Blender's own exporters, with the settings that make them bake driven motion."""

from pathlib import Path
from typing import Any

import bpy

from cage.errors import CageError

from ..common import select_only
from ..motion import keys
from ..rig import armature, find


def export(context: Any, root: Any, path: Path) -> None:
    """A rig without keys is exported with an open-and-close, and left as it was."""
    selected, active, frame = (
        list(context.selected_objects),
        context.view_layer.objects.active,
        context.scene.frame_current,
    )
    controls = [
        (obj, key, obj[key]) for obj in find.movers(root).values() for key in (find.OPEN, find.JOINT) if key in obj
    ]
    still = not keys.is_animated(root)
    try:
        if still:
            keys.animate(root, context.scene.frame_start, context.scene.frame_end, False, "SINE")
        context.scene.frame_set(context.scene.frame_start)
        select_only(context, armature.objects(root) or find.members(root))
        path.parent.mkdir(parents=True, exist_ok=True)
        _write(str(path), path.suffix.lower())
    except (
        AttributeError,
        RuntimeError,
    ) as error:  # an exporter that is disabled or not built in, or its own complaint
        raise CageError(f"Blender could not write {path.name}: {str(error).strip().splitlines()[-1]}") from None
    finally:
        if still:
            keys.clear(root)
            for obj, key, value in controls:
                obj[key] = value
        select_only(context, selected)
        context.view_layer.objects.active = active
        context.scene.frame_set(frame)


def _write(path: str, suffix: str) -> None:
    if suffix in (".glb", ".gltf"):
        bpy.ops.export_scene.gltf(
            filepath=path,
            use_selection=True,
            export_apply=True,
            export_format="GLB" if suffix == ".glb" else "GLTF_SEPARATE",
            export_animation_mode="SCENE",
            export_anim_scene_split_object=False,
        )
    elif suffix == ".fbx":
        bpy.ops.export_scene.fbx(
            filepath=path, use_selection=True, add_leaf_bones=False, path_mode="COPY", embed_textures=True,
            bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0.0,
        )  # fmt: skip
    else:
        bpy.ops.wm.usd_export(
            filepath=path, selected_objects_only=True, export_animation=True, export_custom_properties=False
        )
