"""Validity on unusual graphs: the authors' out-of-distribution file, and corpus graphs of 16 to 32 parts.

python benchmarks/graphs.py ood_graphs.json [--sheet PICTURE.png]
"""

import argparse
from pathlib import Path

from cage import Asset, Generator
from cage.asset.layout import to_asset, to_layout
from cage.formats.requests import read_requests
from cage.layout.choose import layouts
from cage.metrics.evaluate import plausibility, request_for
from cage.metrics.sheet import contact_sheet
from cage.training.corpus import corpus_layout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", type=Path)
    parser.add_argument("--sheet", type=Path)
    options = parser.parse_args()
    large = [layout for seed in range(10**9, 10**9 + 1500) if (layout := corpus_layout(seed)).count >= 16][:60]
    sets = {
        "out of distribution": [*read_requests(options.graphs).values()],
        "16 to 32 parts": [request_for(to_asset(a)) for a in large],
    }
    sampler, shown = Generator().sampler, []
    for name, requests in sets.items():
        wanted = [(request, 5 * number + k) for number, request in enumerate(requests) for k in range(5)]
        made = [asset for asset in layouts(sampler, wanted) if isinstance(asset, Asset)]
        print(f"{name}: {len(made)} of {len(wanted)} answered, {plausibility(made)}")
        shown += [to_layout(asset) for asset in made[::5][:36]]
    if options.sheet:
        contact_sheet(shown, 6, 150).save(options.sheet)


if __name__ == "__main__":
    main()
