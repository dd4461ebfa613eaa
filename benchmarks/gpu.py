"""Check a GPU against the CPU, and time sampling and training on it.

python benchmarks/gpu.py [--device cuda] [--compile]
"""

import argparse
import time
from dataclasses import replace

import numpy as np
from timing import seconds, show

from cage.asset.layout import to_asset, to_layout
from cage.metrics.evaluate import request_for
from cage.model.config import PRESETS
from cage.model.denoiser import Denoiser
from cage.model.sampler import Job, Sampler
from cage.model.store import load_model
from cage.training.batches import Dataset
from cage.training.corpus import corpus_layout
from cage.training.loop import Trainer

PAPER_SAMPLES = 26e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--compile", action="store_true")
    parser.add_argument("--layouts", type=int, default=20_000)
    parser.add_argument("--steps", type=int, default=30)
    parser.add_argument("--parts", type=int, default=8000, help="parts in a training step")
    options = parser.parse_args()
    corpus = [corpus_layout(seed) for seed in range(options.layouts)]
    jobs = [Job(to_layout(request_for(to_asset(layout))), (k,)) for k, layout in enumerate(corpus)]
    sampler = Sampler(load_model(), options.device)
    show("device", f"{sampler.device}: {sampler.reason}")
    if options.compile:
        sampler.compile()
    pairs = zip(sampler.sample(jobs[:200]), Sampler(load_model(), "cpu").sample(jobs[:200]), strict=True)
    difference = max(np.abs(ours.box - reference.box).max() for ours, reference in pairs)
    show("largest difference from the CPU", f"{difference:.1e} m")
    assert difference < (1e-2 if options.device == "mps" else 1e-6)
    show("raw layouts of mixed sizes", f"{len(jobs) / seconds(lambda _: sampler.sample(jobs), 1):.0f} a second")
    net, config = PRESETS["paper"]
    trainer = Trainer(
        Denoiser(net), replace(config, groups=1, parts=options.parts, compile=options.compile), sampler.device
    )
    dataset = Dataset(corpus)
    for _ in range(options.steps):
        trainer.advance([dataset], [1])
    before, start = trainer.samples, time.perf_counter()
    losses = [trainer.advance([dataset], [1]) for _ in range(options.steps)]
    rate = (trainer.samples - before) / (time.perf_counter() - start)
    assert np.isfinite(losses).all()
    show("training `paper`", f"{rate:.0f} samples/s; the paper's budget in {PAPER_SAMPLES / rate / 60:.0f} min")


if __name__ == "__main__":
    main()
