"""Speed and memory through the Python API and the command line.

python benchmarks/speed.py [SECTION...] [--library LIBRARY] [--raw-data FOLDER]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from timing import cabinet, seconds, show

from cage import Generator, from_json
from cage.asset.layout import to_layout
from cage.asset.mesh import Mesh
from cage.formats.library import asset_folders, read_complete
from cage.formats.save import files
from cage.meshes.retrieval.library import Library
from cage.metrics.distances import aid_matrix
from cage.model.config import PRESETS
from cage.model.denoiser import Denoiser
from cage.model.sampler import Job, Sampler
from cage.model.store import Model
from cage.rigging.rig import describe, predict
from cage.training.batches import Dataset
from cage.training.loop import Trainer

SIZES = (3, 5, 9, 32)
CAGE = str(Path(sys.executable).with_name("cage"))
PEAK = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True)\n"
PEAK += "print(resource.getrusage(-1).ru_maxrss)"


def command(*arguments):
    """Seconds, and the peak memory in MB of the largest process."""
    start = time.perf_counter()
    peak = subprocess.run(
        [sys.executable, "-S", "-c", PEAK, *map(str, arguments)], check=True, capture_output=True
    ).stdout
    return time.perf_counter() - start, int(peak) / 1024


def generate(parts, count, formats, *more):
    with tempfile.TemporaryDirectory() as scratch:
        (request := Path(scratch) / "request.json").write_text(json.dumps(cabinet(parts)))
        return command(
            CAGE, "generate", request, "--out", Path(scratch) / "out", "--count", count, "--format", formats, *more
        )


def baseline(_options):
    sampler = Sampler(Model(Denoiser(replace(PRESETS["paper"][0], pinned_steps=0)).eval(), []), "cpu")
    jobs = [Job(to_layout(from_json(cabinet(32))), (k,)) for k in range(10)]
    show("baseline, one asset", f"{seconds(lambda _: sampler.sample(jobs[:1]), 2):.2f} s")
    start = time.perf_counter()
    sampler.sample(jobs)
    show("baseline, each of a batch of 10", f"{(time.perf_counter() - start) / 10:.2f} s")


def api(options):
    generator, retrieving = Generator(), Generator(library=options.library)
    for parts in SIZES:
        request = from_json(cabinet(parts))
        steps = {
            "layout": lambda k, request=request: generator.layout(request, k),
            "asset with URDF": lambda k, request=request: files(generator.generate(request, k), ["json", "urdf"]),
            "retrieved asset": lambda k, request=request: retrieving.generate(request, k),
        }
        for name in list(steps)[: 3 if options.library else 2]:
            show(f"API, warm, {parts} parts, {name}", f"{1000 * seconds(steps[name], 11):.0f} ms")
        show(
            f"API, warm, {parts} parts, each of 100 layouts",
            f"{10 * seconds(lambda _, r=request: generator.layouts(r, range(100)), 1):.1f} ms",
        )


def cold(_options):
    show("import torch", f"{min(command(sys.executable, '-c', 'import torch')[0] for _ in range(3)):.2f} s")
    show("cage --help", f"{min(command(CAGE, '--help')[0] for _ in range(3)):.2f} s")
    for parts in (3, 9, 32):
        show(f"cage generate, cold, {parts} parts", f"{min(generate(parts, 1, 'json,glb')[0] for _ in range(2)):.2f} s")


def bulk(_options):
    for parts, count, formats in (
        (5, 100, "json"),
        (5, 10_000, "json"),
        (5, 100, "json,urdf"),
        (5, 1000, "json,urdf"),
        (9, 1000, "json,urdf"),
        (32, 100, "json,urdf"),
    ):
        taken, peak = generate(parts, count, formats)
        show(f"cage generate, {parts} parts, {count} x {formats}", f"{1000 * taken / count:.1f} ms each, {peak:.0f} MB")


def _real(options):
    return [to_layout(read_complete(folder)) for folder in asset_folders(options.library).values()]


def training(options):
    net, config = PRESETS["paper"]
    dataset = Dataset(layout for layout in _real(options) if layout.count <= 32)
    for pad_to, steps, groups in ((0, 1, 24), (32, 1, 3)):
        trainer = Trainer(Denoiser(net), replace(config, groups=groups), torch.device("cpu"))
        start = time.perf_counter()
        for _ in range(steps):
            trainer.advance([dataset], [1], pad_to)
        show(
            f"training `paper`, {'padded to 32' if pad_to else 'grouped by count'}",
            f"{trainer.samples / (time.perf_counter() - start):.1f} samples/s",
        )


def aid(options):
    real = _real(options)
    show(
        "AID, each of all pairs of the library",
        f"{1000 * seconds(lambda _: aid_matrix(real, real), 1) / len(real) ** 2:.3f} ms",
    )


def retrieval(options):
    queries = [to_layout(asset) for asset in Generator().layouts(from_json(cabinet(9)), range(20))]
    with tempfile.TemporaryDirectory() as scratch:
        for copy in range(10):
            shutil.copytree(options.library, Path(scratch) / str(copy), copy_function=os.symlink)
        for path in (options.library, Path(scratch)):
            opening, library = seconds(lambda _, path=path: Library(path), 2), Library(path)
            each = seconds(lambda _, library=library: [library.donors(query) for query in queries], 2) / len(queries)
            show(f"retrieval among {len(library.names)}", f"{1000 * each:.1f} ms; {1000 * opening:.0f} ms to open")


def prepare(options):
    with tempfile.TemporaryDirectory() as scratch:
        show("cage prepare", f"{command(CAGE, 'prepare', options.raw_data, '--out', scratch)[0]:.1f} s")


def _subdivided(mesh):
    a, b, c = mesh.triangles.swapaxes(0, 1)
    ab, bc, ca = (a + b) / 2, (b + c) / 2, (c + a) / 2
    points = np.stack([a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca], 1).reshape(-1, 3)
    return Mesh(points, np.arange(len(points)).reshape(-1, 3), np.ones_like(points), points[:, :2], mesh.material)


def rig(_options):
    generator = Generator()
    built = generator.generate(from_json(cabinet(5) | {"style": "modern"}))
    parts = {name: shape.meshes for name, shape in built.shapes.items()}
    show("rig, API, warm, 5 parts", f"{seconds(lambda _: describe(parts, predict(parts, generator.sampler)), 3):.2f} s")
    for least in (0, 10**6):
        while (count := sum(len(mesh.faces) for meshes in parts.values() for mesh in meshes)) < least:
            parts = {
                name: tuple(_subdivided(m) if k == 0 or count < least / 4 else m for k, m in enumerate(meshes))
                for name, meshes in parts.items()
            }
        with tempfile.TemporaryDirectory() as scratch:
            shapes = {name: replace(built.shapes[name], meshes=meshes) for name, meshes in parts.items()}
            (path := Path(scratch) / "model.glb").write_bytes(
                files(replace(built, shapes=shapes), ["glb"])["asset.glb"]
            )
            show(f"cage rig, cold, {count} triangles", f"{command(CAGE, 'rig', path, '--out', scratch)[0]:.2f} s")


def peer(_options):
    """Needs `pip install scene_synthesizer`."""
    from scene_synthesizer import Scene, procedural_assets

    def work(_):
        scene = Scene()
        scene.add_object(procedural_assets.BaseCabinetAsset(width=0.8, depth=0.5, height=0.85), "cabinet")
        with tempfile.TemporaryDirectory() as scratch:
            scene.export(str(Path(scratch) / "cabinet.urdf"))

    show("scene_synthesizer, a base cabinet as URDF", f"{1000 * seconds(work, 11):.0f} ms")


def main():
    sections = {
        section.__name__: section
        for section in (baseline, api, cold, bulk, rig, training, aid, retrieval, prepare, peer)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=list(sections)[:5], help=", ".join(sections))
    parser.add_argument("--library", type=Path, help="needed by training, aid and retrieval")
    parser.add_argument("--raw-data", type=Path, help="needed by prepare")
    options = parser.parse_args()
    for name in options.sections:
        sections[name](options)


if __name__ == "__main__":
    main()
