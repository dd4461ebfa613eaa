"""A request's kind, fronts and construction."""

from dataclasses import replace

import numpy as np
import pytest

import simulation
from cage import Asset, CageError, Construction, Generator, from_json, read_asset, to_json
from cage.asset import fronts
from cage.asset.kinematics import apply, open_values, poses
from cage.asset.layout import to_layout
from cage.asset.mesh import extent_of, triangles_of
from cage.catalog.designs import handle_words
from cage.catalog.kinds import KINDS, generated_kinds
from likeness import flaws, fronts_of, is_patchwork, keeps_fronts, random_fronts, way
from requests_for_tests import EXAMPLES, box, graph

STORED_DIGIT = 2e-6
STORAGE = [name for name in generated_kinds() if KINDS[name].category in ("StorageFurniture", "Table")]


def make(generator, seed=0, **fields):
    return generator.generate(from_json(fields), seed)


def extent(part):
    return np.subtract(part.box.max, part.box.min)


def is_solid(built, point):
    """Whether the body has material there."""
    colliders = built.shapes[built.asset.root.name].colliders
    return any(((collider.box[0] <= point) & (point <= collider.box[1])).all() for collider in colliders)


@pytest.mark.parametrize("kind", generated_kinds())
def test_every_kind_looks_like_its_name(generator, kind):
    found = [flaws(asset, kind) for asset in generator.layouts(Asset(kind=kind), range(20))]
    assert sum(map(bool, found)) <= 1, found


def test_the_check_for_kinds_can_fail(generator):
    chest = generator.layout(Asset(kind="chest_of_drawers"))
    assert flaws(replace(chest, kind="wardrobe"), "wardrobe") == ["its size", "its fronts"]


@pytest.mark.parametrize("kind", STORAGE)
def test_no_kind_clips(generator, kind):
    assert simulation.worst_penetration(generator.generate(Asset(kind=kind), 1))[0] < 1e-3


def test_the_example_is_four_small_drawers_over_four_large(generator):
    request = read_asset(EXAMPLES / "chest.json")
    for seed in range(4):
        built = generator.generate(request, seed)
        asset, drawers = built.asset, fronts_of(built.asset)
        assert asset.size == (1.6, 0.5, 0.96) and (asset.kind, asset.category) == (request.kind, "StorageFurniture")
        assert asset.construction == Construction("inset", "legs", "knob", 0.018, 0.003)
        widths = [extent(drawer)[0] for drawer in drawers]
        assert widths == pytest.approx([0.388] * 4 + [0.779] * 4, abs=1e-3)
        assert {drawer.box.min[1] for drawer in drawers} == {asset.root.box.min[1]}
        assert [part.mesh for part in asset.parts if part.label == "handle"] == ["builtin:knob"] * 8
        assert not is_solid(built, [0.4, 0, 0.05]) and not is_solid(built, [0.4, -0.21, 0.05])


def test_any_arrangement_is_kept(generator):
    rng = np.random.default_rng(0)
    for seed in range(30):
        tree, text = random_fronts(rng)
        assert keeps_fronts(generator.layout(Asset(fronts=text), seed), tree), text
    assert not keeps_fronts(generator.layout(Asset(fronts="door drawer")), (True, ["door", "drawer"]))


@pytest.mark.parametrize("text", ["door", "a b / c", "door (drawer / (open open)) door:left", "(a / b) / c", "(a b) c"])
def test_fronts_are_written_as_they_are_read(text):
    grid = fronts.parse(text)
    assert fronts.parse(fronts.write(grid)) == grid and len(fronts.places(grid)) == len(list(fronts.cells(grid)))


BODY = {"name": "body", "label": "base"}


def child(name, label=None, **fields):
    return {"name": name, "parent": "body", "label": label, **fields}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"fronts": "door / / door"}, "a row is empty"),
        ({"fronts": "(door"}, "never closed"),
        ({"fronts": "door)"}, "closes nothing"),
        ({"fronts": "(" * 50 + "door" + ")" * 50}, "nest at most"),
        ({"fronts": "door:up"}, "'up' is unknown"),
        ({"fronts": "drawer:left"}, "only a door"),
        ({"fronts": "dor"}, "'dor' is neither"),
        ({"fronts": "drawer " * 40}, "81 parts"),
        ({"fronts": "a a", "parts": [BODY, child("a", "door")]}, "named twice"),
        ({"fronts": "a", "parts": [BODY, child("a", "wheel")]}, "no front"),
        ({"fronts": "drawer", "parts": [BODY, child("a", "door")]}, "no cell for the door 'a'"),
        ({"fronts": "a:left", "parts": [BODY, child("a", joint={"direction": [0, 0, 1]})]}, "contradicts"),
        ({"kind": "laptop", "fronts": "door"}, "has none to arrange"),
        ({"kind": "wardrobe", "category": "Oven"}, "of the category StorageFurniture"),
        ({"kind": "laptop", "size": [12, 9, 0.7]}, "width, depth and height in metres"),
        ({"kind": "door", "size": [0.9, 2.05, 0.1]}, "width, depth and height in metres"),
        ({"fronts": "door: left"}, "straight after the colon"),
        ({"kind": "wardobe"}, "did you mean 'wardrobe'"),
        ({"kind": "desk", "construction": {"support": "wall"}}, "legs or casters"),
        ({"kind": "cabinet", "construction": {"board": 18}}, "board is 18 m"),
        ({"construction": {"support": "legs"}, "parts": [BODY, child("a", "wheel")]}, "'a' is a wheel"),
    ],
)
def test_a_bad_brief_is_refused_with_its_cause(generator, fields, message):
    with pytest.raises(CageError, match=message):
        make(generator, **fields)


def test_fronts_take_listed_parts_and_build_around_their_pins(generator):
    pinned = child("till", "drawer", box=box(-0.3, -0.219, 0.6, 0.1, 0.15, 0.75))
    parts = [BODY | {"box": box(-0.6, -0.2, 0, 0.6, 0.2, 0.78)}, pinned, child("glass", mesh="builtin:glazed")]
    asset = make(generator, fronts="door (till / drawer) glass:right", parts=parts).asset
    lower, glass = asset.part("drawer"), asset.part("glass")
    assert not asset.made_from["conflicts"] and (glass.mesh, way(glass)) == ("builtin:glazed", "right")
    assert [lower.box.min[0], lower.box.max[0], lower.box.max[2]] == pytest.approx([-0.3, 0.1, 0.597])
    swapped = make(
        generator,
        fronts="till / door / drawer",
        parts=[parts[0], pinned | {"box": box(-0.3, -0.219, 0, 0.1, 0.15, 0.1)}],
    )
    assert swapped.asset.made_from["conflicts"]


@pytest.mark.parametrize(
    "fields",
    [
        {"fronts": "door:folding (drawer / open / panel)", "construction": {"support": "casters", "handle": "cup"}},
        {"kind": "oven", "fronts": "door / drawer"},
        {"kind": "blanket_chest"},
        {"fronts": "door:sliding door:sliding", "construction": {"handle": "knob", "gap": 0.005}},
        {"kind": "bookcase", "size": [0.08, 0.03, 0.19]},
    ],
)
def test_a_result_is_a_request_for_itself(generator, fields):
    first = make(generator, **fields).asset
    again = generator.generate(from_json(to_json(first)), 5).asset
    assert replace(again, made_from=None) == replace(first, made_from=None) and not again.made_from["conflicts"]


def test_an_appliance_with_fronts_still_gets_its_controls_and_racks(generator):
    for asset in generator.layouts(Asset(kind="oven", fronts="door:bottom / drawer"), range(6)):
        labels = {part.label for part in asset.parts}
        assert labels & {"knob", "button"} and labels & {"shelf", "tray"}
        assert [way(part) for part in fronts_of(asset)] == ["bottom", "drawer"]


def test_open_cells_are_niches_with_dividers(generator):
    built = make(generator, fronts="open open / door door", size=[1.0, 0.4, 0.8], construction={"support": "none"})
    assert is_solid(built, [0, 0, 0.7]) and not any(is_solid(built, [x, 0, 0.74]) for x in (-0.25, 0.25))


@pytest.mark.parametrize("mounting", ["inset", "overlay"])
@pytest.mark.parametrize("support", ["plinth", "legs", "casters", "wall", "none"])
def test_mounting_and_support_are_as_asked(generator, mounting, support):
    made = {"fronts": mounting, "support": support}
    for seed, fields in enumerate(({"fronts": "drawer / door door", "size": [0.9, 0.5, 0.9]}, {"kind": "nightstand"})):
        built = make(generator, seed, construction=made, **fields)
        asset, (low, high) = built.asset, to_layout(built.asset).box[0]
        proud = {round(low[1] - part.box.min[1], 3) for part in fronts_of(asset)}
        assert proud == {0.019 if mounting == "overlay" else 0} and asset.construction.support == support
        assert sum(part.label == "wheel" for part in asset.parts) == 4 * (support == "casters")
        under = [is_solid(built, [0, y, low[2] + 0.005]) for y in (low[1] + 0.025, high[1] - 0.005)]
        assert under == {"plinth": [False, True], "legs": [False, False]}.get(support, [True, True])


@pytest.mark.parametrize("handle", [word for word in handle_words() if word != "lever"])
def test_one_handle_design_has_one_size_on_every_front(generator, handle):
    request, sizes = (
        Asset(kind="base_unit", style="shaker", size=(0.8, 0.58, 0.9), construction=Construction(handle=handle)),
        set(),
    )
    for seed in range(6):
        asset = generator.generate(request, seed).asset
        handles = [part for part in asset.parts if part.label == "handle"]
        assert [part.mesh for part in handles] == [f"builtin:{handle}"] * len(fronts_of(asset)) * (handle != "none")
        sizes |= {tuple(np.sort(extent(part)).round(4)) for part in handles}
    assert len(sizes) == (handle != "none")


@pytest.mark.parametrize(("board", "gap"), [(10, 2), (30, 8)])
def test_board_and_gap_are_as_asked(generator, board, gap):
    made = {"fronts": "inset", "support": "wall", "board": board, "gap": gap}
    built = make(generator, units="mm", size=[900, 500, 700], fronts="drawer / door:left door:right", construction=made)
    _, left, right = fronts_of(built.asset)
    assert (right.box.min[0] - left.box.max[0], extent(left)[1]) == pytest.approx((gap / 1000, board / 1000))
    inside = -0.45 + board / 1000
    assert is_solid(built, [inside - 1e-4, 0, 0.1]) and not is_solid(built, [inside + gap / 1000 + 0.007, 0, 0.1])
    assert built.asset.construction.board == board / 1000 and simulation.worst_penetration(built)[0] < 1e-3


def test_results_state_the_construction_that_they_have(generator):
    for seed in range(12):
        asset = generator.generate(Asset("StorageFurniture"), seed).asset
        made, shown = asset.construction, [part for part in fronts_of(asset) if way(part) not in ("lid", "sliding")]
        assert asset.kind == "cabinet" and (made.board, made.gap) == (0.018, 0.003)
        assert all((part.box.min[1] < asset.root.box.min[1]) == (made.fronts == "overlay") for part in shown)
        gripped = {part.parent: part.mesh for part in asset.parts if part.label == "handle"}
        assert {gripped.get(part.name) for part in shown if way(part) != "panel"} <= {f"builtin:{made.handle}", None}


@pytest.mark.parametrize("mounting", ["inset", "overlay"])
def test_a_folding_door_folds_flat_with_its_far_edge_on_the_front(generator, mounting):
    built = make(generator, fronts="door:folding", size=[0.9, 0.5, 1.8], construction={"fronts": mounting})
    asset, layout = built.asset, to_layout(built.asset)
    first, second = asset.part("door"), asset.part("door_leaf")
    assert extent(first) == pytest.approx(extent(second), abs=STORED_DIGIT) and extent(first)[0] > 0.42
    assert (
        second.joint.follows.part == "door" and abs(sum(second.joint.range)) == 2 * abs(sum(first.joint.range)) == 170
    )
    leaf = [part.name for part in asset.parts].index("door_leaf")
    opened = apply(
        poses(layout, open_values(layout))[leaf], triangles_of(built.shapes["door_leaf"].meshes).reshape(-1, 3)
    )
    assert np.ptp(opened[:, 0]) < 0.07 and opened[:, 1].max() == pytest.approx(first.box.min[1], abs=0.01)
    assert not is_solid(built, [0, 0, 0.3]) and simulation.worst_penetration(built)[0] < 1e-3


def test_a_door_on_a_door_folds(generator):
    parts = [BODY, child("outer", "door"), {"name": "inner", "parent": "outer", "label": "door"}]
    for asset in generator.layouts(from_json({"kind": "cabinet", "size": [0.8, 0.5, 1.8], "parts": parts}), range(6)):
        assert (
            extent(asset.part("inner")) == pytest.approx(extent(asset.part("outer")), abs=STORED_DIGIT)
            and asset.part("inner").joint.follows
        )


def test_a_drawer_in_a_drawer_slides_within_it(generator):
    parts = [BODY, child("outer", "drawer"), {"name": "inner", "parent": "outer", "label": "drawer"}]
    parts.append({"name": "pull", "parent": "inner", "label": "handle"})
    for seed in range(4):
        built = make(generator, seed, category="StorageFurniture", size=[0.6, 0.6, 0.5], parts=parts)
        inner, outer = (extent_of(built.shapes[name].meshes) for name in ("inner", "outer"))
        assert (inner[0] > outer[0]).all() and (inner[1] < outer[1]).all()
        assert sum(built.asset.part("inner").joint.range) > 0.1 and simulation.worst_penetration(built)[0] < 1e-3


def test_a_lid_covers_the_top_of_any_cabinet(generator):
    for asset in generator.layouts(graph("StorageFurniture", lid=1, drawer=1), range(6)):
        lid = asset.part("lid0")
        assert way(lid) == "lid" and extent(lid)[0] > asset.size[0] - 0.045


@pytest.mark.parametrize(
    ("label", "count"), [("drawer", 12), ("drawer", 23), ("drawer", 30), ("door", 15), ("door", 31)]
)
def test_many_like_fronts_form_a_plain_grid(generator, label, count):
    assert not any(map(is_patchwork, generator.layouts(graph("StorageFurniture", **{label: count}), range(3))))


def test_a_drawn_graph_suits_the_size(generator):
    for width in (0.9, 2.0):
        for asset in generator.layouts(Asset(kind="wardrobe", size=(width, 0.6, 2.1)), range(8)):
            hinged = [extent(part)[0] for part in fronts_of(asset) if way(part) in ("left", "right")]
            assert all(0.3 < own < 0.7 for own in hinged)


def test_a_model_without_kinds_says_so_and_still_keeps_fronts():
    old = Generator(EXAMPLES.parent / "tests" / "stored" / "run_1_fast" / "model.safetensors")
    with pytest.raises(CageError, match="does not know the kind 'wardrobe'"):
        old.layout(Asset(kind="wardrobe"))
    asset = old.layout(Asset(fronts="drawer / drawer", size=(0.6, 0.5, 0.6)))
    assert keeps_fronts(asset, (True, ["drawer", "drawer"]))


@pytest.mark.parametrize("change", [{"handle": "knob"}, {"board": 0.025}, {"gap": 0.006}, {"fronts": "inset"}])
def test_a_construction_that_a_results_pins_rule_out_is_a_conflict(generator, change):
    first = make(generator, kind="base_unit", fronts="drawer / door", construction={"handle": "bar"}).asset
    assert generator.layout(replace(first, construction=replace(first.construction, **change))).made_from["conflicts"]


def test_a_front_that_pins_leave_no_room_for_is_named_and_can_be_saved(generator):
    first = make(generator, kind="base_unit", fronts="drawer / door").asset
    crowded = generator.layout(replace(first, fronts="drawer / drawer / door"))
    assert crowded.made_from["conflicts"] and from_json(to_json(crowded)) == crowded


@pytest.mark.parametrize("kind", ["door", "window", "wall_unit"])
def test_levers_are_a_construction_that_can_be_asked_for_again(generator, kind):
    first = make(generator, kind=kind, fronts="door", construction={"handle": "lever"} if kind == "wall_unit" else {})
    again = make(generator, kind=kind, fronts="door", construction=to_json(first.asset)["construction"])
    labels = [part.label for part in first.asset.parts]
    assert "lever" in labels and [part.label for part in again.asset.parts] == labels


def test_each_open_cell_is_one_clear_niche(generator):
    built = make(generator, kind="bookcase", size=[0.8, 0.3, 2.0], fronts="open / open / open")
    solid = np.array([is_solid(built, [0.1, 0, z]) for z in np.arange(0.2, 1.9, 0.005)])
    assert (np.diff(solid.astype(int)) == 1).sum() == 2


def test_listed_shelves_are_level_across_a_wide_bookcase(generator):
    for count, levels in ((3, 3), (6, 3)):
        parts = [BODY, child("shelf", "shelf", count=count)]
        asset = make(generator, kind="bookcase", size=[1.2, 0.35, 1.4], parts=parts).asset
        assert len({part.box.min[2] for part in asset.parts[1:]}) == levels


@pytest.mark.parametrize("kind", ["sink_unit", "vanity"])
@pytest.mark.parametrize("text", ["drawer / drawer", "drawer / door door", "panel / door door"])
def test_a_bowl_finds_room_over_drawers(generator, kind, text):
    built = make(generator, kind=kind, size=[0.8, 0.56, 0.88], fronts=text)
    assert not any(is_solid(built, [0, 0, z]) for z in (0.83, 0.87)) and is_solid(built, [0.37, 0, 0.87])
    assert simulation.worst_penetration(built)[0] < 1e-3


def test_the_top_rows_of_kitchen_units_line_up(generator):
    asked = ("base_unit", "drawer / door"), ("base_unit", "drawer / drawer / door"), ("sink_unit", "panel / door")
    made = [make(generator, seed, kind=k, fronts=f, size=[0.6, 0.6, 0.9]).asset for seed, (k, f) in enumerate(asked)]
    assert len({(fronts_of(asset)[0].box.min[2], fronts_of(asset)[0].box.max[2]) for asset in made}) == 1


def test_a_lone_sliding_door_runs_in_front_of_its_cabinet(generator):
    for asset in generator.layouts(Asset(fronts="door:sliding", size=(0.8, 0.4, 0.8)), range(5)):
        assert asset.part("door").box.max[1] < asset.root.box.min[1]


def test_each_tall_cupboard_of_a_wardrobe_has_a_rail(generator):
    built = make(generator, kind="wardrobe", size=[1.0, 0.6, 2.4], fronts="door door / door door")
    assert any(
        mesh.material.slot == "handle" and np.ptp(mesh.vertices[:, 0]) > 0.9 for mesh in built.shapes["body"].meshes
    )


def test_pinned_doors_are_hinged_away_from_their_handles_or_as_a_pair(generator):
    doors = [
        child(name, "door", box=box(x, -0.219, 0.1, x + 0.396, -0.201, 0.8))
        for name, x in (("a", -0.398), ("b", 0.002))
    ]
    pull = {"name": "pull", "parent": "a", "label": "handle", "box": box(-0.37, -0.25, 0.6, -0.355, -0.219, 0.7)}
    for more, ways in (([], ["left", "right"]), ([pull], ["right", "right"])):
        parts = [BODY | {"box": box(-0.4, -0.2, 0, 0.4, 0.2, 0.8)}, *doors, *more]
        for asset in generator.layouts(from_json({"category": "StorageFurniture", "parts": parts}), range(12)):
            assert list(map(way, fronts_of(asset))) == ways


def test_a_wide_bookcase_has_a_divider_with_any_number_of_shelves(generator):
    built = make(generator, kind="bookcase", size=[2.0, 0.35, 1.4], parts=[BODY, child("shelf", "shelf", count=3)])
    assert is_solid(built, [0, 0, 1.3]) and simulation.worst_penetration(built)[0] < 1e-3
