"""Tiny wheels called torch, for trying Set Up CUDA without a download or a GPU."""

import zipfile

from cage.service.wheels import TORCH

# With this in its wheel, a child that is asked for the GPU uses the CPU, and so a trial passes.
WORKING = {
    "sitecustomize.py": "import sys\n"
    "def on_call(frame, *_):\n"
    "    if frame.f_code.co_name == 'serve':\n"
    "        sys.setprofile(None)\n"
    "        from cage import Generator\n"
    "        start = Generator.__init__\n"
    "        Generator.__init__ = lambda self, model, library, device: start(self, model, library, 'cpu')\n"
    "sys.setprofile(on_call)\n"
}
CRASHING = {"torch/__init__.py": "import ctypes; ctypes.string_at(0)"}


def write_wheel(folder, files, version=TORCH, requires=""):
    info = f"torch-{version}.dist-info"
    metadata = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: torch\nVersion: {version}\n{requires}",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    with zipfile.ZipFile(folder / f"torch-{version}-py3-none-any.whl", "w") as wheel:
        for name, text in (files | metadata).items():
            wheel.writestr(name, text)
