"""What the panels for kind, size, fronts, construction and finishes ask for. Nothing is generated here."""

import json
from dataclasses import replace
from pathlib import Path

import bpy
import pytest
from PIL import Image
from scenes import EXAMPLE, block, design_example, select

from cage import from_json, read_asset
from cage.asset.request import depth_first
from cage.asset.types import SLOTS, Construction, Joint
from cage.catalog.designs import handle_words
from cage.catalog.kinds import CATEGORIES, KINDS, generated_categories, generated_kinds
from cage.catalog.materials import FINISHES
from cage.catalog.presets import PRESETS
from cage_blender.blockout.pins import scene_request
from cage_blender.furniture import icons
from cage_blender.furniture.problems import problem_with

GENERATED = generated_kinds()
NAMED = {
    "kind": "cabinet",
    "units": "mm",
    "size": [[800, 1200], None, 777.7],
    "fronts": "left:left (drawer / open / panel) door:folding",
    "construction": {"fronts": "overlay", "support": "wall", "handle": "cup", "board": 16, "gap": 2.5, "extras": 1},
    "materials": {"Body": "Walnut", "front": "#A1B2C3"},
    "parts": [{"name": "body"}, {"name": "left", "parent": "body", "label": "door"}],
}


@pytest.fixture
def graph(preferences):
    return bpy.context.scene.cage


def asked():
    return scene_request(bpy.context)[0]


def test_the_example_is_made_without_json(graph):
    design_example(graph)
    assert asked() == replace(from_json(EXAMPLE), units=None)


def test_every_kind_is_offered_and_implies_its_category(graph):
    for name in GENERATED:
        graph.furniture.kind = name
        assert (graph.furniture.kind, asked().kind, asked().category) == (name, name, KINDS[name].category)
        assert graph.furniture.height == pytest.approx(KINDS[name].size[2]) and asked().size is None
    graph.furniture.kind = "AUTO"
    assert (asked().kind, asked().category) == (None, None)


def test_a_category_alone_shows_the_kind_that_stands_for_it(graph):
    for category in generated_categories():
        graph.furniture.kind = "safe" if category != "Safe" else "oven"
        graph.category = category
        assert KINDS[graph.furniture.kind] is CATEGORIES[category]
        assert (asked().kind, asked().category) == (None, category)


def test_pictures_are_small_and_show_kinds():
    for path in icons.PICTURES.iterdir():
        assert path.stem in GENERATED
        assert path.stat().st_size < 10_000 and Image.open(path).size == (128, 128)
    assert isinstance(icons.picture("no_such_kind"), str)


def test_another_kind_starts_with_its_own_size_and_fronts_and_keeps_the_look(graph):
    graph.furniture.width, graph.fronts.rows = 1.3, 2
    graph.furniture.kind = "sideboard"
    assert asked().size[0] == 1.3 and asked().fronts
    graph.style, graph.finishes.body, graph.construction.handle, graph.construction.support = (
        "shaker",
        "oak",
        "bar",
        "legs",
    )
    graph.construction.board = 0.025
    graph.furniture.kind = "laptop"
    assert (asked().size, asked().fronts, asked().construction) == (None, None, Construction(handle="bar"))
    assert (asked().style, asked().materials) == ("shaker", {"body": "oak"})


def test_a_preset_gives_way_but_an_edited_graph_stays(graph):
    for wish in (lambda: setattr(graph.furniture, "kind", "oven"), lambda: setattr(graph.fronts, "rows", 2)):
        bpy.ops.cage.preset(name="Cabinet")
        assert not asked().fronts
        wish()
        assert not graph.parts
    bpy.ops.cage.preset(name="Cabinet")
    graph.parts["door_1"].hinge = "top"
    graph.furniture.kind, graph.fronts.rows = "safe", 1
    assert len(graph.parts) == 9
    bpy.ops.cage.clear_parts()
    assert not asked().parts and asked().fronts


@pytest.mark.parametrize("metres_a_unit", [1, 0.01])
def test_lengths_are_in_the_scenes_units_and_can_be_freed(graph, metres_a_unit):
    bpy.context.scene.unit_settings.scale_length = metres_a_unit
    piece, made = graph.furniture, graph.construction
    piece.width, piece.use_height, made.board = 1.6 / metres_a_unit, True, 0.022 / metres_a_unit
    assert asked().size == (1.6, None, KINDS["cabinet"].size[2]) and asked().construction == Construction(board=0.022)
    assert (piece.use_width, piece.use_depth, piece.width) == (True, False, pytest.approx(1.6 / metres_a_unit))
    piece.use_width = piece.use_height = made.use_board = False
    assert graph.pins == "{}"


def test_rows_columns_and_splits(graph):
    fronts = graph.fronts
    fronts.text = "door"
    steps = [
        (lambda: setattr(fronts, "columns", 3), "door door door"),
        (lambda: setattr(fronts, "way", "left"), "door:left door door"),
        (lambda: bpy.ops.cage.select_cell(index=1), "door:left door door"),
        (lambda: setattr(fronts, "word", "drawer"), "door:left drawer door"),
        (lambda: bpy.ops.cage.split_cell(down=True), "door:left (drawer / drawer) door"),
        (lambda: bpy.ops.cage.split_cell(down=True), "door:left (drawer / drawer / drawer) door"),
        (lambda: setattr(fronts, "word", "open"), "door:left (open / drawer / drawer) door"),
        (lambda: bpy.ops.cage.split_cell(), "door:left (open open / drawer / drawer) door"),
        (lambda: setattr(fronts, "columns", 2), "door:left (open open / drawer / drawer)"),
        (lambda: bpy.ops.cage.select_cell(index=0), "door:left (open open / drawer / drawer)"),
        (lambda: bpy.ops.cage.remove_cell(), "open open / drawer / drawer"),
        (lambda: setattr(fronts, "rows", 4), "open open / drawer / drawer / drawer"),
        (lambda: setattr(fronts, "rows", 2), "open open / drawer"),
        (lambda: setattr(fronts, "way", "sliding"), "door:sliding open / drawer"),
        (lambda: bpy.ops.cage.fill_cells(), "door:sliding door:sliding / door:sliding"),
        (lambda: setattr(fronts, "word", "panel"), "panel door:sliding / door:sliding"),
        (lambda: setattr(fronts, "rows", 0), None),
    ]
    for step, text in steps:
        step()
        assert asked().fronts == text
    assert not bpy.ops.cage.split_cell.poll()


@pytest.mark.parametrize(("kind", "word"), [("wardrobe", "door"), ("filing_cabinet", "drawer"), ("bookcase", "open")])
def test_a_new_grid_has_the_kinds_usual_front(graph, kind, word):
    graph.furniture.kind, graph.fronts.columns = kind, 2
    assert asked().fronts == f"{word} {word}"


def test_every_preset_is_asked_for_whole_and_leaves_nothing_behind(graph):
    for name, preset in PRESETS.items():
        bpy.ops.cage.preset(name=name)
        assert replace(asked(), style=preset.style) == depth_first(preset)


def test_the_fronts_of_a_preset_can_be_edited(graph):
    name, preset = next((name, preset) for name, preset in PRESETS.items() if " " in (preset.fronts or ""))
    bpy.ops.cage.preset(name=name)
    graph.fronts.word = "panel"
    assert not problem_with(graph) and asked().size == preset.size and asked().fronts.startswith("panel")


def test_mistakes_in_the_fronts_are_told_at_once(graph):
    graph.fronts.text = "door (drawer"
    assert "never closed" in problem_with(graph) and graph.fronts.rows == 0
    graph.fronts.rows = 2
    assert not problem_with(graph)
    graph.fronts.rows = graph.fronts.columns = 6
    assert "73 parts" in problem_with(graph)
    graph.fronts.text = "drawer"
    bpy.ops.cage.add_part(label="door")
    assert "no cell for the door" in problem_with(graph)
    graph.fronts.text = "door"
    with pytest.raises(RuntimeError, match="nest at most"):
        for number in range(40):
            bpy.ops.cage.split_cell(down=bool(number % 2))
    assert from_json({"fronts": graph.fronts.text})


def test_a_cell_follows_the_listed_part_that_it_names(graph, write):
    bpy.ops.cage.load_request(filepath=str(write(NAMED)))
    assert (graph.fronts.word, graph.fronts.way) == ("door", "left")
    graph.fronts.text = "left:left drawer"
    graph.parts["left"].title = "hatch"
    graph.fronts.rows = 2
    assert asked().fronts == "hatch:left drawer / door:left drawer"
    bpy.ops.cage.select_cell(index=3)
    bpy.ops.cage.assign_cell(part="hatch")
    bpy.ops.cage.split_cell()
    assert asked().fronts == "door:left drawer / door:left hatch door"
    with pytest.raises(RuntimeError, match="no front 'body'"):
        bpy.ops.cage.assign_cell(part="body")
    graph.active = 1
    bpy.ops.cage.remove_part()
    assert asked().fronts == "door:left drawer / door:left door door"


def test_a_request_is_shown_and_saved_as_it_was(graph, write, tmp_path):
    for document in (EXAMPLE, NAMED):
        bpy.ops.cage.load_request(filepath=str(path := write(document)))
        bpy.ops.cage.clear_pins(whole=True)
        bpy.ops.cage.save_request(filepath=str(tmp_path / "saved.json"))
        assert read_asset(tmp_path / "saved.json") == read_asset(path)
    made, finishes = graph.construction, graph.finishes
    assert (made.fronts, made.support, made.handle, made.gap) == ("overlay", "wall", "cup", pytest.approx(0.0025))
    assert (finishes.body, finishes.front, finishes.top) == ("walnut", "COLOUR", "AUTO")
    graph.furniture.depth, finishes.body = 0.4, "oak"
    assert asked().size == ((0.8, 1.2), 0.4, 0.7777) and asked().materials == {"body": "oak", "front": "#A1B2C3"}


def test_every_handle_support_and_finish_can_be_chosen(graph):
    for graph.construction.handle in handle_words():
        assert asked().construction.handle == graph.construction.handle
    for name in GENERATED:
        graph.furniture.kind = name
        for support in KINDS[name].supports:
            graph.construction.support = support
            assert asked().construction.support == support
    for slot, finish in zip(SLOTS * len(FINISHES), FINISHES, strict=False):
        setattr(graph.finishes, slot, finish)
        assert asked().materials[slot] == getattr(graph.finishes, slot) == finish
    graph.finishes.body = "navy"
    graph.finishes.body_colour = graph.finishes.body_colour[:]
    assert asked().materials["body"] == "navy"
    graph.finishes.body, graph.finishes.trim_colour, graph.finishes.top = "COLOUR", (1, 0.2, 0), "AUTO"
    assert asked().materials.items() >= {("body", f"#{FINISHES['navy'].colour}"), ("trim", "#ff3300")}
    assert "top" not in asked().materials


def test_a_listed_door_has_a_hinge_side(graph, tmp_path):
    bpy.ops.cage.add_part(label="door")
    graph.parts["door"].hinge = "right"
    bpy.ops.cage.duplicate_part()
    assert [part.joint for part in asked().parts[1:]] == [Joint("revolute", (0, 0, 1))] * 2
    bpy.ops.cage.save_request(filepath=str(tmp_path / "saved.json"))
    bpy.ops.cage.load_request(filepath=str(tmp_path / "saved.json"))
    assert graph.parts["door"].hinge == "right"
    graph.parts["door"].joint, graph.parts["door_2"].hinge = "prismatic", "AUTO"
    assert [part.joint for part in asked().parts[1:]] == [Joint("prismatic"), Joint("revolute")]
    graph.parts["door_2"].pins = json.dumps({"joint": {"origin": [0, 0, 0], "direction": [0, 0, 1], "range": [-80, 0]}})
    assert graph.parts["door_2"].hinge == "AUTO"
    graph.parts["door_2"].hinge = "bottom"
    assert asked().part("door_2").joint == Joint("revolute", (1, 0, 0), range=(0, 80))


def test_a_blockout_keeps_the_kind_and_the_look(graph):
    design_example(graph)
    body = block("Body", (-0.45, -0.25, 0), (0.45, 0.25, 0.9))
    select(body)
    bpy.ops.cage.from_selection()
    assert asked().size == (0.9, 0.5, 0.9) and asked().fronts == EXAMPLE["fronts"]
    select(body, block("Drawer", (-0.45, -0.27, 0.7), (0.45, 0.2, 0.9), body))
    bpy.ops.cage.from_selection()
    assert (asked().kind, asked().construction.handle, asked().fronts) == (EXAMPLE["kind"], "knob", None)


def test_the_settings_are_undone_and_saved_with_the_file(graph, tmp_path):
    bpy.ops.ed.undo_push()
    design_example(graph)
    before = asked()
    bpy.ops.ed.undo_push()
    bpy.ops.cage.remove_cell()
    graph.furniture.width, graph.finishes.top = 2, "marble"
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert asked() == before
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "kept.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "kept.blend"))
    assert asked() == before


@pytest.mark.parametrize("path", sorted((Path(__file__).parents[1] / "stored").glob("*.blend")), ids=lambda p: p.name)
def test_files_of_earlier_releases_ask_for_what_they_did(preferences, path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    graph = bpy.context.scene.cage
    answered = json.loads(graph.target["cage_asset"])["made_from"]["request"]
    assert (asked().category, asked().kind, asked().construction) == (answered["category"], None, None)
    assert [part.name for part in asked().parts] == [part["name"] for part in answered["parts"]]
