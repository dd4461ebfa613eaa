"""Doors and windows."""

from dataclasses import replace

import numpy as np
import pytest

import simulation
from cage import Asset, CageError, Construction, from_json, read_built, save, to_json
from cage.asset.kinematics import apply, coupled, open_values, poses
from cage.asset.layout import to_layout
from cage.asset.mesh import extent_of
from cage.catalog.kinds import KINDS
from cage.catalog.presets import PRESETS
from cage.formats.table import FORMATS
from requests_for_tests import box

NAMES = [*KINDS["door"].presets, *KINDS["window"].presets]


def labelled(asset, label):
    return [part for part in asset.parts if part.label == label]


def opened(asset, part, *moving):
    """How far the middle of a part moves when these parts open fully."""
    layout, names = to_layout(asset), [each.name for each in asset.parts]
    values = open_values(layout) * np.isin(names, [each.name for each in moving or [part]])
    index = names.index(part.name)
    return apply(poses(layout, coupled(layout, values))[index], layout.centre[[index]])[0] - layout.centre[index]


def listed(category, *parts, **fields):
    return from_json({"category": category, "parts": [{"name": "frame", "label": "base"}, *parts], **fields})


def part(name, parent="frame", **fields):
    return {"name": name, "parent": parent, "label": name.rstrip("0123456789"), **fields}


@pytest.mark.parametrize("name", NAMES)
def test_every_variant_opens_without_clipping_in_every_style(generator, name):
    for seed, style in enumerate(dict.fromkeys(KINDS[PRESETS[name].category.lower()].styles)):
        built = generator.generate(replace(PRESETS[name], style=style), seed)
        assert not built.asset.made_from["conflicts"] and not any(each.after for each in built.asset.parts)
        assert simulation.worst_penetration(built, 6)[0] < 1e-3
        assert extent_of(built.shapes["body"].meshes) == pytest.approx(to_layout(built.asset).box[0], abs=1e-4)
        for door in labelled(built.asset, "door"):
            assert np.linalg.norm(opened(built.asset, door, built.asset.leader(door)[0])) > 0.1


@pytest.mark.parametrize("name", ["Single Door", "Folding Door", "Sliding Door", "Sash Window", "Awning Window"])
def test_simulators_load_it_and_it_stays_shut(generator, tmp_path, name):
    save(built := generator.generate(PRESETS[name]), tmp_path, FORMATS)
    assert max(simulation.pose_errors(built, tmp_path).values()) < 1e-5
    assert simulation.drift_under_gravity(tmp_path) < 2e-3
    assert set(simulation.mimics(tmp_path / "asset.urdf")) == {p.name for p in built.asset.parts if p.joint.follows}
    assert read_built(tmp_path).asset.parts == built.asset.parts


def test_either_lever_of_a_door_draws_its_latch_back(generator):
    for asset in generator.layouts(Asset("Door", fronts="door"), range(6)):
        (door,), (latch,), (front, back) = (labelled(asset, label) for label in ("door", "latch", "lever"))
        assert 0.6 < door.box.max[0] - door.box.min[0] < 1.1 and 1.9 < door.box.max[2] < 2.5
        assert front.box.max[1] <= door.box.min[1] and back.box.min[1] >= door.box.max[1]
        assert 0.9 < front.joint.origin[2] < 1.1 and front.joint.origin[::2] == back.joint.origin[::2]
        leader = asset.leader(latch)[0]
        assert leader == asset.leader(front)[0] == asset.leader(back)[0]
        assert opened(asset, front, leader)[2] < -0.02 and opened(asset, back, leader)[2] < -0.02
        ends, leaf = np.array([latch.box.min[0], latch.box.max[0]]), (door.box.min[0] - 1e-5, door.box.max[0] + 1e-5)
        drawn = ends + opened(asset, latch, leader)[0]
        assert (np.clip(ends, *leaf) != ends).any() and (np.clip(drawn, *leaf) == drawn).all()


def test_fronts_are_kept(generator):
    for asset in generator.layouts(Asset("Window", fronts="door:top / door:left panel door:right"), range(4)):
        (vent, left, right), (light,) = labelled(asset, "door"), labelled(asset, "panel")
        assert left.box.max[0] < light.box.min[0] < light.box.max[0] < right.box.min[0]
        assert vent.box.min[2] > light.box.max[2] and opened(asset, vent)[2] > 0
        assert opened(asset, left)[0] < 0 < opened(asset, right)[0]


def test_sashes_lap_and_pass_each_other(generator):
    for asset in generator.layouts(Asset("Window", fronts="door:sliding / door:sliding"), range(6)):
        upper, lower = labelled(asset, "door")
        assert upper.box.min[1] > lower.box.max[1] and 0.02 < lower.box.max[2] - upper.box.min[2] < 0.06
        assert opened(asset, upper)[2] < -0.25 and opened(asset, lower)[2] > 0.25


def test_the_far_edge_of_a_folding_door_stays_on_its_track(generator):
    asset = generator.layout(Asset("Door", fronts="door:folding"))
    first, second = labelled(asset, "door")
    assert asset.leader(second) == (first, 2)
    assert opened(asset, second, first)[1] == pytest.approx(opened(asset, first)[1], abs=0.06)


def test_windows_and_side_lights_are_of_glass(generator):
    for name, label in (("Casement Window", "door"), ("Door with Side Lights", "panel")):
        built = generator.generate(PRESETS[name])
        for leaf in labelled(built.asset, label):
            assert any(mesh.material.colour[3] < 0.5 for mesh in built.shapes[leaf.name].meshes)


@pytest.mark.parametrize(("handle", "labels"), [("knob", {"knob"}), ("bar", {"handle"}), ("none", set())])
@pytest.mark.parametrize("fronts", ["door", None])
def test_the_handle_can_be_chosen(generator, fronts, handle, labels):
    made = generator.layouts(Asset("Door", fronts=fronts, construction=Construction(handle=handle)), range(4))
    assert {each.label for asset in made for each in asset.parts} - {"base", "door", "panel"} == labels


@pytest.mark.parametrize("size", [(0.008, 0.0014, 0.02), (0.45, 0.06, 0.9), (2.8, 0.4, 4.5)])
@pytest.mark.parametrize("category", ["Door", "Window"])
def test_any_size_is_kept(generator, category, size):
    built = generator.generate(Asset(category, size, fronts="door:left door:right"))
    assert to_layout(built.asset).extent[0] == pytest.approx(size) and not built.asset.made_from["conflicts"]
    assert simulation.worst_penetration(built, 6)[0] < 1e-3 * min(size[2], 1)


def test_the_frame_is_built_around_a_pinned_leaf(generator):
    built = generator.generate(
        listed("Door", part("door", box=box(3, 1, 0.01, 3.85, 1.04, 2.05)), part("lever", "door"))
    )
    frame, lever = built.asset.root.box, built.asset.part("lever").box
    assert 0.05 < 3 - frame.min[0] < 0.11 and 3 - frame.min[0] == pytest.approx(frame.max[0] - 3.85, abs=1e-4)
    assert frame.min[1] < 1 < 1.04 < frame.max[1] and lever.max[1] == pytest.approx(1, abs=1e-3)
    assert not built.asset.made_from["conflicts"] and simulation.worst_penetration(built)[0] < 1e-3


def test_a_leaf_comes_to_its_pinned_hinge(generator):
    joint = {"type": "revolute", "direction": [0, 0, -1], "origin": [5, 2, 1], "range": [0, 90]}
    built = generator.generate(listed("Door", part("door", joint=joint)))
    assert built.asset.part("door").box.min[:2] == pytest.approx((5, 2), abs=0.01)
    assert not built.asset.made_from["conflicts"] and simulation.worst_penetration(built)[0] < 1e-3


def test_a_result_is_its_own_request(generator):
    for name in NAMES:
        made = generator.layout(PRESETS[name])
        again = generator.layout(from_json(to_json(made)), 1)
        assert again.parts == made.parts and not again.made_from["conflicts"]


def test_twenty_lights_make_one_window(generator):
    built = generator.generate(listed("Window", part("panel", count=20), size=[3, 0.14, 2.4]))
    lights = to_layout(built.asset).extent[1:]
    assert not built.asset.made_from["conflicts"] and 0.6 < (lights[:, 0] * lights[:, 2]).sum() / (3 * 2.4) < 1


def test_what_does_not_belong_is_refused_by_name(generator):
    with pytest.raises(CageError, match="'drawer' is a drawer, but in a Door, 'frame' can carry door, panel"):
        generator.layout(listed("Door", part("door"), part("drawer")))


def test_a_lever_that_turns_into_its_leaf_is_a_conflict(generator):
    asset = generator.layout(listed("Window", part("door"), part("lever", "door", joint={"direction": [1, 1, 1]})))
    assert ["lever", "door"] in [conflict["parts"] for conflict in asset.made_from["conflicts"]]


def test_a_door_of_a_real_size_comes_to_a_pinned_lever(generator):
    request = listed("Door", part("door"), part("lever", "door", box=box(2.2, -0.1, 1.0, 2.35, -0.045, 1.052)))
    for seed in range(4):
        built = generator.generate(request, seed)
        door = built.asset.part("door")
        assert door.box.max[0] - door.box.min[0] > 0.55 and door.box.min[1] == pytest.approx(-0.045, abs=1e-3)
        assert abs(door.joint.origin[0] - 2.275) > 0.3 and built.asset.root.box.min[2] == pytest.approx(0, abs=1e-6)
        assert not built.asset.made_from["conflicts"] and simulation.worst_penetration(built, 6)[0] < 1e-3
