"""Build the extension: `python build.py` writes a zip for this platform to dist/, with everything it needs to work
offline.
"""

import argparse
import importlib.metadata
import platform
import runpy
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parent
wheels = SimpleNamespace(**runpy.run_path(str(ROOT / "backend/cage/service/wheels.py")))
# Blender's Python, and the oldest numpy that comes with it: Blender 4.2 has the Python of 4.5, and numpy 1.24.
# The other wheels must suit that numpy, which is never bundled.
BLENDERS = {"4.5": ("3.11", "numpy==1.24.3"), "5.2": ("3.13", "numpy>=2.2,<2.4")}
PLATFORMS = {
    "linux-x64": ["manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(17, 29)), "linux_x86_64"],
    "windows-x64": ["win_amd64"],
    "macos-arm64": ["macosx_14_0_arm64"],
}
TRAINING_ONLY = ("tensorboard", "clarabel")
# Microsoft's redistributable C++ runtime, and the files of it that torch and manifold3d import.
CPP_RUNTIME = "msvc-runtime==14.44.35112"
CPP_LIBRARIES = ("msvcp140.dll", "msvcp140_atomic_wait.dll", "vcruntime140.dll", "vcruntime140_1.dll")


def this_platform() -> str:
    system = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
    return f"{system}-{'arm64' if platform.machine().lower() in ('arm64', 'aarch64') else 'x64'}"


def pip(*arguments: str | Path) -> bool:
    return (
        subprocess.run([sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]).returncode
        == 0
    )


def torch_needs(folder: Path) -> list[str]:
    """pip judges markers by this machine, so on Linux it would add CUDA libraries to a Windows or macOS build."""
    (torch,) = importlib.metadata.distributions(path=[str(folder)])
    return [name for name in torch.requires or () if "Linux" not in name and "extra" not in name]


def stage_cpp_runtime(wheel: Path, folder: Path) -> None:
    """The child loads these itself, from this folder."""
    folder.mkdir()
    with zipfile.ZipFile(wheel) as archive:
        entries = {Path(name).name: name for name in archive.namelist()}
        for name in (*CPP_LIBRARIES, "LICENSE"):
            (folder / name).write_bytes(archive.read(entries[name]))


def stage_runtime(folder: Path, downloads: Path, target: str, python: str, numpy: str) -> bool:
    """Unpack the backend's wheels where only the child process looks. False if there is no CPU torch to be had."""
    download: list[str | Path] = ["download", "--dest", downloads, "--only-binary=:all:", "--python-version", python]
    download += [f"--platform={tag}" for tag in PLATFORMS[target]]
    local = "+cpu" if target.startswith("linux") else ""  # on Linux, PyPI's torch needs CUDA
    torch = [*download, "--no-deps", "--retries=1", f"torch=={wheels.TORCH}{local}"]
    if not pip(*torch) and not pip(*torch, "--index-url", f"{wheels.TORCH_INDEX}/cpu"):
        return False
    wheels.unpack(next(downloads.glob("torch-*.whl")), folder)
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    needed = [name for name in needed if not name.startswith(("torch", *TRAINING_ONLY))]
    if not target.startswith("macos"):
        needed.append("pip")  # for Set Up CUDA: not every Blender's Python has it
    if target.startswith("windows"):
        needed.append(CPP_RUNTIME)
    if not pip(*download, numpy, *needed, *torch_needs(folder)):
        sys.exit(f"build.py: the backend's wheels for Python {python} could not be downloaded")
    for wheel in downloads.glob("*.whl"):
        name = wheel.name.partition("-")[0]
        if name == "msvc_runtime":
            stage_cpp_runtime(wheel, folder / name)
        elif name not in ("numpy", "torch"):
            wheels.unpack(wheel, folder)
    return True


def pack(stage: Path, packed: Path) -> None:
    names = sorted(path.relative_to(stage).as_posix() for path in stage.rglob("*") if path.is_file())
    if len(longest := max(names, key=len)) >= wheels.PATH_LIMIT:
        sys.exit(f"build.py: {longest} is too long for Windows; paths must be under {wheels.PATH_LIMIT} characters")
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in names:
            archive.write(stage / name, name)


def build(target: str, blenders: list[str], out: Path) -> Path:
    manifest = (ROOT / "blender_manifest.toml").read_text()
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch) / "stage"
        shutil.copytree(ROOT / "cage_blender", stage, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "LICENSE", stage)
        if not pip("wheel", "--no-deps", "--wheel-dir", stage / "wheels", ROOT):
            sys.exit("build.py: the cage wheel could not be built")
        (wheel,) = (stage / "wheels").iterdir()
        added = f'platforms = ["{target}"]\nwheels = ["./wheels/{wheel.name}"]\n\n[permissions]'
        (stage / "blender_manifest.toml").write_text(manifest.replace("[permissions]", added))
        lacking = []
        for blender in blenders:
            python, numpy = BLENDERS[blender]
            if not stage_runtime(
                stage / "runtime" / f"cp{python.replace('.', '')}", Path(scratch) / python, target, python, numpy
            ):
                lacking.append(blender)
                print(
                    f"build.py: no CPU torch for Python {python}: in Blender {blender}, set a Python in the preferences"
                )
        if blenders and lacking == blenders:
            sys.exit("build.py: found no CPU torch at all")
        packed = Path(scratch) / f"cage_blender-{tomllib.loads(manifest)['version']}-{target}.zip"
        pack(stage, packed)
        out.mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(packed, out / packed.name))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--platform", choices=PLATFORMS, default=this_platform())
    parser.add_argument(
        "--blender", choices=BLENDERS, nargs="*", default=list(BLENDERS), help="bundle the backend for these only"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "dist")
    options = parser.parse_args()
    if options.platform not in PLATFORMS:
        parser.error(f"there are no wheels for {options.platform}; choose a --platform")
    print(build(options.platform, options.blender, options.out))
