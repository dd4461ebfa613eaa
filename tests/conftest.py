import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from cage import Generator
from cage.cli import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

TINY = "[model]\nlayers = 1\nwidth = 16\nheads = 2\nhidden = 16\nsampling_steps = 4\npinned_steps = 8\n"
TINY += "[train]\ncorpus_size = 200\ngroups = 2\nparts = 64\nwarmup = 2\nsave_every = 10\n"


@pytest.fixture(scope="session")
def data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("PartNet-Mobility samples are not at ../shared/data")
    return folder


@pytest.fixture(scope="session")
def generator():
    return Generator()


@pytest.fixture(scope="session")
def real_library(data, tmp_path_factory):
    """A few real cabinets and an oven."""
    out = tmp_path_factory.mktemp("real")
    zips = [
        str(data / "partnet-mobility" / f"{name}.zip")
        for name in ("45194", "45001", "46230", "40147", "45146", "101773")
    ]
    assert main(["prepare", *zips, "--out", str(out)]) == 0
    return out


@pytest.fixture
def tiny(tmp_path):
    """Options for `cage train` that make a tiny network."""
    (tmp_path / "tiny.toml").write_text(TINY)
    return ["--config", str(tmp_path / "tiny.toml")]


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    run = tmp_path_factory.mktemp("tiny")
    (run / "tiny.toml").write_text(TINY)
    assert main(["train", "--config", str(run / "tiny.toml"), "--steps", "2", "--out", str(run)]) == 0
    return run / "model.safetensors"


@pytest.fixture
def cli(capsys):
    """Runs the command in this process; gives its exit code and its messages."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return code, capsys.readouterr().err

    return run


@pytest.fixture
def write(tmp_path):
    def write_json(document, name="request.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps(document))
        return tmp_path / name

    return write_json
