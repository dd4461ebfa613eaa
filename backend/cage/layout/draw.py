"""Sampling and tidying single carcasses, again and again where a sample cannot be repaired."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ..asset.layout import Layout
from ..asset.sweep import After
from .coupling import couple
from .draft import Stance
from .faults import Fault
from .order import put_in_order, twins_of
from .place import place, stand
from .ranges import Candidate, finish
from .tidy import tidy

if TYPE_CHECKING:
    from ..model.sampler import Sampler

# Samples in each round, and the largest repair that the round accepts among ten parts.
_ROUNDS = ((1, 0.3), (2, 0.45), (3, 0.8), (6, np.inf), (12, np.inf))
_PATIENCE = 90  # parts sampled, after which any valid layout will do


@dataclass
class Order:
    """A layout to find, at the size of real furniture, and what has been found for it."""

    pins: Layout
    key: tuple[int, ...]  # seeds the noise of its samples
    after: After
    stance: Stance = Stance.ALONE
    drawn: int = 0
    candidates: list[Candidate] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._twins = twins_of(self.pins, self.after)

    def again(self, key: tuple[int, ...]) -> "Order":
        """The same order with other noise, and nothing found yet."""
        order = copy(self)
        order.key, order.drawn, order.candidates = key, 0, []
        return order

    def avoidable(self, candidate: Candidate) -> list[Fault]:
        """The faults that another sample might not have."""
        boxed = self.pins.boxed
        return [fault for fault in candidate.faults if not (fault.at_rest and boxed[list(fault.parts)].all())]

    def best(self) -> Candidate:
        """Parts that overlap or float are worse than any that open too little."""

        def badness(candidate: Candidate) -> tuple[bool, int, float]:
            faults = self.avoidable(candidate)
            return any(fault.at_rest for fault in faults), len(faults), round(candidate.repair, 6)

        return min(self.candidates, key=badness)

    def is_met(self, tolerance: float) -> bool:
        best, patient = self.best(), len(self.candidates) * self.pins.count < _PATIENCE
        return not self.avoidable(best) and not (patient and best.repair > tolerance * max(self.pins.count / 10, 1))

    def add(self, layout: Layout, raw: bool, repair: float = 0.0) -> None:
        if raw:
            couple(layout, self.pins)
        else:
            put_in_order(layout, self._twins)
        self.candidates.append(Candidate(layout) if raw else finish(layout, self.pins, self.after, repair))


def draw(sampler: "Sampler", orders: Sequence[Order], raw: bool) -> None:
    """Give each order candidates. The samples of a round are drawn in one batch."""
    from ..model.sampler import Job

    for count, tolerance in _ROUNDS:
        jobs = [Job(order.pins, (*order.key, order.drawn + k)) for order in orders for k in range(count)]
        samples, unmet = sampler.sample(jobs) if jobs else [], []
        for number, order in enumerate(orders):
            order.drawn += count
            for sample in samples[number * count : (number + 1) * count]:
                placed = place(sample, order.pins)
                if raw:
                    order.add(stand(placed, order.pins), raw)
                else:
                    layout, repair = tidy(placed, order.pins, order.stance, order.after)
                    order.add(layout, raw, repair)
                if order.is_met(tolerance):
                    break
            else:
                unmet.append(order)
        orders = unmet
