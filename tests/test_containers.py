"""Bins, boxes and laptops."""

from dataclasses import replace

import numpy as np
import pytest

import simulation
from cage import Asset, CageError, Joint, Part, from_json, read_built, save
from cage.asset.kinematics import stages
from cage.asset.layout import to_asset, to_layout
from cage.asset.mesh import area_vectors, extent_of, triangles_of
from cage.asset.sweep import with_after
from cage.catalog.containers.presets import preset
from cage.catalog.kinds import CATEGORIES
from cage.formats.table import FORMATS
from cage.layout.draft import Stance
from cage.layout.ranges import finish
from cage.layout.tidy import tidy
from cage.meshes.dress import dress
from cage.training.corpus import corpus_layout
from requests_for_tests import box

OWN = ("TrashCan", "Box", "Laptop")
PRESETS = {name: request for category in OWN for name, request in CATEGORIES[category].presets.items()}


def assert_sound(built):
    assert simulation.worst_penetration(built)[0] < 1e-3
    for shape in built.shapes.values():
        triangles = triangles_of(shape.meshes)
        assert np.abs(area_vectors(triangles).sum(0)).max() < 1e-7 and shape.colliders
        assert (area_vectors(triangles) * triangles[:, 0]).sum() > 0


def made(generator, request, seed=0):
    built = generator.generate(request, seed)
    assert built.asset.made_from["conflicts"] == []
    assert_sound(built)
    return built


def materials(built, name):
    return {mesh.material.name for mesh in built.shapes[name].meshes}


@pytest.mark.parametrize(("category", "count"), [("TrashCan", 30), ("Box", 24), ("Laptop", 6)])
def test_rough_samples_become_sound_and_keep_their_size(category, count):
    for seed in range(count):
        rough, rng = corpus_layout(seed, [category]), np.random.default_rng(seed)
        parts = to_asset(rough).parts
        request = Asset(category, parts=tuple(Part(part.name, part.parent, part.label) for part in parts))
        rough.box[1:] += rng.normal(0, 0.06, rough.box[1:].shape) * rough.extent[1:, None]
        rough.origin += rng.normal(0, 0.01, rough.origin.shape)
        rough.travel *= rng.normal(1, 0.04, rough.count)
        layout, _ = tidy(rough, pins := to_layout(request), Stance.ALONE, {})
        result = finish(layout, pins, {})
        assert result.faults == []
        assert result.layout.size[:2] == pytest.approx(rough.size[:2], rel=0.08)
        built = dress(with_after(to_asset(result.layout, request), result.after), seed=seed)
        assert_sound(built)
        body, wanted = extent_of(built.shapes["base"].meshes), result.layout.box[0]  # casters' forks hang below it
        assert [*body[0, :2], *body[1]] == pytest.approx([*wanted[0, :2], *wanted[1]], abs=2e-3)


@pytest.mark.parametrize("name", PRESETS)
def test_every_variant_loads_in_simulators_stays_shut_and_opens(generator, tmp_path, name):
    built = made(generator, PRESETS[name])
    save(built, tmp_path, FORMATS)
    assert max(simulation.pose_errors(built, tmp_path).values()) < 1e-5
    assert simulation.drift_under_gravity(tmp_path) < 2e-3
    assert simulation.stuck_joints(built, tmp_path) == []
    assert read_built(tmp_path).shapes.keys() == built.shapes.keys()
    again = generator.generate(built.asset, 1).asset
    assert again.parts == built.asset.parts and again.made_from["conflicts"] == []


def test_each_pedal_lifts_the_lid_above_it(generator, tmp_path):
    built = made(generator, PRESETS["Recycling Bin"])
    for lid in (part for part in built.asset.parts if part.label == "lid"):
        pedal = built.asset.part(lid.joint.follows.part)
        assert pedal.label == "pedal" and lid.box.min[0] < pedal.box.min[0] < pedal.box.max[0] < lid.box.max[0]
        assert sum(pedal.joint.range) * lid.joint.follows.ratio == pytest.approx(sum(lid.joint.range), abs=0.01)
        assert sum(lid.joint.range) >= 80
    save(built, tmp_path, ["urdf"])
    assert simulation.mimics(tmp_path / "asset.urdf").keys() == {"lid_1", "lid_2"}


@pytest.mark.parametrize(("category", "front"), [("StorageFurniture", "lid"), ("Refrigerator", "door+")])
def test_a_pedal_on_a_carcass_is_at_its_foot(generator, category, front):
    asset = made(generator, preset(category, f"{front} pedal")).asset
    pedal, leader = asset.part("pedal"), asset.parts[1].joint.follows
    assert pedal.box.max[2] < 0.05 and pedal.box.min[1] < asset.root.box.min[1] - 0.03
    assert (leader and leader.part) == ("pedal" if front == "lid" else None)


def test_a_bin_as_deep_as_wide_is_round_and_a_lone_lid_rocks(generator):
    def farthest(built):
        return np.linalg.norm(triangles_of(built.shapes["body"].meshes)[..., :2], axis=-1).max()

    round_, square = (made(generator, preset("TrashCan", "lid", (0.3, depth, 0.6))) for depth in (0.3, 0.24))
    assert farthest(round_) == pytest.approx(0.15, abs=1e-3) and farthest(square) > 0.165
    assert round_.asset.part("lid").joint.origin[:2] == (0, 0)


@pytest.mark.parametrize(
    ("name", "order"),
    [("Cardboard Box", [0, 0, 0, 1, 1]), ("Toolbox", [0, 0, 0, 0, 1, 2]), ("Case", [0, 0, 0, 0, 1])],
)
def test_flaps_lids_and_trays_wait_their_turn(generator, name, order):
    asset = generator.layout(PRESETS[name])
    assert sorted(stages(asset)) == order
    for part in (part for part in asset.parts if part.after):
        assert all(asset.part(first).box.max[2] > part.box.min[2] for first in part.after)


def test_a_variant_is_made_of_what_suits_it_unless_that_is_pinned(generator):
    for seed in range(3):
        assert materials(generator.generate(PRESETS["Cardboard Box"], seed), "lid_1") & {"front_kraft", "front_white"}
        assert generator.generate(PRESETS["Wooden Box"], seed).shapes["lid"].meshes[0].material.texture
    assert "front_navy" in materials(
        generator.generate(replace(PRESETS["Toolbox"], materials={"front": "navy"})), "lid"
    )


def test_a_convertible_opens_flat(generator):
    built = made(generator, PRESETS["Convertible Laptop"])
    assert built.asset.part("lid").joint.range == (0, 180) and "display_screen" in materials(built, "lid")


@pytest.mark.parametrize("category", OWN)
def test_a_body_comes_to_lie_under_its_pinned_door(generator, category):
    lid = {"name": "top", "parent": "body", "label": "door", "box": box(1, 2, 0.3, 1.36, 2.25, 0.31)}
    body = made(generator, from_json({"category": category, "parts": [{"name": "body"}, lid]})).asset.root.box
    assert [*body.min[:2], *body.max] == pytest.approx([1, 2, 1.36, 2.25, 0.3], abs=1e-3)


def test_a_bin_leaves_a_rim_around_a_pinned_rocking_lid(generator):
    lid = {"name": "lid", "parent": "body", "label": "lid", "box": box(-0.12, -0.09, 0.492, 0.12, 0.09, 0.5)}
    request = {"category": "TrashCan", "parts": [{"name": "body"}, lid | {"joint": {"origin": [0, 0, 0.498]}}]}
    assert made(generator, from_json(request)).asset.root.box.max == pytest.approx((0.14, 0.11, 0.5), abs=1e-3)


@pytest.mark.parametrize(("direction", "hinge"), [((0, 1, 0), 0.2), ((0, -1, 0), -0.2)])
def test_a_pinned_direction_moves_the_hinge_and_the_latch(generator, direction, hinge):
    request = preset("Box", "lid latch", (0.4, 0.3, 0.2))
    body, lid, latch = request.parts
    asset = made(generator, replace(request, parts=(body, replace(lid, joint=Joint(direction=direction)), latch))).asset
    assert asset.part("lid").joint.origin[0] == pytest.approx(hinge, abs=0.01)
    assert asset.part("latch").box.min[0] == pytest.approx(-hinge, abs=0.02)


def test_a_wheelie_bins_lid_may_hang_down_behind_unless_a_handle_is_there(generator):
    made(generator, preset("TrashCan", "lid wheel wheel", (0.58, 0.66, 1.0), swing=270))
    conflicts = generator.layout(preset("TrashCan", "lid wheel wheel handle", swing=270)).made_from["conflicts"]
    assert [sorted(conflict["parts"]) for conflict in conflicts] == [["handle", "lid"]]


@pytest.mark.parametrize("category", OWN)
@pytest.mark.parametrize("children", ["", "lid knob button spout lever", "lid drawer+", " ".join(["lid"] * 6)])
def test_odd_graphs_are_sound(generator, category, children):
    made(generator, preset(category, children, tuple(1.3 * side for side in CATEGORIES[category].size)))


@pytest.mark.parametrize("scale", [0.01, 12])
@pytest.mark.parametrize("name", ["Pedal Bin, Square", "Toolbox", "Laptop"])
def test_miniatures_and_giants(generator, name, scale):
    size = tuple(scale * side for side in generator.layout(PRESETS[name]).size)
    built = generator.generate(replace(PRESETS[name], size=size))
    assert np.ptp(extent_of(built.shapes["body"].meshes), 0) == pytest.approx(size, rel=0.03)
    assert simulation.worst_penetration(built)[0] < 1e-3 * scale


def test_what_cannot_fit_is_refused_by_name(generator):
    with pytest.raises(CageError, match=r"no room for 'lid_\d+'"):
        generator.layout(preset("Box", " ".join(["lid"] * 20), (0.2, 0.15, 0.1)))
