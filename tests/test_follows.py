"""Joints that follow others."""

import json
import math
from dataclasses import replace

import mujoco
import numpy as np
import pytest
from pxr import Usd

import simulation
from cage import Box, CageError, from_json, read_asset, save, to_json
from cage.asset.kinematics import open_values, opening
from cage.asset.layout import to_layout
from cage.formats.table import FORMATS
from cage.metrics.checks import pins_kept


def cabinet(leader, follower, ratio, own=None, theirs=None, **fields):
    joint = {"follows": {"part": "one", "ratio": ratio}, **(own or {})}
    parts = [
        {"name": "body"},
        {"name": "two", "parent": "body", "label": follower, "joint": joint},
        {"name": "one", "parent": "body", "label": leader, "joint": theirs},
    ]
    return from_json({"category": "StorageFurniture", "parts": parts, **fields})


CASES = {
    "doors": cabinet("door", "door", 1),
    "against": cabinet("door", "door", -0.5),
    "drawers": cabinet("drawer", "drawer", 2),
    "door to drawer": cabinet("door", "drawer", 0.003),
    "at another scale": cabinet("door", "drawer", 0.3, size=[80, 50, 90], units="m"),
    "drawer to knob": cabinet("drawer", "knob", 400),
    "pinned follower": cabinet("door", "door", 2, {"type": "revolute", "range": [-88, 0]}),
    "pinned leader": cabinet("door", "door", 0.5, theirs={"type": "revolute", "range": [0, 90]}),
}


@pytest.mark.parametrize("name", CASES)
def test_ranges_keep_to_the_ratio_and_both_open_outward(generator, name):
    ratio = CASES[name].part("two").joint.follows.ratio
    for asset in generator.layouts(CASES[name], range(6)):
        assert pins_kept(CASES[name], asset) and from_json(to_json(asset)) == asset
        assert asset.made_from["conflicts"] == []
        one, two = (asset.part(name).joint for name in ("one", "two"))
        assert two.type == "continuous" or sum(two.range) == pytest.approx(ratio * sum(one.range), rel=1e-4)
        values = opening(asset, 0.4) * open_values(to_layout(asset))
        assert values[1] == pytest.approx(ratio * values[2]) and values[2]
    if name != "at another scale":
        assert simulation.worst_penetration(generator.dress(asset))[0] < 1e-3


@pytest.mark.parametrize("name", ["against", "door to drawer", "drawer to knob"])
def test_every_format_couples_them(generator, tmp_path, name):
    built, folder = generator.generate(CASES[name]), tmp_path / "out"
    save(built, folder, FORMATS)
    one, two = (built.asset.part(name).joint for name in ("one", "two"))
    si = [1 if joint.type == "prismatic" else math.pi / 180 for joint in (one, two)]
    ratio = two.follows.ratio * si[1] / si[0]
    assert read_asset(folder / "asset.json").part("two").joint.follows == two.follows
    assert max(simulation.pose_errors(built, folder).values()) < 1e-5
    assert simulation.mimics(folder / "asset.urdf") == {"two": ("one", pytest.approx(ratio))}
    stage = Usd.Stage.Open(str(folder / "asset.usda"))
    joint = stage.GetPrimAtPath("/Asset/Joints/two")
    assert joint.GetAttribute("physxMimicJoint:rotZ:gearing").Get() == pytest.approx(-two.follows.ratio)
    assert joint.GetRelationship("physxMimicJoint:rotZ:referenceJoint").GetTargets()[0].name == "one"
    ranges = [node["joint"]["range"][1] for node in json.loads((folder / "object.json").read_text())["diffuse_tree"]]
    assert name != "against" or ranges[1] == pytest.approx(-0.5 * ranges[2])

    model = mujoco.MjModel.from_xml_path(str(folder / "asset.xml"))
    data, wanted = mujoco.MjData(model), 0.5 * sum(one.range) * si[0]
    data.joint("one").qfrc_applied = np.sign(wanted) * (30 if one.type == "prismatic" else 8)
    while abs(data.joint("one").qpos[0]) < abs(wanted) and data.time < 5:
        mujoco.mj_step(model, data)
    assert data.time < 5 and data.joint("two").qpos[0] == pytest.approx(ratio * data.joint("one").qpos[0], rel=0.03)


def test_a_copy_follows_the_leader_that_was_copied_with_it(generator):
    parts = [
        {"name": "body"},
        {"name": "door", "parent": "body", "label": "door", "count": 2},
        {"name": "latch", "parent": "door", "label": "knob", "joint": {"follows": {"part": "door", "ratio": 3}}},
    ]
    made = generator.layout(from_json({"category": "Safe", "parts": parts}))
    assert [made.part(f"latch_{k}").joint.follows.part for k in (1, 2)] == ["door_1", "door_2"]


def test_a_raw_layout_is_coupled_too(generator):
    made = generator.layout(replace(CASES["against"], category=None), raw=True)
    assert sum(made.part("two").joint.range) == pytest.approx(-0.5 * sum(made.part("one").joint.range), rel=1e-4)


@pytest.mark.parametrize(
    ("own", "theirs", "cause"),
    [
        ({"follows": {"part": "none"}}, None, "'none' does not exist"),
        ({"follows": {"part": "body"}}, None, "'body' cannot move"),
        ({"follows": {"part": "one", "ratio": 0}}, None, "must not be zero"),
        ({"type": "fixed"}, None, "'two' cannot move"),
        (None, {"follows": {"part": "two"}}, "form a cycle"),
        ({"type": "revolute"}, {"type": "continuous"}, "turns without end"),
        ({"type": "revolute", "range": [0, 80]}, {"type": "revolute", "range": [0, 90]}, "to 90, which is outside"),
    ],
)
def test_impossible_couplings_are_named(own, theirs, cause):
    with pytest.raises(CageError, match=cause):
        cabinet("door", "door", 1, own, theirs)


@pytest.mark.parametrize("direction", [[0, 0, 1], [1, 0, 0]])
def test_a_rack_that_follows_its_own_door_clears_it_or_is_a_named_conflict(generator, direction):
    """A high rack passes over a door that falls, but none passes one that swings aside."""
    door = {"type": "revolute", "direction": direction}
    request = replace(cabinet("door", "shelf", 0.004, {"type": "prismatic"}, door), category="Dishwasher")
    for asset in generator.layouts(request, range(3)):
        stopped = abs(sum(asset.part("one").joint.range)) < 60
        assert stopped or direction == [1, 0, 0]
        assert bool(asset.made_from["conflicts"]) == stopped and not asset.part("two").after
        assert simulation.worst_penetration(generator.dress(asset))[0] < 1e-3


@pytest.mark.parametrize(("direction", "in_the_way"), [([0, 0, 1], True), ([1, 0, 0], False)])
def test_a_rack_that_is_pinned_high_passes_only_a_door_that_falls(generator, direction, in_the_way):
    door = {"type": "revolute", "direction": direction}
    request = replace(cabinet("door", "shelf", 0.004, {"type": "prismatic"}, door), category="Dishwasher")
    body, rack, door = request.parts
    rack = replace(rack, box=Box((-0.27, -0.24, 0.6), (0.27, 0.24, 0.72)))
    for asset in generator.layouts(replace(request, parts=(body, rack, door), size=(0.6, 0.6, 0.85)), range(3)):
        assert bool(asset.made_from["conflicts"]) == in_the_way and not asset.part("two").after
        assert simulation.worst_penetration(generator.dress(asset))[0] < 1e-3


def test_a_knob_turns_as_far_as_the_door_that_it_drives_needs(generator):
    for asset in generator.layouts(replace(cabinet("knob", "door", 0.25), category="Microwave"), range(4)):
        knob, door = (sum(asset.part(name).joint.range) for name in ("one", "two"))
        assert abs(door) >= 75 and knob == pytest.approx(4 * door) and not asset.made_from["conflicts"]
