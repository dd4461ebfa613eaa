"""Choosing where the network runs."""

import torch

from ..errors import CageError


def choose_device(name: str = "auto") -> tuple[torch.device, str]:
    """The device for `auto`, `cpu`, `cuda` or `mps`, and why, in words. Only `auto` falls back to the CPU."""
    if name == "cpu":
        return torch.device("cpu"), "chosen in the settings"
    if name == "mps":
        if not torch.backends.mps.is_available():
            raise CageError("cannot use mps: this PyTorch has no Apple GPU")
        return torch.device("mps"), "chosen in the settings"
    problem = _cuda_problem()
    if not problem:
        return torch.device("cuda"), torch.cuda.get_device_name()
    if name == "cuda":
        raise CageError(f"cannot use cuda: {problem}")
    return torch.device("cpu"), problem


def _cuda_problem() -> str:
    if not torch.backends.cuda.is_built():
        return "this PyTorch is built without CUDA"
    if not torch.cuda.is_available():
        return "CUDA found no usable GPU or driver"
    try:
        torch.ones(2, 2, device="cuda").square().sum().item()
    except RuntimeError as error:
        return f"CUDA failed: {str(error).splitlines()[0]}"
    return ""
