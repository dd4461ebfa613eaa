from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cage import Asset, CageError, Joint, Part, from_json, read_asset, save, to_json
from cage.asset import boxes
from cage.asset import layout as ids
from cage.asset.kinematics import open_values, opening, poses
from cage.asset.layout import to_asset, to_layout
from cage.asset.types import JOINT_TYPES
from cage.asset.validate import require_complete
from cage.catalog.kinds import generated_categories
from cage.catalog.labels import generated_labels
from cage.formats.requests import read_requests
from cage.metrics.checks import pins_kept
from cage.metrics.distances import aid_matrix, aor
from cage.metrics.evaluate import plausibility, request_for
from cage.training.corpus import corpus_layout
from requests_for_tests import ALL_JOINTS, box, graph

maybe = lambda strategy: st.none() | st.none() | strategy  # noqa: E731
point = st.tuples(*[st.floats(-2, 2)] * 3)


@st.composite
def any_request(draw):
    parts, scale = [], draw(st.sampled_from([1, 1, 0.01, 1000]))
    for index in range(draw(st.integers(1, 7))):
        low, size = draw(maybe(point)), draw(st.tuples(*[st.floats(0.01, 1.5)] * 3))
        kind = draw(maybe(st.sampled_from(JOINT_TYPES))) if index else None
        reach = draw(maybe(st.floats(-120, 120) if kind == "revolute" else st.floats(-0.5 * scale, 0.5 * scale)))
        joint = {
            "type": kind,
            "origin": draw(maybe(point)),
            "direction": draw(maybe(point.filter(lambda v: np.abs(v).max() > 0.01))),
        }
        joint["range"] = (
            sorted([0, reach]) if reach is not None and kind in ("revolute", "prismatic", "screw") else None
        )
        parts.append(
            {
                "name": f"{draw(st.text('aé /.<', max_size=3))}{index}",
                "label": draw(maybe(st.sampled_from(generated_labels()))),
                "parent": parts[draw(st.integers(0, index - 1))]["name"] if index else None,
                "joint": joint,
                "box": low and box(*np.multiply([*low, *np.add(low, size)], scale).tolist()),
            }
        )
    size = None if parts[0]["box"] else [draw(maybe(st.floats(0.4 * scale, 2 * scale))) for _ in range(3)]
    return from_json(
        {
            "category": draw(maybe(st.sampled_from(generated_categories()))),
            "size": size,
            "parts": draw(st.permutations(parts)),
        }
    )


@given(request=any_request(), seed=st.integers(0, 99))
def test_any_request_keeps_its_pins_and_tree_and_round_trips(generator, request, seed):
    (made,) = generator.layouts(request, [seed])
    if isinstance(made, CageError):
        assert "no valid layout" in str(made)
        return
    dressed = generator.dress(require_complete(made))
    assert pins_kept(request, dressed.asset)
    assert [(part.name, part.parent) for part in made.parts] == [(part.name, part.parent) for part in request.parts]
    assert from_json(to_json(dressed.asset)) == dressed.asset
    assert all(np.isfinite(mesh.vertices).all() for shape in dressed.shapes.values() for mesh in shape.meshes)


def test_the_check_for_pins_notices_a_change(generator):
    made = generator.layout(ALL_JOINTS)
    changed = [
        replace(part, joint=replace(part.joint, range=(-99, 0))) if part.name == "door" else part for part in made.parts
    ]
    assert pins_kept(ALL_JOINTS, made) and not pins_kept(ALL_JOINTS, replace(made, parts=tuple(changed)))


def _never_clips(asset):
    layout = to_layout(asset)
    values = (
        opening(asset, np.linspace(0, 1, 41))
        * open_values(layout)
        * (layout.joint != ids.CONTINUOUS)
        * (layout.joint != ids.SCREW)
    )
    pose, index = poses(layout, values), np.arange(layout.count)
    a, b = np.nonzero((index[:, None] < index) & (layout.parent[:, None] != index) & (layout.parent != index[:, None]))
    a, b = a[layout.parent[a] >= 0], b[layout.parent[a] >= 0]
    return not len(a) or boxes.iou(layout.box[a], pose[:, a], layout.box[b], pose[:, b]).max() < 0.01


def test_samples_for_varied_graphs_are_sound(generator):
    requests = [request_for(to_asset(corpus_layout(10**8 + k))) for k in range(60)] + [
        graph("StorageFurniture", drawer=15),
        graph("Table", drawer=9, door=2, wheel=4),
    ]
    made = [generator.layout(request, seed) for seed, request in enumerate(requests)]
    scores = plausibility(made)
    assert scores["AOR"] <= 0.001 and scores["nothing floating, full ranges"] == 1
    for asset in made:
        layout = to_layout(asset)
        assert layout.box[:, 0, 2].min() == pytest.approx(0, abs=1e-6) and layout.centre[
            layout.root, :2
        ] == pytest.approx(0, abs=1e-5)
        assert _never_clips(asset) and not asset.made_from["conflicts"]


def test_the_authors_graphs_are_requests(generator, data):
    requests = read_requests(data / "cage-json" / "ood_graphs.json")
    assert len(requests) == 36
    made = [generator.layouts(request, range(5 * k, 5 * k + 5)) for k, request in enumerate(requests.values())]
    assert plausibility([asset for five in made for asset in five])["AOR"] <= 0.001


def test_an_asset_does_not_depend_on_its_batch(generator):
    request = graph("StorageFurniture", door=2, drawer=3)
    assert generator.layouts(request, range(24))[5:9] == [generator.layout(request, seed) for seed in range(5, 9)]


def test_seeds_give_different_designs(generator):
    made = [to_layout(asset) for asset in generator.layouts(graph("StorageFurniture", door=2, drawer=2), range(8))]
    assert aid_matrix(made, made)[np.triu_indices(8, 1)].mean() > 0.4
    assert len({tuple(layout.size.round(1)) for layout in made}) >= 6


@pytest.mark.parametrize("category", [*generated_categories(), None])
def test_a_category_alone_draws_a_graph(generator, category):
    made = generator.layouts(Asset(category), range(8))
    assert {asset.category for asset in made} <= ({category} if category else set(generated_categories()))
    assert len({tuple(part.label for part in asset.parts) for asset in made}) > 1


@pytest.mark.parametrize("origin", [(-0.4, -0.25, 0), (7.3, 2.0, 0.5)])
def test_a_pinned_hinge_lies_on_an_edge_of_its_door(generator, origin):
    request = Asset(
        "StorageFurniture",
        parts=(Part("body"), Part("door", "body", joint=Joint("revolute", (0, 0, 1), origin)), Part("pull", "door")),
    )
    for made in generator.layouts(request, range(5)):
        layout = to_layout(made)
        assert np.abs(layout.box[1, :, :2] - origin[:2]).min(0) == pytest.approx(0, abs=1e-5)
        assert abs(layout.travel[1]) >= 75 and not made.made_from["conflicts"]
        assert boxes.common(layout.box[0], layout.box[1])[0] >= layout.extent[1, 0] - 1e-4


@pytest.mark.parametrize("scale", [1, 1000, 0.02])
def test_doors_that_touch_get_outer_hinges_and_full_ranges_at_any_scale(generator, scale):
    corners = {
        "body": (0, 0, 0, 0.8, 0.45, 0.9),
        "right": (0.4, -0.02, 0.1, 0.8, 0, 0.9),
        "left": (0, -0.02, 0.1, 0.4, 0, 0.9),
    }
    parts = [
        {"name": name, "parent": None if name == "body" else "body", "box": box(*(scale * (v + 5) for v in values))}
        for name, values in corners.items()
    ]
    made = generator.layout(from_json({"category": "StorageFurniture", "parts": parts}))
    layout = to_layout(made)
    assert layout.origin[1:, 0] / scale - 5 == pytest.approx([0.8, 0], abs=1e-3)
    assert (layout.travel * layout.direction[:, 2])[1:] * [1, -1] == pytest.approx(100, abs=10.1)
    assert not made.made_from["conflicts"]


def test_racks_wait_for_their_door(generator):
    for made in generator.layouts(graph("Dishwasher", door=1, shelf=2), range(4)):
        assert [made.part(f"shelf{k}").after for k in range(2)] == [("door0",)] * 2
        assert opening(made, 0.5).tolist() == [1, 1, 1, 0, 0]


def test_conflicting_pins_are_kept_and_named(generator):
    doors = [
        {"name": name, "parent": "body", "label": "door", "box": box(x, -0.22, 0.1, x + 0.5, -0.2, 0.8)}
        for name, x in (("a", -0.4), ("b", -0.1))
    ]
    request = from_json({"parts": [{"name": "body"}, *doors]})
    made = generator.layout(request)
    assert pins_kept(request, made) and aor(to_layout(made)) > 0
    assert {"parts": ["a", "b"], "reason": "'a' and 'b' overlap when closed"} in made.made_from["conflicts"]


def test_an_impossible_request_says_why(generator):
    request = from_json(
        {
            "category": "StorageFurniture",
            "size": [0.17, 0.3, 0.17],
            "parts": [{"name": "body"}, {"name": "d", "parent": "body", "label": "door", "count": 31}],
        }
    )
    with pytest.raises(CageError, match=r"no valid layout.*'d_\d+'"):
        generator.layout(request)


def test_counts_and_sizes_are_drawn_within_their_ranges(generator):
    parts = [
        {"name": "body"},
        {"name": "drawer", "parent": "body", "label": "drawer", "count": [1, 4]},
        {"name": "pull", "parent": "drawer"},
    ]
    made = generator.layouts(
        from_json({"category": "StorageFurniture", "size": [[0.5, 0.9], None, 0.8], "parts": parts}), range(20)
    )
    assert {len(asset.parts) for asset in made} == {3, 5, 7, 9}
    assert all(
        0.5 <= asset.size[0] <= 0.9 and asset.root.box.max[2] - asset.root.box.min[2] == pytest.approx(0.8)
        for asset in made
    )
    assert made[0].part("pull_1").parent == "drawer_1"


def test_a_result_can_be_made_again_from_its_record(generator):
    made = generator.layout(graph("Oven", door=1, knob=4), 3)
    assert generator.layout(from_json(made.made_from["request"]), made.made_from["seed"]) == made
    assert generator.layout(made, 9).parts == made.parts


def test_the_look_does_not_change_the_layout(generator):
    request = graph("StorageFurniture", door=2)
    assert (
        generator.layout(replace(request, style="fluted", materials={"body": "#102030"})).parts
        == generator.layout(request).parts
    )


def test_the_api_names_a_wrong_argument_and_saves_a_layout_alone(generator, tmp_path):
    with pytest.raises(CageError, match="needs an Asset, not a str"):
        generator.layout("request.json")
    layout = generator.layout(graph("Table", drawer=1))
    with pytest.raises(CageError, match="needs an asset with meshes"):
        save(layout, tmp_path / "a")
    save(layout, tmp_path / "a", "json")
    assert read_asset(tmp_path / "a" / "asset.json") == layout
