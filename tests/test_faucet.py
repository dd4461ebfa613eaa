"""Taps, and the bent tube that they are made of."""

from dataclasses import replace

import numpy as np
import pytest

import simulation
from cage import Asset, CageError, from_json, read_built, save, to_json
from cage.asset.layout import to_layout
from cage.asset.mesh import Material, area_vectors, extent_of, triangles_of
from cage.catalog.kinds import KINDS
from cage.catalog.kit import Kit, Look, bent
from cage.catalog.presets import PRESETS
from cage.catalog.styles import STYLES
from cage.catalog.taps.form import Form, form_of
from cage.formats.table import FORMATS
from cage.meshes.solids import shape_of
from requests_for_tests import box, graph

FORMS = {
    "Mixer Tap": Form.TOPPED,
    "Kitchen Tap": Form.SIDED,
    "Two-Handle Tap": Form.DECK,
    "Bridge Tap": Form.DECK,
    "Wall Tap": Form.WALL,
    "Pillar Tap": Form.TOPPED,
}


def whole(built):
    return extent_of([mesh for shape in built.shapes.values() for mesh in shape.meshes])


def listed(*parts):
    children = [{"name": part["label"], "parent": "body", **part} for part in parts]
    return from_json({"category": "Faucet", "parts": [{"name": "body", "label": "base"}, *children]})


def test_a_bent_tube_is_closed_and_has_the_volume_of_its_length():
    kit = Kit(Look(STYLES["minimal"], {"body": Material("metal")}))
    kit.tube(bent(list(np.array([(0, 0, 0), (0, 0, 1), (0, -1, 1)], float)), 0.4), 0.05, 0, "body")
    shape = shape_of(kit)
    triangles = triangles_of(shape.meshes)
    assert np.abs(area_vectors(triangles).sum(0)).max() < 1e-12
    volume = (area_vectors(triangles) * triangles[:, 0]).sum() / 3
    assert volume == pytest.approx(np.pi * 0.05**2 * (1.2 + np.pi * 0.2), rel=0.03)
    colliders = np.array([collider.box for collider in shape.colliders])
    assert (colliders[:, 1] - colliders[:, 0]).prod(1).sum() < 2.5 * volume  # they follow the bend


@pytest.mark.parametrize("name", KINDS["faucet"].presets)
def test_every_variant_fills_its_size_and_never_clips_in_every_style(generator, name):
    for seed, style in enumerate(dict.fromkeys(KINDS["faucet"].styles)):
        built = generator.generate(replace(PRESETS[name], style=style), seed)
        layout = to_layout(built.asset)
        assert form_of(layout) is FORMS[name] and not built.asset.made_from["conflicts"]
        assert whole(built) == pytest.approx(layout.box[0], abs=0.008)
        assert simulation.worst_penetration(built, 6)[0] < 1e-3


@pytest.mark.parametrize("name", ["Mixer Tap", "Kitchen Tap", "Pillar Tap"])
def test_simulators_load_it_and_it_stays_shut(generator, tmp_path, name):
    save(built := generator.generate(PRESETS[name]), tmp_path, FORMATS)
    assert max(simulation.pose_errors(built, tmp_path).values()) < 1e-5
    assert simulation.drift_under_gravity(tmp_path) < 2e-3
    assert read_built(tmp_path).asset.parts == built.asset.parts


@pytest.mark.parametrize("name", ["Kitchen Tap", "Two-Handle Tap", "Bridge Tap"])
def test_a_spout_swivels_a_quarter_turn_over_its_valves(generator, name):
    for asset in generator.layouts(PRESETS[name], range(4)):
        assert asset.part("spout").joint.range == (0, 90) and abs(asset.part("spout").joint.direction[2]) == 1


def test_a_category_alone_gives_every_form_at_a_real_size(generator):
    layouts = list(map(to_layout, generator.layouts(Asset("Faucet"), range(40))))
    sizes = np.array([layout.size for layout in layouts])
    assert set(map(form_of, layouts)) == set(Form) and sizes.min() > 0.04 and sizes.max() < 0.55


def test_a_body_without_a_spout_part_has_its_own(generator):
    built = generator.generate(graph("Faucet", handle=2))
    assert extent_of(built.shapes["body"].meshes)[0, 1] == pytest.approx(built.asset.root.box.min[1], abs=2e-3)
    assert {part.joint.type for part in built.asset.parts[1:]} == {"revolute"}
    assert simulation.worst_penetration(built)[0] < 1e-3


@pytest.mark.parametrize("size", [(0.01, 0.02, 0.02), (0.3, 0.12, 0.12), (0.6, 1.0, 1.4)])
def test_any_size_is_kept(generator, size):
    built = generator.generate(replace(graph("Faucet", spout=1, lever=1), size=size))
    assert to_layout(built.asset).extent[0] == pytest.approx(size) and not built.asset.made_from["conflicts"]
    assert simulation.worst_penetration(built)[0] < 1e-3


def test_the_body_comes_to_a_pinned_spout(generator):
    spout = {"label": "spout", "box": box(0.988, 1.8, 0.1, 1.012, 2.012, 0.38), "joint": {"type": "revolute"}}
    built = generator.generate(listed(spout, {"label": "lever"}))
    assert built.asset.part("spout").joint.origin[:2] == pytest.approx((1, 2))
    assert extent_of(built.shapes["body"].meshes)[1, 2] == pytest.approx(0.1, abs=2e-3)
    assert not built.asset.made_from["conflicts"] and simulation.worst_penetration(built)[0] < 1e-3


def test_a_result_is_its_own_request(generator):
    for name in FORMS:
        made = generator.layout(PRESETS[name])
        again = generator.layout(from_json(to_json(made)), 1)
        assert again.parts == made.parts and not again.made_from["conflicts"]


@pytest.mark.parametrize(
    ("counts", "culprit"), [({"spout": 2}, "spout1"), ({"knob": 5}, "knob4"), ({"tray": 1}, "tray0")]
)
def test_what_does_not_belong_is_refused_by_name(generator, counts, culprit):
    with pytest.raises(CageError, match=f"'{culprit}' is a .*, but in a Faucet, 'body' can carry"):
        generator.layout(graph("Faucet", **counts))


def test_a_spout_that_tips_over_is_a_conflict(generator):
    asset = generator.layout(listed({"label": "spout", "joint": {"type": "revolute", "direction": [0, 1, 0]}}))
    assert [conflict["parts"] for conflict in asset.made_from["conflicts"]] == [["spout", "body"]]
