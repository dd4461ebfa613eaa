"""Where the `paper` preset and the `diffuse_tree` format follow the authors."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from cage import CageError
from cage.asset.layout import CONTINUOUS, PART_FIELDS, stack, to_layout
from cage.asset.request import graph_request
from cage.formats.diffuse_tree import tree_hash
from cage.model.config import PRESETS
from cage.model.denoiser import Denoiser
from cage.model.sampler import Job, Sampler
from cage.model.store import Model
from cage.training.corpus import corpus_layout
from cage.training.loop import train

SMALL = replace(PRESETS["paper"][0], layers=1, width=8, heads=1, hidden=8)
RANGE, LABEL = slice(18, 24), slice(24, 30)


def star(*labels):
    return to_layout(graph_request("Oven", [-1] + [0] * len(labels), ["base", *labels]))


def inputs_while_sampling(config, pins):
    """The tokens that the network is shown at each step, (steps, parts, 30)."""
    net, shown = Denoiser(config).eval(), []
    for embed in net.embed:
        embed.register_forward_pre_hook(lambda _, arguments: shown.append(arguments[0][0].clone()))
    Sampler(Model(net, []), "cpu").sample([Job(pins, (0,))])
    return torch.stack(shown).unflatten(0, (-1, 5)).transpose(1, 2).flatten(2).numpy(), net.encoding


def test_pins_go_in_clean_over_a_thousand_steps():
    shown, encoding = inputs_while_sampling(SMALL, pins := star("knob"))
    assert len(shown) == 1000
    assert np.allclose(shown[:, 1, LABEL], encoding.encode(stack([pins]))[0, 1, LABEL], atol=1e-6)


def test_a_graph_alone_takes_a_hundred_steps_and_so_do_noised_pins():
    assert len(inputs_while_sampling(SMALL, star(None))[0]) == 100
    shown, _ = inputs_while_sampling(replace(SMALL, pinned_steps=0), star("knob"))
    assert len(shown) == 100 and shown[:, 1, LABEL].std() > 0.3


def test_a_sample_does_not_depend_on_whether_its_neighbours_have_pins():
    sampler = Sampler(Model(Denoiser(replace(SMALL, sampling_steps=4, pinned_steps=10)).eval(), []), "cpu")
    jobs = [Job(star(label), (seed,)) for seed, label in enumerate(("knob", None, "door", None))]
    for job, together in zip(jobs, sampler.sample(jobs), strict=True):
        np.testing.assert_allclose(together.box, sampler.sample([job])[0].box, rtol=1e-2, atol=1e-3)


def test_a_continuous_joint_has_the_range_of_a_full_turn():
    oven = next(made for seed in range(50) if CONTINUOUS in (made := corpus_layout(seed, ["Oven"])).joint)
    knob = oven.joint.tolist().index(CONTINUOUS)
    for sign in (1, -1):  # the axis is made to point forward, and the range follows it
        oven.direction[knob] = 0, -sign, 0
        assert Denoiser(SMALL).encoding.encode(stack([oven]))[0, knob, RANGE].tolist() == [sign, 0] * 3


def test_more_than_32_parts_are_refused_and_left_out_of_training(tmp_path):
    with pytest.raises(CageError, match="33 parts on one carcass; this model takes at most 32"):
        Sampler(Model(Denoiser(SMALL), []), "cpu").sample([Job(star(*["knob"] * 32), (0,))])
    small = next(made for seed in range(50) if (made := corpus_layout(seed, ["Oven"])).count > 1)
    large = small.copy()
    for name in PART_FIELDS:
        setattr(large, name, getattr(small, name)[[0] + [1] * 40])
    config = replace(PRESETS["paper"][1], steps=4, groups=2, parts=40)
    assert train(tmp_path, SMALL, config, [small, large], "cpu").exists()


@pytest.mark.parametrize(
    ("parents", "theirs"),
    [
        ([-1, 0, 1], "58916e5534b845124ae54d8a8b4d2c07"),
        ([2, 0, -1], "58916e5534b845124ae54d8a8b4d2c07"),
        ([-1, 0, 0, 1, 2], "c093e58644897609c1d1671be52335e5"),
        ([-1, 0, 0, 0, 0], "aa7e6bb47bddd1dbe024636f58d1df94"),
    ],
)
def test_the_tree_hash_is_the_one_in_the_authors_table(parents, theirs):
    assert tree_hash(parents) == theirs


def test_a_written_tree_has_its_hash(cli, write, tmp_path):
    parts = [{"name": "body"}, {"name": "a", "parent": "body", "label": "door"}, {"name": "b", "parent": "a"}]
    cli("generate", write({"category": "Oven", "parts": parts}), "--format", "diffuse_tree", "--out", tmp_path / "out")
    (path,) = (tmp_path / "out").rglob("object.json")
    assert json.loads(path.read_text())["meta"] == {"obj_cat": "Oven", "tree_hash": tree_hash([-1, 0, 1])}
