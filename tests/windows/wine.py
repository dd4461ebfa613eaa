"""Windows Pythons under Wine, installed on first use and kept in the user's cache folder."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HOME = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "cage-wine"
PREFIX = HOME / "prefix"
SYSTEM = PREFIX / "drive_c/windows/system32"
# No dialogs; and Microsoft's C library from beside python.exe, since Wine 8's lacks functions that numpy 2 calls.
_OVERRIDES = "mscoree=;mshtml=;winedbg.exe=;ucrtbase=n,b"
_VARIABLES = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": _OVERRIDES,
    "LC_ALL": "C.UTF-8",  # how Wine spells file names here; Windows programs still see code page 1252
    "KMP_AFFINITY": "disabled",  # Intel's OpenMP asks Wine about processors in a way that it cannot answer
}
# Wine has a C++ runtime of its own. With this, as on a new Windows, a program has one only if it brings it.
WITHOUT_CPP_RUNTIME = {"WINEDLLOVERRIDES": f"{_OVERRIDES};msvcp140,msvcp140_1,msvcp140_2,msvcp140_atomic_wait=n"}


def _call(*command):
    subprocess.run(command, check=True, env=os.environ | _VARIABLES, stdin=subprocess.DEVNULL, timeout=600)


def make_library(file, exports, assembly=""):
    """A DLL without an entry point."""
    with tempfile.TemporaryDirectory() as scratch:
        source, code, table = (Path(scratch, name) for name in ("code.s", "code.o", "table.def"))
        source.write_text(assembly)
        table.write_text("\n".join([f"LIBRARY {file.name}", "EXPORTS", *exports, ""]))
        _call("x86_64-w64-mingw32-as", "-o", code, source)
        _call("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", file, code, table)


def make_prefix():
    shim = SYSTEM / "bcryptprimitives.dll"
    if shim.exists():
        return
    HOME.mkdir(parents=True, exist_ok=True)
    _call("wineboot", "--init")
    if not shim.exists():  # Wine 8 lacks this library, which wheels written in Rust import
        make_library(shim, ["ProcessPrng = advapi32.SystemFunction036"])


def python(version, *packages):
    """The python.exe of an installation that has these packages and no others."""
    folder = HOME / f"python{version}-{hashlib.sha256(' '.join(packages).encode()).hexdigest()[:8]}"
    if not (folder / "ready").exists():
        shutil.rmtree(folder, ignore_errors=True)
        _call(
            "micromamba", "create", "-qy", "-p", folder, "--platform=win-64", "-c", "conda-forge", f"python={version}"
        )
        wanted = ["--only-binary=:all:", "--platform=win_amd64", "--python-version", version, *packages]
        # pip 23 would judge Requires-Python by the Python that runs it.
        wanted += ["--ignore-requires-python", "--no-warn-conflicts", "--no-compile"]
        _call(sys.executable, "-m", "pip", "install", "-q", "--target", folder / "Lib/site-packages", *wanted)
        (folder / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # it crashes Wine 8, and `platform` can do without
        (folder / "ready").touch()
    return folder / "python.exe"


def blender(version, bpy, numpy):
    """A Python with bpy. As in Blender, the C++ runtime lies where Blender finds it and a child process does not."""
    program = python(version, bpy, numpy)
    for library in program.parent.glob("msvcp140*.dll"):
        library.replace(program.parent / "Lib/site-packages/bpy" / library.name)
        (program.parent / "Library/bin" / library.name).unlink()
    return program


def path(here):
    """A path as Windows programs see it."""
    return "Z:" + str(here).replace("/", "\\")


def start(program, *arguments, **variables):
    """Python under Wine needs a pipe for its output, not a file or a terminal."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "PIP_"))}
    return subprocess.Popen(
        ["wine", program, *(path(word) if isinstance(word, Path) else str(word) for word in arguments)],
        env=inherited | _VARIABLES | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )


def run(program, *arguments, timeout=300, **variables):
    """The exit code and all output."""
    process = start(program, *arguments, **variables)
    try:
        output, _ = process.communicate(timeout=timeout)
    except subprocess.TimeoutExpired:
        shut_down()
        output = f"{process.communicate()[0]}\nstill running after {timeout} s"
    return process.returncode, output


def shut_down():
    """Ends every Windows program in our prefix."""
    subprocess.run(["wineserver", "--kill"], env=os.environ | _VARIABLES)
    _call("wineserver", "--wait")
