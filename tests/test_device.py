import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

from cage import CageError, Generator
from cage.asset.layout import to_layout
from cage.model.device import has_bfloat16
from cage.model.sampler import Job, Sampler
from cage.model.store import load_model
from requests_for_tests import graph


def test_sampling_training_and_resuming_on_the_fake_device(tmp_path):
    tests = Path(__file__).with_name("on_fake_device.py")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'runs'}", tests]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


def test_an_output_that_the_next_call_overwrites_changes_nothing():
    """A CUDA graph gives the same buffer each time."""
    sampler, jobs, buffer = Sampler(load_model(), "cpu"), [Job(to_layout(graph("Table", drawer=2)), (0,))], []
    (expected,), denoise = sampler.sample(jobs), sampler.net.denoise

    def replay(*arguments):
        buffer.append(denoise(*arguments))
        return buffer[0].copy_(buffer[-1])

    sampler.net.denoise = replay
    assert (sampler.sample(jobs)[0].box == expected.box).all() and len(buffer) > 2


@pytest.mark.parametrize(("generation", "native"), [(6, False), (7, False), (8, True), (12, True)])
def test_bfloat16_is_chosen_only_where_the_card_has_it(monkeypatch, generation, native):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "current_device", lambda: 0)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: SimpleNamespace(major=generation))
    monkeypatch.setattr(torch.cuda, "_check_bf16_tensor_supported", lambda _: True)
    assert has_bfloat16(torch.device("cuda")) == native and not has_bfloat16(torch.device("cpu"))


def test_an_unknown_device_is_named():
    with pytest.raises(CageError, match="'gpu' is unknown"):
        Generator(device="gpu").layout(graph("Table", drawer=1))
