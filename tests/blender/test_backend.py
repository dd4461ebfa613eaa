"""However the child fails, the user gets the cause and a log. Faults come in through a Python of the user's own."""

import sys
from pathlib import Path

import bpy
import pytest

from cage_blender.backend import child, prefs
from cage_blender.common import SEE_LOG, status

# Each is a `torch` that the child finds first, the words that the user sees, and words in the log.
BAD_TORCHES = {
    "import": ("raise OSError('c10.dll is missing')", "C10.dll is missing", "Traceback"),
    "lacking": ("import some_package", "lacks some_package", "ModuleNotFoundError"),
    "exit": ("raise SystemExit('no licence')", "SystemExit: no licence", "Traceback"),
    "memory": ("raise MemoryError", "out of memory", "MemoryError"),
    "crash": ("import ctypes; ctypes.string_at(0)", "crashed: Segmentation fault", "torch.py"),
    "killed": ("import os; os.kill(os.getpid(), 9)", "was killed", "Python"),
    "native exit": ("import os; os.write(2, b'OMP: Error #15'); os._exit(3)", "code 3: OMP: Error #15", "OMP"),
}


@pytest.fixture
def own_python(preferences, tmp_path):
    """Sets a Python that looks in the test's folder first, after running the given shell commands."""

    def choose(commands=""):
        script = tmp_path / "python"
        script.write_text(f'#!/bin/sh\n{commands}\nPYTHONPATH="{tmp_path}" exec "{sys.executable}" "$@"\n')
        script.chmod(0o755)
        preferences.python = str(script)

    return choose


def failure():
    """The cause that Generate reports, and the text of its log."""
    bpy.ops.cage.preset(name="Cabinet")
    with pytest.raises(RuntimeError) as caught:
        bpy.ops.cage.generate()
    assert status.is_error and status.message in str(caught.value)
    cause, _, log = status.message.partition(SEE_LOG)
    return cause, Path(log).read_text()


@pytest.mark.parametrize("fault", BAD_TORCHES)
def test_a_fault_in_a_job(own_python, tmp_path, fault):
    source, words, logged = BAD_TORCHES[fault]
    (tmp_path / "torch.py").write_text(source)
    own_python()
    cause, log = failure()
    assert words in cause and logged in log


def test_a_fault_before_the_child_listens(own_python, tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError('numpy is for another Python')")
    own_python()
    cause, log = failure()
    assert "ImportError: numpy is for another Python" in cause and "Traceback" in log


def test_a_python_that_cannot_start(preferences, tmp_path):
    preferences.python = str(tmp_path / "gone")
    cause, log = failure()
    assert "Cannot start" in cause and "No such file" in log


def test_a_python_that_talks_on_the_pipe(own_python):
    own_python("echo Welcome")
    assert "'Welcome' is not a message" in failure()[0]


def test_the_child_outlives_a_fault_in_a_job(own_python, tmp_path, make):
    (tmp_path / "torch.py").write_text("import os; os.remove(__file__); raise SystemExit('once')")
    own_python()
    assert "once" in failure()[0]
    process = child.current.process
    assert make() and child.current.process is process


def test_a_mistake_in_a_request_needs_no_log(make):
    make()
    bpy.ops.cage.quick_counts(doors=32, drawers=0)
    with pytest.raises(RuntimeError, match="65 parts"):
        bpy.ops.cage.generate()
    assert SEE_LOG not in status.message


def test_old_logs_are_deleted(own_python):
    own_python("exit 1")
    for _ in range(12):
        assert "it gave no reason" in failure()[0]
    assert len(list((prefs.user_folder() / "logs").iterdir())) == 10
