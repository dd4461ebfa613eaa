import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from cage import Generator, read_asset
from cage.asset.layout import stack, to_layout
from cage.catalog.kinds import generated_categories
from cage.catalog.labels import generated_labels
from cage.model import SHIPPED
from cage.model.condition import condition
from cage.model.convert import from_authors
from cage.model.encoding import FastEncoding
from cage.model.paper_encoding import PaperEncoding
from cage.model.sampler import Job, Sampler
from cage.model.store import load_model
from cage.model.vocabulary import Vocabulary
from cage.training.corpus import corpus_layout
from requests_for_tests import EXAMPLES, graph


def test_the_denoiser_reproduces_the_authors_outputs(data):
    case = load_file(data / "cage-json" / "denoiser_case.safetensors")
    net = from_authors(case, heads=2).net
    pins = to_layout(graph("Table", knob=4))
    pins.parent = case["case.parents"].numpy()
    given = condition(net.encoding, stack([pins] * 3)).to(torch.device("cpu"), torch.float32)
    category = case["case.category"]
    predicted = net(
        case["case.x"].view(3, 5, 30), given.inputs, case["case.timestep"].float(), category, given.relation
    )
    assert torch.allclose(predicted.view(3, 25, 6), case["case.noise"], atol=2e-4)


class _Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_a_lightning_checkpoint_converts_without_running_its_code(data, cli, tmp_path):
    state = {
        name: tensor
        for name, tensor in load_file(data / "cage-json" / "denoiser_case.safetensors").items()
        if name.startswith("model.")
    }
    torch.save(
        {"state_dict": state, "epoch": 3, "hyper_parameters": _Trap(tmp_path / "ran"), "steps": torch.tensor([1])},
        tmp_path / "last.ckpt",
    )
    assert cli("convert", tmp_path / "last.ckpt", "--heads", 2, "--out", tmp_path / "model.safetensors")[0] == 0
    assert not (tmp_path / "ran").exists()
    assert torch.equal(
        load_model(tmp_path / "model.safetensors").net.head.weight, state["model.final_layer.linear.weight"]
    )
    made = Generator(tmp_path / "model.safetensors").layout(graph("Oven", door=1), raw=True)
    assert len(made.parts) == 3 and made.licence == "PartNet-Mobility: non-commercial research and education only"


def test_the_corpus_covers_all_categories_joints_and_counts():
    layouts = [corpus_layout(seed) for seed in range(4000)]
    assert {layout.category.item() for layout in layouts} == set(generated_categories())
    assert {kind for layout in layouts for kind in layout.joint} == set(range(5))
    assert {label for layout in layouts for label in layout.label} == set(generated_labels())
    assert {1, 32} <= {layout.count for layout in layouts} and (corpus_layout(7).box == layouts[7].box).all()


def test_both_encodings_decode_to_what_they_encoded():
    encodings = FastEncoding(Vocabulary.of_catalogue("fast")), PaperEncoding(Vocabulary.of_catalogue("paper"))
    for batch in (stack([corpus_layout(seed)]) for seed in range(60)):
        centred = batch.box - batch.centre[:, :1, None]
        fast, paper = (encoding.decode(encoding.encode(batch), batch) for encoding in encodings)
        assert fast.box == pytest.approx(centred, abs=1e-3) and fast.travel == pytest.approx(batch.travel, abs=1e-3)
        assert paper.box * batch.size[0, 0] / paper.size[0, 0] == pytest.approx(centred, abs=2e-3)
        assert all(
            (getattr(made, key) == getattr(batch, key)).all() for made in (fast, paper) for key in ("joint", "label")
        )


def test_batches_of_mixed_sizes_give_the_same_layouts_and_shrink_when_memory_runs_out():
    sampler = Sampler(load_model(), "cpu")
    jobs = [Job(to_layout(graph("Table", drawer=count)), (count,)) for count in (2, 3, 4, 3)]
    separate, sampler.mix_sizes = sampler.sample(jobs), True

    def small_device(_module, arguments):
        if len(arguments[0]) > 2:
            raise torch.OutOfMemoryError

    sampler.net.head.register_forward_pre_hook(small_device)
    assert all(np.allclose(a.box, b.box, atol=1e-9) for a, b in zip(separate, sampler.sample(jobs), strict=True))
    assert sampler.capacity < 32


@pytest.mark.parametrize("preset", ["fast", "paper"])
def test_training_learns_and_its_model_generates(cli, tiny, tmp_path, preset):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    (tmp_path / "tiny.toml").write_text(
        (tmp_path / "tiny.toml").read_text().replace("save_every = 10", "learning_rate = 0.01")
    )
    assert (
        cli("train", "--out", tmp_path / "run", "--preset", preset, "--steps", 50, *tiny, "--without", "graph")[0] == 0
    )
    log = EventAccumulator(str(tmp_path / "run" / "log")).Reload()
    losses = [event.value for event in log.Scalars("loss")]
    assert np.mean(losses[-10:]) < 0.8 * np.mean(losses[:3]) and log.Images("samples")
    assert (
        cli(
            "generate",
            EXAMPLES / "cabinet.json",
            "--raw",
            "--model",
            tmp_path / "run" / "model.safetensors",
            "--out",
            tmp_path,
            "--format",
            "json",
        )[0]
        == 0
    )
    assert len(read_asset(tmp_path / "cabinet" / "000000" / "asset.json").parts) == 9


def test_a_killed_run_resumes_exactly(tiny, tmp_path):
    command = [sys.executable, "-m", "cage", "train", "--steps", "40", *tiny, "--out"]
    process = subprocess.Popen([*command, tmp_path / "killed"])
    while not (tmp_path / "killed" / "checkpoint.safetensors").exists() and process.poll() is None:
        time.sleep(0.005)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    for name in ("killed", "whole"):
        subprocess.run([*command, tmp_path / name], check=True)
    assert (tmp_path / "killed" / "model.safetensors").read_bytes() == (
        tmp_path / "whole" / "model.safetensors"
    ).read_bytes()


def test_two_processes_train_together(cli, tiny, tmp_path):
    arguments = ["train", "--steps", "4", *tiny, "--out"]
    launch = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        "--master-port=29617",
    ]
    subprocess.run([*launch, "-m", "cage", *arguments, tmp_path / "two"], check=True, timeout=120)
    cli(*arguments, tmp_path / "one")
    two, one = (load_model(tmp_path / name / "model.safetensors").net.head.weight for name in ("two", "one"))
    assert 0 < (two - one).abs().max() < 0.1  # the same start, moved by twice the data


def test_fine_tuning_on_a_split_of_a_library_mixed_with_the_corpus(cli, write, tmp_path):
    cli("generate", EXAMPLES / "cabinet.json", "--count", 3, "--format", "json", "--out", tmp_path / "library")
    (tmp_path / "mix.toml").write_text(
        '[train]\ncorpus_share = 0.5\ncorpus_size = 50\nparts = 32\nprecision = "bfloat16"'
    )
    arguments = [
        "train",
        "--data",
        tmp_path / "library",
        "--init",
        "shipped",
        "--steps",
        2,
        "--config",
        tmp_path / "mix.toml",
        "--out",
        tmp_path / "run",
    ]
    assert cli(*arguments, "--split", write({"train": ["cabinet/000001"]}))[0] == 0
    assert (
        0
        < (load_model(tmp_path / "run" / "model.safetensors").net.head.weight - load_model().net.head.weight)
        .abs()
        .max()
        < 0.01
    )
    assert "whose data differs" in cli(*arguments)[1]


def test_bad_model_files_and_settings_are_named(cli, tmp_path):
    (tmp_path / "cut.safetensors").write_bytes(SHIPPED.read_bytes()[:-100])
    code, message = cli(
        "generate", EXAMPLES / "cabinet.json", "--model", tmp_path / "cut.safetensors", "--out", tmp_path / "out"
    )
    assert code and "cut.safetensors: not a whole" in message and not (tmp_path / "out").exists()
    (tmp_path / "bad.toml").write_text("[train]\nstep = 3")
    assert "unknown setting 'step'" in cli("train", "--config", tmp_path / "bad.toml", "--out", tmp_path / "out")[1]


def test_the_shipped_model_is_small_and_knows_the_whole_catalogue():
    header = json.loads(SHIPPED.read_bytes()[8 : 8 + int.from_bytes(SHIPPED.read_bytes()[:8], "little")])
    assert json.loads(header["__metadata__"]["cage"])["format"] == 3 and SHIPPED.stat().st_size <= 25e6
    assert load_model().vocabulary == Vocabulary.of_catalogue("fast") and load_model().terms == ()
