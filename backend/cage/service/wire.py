"""Messages over a pipe: a line of JSON, then the arrays and bytes that it refers to. Nothing is pickled."""

import json
from dataclasses import fields
from typing import IO, Any

import numpy as np

from ..asset.mesh import Built, Collider, Material, Mesh, Shape
from ..asset.schema import to_json
from ..asset.types import Asset
from ..formats.native import from_json

Message = dict[str, Any]
Frame = tuple[Any, list[bytes]]
_RECORDS = {kind.__name__: kind for kind in (Built, Shape, Mesh, Material, Collider)}


def encode(message: Any) -> bytes:
    blobs: dict[bytes, int] = {}  # a texture that many meshes share is sent once

    def plain(value: Any) -> Any:
        if isinstance(value, bytes):
            return ["bytes", blobs.setdefault(value, len(blobs))]
        if isinstance(value, np.ndarray):
            return ["array", value.dtype.str, value.shape, plain(value.tobytes())]
        if isinstance(value, Asset):
            return ["asset", to_json(value)]
        if type(value) in _RECORDS.values():
            return [type(value).__name__, *(plain(getattr(value, field.name)) for field in fields(value))]
        if isinstance(value, dict):
            return {key: plain(entry) for key, entry in value.items()}
        return [type(value).__name__, *map(plain, value)] if isinstance(value, list | tuple) else value

    head = plain(message)
    return b"".join([json.dumps([[len(blob) for blob in blobs], head]).encode(), b"\n", *blobs])


def receive(stream: IO[bytes]) -> Any:
    """The next message, or None once the other side is gone."""
    frame = read_frame(stream)
    return frame and decode(frame)


def read_frame(stream: IO[bytes]) -> Frame | None:
    """One message's worth of the stream. Whether or not it can be decoded, the next one can be read."""
    line = stream.readline()
    if not line.endswith(b"\n"):
        return None
    try:
        sizes, head = json.loads(line)
        blobs = [stream.read(size) for size in sizes]
    except (ValueError, TypeError):
        raise ValueError(f"{line.decode(errors='replace').strip()[:80]!r} is not a message") from None
    return (head, blobs) if [len(blob) for blob in blobs] == sizes else None


def decode(frame: Frame) -> Any:
    """The message in a frame. Assets are checked as they are when read from a file."""
    head, blobs = frame

    def rich(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: rich(entry) for key, entry in value.items()}
        if not isinstance(value, list):
            return value
        kind, *rest = value
        if kind == "bytes":
            return blobs[rest[0]]
        if kind == "array":
            return np.frombuffer(rich(rest[2]), rest[0]).reshape(rest[1])
        if kind == "asset":
            return from_json(rest[0])
        entries = [rich(entry) for entry in rest]
        return entries if kind == "list" else tuple(entries) if kind == "tuple" else _RECORDS[kind](*entries)

    return rich(head)
