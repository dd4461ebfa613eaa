"""Setting up CUDA PyTorch: choose a build, stage it, try it, and only then switch to it."""

import io
import os
import runpy
import sys
import tempfile
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from . import cuda_folder, wheels
from .cards import Build, choose_build, find_card
from .client import Connection
from .failures import Failure

Report = Callable[[str], None]
_ON_PYPI = ("linux", "cu130")
_LONGEST_REPORT = 160


def install(folder: Path, report: Report) -> str:
    """Gives the card's name. After any failure, `folder` is as it was."""
    card = find_card()
    build = choose_build(card)
    with cuda_folder.workspace(folder) as scratch:
        packages = scratch / "new"
        for wheel in _download(requirement(build, sys.platform), scratch, report):
            report(f"unpacking {wheel.name.partition('-')[0]}")
            wheels.unpack(wheel, packages)
            wheel.unlink()
        report(f"trying it on the {card.name}")
        _try(packages, scratch / "trial.log")
        cuda_folder.switch(folder, packages)
    return card.name


def requirement(build: Build, platform: str) -> list[str]:
    """What to ask pip for. With `===`, a CPU build of the same version does not count."""
    if (platform, build.tag) == _ON_PYPI:
        return [f"torch==={wheels.TORCH}"]
    return [f"torch=={wheels.TORCH}+{build.tag}", "--index-url", f"{wheels.TORCH_INDEX}/{build.tag}"]


class _PipOutput(io.StringIO):
    """Keeps what pip says, and passes it on to the log and the status line."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report, self._log = report, sys.stderr

    def write(self, text: str) -> int:
        self._log.write(text)
        if text.strip():
            self._report(text.strip().splitlines()[-1][:_LONGEST_REPORT])
        return super().write(text)

    def cause(self) -> str:
        """To pip, an index that it cannot reach is one that lacks the package; after a crash its last line tells."""
        lines = self.getvalue().strip().splitlines() or ["pip gave no reason"]
        if any("Retrying (" in line for line in lines) and "No matching distribution" in self.getvalue():
            return "the download server cannot be reached"
        errors = [line for line in lines if line.startswith("ERROR: ") and line != "ERROR: Exception:"]
        return (errors or lines)[-1].removeprefix("ERROR: ")


def _download(wanted: list[str], scratch: Path, report: Report) -> list[Path]:
    """pip runs inside this process, so killing it stops the download. Its temporary files stay in `scratch`."""
    output = _PipOutput(report)
    sys.argv = ["pip", "download", "--dest", str(scratch), "--only-binary=:all:", "--no-cache-dir", "--no-input"]
    sys.argv += ["--disable-pip-version-check", "--no-color", "--progress-bar=off", *wanted]
    usual, tempfile.tempdir = tempfile.tempdir, str(scratch)
    try:
        with redirect_stdout(output), redirect_stderr(output):
            runpy.run_module("pip", run_name="__main__")
    except SystemExit as end:
        if end.code:
            raise Failure(f"PyTorch could not be downloaded: {output.cause()}") from None
    finally:
        tempfile.tempdir = usual
    return sorted(scratch.glob("*.whl"))


def _try(packages: Path, log: Path) -> None:
    """Generate on the GPU, in a process of its own that may crash."""
    bundled = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    trial = Connection(sys.executable, [packages, *bundled], log)
    trial.send({"command": "warm", "arguments": {}, "settings": ["", "", "cuda"]})
    while not (reply := trial.replies.get()).keys() & {"done", "error", "lost"}:
        pass
    trial.kill()
    print(log.read_text("utf-8", "replace"), file=sys.stderr)
    if "done" not in reply:
        raise Failure(f"the download failed its trial: {reply.get('error') or reply['lost']}")
