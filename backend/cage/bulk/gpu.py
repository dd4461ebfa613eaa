"""One process owns the GPU. It samples for all workers at once, and they tidy, dress and write."""

from collections.abc import Sequence
from itertools import islice

from ..asset.layout import Layout
from ..model.device import CPU
from ..model.sampler import Job, Sampler
from ..model.store import Model
from ..workers import ask_parent


class RemoteSampler(Sampler):
    """In a worker: passes its jobs to the parent, for as long as that has a GPU."""

    def __init__(self, model: Model) -> None:
        super().__init__(model, CPU)
        self._parent_has_gpu = True

    def sample(self, jobs: Sequence[Job]) -> list[Layout]:
        if jobs and self._parent_has_gpu:
            if layouts := ask_parent(jobs):
                return list(layouts)
            self._parent_has_gpu = False
        return super().sample(jobs)


def sample_together(sampler: Sampler, wanted: list[Sequence[Job]]) -> list[list[Layout]]:
    """In the parent: the layouts for each worker's jobs, or none if the workers have the same device as we do."""
    if sampler.device == CPU:
        return [[] for _ in wanted]
    layouts = iter(sampler.sample([job for jobs in wanted for job in jobs]))
    return [list(islice(layouts, len(jobs))) for jobs in wanted]
