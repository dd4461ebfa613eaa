"""No input or result is lost, whatever else is in the folder or running."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import cage
from cage.bulk.results import Results
from cage.bulk.settings import Settings
from cage.files import atomic, write_folder
from cage.formats.library import select
from cage.locks import sole_writer
from cage.model.store import read_tensors
from cage.service import server
from requests_for_tests import EXAMPLES, box, graph

CABINET, TABLE = EXAMPLES / "cabinet.json", graph("Table", drawer=1)
COMMAND = [sys.executable, "-m", "cage"]
JSON_ONLY = ["--format", "json"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or rlimit")


def _contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _indexed(folder):
    return sorted(json.loads(line)["seed"] for line in (folder / "index.jsonl").read_text().splitlines())


@pytest.mark.parametrize("name", ["request/request.json", "request/index.jsonl"])
def test_generate_overwrites_neither_its_input_nor_a_strangers_file(cli, write, tmp_path, name):
    mine = write({"category": "Safe"}, name)
    code, message = cli("generate", mine if name.endswith(".json") else write({}), "--out", tmp_path)
    assert code == 1 and f"{mine}: would be overwritten" in message
    assert _contents(tmp_path / "request") == {mine.name: b'{"category": "Safe"}'}


def test_a_folder_in_use_takes_only_other_seeds_of_the_same_request(cli, write, tmp_path):
    out, safe, oven = tmp_path / "out", write({"category": "Safe"}, "a/x.json"), write({"category": "Oven"}, "b/x.json")
    with Results(out, {"x": cage.read_asset(safe)}, range(2, 5), Settings(("json",))) as running:
        assert "another request" in cli("generate", oven, *JSON_ONLY, "--seed", 9, "--out", out)[1]
        assert "another run is making seeds 2 to 4" in cli("generate", safe, *JSON_ONLY, "--count", 3, "--out", out)[1]
        running.add(out / "x", [{"seed": 2, "error": "impossible"}])
        assert cli("generate", safe, *JSON_ONLY, "--count", 2, "--out", out)[0] == 0
        assert cli("generate", CABINET, *JSON_ONLY, "--seed", 2, "--out", out)[0] == 0
        assert _indexed(out / "x") == [0, 1, 2]
    assert cli("generate", safe, *JSON_ONLY, "--count", 5, "--out", out)[0] == 0
    assert _indexed(out / "x") == list(range(5)) and len(list(out.glob("x/0*/asset.json"))) == 5


def test_two_runs_with_workers_fill_one_index(tmp_path):
    command = [*COMMAND, "generate", CABINET, *JSON_ONLY, "--raw", "--count", "130", "--out", tmp_path]
    runs = [subprocess.Popen([*command, "--seed", "0", "--jobs", "2"]), subprocess.Popen([*command, "--seed", "130"])]
    assert [run.wait(300) for run in runs] == [0, 0] and _indexed(tmp_path / "cabinet") == list(range(260))


def test_training_and_preparing_refuse_a_folder_in_use(cli, tiny, write, tmp_path):
    with sole_writer(tmp_path / "out"):
        for arguments in (["train", *tiny], ["prepare", write({})]):
            code, message = cli(*arguments, "--out", tmp_path / "out")
            assert code == 1 and "another run is writing there" in message


@pytest.mark.parametrize("formats", ["json", "diffuse_tree"])
def test_strict_fails_over_earlier_results_whose_pins_conflict(cli, write, tmp_path, formats):
    door = {"parent": "body", "label": "door", "box": box(-0.3, -0.22, 0.1, 0.3, -0.2, 0.8)}
    request = write({"parts": [{"name": "body"}, {"name": "a", **door}, {"name": "b", **door}]})
    arguments = ["generate", request, "--format", formats, "--out", tmp_path / "out"]
    assert cli(*arguments)[0] == 0
    before = _contents(tmp_path / "out/request/000000")
    for _ in ("with the index", "without it"):
        code, message = cli(*arguments, "--strict")
        assert code == 1 and "seed 0" in message and "'a' and 'b' overlap" in message
        (tmp_path / "out/request/index.jsonl").unlink()
    assert cli(*arguments)[0] == 0 and _contents(tmp_path / "out/request/000000") == before
    assert _indexed(tmp_path / "out/request") == [0]


def test_a_library_is_known_by_its_content(cli, generator, write, tmp_path):
    for seed, parent in enumerate("ab"):
        cage.save(generator.generate(TABLE, seed), tmp_path / parent / "library" / "table")
    shutil.copytree(tmp_path / "a" / "library", tmp_path / "moved")
    arguments = ["generate", write(cage.to_json(TABLE)), "--out", tmp_path / "out", "--library"]
    assert cli(*arguments, tmp_path / "a/library")[0] == cli(*arguments, tmp_path / "moved", "--count", 2)[0] == 0
    assert "another library" in cli(*arguments, tmp_path / "b/library")[1]
    shutil.copy(tmp_path / "b/library/table/asset.glb", tmp_path / "moved/table")
    assert "another library" in cli(*arguments, tmp_path / "moved")[1]

    record = tmp_path / "out/request/request.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"library": "library"}))  # as release 0.1 did
    assert "another library" in cli(*arguments, tmp_path / "moved")[1]
    assert cli(*arguments, tmp_path / "a/library", "--count", 3)[0] == 0 and _indexed(record.parent) == [0, 1, 2]
    assert "another library" in cli(*arguments, tmp_path / "b/library")[1]
    assert "would add to the library" in cli(*arguments, tmp_path / "a", "--out", tmp_path / "a" / "more")[1]


def _export(built, target):
    kind = {".urdf": "urdf", ".xml": "mjcf"}[target.suffix]
    assert list(server.export(None, {str(target): built}, kind, False, False)) == [{"item": [str(target)]}]
    return _meshes_of(target)


def _meshes_of(file):
    return [(file.parent / name).read_bytes() for name in re.findall(r'"([^"]+\.obj)"', file.read_text("utf-8"))]


@pytest.mark.parametrize("names", [("cab.urdf", "cab.xml"), ("a b.urdf", "a_b.urdf"), ("шкаф.xml", "шкаф.urdf")])
def test_exports_keep_each_others_meshes_and_replace_their_own(generator, tmp_path, names):
    one, two, three = (generator.generate(TABLE, seed) for seed in range(3))
    first, second = (tmp_path / "out" / name for name in names)
    meshes = _export(one, first)
    others = _export(two, second)
    assert meshes and others != meshes == _meshes_of(first)
    assert _export(three, first) == _export(three, tmp_path / "alone" / first.name) != meshes
    assert _meshes_of(second) == others and len(list((tmp_path / "out").iterdir())) == 4


def test_an_export_spares_the_meshes_of_a_copy_and_a_folder_of_the_users(generator, tmp_path):
    (tmp_path / "cab_meshes").mkdir()
    (tmp_path / "cab_meshes" / "part0_0.obj").write_text("mine")
    meshes = _export(generator.generate(TABLE, 0), tmp_path / "cab.urdf")
    shutil.copy(tmp_path / "cab.urdf", tmp_path / "kept.urdf")
    assert _export(generator.generate(TABLE, 1), tmp_path / "cab.urdf") != meshes == _meshes_of(tmp_path / "kept.urdf")
    assert _contents(tmp_path / "cab_meshes") == {"part0_0.obj": b"mine"}


def test_an_empty_folder_is_filled_and_a_full_one_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_folder(Path(), {"a": b"1", "b/c": b"2"})
    with pytest.raises(cage.CageError, match="already exists"):
        write_folder(tmp_path, {"a": b"3"})
    assert sorted(os.listdir()) == ["a", "b"] and _contents(tmp_path) == {"a": b"1", "b/c": b"2"}


def test_an_out_that_cannot_be_written_is_refused_before_the_work(cli, write, tmp_path):
    (tmp_path / "empty").mkdir()
    missing = ["--data", tmp_path / "none"]
    assert "must name a new file" in cli("learn", *missing, "--out", tmp_path / "empty")[1]
    assert "must name a new file" in cli("convert", tmp_path / "none", "--out", tmp_path / "empty")[1]
    assert "is a file, not a folder" in cli("evaluate", *missing, "--out", write({}) / "scores")[1]


def test_a_file_that_is_open_for_a_moment_is_still_replaced(tmp_path):
    (tmp_path / "model").write_text("old")
    with open(tmp_path / "model") as reader:
        threading.Timer(0.2, reader.close).start()
        with atomic(tmp_path / "model") as draft:
            draft.write_text("new")
    assert _contents(tmp_path) == {"model": b"new"}


@on_linux
def test_tensors_do_not_keep_their_file_mapped(tiny_model):
    checkpoint = tiny_model.with_name("checkpoint.safetensors")
    tensors, _ = read_tensors(checkpoint)
    assert tensors and str(checkpoint) not in Path("/proc/self/maps").read_text()


@on_linux
def test_a_full_disk_at_the_start_of_training_gives_one_line(tiny, tmp_path):
    import resource

    done = subprocess.run(
        [*COMMAND, "train", *tiny, "--steps", "3", "--out", tmp_path / "run"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert done.returncode == 1 and done.stderr == f"cage: {tmp_path / 'run'}: File too large\n"


def test_a_path_in_any_script_is_printed_to_a_pipe(write, tmp_path):
    out, western = tmp_path / "шкаф 柜", os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*COMMAND, "prepare", write({}, "柜.json"), "--out", out], capture_output=True, env=western)
    assert done.stdout.decode().strip().endswith(str(out)) and "柜.json: skipped" in done.stderr.decode()


def test_a_split_ignores_case_and_slashes_and_names_unknown_ids(write, tmp_path):
    folders, warnings = {f"Table/{name}": tmp_path / "Table" / name for name in "1234"}, []
    split = write({"train": ["Table/4"], "test": ["Table/1", "table/2", "Table\\3", "Table/99999"]})
    assert list(select(folders, split, ["test"], warnings.append)) == ["Table/1", "Table/2", "Table/3"]
    assert warnings == [f"{split}: not in the library: Table/99999"]


def test_the_api_takes_strings_and_numpy_seeds(generator, tmp_path):
    built = generator.generate(TABLE, np.int64(3))
    assert generator.layouts(TABLE, np.arange(3, 5, dtype=np.int32)) == generator.layouts(TABLE, [3, 4])
    cage.save(built, str(tmp_path / "both"))
    cage.save(built, str(tmp_path / "one"), "glb")
    assert cage.read_built(str(tmp_path / "both")).asset == generator.generate(TABLE, 3).asset
    assert os.listdir(tmp_path / "one") == ["asset.glb"]
    with pytest.raises(cage.CageError, match="'stl' is unknown"):
        cage.save(built, tmp_path / "none", "stl")
    with pytest.raises(cage.CageError, match=r"1\.5 is not a whole number"):
        generator.layout(TABLE, 1.5)


def test_an_asset_built_by_hand_is_read_as_a_file_would_be(generator):
    by_hand = replace(TABLE, category="table", size=[np.float64(1.2), [0.5, 0.6], None])
    assert generator.layout(by_hand) == generator.layout(replace(TABLE, size=(1.2, (0.5, 0.6), None)))
    with pytest.raises(cage.CageError, match="nobody"):
        generator.layout(replace(TABLE, parts=(*TABLE.parts, cage.Part("lost", "nobody"))))
