"""Buttons, levers and turntables, and the appliances that have them."""

from random import Random

import numpy as np
import pytest

from cage import Generator, from_json
from cage.asset import boxes
from cage.asset.faces import UP
from cage.asset.kinematics import apply, open_values, poses
from cage.asset.layout import CONTINUOUS, PRISMATIC, REVOLUTE, to_asset, to_layout
from cage.asset.sweep import with_after
from cage.catalog.kinds import CATEGORIES, structure_of
from cage.catalog.mechanisms.button import STROKE
from cage.layout.draft import Stance
from cage.layout.ranges import finish
from cage.layout.tidy import tidy
from cage.meshes.dress import dress
from cage.metrics.evaluate import request_for
from requests_for_tests import box, graph
from simulation import worst_penetration

APPLIANCES = ("Oven", "Safe", "Microwave", "Dishwasher", "Refrigerator", "WashingMachine")
WITH_BUTTONS = tuple(name for name in APPLIANCES if name != "Refrigerator")


def sketched(category, count, having=None):
    """Layouts of the corpus, perhaps only those with a label."""
    sketches = (CATEGORIES[category].sample(Random(seed)) for seed in range(5000))
    layouts = (sketch.layout(category) for sketch in sketches if sketch.is_sound())
    chosen = (layout for layout in layouts if having is None or having in layout.label)
    return [next(chosen) for _ in range(count)]


def tidied(layout, error=0.004):
    """What tidying makes of a layout that the network has got wrong by about `error`."""
    rng, rough = np.random.default_rng(0), layout.copy()
    rough.box[1:] += rng.normal(0, error, (layout.count - 1, 1, 3))
    rough.box[1:] += rng.uniform(-0.2, 0.2, rough.box[1:].shape) * np.minimum(rough.extent[1:, None], 5 * error)
    pins = to_layout(request_for(to_asset(layout)))
    made = finish(tidy(rough, pins, Stance.ALONE, {})[0], pins, {})
    assert not made.faults
    return made.layout


def part(name, parent, label, extent, joint="fixed", direction=(0, 1, 0), travel=STROKE):
    moves = {"direction": list(direction), "origin": np.reshape(extent, (2, 3)).mean(0).tolist()}
    moves |= {} if joint == "continuous" else {"range": [0, travel]}
    described = {"name": name, "label": label, "box": box(*extent), "joint": {"type": joint}}
    described["joint"] |= {} if joint == "fixed" else moves
    return described | ({"parent": parent} if parent else {})


@pytest.mark.parametrize("category", APPLIANCES)
def test_the_corpus_keeps_to_real_sizes(category):
    least, most = CATEGORIES[category].limits
    sizes = np.array([layout.size for layout in sketched(category, 400)])
    assert (sizes >= np.subtract(least, 1e-9)).all() and (sizes <= np.add(most, 1e-9)).all()


def test_no_fridge_of_the_corpus_has_a_flap():
    for fridge in sketched("Refrigerator", 1000):
        doors = (fridge.label == "door") & (fridge.joint == REVOLUTE)
        assert (np.abs(fridge.direction[doors, UP]) == 1).all()


@pytest.mark.parametrize("category", WITH_BUTTONS)
def test_buttons_come_out_alike_in_even_rows_and_are_pushed_in(category):
    for layout in map(tidied, sketched(category, 25, "button")):
        buttons = layout.label == "button"
        assert np.ptp(layout.extent[buttons], axis=0).max() < 1e-9 and layout.extent[buttons, UP].max() < 0.025
        assert (layout.joint[buttons] == PRISMATIC).all()
        assert np.allclose(layout.direction[buttons] * layout.travel[buttons, None], [0, STROKE, 0])
        centres = layout.centre[buttons].round(9)
        levels = np.unique(centres[:, UP])
        for line in (levels, *(np.sort(centres[centres[:, UP] == level, 0]) for level in levels)):
            assert np.allclose(np.diff(line, 2), 0, atol=1e-8)


def test_twelve_buttons_on_a_safe_stay_a_keypad():
    safes = [safe for safe in sketched("Safe", 20, "button") if (safe.label == "button").sum() == 12]
    assert safes
    for safe in map(tidied, safes):
        centres = safe.centre[safe.label == "button"].round(6)
        assert (len(set(centres[:, 0])), len(set(centres[:, UP]))) == (3, 4)


@pytest.mark.parametrize(("category", "label"), [*((name, "button") for name in WITH_BUTTONS), ("Safe", "lever")])
def test_nothing_clips_as_controls_move(category, label):
    for layout in sketched(category, 2, label):
        made = tidied(layout)
        built = dress(with_after(to_asset(made), structure_of(made).after))
        assert worst_penetration(built, steps=4)[0] < 0.001


@pytest.mark.parametrize("parent", ["body", "door"])
def test_a_pinned_button_that_touches_its_parent_has_room_for_its_stroke(parent):
    surface, x = (-0.2, 0.2) if parent == "body" else (-0.22, 0)
    parts = [
        part("body", None, "base", (-0.25, -0.2, 0, 0.25, 0.2, 0.3)),
        part("door", "body", "door", (-0.25, -0.22, 0, 0.12, -0.2, 0.3)),
        part("start", parent, "button", (x, surface - 0.008, 0.1, x + 0.02, surface, 0.12), "prismatic"),
    ]
    built = dress(from_json({"category": "Safe", "parts": parts}))
    depths = np.concatenate([mesh.vertices[:, 1] for mesh in built.shapes["start"].meshes])
    assert built.asset.parts[2].mesh == "builtin:button"
    assert depths.min() == pytest.approx(surface - 0.008, abs=1e-6) and depths.max() + STROKE < surface


def test_fronts_make_room_for_buttons_on_a_cabinet():
    parts = [part("body", None, "base", (-0.3, -0.2, 0, 0.3, 0.2, 0.7))]
    parts.append(part("door", "body", "door", (-0.3, -0.22, 0, 0.3, -0.2, 0.7), "revolute", (0, 0, -1), 90))
    parts[1]["joint"]["origin"] = [-0.3, -0.22, 0.3]
    parts += [
        part(f"b{k}", "body", "button", (0.04 * k, -0.21, 0.4, 0.04 * k + 0.02, -0.2, 0.42), "prismatic")
        for k in range(3)
    ]
    made = tidied(to_layout(from_json({"category": "StorageFurniture", "parts": parts})))
    assert made.box[2:, 0, UP].min() > made.box[1, 1, UP] > 0.6


def test_a_lever_turns_a_right_angle_and_a_level_one_is_pressed_down():
    level = 0
    for safe in sketched("Safe", 40, "lever"):
        safe.direction[safe.label == "lever"] *= -1
        made = tidied(safe)
        for index in np.flatnonzero(made.label == "lever"):
            opened = poses(made, open_values(made) * (np.arange(made.count) == index))[index]
            assert made.travel[index] == 90 and boxes.meet(made.box[index], boxes.bounds(made.box[index], opened))
            if made.extent[index, 0] > made.extent[index, UP]:
                level += 1
                assert apply(opened, made.centre[None, index])[0, UP] < made.centre[index, UP]
    assert level > 5


def test_a_carousel_has_one_pole_and_only_a_microwave_has_glass():
    cupboards = (layout for layout in sketched("StorageFurniture", 100, "tray") if (layout.label == "door").sum() == 1)
    cabinets = [layout for layout in cupboards if (layout.joint == CONTINUOUS).sum() == 2]
    assert cabinets
    for made in map(tidied, cabinets[:3]):
        first, second = made.box[made.joint == CONTINUOUS]
        assert np.allclose(first[:, :UP], second[:, :UP])
        built = dress(with_after(to_asset(made), structure_of(made).after))
        trays = [part for part in built.asset.parts if part.label == "tray"]
        assert all(mesh.material.slot != "glass" for tray in trays for mesh in built.shapes[tray.name].meshes)
        assert worst_penetration(built, steps=3)[0] < 0.001
    microwave = dress(to_asset(tidied(sketched("Microwave", 1, "tray")[0])))
    assert [part.mesh for part in microwave.asset.parts if part.label == "tray"] == ["builtin:turntable"]


def test_a_washing_machine_keeps_its_porthole_with_a_long_handle_and_an_oval_door():
    washers = [washer for washer in sketched("WashingMachine", 20, "handle") if "door" in washer.label]
    washers = [washer for washer in washers if washer.parent[2] == 1]
    assert washers
    for number, washer in enumerate(washers):
        washer.box[1, 0, UP] -= 0.08
        washer.box[2, :, UP] += -0.04, 0.12
        built = dress(to_asset(tidied(washer)))
        assert built.asset.parts[1].mesh == "builtin:porthole"
        assert number > 3 or worst_penetration(built, steps=6)[0] < 0.001


@pytest.mark.parametrize(("bottom", "depth"), [(0.0, -0.38), (0.2, -0.34)])
def test_a_thick_pinned_flap_turns_within_its_thickness_unless_the_floor_is_in_the_way(bottom, depth):
    parts = [{"name": "body", "box": box(-0.3, -0.3, 0, 0.3, 0.3, 0.85)}]
    parts.append({"name": "door", "parent": "body", "label": "door", "box": box(-0.3, -0.38, bottom, 0.3, -0.3, 0.7)})
    parts[1]["joint"] = {"type": "revolute", "direction": [1, 0, 0]}
    made = Generator(device="cpu").layout(from_json({"category": "Oven", "parts": parts}))
    assert made.parts[1].joint.range == (0, 90) and made.parts[1].joint.origin[1] == pytest.approx(depth)
    assert worst_penetration(dress(made), steps=6)[0] < 0.001


@pytest.mark.parametrize("category", [*APPLIANCES, "StorageFurniture"])
def test_the_model_gives_any_body_its_buttons(category):
    generator = Generator(device="cpu")
    for seed in range(3):
        made = to_layout(generator.layout(graph(category, door=1, button=4), seed))
        buttons = made.label == "button"
        assert np.allclose(made.travel[buttons], STROKE) and made.extent[buttons].round(6).max() <= 0.04
