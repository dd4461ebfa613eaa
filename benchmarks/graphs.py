"""Validity on unusual graphs: the authors' out-of-distribution file, and corpus graphs of 16 to 32 parts.

python benchmarks/graphs.py ood_graphs.json [--sheet PICTURE.png] [--raw]
"""

import argparse
from itertools import count, islice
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
    parser.add_argument("--model", type=Path)
    parser.add_argument("--raw", action="store_true")
    options = parser.parse_args()
    drawn = (corpus_layout(seed) for seed in count(10**9))
    large = list(islice((layout for layout in drawn if 16 <= layout.count <= 32), 120))
    sets = {
        "out of distribution": [*read_requests(options.graphs).values()],
        "16 to 32 parts": [request_for(to_asset(a)) for a in large],
    }
    sampler, shown = Generator(options.model).sampler, []
    for name, requests in sets.items():
        wanted = [(request, number) for number, request in enumerate(requests)]
        made = [asset for asset in layouts(sampler, wanted, options.raw) if isinstance(asset, Asset)]
        print(f"{name}: {len(made)} of {len(wanted)} answered, {plausibility(made)}")
        shown += [to_layout(asset) for asset in made[:36]]
    if options.sheet:
        contact_sheet(shown, 6, 150).save(options.sheet)


if __name__ == "__main__":
    main()
