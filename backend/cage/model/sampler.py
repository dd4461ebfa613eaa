"""Raw layouts from the network."""

import copy
import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from ..asset.layout import UNKNOWN, Layout, stack
from ..errors import CageError
from . import diffusion
from .condition import Condition, condition
from .device import CPU, choose_device, failure, out_of_memory, widest_float
from .store import Model

_CPU_PARTS, _GPU_PARTS = 512, 1 << 17
_INJECTED_PARTS = 1 << 13  # their noise is held for ten times as many steps


class Job(NamedTuple):
    """One layout to draw. `key` seeds its noise, so the result does not depend on the other jobs."""

    pins: Layout
    key: tuple[int, ...]


class Sampler:
    """A model on a device.

    The `fast` design samples in float64: rounding then differs between batches and machines by far
    less than a stored digit. `dtype` overrides that.
    """

    def __init__(self, model: Model, device: str | torch.device = "auto", dtype: torch.dtype | None = None) -> None:
        self.model, self._may_fall_back, self._wanted_dtype = model, device == "auto", dtype
        chosen = choose_device(device)
        try:
            self._move(*chosen)
        except RuntimeError as error:
            self._leave_device(error)

    def _move(self, device: torch.device, reason: str) -> None:
        self.device, self.reason, net = device, reason, self.model.net
        if " failed: " in reason:
            print(f"cage: {reason}; going on with the CPU", file=sys.stderr)
        self.dtype = self._wanted_dtype or (torch.float32 if net.paper else widest_float(device))
        self.net = (net if device == CPU else copy.deepcopy(net)).to(device, self.dtype)
        self.capacity = _CPU_PARTS if device == CPU else _GPU_PARTS
        self.mix_sizes = device != CPU

    def _leave_device(self, error: RuntimeError) -> None:
        """After a failure that no smaller batch can cure: go on with the CPU if the choice was ours, or else stop."""
        if self.device != CPU and self._may_fall_back:
            self._move(CPU, failure(self.device, error))
        elif self.device != CPU:
            raise CageError(f"{failure(self.device, error)}; choose the device cpu or auto") from error
        elif out_of_memory(error):
            raise CageError(failure(CPU, error)) from error
        else:
            raise error

    def compile(self) -> None:
        """Compile the denoiser, with CUDA graphs on a GPU. That takes about a minute, so it pays only in long runs."""
        self.net.denoise = torch.compile(self.net.denoise, dynamic=True, mode="reduce-overhead")  # type: ignore[method-assign]

    def sample(self, jobs: Sequence[Job]) -> list[Layout]:
        """A layout for each job, centred on the origin. A CPU gets batches of one part count; a GPU mixes counts."""
        most = self.net.config.most_parts
        for count in (job.pins.count for job in jobs if job.pins.count > most):
            raise CageError(f"asks for {count} parts on one carcass; this model takes at most {most}")
        injected = [diffusion.injects(self.net, job.pins) for job in jobs]
        waiting, done = sorted(range(len(jobs)), key=lambda i: (injected[i], -jobs[i].pins.count)), dict[int, Layout]()
        while waiting:
            largest, inject = jobs[waiting[0]].pins.count, injected[waiting[0]]
            smallest = largest // 2 if self.mix_sizes else largest
            room = max((min(self.capacity, _INJECTED_PARTS) if inject else self.capacity) // largest, 1)
            batch = [i for i in waiting[:room] if jobs[i].pins.count >= smallest and injected[i] == inject]
            try:
                done.update(zip(batch, self._run([jobs[i] for i in batch], inject), strict=True))
            except RuntimeError as error:
                if out_of_memory(error) and len(batch) > 1:
                    self.capacity = len(batch) * largest // 2
                else:
                    self._leave_device(error)
            else:
                waiting = waiting[len(batch) :]
        return [done[i] for i in range(len(jobs))]

    def _run(self, jobs: Sequence[Job], injected: bool) -> list[Layout]:
        """Jobs come in falling order of part count."""
        net, count = self.net, jobs[0].pins.count
        channels, categories = net.encoding.channels, net.encoding.vocabulary.categories
        noise = np.zeros((diffusion.draws(net, injected), len(jobs), count, channels))
        groups: dict[int, list[Layout]] = {}
        for row, (pins, key) in enumerate(jobs):
            rng = np.random.default_rng(key)
            noise[:, row, : pins.count] = rng.standard_normal((len(noise), pins.count, channels))
            if net.paper and pins.category == UNKNOWN:  # the paper's network always needs a category
                pins = pins.copy()
                pins.category[...] = categories[rng.integers(len(categories))]
            groups.setdefault(pins.count, []).append(pins)
        batches = [stack(group) for group in groups.values()]
        pieces = [condition(net.encoding, batch).padded(count) for batch in batches]
        given = Condition(*map(torch.cat, zip(*pieces, strict=True))).to(self.device, self.dtype)
        with torch.inference_mode():
            drawn = diffusion.sample(net, given, torch.from_numpy(noise).to(given.value), injected)
        tokens = drawn.cpu().double().numpy()
        layouts: list[Layout] = []
        for batch in batches:
            decoded = net.encoding.decode(tokens[len(layouts) : len(layouts) + len(batch.parent), : batch.count], batch)
            layouts += [decoded[row] for row in range(len(batch.parent))]
        return layouts
