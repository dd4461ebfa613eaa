"""Turning PartNet-Mobility and diffuse_tree folders into a library."""

import posixpath
import re
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..asset.schema import choose
from ..asset.types import CATEGORIES
from ..errors import CageError
from ..workers import cores, spread
from .diffuse_tree import expected_form, read_tree
from .partnet import read_partnet
from .save import save
from .source import ZIP_ERRORS, Source

_RAW = ("mobility_v2.json", "mobility.urdf")
_TREES = ("train.json", "object.json")


class Found(NamedTuple):
    """One object. `tree` names its diffuse_tree file, if it is not raw PartNet-Mobility."""

    source: Source
    name: str
    tree: str = ""
    problem: str = ""


class Outcome(NamedTuple):
    source: str
    status: str  # prepared, kept or skipped
    cause: str = ""


def find_objects(paths: Sequence[Path]) -> list[Found]:
    """Every object in these folders, zips and diffuse_tree files."""
    found: list[Found] = []
    for path in paths:
        if not path.exists():
            raise CageError(f"{path}: no such file or folder")
        files = (
            sorted(file for file in path.rglob("*") if file.suffix in (".json", ".urdf", ".zip"))
            if path.is_dir()
            else [path]
        )
        own = _marked([file.as_posix() for file in files], None)
        for archive in (file for file in files if file.suffix.lower() == ".zip"):
            try:
                with zipfile.ZipFile(archive) as opened:
                    own += _marked(opened.namelist(), archive)
            except ZIP_ERRORS as error:
                own.append(Found(Source(archive, ""), archive.stem, problem=str(error)))
        own = own or [Found(Source(file.parent), file.stem, file.name) for file in files if file.suffix == ".json"]
        if not own:
            raise CageError(f"{path}: holds no PartNet-Mobility or diffuse_tree object")
        found += own
    return list(dict.fromkeys(found))


def _marked(names: list[str], archive: Path | None) -> list[Found]:
    folders: dict[str, str] = {}
    for folder, file in map(posixpath.split, names):
        if file in _RAW or (file in _TREES and folder not in folders):
            folders[folder] = file if file in _TREES else ""
    sources = {Source(archive, folder) if archive else Source(Path(folder)): tree for folder, tree in folders.items()}
    return [Found(source, source.name, tree) for source, tree in sources.items()]


def prepare(objects: Sequence[Found], library: Path) -> Iterator[Outcome]:
    """Write each object to `library/<category>/<id>`. Objects that are already there are kept."""
    seen: dict[str, Found] = {}
    for found in objects:
        if seen.setdefault(found.name, found) is not found:
            yield Outcome(str(found.source), "skipped", f"has the same id as {seen[found.name].source}")
    yield from spread(partial(_prepare_one, library), seen.values(), min(cores(), len(seen) // 4))


def _prepare_one(library: Path, found: Found) -> Outcome:
    where = f"{found.source}/{found.tree}" if found.tree else str(found.source)
    name = re.sub(r"^\.+|[^\w.-]", "_", found.name) or "_"
    if any((library / category / name).exists() for category in CATEGORIES):
        return Outcome(where, "kept")
    try:
        if found.problem:
            raise CageError(found.problem)
        with expected_form("a PartNet-Mobility object"):
            built = read_tree(found.source.json(found.tree), found.source) if found.tree else read_partnet(found.source)
    except CageError as error:
        return Outcome(where, "skipped", str(error))
    save(
        built, library / choose(built.asset.category, CATEGORIES) / name, ("json", "glb") if built.shapes else ("json",)
    )
    return Outcome(where, "prepared")
