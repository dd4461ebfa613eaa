"""`cage generate`."""

from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from ..bulk import Chunk, Settings, generate_all, generator_for, missing_seeds
from ..errors import CageError, about
from ..formats.requests import read_requests
from ..formats.save import parse_formats
from ..meshes.styles import check_look
from . import warn


def run(options: Namespace) -> int:
    settings = Settings(
        parse_formats(options.format), options.model, options.library, options.device, options.raw, options.strict
    )
    seeds, sources, wanted = range(options.seed, options.seed + options.count), dict[str, Path](), []
    for path in options.requests:
        for stem, request in read_requests(path).items():
            if stem.casefold() in sources:
                raise CageError(
                    f"{sources[stem.casefold()]} and {path} have one stem, so both would write to {options.out / stem}"
                )
            sources[stem.casefold()] = path
            with about(path):
                check_look(request)
            wanted.append(
                Chunk(options.out / stem, request, missing_seeds(options.out / stem, request, seeds, settings))
            )
    generator = generator_for(settings)
    _ = generator.library, options.model and generator.sampler  # a bad library or model stops the run before it writes
    if options.device != "auto":
        _ = generator.sampler
    total, failed = sum(len(chunk.seeds) for chunk in wanted), 0
    for folder, line in tqdm(
        generate_all(wanted, settings, options.jobs), total=total, unit="asset", delay=2, disable=total <= 20
    ):
        failed += "error" in line
        messages = (
            [line["error"]]
            if "error" in line
            else [f"pins conflict: {reason}" for reason in line["conflicts"]] + line["notes"]
        )
        if messages and (total <= 20 or "error" in line or line["conflicts"]):
            warn(f"{sources[folder.name.casefold()]}: seed {line['seed']}: {'; '.join(messages)}")
    kept = len(wanted) * len(seeds) - total
    if failed < total or kept:
        print(f"{total - failed} made, {kept} already there, {failed} impossible: {options.out}")
    return int(failed > 0 and (options.strict or (failed == total and not kept)))
