"""`cage evaluate`."""

import io
import json
import math
from argparse import Namespace
from pathlib import Path

from ..api import Generator
from ..asset.layout import to_layout
from ..asset.mesh import Built
from ..errors import CageError, about
from ..files import read_json, require_new, write_folder
from ..formats.diffuse_tree import read_tree
from ..formats.library import asset_folders, read_built, read_complete, select
from ..formats.source import Source
from ..metrics import evaluate
from ..metrics.sheet import contact_sheet
from . import warn


def _read(folder: Path, meshes: bool) -> Built:
    return read_built(folder) if meshes and (folder / "asset.glb").exists() else Built(read_complete(folder))


def _samples(folder: Path, meshes: bool) -> list[Built]:
    if any(folder.rglob("asset.json")):
        return [_read(found, meshes) for found in asset_folders(folder).values()]
    samples = []
    for path in sorted(folder.rglob("*.json")):
        document = read_json(path)
        if isinstance(document, dict) and isinstance(document.get("diffuse_tree"), list):
            with about(path):
                samples.append(read_tree(document, Source(path.parent) if meshes else None))
    if not samples:
        raise CageError(f"{folder}: holds no asset folders or diffuse_tree files")
    return samples


def run(options: Namespace) -> int:
    if options.out:
        require_new(options.out, folder=True)
    real = [
        _read(folder, options.points)
        for folder in select(asset_folders(options.data), options.split, ["test"], warn).values()
    ]
    scores: evaluate.Scores = {}
    if options.samples:
        samples = _samples(options.samples, options.points)
    else:
        real = [built for built in real if evaluate.can_generate(built.asset)]
        if not real:
            raise CageError(f"{options.data}: no object has one of the eight categories and at most 32 parts")
        generator = Generator(options.model, options.library, options.device)
        made, scores = evaluate.sample_for(
            generator.sampler, [built.asset for built in real], options.each, options.raw
        )
        samples = [generator.dress(asset) if all(built.shapes for built in real) else Built(asset) for asset in made]
    assets = [built.asset for built in samples]
    scores |= evaluate.plausibility(assets) | evaluate.likeness([built.asset for built in real], assets)
    if all(built.shapes for built in real + samples):
        scores |= evaluate.mesh_likeness(real, samples, options.points)
    print(f"{len(samples)} samples against {len(real)} objects")
    for name, value in scores.items():
        print(f"{name:<32}{'-' if math.isnan(value) else f'{value:.4f}'}")
    if options.out:
        picture = io.BytesIO()
        contact_sheet([to_layout(asset) for asset in assets[:: len(assets) // 65 + 1]]).save(picture, "PNG")
        text = json.dumps({name: None if math.isnan(value) else value for name, value in scores.items()}, indent=1)
        write_folder(options.out, {"scores.json": text.encode(), "sheet.png": picture.getvalue()})
    return 0
