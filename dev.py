"""`python dev.py demo`, `test` or `windows` (the tests under Wine): each sets up .venv first. Needs Python 3.11, or
3.13 for Blender 5.2.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*arguments: str) -> None:
    if code := subprocess.run([PYTHON, *arguments], cwd=ROOT).returncode:
        sys.exit(code)


def set_up() -> None:
    stamp, wanted = VENV / "installed", hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    if not PYTHON.exists():
        if sys.version_info[:2] not in ((3, 11), (3, 13)):
            sys.exit("dev.py: bpy needs Python 3.11 (Blender 4.5) or 3.13 (Blender 5.2)")
        venv.create(VENV, with_pip=True)
    print("Installing into .venv ...", flush=True)
    run("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", ".[dev]")
    stamp.write_text(wanted)


def set_up_validator() -> None:
    """The Khronos glTF validator, which is a package for Node.js."""
    stamp, wanted = ROOT / "node_modules" / "installed", (ROOT / "package.json").read_text()
    if not (npm := shutil.which("npm")):
        print("dev.py: without Node.js and npm, the tests that validate glTF files are skipped", flush=True)
    elif not (stamp.exists() and stamp.read_text() == wanted):
        options = ("--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--include=dev")
        if code := subprocess.run([npm, "install", *options], cwd=ROOT).returncode:
            sys.exit(code)
        stamp.write_text(wanted)


def main() -> None:
    command, *rest = sys.argv[1:] or [""]
    if command not in ("demo", "test", "windows"):
        sys.exit(__doc__)
    set_up()
    if command == "demo":
        run("scripts/demo.py", *rest)
        return
    if command == "windows":
        run("-m", "pytest", "-q", "tests/windows", *rest)
        return
    set_up_validator()
    run("-m", "ruff", "check", ".")
    run("-m", "ruff", "format", "--check", ".")
    run("-m", "mypy")
    # Blender has a `pxr` of its own, so its tests never share a process with those that use OpenUSD.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    run("-m", "pytest", "-q", "-n", "2", "--ignore", "tests/blender", *rest)
    run("-m", "pytest", "-q", "-n", "2", "--dist", "loadfile", "tests/blender", *rest)


if __name__ == "__main__":
    main()
