from dataclasses import replace

import numpy as np
import pytest

import simulation
from cage import CageError, from_json
from cage.asset import boxes
from cage.asset.layout import to_layout
from cage.asset.mesh import extent_of, triangles_of
from cage.asset.types import DETAILS
from cage.catalog.carcass import Carcass
from cage.catalog.kinds import structure_of
from cage.catalog.styles import STYLES

CABINET = {"kind": "cabinet", "fronts": "drawer drawer / door:left door:right", "size": [0.9, 0.45, 0.9]}


def count(built):
    return sum(len(triangles_of(shape.meshes)) for shape in built.shapes.values())


def colliders(built):
    return [(c.box.tolist(), c.density, c.axis) for shape in built.shapes.values() for c in shape.colliders]


def test_detail_changes_the_triangles_and_nothing_else(generator):
    layout = generator.layout(from_json(CABINET | {"style": "classic", "detail": "Low"}))
    assert layout.detail == "low"
    low, medium, high = (generator.dress(replace(layout, detail=detail)) for detail in DETAILS)
    assert count(low) < 1500
    assert count(low) < count(medium) == count(generator.dress(replace(layout, detail=None))) < count(high)
    assert colliders(low) == colliders(medium) == colliders(high)
    assert max(simulation.worst_penetration(built)[0] for built in (low, high)) < 1e-3


def test_an_unknown_detail_is_refused():
    with pytest.raises(CageError, match="detail"):
        from_json(CABINET | {"detail": "ultra"})


def make(generator, seed=0, **fields):
    return generator.generate(from_json(fields), seed)


def of_slot(built, part, slot):
    return triangles_of(mesh for mesh in built.shapes[part.name].meshes if mesh.material.slot == slot)


def labelled(built, *labels):
    return [part for part in built.asset.parts if part.label in labels]


def assert_sound(built):
    assert simulation.worst_penetration(built, 6)[0] < 1e-3
    body, box = extent_of(built.shapes[built.asset.root.name].meshes), built.asset.root.box
    assert (body[0] > np.array(box.min) - 1e-5).all() and (body[1] < np.array(box.max) + 1e-5).all()


@pytest.mark.parametrize("style", STYLES)
def test_a_cabinet_of_low_detail_is_light_in_every_style(generator, style):
    made = {"support": "legs", "handle": "bar"}
    assert count(make(generator, **CABINET, style=style, detail="low", construction=made)) < 1500


@pytest.mark.parametrize("mounting", ["inset", "overlay"])
@pytest.mark.parametrize("fronts", ["door:left door:right", "door:top", "door:bottom", "drawer / drawer"])
def test_a_front_and_its_carcass_each_have_their_half_of_the_hardware(generator, fronts, mounting):
    fields = {"fronts": fronts, "size": [0.8, 0.45, 0.6], "style": "modern", "construction": {"fronts": mounting}}
    built, bare = (make(generator, kind="cabinet", detail=detail, **fields) for detail in ("medium", "low"))
    fixed = of_slot(built, built.asset.root, "hardware").reshape(-1, 3)
    for part in labelled(built, "door", "drawer"):
        moving = of_slot(built, part, "hardware").reshape(-1, 3)
        assert np.linalg.norm(moving[:, None] - fixed, axis=2).min() < 0.01
        assert not len(of_slot(bare, part, "hardware"))
    assert colliders(built) == colliders(bare)
    assert_sound(built)


def test_butt_hinges_lie_on_the_axis(generator):
    built = make(generator, **CABINET, style="georgian", construction={"fronts": "inset"})
    for door in labelled(built, "door"):
        points = of_slot(built, door, "handle").reshape(-1, 3)
        assert points[:, 1].min() < door.box.min[1]
        assert points[:, 0].mean() == pytest.approx(door.joint.origin[0], abs=1e-3)
    assert_sound(built)


@pytest.mark.parametrize("mounting", ["inset", "overlay"])
def test_sliding_doors_have_tracks_along_their_opening(generator, mounting):
    fields = {"fronts": "door:sliding door:sliding", "size": [1.4, 0.45, 0.4], "construction": {"fronts": mounting}}
    built = make(generator, kind="cabinet", style="modern", **fields)
    assert np.ptp(of_slot(built, built.asset.root, "hardware")[..., 0], axis=1).max() > 1.2
    assert_sound(built)


@pytest.mark.parametrize("kind", ["refrigerator", "oven", "washing_machine", "dishwasher", "microwave", "safe"])
def test_an_appliance_in_a_wooden_style_has_no_wood_inside(generator, kind):
    for seed in range(3):
        built = make(generator, seed, kind=kind, style="modern", materials={"body": "oak", "front": "oak"})
        structure = structure_of(to_layout(built.asset))
        for _, room in Carcass(structure, structure.root).cupboards:
            for part in [built.asset.root, *labelled(built, "shelf", "tray")]:
                middles, inside = of_slot(built, part, "body").mean(1), boxes.grown(room, -0.02)
                inside[0, 1] += 0.05
                assert not ((middles > inside[0]) & (middles < inside[1])).all(1).any()
        for door in labelled(built, "door"):
            assert door.mesh == "builtin:porthole" or len(of_slot(built, door, "interior"))
        assert_sound(built)


@pytest.mark.parametrize(
    ("kind", "slot", "depth"),
    [("refrigerator", "glass", 0.06), ("safe", "hardware", 0.02), ("washing_machine", "glass", 0.01)],
)
def test_a_door_carries_its_bins_bolts_or_glass_into_the_body(generator, kind, slot, depth):
    parts = [{"name": "body", "label": "base"}, {"name": "door", "parent": "body", "label": "door"}]
    built = make(generator, kind=kind, parts=parts)
    door = built.asset.part("door")
    assert of_slot(built, door, slot)[..., 1].max() > door.box.max[1] + depth
    assert max(c.box[1, 1] for c in built.shapes["door"].colliders) <= door.box.max[1] + 1e-9
    assert_sound(built)


@pytest.mark.parametrize("style", ["modern", "shaker"])
def test_a_cutout_is_a_hole_through_its_front(generator, style):
    built = make(generator, **CABINET, style=style, construction={"handle": "cutout"})
    for handle in labelled(built, "handle"):
        assert handle.mesh == "builtin:cutout"
        middle = (np.add(handle.box.min, handle.box.max) / 2)[::2]
        meshes = [*built.shapes[handle.name].meshes, *built.shapes[handle.parent].meshes]
        arms = triangles_of(mesh for mesh in meshes if mesh.material.slot == "front")[..., ::2] - middle
        turns = arms[..., 0] * np.roll(arms[..., 1], 1, 1) - arms[..., 1] * np.roll(arms[..., 0], 1, 1)
        assert len(turns) and not ((turns > 0).all(1) | (turns < 0).all(1)).any()
    assert_sound(built)


@pytest.mark.parametrize(("style", "overhangs"), [("modern", False), ("cottage", True), ("georgian", True)])
def test_the_sides_step_back_under_a_moulded_top(generator, style, overhangs):
    built = make(generator, **CABINET, style=style, construction={"fronts": "inset"})
    solids = np.array([collider.box for collider in built.shapes[built.asset.root.name].colliders])
    side = solids[(solids[:, 0, 2] < 0.5) & (solids[:, 1, 2] > 0.5), 1, 0].max()
    assert of_slot(built, built.asset.root, "top")[..., 0].max() == pytest.approx(0.45)
    assert (side < 0.445) == overhangs
    assert_sound(built)


def test_door_bins_keep_clear_of_listed_shelves_and_their_rails(generator):
    shelves = {"name": "shelf", "parent": "body", "label": "shelf", "count": 5, "after": ["door"]}
    parts = [{"name": "body", "label": "base"}, {"name": "door", "parent": "body", "label": "door"}, shelves]
    for seed in range(4):
        assert_sound(make(generator, seed, kind="refrigerator", parts=parts))
