"""The built zip and wheel, installed as a user would, away from the checkout."""

import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import bpy
import pytest

import build
from requests_for_tests import EXAMPLES

IN_BLENDER = """
import importlib.util, sys, bpy
assert not any(importlib.util.find_spec(name) for name in ("cage", "torch", "scipy"))
bpy.ops.extensions.package_install_files(filepath=sys.argv[1], repo="user_default", enable_on_install=True)
bpy.ops.cage.load_request(filepath=sys.argv[2])
bpy.ops.cage.generate(seed=1)
bpy.ops.cage.animate()
bpy.context.scene.frame_set(125)
assert abs(bpy.data.objects["door_1"].rotation_axis_angle[0]) > 1.3
bpy.ops.cage.export(filepath=sys.argv[3])
assert not importlib.util.find_spec("torch")
process = sys.modules["bl_ext.user_default.cage_blender.backend.child"].current.process
bpy.ops.preferences.addon_disable(module="bl_ext.user_default.cage_blender")
assert process.poll() is not None
"""


def environment(folder, packages):
    """A venv that holds only the named packages, linked from this one so that nothing is downloaded twice."""
    venv.create(folder)
    here = Path(sysconfig.get_path("purelib"))
    there = folder / here.relative_to(sys.prefix)
    for path in (path for pattern in packages for path in here.glob(pattern)):
        (there / path.name).symlink_to(path)
    return folder / "bin" / "python"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return build.build(
        build.this_platform(), [f"{bpy.app.version[0]}.{bpy.app.version[1]}"], tmp_path_factory.mktemp("dist")
    )


def test_blenders_validator_accepts_the_zip_and_it_holds_no_numpy(archive):
    validator = next(Path(bpy.utils.resource_path("LOCAL")).rglob("blender_ext.py"))
    subprocess.run([sys.executable, validator, "validate", archive], check=True)
    assert not [name for name in zipfile.ZipFile(archive).namelist() if name.split("/")[2:3] == ["numpy"]]


def test_paths_in_the_zip_are_short_and_torchs_deepest_licences_are_there(archive):
    with zipfile.ZipFile(archive) as opened:
        assert max(map(len, opened.namelist())) < 140
        (joined,) = (name for name in opened.namelist() if "/torch-" in name and name.endswith("MORE_LICENSES.txt"))
        assert b"Duktape license" in opened.read(joined)


def test_the_zip_installs_and_generates_where_there_is_only_bpy(archive, tmp_path):
    needs = [
        "bpy*",
        "numpy*",
        "requests*",
        "urllib3*",
        "idna*",
        "certifi*",
        "charset_normalizer*",
        "zstandard*",
        "*mypyc*",
    ]
    python = environment(tmp_path / "venv", needs)
    (tmp_path / "blender").mkdir()
    variables = os.environ | {"BLENDER_USER_RESOURCES": str(tmp_path / "blender"), "PYTHONPATH": ""}
    subprocess.run(
        [python, "-c", IN_BLENDER, archive, EXAMPLES / "cabinet.json", tmp_path / "a.xml"],
        check=True,
        env=variables,
        cwd=tmp_path,
        timeout=200,
    )
    assert (tmp_path / "a.xml").exists()


def test_the_wheel_generates_outside_the_checkout(archive, tmp_path):
    with zipfile.ZipFile(archive) as opened:
        wheel = opened.extract(next(name for name in opened.namelist() if name.startswith("wheels/")), tmp_path)
    assert build.pip("install", "--no-deps", "--target", tmp_path / "site", wheel)
    variables = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run(
        [tmp_path / "site/bin/cage", "generate", EXAMPLES / "cabinet.json", "--out", "out"],
        check=True,
        env=variables,
        cwd=tmp_path,
    )
    assert (tmp_path / "out/cabinet/000000/asset.glb").exists()
    assert {path.name for path in (tmp_path / "site").rglob("*.safetensors")} == {
        "model.safetensors",
        "units.safetensors",
    }
