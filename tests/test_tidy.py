"""What a carpenter expects of every sample. Nothing here is averaged."""

from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest

from cage import Asset, Part
from requests_for_tests import graph

SEEDS = range(24)
EXACT = 2e-5  # stored lengths have six digits


def boxes_of(asset, *labels):
    return np.array([(part.box.min, part.box.max) for part in asset.parts if part.label in labels])


def cabinets(generator, size=None, **counts):
    return generator.layouts(replace(graph("StorageFurniture", **counts), size=size), SEEDS)


@pytest.mark.parametrize("counts", [{"door": 2, "drawer": 2}, {"door": 4}, {"drawer": 6}], ids=str)
def test_edges_of_fronts_agree_or_clearly_differ(generator, counts):
    for asset in cabinets(generator, **counts):
        for one, other in combinations(boxes_of(asset, "door", "drawer"), 2):
            apart = np.abs(one - other)[:, ::2]
            assert ((apart < EXACT) | (apart > 0.008)).all()


def test_stacked_drawers_are_equal_or_clearly_graded(generator):
    for asset in cabinets(generator, (0.6, 0.5, 0.9), drawer=3):
        heights = [high[2] - low[2] for low, high in sorted(boxes_of(asset, "drawer").tolist(), key=lambda b: b[0][2])]
        assert all(abs(a - b) < EXACT or abs(a - b) > 0.05 * a for a, b in pairwise(heights))


def test_a_sideboard_is_symmetric_or_clearly_not(generator):
    for asset in cabinets(generator, (1.5, 0.45, 0.8), door=2, drawer=3):
        lines = np.unique(boxes_of(asset, "door", "drawer")[..., 0].round(6))
        lopsided = np.abs(lines + lines[::-1]).max()
        assert lopsided < EXACT or lopsided > 0.03


def test_knobs_are_equal_and_form_an_even_row(generator):
    for asset in generator.layouts(replace(graph("Oven", door=1, knob=5), size=(0.6, 0.6, 0.88)), SEEDS):
        knobs = boxes_of(asset, "knob")
        across, _, up = knobs.mean(1).T
        assert np.ptp(knobs[:, 1] - knobs[:, 0], axis=0).max() < EXACT
        assert np.ptp(up) < EXACT and np.ptp(np.diff(np.sort(across))) < EXACT


def test_handles_of_a_chest_match_and_are_centred(generator):
    for asset in cabinets(generator, (0.7, 0.5, 1.0), drawer=4):
        drawers, handles = boxes_of(asset, "drawer"), boxes_of(asset, "handle")
        assert np.abs(handles[..., 0].mean(1) - drawers[..., 0].mean(1)).max() < EXACT
        assert np.ptp(handles[:, 1, 1:] - handles[:, 0, 1:], axis=0).max() < EXACT


def test_handles_of_a_pair_of_doors_are_level(generator):
    for asset in cabinets(generator, (0.9, 0.5, 0.8), door=2):
        doors, handles = boxes_of(asset, "door"), boxes_of(asset, "handle")
        assert np.ptp(doors[..., 2], axis=0).max() > EXACT or np.ptp(handles[..., 2], axis=0).max() < EXACT


@pytest.mark.parametrize("category", ["Dishwasher", "Oven"])
def test_an_appliance_that_is_given_racks_is_given_a_door(generator, category):
    request = Asset(category, parts=(Part("body"), *(Part(name, "body") for name in "abc")))
    for asset in generator.layouts(request, range(64)):
        labels = {part.label for part in asset.parts}
        assert "door" in labels or not labels & {"shelf", "tray"}


def test_a_few_fronts_are_no_patchwork(generator):
    for asset in cabinets(generator, drawer=5):
        drawers = boxes_of(asset, "drawer")
        assert len(np.unique((drawers[:, 1] - drawers[:, 0])[:, ::2].round(2), axis=0)) <= 4


@pytest.mark.parametrize("counts", [{"door": 1}, {"door": 2}, {"drawer": 3}, {"door": 1, "drawer": 1}], ids=str)
def test_cabinets_of_one_height_line_up(generator, counts):
    for asset in cabinets(generator, (0.6, 0.55, 0.87), **counts):
        assert boxes_of(asset, "door", "drawer")[:, 0, 2].min() == pytest.approx(0.1015, abs=1e-5)
        assert all(high[1] - low[1] == pytest.approx(0.018, abs=1e-5) for low, high in boxes_of(asset, "door"))
