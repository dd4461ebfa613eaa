"""A second torch device that computes real numbers on the CPU, and has the faults of real GPUs.

Like any GPU it rejects tensors from two devices. `Rules` adds the limits of mps and of a small card.
It uses private names of torch 2.13, and registering it lasts for the process, so its tests run in one of their own.
"""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from unittest.mock import patch

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

_setup_privateuseone_for_python_backend("fakegpu")
torch.fakegpu.get_amp_supported_dtype = lambda: [torch.bfloat16]
torch._C._set_only_lift_cpu_tensors(True)
torch.__future__.set_overwrite_module_params_on_conversion(True)
DEVICE, CPU = torch.device("fakegpu", 0), torch.device("cpu")
aten = torch.ops.aten
_TAKE_CPU_INDICES = (aten.index.Tensor, aten.index_put_.default, aten._index_put_impl_.default)


@dataclass
class Rules:
    mps: bool = False  # no float64, no foreach kernels, and a plain RuntimeError when memory runs out
    largest: float = float("inf")  # the most numbers that a tensor may hold
    used: set = field(default_factory=set)  # the types of the tensors that were made on the device


_rules = Rules()


class Far(torch.Tensor):
    """A tensor on the device. `near` holds its numbers."""

    @staticmethod
    def __new__(cls, near):
        if _rules.mps and near.dtype == torch.float64:
            raise TypeError("Cannot convert a MPS Tensor to float64 dtype")
        if near.numel() > _rules.largest:
            raise RuntimeError("MPS backend out of memory") if _rules.mps else torch.OutOfMemoryError("no room")
        _rules.used.add(near.dtype)
        with torch.inference_mode(near.is_inference()):
            far = torch.Tensor._make_wrapper_subclass(
                cls, near.shape, near.stride(), near.storage_offset(), dtype=near.dtype, device=DEVICE
            )
        far.near = near
        return far

    __torch_function__ = torch._C._disabled_torch_function_impl

    def __repr__(self):
        return f"Far({self.near})"

    def __deepcopy__(self, memo):
        copy = self.detach().clone().requires_grad_(self.requires_grad)
        return torch.nn.Parameter(copy, self.requires_grad) if isinstance(self, torch.nn.Parameter) else copy

    @classmethod
    def __torch_dispatch__(cls, operation, types, args=(), kwargs=None):
        return _run(operation, args, kwargs or {})


def _near(value):
    return value.near if isinstance(value, Far) else CPU if isinstance(value, torch.device) else value


def _run(operation, args, kwargs):
    tensors = [leaf for leaf in tree_leaves((args, kwargs)) if isinstance(leaf, torch.Tensor)]
    far, target = any(isinstance(tensor, Far) for tensor in tensors), kwargs.get("device")
    if not far and target in (None, CPU):
        return operation(*args, **kwargs)
    may_mix = operation is aten.copy_.default or (operation in _TAKE_CPU_INDICES and isinstance(args[0], Far))
    if far and not may_mix and any(tensor.dim() and not isinstance(tensor, Far) for tensor in tensors):
        raise AssertionError(f"{operation}: tensors on two devices")
    changed = {id(_near(tensor)): tensor for tensor in tensors} if operation._schema.is_mutable else {}

    def placed(value):
        if id(value) in changed:
            return changed[id(value)]
        return Far(value) if isinstance(value, torch.Tensor) and target != CPU else value

    return tree_map(placed, operation(*tree_map(_near, args), **tree_map(_near, kwargs)))


class _Mode(TorchDispatchMode):
    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        if operation.overloadpacket is aten.to:  # inference_mode hands over composite operations whole
            with self:
                return operation.decompose(*args, **(kwargs or {}))
        return _run(operation, args, kwargs or {})


@contextmanager
def plugged_in(**rules):
    """Within this, every choice of device but `cpu` gives the fake one. Yields its rules, which may be changed."""
    global _rules
    _rules = Rules(**rules)

    def choose(name="auto"):
        return (CPU if name in ("cpu", CPU) else DEVICE), "a fake"

    with ExitStack() as stack:
        for module in ("cage.model.sampler", "cage.training.loop"):
            stack.enter_context(patch(f"{module}.choose_device", choose))
        stack.enter_context(patch("torch.optim.adam._device_dtype_check_for_fused"))
        if _rules.mps:
            stack.enter_context(patch("torch.utils._foreach_utils._get_foreach_kernels_supported_devices", list))
        stack.enter_context(_Mode())
        yield _rules
