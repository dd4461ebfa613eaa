from dataclasses import replace

import numpy as np
import pytest

from cage import from_json
from cage.asset.faces import FRONT, LEFT, LOWER, RIGHT, UPPER, Face
from cage.asset.layout import to_layout
from cage.catalog.carcass import Carcass
from cage.catalog.kinds import structure_of
from cage.catalog.labels import BASE
from cage.training.corpus import corpus_sketch
from requests_for_tests import box, graph

HINGES = {"left": LEFT, "right": RIGHT, "up": UPPER, "down": LOWER}


def test_it_finds_the_cells_that_the_corpus_drew():
    seen = set()
    for seed in range(600):
        category, sketch = corpus_sketch(seed)
        structure = structure_of(sketch.layout(category))
        for index, row in enumerate(sketch.rows):
            if row.cell:
                seen.add(row.cell)
                assert structure.members[index].face == FRONT and structure.hinges.get(index) == HINGES.get(row.cell)
                assert (index in structure.fronts) == (row.cell != "inside" or index not in structure.hidden)
                assert index not in structure.hidden or row.cell == "inside"
            if row.cell == "inside" and any(map(np.any, [_covers(other, row) for other in sketch.rows])):
                assert index in structure.hidden
    assert seen == {*HINGES, "drawer", "sliding", "inside", "panel"}


def _covers(door, row):
    """Whether a door of the sketch, which may have lost some, lies over the middle of a part."""
    middle = np.add(row.low, row.high)[::2] / 2
    return door.cell in HINGES and (door.low[::2] < middle).all() and (middle < door.high[::2]).all()


def _door(name, left, right, hinge):
    joint = {"type": "revolute", "direction": [0, 0, 1 if hinge == right else -1], "origin": [hinge, -0.02, 0]}
    return {"name": name, "parent": "body", "label": "door", "box": box(left, -0.02, 0, right, 0, 1), "joint": joint}


def test_a_pair_shares_its_opening_and_what_is_behind_it():
    slide = {"type": "prismatic", "direction": [0, -1, 0], "range": [0, 0.3]}
    lid = {"type": "revolute", "direction": [-1, 0, 0], "origin": [0, 0.5, 1.02], "range": [0, 90]}
    parts = [
        {"name": "body", "label": "base", "box": box(0, 0, 0, 1.2, 0.5, 1), "joint": {"type": "fixed"}},
        _door("right", 0.402, 0.798, 0.798),
        _door("single", 0.802, 1.2, 0.802),
        _door("left", 0, 0.398, 0),
        {
            "name": "rack",
            "parent": "body",
            "label": "tray",
            "box": box(0.05, 0.02, 0.4, 0.7, 0.4, 0.45),
            "joint": slide,
        },
        {"name": "lid", "parent": "body", "label": "door", "box": box(0, 0, 1, 1.2, 0.5, 1.02), "joint": lid},
    ]
    structure = structure_of(to_layout(from_json({"parts": parts})))
    assert structure.hinges == {1: RIGHT, 2: LEFT, 3: LEFT, 5: UPPER} and structure.members[5].face == Face(2, 1)
    assert structure.partners == {1: 3, 3: 1} and structure.after == {4: [1, 3]}
    assert [(bay.fronts, bay.contents) for bay in structure.bays] == [([2], []), ([3, 1], [4]), ([5], [])]


@pytest.mark.parametrize(
    "request_",
    [graph("StorageFurniture", door=2, shelf=2), graph("Oven", door=2, tray=2), graph("Dishwasher", door=1, shelf=2)],
)
def test_tidying_meshes_and_after_agree_on_what_is_behind_a_door(generator, request_):
    for asset in generator.layouts(replace(request_, size=(0.9, 0.55, 0.9)), range(16)):
        structure = structure_of(layout := to_layout(asset))
        cavities = Carcass(structure, structure.root).cavities
        assert structure.members[structure.root].label is BASE and structure.hidden
        for bay, room in cavities:
            for index in bay.contents:
                part = asset.parts[index]
                assert room[0, 0] - 0.003 < layout.box[index, 0, 0] and layout.box[index, 1, 0] < room[1, 0] + 0.003
                assert part.joint.type == "fixed" or {asset.parts[i].name for i in bay.fronts} >= set(part.after)
