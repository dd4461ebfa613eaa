"""The Windows zip in the Windows build of bpy."""

import re
import subprocess
import zipfile
from pathlib import Path

import mujoco
import numpy as np
import wine

import cage
from cage.service.wheels import TORCH
from cuda_stand_ins import WORKING, write_wheel
from requests_for_tests import EXAMPLES

CABINET = EXAMPLES / "cabinet.json"
# Parts of Microsoft's redistributable runtime, which a new Windows lacks.
REDISTRIBUTED = re.compile(r"DLL Name: ((?:msvcp|vcruntime|vcomp|concrt)1\d\d[\w-]*\.dll)", re.IGNORECASE)
# What each function of a stand-in for NVIDIA's driver writes to its first argument.
DRIVER = {"cuDriverGetVersion": 13000, "cuDeviceGet": 0, "cuDeviceGetName": int.from_bytes(b"RTX", "little")}
DRIVER["cuDeviceGetAttribute"] = 8


def offer_cuda(folder):
    """A driver and a wheel, for in_blender.py to set CUDA up with."""
    functions = {"cuInit": "nop"} | {name: f"movl ${value}, (%rcx)" for name, value in DRIVER.items()}
    assembly = "".join(f".globl {name}\n{name}: {code}; xor %eax, %eax; ret\n" for name, code in functions.items())
    wine.make_library(folder / "nvcuda.dll", functions, assembly)
    (wine.SYSTEM / "nvcuda.dll").unlink(missing_ok=True)
    write_wheel(folder, WORKING, f"{TORCH}+cu130")


def boxes(asset):
    return np.array([(part.box.min, part.box.max) for part in asset.parts])


def test_paths_are_short_and_every_runtime_library_that_is_imported_is_bundled(archive, tmp_path):
    with zipfile.ZipFile(archive) as opened:
        assert max(map(len, opened.namelist())) < 140
        binaries = [opened.extract(name, tmp_path) for name in opened.namelist() if name.endswith((".dll", ".pyd"))]
    for runtime in ("cp311", "cp313"):
        files = [Path(file) for file in binaries if runtime in Path(file).parts]
        tables = subprocess.check_output(["x86_64-w64-mingw32-objdump", "--private-headers", *files], text=True)
        imported = {name.lower() for name in REDISTRIBUTED.findall(tables)}
        assert {"msvcp140.dll", "msvcp140_atomic_wait.dll"} <= imported <= {file.name.lower() for file in files}


def test_it_installs_generates_animates_rigs_and_exports(archive, blender, generator, cli, tmp_path):
    home = tmp_path / "Мария 家具"
    library, out, resources = home / "library", home / "out", home / "blender"
    assert cli("generate", CABINET, "--out", library, "--count", "3", "--seed", "10")[0] == 0
    for folder in (out, resources):
        folder.mkdir()
    offer_cuda(out)
    script = Path(__file__).with_name("in_blender.py")
    variables = {"BLENDER_USER_RESOURCES": wine.path(resources), **wine.WITHOUT_CPP_RUNTIME}
    # Blender runs its own Python, but not the child, in UTF-8 mode.
    _, output = wine.run(blender, "-Xutf8", script, archive, CABINET, library, out, **variables)
    assert "passed every step" in output, output

    expected = generator.layout(cage.read_asset(CABINET), 1)
    assert np.allclose(boxes(cage.read_asset(out / "built_in_json.json")), boxes(expected), atol=2e-3)
    retrieved = cage.read_asset(out / "retrieved.json")
    assert "cabinet/00001" in retrieved.part("door_1").mesh
    for name in ("built_in_xml.xml", "built_in_urdf.urdf", "rigged.xml"):
        assert mujoco.MjModel.from_xml_path(str(out / name)).njnt == 4
    assert all((out / f"built_in_{kind}.{kind}").stat().st_size > 10_000 for kind in ("glb", "fbx", "usdc", "usda"))
