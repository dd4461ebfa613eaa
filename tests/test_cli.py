import json
import resource
import signal
import subprocess
import sys
import time

import pytest

from cage import read_asset, read_built
from requests_for_tests import EXAMPLES, box

CABINET = EXAMPLES / "cabinet.json"
COMMAND = [sys.executable, "-m", "cage"]


def test_generate_writes_what_the_api_makes(cli, generator, tmp_path):
    assert cli("generate", CABINET, "--out", tmp_path, "--seed", 7, "--count", 2)[0] == 0
    assert sorted(path.name for path in (tmp_path / "cabinet" / "000008").iterdir()) == ["asset.glb", "asset.json"]
    assert (
        read_asset(tmp_path / "cabinet" / "000008" / "asset.json") == generator.generate(read_asset(CABINET), 8).asset
    )


def test_help_and_the_part_that_blender_imports_need_no_heavy_package():
    code = "import sys, cage.cli, cage.formats.save, cage.service.wire, cage.formats.requests, cage.catalog.designs\n"
    code += "print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "scipy", "trimesh", "PIL", "networkx", "manifold3d", "bpy"} & set(loaded)


def test_a_killed_bulk_run_resumes_and_equals_one_split_by_seeds(cli, tmp_path):
    arguments = ["generate", str(EXAMPLES / "varied_cabinets.json"), "--format", "json", "--out"]
    process = subprocess.Popen([*COMMAND, *arguments, tmp_path / "a", "--count", "200", "--jobs", "2"])
    folder = tmp_path / "a" / "varied_cabinets"
    while not any(folder.glob("0*")) and process.poll() is None:
        time.sleep(0.005)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    time.sleep(0.5)
    early = {path: path.stat().st_mtime_ns for path in folder.glob("0*/asset.json")}
    assert cli(*arguments, tmp_path / "a", "--count", 200)[0] == 0 and 0 < len(early) < 200
    assert all(path.stat().st_mtime_ns == stamp for path, stamp in early.items())
    assert sorted(json.loads(line)["seed"] for line in (folder / "index.jsonl").read_text().splitlines()) == list(
        range(200)
    )
    cli(*arguments, tmp_path / "b", "--seed", 150, "--count", 10)
    for other in (tmp_path / "b").rglob("asset.json"):
        assert other.read_bytes() == (folder / other.parent.name / "asset.json").read_bytes()
    assert len({read_asset(path).physics.mass for path in folder.glob("00001?/asset.json")}) == 10


def test_the_index_regains_assets_that_it_lost(cli, tmp_path):
    arguments = ["generate", CABINET, "--format", "json", "--count", 3, "--out", tmp_path]
    cli(*arguments)
    whole = (tmp_path / "cabinet" / "index.jsonl").read_text()
    (tmp_path / "cabinet" / "index.jsonl").write_text(whole[:-40])
    cli(*arguments)
    assert (tmp_path / "cabinet" / "index.jsonl").read_text() == whole


def test_results_of_another_request_are_never_replaced(cli, write, tmp_path):
    cli("generate", write({"category": "Safe"}), "--out", tmp_path / "out")
    before = (tmp_path / "out/request/000000/asset.json").read_bytes()
    code, message = cli("generate", write({"category": "Oven"}), "--out", tmp_path / "out")
    assert code and "another request" in message and (tmp_path / "out/request/000000/asset.json").read_bytes() == before


def test_a_full_disk_leaves_nothing_half_written(tmp_path):
    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    done = subprocess.run(
        [*COMMAND, "generate", CABINET, "--out", tmp_path], capture_output=True, text=True, preexec_fn=small_files_only
    )
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert [path.name for path in (tmp_path / "cabinet").iterdir()] == ["request.json"]


def test_other_mistakes_get_one_line(cli, write, tmp_path):
    for arguments, cause in (
        ([write({}, "a/x.json"), write({}, "b/X.json")], "one stem"),
        ([CABINET, "--library", tmp_path / "none"], "no such library"),
        ([CABINET, "--format", "json,stl"], "'stl' is unknown"),
        ([tmp_path / "none.json"], "none.json: No such file"),
        ([write({"parts": [{"name": "body", "mesh": "builtin:bar"}]})], "request.json: part 'body': mesh"),
    ):
        code, message = cli("generate", *arguments, "--out", tmp_path / "out")
        assert code and cause in message and message.count("\n") == 1 and not (tmp_path / "out").exists()


def test_strict_makes_a_conflict_a_failure(cli, write, tmp_path):
    doors = [
        {"name": name, "parent": "body", "label": "door", "box": box(-0.3, -0.22, 0.1, 0.3, -0.2, 0.8)} for name in "ab"
    ]
    request = write({"parts": [{"name": "body"}, *doors]})
    code, message = cli("generate", request, "--strict", "--out", tmp_path / "out")
    assert code and "'a' and 'b' overlap" in message and not list(tmp_path.glob("out/*/0*"))
    code, message = cli("generate", request, "--out", tmp_path / "out")
    assert (
        code == 0
        and "'a' and 'b' overlap" in message
        and read_built(tmp_path / "out/request/000000").shapes["a"].meshes
    )


def test_evaluate_scores_a_model_and_foreign_samples(cli, write, tmp_path):
    # Without handles, which the authors' AID counts on one side only, an object is at zero from itself.
    request = write(
        {"category": "Table", "parts": [{"name": "body"}, {"name": "d", "parent": "body", "label": "drawer"}]}
    )
    options = "--seed", 100, "--count", 3  # not the seeds that `evaluate` samples with
    cli("generate", request, *options, "--format", "json,glb,diffuse_tree", "--out", tmp_path / "real")
    assert (
        cli("evaluate", "--data", tmp_path / "real", "--each", 2, "--points", 32, "--out", tmp_path / "model")[0] == 0
    )
    scores = json.loads((tmp_path / "model" / "scores.json").read_text())
    assert (
        scores["pins kept"] == 1
        and 0 < scores["MMD-AID"] < 1
        and scores["MMD-ID"] > 0
        and (tmp_path / "model" / "sheet.png").exists()
    )
    assert scores["real"]["MMD-AID"] > 0 and scores["real"]["with an overlap"] == scores["with an overlap"] == 0
    options = "--data", tmp_path / "real", "--samples", tmp_path / "real", "--points", 32, "--authors-id"
    cli("evaluate", *options, "--out", tmp_path / "theirs")
    theirs = json.loads((tmp_path / "theirs" / "scores.json").read_text())
    assert theirs["MMD-ID (authors)"] == 0 < theirs["real"]["MMD-ID (authors)"] < scores["real"]["MMD-ID"]
    (tmp_path / "trees").mkdir()
    for path in (tmp_path / "real").rglob("object.json"):
        path.rename(tmp_path / "trees" / f"{path.parent.name}.json")
    cli("evaluate", "--data", tmp_path / "real", "--samples", tmp_path / "trees", "--out", tmp_path / "own")
    scores = json.loads((tmp_path / "own" / "scores.json").read_text())
    assert scores["COV-AID"] == 1 and scores["MMD-AID"] < 1e-3 and "MMD-ID" not in scores


def test_evaluate_reads_dipos_samples(cli, data, real_library, tmp_path):
    assert (
        cli(
            "evaluate",
            "--data",
            real_library,
            "--samples",
            data / "cage-json" / "generated",
            "--out",
            tmp_path / "scores",
        )[0]
        == 0
    )
    assert json.loads((tmp_path / "scores" / "scores.json").read_text())["AOR"] == pytest.approx(0, abs=0.1)
