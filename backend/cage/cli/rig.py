"""`cage rig`."""

from argparse import Namespace
from pathlib import Path

from ..api import Generator, rig_file
from ..errors import CageError, about
from ..files import require_new
from ..formats.save import parse_formats, save
from . import warn


def run(options: Namespace) -> int:
    with about("--format"):
        formats = parse_formats(options.format)
    stems, failed = dict[str, Path](), False
    for path in options.meshes:
        if stems.setdefault(path.stem.casefold(), path) is not path or not path.stem.strip("."):
            raise CageError(f"{stems[path.stem.casefold()]} and {path} have one stem, so their results would collide")
        require_new(options.out / path.stem, folder=True)
    generator = Generator(options.model, device=options.device)
    for path in options.meshes:
        try:
            built = rig_file(path, generator, options.units, options.up)
        except CageError as error:
            failed = True
            warn(error)
            continue
        save(built, options.out / path.stem, formats)
        print(f"{options.out / path.stem}: {sum(part.joint.type != 'fixed' for part in built.asset.parts)} joints")
    return int(failed)
