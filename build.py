"""Build the extension: `python build.py` writes a zip for this platform to dist/, with everything it needs to work
offline.
"""

import argparse
import importlib.metadata
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TORCH = "2.13.0"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"
# Blender's Python, and the numpy that comes with it. The other wheels must suit that numpy, which is never bundled.
BLENDERS = {"4.5": ("3.11", "numpy==1.26.4"), "5.2": ("3.13", "numpy>=2.2,<2.4")}
PLATFORMS = {
    "linux-x64": ["manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(17, 29)), "linux_x86_64"],
    "windows-x64": ["win_amd64"],
    "macos-arm64": ["macosx_14_0_arm64"],
}
TRAINING_ONLY = ("tensorboard", "clarabel")
UNUSED = ("numpy", "numpy.libs", "numpy-*", "bin", "torch/include", "torch/test", "torch/bin/test_*", "*/**/tests")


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


def stage_runtime(folder: Path, wheels: Path, target: str, python: str, numpy: str) -> bool:
    """Unpack the backend's wheels where only the child process looks. False if there is no CPU torch to be had."""
    wanted = ["--only-binary=:all:", "--python-version", python, *(f"--platform={tag}" for tag in PLATFORMS[target])]
    torch = (
        f"torch=={TORCH}+cpu" if target.startswith("linux") else f"torch=={TORCH}"
    )  # on Linux, PyPI's torch needs CUDA
    download: list[str | Path] = ["download", "--no-deps", "--retries=1", "--dest", wheels, *wanted, torch]
    if not pip(*download) and not pip(*download, "--index-url", CPU_INDEX):
        return False
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    needed = [name for name in needed if not name.startswith(("torch", *TRAINING_ONLY))]
    install: list[str | Path] = ["install", "--no-compile", "--no-warn-conflicts", "--target", folder, *wanted]
    if not pip(*install, "--no-deps", *wheels.glob("torch-*.whl")) or not pip(
        *install, numpy, *needed, *torch_needs(folder)
    ):
        sys.exit(f"build.py: the backend's wheels for Python {python} could not be installed")
    for path in [path for pattern in UNUSED for path in folder.glob(pattern)]:
        shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink(missing_ok=True)
    return True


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
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for path in sorted(stage.rglob("*")):
                if path.is_file():
                    archive.write(path, path.relative_to(stage))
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
