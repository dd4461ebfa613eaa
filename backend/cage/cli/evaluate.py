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


def _real(options: Namespace) -> tuple[list[Built], list[Built]]:
    """The objects to test on, and those of the split's `train` list."""
    folders = asset_folders(options.data)
    tested = select(folders, options.split, ["test"], warn)
    listed = select(folders, options.split, ["train", "test"], lambda _: None)
    return (
        [_read(folder, options.points) for folder in tested.values()],
        [_read(folder, options.points) for name, folder in listed.items() if name not in tested],
    )


def _score(real: list[Built], samples: list[Built], options: Namespace, meshes: bool) -> evaluate.Scores:
    scores = evaluate.likeness([built.asset for built in real], [built.asset for built in samples])
    return scores | (evaluate.mesh_likeness(real, samples, options.points, options.authors_id) if meshes else {})


def _shown(value: float) -> str:
    return "-" if math.isnan(value) else f"{value:.4f}"


def _stored(scores: evaluate.Scores) -> dict[str, float | None]:
    return {name: None if math.isnan(value) else value for name, value in scores.items()}


def run(options: Namespace) -> int:
    if options.out:
        require_new(options.out, folder=True)
    real, others = _real(options)
    scores: evaluate.Scores = {}
    if options.samples:
        samples = _samples(options.samples, options.points)
    else:
        generator = Generator(options.model, options.library, options.device)
        model, total = generator.sampler.model, len(real)
        real = [built for built in real if evaluate.can_generate(built.asset, model)]
        flaws = f"a category or label that the model lacks, or more than {model.net.config.most_parts} parts"
        if not real:
            raise CageError(f"{options.data}: every object has {flaws}")
        if len(real) < total:
            warn(f"left out {total - len(real)} objects with {flaws}")
        made, scores = evaluate.sample_for(
            generator.sampler, [built.asset for built in real], options.each, options.raw
        )
        samples = [generator.dress(asset) if all(built.shapes for built in real) else Built(asset) for asset in made]
    assets, meshes = [built.asset for built in samples], all(built.shapes for built in real + samples)
    scores |= evaluate.plausibility(assets) | _score(real, samples, options, meshes)
    own = evaluate.plausibility([built.asset for built in real])
    own |= _score(real, others or real, options, meshes and all(built.shapes for built in others))
    peers = f"{len(others)} other real objects" if others else "each other"
    print(f"{len(samples)} samples against {len(real)} objects, which are also matched with {peers}")
    print(f"{'':<32}{'samples':>8}{'real':>10}")
    for name, value in scores.items():
        print(f"{name:<32}{_shown(value):>8}{_shown(own.get(name, math.nan)):>10}")
    if options.out:
        picture = io.BytesIO()
        contact_sheet([to_layout(asset) for asset in assets[:: len(assets) // 65 + 1]]).save(picture, "PNG")
        text = json.dumps({**_stored(scores), "real": _stored(own)}, indent=1)
        write_folder(options.out, {"scores.json": text.encode(), "sheet.png": picture.getvalue()})
    return 0
