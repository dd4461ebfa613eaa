"""Cutting the one animation of a glTF file from Blender's exporter into clips, which share its data."""

import json
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from cage.asset.clips import OPEN
from cage.asset.layout import Array
from cage.formats.glb import packed, unpacked

from .timeline import Spans

_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_STILL = 1e-5  # a channel that changes by less does not move


def cut_into_clips(path: Path, spans: Spans, rate: float) -> None:
    """`rate` is in frames a second."""
    is_binary = path.suffix.lower() == ".glb"
    document, binary = unpacked(path.read_bytes()) if is_binary else (json.loads(path.read_bytes()), b"")
    if not document.get("animations"):
        return
    whole = document["animations"][0]
    cutter = _Cutter(document, binary or (path.parent / unquote(document["buffers"][0]["uri"])).read_bytes(), rate)
    clips = [cutter.clip(whole, name, *span) for name, span in spans.items()]
    document["animations"][:1] = [clip for clip in clips if clip["channels"]]
    path.write_bytes(packed(document, binary) if is_binary else json.dumps(document, indent=1).encode())


class _Cutter:
    def __init__(self, document: dict[str, Any], binary: bytes, rate: float) -> None:
        self.accessors, self.views = document["accessors"], document["bufferViews"]
        self.binary, self.rate = binary, rate

    def _values(self, index: int) -> Array:
        entry = self.accessors[index]
        start = self.views[entry["bufferView"]].get("byteOffset", 0) + entry.get("byteOffset", 0)
        return np.frombuffer(self.binary, "<f4", entry["count"] * _WIDTHS[entry["type"]], start)

    def _slice(self, index: int, start: int, values: Array) -> int:
        """An accessor for `values`, which lie `start` numbers into another's."""
        entry = {key: value for key, value in self.accessors[index].items() if key not in ("min", "max")}
        entry["byteOffset"] = entry.get("byteOffset", 0) + start * values.itemsize
        entry["count"] = values.size // _WIDTHS[entry["type"]]
        if entry["type"] == "SCALAR":
            entry["min"], entry["max"] = [float(values.min())], [float(values.max())]
        self.accessors.append(entry)
        return len(self.accessors) - 1

    def clip(self, whole: dict[str, Any], name: str, first: int, last: int) -> dict[str, Any]:
        """A part's clip has only what moves, so that several can play at once.

        Keys lie a frame apart, so every clip can have the first times. A still channel has a key at each end only.
        """
        channels, samplers = list[Any](), list[Any]()
        for channel in whole["channels"]:
            sampler = whole["samplers"][channel["sampler"]]
            times = self._values(sampler["input"])
            start, stop = np.searchsorted(np.rint(times * self.rate), [first, last + 1]).tolist()
            rows = self._values(sampler["output"]).reshape(len(times), -1)[start:stop]
            if len(rows) and (name == OPEN or np.ptp(rows, axis=0).max() > _STILL):
                channels.append(channel | {"sampler": len(samplers)})
                keys = self._slice(sampler["output"], start * rows.shape[1], rows)
                samplers.append(
                    sampler | {"input": self._slice(sampler["input"], 0, times[: len(rows)]), "output": keys}
                )
        return {"name": name, "channels": channels, "samplers": samplers}
