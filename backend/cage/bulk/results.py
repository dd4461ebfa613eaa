"""The folder that a run writes to: what it holds already, and which seeds other runs are making in it."""

import json
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ..asset.schema import to_json
from ..asset.types import Asset
from ..errors import CageError
from ..files import atomic, file_hash, read_json
from ..formats.library import content_hash
from ..locks import LOCKS, lock, take
from ..model import SHIPPED
from . import index
from .settings import Chunk, Settings

_RECORD = "request.json"


class Results:
    """Claims some seeds of each request's folder under `out`, from entering to leaving.

    A folder holds the results of one record. Several runs may fill it at once if their seeds differ.
    `missing` is what remains to be made, and `kept` has the index line of each asset that was there before.
    """

    def __init__(self, out: Path, requests: Mapping[str, Asset], seeds: range, settings: Settings) -> None:
        if settings.library and "glb" in settings.formats:
            for stem in requests:
                if (out / stem).resolve().is_relative_to(settings.library.resolve()):
                    raise CageError(
                        f"{out / stem}: would add to the library that it is made from; choose another --out"
                    )
        self.out, self.requests, self.seeds, self.settings = out, requests, seeds, settings
        self.missing: list[Chunk] = []
        self.kept: list[tuple[Path, index.Line]] = []
        self._made_with = {
            "model": file_hash(settings.model or SHIPPED),
            "library": settings.library and {"content": content_hash(settings.library)},
            "formats": sorted(settings.formats) + ["+lightmap"] * settings.lightmap + ["+atlas"] * settings.atlas,
            "raw": settings.raw,
        }
        self._claim = out / LOCKS / f"{uuid.uuid4().hex}.claim"
        self._turn, self._running = lock(out, "turn"), lock(out, self._claim.stem)

    def __enter__(self) -> Self:
        with self._turn:
            others = self._others()
            for stem in self.requests:
                self._check(stem, others.get(stem.casefold(), []))
            for stem in self.requests:
                self._open(stem, others.get(stem.casefold(), []))
            with atomic(self._claim) as draft:
                draft.write_text(json.dumps([self.seeds.start, self.seeds.stop, *map(str.casefold, self.requests)]))
            self._running.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        with self._turn:
            self._running.release()
            self._others()

    def add(self, folder: Path, lines: Sequence[index.Line]) -> None:
        with self._turn:
            index.append(folder, lines)

    def _others(self) -> dict[str, list[range]]:
        """The seeds that running processes claim, by folder. Claims of runs that have ended are removed."""
        claimed: dict[str, list[range]] = {}
        for claim in self._claim.parent.glob("*.claim"):
            if take(running := lock(self.out, claim.stem)):
                running.release()
                claim.unlink()
                Path(running.lock_file).unlink(missing_ok=True)
            else:
                start, stop, *stems = read_json(claim)
                for stem in stems:
                    claimed.setdefault(stem, []).append(range(start, stop))
        return claimed

    def _record(self, stem: str) -> dict[str, Any]:
        """All that decides a folder's results."""
        return {"request": to_json(replace(self.requests[stem], made_from=None)), **self._made_with}

    def _check(self, stem: str, others: list[range]) -> None:
        """Refuse a folder that holds anything we would replace or mix with."""
        folder, record = self.out / stem, self._record(stem)
        stored = _stored(folder / _RECORD)
        if not stored.keys() >= record.keys():
            for file in (folder / _RECORD, folder / index.INDEX):
                if file.exists():
                    raise CageError(f"{file}: would be overwritten; choose another --out")
        if self.settings.library and stored.get("library") == self.settings.library.resolve().name:
            stored["library"] = record["library"]  # release 0.1 recorded only its name
        if others or any(folder.glob("[0-9]*")):
            for key, value in record.items():
                if stored.get(key) != value:
                    raise CageError(
                        f"{folder}: holds results made with another {key.rstrip('s')}; choose another --out"
                    )
        for seeds in others:
            if seeds.start < self.seeds.stop and self.seeds.start < seeds.stop:
                raise CageError(
                    f"{folder}: another run is making seeds {seeds[0]} to {seeds[-1]}; wait for it, or choose others"
                )

    def _open(self, stem: str, others: list[range]) -> None:
        folder, record = self.out / stem, self._record(stem)
        if _stored(folder / _RECORD) != record:
            if not any(folder.glob("[0-9]*")):
                (folder / index.INDEX).unlink(missing_ok=True)  # at most the failures of another request
            with atomic(folder / _RECORD) as draft:
                draft.write_text(json.dumps(record, indent=1))
        lines = index.mend(folder, self.settings.formats, self.seeds, lambda seed: any(seed in s for s in others))
        self.kept += [(folder, line) for seed, line in lines.items() if seed in self.seeds]
        self.missing.append(Chunk(folder, self.requests[stem], [seed for seed in self.seeds if seed not in lines]))


def _stored(file: Path) -> dict[str, Any]:
    with suppress(CageError):
        if isinstance(document := read_json(file), dict):
            return document
    return {}
