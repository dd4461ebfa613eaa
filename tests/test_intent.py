"""Ordinary requests get what they mean, and pins that cannot work are named."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import simulation
from cage import CageError, from_json, to_json
from cage.asset import boxes
from cage.asset.request import graph_request
from cage.metrics.checks import pins_kept

SEEDS = range(8)
BODY = {"min": [-0.4, -0.225, 0], "max": [0.4, 0.225, 0.9]}
DOOR = {"min": [-0.4, -0.245, 0], "max": [0.4, -0.227, 0.9]}


def piece(*parts, category="StorageFurniture", body=None, **fields):
    children = [{"name": part.get("label"), "parent": "body", **part} for part in parts]
    return from_json({"category": category, "parts": [{"name": "body", "box": body}, *children], **fields})


def box_of(part):
    return np.array([part.box.min, part.box.max])


def labelled(asset, label):
    return [part for part in asset.parts if part.label == label]


def is_solid(shape, point):
    return any((collider.box[0] <= point).all() and (point <= collider.box[1]).all() for collider in shape.colliders)


def sound(generator, asset):
    return not asset.made_from["conflicts"] and simulation.worst_penetration(generator.dress(asset))[0] < 1e-3


@pytest.mark.parametrize(("units", "per_metre"), [("m", 1), ("cm", 100), ("MM", 1000), ("in", 1 / 0.0254)])
def test_every_length_is_read_in_the_units_given_and_angles_stay(units, per_metre):
    def request(k, **fields):
        hinge = {"type": "revolute", "origin": [-0.4 * k, -0.25 * k, 0], "range": [0, 90]}
        slide = {"type": "prismatic", "range": [0, 0.27 * k], "follows": {"part": "door", "ratio": 0.003 * k}}
        return piece(
            {"label": "door", "joint": hinge, "box": {key: [k * v for v in ends] for key, ends in DOOR.items()}},
            {"label": "drawer", "joint": slide},
            {"label": "knob", "joint": {"pitch": 0.002 * k}},
            {"label": "wheel", "joint": {"follows": {"part": "drawer", "ratio": 400 / k}}},
            size=[0.8 * k, None, [0.7 * k, 0.9 * k]],
            **fields,
        )

    read, wanted = request(per_metre, units=units), request(1, units="m")
    assert read.size == wanted.size and read.parts[:-1] == wanted.parts[:-1] and read.units == "m"
    assert read.part("wheel").joint.follows.ratio == pytest.approx(400)
    assert from_json(to_json(read)) == read


def test_a_size_in_millimetres_is_refused_until_it_says_so(generator):
    request = piece({"label": "door"}, size=[800, 450, 900])
    with pytest.raises(CageError, match='"units"'):
        generator.layout(request)
    for units, height in (("mm", 0.9), ("m", 900)):
        made = generator.layout(replace(request, units=units))
        assert made.root.box.max[2] == pytest.approx(height)
        assert generator.layout(replace(made, units=None)).root.box == made.root.box


def drawer(low, high, **joint):
    return {"label": "drawer", "box": {"min": low, "max": high}, "joint": joint}


CLASHES = {
    "sticks out of the back": drawer([-0.38, -0.245, 0.6], [0.38, 0.4, 0.85]),
    "sticks out of": drawer(
        [-0.3, -0.245, 0.6], [0.3, 0.2, 0.8], type="prismatic", direction=[0, 1, 0], range=[0, 0.3]
    ),
    "cuts through": drawer(
        [-0.38, -0.245, 0.1], [0.38, 0.2, 0.3], type="prismatic", direction=[1, 0, 0], range=[0, 0.5]
    ),
    "cuts through the": drawer([-0.38, -0.245, 0.8], [0.38, -0.226, 1.1]),
    "cuts": {"label": "shelf", "box": {"min": [-0.6, -0.225, 0.4], "max": [0.6, 0.2, 0.418]}},
    "pulled right out": {"label": "drawer", "joint": {"type": "prismatic", "range": [0, 300]}},
    "swings into": {"label": "door", "box": DOOR, "joint": {"type": "revolute", "range": [0, 270]}},
    "swings": {
        "label": "door",
        "box": DOOR,
        "joint": {"type": "revolute", "origin": [-0.3, -0.235, 0], "direction": [0, 0, -1], "range": [0, 110]},
    },
}


@pytest.mark.parametrize("reason", CLASHES)
def test_a_pin_that_the_body_is_in_the_way_of_is_kept_and_named(generator, reason):
    request = piece(CLASHES[reason], body=BODY)
    for asset in generator.layouts(request, range(2)):
        (conflict,) = asset.made_from["conflicts"]
        assert pins_kept(request, asset) and reason in conflict["reason"] and conflict["parts"][1] == "body"


@pytest.mark.parametrize("origin", [[-0.4, -0.245, 0], [-0.4, -0.227, 0], [-0.398, -0.236, 0]])
def test_a_hinge_anywhere_on_a_doors_edge_is_no_conflict(generator, origin):
    joint = {"type": "revolute", "origin": origin, "direction": [0, 0, -1], "range": [0, 170]}
    assert sound(generator, generator.layout(piece({"label": "door", "box": DOOR, "joint": joint}, body=BODY)))


def test_a_result_that_is_pinned_whole_has_no_conflict(generator):
    for asset in generator.layouts(from_json({}), range(60)):
        assert not generator.layout(asset).made_from["conflicts"]


def test_drawers_as_deep_as_their_body_leave_it_a_back(generator):
    drawers = [{**drawer([-0.4, -0.225, z], [0.4, 0.225, z + 0.3]), "name": str(z)} for z in (0, 0.3, 0.6)]
    built = generator.generate(piece(*drawers, body=BODY))
    assert sound(generator, built.asset)
    assert all(is_solid(built.shapes["body"], [0, 0.22, z]) for z in (0.15, 0.45, 0.75))


def test_a_drawer_drawn_as_a_thin_front_gets_its_box(generator):
    request = piece(drawer([-0.39, -0.245, 0.6], [0.39, -0.226, 0.88]), {"label": "drawer", "name": "free"}, body=BODY)
    for asset in generator.layouts(request, range(4)):
        shape = generator.dress(asset).shapes["drawer"]
        assert pins_kept(request, asset) and sound(generator, asset)
        assert max(mesh.vertices[:, 1].max() for mesh in shape.meshes) > 0.19
        assert max(collider.box[1, 1] for collider in shape.colliders) > 0.19
        assert abs(sum(asset.part("drawer").joint.range)) > 0.3


@pytest.mark.parametrize(
    ("label", "direction"),
    [("door", [0, 0, -1]), ("door", [0, 0, 1]), ("door", [1, 0, 0]), ("drawer", [0, -1, 0]), ("drawer", [1, 0, 0])],
)
def test_a_direction_alone_is_the_way_that_a_part_opens(generator, label, direction):
    joint = {"type": "revolute" if label == "door" else "prismatic", "direction": direction}
    request = piece({"label": label, "joint": joint}, size=[0.5, 0.45, 0.7])
    for asset in generator.layouts(request, SEEDS):
        assert asset.part(label).joint.range[1] > 0 and not asset.made_from["conflicts"]


def test_like_siblings_lie_in_reading_order_with_their_own_handles(generator):
    request = piece({"label": "door", "count": 12}, {"label": "handle", "parent": "door"}, size=[0.9, 0.45, 1.8])
    for asset in generator.layouts(request, SEEDS):
        doors = labelled(asset, "door")
        for one, following in pairwise(doors):
            level = abs(one.box.max[2] - following.box.max[2]) < 0.02
            assert one.box.min[0] < following.box.min[0] if level else one.box.max[2] > following.box.max[2]
        for handle in labelled(asset, "handle"):
            assert boxes.meet(box_of(handle), box_of(asset.part(handle.parent)), -1e-6)


@pytest.mark.parametrize(
    ("category", "count", "size"), [("StorageFurniture", 6, [3, 0.6, 2.36]), ("Refrigerator", 2, [0.6, 0.65, 1.8])]
)
def test_wardrobes_and_fridges_have_upright_doors(generator, category, count, size):
    request = piece(
        {"label": "door", "count": count}, {"label": "handle", "parent": "door"}, category=category, size=size
    )
    for asset in generator.layouts(request, range(20)):
        assert all(
            abs(door.joint.direction[2]) == 1 for door in labelled(asset, "door") if door.joint.type == "revolute"
        )


def test_a_bookcase_has_evenly_spaced_boards_from_wall_to_wall(generator):
    for asset in generator.layouts(piece({"label": "shelf", "count": 5}, size=[0.8, 0.28, 2.02]), SEEDS):
        found = np.array([box_of(shelf) for shelf in labelled(asset, "shelf")])
        assert all(shelf.joint.type == "fixed" for shelf in labelled(asset, "shelf")) and sound(generator, asset)
        assert np.allclose(found[:, 1] - found[:, 0], [0.762, 0.254, 0.018], atol=1e-6)
        assert np.allclose(np.diff(found[:, 0, 2]), -0.313, atol=0.002)
        body = generator.dress(asset).shapes["body"]
        assert not any(is_solid(body, [0, 0, z]) for z in np.arange(0.13, 1.97, 0.005))


@pytest.mark.parametrize("category", ["StorageFurniture", "Table"])
@pytest.mark.parametrize("others", [(), ("door", "door"), ("drawer",), ("door", "drawer", "drawer"), ("wheel",) * 4])
def test_shelves_are_boards_among_any_other_parts(generator, category, others):
    parents, labels = [-1] + [0] * (len(others) + 2), ["base", *others, "shelf", "shelf"]
    for asset in generator.layouts(graph_request(category, parents, labels), range(4)):
        assert all(np.ptp(box_of(shelf)[:, 2]) == pytest.approx(0.018) for shelf in labelled(asset, "shelf"))
        assert sound(generator, asset)


def test_shelves_under_a_lid_are_open_to_the_front(generator):
    lid = {"label": "door", "box": {"min": [-0.4, -0.225, 0.901], "max": [0.4, 0.225, 0.92]}}
    built = generator.generate(piece(lid, {"label": "shelf", "count": 2}, body=BODY))
    body = built.shapes["body"]
    assert sound(generator, built.asset) and is_solid(body, [0, -0.22, 0.8]) and not is_solid(body, [0, 0, 0.8])
    assert not any(is_solid(body, [0, -0.22, shelf.box.max[2] + 0.02]) for shelf in labelled(built.asset, "shelf"))


def test_more_shelves_than_fit_are_refused(generator):
    with pytest.raises(CageError, match=r"no room for 'shelf_.*a larger size"):
        generator.layout(piece({"label": "shelf", "count": 12}, size=[0.6, 0.3, 0.4]))


@pytest.mark.parametrize("door", [{"count": 2}, {"box": {"min": [-0.4, -0.245, 0.3], "max": [0.1, -0.227, 0.9]}}])
def test_after_puts_drawers_behind_their_doors(generator, door):
    request = piece({"label": "door", **door}, {"label": "drawer", "count": 2, "after": ["door"]}, body=BODY)
    for asset in generator.layouts(request, SEEDS):
        doors = boxes.around(np.array([box_of(door) for door in labelled(asset, "door")]))
        for low, high in map(box_of, labelled(asset, "drawer")):
            assert low[1] > doors[1, 1] and (low[::2] > doors[0, ::2]).all() and (high[::2] < doors[1, ::2]).all()
        assert sound(generator, asset)


def test_two_handles_on_a_body_are_one_a_side(generator):
    for asset in generator.layouts(
        piece({"label": "door"}, {"label": "handle", "count": 2}, size=[0.8, 0.45, 0.5]), SEEDS
    ):
        left, right = map(box_of, labelled(asset, "handle"))
        assert (left[1, 0], right[0, 0]) == pytest.approx((-0.4, 0.4)) and np.allclose(left[:, 1:], right[:, 1:])
        assert (left[1] - left[0] < [0.05, 0.15, 0.04]).all()


def test_a_drawer_that_turns_is_a_bin_that_tilts_out(generator):
    request = piece({"label": "drawer", "count": 2, "joint": {"type": "revolute"}}, size=[0.5, 0.3, 1.2])
    for asset in generator.layouts(request, SEEDS):
        built = generator.dress(asset)
        for part in labelled(asset, "drawer"):
            assert part.joint.direction == (1, 0, 0) and part.joint.origin[2] == part.box.min[2]
            assert max(collider.box[1, 1] for collider in built.shapes[part.name].colliders) > part.box.max[1] + 0.04
        assert sound(generator, asset)


@pytest.mark.parametrize("category", ["StorageFurniture", "Safe"])
def test_bins_keep_clear_of_racks_and_of_doors_that_they_wait_for(generator, category):
    bins = {"label": "drawer", "count": 2, "joint": {"type": "revolute"}, "after": ["door"]}
    for asset in generator.layouts(piece({"label": "door"}, bins, {"label": "shelf"}, category=category), SEEDS):
        assert sound(generator, asset)


@pytest.mark.parametrize(
    "part",
    [
        {"label": "shelf", "box": {"min": [-0.382, -0.2, 0.6], "max": [0.382, 0.2, 0.618]}},
        {"label": "door", "box": {"min": [-0.4, -0.245, 0.1], "max": [0, -0.226, 0.8]}},
        {"label": "door", "box": {"min": [-0.4, -0.225, 1.801], "max": [0.4, 0.225, 1.82]}},
    ],
)
@pytest.mark.parametrize("free", [{"label": "shelf", "name": "free", "count": 2}, {"label": "drawer"}])
def test_a_sized_body_stays_on_the_floor_where_its_pins_suit_it(generator, part, free):
    request = piece(part, free, size=[0.8, 0.45, 1.8])
    for asset in generator.layouts(request, range(4)):
        assert np.allclose(box_of(asset.root), [[-0.4, -0.225, 0], [0.4, 0.225, 1.8]]) and sound(generator, asset)


def test_a_thin_front_faces_its_own_side_and_needs_room_behind_it(generator):
    front = drawer([0.401, -0.2, 0.6], [0.42, 0.2, 0.8])
    asset = generator.layout(piece(front, body=BODY))
    assert asset.part("drawer").joint.direction == (1, 0, 0) and sound(generator, asset)
    shelf = {"label": "shelf", "box": {"min": [-0.38, -0.2, 0.7], "max": [0.38, 0.2, 0.718]}}
    assert "no room behind" in generator.layout(piece(front, shelf, body=BODY)).made_from["conflicts"][0]["reason"]


def test_a_desks_shelves_are_boards_that_something_holds(generator):
    slides = {"label": "shelf", "name": "keys", "joint": {"type": "prismatic"}}
    request = piece(
        {"label": "drawer", "count": 2}, {"label": "shelf"}, slides, category="Table", size=[1.4, 0.7, 0.75]
    )
    for asset in generator.layouts(request, SEEDS):
        shelf, body = box_of(asset.part("shelf")), generator.dress(asset).shapes["body"]
        assert np.ptp(box_of(asset.part("keys"))[:, 2]) < 0.02
        for x in shelf[:, 0]:
            end = boxes.grown(boxes.along(shelf, 0, x, x), 0.02)
            assert any(boxes.meet(end, collider.box) for collider in body.colliders)


def test_a_small_box_gets_a_small_door(generator):
    request = piece({"label": "door"}, {"label": "handle", "parent": "door"}, size=[0.2, 0.14, 0.08])
    assert all(sound(generator, asset) for asset in generator.layouts(request, SEEDS))


@pytest.mark.parametrize("mesh", [None, "builtin:porthole"])
def test_sliding_doors_pass_the_body_of_a_washing_machine(generator, mesh):
    doors = {"label": "door", "count": 2, "joint": {"type": "prismatic"}, "mesh": mesh}
    assert all(
        sound(generator, asset) for asset in generator.layouts(piece(doors, category="WashingMachine"), range(4))
    )


def test_a_refusal_names_its_cause(generator):
    with pytest.raises(CageError, match="'inner'; only a carcass has room"):
        generator.layout(piece({"label": "door"}, {"label": "drawer", "name": "inner", "parent": "door"}))
