"""The script that a child process starts with. Any Python 3 can read it, and say what it lacks."""

import ctypes
import importlib.util
import sys
from pathlib import Path

_OLDEST_PYTHON = (3, 11)


def _load_cpp_runtime() -> None:
    """Windows keeps the first library of each name, so the bundled ones go before all that could ask for them.

    Torch needs version 14.40 or later. Blender 4 brings 14.29, and Windows may have an old one or none.
    """
    for folder in sys.path:
        for library in sorted(Path(folder).glob("msvc_runtime/*.dll")):
            ctypes.CDLL(str(library))


def _load_cage() -> None:
    """This very `cage`. What lies beside it, in the site-packages that all extensions share, comes last."""
    package = Path(__file__).parents[1]
    spec = importlib.util.spec_from_file_location("cage", package / "__init__.py")
    assert spec and spec.loader
    sys.modules["cage"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    sys.path.append(str(package.parent))


if __name__ == "__main__":
    print("Python", sys.version, "at", sys.executable, "looks in", sys.path, file=sys.stderr, flush=True)
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit("Python {}.{} is too old; it must be {}.{} or later".format(*sys.version_info[:2], *_OLDEST_PYTHON))
    if sys.platform == "win32":
        _load_cpp_runtime()
    _load_cage()
    from cage.service.server import serve

    serve()
