"""Libraries: trees of asset folders."""

import hashlib
import json
import warnings
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from ..asset.frames import FROM_Y_UP
from ..asset.mesh import Built, Shape
from ..asset.types import Asset
from ..asset.validate import require_complete
from ..errors import CageError, about, some_of
from ..files import atomic, file_hash, read_json
from .native import read_asset
from .source import Source

_HASHES = ".hashes"


def asset_folders(library: Path) -> dict[str, Path]:
    """The asset folders in a library, by their path within it. Hidden folders are unfinished writes."""
    if not library.is_dir():
        raise CageError(f"{library}: no such library folder")
    names = (file.parent.relative_to(library) for file in sorted(library.rglob("asset.json")))
    folders = {
        name.as_posix(): library / name for name in names if not any(part.startswith(".") for part in name.parts)
    }
    if not folders:
        raise CageError(f"{library}: holds no asset folders; `cage prepare` makes a library")
    return folders


def content_hash(library: Path) -> str:
    """A hash of the names, layouts and meshes in a library, wherever it lies.

    Each file's own hash is cached by its name, size and time. A read-only library goes without the cache.
    """
    cached: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):
        cached = dict(json.loads((library / _HASHES).read_bytes()))
    hashes, whole = {}, hashlib.sha256()
    for name, folder in sorted(asset_folders(library).items()):
        for file in ("asset.json", "asset.glb") if (folder / "asset.glb").is_file() else ():
            status = (folder / file).stat()
            stamp = f"{name}/{file} {status.st_size} {status.st_mtime_ns}"
            hashes[stamp] = cached.get(stamp) or file_hash(folder / file)
            whole.update(json.dumps([name, hashes[stamp]]).encode())
    if hashes != cached:
        with suppress(OSError), atomic(library / _HASHES) as draft:
            draft.write_text(json.dumps(hashes))
    return whole.hexdigest()[:16]


def read_complete(folder: Path) -> Asset:
    """The asset in a folder, without its meshes."""
    asset = read_asset(folder / "asset.json")
    with about(folder / "asset.json"):
        return require_complete(asset)


def read_built(folder: str | Path) -> Built:
    """The asset in a folder, with the meshes of its GLB."""
    from .meshes import read_meshes

    folder = Path(folder)
    asset = read_complete(folder)
    with about(folder):
        nodes = read_meshes(Source(folder), "asset.glb")
        if nodes is None:
            raise CageError("asset.glb is missing")
    return Built(
        asset,
        {p.name: Shape(tuple(mesh.transformed(FROM_Y_UP) for mesh in nodes.get(p.name, ()))) for p in asset.parts},
    )


def select(
    folders: dict[str, Path], split: Path | None, sections: Collection[str], warn: Callable[[str], None] = warnings.warn
) -> dict[str, Path]:
    """The folders that a split file lists under any of `sections`, as `<category>/<id>`; all without a file.

    Case and the kind of slash do not matter. `warn` is told of entries that match no folder.
    """
    if split is None:
        return folders
    document = read_json(split)
    with about(split):
        lists = [document.get(section, []) for section in sections] if isinstance(document, dict) else [None]
        if not all(isinstance(names, list) and all(isinstance(name, str) for name in names) for names in lists):
            raise CageError('a split is {"train": [...], "test": [...]} with entries such as "Table/23724"')
        wanted = {_plain(name): name for names in lists for name in names or ()}
        spellings = {name: {_plain(name), _plain("/".join(folder.parts[-2:]))} for name, folder in folders.items()}
        chosen = {name: folder for name, folder in folders.items() if not wanted.keys().isdisjoint(spellings[name])}
        if not chosen:
            raise CageError(f"lists no object of the library under {' or '.join(sections)}")
    known = set().union(*spellings.values())
    if unknown := [name for plain, name in wanted.items() if plain not in known]:
        warn(f"{split}: not in the library: {some_of(unknown)}")
    return chosen


def _plain(name: str) -> str:
    return name.replace("\\", "/").strip("/").casefold()
