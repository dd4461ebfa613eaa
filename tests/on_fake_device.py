"""Tests on the fake device. test_device.py runs them in a process of their own."""

import shutil

import numpy as np
import pytest
import torch

from cage import CageError, Generator, read_asset
from cage.asset.layout import to_layout
from cage.model.sampler import Job, Sampler
from cage.model.store import load_model
from cage.training.loop import Trainer
from fake_device import CPU, DEVICE, plugged_in
from requests_for_tests import EXAMPLES, graph

CABINET = read_asset(EXAMPLES / "cabinet.json")
JOBS = [Job(to_layout(graph("Table", drawer=count)), (count,)) for count in (2, 3, 4, 3)]
as_cuda_and_mps = pytest.mark.parametrize("mps", [False, True], ids=["cuda", "mps"])


def _difference(ours, theirs):
    return max(np.abs(a.box - b.box).max() for a, b in zip(ours, theirs, strict=True))


def test_the_device_refuses_what_real_ones_do():
    with plugged_in(mps=True, largest=10):
        with pytest.raises(AssertionError, match="two devices"):
            torch.ones(2, device=DEVICE) + torch.ones(2)
        with pytest.raises(TypeError, match="float64"):
            torch.ones(2, device=DEVICE).double()
        with pytest.raises(RuntimeError, match="out of memory"):
            torch.ones(11, device=DEVICE)
        with pytest.raises(RuntimeError, match="foreach"):
            torch.nn.utils.get_total_norm([torch.ones(2, device=DEVICE)], foreach=True)


@as_cuda_and_mps
def test_sampling_gives_the_layouts_of_the_cpu(generator, mps):
    expected = generator.sampler.sample(JOBS)
    with plugged_in(mps=mps) as rules:
        assert _difference(Sampler(load_model()).sample(JOBS), expected) < (1e-4 if mps else 1e-9)
    assert (torch.float32 if mps else torch.float64) in rules.used


@as_cuda_and_mps
def test_batches_shrink_until_they_fit(tiny_model, mps):
    expected = Sampler(load_model(tiny_model), "cpu").sample(JOBS * 16)
    with plugged_in(mps=mps, largest=30_000):
        sampler = Sampler(load_model(tiny_model), "cuda")
        assert _difference(sampler.sample(JOBS * 16), expected) < 1e-4
    assert sampler.device == DEVICE and 9 < sampler.capacity < 300


@as_cuda_and_mps
def test_weights_that_do_not_fit_go_to_the_cpu_unless_the_device_was_chosen(generator, capsys, mps):
    with plugged_in(mps=mps, largest=1000):
        sampler = Sampler(load_model())
        with pytest.raises(CageError, match="failed: out of memory; choose the device cpu"):
            Sampler(load_model(), "cuda")
    assert "out of memory; going on with the CPU" in capsys.readouterr().err
    assert _difference(sampler.sample(JOBS), generator.sampler.sample(JOBS)) == 0


def test_memory_that_runs_out_later_is_handled_alike(generator):
    with plugged_in() as rules:
        automatic, chosen = Generator(), Generator(device="cuda")
        assert automatic.sampler.device == chosen.sampler.device == DEVICE
        rules.largest = 10
        assert automatic.layout(CABINET) == generator.layout(CABINET)
        with pytest.raises(CageError, match="out of memory"):
            chosen.layout(CABINET)


@pytest.mark.parametrize(("preset", "mps"), [("fast", False), ("fast", True), ("paper", True)])
def test_training_resumes_exactly_and_agrees_with_the_cpu(cli, tiny, tmp_path, monkeypatch, preset, mps):
    (tmp_path / "tiny.toml").write_text((tmp_path / "tiny.toml").read_text().replace("every = 10", "every = 2"))
    arguments, save = ["train", "--preset", preset, "--steps", 4, *tiny, "--out"], Trainer.save

    def save_and_copy(trainer, path, identity):
        save(trainer, path, identity)
        if not (tmp_path / "resumed").exists():
            (tmp_path / "resumed").mkdir()
            shutil.copy(path, tmp_path / "resumed")

    monkeypatch.setattr(Trainer, "save", save_and_copy)
    with plugged_in(mps=mps) as rules:
        assert [cli(*arguments, tmp_path / name)[0] for name in ("whole", "resumed")] == [0, 0]
    assert cli(*arguments, tmp_path / "cpu", "--device", "cpu")[0] == 0 and torch.float32 in rules.used
    whole, resumed, cpu = (load_model(tmp_path / name / "model.safetensors") for name in ("whole", "resumed", "cpu"))
    assert whole.hash == resumed.hash and torch.allclose(whole.net.head.weight, cpu.net.head.weight, atol=1e-5)


@pytest.mark.parametrize(("mps", "largest"), [(False, 100), (True, 13_000)], ids=["weights", "batch"])
def test_training_out_of_memory_gets_one_line(cli, tiny, tmp_path, mps, largest):
    (tmp_path / "tiny.toml").write_text((tmp_path / "tiny.toml").read_text().replace("parts = 64", "parts = 640"))
    with plugged_in(mps=mps, largest=largest):
        code, message = cli("train", "--steps", 2, *tiny, "--out", tmp_path / "run")
    assert code == 1 and "out of memory" in message and message.count("\n") == 1


def test_in_bulk_one_process_samples_for_all_and_the_results_are_the_same(cli, tiny_model, tmp_path, monkeypatch):
    """The workers have no fake device, and the real `cuda` that is asked for would stop any that tried to use it."""
    arguments = ["generate", EXAMPLES / "cabinet.json", "--format", "json", "--count", 420, "--raw"]
    arguments += ["--model", tiny_model, "--out"]
    assert cli(*arguments, tmp_path / "one", "--device", "cpu", "--jobs", 1)[0] == 0
    batches, sample = [], Sampler.sample
    monkeypatch.setattr(Sampler, "sample", lambda self, jobs: batches.append(len(jobs)) or sample(self, jobs))
    with plugged_in() as rules:
        assert cli(*arguments, tmp_path / "two", "--device", "cuda", "--jobs", 2)[0] == 0
    assert sum(batches) == 420 and max(batches) > 64 and torch.float64 in rules.used
    one, two = ([f.read_bytes() for f in sorted((tmp_path / name).rglob("asset.json"))] for name in ("one", "two"))
    assert len(one) == 420 and one == two


def test_workers_redraw_through_the_gpu_and_go_on_alone_when_it_fails(cli, tmp_path, monkeypatch):
    arguments = ["generate", EXAMPLES / "varied_cabinets.json", "--format", "json", "--count", 80, "--out"]
    assert cli(*arguments, tmp_path / "one", "--device", "cpu")[0] == 0
    devices, sample = [], Sampler.sample

    def fail_at_the_third(sampler, jobs):
        devices.append(sampler.device)
        if len(devices) == 3:
            sampler._move(CPU, "CUDA failed: unplugged")
        return sample(sampler, jobs)

    monkeypatch.setattr(Sampler, "sample", fail_at_the_third)
    with plugged_in():
        assert cli(*arguments, tmp_path / "two", "--device", "cuda", "--jobs", 2)[0] == 0
    one, two = ([f.read_bytes() for f in sorted((tmp_path / name).rglob("asset.json"))] for name in ("one", "two"))
    assert devices == [DEVICE] * 3 and len(one) == 80 and one == two
