"""Choosing where the network runs, and what a device can do."""

import torch

from ..errors import CageError

# Only CUDA's caching allocator raises torch.OutOfMemoryError. These are the words of mps and the CUDA runtime, of
# cuBLAS, and of the CPU's allocator.
_OUT_OF_MEMORY = ("out of memory", "ALLOC_FAILED", "DefaultCPUAllocator")
_CHOSEN = "chosen in the settings"
CPU = torch.device("cpu")


def choose_device(name: str | torch.device = "auto") -> tuple[torch.device, str]:
    """The device for `auto`, `cpu`, `cuda` or `mps`, and why, in words. Only `auto` falls back to the CPU."""
    if isinstance(name, torch.device) or name == "cpu":
        return torch.device(name), _CHOSEN
    if name == "mps":
        if not torch.backends.mps.is_available():
            raise CageError("cannot use mps: this PyTorch has no Apple GPU")
        return torch.device("mps"), _CHOSEN
    if name not in ("auto", "cuda"):
        raise CageError(f"device {name!r} is unknown; choose from auto, cpu, cuda, mps")
    problem = _cuda_problem()
    if not problem:
        return torch.device("cuda"), torch.cuda.get_device_name()
    if name == "cuda":
        raise CageError(f"cannot use cuda: {problem}")
    return CPU, problem


def _cuda_problem() -> str:
    if not torch.backends.cuda.is_built():
        return "this PyTorch is built without CUDA"
    if not torch.cuda.is_available():
        return "CUDA found no usable GPU or driver"
    try:
        torch.ones(2, 2, device="cuda").square().sum().item()
    except RuntimeError as error:
        return failure(torch.device("cuda"), error)
    return ""


def may_be_gpu(name: str) -> bool:
    """Whether `choose_device` might pick a GPU. Unlike it, this takes none of the GPU's memory."""
    return torch.cuda.is_available() if name == "auto" else name != "cpu"


def widest_float(device: torch.device) -> torch.dtype:
    """float64, but for a device that refuses it, as mps does."""
    try:
        return torch.empty(1, dtype=torch.float64, device=device).dtype
    except TypeError:
        return torch.float32


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware computes in it. Cards before the RTX 30 series emulate it, more slowly than float32."""
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def out_of_memory(error: RuntimeError) -> bool:
    return isinstance(error, torch.OutOfMemoryError) or any(words in str(error) for words in _OUT_OF_MEMORY)


def failure(device: torch.device, error: RuntimeError) -> str:
    """What went wrong on a device, in one line."""
    cause = "out of memory" if out_of_memory(error) else str(error).partition("\n")[0]
    return f"{device.type.upper()} failed: {cause}"
