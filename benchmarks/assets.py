"""Finished assets in simulators: loading, poses, penetration and behaviour.

python benchmarks/assets.py [--count 500] [--library LIBRARY]
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from cage import Generator, save
from cage.asset.layout import to_asset
from cage.catalog.kinds import generated_categories
from cage.metrics.evaluate import request_for
from cage.training.corpus import corpus_layout

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import simulation


def request(number):
    """Graphs that the model was not trained on by seed: the categories in turn, and every tenth with 16 to 32 parts."""
    category, fewest = (
        (None, 16) if number % 10 == 9 else (generated_categories()[number % len(generated_categories())], 2)
    )
    drawn = (corpus_layout(10**9 + 1000 * number + k, category and [category]) for k in range(1000))
    return request_for(to_asset(next(layout for layout in drawn if layout.count >= fewest)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--library", type=Path)
    options = parser.parse_args()
    generator, results, triangles = Generator(library=options.library), defaultdict(list), []
    for number in range(options.first, options.first + options.count):
        built = generator.generate(request(number), number)
        with tempfile.TemporaryDirectory() as scratch:
            save(built, folder := Path(scratch) / "asset", ["urdf", "mjcf", "usd"])
            errors, (depth, where) = simulation.pose_errors(built, folder), simulation.worst_penetration(built)
            drift, stuck = simulation.drift_under_gravity(folder), simulation.stuck_joints(built, folder)
            checks = {f"loads with our poses in {name}": error < 1e-4 for name, error in errors.items()}
            checks |= {
                "under 1 mm of penetration": depth < 1e-3,
                "stays closed": drift < 2e-3,
                "opens at a pull": not stuck,
            }
            checks["keeps a cube in its drawer"] = simulation.cube_stays_in_drawer(built, folder)
        for name, passed in checks.items():
            results[name] += [passed] * (passed is not None)
        if failed := [name for name, passed in checks.items() if passed is not None and not passed]:
            print(
                f"{number} {built.asset.category}: not {failed}; {1000 * depth:.1f} mm {where}",
                flush=True,
            )
        results["has a library body"].append(built.asset.root.mesh.startswith("library"))
        triangles.append(sum(len(mesh.faces) for shape in built.shapes.values() for mesh in shape.meshes))
    for name, passed in results.items():
        print(f"{name:<40}{np.mean(passed):.3f} of {len(passed)}")
    print(f"triangles: median {np.median(triangles):.0f}, most {max(triangles)}")


if __name__ == "__main__":
    main()
