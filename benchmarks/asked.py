"""Whether ordinary requests give what they ask for: kinds, `fronts`, and grids of like fronts.

python benchmarks/asked.py [--model FILE] [--seeds 20]
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from cage import Asset, Generator
from cage.catalog.kinds import generated_kinds

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from likeness import flaws, is_patchwork, keeps_fronts, random_fronts
from requests_for_tests import graph

FIRST_SEED, ARRANGEMENTS = 1000, 200


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    generator, seeds, right = Generator(options.model), range(FIRST_SEED, FIRST_SEED + options.seeds), []
    for kind in generated_kinds():
        made = generator.layouts(Asset(kind=kind), seeds)
        found = [flaws(asset, kind) if isinstance(asset, Asset) else ["refused"] for asset in made]
        right.append(np.mean([not own for own in found]))
        if right[-1] < 1:
            print(f"{kind}: {right[-1]:.0%}", dict(Counter(flaw for own in found for flaw in own)))
    print(f"kinds that pass: {np.mean(right):.1%}, the worst {min(right):.0%}")

    rng, kept = np.random.default_rng(FIRST_SEED), []
    for seed in range(ARRANGEMENTS):
        tree, text = random_fronts(rng, 2 + (seed % 4 == 0))
        (asset,) = generator.layouts(Asset(fronts=text), [seed])
        kept.append(isinstance(asset, Asset) and keeps_fronts(asset, tree))
        if not kept[-1]:
            print(text, "" if isinstance(asset, Asset) else asset)
    print(f"fronts kept: {np.mean(kept):.1%} of {len(kept)}")

    grids = [graph("StorageFurniture", **{label: count}) for label in ("drawer", "door") for count in range(10, 31)]
    made = [
        asset
        for number, grid in enumerate(grids)
        for asset in generator.layouts(grid, range(3 * number, 3 * number + 3))
    ]
    print(f"patchworks: {np.mean([not isinstance(a, Asset) or is_patchwork(a) for a in made]):.1%} of {len(made)}")


if __name__ == "__main__":
    main()
