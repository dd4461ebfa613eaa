"""The `cage` command. Each subcommand's module loads only when it runs, so `--help` is instant."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from ..errors import CageError
from ..formats.table import FORMATS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def _whole(text: str) -> int:
    if not text.isdecimal() or int(text) > 2**62:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of zero or more")
    return int(text)


def _count(text: str) -> int:
    if not 1 <= _whole(text) <= 10**7:
        raise argparse.ArgumentTypeError("must be from 1 to 10,000,000")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="cage", description="Furniture and appliances that open.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str, *shared: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        options: dict[str, dict] = {
            "out": {"type": Path, "required": True, "help": "where the results go"},
            "model": {"type": Path, "metavar": "FILE", "help": "a model file instead of the shipped one"},
            "device": {"choices": ("auto", "cpu", "cuda", "mps"), "default": "auto"},
            "split": {"type": Path, "metavar": "FILE", "help": "lists the objects to train on and to test on"},
            "raw": {"action": "store_true", "help": "skip refinement and selection"},
            "format": {
                "default": "json,glb",
                "help": f"of {', '.join(FORMATS)} (default: json,glb)",
            },
            "library": {"type": Path, "metavar": "DIR", "help": "retrieve parts from this library"},
        }
        for option in shared:
            sub.add_argument(f"--{option}", **options[option])
        return sub

    sub = command("generate", "Make assets from requests.", "out", "format", "library", "model", "device", "raw")
    sub.add_argument("requests", type=Path, nargs="+", metavar="REQUEST.json")
    sub.add_argument("--count", type=_count, default=1, help="how many seeds (default: 1)")
    sub.add_argument("--seed", type=_whole, default=0, help="the first seed (default: 0)")
    sub.add_argument("--strict", action="store_true", help="fail where pins conflict")
    sub.add_argument("--lightmap", action="store_true", help="add a second UV map, without overlaps, to glb and usd")
    sub.add_argument("--atlas", action="store_true", help="bake all materials but glass into one")
    sub.add_argument("--jobs", type=_count, help="processes (default: all cores, if there is enough work)")

    sub = command("prepare", "Make a library from PartNet-Mobility or diffuse_tree folders.", "out")
    sub.add_argument("sources", type=Path, nargs="+", metavar="SOURCE")

    sub = command("train", "Train a model. The same command resumes a stopped run.", "out", "split", "device")
    sub.add_argument("--data", type=Path, metavar="LIBRARY", help="default: the built-in corpus")
    sub.add_argument("--preset", choices=("paper", "fast"), help="default: fast, or that of --init")
    sub.add_argument("--init", type=Path, metavar="FILE", help="fine-tune a model file, or 'shipped'")
    sub.add_argument("--steps", type=_count)
    sub.add_argument("--config", type=Path, metavar="FILE.toml")
    sub.add_argument(
        "--without", action="append", default=[], choices=("local", "global", "graph"), help="leave an attention out"
    )

    sub = command(
        "evaluate",
        "Score a model, or another method's samples, against a library.",
        "split",
        "device",
        "raw",
        "library",
    )
    sub.add_argument("--data", type=Path, required=True, metavar="LIBRARY")
    source = sub.add_mutually_exclusive_group()
    source.add_argument("--model", type=Path, metavar="FILE")
    source.add_argument("--samples", type=Path, metavar="DIR", help="asset folders or diffuse_tree files")
    sub.add_argument("--each", type=_count, default=5, help="samples for each object (default: 5)")
    sub.add_argument(
        "--points", type=_whole, default=256, help="points a part for ID (default: 256; the paper: 2048; 0 skips ID)"
    )
    sub.add_argument(
        "--authors-id", action="store_true", help="ID as the authors' code has it: squared, with hinges at 90 degrees"
    )
    sub.add_argument("--out", type=Path, help="also write scores.json and sheet.png to this new folder")

    sub = command("rig", "Find the joints of meshes that are split into parts.", "out", "format", "model", "device")
    sub.add_argument("meshes", type=Path, nargs="+", metavar="MESH")
    sub.add_argument("--units", type=Path, metavar="FILE", help="from `cage learn`, instead of the shipped units")
    sub.add_argument("--up", choices=("y", "z"), default="y", help="the file's up axis (default: y)")

    sub = command("learn", "Learn the mobility units and weights that `cage rig` uses.", "out", "split")
    sub.add_argument("--data", type=Path, metavar="LIBRARY", help="default: the built-in corpus")

    sub = command("convert", "Make a model file from the CAGE authors' Lightning checkpoint.", "out")
    sub.add_argument("checkpoint", type=Path)
    sub.add_argument("--heads", type=_count, default=8)

    command("schema", "Print the JSON Schema of requests and assets.")
    return parser


def warn(message: object) -> None:
    """One line on standard error."""
    print("cage: " + " ".join(str(message).splitlines()), file=sys.stderr)


def _print_any_path() -> None:
    """Windows gives pipes and files a code page that lacks most scripts, and a path need not be valid Unicode."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def main(arguments: Sequence[str] | None = None) -> int:
    _print_any_path()
    options = _parser().parse_args(arguments)
    try:
        return int(import_module(f".{options.command}", __name__).run(options))
    except CageError as error:
        warn(error)
    except OSError as error:
        warn(f"{error.filename or getattr(options, 'out', '')}: {error.strerror or error}")
    except KeyboardInterrupt:
        warn("stopped; what was finished is kept")
        return 130
    return 1
