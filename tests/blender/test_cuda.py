"""Set Up CUDA, with a stand-in for NVIDIA's driver, and pip pointed at a folder with a tiny wheel called torch."""

import os
import subprocess
from functools import partial

import bpy
import pytest

from cage.service.wheels import TORCH
from cage_blender.backend import child, prefs
from cage_blender.common import SEE_LOG, status
from cuda_stand_ins import CRASHING, WORKING, write_wheel

DRIVER = """
#include <stdlib.h>
#include <string.h>
int cuInit(int flags) { return atoi(getenv("DRIVER_ERROR")); }
int cuDriverGetVersion(int *version) { *version = atoi(getenv("DRIVER_CUDA")); return 0; }
int cuDeviceGet(int *device, int number) { *device = number; return 0; }
int cuDeviceGetName(char *name, int size, int device) { strncpy(name, "RTX 5070", size); return 0; }
int cuDeviceGetAttribute(int *value, int which, int device) { *value = which == 75 ? 12 : 0; return 0; }
"""


@pytest.fixture
def folder(preferences, tmp_path, monkeypatch):
    """Where CUDA PyTorch goes, on a computer that is online and has an RTX 5070."""
    subprocess.run(["cc", "-shared", "-o", tmp_path / "libcuda.so.1", "-xc", "-"], input=DRIVER.encode(), check=True)
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    variables = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": 1, "PIP_FIND_LINKS": tmp_path}
    variables |= {"LD_LIBRARY_PATH": tmp_path, "DRIVER_ERROR": 0, "DRIVER_CUDA": 13000}
    for name, value in (variables | {"BLENDER_USER_DATAFILES": tmp_path}).items():
        monkeypatch.setenv(name, str(value))
    bpy.context.preferences.system.use_online_access = True
    child.stop()
    assert prefs.cuda_path().is_relative_to(tmp_path)
    yield prefs.cuda_path()
    bpy.context.preferences.system.use_online_access = False
    child.stop()
    child.set_cuda_aside("")


@pytest.fixture
def offer(tmp_path):
    return partial(write_wheel, tmp_path)


def refusal():
    with pytest.raises(RuntimeError):
        bpy.ops.cage.install_cuda()
    return status.message


def contents(folder):
    return {path.name for path in folder.parent.iterdir()} - {"logs"}


def test_it_is_set_up_survives_a_failed_update_and_is_removed(folder, offer, make):
    offer(WORKING)
    for other in (f"{TORCH}+cpu", "99.0"):
        offer(CRASHING, other)
    (folder.parent / f".{folder.name}.cancelled.partial").mkdir(parents=True)
    assert bpy.ops.cage.install_cuda() == {"FINISHED"} and "works on the RTX 5070" in status.message
    assert contents(folder) == {folder.name} and folder in child.running().launch.folders

    offer(CRASHING)
    assert refusal().startswith("The earlier CUDA set-up stays: the download failed its trial: the backend crashed")
    assert contents(folder) == {folder.name} and make() and folder in child.current.launch.folders

    assert bpy.ops.cage.remove_cuda() == {"FINISHED"}
    assert not contents(folder) and not child.running().launch.folders and not bpy.ops.cage.remove_cuda.poll()


@pytest.mark.parametrize(
    ("variable", "value", "words"),
    [("DRIVER_ERROR", 100, "finds no card"), ("DRIVER_ERROR", 803, "error 803"), ("DRIVER_CUDA", 12080, "driver 580")],
)
def test_nothing_is_downloaded_for_a_computer_that_cannot_use_it(folder, monkeypatch, variable, value, words):
    monkeypatch.setenv(variable, str(value))
    message = refusal()
    assert message.startswith("Staying on the CPU") and words in message and not contents(folder)


def test_pips_failure_is_reported(folder, offer):
    offer(WORKING, requires="Requires-Dist: cudnn\n")
    message = refusal()
    assert "No matching distribution found for cudnn" in message and SEE_LOG in message and not contents(folder)


def test_a_download_that_cannot_use_the_card_is_dropped(folder, offer, make, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    offer({})
    assert refusal().startswith("Staying on the CPU: the download failed its trial: cannot use cuda")
    assert not contents(folder) and make() and status.device.startswith("CPU")


def test_a_folder_that_never_passed_a_trial_is_ignored_and_can_be_removed(folder, make):
    (folder / "torch").mkdir(parents=True)
    (folder / "torch/__init__.py").write_text(CRASHING["torch/__init__.py"])
    assert make() and not child.current.launch.folders
    assert bpy.ops.cage.remove_cuda() == {"FINISHED"} and not contents(folder)


@pytest.mark.parametrize("damage", ["raise OSError('cudnn.dll is gone')", CRASHING["torch/__init__.py"]])
def test_a_folder_that_is_damaged_later_leaves_the_cpu_working(folder, make, damage):
    (folder / "torch").mkdir(parents=True)
    (folder / "torch/__init__.py").write_text(damage)
    (folder / "tried").touch()
    assert make() and status.device.startswith("CPU: CUDA PyTorch does not load")
