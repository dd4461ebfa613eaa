"""`cage prepare`."""

from argparse import Namespace
from collections import Counter

from tqdm import tqdm

from ..formats.prepare import find_objects, prepare
from . import warn


def run(options: Namespace) -> int:
    objects, counts = find_objects(options.sources), Counter[str]()
    for outcome in tqdm(prepare(objects, options.out), total=len(objects), unit="object", delay=1):
        counts[outcome.status] += 1
        if outcome.note:
            warn(f"{outcome.source}: {outcome.note}")
    print(f"{counts['prepared']} prepared, {counts['kept']} already there, {counts['skipped']} skipped: {options.out}")
    return int(counts["skipped"] == len(objects))
