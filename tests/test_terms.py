"""A model records the terms of its data, and assets inherit them."""

import json
import shutil
from dataclasses import replace

import pytest

import cage
from cage.asset.terms import FREE_TO_USE, PARTNET, UNRECORDED, UNSTATED
from cage.model import SHIPPED
from cage.model.store import load_model, read_tensors, save_model, write_tensors
from cage.service import server
from requests_for_tests import graph

TABLE = graph("Table", drawer=1)


@pytest.fixture
def library(generator, tmp_path):
    """Makes a library with one object of each licence."""

    def make(name, *licences, **changes):
        for number, licence in enumerate(licences):
            asset = replace(generator.layout(TABLE, number), licence=licence, **({"made_from": None} | changes))
            cage.save(cage.Built(asset), tmp_path / name / "Table" / str(number), ["json"])
        return tmp_path / name

    return make


@pytest.fixture
def train(cli, tiny, tmp_path):
    """Trains, and gives the terms that the model file records."""

    def run(name, *options, steps=1):
        assert cli("train", "--out", tmp_path / name, "--steps", steps, *tiny, *options)[0] == 0
        return load_model(tmp_path / name / "model.safetensors").terms

    return run


@pytest.fixture(scope="module")
def restricted(tmp_path_factory):
    path = tmp_path_factory.mktemp("restricted") / "model.safetensors"
    save_model(path, replace(load_model(), terms=(PARTNET,)))
    return cage.Generator(path)


def _without_terms(path):
    """Rewrite a file as release 0.1 wrote it."""
    tensors, header = read_tensors(path)
    del header["terms"]
    write_tensors(path, tensors, header)


def test_terms_pass_through_data_init_and_resume(train, library, write, tmp_path):
    data = ["--data", library("data", PARTNET, "CC BY 4.0", FREE_TO_USE, "held out")]
    data += ["--split", write({"train": ["Table/0", "Table/1", "Table/2"]})]
    assert train("corpus") == () and train("first", *data) == (PARTNET, "CC BY 4.0")
    tuned = ["--init", tmp_path / "first" / "model.safetensors", "--data", library("mine", None)]
    assert train("tuned", *tuned) == (PARTNET, "CC BY 4.0", UNSTATED)
    edited = tmp_path / "data" / "Table" / "0" / "asset.json"
    edited.write_text(json.dumps(json.loads(edited.read_text()) | {"licence": "CC0"}))
    assert train("first", *data, steps=2) == (PARTNET, "CC BY 4.0", "CC0")


def test_generated_data_passes_on_the_terms_of_its_model(train, library, generator, restricted):
    assert train("a", "--data", library("free", None, made_from=generator.layout(TABLE).made_from)) == ()
    assert train("b", "--data", library("bound", None, made_from=restricted.layout(TABLE).made_from)) == (PARTNET,)


def test_files_that_record_no_terms_load_and_resume_but_are_not_free(train, library, tmp_path):
    data, path = ["--data", library("data", PARTNET)], tmp_path / "run" / "model.safetensors"
    train("run", *data)
    for file in (tmp_path / "run").glob("*.safetensors"):
        _without_terms(file)
    assert cage.Generator(path).layout(TABLE, raw=True).licence == UNRECORDED
    assert train("tuned", "--init", path) == (UNRECORDED,)
    assert train("run", *data, steps=2) == (PARTNET,)


def test_the_shipped_model_is_free_wherever_it_lies(tmp_path):
    assert cage.Generator(shutil.copy(SHIPPED, tmp_path)).generate(TABLE).asset.licence == FREE_TO_USE


def test_assets_keep_their_models_terms_however_they_are_dressed(generator, restricted, tmp_path):
    assert restricted.layout(TABLE).licence == PARTNET
    assert restricted.generate(replace(TABLE, licence="by Ann")).asset.licence == f"by Ann; {PARTNET}"
    made = cage.from_json(cage.to_json(restricted.generate(TABLE).asset))
    assert made.licence == generator.dress(replace(made, licence=None)).asset.licence == PARTNET
    cage.save(generator.generate(TABLE), tmp_path / "library" / "table")
    assert cage.Generator(library=tmp_path / "library").dress(restricted.layout(TABLE)).asset.licence == PARTNET


def test_rigged_assets_have_them_too(generator, restricted, tmp_path):
    built = generator.generate(TABLE)
    cage.save(built, tmp_path / "table")
    assert cage.rig_file(tmp_path / "table" / "asset.glb", restricted).asset.licence == PARTNET
    assert cage.rig_file(tmp_path / "table" / "asset.glb", generator).asset.licence is None
    (reply,) = server.rig(restricted, {name: shape.meshes for name, shape in built.shapes.items()})
    assert reply["item"].licence == PARTNET
