"""Carcasses below the root."""

from dataclasses import replace

import numpy as np
import pytest

import simulation
from cage import Generator, from_json, save
from cage.asset import boxes
from cage.asset.bodies import BodyTree
from cage.asset.mesh import extent_of
from cage.formats.table import FORMATS
from cage.metrics.checks import pins_kept
from cage.metrics.evaluate import plausibility
from requests_for_tests import box


def unit(name, parent="root", label="base", **fields):
    fronts = [(f"{name}_{front}{k}", front) for front in ("drawer", "door") for k in range(fields.pop(front, 0))]
    parts = [{"name": name, "parent": parent, "label": label, **fields}]
    for front, word in fronts:
        parts += [
            {"name": front, "parent": name, "label": word},
            {"name": f"{front}_pull", "parent": front, "label": "handle"},
        ]
    return parts


def request(*units, **fields):
    return from_json({"category": "StorageFurniture", "parts": [part for parts in units for part in parts], **fields})


def box_of(asset, name):
    return np.array([asset.part(name).box.min, asset.part(name).box.max])


ROOT = [{"name": "root"}]
ROW = request(ROOT, unit("a", door=2), unit("b", drawer=3))
HUTCH = request(unit("root", None, drawer=2, door=2), unit("top", door=2), size=[1.0, 0.5, 0.85])
KITCHEN = request(
    ROOT,
    unit("base", box=box(0, 0, 0, 0.6, 0.56, 0.87), drawer=1, door=1),
    unit("next", box=box(0.6, 0, 0, 1.4, 0.56, 0.87), door=2),
    unit("wall", box=box(0, 0.24, 1.4, 0.8, 0.56, 2.1), door=2),
)
REQUESTS = {
    "row": ROW,
    "sized": replace(ROW, size=(1.5, 0.55, 0.87)),
    "unlabelled": request(ROOT, unit("a", label=None, door=1), unit("b", label=None, drawer=2), category=None),
    "hutch": HUTCH,
    "kitchen": KITCHEN,
    "one pinned": request(ROOT, unit("a", box=box(2, 1, 0, 2.6, 1.5, 0.9), drawer=3), unit("b", door=1)),
    "pinned on top": request(unit("root", None, door=2), unit("top", box=box(0, 0, 0.8, 0.9, 0.4, 1.5), door=2)),
    "built in": request(
        unit("root", None, box=box(0, 0, 0, 0.6, 0.6, 2), door=2),
        unit("safe", box=box(0.02, 0, 0.8, 0.58, 0.5, 1.3), door=1),
    ),
    "nested": request(ROOT, unit("a", drawer=2), unit("over", "a", door=1), unit("b", door=1), size=[1.1, 0.5, 0.8]),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_every_seed_is_sound_and_each_carcass_holds_its_fronts(generator, name):
    made = generator.layouts(REQUESTS[name], range(10))
    assert [asset.made_from["conflicts"] for asset in made] == [[]] * 10
    assert plausibility(made)["nothing floating, full ranges"] == 1
    for asset in made:
        assert pins_kept(REQUESTS[name], asset)
        for part in (part for part in asset.parts if part.label in ("door", "drawer")):
            front, carcass = box_of(asset, part.name), box_of(asset, part.parent)
            assert (boxes.common(front, carcass) > front[1] - front[0] - 1e-4)[::2].all()
    assert simulation.worst_penetration(generator.dress(made[0]))[0] < 1e-3


def test_units_fill_their_frame_in_order_on_one_plinth(generator):
    for asset in generator.layouts(REQUESTS["sized"], range(10)):
        root, a, b = (box_of(asset, name) for name in ("root", "a", "b"))
        assert boxes.around([a, b]) == pytest.approx(root, abs=1e-5) and a[1, 0] == pytest.approx(b[0, 0], abs=1e-5)
        feet = [min(p.box.min[2] for p in asset.parts if p.parent == name) for name in "ab"]
        assert feet == pytest.approx([0.1015] * 2, abs=1e-5)


def test_a_frame_has_no_body_and_next_to_no_mass(generator, tmp_path):
    built = generator.generate(ROW)
    assert not built.shapes["root"].meshes and BodyTree(built).inertias[0].mass < 0.2
    assert all(
        extent_of(built.shapes[n].meshes)[:, 0] == pytest.approx(box_of(built.asset, n)[:, 0], abs=2e-3) for n in "ab"
    )
    save(built, tmp_path / "row", FORMATS)
    assert max(simulation.pose_errors(built, tmp_path / "row").values()) < 1e-5
    assert simulation.drift_under_gravity(tmp_path / "row") < 2e-3 and not simulation.stuck_joints(
        built, tmp_path / "row"
    )


def test_a_hutch_stands_on_its_base_without_feet(generator):
    for seed in range(4):
        built = generator.generate(replace(HUTCH, style="fluted"), seed)
        base, top = box_of(built.asset, "root"), box_of(built.asset, "top")
        assert [*top[:, 0], top[1, 1], top[0, 2]] == pytest.approx([*base[:, 0], base[1, 1], base[1, 2]], abs=1e-5)
        lowest = boxes.around([c.box for c in built.shapes["top"].colliders if c.box[0, 2] < top[0, 2] + 1e-4])
        assert lowest[:, 0] == pytest.approx(top[:, 0], abs=1e-4) and top[1, 2] < 2.41


def test_units_take_library_parts_and_do_not_depend_on_their_batch(generator, real_library):
    assert generator.layouts(ROW, range(3))[2] == generator.layout(ROW, 2)
    built = Generator(library=real_library).generate(KITCHEN)
    assert all(part.mesh.startswith("library:") for part in built.asset.parts if part.label == "door")
    assert simulation.worst_penetration(built)[0] < 1e-3


def test_carcasses_that_are_pinned_into_each_other_are_named(generator):
    clash = request(ROOT, unit("a", box=box(0, 0, 0, 0.6, 0.5, 0.8)), unit("b", box=box(0.5, 0, 0, 1, 0.5, 0.8)))
    assert generator.layout(clash).made_from["conflicts"] == [
        {"parts": ["a", "b"], "reason": "'a' and 'b' overlap when closed"}
    ]
