"""The `cage` command on Windows, with the zip's packages and Blender 4.2's numpy, the oldest that is supported."""

import json
import shutil
import time
import zipfile

import numpy as np
import pytest
import wine
from safetensors import safe_open
from test_addon import CABINET, boxes

import cage

TINY = "[model]\nlayers = 1\nwidth = 16\nheads = 2\nhidden = 16\nsampling_steps = 4\n"
TINY += "[train]\ncorpus_size = 200\ngroups = 2\nparts = 64\nwarmup = 2\nsave_every = 10\n"


class Command:
    def __init__(self, python, folders):
        self.python, self.variables = python, {"PYTHONPATH": ";".join(map(wine.path, folders))}

    def start(self, *arguments):
        return wine.start(self.python, "-m", "cage", *arguments, **self.variables)

    def __call__(self, *arguments, code=0):
        found, output = wine.run(self.python, "-m", "cage", *arguments, timeout=150, **self.variables)
        assert found == code and "Traceback" not in output, output
        return output


@pytest.fixture(scope="module")
def command(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder, [name for name in opened.namelist() if name.startswith(("runtime/cp311", "wheels"))])
    shutil.unpack_archive(next(folder.glob("wheels/*.whl")), folder / "site", "zip")
    python = wine.python("3.11", "numpy==1.24.3", "tensorboard", "clarabel")
    yield Command(python, [folder / "site", folder / "runtime/cp311"])
    shutil.rmtree(folder)


def test_two_workers_record_every_seed_and_agree_with_linux(command, generator, tmp_path):
    """The seeds do not fit the 32 bits of numpy 1's integers on Windows."""
    seeds = range(2**40, 2**40 + 48)
    command("generate", CABINET, "--out", tmp_path, "--seed", seeds[0], "--count", len(seeds), "--jobs", 2)
    lines = (tmp_path / "cabinet/index.jsonl").read_text().splitlines()
    assert sorted(json.loads(line)["seed"] for line in lines) == list(seeds)
    made = cage.read_asset(tmp_path / f"cabinet/{seeds[0]}/asset.json")
    assert np.allclose(boxes(made), boxes(generator.layout(cage.read_asset(CABINET), seeds[0])), atol=2e-3)


def test_paths_outside_the_code_page_work_with_piped_output(command, tmp_path):
    home = tmp_path / "Мария 家具"
    home.mkdir()
    request = home / "шкаф.json"
    shutil.copy(CABINET, request)
    command("generate", request, "--out", home / "made", "--format", "json,glb,urdf,mjcf,usd,diffuse_tree")
    assert "1 made" in command("generate", request, "--out", home / "retrieved", "--library", home / "made")
    assert cage.read_built(home / "retrieved/шкаф/000000").asset.part("door_1").mesh
    assert "lost.json" in command("generate", home / "lost.json", "--out", home / "none", code=1)


def test_rig_and_evaluate_fill_an_existing_empty_folder(command, cli, tmp_path):
    assert cli("generate", CABINET, "--out", tmp_path / "library", "--count", 2)[0] == 0
    for name in ("rigged/asset", "scores"):
        (tmp_path / name).mkdir(parents=True)
    command("rig", tmp_path / "library/cabinet/000000/asset.glb", "--out", tmp_path / "rigged")
    parts = cage.read_asset(tmp_path / "rigged/asset/asset.json").parts
    assert sum(part.joint.type in ("revolute", "prismatic") for part in parts) == 4
    command("evaluate", "--data", tmp_path / "library", "--each", 1, "--points", 16, "--out", tmp_path / "scores")
    assert json.loads((tmp_path / "scores/scores.json").read_text())


def steps_done(run):
    with safe_open(run / "checkpoint.safetensors", "numpy") as file:
        return json.loads(file.metadata()["cage"])["step"]


def test_a_killed_training_run_resumes(command, tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    run = tmp_path / "run"
    arguments = ["train", "--steps", 100, "--config", tmp_path / "tiny.toml", "--out", run]
    deadline = time.monotonic() + 150
    with command.start(*arguments) as process:
        while not (run / "checkpoint.safetensors").exists() and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.01)
        process.kill()
        wine.shut_down()
        assert (run / "checkpoint.safetensors").exists(), process.stdout.read()
    assert steps_done(run) < 100
    command(*arguments)
    assert steps_done(run) == 100
    assert cage.Generator(run / "model.safetensors").layout(cage.read_asset(CABINET), raw=True).parts
