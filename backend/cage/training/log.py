"""TensorBoard curves and sample pictures."""

import copy
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..asset.layout import to_layout
from ..asset.types import Asset
from ..layout.choose import layouts
from ..metrics.sheet import contact_sheet
from ..model.sampler import Sampler
from ..model.store import Model


class TensorBoardLog:
    """Called after each step; given a model at each checkpoint, whose raw samples it draws."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def writer(self) -> Any:
        from torch.utils.tensorboard import SummaryWriter

        return SummaryWriter(str(self.folder))

    def __call__(self, step: int, loss: float, rate: float, model: Model | None) -> None:
        self.writer.add_scalar("loss", loss, step)
        self.writer.add_scalar("learning_rate", rate, step)
        if model:
            sampler = Sampler(copy.deepcopy(model), next(model.net.parameters()).device.type)
            graphs = any(len(graph[1]) > 1 for graph in model.graphs)
            samples = layouts(sampler, [(Asset(), seed) for seed in range(8 * graphs)], raw=True)
            sheet = contact_sheet([to_layout(sample) for sample in samples if isinstance(sample, Asset)], 4)
            self.writer.add_image("samples", np.asarray(sheet), step, dataformats="HWC")
            self.writer.flush()
