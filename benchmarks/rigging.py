"""Accuracy of `cage rig` on a library's objects, posed at random, shuffled, and without names or hierarchy.

python benchmarks/rigging.py LIBRARY [--split FILE --half test] [--ablate]
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from cage import Generator
from cage.asset import layout as ids
from cage.asset.kinematics import open_values, poses
from cage.asset.layout import to_layout
from cage.formats.library import asset_folders, read_built, select
from cage.metrics.checks import motion_agrees
from cage.rigging.predict import WEIGHTS
from cage.rigging.rig import describe, predict
from cage.rigging.units import load_units


def posed(built, rng):
    """The parts under neutral names, and each name's index in the asset."""
    layout, parts = to_layout(built.asset), built.asset.parts
    amount = rng.random(layout.count) * (rng.random(layout.count) < 0.7)
    names = [part.name for part in parts]
    for index, part in enumerate(parts):  # what lies behind a door is out only if the door is open
        if any(amount[names.index(door)] < 0.9 for door in part.after or ()):
            amount[index] = 0
    pose, order = poses(layout, amount * open_values(layout)), rng.permutation(layout.count)
    return {f"p{k}": tuple(m.posed(pose[i]) for m in built.shapes[names[i]].meshes) for k, i in enumerate(order)}, order


def score(cases, sampler, units, weights, verbose=False):
    types, axes, parents, still, seconds = [], [], [], [], []
    for name, built, parts, order in cases:
        start = time.perf_counter()
        rigged = describe(parts, predict(parts, sampler, units, weights))
        seconds.append(time.perf_counter() - start)
        truth, guess = to_layout(built.asset), to_layout(rigged.asset)
        for k, i in enumerate(order):
            same, opens = truth.joint[i] == guess.joint[k], truth.label[i] in ("door", "drawer")
            (still if truth.joint[i] == ids.FIXED else types).append(same)
            axes += [motion_agrees(truth, i, guess, k)] * opens
            parents.append(truth.parent[i] == (order[guess.parent[k]] if guess.parent[k] >= 0 else -1))
            if verbose and not (same and parents[-1] and (not opens or axes[-1])):
                joints = rigged.asset.made_from["guesses"][f"p{k}"]["joints"]
                print(
                    name,
                    built.asset.parts[i].name,
                    built.asset.parts[i].joint.type,
                    (truth.direction[i] * (np.sign(truth.travel[i]) or 1)).round(1),
                    "parent" * (not parents[-1]),
                    [(j["summary"], j["confidence"], round(j["closed"], 2)) for j in joints],
                )
    shares = {"type": types, "direction and hinge": axes, "parent": parents, "fixed parts left fixed": still}
    return (
        ", ".join(f"{key} {np.mean(values):.3f} of {len(values)}" for key, values in shares.items())
        + f", median {np.median(seconds):.2f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--split", type=Path)
    parser.add_argument("--half", default="test")
    parser.add_argument("--poses", type=int, default=1)
    parser.add_argument("--ablate", action="store_true")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    rng, cases = np.random.default_rng(0), []
    for name, folder in select(asset_folders(options.library), options.split, [options.half]).items():
        built = read_built(folder)
        cases += [(name, built, *posed(built, rng)) for _ in range(options.poses)]
    sampler, units = Generator().sampler, load_units()
    uniform = replace(units, weights=np.full_like(units.weights, 1 / units.weights.shape[1]))
    geometry = {"fit": 1.0, "front": 1.0, "sweep": 1.0}
    runs = {"everything": (units, WEIGHTS)}
    if options.ablate:
        runs |= {
            "snapshot, learned weights": (units, geometry | {"snapshot": 1.0}),
            "snapshot, uniform weights": (uniform, geometry | {"snapshot": 1.0}),
            "CAGE": (units, geometry | {"cage": 4.0}),
            "snapshot and CAGE": (units, geometry | {"snapshot": 1.0, "cage": 4.0}),
            "shape rules": (units, geometry | {"shape": 1.0}),
        }
    for title, (chosen, weights) in runs.items():
        print(f"{title}: {score(cases, sampler, chosen, weights, options.verbose)}", flush=True)


if __name__ == "__main__":
    main()
