"""`index.jsonl`, with a line for each seed. Its writers hold the lock of `Results`."""

import json
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..asset.types import Asset
from ..files import atomic
from ..formats.native import read_asset
from ..formats.table import FORMATS
from .settings import asset_folder

INDEX = "index.jsonl"
Line = dict[str, Any]


def line_for(seed: int, asset: Asset, formats: Collection[str]) -> Line:
    record = asset.made_from or {}
    return {
        "seed": seed,
        "files": [f"{asset_folder(Path(), seed)}/{FORMATS[name].file}" for name in formats],
        "category": asset.category,
        "parts": len(asset.parts),
        "size": asset.size,
        "style": asset.style,
        "conflicts": [conflict["reason"] for conflict in record.get("conflicts", [])],
        "notes": record.get("notes", []),
    }


def _encoded(lines: Iterable[Line]) -> bytes:
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def append(folder: Path, lines: Iterable[Line]) -> None:
    with open(folder / INDEX, "a+b") as index:
        index.seek(max(index.tell() - 1, 0))
        cut_short = index.read(1) not in (b"", b"\n")  # by another run that was killed
        index.write(b"\n" * cut_short + _encoded(lines))


def mend(folder: Path, formats: Collection[str], ours: range, theirs: Callable[[int], bool]) -> dict[int, Line]:
    """The lines by seed, after making them agree with the folder: a kill may lose some, or leave half of one.

    Of our seeds only whole lines of assets stay, as the rest are made again. Seeds that are `theirs` belong to a run
    that is still going.
    """
    index, lines = folder / INDEX, dict[int, Line]()
    old = index.read_bytes() if index.exists() else b""
    present = {int(path.name): path / "asset.json" for path in folder.iterdir() if path.name.isdecimal()}
    for text in old.splitlines():
        with suppress(ValueError, LookupError, TypeError):
            seed = int((line := json.loads(text))["seed"])
            true = "files" in line if seed in present else "error" in line
            if true and (seed not in ours or "conflicts" in line):
                lines[seed] = line
    for seed in sorted(present.keys() - lines.keys()):
        if not theirs(seed) and present[seed].exists():
            lines[seed] = line_for(seed, read_asset(present[seed]), formats)
    if (mended := _encoded(lines.values())) != old:
        with atomic(index) as draft:
            draft.write_bytes(mended)
    return lines
