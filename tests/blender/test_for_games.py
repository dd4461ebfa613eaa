"""Polygons, UV maps, materials, clips and names, in the scene and in what Blender's exporters write."""

import json
import shutil
from pathlib import Path

import bpy
import numpy as np
import pytest
from scenes import block, select, slot, world_box

from cage.asset.mesh import NORMAL_MAP, ROUGHNESS_MAP
from cage.formats.glb import unpacked
from cage.meshes.materials import material
from cage_blender.common import status
from cage_blender.motion import keys
from cage_blender.rig import armature, find, layers, lightmaps, materials
from judges import ERROR, assert_no_overlap, khronos, signed_areas

GLAZED = {
    "category": "StorageFurniture",
    "style": "glazed",
    "fronts": "drawer / door",
    "materials": {"body": "oak", "front": "oak", "handle": "steel"},
}


@pytest.fixture
def glazed(make):
    bpy.context.scene.frame_end = 20
    return make(GLAZED)


def on_map(data, name):
    return layers.get(data.uv_layers[name].uv, "vector", 2).astype(float)[lightmaps.triangles(data)[0]]


def exported(path, **options):
    bpy.ops.cage.export(filepath=str(path), **options)
    return unpacked(path.read_bytes())[0] if path.suffix == ".glb" else json.loads(path.read_bytes())


def state():
    """What an export must leave as it was."""
    names = [block.keys() for block in (bpy.data.meshes, bpy.data.materials, bpy.data.images, bpy.data.actions)]
    objects = {
        obj.name: (layers.digest(obj.data), obj.data.materials[:], obj.get("joint"), world_box(obj).tolist())
        for obj in bpy.data.objects
        if obj.type == "MESH"
    }
    drivers = [len(obj.animation_data.drivers) if obj.animation_data else 0 for obj in bpy.data.objects]
    return names, objects, drivers, [*map(materials.look, bpy.data.materials)], bpy.context.scene.frame_end


@pytest.mark.parametrize("preset", ["Oven", "Washing Machine"])
def test_flat_faces_are_polygons_with_uv_area(make, preset):
    areas = np.zeros(2)
    for obj in find.parts(make(preset)).values():
        data = obj.data
        assert not data.validate()
        is_triangle = layers.get(data.polygons, "loop_total", 1, np.int32)[:, 0] == 3
        areas += np.bincount(is_triangle, layers.get(data.polygons, "area", 1)[:, 0], 2)
        assert np.bincount(lightmaps.triangles(data)[2], np.abs(signed_areas(on_map(data, "UVMap")))).all()
    assert areas[0] > 0.85 * areas.sum()


def test_detail_changes_the_meshes_alone_and_outlives_a_preset_and_a_style(make):
    root, furniture = make(), bpy.context.scene.cage.furniture
    find.parts(root)["door_1_handle"].location.z -= 0.05
    bpy.ops.cage.generate()
    boxes, counts = [part.box for part in find.asset_of(root).parts], []
    for furniture.detail in ("high", "medium", "low"):
        bpy.ops.cage.generate()
        counts.append(sum(len(obj.data.loop_triangles) for obj in find.parts(root).values()))
        assert [part.box for part in find.asset_of(root).parts] == boxes
    assert counts[0] > counts[1] > counts[2]
    bpy.ops.cage.restyle(style="classic")
    assert find.asset_of(root).detail == find.asset_of(make("Oven")).detail == furniture.detail == "low"


@pytest.mark.parametrize("finish", ["oak", "steel", "cane", "clear", "smoked", "sage"])
def test_a_finish_comes_back_from_blender_as_it_went(preferences, finish):
    given = material("front", finish)
    found = materials.from_blender(made := materials.to_blender(given))
    assert (found.maps, found.glass, found.cutout) == (given.maps, given.glass, given.cutout)
    assert (*found.base_colour, found.roughness, found.metallic) == pytest.approx(
        (*given.base_colour, given.roughness, given.metallic), abs=1e-3
    )
    spaces = [node.image.colorspace_settings.is_data for node in made.node_tree.nodes if node.type == "TEX_IMAGE"]
    assert spaces == [kind in (ROUGHNESS_MAP, NORMAL_MAP) for kind, _ in given.maps]


def test_a_stronger_normal_map_is_a_hand_edit(glazed):
    oak = slot(glazed, "body").material
    next(node for node in oak.node_tree.nodes if node.type == "NORMAL_MAP").inputs["Strength"].default_value = 3
    bpy.context.scene.cage.finishes.body = "walnut"
    bpy.ops.cage.generate()
    assert slot(glazed, "body").material == oak


def test_a_stored_rig_keeps_its_finishes_on_new_parts(preferences, tmp_path):
    bpy.ops.wm.open_mainfile(filepath=shutil.copy(Path(__file__).parents[1] / "stored/rig_2.blend", tmp_path))
    root = bpy.context.scene.cage.target
    before = {each.name for obj in find.parts(root).values() for each in obj.data.materials}
    bpy.ops.cage.quick_counts(doors=2, drawers=4)
    bpy.ops.cage.generate()
    now = {each.name for obj in find.parts(root).values() for each in obj.data.materials}
    assert now & before and not {find.stem(name) for name in now - before} & before


def test_lightmap_uvs_stay_through_a_new_design_and_are_no_hand_edit(glazed):
    glazed.cage.lightmap = glazed.cage.armature = True
    bpy.ops.cage.restyle(style="classic")
    assert "edited" not in status.message
    for obj in (*find.parts(glazed).values(), armature.of_type(glazed, "MESH")):
        assert obj.data.uv_layers.keys() == ["UVMap", "LightmapUV"] and obj.data.uv_layers[0].active_render
        assert_no_overlap(on_map(obj.data, "LightmapUV"), least_used=0.1)
        assert not layers.changed(obj.data, len(obj.vertex_groups))
    glazed.cage.lightmap = False
    assert {len(obj.data.uv_layers) for obj in find.members(glazed) if obj.type == "MESH"} == {1}


@pytest.mark.parametrize("name, bones", [("a.glb", False), ("a.gltf", True)])
def test_gltf_has_clips_maps_glass_and_a_lightmap_and_passes_the_validator(glazed, tmp_path, name, bones):
    glazed.cage.armature = bones
    bpy.ops.cage.animate(order="SEQUENCE")
    before, document = state(), exported(tmp_path / name)
    assert state() == before and khronos(tmp_path / name, down_to=ERROR) == set()
    moving = [part.name for part in find.asset_of(glazed).parts if part.joint.type != "fixed"]
    clips = {
        clip["name"]: {document["nodes"][channel["target"]["node"]]["name"] for channel in clip["channels"]}
        for clip in document["animations"]
    }
    assert clips.pop("open") >= set(moving) and clips == {f"open_{part}": {part} for part in moving}
    assert all("TEXCOORD_1" in each["attributes"] for mesh in document["meshes"] for each in mesh["primitives"])
    looks = {entry["name"]: entry for entry in document["materials"]}
    assert (
        "KHR_materials_transmission" in looks["glass_clear"]["extensions"] and "alphaMode" not in looks["glass_clear"]
    )
    pbr = looks["body_oak"]["pbrMetallicRoughness"]
    assert NORMAL_MAP in looks["body_oak"] and ROUGHNESS_MAP in pbr
    assert pbr["roughnessFactor"] == pytest.approx(material("body", "oak").roughness)


@pytest.mark.parametrize("suffix", ["glb", "fbx"])
def test_a_drawers_clip_opens_it_from_closed_and_a_second_asset_keeps_its_names(glazed, tmp_path, suffix):
    bpy.ops.cage.generate(new=True)
    second = bpy.context.scene.cage.target
    asset, before = find.asset_of(second), state()
    drawer = next(part for part in asset.parts if part.label == "drawer")
    bpy.ops.cage.export(filepath=(path := str(tmp_path / f"a.{suffix}")))
    assert state() == before and find.parts(second)[drawer.name].name == f"{drawer.name}.001"
    bpy.ops.wm.read_homefile(use_empty=True)
    (bpy.ops.import_scene.gltf if suffix == "glb" else bpy.ops.import_scene.fbx)(filepath=path)
    assert set(bpy.data.objects.keys()) == {find.name_for(asset), *(part.name for part in asset.parts[1:])}
    obj = bpy.data.objects[drawer.name]
    (action,) = (
        each
        for each in bpy.data.actions
        if f"open_{drawer.name}" in each.name and (suffix == "glb" or each.name.startswith(f"{drawer.name}|"))
    )
    obj.animation_data.action, obj.animation_data.action_slot = action, action.slots[0]
    fronts = []
    for frame in action.frame_range:
        bpy.context.scene.frame_set(round(frame))
        fronts.append(world_box(obj)[0, 1])
    assert fronts == pytest.approx([drawer.box.min[1], drawer.box.min[1] - abs(sum(drawer.joint.range))], abs=2e-3)
    assert action.frame_range[0] < 3


def test_one_material_beside_the_glass(glazed, tmp_path):
    before, document = state(), exported(tmp_path / "a.glb", atlas=True, lightmap=False)
    assert state() == before and {entry["name"] for entry in document["materials"]} == {"a_atlas", "glass_clear"}
    assert max(len(mesh["primitives"]) for mesh in document["meshes"]) == 2
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "a.glb"))
    places = [
        on_map(data, "UVMap")[layers.face_slots(data)[lightmaps.triangles(data)[2]] == data.materials.find("a_atlas")]
        for data in bpy.data.meshes
    ]
    assert_no_overlap(np.concatenate(places))


def test_a_doubled_face_that_the_exporter_drops_stays_in_the_scene(glazed, tmp_path):
    doubled = block("prop", (0, 0, 1), (1, 1, 2), glazed).data
    doubled.polygons[0].vertices = doubled.polygons[1].vertices[:]
    doubled.update(calc_edges=True)
    before = state()
    exported(tmp_path / "a.glb", lightmap=False)
    assert state() == before


def test_usd_from_blender_has_the_maps_and_glass_that_is_not_opaque(glazed, tmp_path):
    bpy.utils.expose_bundled_modules()
    from pxr import Usd, UsdShade

    before = state()
    bpy.ops.cage.export(filepath=str(tmp_path / "a.usdc"))
    stage = Usd.Stage.Open(str(tmp_path / "a.usdc"))
    surfaces = {
        prim.GetName(): UsdShade.Material(prim).ComputeSurfaceSource()[0]
        for prim in stage.Traverse()
        if prim.IsA(UsdShade.Material)
    }
    assert surfaces["glass_clear"].GetInput("opacity").Get() < 0.2
    assert all(surfaces["body_oak"].GetInput(name).HasConnectedSource() for name in ("roughness", "normal"))
    image = surfaces["body_oak"].GetInput("roughness").GetConnectedSource()[0]
    assert image.GetInput("scale").Get()[1] == pytest.approx(material("body", "oak").roughness) and state() == before


def test_animate_and_export_act_on_all_selected_rigs(make, tmp_path):
    roots, scene = [make()], bpy.context.scene
    for _ in range(2):
        bpy.ops.cage.generate(new=True)
        roots.append(scene.cage.target)
    select(roots[0], find.parts(roots[1])["door_1"])
    bpy.ops.cage.animate(start=40, length=20)
    assert [keys.is_animated(root) for root in roots] == [True, True, False]
    for frame, amount in ((40, 0), (50, 1), (60, 0)):
        scene.frame_set(frame)
        assert [root["open"] for root in roots] == [amount, amount, 0]
    scene.frame_end = 10
    for ending in (".glb", ".tree.json"):
        bpy.ops.cage.export(filepath=str(tmp_path / f"out/set{ending}"))
        wanted = {f"set_{root.name.replace('.', '_')}{ending}" for root in roots[:2]}
        assert {file.name for file in tmp_path.glob(f"out/*{ending}")} == wanted
