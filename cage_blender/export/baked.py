"""Blender's own exporters, with the settings that make them bake driven motion."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix, Vector

from cage.asset.clips import OPEN
from cage.errors import CageError

from ..common import add_object, select_only, units_per_metre
from ..motion import keys
from ..rig import armature, curves, find
from ..rig.places import Places, tail_of
from ..rig.renew import Renewal
from . import staging, timeline
from .atlas import put_on_atlas
from .gltf import cut_into_clips

_UNSCALED = 1e-4
_GLTF = (".glb", ".gltf")


def export(context: Any, root: Any, path: Path, lightmap: bool, atlas: bool) -> list[str]:
    """Bring the skin up to date and write the file. Gives what the user must be told."""
    renewal = Renewal(root)
    if find.is_local(root):
        armature.refresh(root, renewal)
    elif atlas:
        find.require_local(root)
    _export(context, root, path, lightmap, atlas)
    strips = f"{root.name} has NLA strips, so its parts get no clips of their own"
    return renewal.notes() + [strips] * timeline.has_strips(root)


def _export(context: Any, root: Any, path: Path, lightmap: bool, atlas: bool) -> None:
    """A rig without keys is exported with an open-and-close, and left as it was."""
    selected, active, frame = (
        list(context.selected_objects),
        context.view_layer.objects.active,
        context.scene.frame_current,
    )
    controls = [(obj, key, obj[key]) for obj, key in find.controls(root)]
    still, actions = not keys.is_animated(root), set(bpy.data.actions)
    try:
        if still:
            keys.animate(root, context.scene.frame_start, context.scene.frame_end, False, "SINE")
        context.scene.frame_set(context.scene.frame_start)
        path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as restore:
            if path.suffix.lower() != ".fbx":
                _scale_to_metres(context, root, restore)
            exported = _on_bones(root, restore) if armature.of_type(root, "ARMATURE") else find.members(root)
            if find.is_local(root):
                staging.name_parts(root, restore)
            copies = staging.copy_meshes(exported, restore)
            if atlas:
                put_on_atlas(copies, f"{path.stem}_atlas", restore)
            if lightmap:
                staging.add_lightmaps(copies)
            select_only(context, exported)
            _write(context.scene, root, exported, path, restore)
    except (
        AttributeError,
        RuntimeError,
    ) as error:  # an exporter that is disabled or not built in, or its own complaint
        raise CageError(f"Blender could not write {path.name}: {str(error).strip().splitlines()[-1]}") from None
    finally:
        if still:
            keys.clear(root)
            if not curves.of(root):
                bpy.data.batch_remove(set(bpy.data.actions) - actions)
        for obj, key, value in controls:
            obj[key] = value
            obj.update_tag()
        select_only(context, selected)
        context.view_layer.objects.active = active
        context.scene.frame_set(frame)


def _reparent(obj: Any, restore: ExitStack, parent: Any, inverse: Matrix, bone: str = "") -> None:
    """Until `restore` closes. Setting the parent resets the inverse, so that is set last."""
    wanted = {"parent": parent, "parent_type": "BONE" if bone else "OBJECT", "parent_bone": bone}
    restore.callback(setattr, obj, "matrix_parent_inverse", obj.matrix_parent_inverse.copy())
    for name in reversed(wanted):
        restore.callback(setattr, obj, name, getattr(obj, name))
    for name, value in (wanted | {"matrix_parent_inverse": inverse}).items():
        setattr(obj, name, value)


def _on_bones(root: Any, restore: ExitStack) -> list[Any]:
    """The armature, its skin and the user's own objects, which meanwhile hang from bones instead of parts."""
    rig, places = armature.of_type(root, "ARMATURE"), Places(root)
    bones = armature.bone_names(root, rig)
    replaced = {obj: name for name, obj in (*find.parts(root).items(), *places.movers.items())}
    exported = [obj for obj in find.members(root) if obj not in replaced]
    for obj in exported:
        if find.ARMATURE not in obj and replaced.get(obj.parent) in bones:
            bone = rig.data.bones[bones[replaced[obj.parent]]]
            inverse = (
                (places.closed(rig) @ tail_of(bone)).inverted() @ places.closed(obj.parent) @ obj.matrix_parent_inverse
            )
            _reparent(obj, restore, rig, inverse, bone.name)
    bpy.context.view_layer.update()
    if (rig.matrix_world.to_scale() - Vector((1, 1, 1))).length < _UNSCALED:
        return exported
    # glTF cannot mirror a skeleton itself, and Blender's importer misplaces what hangs from a scaled one.
    holder = add_object(f"{root.name} scale", None, root.users_collection)
    restore.callback(bpy.data.objects.remove, holder)
    holder.parent, holder.matrix_parent_inverse = root, places.closed(root).inverted() @ places.closed(rig)
    _reparent(rig, restore, holder, rig.matrix_basis.inverted_safe())
    return [holder, *exported]


def _scale_to_metres(context: Any, root: Any, restore: ExitStack) -> None:
    """Of Blender's exporters only FBX's always heeds the scene's unit, so the others are shown a scene in metres."""
    if (unit := units_per_metre(context.scene)) != 1:
        staging.assign(context.scene.unit_settings, "scale_length", 1, restore)
        holder = add_object("metres", None, [context.scene.collection])
        holder.scale = (1 / unit,) * 3
        restore.callback(bpy.data.objects.remove, holder)
        while root.parent:
            root = root.parent
        _reparent(root, restore, holder, Matrix())


def _write(scene: Any, root: Any, exported: list[Any], path: Path, restore: ExitStack) -> None:
    """USD has no clips, and gets the rig's own motion alone."""
    suffix = path.suffix.lower()
    has_clips = suffix in (*_GLTF, ".fbx") and not timeline.has_strips(root)
    spans = timeline.lay_out(scene, root, restore) if has_clips else {OPEN: (scene.frame_start, scene.frame_end)}
    if suffix in _GLTF:
        staging.assign(scene, "frame_end", max(last for _, last in spans.values()), restore)
        bpy.ops.export_scene.gltf(
            filepath=str(path),
            use_selection=True,
            export_apply=True,
            export_format="GLB" if suffix == ".glb" else "GLTF_SEPARATE",
            export_animation_mode="SCENE",
            export_anim_scene_split_object=False,
        )
        cut_into_clips(path, spans, scene.render.fps / scene.render.fps_base)
        return
    staging.glass_as_alpha(exported, restore)
    if suffix == ".fbx":
        if has_clips:
            timeline.mark(exported[0], spans, restore)
        bpy.ops.export_scene.fbx(
            filepath=str(path), use_selection=True, add_leaf_bones=False, path_mode="COPY", embed_textures=True,
            bake_anim_use_all_actions=False, bake_anim_use_nla_strips=has_clips, bake_anim_simplify_factor=0.0,
        )  # fmt: skip
    else:
        staging.roughness_for_usd(exported, restore)
        bpy.ops.wm.usd_export(
            filepath=str(path), selected_objects_only=True, export_animation=True, export_custom_properties=False
        )
