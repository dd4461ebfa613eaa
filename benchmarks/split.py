"""Split a prepared library in two halves, alternating by id within each category.

python benchmarks/split.py LIBRARY > split.json
"""

import json
import sys
from collections import Counter
from pathlib import Path

from cage.formats.library import asset_folders

UNREAD_BY_THE_AUTHORS = ("7265", "102278")  # they go to the test half, so that the rest alternate as in their data


def halves(library):
    seen, split = Counter(), {"train": [], "test": []}
    for name in sorted(asset_folders(library), key=lambda name: (name.split("/")[0], int(name.split("/")[1]))):
        category, number = name.split("/")
        seen[category] += number not in UNREAD_BY_THE_AUTHORS
        split["train" if seen[category] % 2 and number not in UNREAD_BY_THE_AUTHORS else "test"].append(name)
    return split


if __name__ == "__main__":
    print(json.dumps(halves(Path(sys.argv[1])), indent=1))
