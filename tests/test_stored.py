"""Files that release 0.1.0 wrote, and what it made of them."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from cage import Generator, from_json, read_asset, read_built, to_json
from cage.asset.layout import PART_FIELDS, to_layout
from cage.model.store import load_model

STORED = Path(__file__).parent / "stored"
SAMPLES = [json.loads(line) for line in (STORED / "raw_samples_1.jsonl").read_text().splitlines()]


def test_an_asset_opens_whole():
    assert to_json(read_asset(STORED / "asset_1.json")) == json.loads((STORED / "asset_1.json").read_text())


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: f"{sample['run']}-{sample['seed']}")
def test_a_model_gives_the_same_raw_samples(sample):
    generator = Generator(STORED / sample["run"] / "model.safetensors", device="cpu")
    made = generator.layout(from_json(sample["request"]), sample["seed"], raw=True)
    now, then = to_layout(made), to_layout(from_json({"parts": sample["parts"]}))
    assert made.category == sample["category"] and now.label.tolist() == then.label.tolist()
    rounding = 1e-3 if sample["run"] == "run_1_paper" else 1e-6  # that design samples in float32
    for name in set(PART_FIELDS) - {"label"}:
        np.testing.assert_allclose(getattr(now, name), getattr(then, name), rounding, rounding)


@pytest.mark.parametrize("preset", ["fast", "paper"])
def test_a_checkpoint_resumes_with_its_own_words(cli, tmp_path, preset):
    run = shutil.copytree(STORED / f"run_1_{preset}", tmp_path / "run")
    before = load_model(run / "model.safetensors")
    assert cli("train", "--preset", preset, "--steps", 6, "--config", STORED / "run_1.toml", "--out", run)[0] == 0
    after = load_model(run / "model.safetensors")
    assert after.vocabulary == before.vocabulary and after.graphs == before.graphs
    assert 0 < (after.net.head.weight - before.net.head.weight).abs().max() < 0.01


def test_a_library_with_its_old_index_gives_parts(tmp_path):
    library = shutil.copytree(STORED / "library_1", tmp_path / "library")
    stored = read_built(library / "cabinet").asset
    bare = replace(stored, parts=tuple(replace(part, mesh=None) for part in stored.parts))
    built = Generator(library=library).dress(bare)
    assert [part.mesh for part in built.asset.parts] == ["library:cabinet#body", "library:cabinet#door"]


def test_a_finished_run_that_is_run_again_records_its_terms_and_is_still_the_same_model(cli, tmp_path):
    run = shutil.copytree(STORED / "run_1_fast", tmp_path / "run")
    before = load_model(run / "model.safetensors")
    assert cli("train", "--steps", 4, "--config", STORED / "run_1.toml", "--out", run)[0] == 0
    after = load_model(run / "model.safetensors")
    assert before.terms and not after.terms and after.hash == before.hash
    cli("train", "--steps", 5, "--config", STORED / "run_1.toml", "--out", run)
    assert load_model(run / "model.safetensors").hash != before.hash
