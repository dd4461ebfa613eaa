"""Retrieved assets are whole, as judged by benchmarks/whole.py, whatever the library's objects lack."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import simulation
from benchmarks.whole import Scene, judge
from cage import Asset, Generator, from_json, save
from cage.asset import boxes
from cage.asset.faces import TOP
from cage.asset.mesh import Built, Material, Shape, extent_of, merged, triangles_of
from cage.meshes import solids
from cage.meshes.retrieval import relief, reshape
from cage.meshes.retrieval.palette import without_stretched_logos

CUPBOARD = {"kind": "cabinet", "size": [0.8, 0.45, 0.9], "fronts": "drawer / door door", "style": "modern"}
RED, BLUE = "#aa2222", "#2222aa"


def cupboard(colour=None, **fields):
    materials = {"materials": dict.fromkeys(("body", "front", "top"), colour)} if colour else {}
    return from_json(CUPBOARD | {"construction": {"support": "plinth", "fronts": "overlay"}} | materials | fields)


def library_of(folder, *objects):
    for number, built in enumerate(objects):
        save(built, folder / f"object_{number}")
    return Generator(library=folder)


def changed(built, name, change):
    return Built(built.asset, built.shapes | {name: Shape(merged([change(m) for m in built.shapes[name].meshes]))})


def without(built, name, hole):
    return changed(built, name, lambda mesh: reshape.cut_away(mesh, hole[None]))


def faults(generator, built):
    bare = replace(built.asset, parts=tuple(replace(part, mesh=None) for part in built.asset.parts))
    return {fault.partition(":")[0] for fault in judge(built, generator.dress(bare))[0]}


def notes(built):
    return {note.partition(":")[0] for note in built.asset.made_from.get("notes", ())}


def labelled(built, label):
    return [part for part in built.asset.parts if part.label == label]


@pytest.fixture(scope="module")
def donor(generator):
    return generator.generate(cupboard(RED))


@pytest.fixture(scope="module")
def retrieving(donor, tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("one"), donor)


def test_depths_agree_with_a_ray_caster(donor):
    scene, box = Scene(donor, list(donor.shapes)), boxes.grown(extent_of(donor.shapes["body"].meshes), 0.1)
    (x, z), (near, far) = relief.spots(box).reshape(-1, 2).T, relief.depths(scene.triangles, box).reshape(2, -1)
    for sign, found in ((1, near), (-1, far)):
        starts = np.stack([x, np.full_like(x, -sign), z], 1)
        assert sign * (scene.cast(starts, np.tile([0.0, sign, 0], (len(x), 1))) - 1) == pytest.approx(found, abs=1e-4)
    assert np.isinf(near).any() and np.isfinite(near).any()


def test_the_judge_finds_each_fault(generator, donor):
    handle, door = labelled(donor, "handle")[0].name, labelled(donor, "door")[0].name
    blue = Material("blue", (0, 0, 1, 1))
    assert not faults(generator, donor)
    assert "leaks" in faults(generator, without(donor, "body", boxes.span(-1, 1, -1, 1, 0.86, 1)))
    assert "floats" in faults(generator, changed(donor, handle, lambda m: m.transformed(np.eye(3), [0, -0.02, 0])))
    assert "colour" in faults(generator, changed(donor, door, lambda mesh: replace(mesh, material=blue)))
    assert "no plinth" in faults(generator, without(donor, "body", boxes.span(-0.37, 0.37, -1, 1, -1, 0.09)))


@pytest.mark.parametrize(
    "hole",
    [(-1, 1, -1, 1, 0.86, 1), (-0.38, 0.38, 0.2, 1, 0.13, 0.87), (-0.37, 0.37, -1, 1, -1, 0.09)],
    ids=["top", "back", "plinth"],
)
def test_a_body_gets_what_it_lacks(generator, donor, tmp_path, hole):
    built = library_of(tmp_path, without(donor, "body", boxes.span(*hole))).generate(cupboard())
    assert built.asset.root.mesh == "library:object_0#body" and notes(built) == {"mended"}
    assert not faults(generator, built) and simulation.worst_penetration(built)[0] < 1e-3


def test_a_sound_body_is_left_as_it_is(retrieving):
    built = retrieving.generate(cupboard())
    assert all(part.mesh.startswith("library:") for part in built.asset.parts) and not notes(built)


def test_a_door_that_covers_too_little_is_glazed_or_refused(generator, donor, tmp_path):
    framed = notched = donor
    for door in labelled(donor, "door"):
        box = boxes.grown(np.array([door.box.min, door.box.max]), np.array([0, 0.01, 0]))
        framed = without(framed, door.name, boxes.inset(box, 0.09))
        notched = without(notched, door.name, box + np.array([0.2, 0, 0.3]))
    glazed, refused = (
        library_of(tmp_path / n, each).generate(cupboard()) for n, each in (("a", framed), ("b", notched))
    )
    for door in labelled(glazed, "door"):
        assert door.mesh.startswith("library:") and any(
            m.material.slot == "glass" for m in glazed.shapes[door.name].meshes
        )
    assert all(door.mesh.startswith("builtin:") for door in labelled(refused, "door"))
    assert not faults(generator, glazed) and not faults(generator, refused)


def test_a_drawer_without_a_floor_gets_a_box(generator, donor, tmp_path):
    (drawer,) = labelled(donor, "drawer")
    hole = boxes.span(-0.3, 0.3, drawer.box.min[1] + 0.03, drawer.box.max[1] - 0.03, 0, 1)
    built = library_of(tmp_path, without(donor, drawer.name, hole)).generate(cupboard())
    (ours,) = labelled(built, "drawer")
    middle = boxes.grown(np.array([ours.box.min, ours.box.max]), np.array([-0.1, -0.1, 0]))
    assert ours.mesh.startswith("library:")
    assert np.isfinite(relief.sunk(triangles_of(built.shapes[ours.name].meshes), middle, TOP)).all()


def test_knobs_are_seated_on_a_sunken_fascia(generator, tmp_path):
    wanted = from_json({"kind": "oven", "size": [0.6, 0.6, 0.6], "construction": {"fronts": "overlay"}, "parts": [
        {"name": "body", "label": "base"}, {"name": "door", "parent": "body", "label": "door"},
        {"name": "knob", "parent": "body", "label": "knob", "count": 2},
    ]})  # fmt: skip
    oven = generator.generate(wanted)
    sunken = [-np.inf, oven.asset.root.box.min[1] + 0.012, -np.inf]
    oven = changed(oven, "body", lambda mesh: replace(mesh, vertices=np.maximum(mesh.vertices, sunken)))
    built = library_of(tmp_path, oven).generate(wanted)
    assert "floats" in faults(generator, oven) and built.asset.root.mesh.startswith("library:")
    assert "refitted" not in notes(built) and "floats" not in faults(generator, built)
    assert simulation.worst_penetration(built)[0] < 1e-3


def test_borrowed_parts_take_the_assets_materials(generator, tmp_path):
    doors, drawers = (
        generator.generate(cupboard(c, fronts=f)) for c, f in ((RED, "door door"), (BLUE, "drawer / drawer"))
    )
    built = library_of(tmp_path, doors, drawers).generate(cupboard())
    fronts = labelled(built, "door") + labelled(built, "drawer")
    assert {part.mesh.partition("#")[0] for part in fronts} == {"library:object_0", "library:object_1"}
    assert not faults(generator, built)


def test_an_appliance_takes_no_front_from_furniture(retrieving):
    built = retrieving.generate(Asset(kind="oven", fronts="door / drawer"))
    assert all(part.mesh.startswith("builtin:") for part in labelled(built, "door") + labelled(built, "drawer"))


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "sink_unit"},
        {"kind": "wardrobe"},
        {"kind": "bookcase"},
        {"kind": "blanket_chest"},
        {"kind": "trolley"},
        {"kind": "sideboard", "fronts": "door open door", "construction": {"support": "legs", "fronts": "inset"}},
        {"kind": "wardrobe", "fronts": "door:folding door:folding"},
        {"kind": "cabinet", "fronts": "panel / door:sliding door:sliding"},
        {"kind": "cabinet", "parts": [
            {"name": "body", "label": "base"}, {"name": "door", "parent": "body", "label": "door"},
            {"name": "inner", "parent": "body", "label": "drawer", "after": ["door"]},
        ]},
    ],
    ids=lambda fields: fields.get("fronts", fields["kind"]),
)  # fmt: skip
def test_kinds_and_arrangements_that_the_library_lacks_are_whole(generator, real_library, fields):
    retrieving = Generator(library=real_library)
    built = retrieving.generate(from_json(fields))
    assert built.asset.root.mesh.startswith("library:") and not faults(generator, built)
    assert simulation.worst_penetration(built)[0] < 1e-3
    again = retrieving.dress(built.asset)
    for name, shape in built.shapes.items():
        assert triangles_of(again.shapes[name].meshes) == pytest.approx(triangles_of(shape.meshes), abs=1e-4)


@pytest.mark.parametrize(("kind", "slot"), [("sink_unit", "trim"), ("wardrobe", "handle")])
def test_a_kind_keeps_its_fixtures(generator, retrieving, kind, slot):
    made = [each.generate(Asset(kind=kind)) for each in (retrieving, generator)]
    ours, usual = (extent_of(m for m in b.shapes[b.asset.root.name].meshes if m.material.slot == slot) for b in made)
    assert notes(made[0]) == {"refitted"} and ours == pytest.approx(usual, abs=0.01)


def test_pinned_handles_boards_and_materials_hold(retrieving):
    built = retrieving.generate(cupboard(construction={"handle": "cup", "board": 0.03}, materials={"top": "marble"}))
    assert {part.mesh for part in labelled(built, "handle")} == {"builtin:cup"} and notes(built) == {"refitted"}
    (material, _), *_ = Scene(built, ["body"]).surfaces(np.array([[0.0, 0, 2]]), np.array([[0.0, 0, -1]]))
    assert material.name == "top_marble"


@pytest.fixture
def badged():
    picture, stream = Image.new("RGB", (64, 64), "white"), io.BytesIO()
    picture.paste("black", (24, 24, 40, 40))
    picture.save(stream, "PNG")
    return Material("badged", (1, 1, 1, 1), maps=(("baseColorTexture", stream.getvalue()),))


def test_a_logo_is_dropped_rather_than_mirrored(generator, badged, tmp_path):
    left, right = (
        Asset(kind="refrigerator", size=(0.6, 0.6, 1.4), fronts=f"door:{side}") for side in ("left", "right")
    )
    fridge = changed(generator.generate(left), "door", lambda mesh: replace(mesh, material=badged))
    retrieving = library_of(tmp_path, fridge)
    for wanted, keeps in ((left, True), (right, False)):
        built = retrieving.generate(wanted)
        assert built.asset.part("door").mesh.startswith("library:")
        assert any(mesh.material.texture for mesh in built.shapes["door"].meshes) == keeps


def test_a_logo_is_dropped_rather_than_stretched(badged):
    door = solids.bevelled(boxes.span(0, 1, 0, 0.02, 0, 1)[None], np.zeros(1), badged)
    (scaled,), (stretched,) = (without_stretched_logos([door], np.ones(2), np.array(to)) for to in ((2, 2), (1, 2)))
    assert scaled.material == badged and not stretched.material.maps and stretched.material.colour == (1, 1, 1, 1)
