"""Turning PartNet-Mobility and diffuse_tree folders into a library."""

import posixpath
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from ..asset.rules import choose
from ..catalog.kinds import CATEGORIES
from ..errors import CageError, some_of
from ..files import atomic, write_folder
from ..locks import sole_writer
from ..workers import cores, spread
from . import origin
from .diffuse_tree import expected_form, read_tree
from .partnet import read_partnet
from .save import files
from .source import ZIP_ERRORS, Source, close_archives

_RAW = ("mobility_v2.json", "mobility.urdf")
_TREES = ("train.json", "object.json")
_WORTH_A_PROCESS = 4  # objects that repay a process's start


class Found(NamedTuple):
    """One object. `tree` names its diffuse_tree file, if it is not raw PartNet-Mobility."""

    source: Source
    name: str
    tree: str = ""
    problem: str = ""


class Outcome(NamedTuple):
    source: str
    status: str  # prepared, kept or skipped
    note: str = ""  # why it was skipped, or what else the user must know


def find_objects(paths: Sequence[Path]) -> list[Found]:
    """Every object in these folders, zips and diffuse_tree files."""
    found: list[Found] = []
    for path in paths:
        if not path.exists():
            raise CageError(f"{path}: no such file or folder")
        inside = (
            sorted(file for file in path.rglob("*") if file.suffix in (".json", ".urdf", ".zip"))
            if path.is_dir()
            else [path]
        )
        own = _marked([file.as_posix() for file in inside], None)
        for archive in (file for file in inside if file.suffix.lower() == ".zip"):
            try:
                with zipfile.ZipFile(archive) as opened:
                    own += _marked(opened.namelist(), archive)
            except ZIP_ERRORS as error:
                own.append(Found(Source(archive, ""), archive.stem, problem=str(error)))
        own = own or [Found(Source(file.parent), file.stem, file.name) for file in inside if file.suffix == ".json"]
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
    """Write each object to `library/<category>/<id>`. One that is there is kept; another with its id gets a number."""
    namesakes: dict[str, list[Found]] = {}
    for found in objects:
        namesakes.setdefault(_id(found).casefold(), []).append(found)
    processes = min(cores(), len(namesakes) // _WORTH_A_PROCESS)
    try:
        with sole_writer(library):
            for outcomes in spread(partial(_prepare_in_turn, library), namesakes.values(), processes):
                yield from outcomes
    finally:
        close_archives()


def _id(found: Found) -> str:
    return re.sub(r"^\.+|[^\w.-]", "_", found.name) or "_"


def _numbered(category: Path, name: str) -> Iterator[Path]:
    """The folders that objects of one category and id take, in order."""
    return (category / (name if number == 1 else f"{name}_{number}") for number in count(1))


def _prepare_in_turn(library: Path, objects: list[Found]) -> list[Outcome]:
    outcomes = []
    for found in objects:
        where = f"{found.source}/{found.tree}" if found.tree else str(found.source)
        try:
            outcomes.append(Outcome(where, *_prepare_one(library, found)))
        except CageError as error:
            outcomes.append(Outcome(where, "skipped", f"skipped: {error}"))
    return outcomes


def _prepare_one(library: Path, found: Found) -> tuple[str, str]:
    """The status and the note of its outcome."""
    if found.problem:
        raise CageError(found.problem)
    name, source = _id(found), origin.Watched(found.source.path, found.source.inside)
    there = {
        folder: origin.recorded(folder)
        for category in CATEGORIES
        for folder in takewhile(Path.exists, _numbered(library / category, name))
    }
    for checksums in there.values():
        if (found.tree or _RAW[0]) in checksums and origin.unchanged(found.source, checksums):
            return "kept", _lacking(checksums)
    try:
        with expected_form("a PartNet-Mobility object"):
            built = read_tree(source.json(found.tree), source) if found.tree else read_partnet(source)
    except CageError as error:
        raise CageError("; ".join(filter(None, [str(error), _lacking(source.checksums)]))) from None
    record, notes = origin.encoded(source.checksums), [_lacking(source.checksums)]
    for folder, checksums in there.items():
        if not checksums and origin.same_boxes(folder, built.asset):
            with suppress(OSError), atomic(folder / origin.ORIGIN) as draft:  # saves reading it next time
                draft.write_bytes(record)
            return "kept", notes[0]
    category = library / choose(built.asset.category, CATEGORIES)
    folder = next(folder for folder in _numbered(category, name) if not folder.exists())
    write_folder(folder, files(built, ("json", "glb") if built.shapes else ("json",)) | {origin.ORIGIN: record})
    if notes[0] and not built.shapes:
        notes.append("prepared as boxes only")
    if folder.name != name:
        notes.append(f"{category.name}/{name} was made from other files, so this is {category.name}/{folder.name}")
    return "prepared", "; ".join(filter(None, notes))


def _lacking(checksums: origin.Checksums) -> str:
    missing = origin.missing_meshes(checksums)
    return f"missing meshes: {some_of(missing)}" if missing else ""
