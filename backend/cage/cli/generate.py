"""`cage generate`."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from ..api import Generator
from ..asset.types import Asset
from ..bulk.index import Line
from ..bulk.results import Results
from ..bulk.run import conflict_error, generate_all
from ..bulk.settings import Settings
from ..catalog.look import check_look
from ..errors import CageError, about
from ..formats.requests import read_requests
from ..formats.save import parse_formats
from . import warn

_FEW = 20  # assets, up to which a run shows notes and no progress bar


def _read(paths: Sequence[Path], out: Path) -> tuple[dict[str, Asset], dict[str, Path]]:
    """The requests by stem, and their files by the stem in lower case."""
    requests, sources = {}, dict[str, Path]()
    for path in paths:
        for stem, request in read_requests(path).items():
            if stem.casefold() in sources:
                raise CageError(
                    f"{sources[stem.casefold()]} and {path} have one stem, so both would write to {out / stem}"
                )
            with about(path):
                check_look(request)
            requests[stem], sources[stem.casefold()] = request, path
    return requests, sources


def _message(line: Line, notes: bool) -> str:
    if "error" in line:
        return str(line["error"])
    conflicts = [f"pins conflict: {reason}" for reason in line["conflicts"]]
    return "; ".join(conflicts + line["notes"]) if conflicts or notes else ""


def run(options: Namespace) -> int:
    with about("--format"):
        formats = parse_formats(options.format)
    settings = Settings(
        formats,
        options.model,
        options.library,
        options.device,
        options.raw,
        options.strict,
        options.lightmap,
        options.atlas,
    )
    requests, sources = _read(options.requests, options.out)
    generator = Generator(options.model, options.library, options.device)
    # A bad library, model or device stops the run before it writes.
    _ = generator.library, (options.model or options.device != "auto") and generator.sampler

    def report(folder: Path, line: Line, message: str) -> None:
        if message:
            warn(f"{sources[folder.name.casefold()]}: seed {line['seed']}: {message}")

    with Results(options.out, requests, range(options.seed, options.seed + options.count), settings) as results:
        conflicting = [(folder, line) for folder, line in results.kept if options.strict and line["conflicts"]]
        for folder, line in conflicting:
            report(folder, line, f"already there, but {conflict_error(line)}")
        total, kept, failed = sum(len(chunk.seeds) for chunk in results.missing), len(results.kept), 0
        with (
            tqdm(total=total, unit="asset", delay=2, disable=total <= _FEW) as bar,
            closing(generate_all(generator, results.missing, settings, options.jobs)) as made,
        ):
            for folder, lines in made:
                results.add(folder, lines)
                bar.update(len(lines))
                for line in lines:
                    failed += "error" in line
                    report(folder, line, _message(line, notes=total <= _FEW))
    if failed < total or kept:
        print(f"{total - failed} made, {kept} already there, {failed} impossible: {options.out}")
    return int(bool(conflicting) or (failed > 0 and (options.strict or (failed == total and not kept))))
