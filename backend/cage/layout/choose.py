"""From requests to layouts: sample, refine, and draw again where a sample cannot be repaired."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from ..asset.layout import Layout, to_asset, to_layout
from ..asset.request import check_request, resolve
from ..asset.schema import to_json
from ..asset.sizes import scale_of, typical_size
from ..asset.sweep import with_after
from ..asset.terms import made_by
from ..asset.types import Asset
from ..errors import CageError
from .faults import Fault
from .place import pinned_boxes, place, stand
from .tidy import Refined, refine

if TYPE_CHECKING:
    from ..model.sampler import Sampler
    from ..model.store import Model

# Samples in each round, and the largest repair that the round accepts among ten parts.
_ROUNDS = ((1, 0.3), (2, 0.45), (3, 0.8), (6, np.inf), (12, np.inf))
_PATIENCE = 90  # parts sampled, after which any valid layout will do


@dataclass
class _Task:
    """One request and seed. Its pins are scaled to the size of real furniture."""

    given: Asset
    request: Asset
    seed: int
    pins: Layout
    scale: float
    drawn: int = 0
    candidates: list[Refined] = field(default_factory=list)

    def avoidable(self, candidate: Refined) -> list[Fault]:
        """The faults that another sample might not have."""
        boxed = pinned_boxes(self.pins)
        return [fault for fault in candidate.faults if not (fault.at_rest and boxed[list(fault.parts)].all())]

    def best(self) -> Refined:
        return min(self.candidates, key=lambda candidate: (len(self.avoidable(candidate)), round(candidate.change, 6)))


def layouts(sampler: "Sampler", wanted: Sequence[tuple[Asset, int]], raw: bool = False) -> list[Asset | CageError]:
    """An asset without meshes for each request and seed, or the reason why there is none."""
    from ..model.sampler import Job

    tasks = [_task(request, seed, sampler) for request, seed in wanted]
    waiting = tasks
    for count, tolerance in _ROUNDS:
        jobs = [Job(task.pins, (task.seed, 1, task.drawn + k)) for task in waiting for k in range(count)]
        samples, unfinished = sampler.sample(jobs), []
        for number, task in enumerate(waiting):
            task.drawn += count
            for sample in samples[number * count : (number + 1) * count]:
                task.candidates.append(_candidate(task, sample, raw))
                best, patient = task.best(), len(task.candidates) * task.pins.count < _PATIENCE
                if not task.avoidable(best) and not (
                    patient and best.change > tolerance * max(task.pins.count / 10, 1)
                ):
                    break
            else:
                unfinished.append(task)
        waiting = unfinished
    return [_result(task, sampler.model, raw) for task in tasks]


def _task(given: Asset, seed: int, sampler: "Sampler") -> _Task:
    if seed < 0:
        raise CageError("a seed is zero or more")
    check_request(given)
    request = resolve(given, seed, sampler.model.graphs)
    pins = to_layout(request)
    scale = _scale(pins)
    return _Task(given, request, seed, pins.moved(1 / scale), scale)


def _scale(pins: Layout) -> float:
    """How many of the request's units make a metre of real furniture."""
    category, known = int(pins.category), ~np.isnan(pins.size)
    usual = float(np.linalg.norm(typical_size(category)))
    if known.all():
        return scale_of(float(np.linalg.norm(pins.size)), category)
    spans = [float(np.max(pins.size[known] / typical_size(category)[known])) * usual] if known.any() else []
    if pinned_boxes(pins).any():
        span = float(np.linalg.norm(np.nanmax(pins.box[:, 1], 0) - np.nanmin(pins.box[:, 0], 0)))
        small = (pins.label[pinned_boxes(pins)] > 4).all()  # knobs, wheels and handles say little of the whole
        spans.append(max(span, min(20 * span, usual)) if small else max(span, min(2 * span, usual)))
    return scale_of(max(spans), category) if spans else 1.0


def _candidate(task: _Task, sample: Layout, raw: bool) -> Refined:
    placed = place(sample, task.pins)
    if raw:
        return Refined(stand(placed, task.pins), {}, [], 0.0)
    names = [part.name for part in task.request.parts]
    after = {
        i: [names.index(name) for name in part.after]
        for i, part in enumerate(task.request.parts)
        if part.after is not None
    }
    return refine(placed, task.pins, after)


def _result(task: _Task, model: "Model", raw: bool) -> Asset | CageError:
    best, pins, parts = task.best(), task.pins, task.request.parts
    pinned = (
        pinned_boxes(pins) | ~np.isnan(pins.direction[:, 0]) | ~np.isnan(pins.origin[:, 0]) | ~np.isnan(pins.travel)
    )
    pinned |= [part.after is not None for part in parts]
    pinned[pins.root] = False
    conflicts = []
    for fault in best.faults:
        names = [parts[index].name for index in fault.parts]
        reason = fault.text.format(*map(repr, names))
        if not pinned.any():
            return CageError(f"no valid layout in {task.drawn} samples: {reason}; ask for fewer parts or a larger size")
        conflicts.append({"parts": names, "reason": reason})
    asset = with_after(to_asset(best.layout.moved(task.scale), task.request), best.after)
    if all(part.count is None for part in task.given.parts):
        asset = replace(asset, parts=tuple(asset.part(part.name) for part in task.given.parts or asset.parts))
    made_from = {
        "request": to_json(replace(task.given, made_from=None)),
        "seed": task.seed,
        "conflicts": conflicts,
    }
    return made_by(replace(asset, made_from=made_from | ({"raw": True} if raw else {})), model.hash, model.terms)
