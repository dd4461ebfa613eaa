"""Materials, UV maps, polygons and clips, as game engines get them."""

import io
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from PIL import Image
from pxr import Usd, UsdGeom, UsdShade

from cage import Asset, Part, read_built, save
from cage.asset.mesh import COLOUR_MAP, NORMAL_MAP, ROUGHNESS_MAP, Material, Mesh, area_vectors, areas
from cage.asset.ngons import polygons_of
from cage.asset.pixels import normal_pixels
from cage.asset.unwrap import unwrapped
from cage.asset.uv import tangents, with_uv_area
from cage.formats import images
from cage.formats.atlas import baked
from cage.formats.glb import packed, unpacked
from cage.meshes.materials import material
from judges import assert_no_overlap, khronos, signed_areas
from requests_for_tests import ALL_JOINTS, graph

FINISHES = {"body": "oak", "front": "cane", "top": "marble", "handle": "steel", "glass": "clear"}
SQUARE = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])


@pytest.fixture(scope="module")
def cabinet(generator):
    parts = Part("body"), Part("door", "body", "door", mesh="builtin:glazed"), Part("drawer", "body", "drawer")
    knob = Part("knob", "door", "handle", mesh="builtin:knob")
    return generator.generate(Asset("StorageFurniture", parts=(*parts, knob), materials=FINISHES))


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), float)


def column(file, number):
    document, binary = unpacked(file.read_bytes())
    entry = document["accessors"][number]
    view, kind = document["bufferViews"][entry["bufferView"]], {5123: "<u2", 5125: "<u4", 5126: "<f4"}
    data = binary[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]
    return np.frombuffer(data, kind[entry["componentType"]]).reshape(entry["count"], -1).astype(float)


def uv_maps(file, name):
    """The triangles of each part on one of a GLB's maps."""
    for mesh in unpacked(file.read_bytes())[0]["meshes"]:
        pairs = [(column(file, p["attributes"][name]), column(file, p["indices"])) for p in mesh["primitives"]]
        yield np.concatenate([uv[faces.astype(int).reshape(-1, 3)] for uv, faces in pairs])


def sheet(uv, look):
    return Mesh(np.pad(SQUARE, ((0, 0), (0, 1))), np.array([[0, 1, 2], [0, 2, 3]]), np.eye(3)[[2] * 4], uv, look)


def test_the_khronos_validator_passes_ours_and_fails_a_broken_file(generator, cabinet, tmp_path):
    others = ALL_JOINTS, graph("WashingMachine", door=1, knob=1), graph("Dishwasher", door=1, shelf=2), graph("Table")
    for number, built in enumerate([cabinet, *map(generator.generate, others)]):
        save(built, tmp_path / str(number), "glb", lightmap=number < 2)
    assert khronos(*tmp_path.glob("*/asset.glb")) == set()
    document, binary = unpacked((tmp_path / "0/asset.glb").read_bytes())
    document["accessors"][0]["max"][0] -= 0.1
    (tmp_path / "broken.glb").write_bytes(packed(document, binary))
    assert "ACCESSOR_MAX_MISMATCH" in khronos(tmp_path / "broken.glb")


@pytest.mark.parametrize("finish", ["walnut", "marble", "granite", "steel"])
def test_maps_tile_without_a_seam_and_do_not_repeat_within_their_metre(finish):
    maps = dict(material("body", finish).maps)
    assert maps.keys() >= {ROUGHNESS_MAP, NORMAL_MAP}
    for kind, data in maps.items():
        field = pixels(data)[..., 1]
        assert field.std() > 0.5, kind
        for rows in (field, field.T):
            assert np.abs(rows[0] - rows[-1]).mean() < 1.5 * np.abs(np.diff(rows, axis=0)).mean(1).max()
        likeness = np.fft.irfft2(np.abs(np.fft.rfft2(field - field.mean())) ** 2)
        far = [np.abs(np.fft.fftfreq(count)) > 0.3 for count in likeness.shape]
        assert likeness[far[0]].max() < 0.5 * likeness[0, 0] and likeness[:, far[1]].max() < 0.6 * likeness[0, 0], kind


def test_glass_holes_and_maps_are_carried_through_gltf_and_usd(cabinet, tmp_path):
    save(cabinet, tmp_path, "json,glb,usd")
    entries = {entry["name"]: entry for entry in unpacked((tmp_path / "asset.glb").read_bytes())[0]["materials"]}
    glass = entries["glass_clear"]
    assert glass["extensions"]["KHR_materials_transmission"] == {"transmissionFactor": 1} and "alphaMode" not in glass
    assert min(glass["pbrMetallicRoughness"]["baseColorFactor"]) > 0.9 and entries["front_cane"]["alphaMode"] == "MASK"
    read = {
        mesh.material.name: mesh.material for shape in read_built(tmp_path).shapes.values() for mesh in shape.meshes
    }
    assert read["glass_clear"].glass and read["front_cane"].cutout
    assert read["glass_clear"].base_colour == pytest.approx(material("glass", "clear").base_colour, abs=0.01)
    assert dict(read["body_oak"].maps).keys() == {COLOUR_MAP, ROUGHNESS_MAP, NORMAL_MAP}
    stage = Usd.Stage.Open(str(tmp_path / "asset.usda"))
    for name, fed, kind in (
        ("body_oak", "diffuseColor", COLOUR_MAP),
        ("body_oak", "normal", NORMAL_MAP),
        ("handle_steel", "roughness", ROUGHNESS_MAP),
        ("front_cane", "opacity", COLOUR_MAP),
    ):
        image = UsdShade.Shader.Get(stage, f"/Asset/Looks/{name}/Surface").GetInput(fed).GetConnectedSource()[0]
        stored = (tmp_path / image.GetInput("file").Get().path).read_bytes()
        assert stored == dict(material(*name.split("_")).maps)[kind]


def test_every_face_has_uv_area_and_a_place_of_its_own_on_the_lightmap(cabinet, tmp_path):
    save(cabinet, tmp_path, "glb,usd", lightmap=True)
    for name in ("TEXCOORD_0", "TEXCOORD_1"):
        assert all(signed_areas(uv).all() for uv in uv_maps(tmp_path / "asset.glb", name))
    for uv in uv_maps(tmp_path / "asset.glb", "TEXCOORD_1"):
        assert_no_overlap(uv)
    stage = Usd.Stage.Open(str(tmp_path / "asset.usda"))
    mesh = UsdGeom.Mesh.Get(stage, "/Asset/door/visual_0")
    assert len(UsdGeom.PrimvarsAPI(mesh).GetPrimvar("st1").Get()) == len(mesh.GetPointsAttr().Get())


def test_a_face_on_one_spot_of_a_texture_keeps_that_colour_and_a_plain_one_gets_metres():
    spot = np.full((4, 2), 0.3)
    textured = with_uv_area(sheet(spot, Material("m", maps=material("body", "oak").maps)))
    assert signed_areas(textured.uv[textured.faces]).all() and np.abs(textured.uv - 0.3).max() < 1e-3
    plain = with_uv_area(sheet(spot, material("body", "oak")))
    assert np.abs(signed_areas(plain.uv[plain.faces])).sum() == pytest.approx(1)


def test_a_ramp_that_winds_over_itself_is_unwrapped_without_overlap():
    turn = np.linspace(0, 5 * np.pi, 60)
    points = np.stack([np.stack([r * np.cos(turn), r * np.sin(turn), turn / 50], 1) for r in (1, 2)], 1).reshape(-1, 3)
    faces = (2 * np.arange(59)[:, None, None] + [[0, 1, 3], [0, 3, 2]]).reshape(-1, 3)
    assert_no_overlap(unwrapped(points[faces]))
    with pytest.raises(AssertionError):
        assert_no_overlap(points[faces][..., :2] / 4 + 0.5)


@pytest.mark.parametrize("uv, tangent", [(SQUARE, [1, 0, 0, 1]), (SQUARE[:, ::-1], [0, 1, 0, -1])])
def test_tangents_follow_u_and_tell_a_mirrored_map(uv, tangent):
    assert tangents(sheet(uv, Material("m"))) == pytest.approx(np.tile(tangent, (4, 1)))


def test_an_atlas_keeps_colours_and_turns_normals_with_their_island():
    halves = np.repeat([[[255, 0, 0], [0, 0, 255]]], 16, 1).astype(np.uint8)
    leaning = normal_pixels(np.tile([0.6, 0, 0.8], (8, 8, 1)))
    maps = (COLOUR_MAP, images.encoded(halves)), (NORMAL_MAP, images.encoded(leaning))
    meshes = [sheet(SQUARE, Material("a", (1.0,) * 4, maps=maps)), sheet(SQUARE, Material("b", (0, 0.2159, 0, 1), 1.0))]
    quarter_turn = SQUARE[[1, 2, 3, 0]]  # the old u runs up the atlas
    places = np.concatenate([(quarter_turn * [0.5, 1] + [left, 0])[meshes[0].faces] for left in (0, 0.5)])
    found = {kind: pixels(data) for kind, data in baked(meshes, places, "atlas", 64).maps}
    top_left, bottom_left, right = (12, 12), (52, 12), (32, 52)
    colours = [found[COLOUR_MAP][place] for place in (bottom_left, top_left, right)]
    assert np.array(colours) == pytest.approx(np.array([[255, 0, 0], [0, 0, 255], [0, 128, 0]]), abs=6)
    assert found[NORMAL_MAP][top_left] / 127.5 - 1 == pytest.approx([0, 0.6, 0.8], abs=0.03)
    assert found[ROUGHNESS_MAP][right][1:] == pytest.approx([128, 255], abs=4)


def test_the_command_line_makes_one_material_beside_the_glass_and_does_not_mix_runs(cli, write, tmp_path):
    request = {"category": "StorageFurniture", "style": "glazed", "fronts": "door", "materials": {"body": "oak"}}
    command = "generate", write(request), "--out", tmp_path / "out"
    assert cli(*command, "--atlas", "--lightmap")[0] == 0
    (file,) = tmp_path.glob("out/*/*/asset.glb")
    document = unpacked(file.read_bytes())[0]
    assert {entry["name"] for entry in document["materials"]} == {"atlas", "glass_clear"} and khronos(file) == set()
    assert all(uv.size for uv in uv_maps(file, "TEXCOORD_1"))
    assert "another format" in cli(*command)[1]


def test_each_part_has_a_clip_in_which_its_door_opens_first(generator, tmp_path):
    request = graph("Dishwasher", door=1, shelf=2)
    built = generator.generate(replace(request, materials={"body": "white"}))
    save(built, tmp_path, "glb")
    document, clips = unpacked((tmp_path / "asset.glb").read_bytes())[0], {}
    for clip in document["animations"]:
        starts = (document["accessors"][clip["samplers"][c["sampler"]]["input"]]["min"][0] for c in clip["channels"])
        names = (document["nodes"][channel["target"]["node"]]["name"] for channel in clip["channels"])
        clips[clip["name"]] = dict(zip(names, starts, strict=True))
    assert clips == {
        "open": {"door0": 0, "shelf0": 1.5, "shelf1": 1.5},
        "open_door0": {"door0": 0},
        "open_shelf0": {"door0": 0, "shelf0": 1.5},
        "open_shelf1": {"door0": 0, "shelf1": 1.5},
    }


@pytest.mark.parametrize(
    "solid, sizes",
    [
        (trimesh.creation.box().subdivide(), {8: 6}),
        (trimesh.creation.cylinder(1, 1, 12), {4: 12, 12: 2}),
        (trimesh.creation.annulus(1, 2, 1, 12), {4: 48}),
        (trimesh.creation.icosahedron(), {3: 20}),
    ],
)
def test_flat_faces_become_polygons_that_cover_the_same_surface(solid, sizes):
    flat = trimesh.graph.smooth_shade(solid, angle=0.01, facet_minarea=None)
    vertices, faces = np.array(flat.vertices), np.array(flat.faces)
    made = polygons_of(vertices, faces, flat.vertex_normals, np.ones(len(faces), bool))
    outlines = np.split(vertices[made.vertices][made.corners], made.starts[1:])
    assert dict(zip(*np.unique([len(outline) for outline in outlines], return_counts=True), strict=True)) == sizes
    spans = np.array([np.cross(outline, np.roll(outline, -1, 0)).sum(0) / 2 for outline in outlines])
    assert np.linalg.norm(spans, axis=1).sum() == pytest.approx(areas(vertices[faces]).sum())
    assert sum(span @ outline[0] for span, outline in zip(spans, outlines, strict=True)) == pytest.approx(
        (area_vectors(vertices[faces]) * vertices[faces[:, 0]]).sum()
    )
