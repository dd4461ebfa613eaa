"""Unpacking wheels into a private folder, for the zip and for CUDA. build.py runs this file alone."""

import shutil
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

TORCH = "2.13.0"
TORCH_INDEX = "https://download.pytorch.org/whl"
# Windows allows 260 characters, and Blender's folder for extensions takes over 100.
PATH_LIMIT = 140
_LONGEST_LICENCE_PATH = 100
_UNUSED = ("torch/include/*", "torch/test/*", "torch/bin/test_*", "torch/lib/*.lib", "*/tests/*")
_EXECUTABLE = 0o111


def unpack(wheel: Path, folder: Path) -> None:
    """All that running needs. Licences with long paths are joined in one file, each under its path."""
    with zipfile.ZipFile(wheel) as archive:
        for entry in archive.infolist():
            name, heading = _installed_name(entry.filename), ""
            package, is_licence, rest = name.partition(".dist-info/licenses/")
            if not name or entry.is_dir() or (not is_licence and any(fnmatchcase(name, glob) for glob in _UNUSED)):
                continue
            if is_licence and len(name) > _LONGEST_LICENCE_PATH:
                name, heading = f"{package}{is_licence}MORE_LICENSES.txt", f"\n\n===== {rest} =====\n\n"
            target = folder / name
            if not target.resolve().is_relative_to(folder.resolve()):
                raise zipfile.BadZipFile(f"{wheel.name}: {name} lies outside its folder")
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(entry) as source, open(target, "ab" if heading else "wb") as file:
                file.write(heading.encode())
                shutil.copyfileobj(source, file)
            if (entry.external_attr >> 16) & _EXECUTABLE:
                target.chmod(target.stat().st_mode | _EXECUTABLE)


def _installed_name(name: str) -> str:
    """Where a file goes in site-packages; nothing for scripts, headers and data, which go elsewhere."""
    top, _, rest = name.partition("/")
    if not top.endswith(".data"):
        return name
    scheme, _, rest = rest.partition("/")
    return rest if scheme in ("purelib", "platlib") else ""
