"""Many seeds of many requests, on all cores, resumable."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from .api import Generator
from .asset.mesh import Built
from .asset.schema import read_asset, to_json
from .asset.types import Asset
from .errors import CageError
from .files import atomic, file_hash, read_json
from .formats.save import save
from .formats.table import FORMATS, needs_meshes
from .model import SHIPPED
from .workers import cores, spread

_RECORD, _INDEX = "request.json", "index.jsonl"
_WORTH_A_PROCESS = {False: 400, True: 60}  # assets without and with meshes that repay a process's start


@dataclass(frozen=True)
class Settings:
    formats: tuple[str, ...] = ("json", "glb")
    model: Path | None = None
    library: Path | None = None
    device: str = "auto"
    raw: bool = False
    strict: bool = False


class Chunk(NamedTuple):
    folder: Path
    request: Asset
    seeds: Sequence[int]


@lru_cache(1)
def generator_for(settings: Settings) -> Generator:
    return Generator(settings.model, settings.library, settings.device)


def asset_folder(folder: Path, seed: int) -> Path:
    return folder / f"{seed:06d}"


def _record(request: Asset, settings: Settings) -> dict[str, Any]:
    """All that decides a folder's results. Results with another record are never mixed in or replaced."""
    return {
        "request": to_json(replace(request, made_from=None)),
        "model": file_hash(settings.model or SHIPPED),
        "library": settings.library and settings.library.resolve().name,
        "formats": sorted(settings.formats),
        "raw": settings.raw,
    }


def missing_seeds(folder: Path, request: Asset, seeds: range, settings: Settings) -> list[int]:
    """The seeds that a folder still lacks. Refuses a folder that holds results of anything else."""
    if not any(folder.glob("[0-9]*")):
        return list(seeds)
    stored = read_json(folder / _RECORD) if (folder / _RECORD).exists() else {}
    for key, value in _record(request, settings).items():
        if not isinstance(stored, dict) or stored.get(key) != value:
            raise CageError(f"{folder}: holds results made with another {key.rstrip('s')}; choose another --out")
    _mend_index(folder, settings)
    return [seed for seed in seeds if not asset_folder(folder, seed).exists()]


def _entry(seed: int, asset: Asset | None, settings: Settings) -> dict[str, Any]:
    """An asset's line in the index."""
    line: dict[str, Any] = {
        "seed": seed,
        "files": [f"{asset_folder(Path(), seed)}/{FORMATS[name].file}" for name in settings.formats],
    }
    if asset:
        record = asset.made_from or {}
        line |= {"category": asset.category, "parts": len(asset.parts), "size": asset.size, "style": asset.style}
        line |= {
            "conflicts": [conflict["reason"] for conflict in record["conflicts"]],
            "notes": record.get("notes", []),
        }
    return line


def _mend_index(folder: Path, settings: Settings) -> None:
    """After a kill the index may lack an asset or end in half a line. Failures are dropped, as they are tried again."""
    index, lines = folder / _INDEX, {}
    old = index.read_text("utf-8", "replace") if index.exists() else ""
    for text in old.splitlines():
        with suppress(ValueError, LookupError, TypeError):
            if "files" in (line := json.loads(text)):
                lines[line["seed"]] = text
    present = {int(path.name): path / "asset.json" for path in folder.iterdir() if path.name.isdecimal()}
    for seed in sorted(present.keys() - lines.keys()):
        lines[seed] = json.dumps(_entry(seed, read_asset(present[seed]) if present[seed].exists() else None, settings))
    mended = "".join(f"{text}\n" for seed, text in lines.items() if seed in present)
    if mended != old:
        with atomic(index) as draft:
            draft.write_text(mended)


def generate_all(
    wanted: Sequence[Chunk], settings: Settings, processes: int | None = None
) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Write the assets, and yield the line that each adds to its folder's `index.jsonl`."""
    total, meshes = sum(len(chunk.seeds) for chunk in wanted), needs_meshes(settings.formats)
    processes = processes or max(min(cores(), total // _WORTH_A_PROCESS[meshes]), 1)
    size = 16 if meshes else 64
    for folder, request, seeds in wanted:
        if seeds:
            with atomic(folder / _RECORD) as draft:
                draft.write_text(json.dumps(_record(request, settings), indent=1))
    chunks = (
        chunk._replace(seeds=chunk.seeds[i : i + size]) for chunk in wanted for i in range(0, len(chunk.seeds), size)
    )
    for lines in spread(partial(_generate, settings), chunks, processes):
        yield from lines


def _generate(settings: Settings, chunk: Chunk) -> list[tuple[Path, dict[str, Any]]]:
    generator, lines = generator_for(settings), []
    for seed, made in zip(chunk.seeds, generator.layouts(chunk.request, chunk.seeds, settings.raw), strict=True):
        if isinstance(made, CageError):
            line = {"seed": seed, "error": str(made)}
        elif settings.strict and (conflicts := _entry(seed, made, settings)["conflicts"]):
            line = {"seed": seed, "error": f"pins conflict: {'; '.join(conflicts)}"}
        else:
            built = generator.dress(made) if needs_meshes(settings.formats) else Built(made)
            save(built, asset_folder(chunk.folder, seed), settings.formats)
            line = _entry(seed, built.asset, settings)
        with open(chunk.folder / _INDEX, "a") as index:
            index.write(json.dumps(line) + "\n")
        lines.append((chunk.folder, line))
    return lines
