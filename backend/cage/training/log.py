"""TensorBoard curves and sample pictures."""

import copy
import os
import time
from pathlib import Path

import numpy as np
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter
from torch.utils.tensorboard import summary

from ..asset.layout import Array, to_layout
from ..asset.types import Asset
from ..layout.choose import layouts
from ..metrics.sheet import contact_sheet
from ..model.sampler import Sampler
from ..model.store import Model

_PICTURED = 8


class TensorBoardLog:
    """Called after each step; given a model at each checkpoint, whose raw samples it draws.

    SummaryWriter would write from a thread, where a full disk cannot be caught, and would keep the file open.
    """

    def __init__(self, folder: Path) -> None:
        self.file = folder / f"events.out.tfevents.{time.time_ns()}.{os.getpid()}"

    def __call__(self, step: int, loss: float, rate: float, model: Model | None) -> None:
        entries = [summary.scalar("loss", loss), summary.scalar("learning_rate", rate)]
        if model:
            entries.append(summary.image("samples", _picture(model), dataformats="HWC"))
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with open(self.file, "ab") as file:
            events = [] if file.tell() else [Event(wall_time=time.time(), file_version="brain.Event:2")]
            for event in events + [Event(wall_time=time.time(), step=step, summary=entry) for entry in entries]:
                RecordWriter(file).write(event.SerializeToString())


def _picture(model: Model) -> Array:
    sampler = Sampler(copy.deepcopy(model), next(model.net.parameters()).device)
    graphs = any(len(graph.parents) > 1 for graph in model.graphs)
    samples = layouts(sampler, [(Asset(), seed) for seed in range(_PICTURED * graphs)], raw=True)
    return np.asarray(contact_sheet([to_layout(sample) for sample in samples if isinstance(sample, Asset)], 4))
