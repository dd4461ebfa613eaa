"""Runs commands from standard input until it closes.

Each yields `item` and `progress` messages, then `done` or `error`. An error is `logged` if standard error has more.
"""

import os
import queue
import signal
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ..api import Generator
from ..asset.layout import Array
from ..asset.mesh import Built, Mesh
from ..asset.request import graph_request
from ..asset.terms import made_by
from ..asset.types import Asset
from ..errors import CageError, some_of
from ..formats.export import export_file
from . import failures, wire
from .wire import Message


@lru_cache(1)
def _generator(model: str, library: str, device: str, _stamp: int) -> Generator:
    return Generator(model, library, device)


def load_torch(_: Generator) -> Iterator[Message]:
    import_module("torch")
    yield from ()


def warm(generator: Generator) -> Iterator[Message]:
    generator.generate(graph_request("StorageFurniture", [-1, 0], ["base", "door"]))
    yield from ()


def generate(generator: Generator, request: Asset, seeds: list[int]) -> Iterator[Message]:
    for number, seed in enumerate(seeds, 1):
        yield {"item": generator.generate(request, seed), "progress": f"{number} of {len(seeds)}"}


def dress(generator: Generator, asset: Asset) -> Iterator[Message]:
    yield {"item": generator.dress(asset)}


def swap(generator: Generator, asset: Asset, names: list[str]) -> Iterator[Message]:
    from ..meshes.dress import with_next_parts

    assert generator.library
    yield from dress(generator, with_next_parts(asset, generator.library, names))


def export(_: Generator, files: dict[str, Built], format: str, lightmap: bool, atlas: bool) -> Iterator[Message]:
    for path, built in files.items():
        export_file(built, format, Path(path), lightmap, atlas)
    yield {"item": list(files)}


def bake(_: Generator, meshes: list[Mesh], places: Array, name: str) -> Iterator[Message]:
    from ..formats.atlas import baked

    yield {"item": baked(meshes, places, name)}


def rig(generator: Generator, parts: dict[str, tuple[Mesh, ...]], guesses: Any = None) -> Iterator[Message]:
    from ..rigging.rig import describe, predict

    asset, model = describe(parts, guesses or predict(parts, generator.sampler)).asset, generator.sampler.model
    yield {"item": made_by(asset, model.hash, model.terms)}


def prepare(_: Generator, source: str, library: str) -> Iterator[Message]:
    from ..formats import prepare as reader

    objects, counts, notes = reader.find_objects([Path(source)]), Counter[str](), []
    for number, outcome in enumerate(reader.prepare(objects, Path(library)), 1):
        counts[outcome.status] += 1
        if outcome.note:
            notes.append(f"{Path(outcome.source).relative_to(Path(source).parent)}: {outcome.note}")
            print(notes[-1], file=sys.stderr)  # the log has them all
        yield {"progress": f"{number} of {len(objects)} objects"}
    _generator.cache_clear()
    summary = f"{counts['prepared'] + counts['kept']} objects are ready, {counts['skipped']} skipped"
    yield {"item": f"{summary}. {some_of(notes, 3, '. ')}" if notes else summary}


_COMMANDS: dict[str, Callable[..., Iterator[Message]]] = {
    c.__name__: c for c in (load_torch, warm, generate, dress, swap, export, bake, rig, prepare)
}


def _answer(message: Message, send: Callable[[Message], None]) -> None:
    if message["command"] == "install_cuda":
        from .cuda_setup import install

        send({"item": install(Path(message["arguments"]["folder"]), lambda line: send({"progress": line}))})
        return
    model, library, device = message["settings"]
    generator = _generator(model, library, device, Path(model).stat().st_mtime_ns if model else 0)
    for reply in _COMMANDS[message["command"]](generator, **message["arguments"]):
        send(reply)
    if "sampler" in vars(generator):
        send({"device": f"{generator.sampler.device.type.upper()}: {generator.sampler.reason}"})


def serve() -> None:
    """Libraries may print, so the pipe gets a descriptor of its own and standard output goes to standard error."""
    replies, requests = os.fdopen(os.dup(1), "wb"), os.fdopen(os.dup(0), "rb")
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in Blender's terminal is meant for Blender
    inbox: queue.SimpleQueue[wire.Frame] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while frame := wire.read_frame(requests):
                inbox.put(frame)
        except Exception:
            traceback.print_exc()
            os._exit(1)  # there is no telling where the next message starts
        os._exit(0)  # Blender is gone: stop at once, even in the middle of a job

    def send(reply: Message) -> None:
        replies.write(wire.encode(reply))
        replies.flush()

    threading.Thread(target=listen, daemon=True).start()
    while True:
        frame = inbox.get()
        try:
            _answer(wire.decode(frame), send)
            send({"done": True})
        except BaseException as error:  # libraries raise SystemExit too, and Rust's panics are no Exception
            send(_error_reply(error))


def _error_reply(error: BaseException) -> Message:
    logged = isinstance(error, failures.Failure) or not isinstance(error, CageError)
    if logged:
        with suppress(OSError):  # the disk may be full
            traceback.print_exception(error)
    return {"error": str(error) if isinstance(error, CageError) else failures.of_exception(error), "logged": logged}
