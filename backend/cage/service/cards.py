"""The NVIDIA card and its driver, and the build of PyTorch that suits them."""

import ctypes
import sys
from dataclasses import dataclass

from ..errors import CageError

_CAPABILITY_MAJOR, _CAPABILITY_MINOR = 75, 76  # of CUdevice_attribute
_NO_DEVICE = 100  # of CUresult


@dataclass(frozen=True)
class Card:
    """`cuda` is the newest major version of CUDA that the driver runs."""

    name: str
    capability: tuple[int, int]
    cuda: int


@dataclass(frozen=True)
class Build:
    """A build has code for compute capabilities from `oldest` to below `beyond`. `driver` is the first to run it."""

    tag: str
    cuda: int
    driver: int
    oldest: tuple[int, int]
    beyond: tuple[int, int]


# PyTorch's support matrix for `wheels.TORCH`, the newest build first.
BUILDS = (
    Build("cu130", cuda=13, driver=580, oldest=(7, 5), beyond=(13, 0)),  # GTX 16 and RTX 20 to RTX 50
    Build("cu126", cuda=12, driver=525, oldest=(5, 0), beyond=(10, 0)),  # GTX 900 to RTX 40
)


def find_card() -> Card:
    """The card that torch would use. The driver itself is asked: nvidia-smi is missing in Flatpak and Snap."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        raise CageError("this computer has no NVIDIA driver") from None

    def call(function: str, *arguments: object) -> None:
        if (code := getattr(driver, function)(*arguments)) == _NO_DEVICE:
            raise CageError("the NVIDIA driver finds no card")
        if code:
            raise CageError(f"the NVIDIA driver does not work ({function} gave error {code}); restart or reinstall it")

    def number(function: str, *arguments: int) -> int:
        value = ctypes.c_int()
        call(function, ctypes.byref(value), *arguments)
        return value.value

    call("cuInit", 0)
    device, name = number("cuDeviceGet", 0), ctypes.create_string_buffer(256)
    call("cuDeviceGetName", name, len(name), device)
    major, minor = (number("cuDeviceGetAttribute", part, device) for part in (_CAPABILITY_MAJOR, _CAPABILITY_MINOR))
    return Card(name.value.decode(errors="replace"), (major, minor), number("cuDriverGetVersion") // 1000)


def choose_build(card: Card) -> Build:
    """The newest build that both the card and its driver can run."""
    suited = [build for build in BUILDS if build.oldest <= card.capability < build.beyond]
    if not suited:
        age = "old" if card.capability < BUILDS[-1].oldest else "new"
        raise CageError(f"the {card.name} is too {age} for this add-on's PyTorch")
    for build in suited:
        if build.cuda <= card.cuda:
            return build
    raise CageError(f"the {card.name} needs NVIDIA driver {suited[-1].driver} or later")
