"""Training losses and samplers: DDPM for the `paper` design, rectified flow for `fast`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor

from ..asset.layout import UNKNOWN, Layout
from .condition import Condition
from .crowding import crowding

if TYPE_CHECKING:
    from .denoiser import Denoiser

STEPS = 1000
_ALPHA_BAR = torch.cumprod(1 - torch.linspace(1e-4, 0.02, STEPS, dtype=torch.float64), 0)


def loss(net: Callable[..., Tensor], denoiser: "Denoiser", clean: Tensor, given: Condition) -> Tensor:
    """Mean squared error over the channels that are not pinned. `net` is the denoiser, or a wrapper of it."""
    count, noise = len(clean), torch.randn_like(clean)
    if denoiser.paper:  # the paper conditions while sampling only
        step = torch.randint(STEPS, (count,))
        signal = _ALPHA_BAR[step].to(clean)[:, None, None]
        noisy = signal.sqrt() * clean + (1 - signal).sqrt() * noise
        return (net(noisy, given.inputs, step.to(clean), given.category, given.relation) - noise).square().mean()
    time = torch.sigmoid(1.35 * torch.randn(count, device=clean.device) + 0.1)
    time = torch.where(torch.rand_like(time) < 0.03, 1.0, time)
    noisy = torch.where(given.known, given.value, torch.lerp(clean, noise, time[:, None, None]))
    velocity = net(noisy, given.inputs, STEPS * time, given.category, given.relation).float()
    error = (velocity - (noise - clean)).square() * ~given.known * torch.from_numpy(denoiser.encoding.weights).to(clean)
    guess = torch.where(given.known, clean, noisy - time[:, None, None] * velocity)
    return error.mean() + crowding(guess, clean, given.relation, time)


def injects(net: "Denoiser", pins: Layout) -> bool:
    """Whether pins go in clean, over `pinned_steps`. They do if the request says more than its graph and category."""
    if not (net.paper and net.config.pinned_steps):
        return False
    described = ((pins.label != UNKNOWN) | (pins.joint >= 0) | pins.aimed | pins.pivoted) & (pins.parent >= 0)
    return bool(described.any() or pins.boxed.any() or not np.isnan(pins.size).any())


def draws(net: "Denoiser", injected: bool = False) -> int:
    """How many noise tensors `sample` uses."""
    return 1 + _steps(net, injected) if net.paper else 1


def _steps(net: "Denoiser", injected: bool) -> int:
    return net.config.pinned_steps if injected else net.config.sampling_steps


def sample(net: "Denoiser", given: Condition, noise: Tensor, injected: bool = False) -> Tensor:
    """Clean tokens from noise of shape (draws, B, N, channels)."""
    steps, masks = _steps(net, injected), net.masks(given.relation)
    if net.paper:
        times = torch.arange(steps - 1, -1, -1) * (STEPS // steps)
    else:
        times = STEPS * torch.linspace(1, 0, steps + 1, dtype=torch.float64)[:-1] ** 1.3
    categories, inverse = given.category.unique(return_inverse=True)
    table = net.modulation(times.to(noise).repeat_interleave(len(categories)), categories.repeat(steps))
    table = table.unflatten(0, (steps, -1))

    def predict(x: Tensor, step: int) -> Tensor:
        return net.denoise(x, given.inputs, table[step] if len(categories) == 1 else table[step, inverse], masks)

    x = (
        _ddpm(predict, given, noise, _ALPHA_BAR[times].tolist(), injected)
        if net.paper
        else _flow(predict, given, noise[0], (times / STEPS).tolist())
    )
    return torch.where(given.known, given.value, x)


def _ddpm(
    predict: Callable[[Tensor, int], Tensor], given: Condition, noise: Tensor, signals: list[float], injected: bool
) -> Tensor:
    """Ancestral sampling, with pinned channels overwritten at each step: by their clean values, or else noised ones."""
    x = noise[0]
    for step, (now, then) in enumerate(zip(signals, [*signals[1:], 1.0], strict=True)):
        pinned = given.value if injected else now**0.5 * given.value + (1 - now) ** 0.5 * noise[step]
        x = torch.where(given.known, pinned, x)
        clean = ((x - (1 - now) ** 0.5 * predict(x, step)) / now**0.5).clamp(-1, 1)
        beta = 1 - now / then
        mean = (then**0.5 * beta * clean + (1 - beta) ** 0.5 * (1 - then) * x) / (1 - now)
        x = mean + (beta * (1 - then) / (1 - now)) ** 0.5 * noise[step + 1]
    return x


def _flow(predict: Callable[[Tensor, int], Tensor], given: Condition, x: Tensor, times: list[float]) -> Tensor:
    """From noise at time 1 to data at time 0, by the two-step Adams-Bashforth method."""
    earlier = None
    for step, (now, then) in enumerate(zip(times, [*times[1:], 0.0], strict=True)):
        x = torch.where(given.known, given.value, x)
        velocity = predict(x, step)
        ahead = (then - now) / (now - times[step - 1]) / 2
        x = x.add(velocity if earlier is None or not then else torch.lerp(velocity, earlier, -ahead), alpha=then - now)
        earlier = velocity.clone()  # a CUDA graph writes its next output over this one
    return x
