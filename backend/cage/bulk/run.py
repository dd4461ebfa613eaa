"""Making the assets that a folder lacks, in one process or many."""

from collections import abc
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ..api import Generator
from ..asset.mesh import Built
from ..errors import CageError
from ..files import write_folder
from ..formats.save import files
from ..formats.table import needs_meshes
from ..workers import cores, spread
from .index import Line, line_for
from .settings import Chunk, Settings, asset_folder

# Each without and with meshes.
_WORTH_A_PROCESS = {False: 400, True: 60}  # assets that repay a process's start
_CHUNK = {False: 64, True: 16}  # seeds that a process takes at a time

_GPU_CHUNK = 256


def conflict_error(line: Line) -> str:
    return f"pins conflict: {'; '.join(line['conflicts'])}"


def generate_all(
    generator: Generator, wanted: list[Chunk], settings: Settings, processes: int | None = None
) -> abc.Generator[tuple[Path, list[Line]], None, None]:
    """Write the assets, and yield folders with the lines to add to their index."""
    total, meshes = sum(len(chunk.seeds) for chunk in wanted), needs_meshes(settings.formats)
    processes = processes or max(min(cores(), total // _WORTH_A_PROCESS[meshes]), 1)

    def chunks() -> abc.Iterator[Chunk]:
        left = total
        for whole in wanted:
            start = 0
            while start < len(whole.seeds):
                # A GPU takes as long for a few seeds as for hundreds. Chunks shrink, so that workers end together.
                large = min(_GPU_CHUNK, left // (2 * processes)) if generator.on_gpu else 0
                seeds = whole.seeds[start : start + max(_CHUNK[meshes], large)]
                start, left = start + len(seeds), left - len(seeds)
                yield whole._replace(seeds=seeds)

    def sample(jobs: list[Any]) -> list[Any]:
        from .gpu import sample_together

        return sample_together(generator.sampler, jobs)

    if processes <= 1:
        yield from (_generate(generator, settings, chunk) for chunk in chunks())
    else:
        yield from spread(partial(_in_worker, settings), chunks(), processes, sample)


@lru_cache(1)
def _workers_generator(settings: Settings) -> Generator:
    from ..model.device import may_be_gpu
    from .gpu import RemoteSampler

    generator = Generator(settings.model, settings.library, "cpu")
    if may_be_gpu(settings.device):
        generator.sampler = RemoteSampler(generator.sampler.model)
    return generator


def _in_worker(settings: Settings, chunk: Chunk) -> tuple[Path, list[Line]]:
    return _generate(_workers_generator(settings), settings, chunk)


def _generate(generator: Generator, settings: Settings, chunk: Chunk) -> tuple[Path, list[Line]]:
    lines: list[Line] = []
    for seed, made in zip(chunk.seeds, generator.layouts(chunk.request, chunk.seeds, settings.raw), strict=True):
        if isinstance(made, CageError):
            lines.append({"seed": seed, "error": str(made)})
        elif settings.strict and (line := line_for(seed, made, settings.formats))["conflicts"]:
            lines.append({"seed": seed, "error": conflict_error(line)})
        else:
            built = generator.dress(made, check=False) if needs_meshes(settings.formats) else Built(made)
            if not (folder := asset_folder(chunk.folder, seed)).exists():  # else only its line was lost
                write_folder(folder, files(built, settings.formats, lightmap=settings.lightmap, atlas=settings.atlas))
            lines.append(line_for(seed, built.asset, settings.formats))
    return chunk.folder, lines
