import subprocess
import sys
from pathlib import Path

import bpy

from cage.catalog import kinds, styles
from cage.catalog.labels import LABELS, generated_labels
from cage_blender.graph import tree
from cage_blender.rig import find

ROOT = Path(__file__).parents[2]


def test_menus_offer_the_catalogue_and_store_its_numbers(preferences):
    graph = bpy.context.scene.cage
    bpy.ops.cage.add_part()
    assert (graph.category, graph.style, graph.parts[1].label) == ("StorageFurniture", "AUTO", "door")
    for name, kind in kinds.KINDS.items():
        if kind.sample and kinds.CATEGORIES[kind.category] is kind:
            graph.category = kind.category
            assert graph["category"] == kinds.NUMBERS[name]
    for graph.style, number in styles.NUMBERS.items():
        assert graph["style"] == number
    for label in generated_labels():
        graph.parts[1].label = label
        assert graph.parts[1]["label"] == LABELS[label].number


def test_a_stored_category_keeps_its_meaning(preferences):
    graph = bpy.context.scene.cage
    stored = "StorageFurniture Table Refrigerator Dishwasher Safe Oven WashingMachine Microwave"
    for graph["category"], category in enumerate(stored.split(), 1):
        assert graph.category == category and "kind" not in tree.document(graph)


def test_registering_does_not_load_the_catalogue():
    code = "import bpy, sys, os, cage_blender; cage_blender.register(); print(*sys.modules, flush=True); os._exit(0)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True).stdout.split()
    assert "cage_blender.menus" in loaded and not {"cage.asset.layout", "cage.catalog"} & set(loaded)


def test_two_carcasses_are_made_from_the_panel(preferences):
    for label in ("base", "door", "handle", "door", "base", "drawer", "drawer"):
        bpy.ops.cage.add_part(label=label)
    assert bpy.ops.cage.generate() == {"FINISHED"}
    root = bpy.context.scene.cage.target
    objects = find.parts(root)
    assert {name: obj.parent["cage_part"] for name, obj in objects.items() if obj != root} == {
        "base": "body", "door": "base", "handle": "door", "door_2": "base",
        "base_2": "body", "drawer": "base_2", "drawer_2": "base_2",
    }  # fmt: skip
    assert not root.data.polygons and objects["base"].data.polygons and objects["base_2"].data.polygons
    assert bpy.ops.cage.restyle(style="fluted") == bpy.ops.cage.generate(reroll=True) == {"FINISHED"}
    root.cage.armature = True
    assert any(obj.type == "ARMATURE" for obj in root.children)
