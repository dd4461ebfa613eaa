"""Writing one file of an asset into a folder that may hold others."""

import html
import re
from contextlib import ExitStack
from itertools import chain, count
from pathlib import Path

from ..asset.mesh import Built
from ..files import atomic
from .save import files
from .table import FORMATS

_MAY_HAVE_MESHES = {Path(entry.file).suffix for entry in FORMATS.values() if entry.physics}


def export_file(built: Built, format: str, target: Path, lightmap: bool = False, atlas: bool = False) -> None:
    """Write or replace `target`, with its meshes in a folder beside it that no other file uses."""
    contents = files(built, [format], _mesh_folder(target), lightmap, atlas)
    with ExitStack() as written:  # nothing is replaced until all is written, and `target` comes last
        for name, data in contents.items():
            path = target if name == FORMATS[format].file else target.parent / name
            written.enter_context(atomic(path)).write_bytes(data)


def _mesh_folder(target: Path) -> str:
    """`<stem>_meshes`, with a number if that is another file's or the user's."""
    first = re.sub(r"[^\w.-]", "_", target.stem) + "_meshes"
    names = chain([first], (f"{first}_{number}" for number in count(2)))
    return next(name for name in names if not (target.parent / name).exists() or _sole_user(target, name))


def _sole_user(target: Path, folder: str) -> bool:
    others = (file for file in target.parent.iterdir() if not (file.is_file() and file.samefile(target)))
    return _uses(target, folder) and not any(_uses(file, folder) for file in others)


def _uses(file: Path, folder: str) -> bool:
    if file.suffix.lower() not in _MAY_HAVE_MESHES or not file.is_file():
        return False
    text = html.unescape(file.read_text("utf-8", "replace"))
    return any(f"{before}{folder}/" in text for before in "\"'/")
