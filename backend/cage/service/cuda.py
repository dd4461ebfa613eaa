"""Installing CUDA PyTorch into a private folder."""

import io
import runpy
import shutil
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from ..errors import CageError
from ..files import atomic

_INDEX = "https://download.pytorch.org/whl/cu126"


class _Lines(io.StringIO):
    def __init__(self, report: Callable[[str], None]) -> None:
        super().__init__()
        self.report, self.last = report, ""

    def write(self, text: str) -> int:
        if text.strip():
            self.last = text.strip().splitlines()[-1][:160]
            self.report(self.last)
        return len(text)


def install(folder: Path, report: Callable[[str], None]) -> None:
    """pip runs inside this process, so killing it stops the download. `folder` appears only when it is whole."""
    for leftover in folder.parent.glob(f".{folder.name}.*.partial"):
        shutil.rmtree(leftover, ignore_errors=True)
    lines = _Lines(report)
    with atomic(folder) as draft, redirect_stdout(lines), redirect_stderr(lines):
        sys.argv = [
            "pip",
            "install",
            "--target",
            str(draft),
            "--only-binary=:all:",
            "--no-cache-dir",
            "--no-input",
            "torch>=2.6",
        ]
        sys.argv += ["--index-url", _INDEX] * (sys.platform == "win32")  # on Linux, PyPI's torch is the CUDA build
        with suppress(SystemExit):
            runpy.run_module("pip", run_name="__main__")
        if not (draft / "torch").is_dir():
            raise CageError(f"PyTorch could not be installed: {lines.last}")
        shutil.rmtree(folder, ignore_errors=True)
