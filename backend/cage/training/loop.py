"""The training loop. Each step's randomness depends on the seed, step and rank alone, so a resume is exact."""

import copy
import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import distributed
from torch.nn.parallel import DistributedDataParallel
from tqdm import tqdm

from ..asset.layout import Layout
from ..asset.terms import UNRECORDED, UNSTATED, conditions
from ..errors import CageError
from ..locks import sole_writer
from ..model import diffusion
from ..model.condition import condition
from ..model.config import NetConfig, TrainConfig
from ..model.denoiser import Denoiser
from ..model.device import choose_device, failure, has_bfloat16, out_of_memory
from ..model.store import Model, load_model, read_tensors, save_model, stored_vocabulary, write_tensors
from ..model.vocabulary import Vocabulary
from . import batches
from .corpus import corpus_layout
from .graphs import commonest
from .muon import Muon

_MODEL, _CHECKPOINT = "model.safetensors", "checkpoint.safetensors"
Report = Callable[[int, float, float, Model | None], None]


class Trainer:
    """A network, its moving average and its optimisers."""

    def __init__(self, net: Denoiser, config: TrainConfig, device: torch.device, rank: int = 0) -> None:
        self.net, self.config, self.device, self.rank = net.to(device).train(), config, device, rank
        self.average = copy.deepcopy(self.net).eval().requires_grad_(False)
        self.module: Any = (
            DistributedDataParallel(self.net)
            if distributed.is_available() and distributed.is_initialized()
            else self.net
        )
        self.forward = torch.compile(self.module, dynamic=True) if config.compile else self.module
        matrices = [p for p in net.blocks.parameters() if p.ndim == 2 and config.optimizer == "muon"]
        rest = [p for p in net.parameters() if all(p is not matrix for matrix in matrices)]
        rate, decay = config.learning_rate, config.weight_decay
        self.optimizers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(rest, rate, (0.9, 0.99), weight_decay=decay, fused=True)
        ]
        self.mixed = config.precision == "bfloat16" or (config.precision == "auto" and has_bfloat16(device))
        if matrices:
            self.optimizers.append(Muon(matrices, rate, decay, torch.bfloat16 if self.mixed else torch.float32))
        self.step = self.samples = 0
        self.terms: tuple[str, ...] = ()

    @property
    def rate(self) -> float:
        """Warm-up, then a cosine, or a plateau that falls to zero over the last 40% of the run."""
        config, done = self.config, self.step / self.config.steps
        shape = (1 + math.cos(math.pi * done)) / 2 if config.schedule == "cosine" else min((1 - done) / 0.4, 1)
        return config.learning_rate * shape * min((self.step + 1) / (config.warmup + 1), 1)

    def advance(self, datasets: Sequence[batches.Dataset], shares: Sequence[float], pad_to: int = 0) -> float:
        """Take one step and return its loss. `pad_to` wastes work on padding, for benchmarks."""
        config, encoding = self.config, self.net.encoding
        rng = np.random.default_rng([config.seed, self.step, self.rank])
        torch.manual_seed(int(rng.integers(2**62)))
        total = torch.zeros((), device=self.device)
        for group in range(config.groups):
            batch = datasets[rng.choice(len(datasets), p=shares)].draw(rng, config.parts, config.repeats)
            if self.net.paper:
                batch = pins = batches.permuted(batch, rng)
            else:
                batch, pins = batches.hide(batch, rng)
            given = condition(encoding, pins, batches.reading_order(batch)).to(self.device, torch.float32)
            clean = torch.from_numpy(np.nan_to_num(encoding.encode(batch))).to(given.value)
            if pad_to:
                given, clean = given.padded(pad_to), torch.nn.functional.pad(clean, (0, 0, 0, pad_to - batch.count))
            more = self.module is not self.net and group < config.groups - 1
            with self.module.no_sync() if more else nullcontext():
                with torch.autocast(self.device.type, torch.bfloat16, self.mixed):
                    loss = diffusion.loss(self.forward, self.net, clean, given) / config.groups
                loss.backward()
            total += loss.detach()
            self.samples += len(clean)
        torch.nn.utils.clip_grad_norm_(self.net.parameters(), 1.0)
        for optimizer in self.optimizers:
            for parameters in optimizer.param_groups:
                parameters["lr"] = self.rate
            optimizer.step()
            optimizer.zero_grad()
        self.step += 1
        keep = min(config.ema, (1 + self.step) / (10 + self.step))
        with torch.no_grad():
            torch._foreach_lerp_(list(self.average.parameters()), list(self.net.parameters()), 1 - keep)
        return total.item()

    def save(self, path: Path, identity: dict[str, Any]) -> None:
        tensors = {
            f"{name}/{key}": t for name in ("net", "average") for key, t in getattr(self, name).state_dict().items()
        }
        for number, optimizer in enumerate(self.optimizers):
            for index, state in optimizer.state_dict()["state"].items():
                tensors |= {f"{number}/{index}/{key}": t for key, t in state.items()}
        header = {"step": self.step, "samples": self.samples, "identity": identity, "terms": self.terms}
        write_tensors(path, tensors, header | {"vocabulary": asdict(self.net.encoding.vocabulary)})

    def resume(self, path: Path, identity: dict[str, Any]) -> None:
        tensors, header = read_tensors(path)
        if "identity" not in header:
            raise CageError(f"{path}: not a checkpoint; choose another --out")
        for key, value in identity.items():
            if header["identity"].get(key, value) != value:  # an older checkpoint lacks the newer settings
                raise CageError(f"{path.parent} holds a run whose {key} differs; choose another --out")
        self.step, self.samples = header["step"], header["samples"]
        self.terms = conditions([*(term for term in header.get("terms", ()) if term != UNRECORDED), *self.terms])
        groups: dict[str, dict[Any, Any]] = {}
        for name, tensor in tensors.items():
            owner, key, *field = name.split("/")
            if field:
                groups.setdefault(owner, {}).setdefault(int(key), {})[field[0]] = tensor
            else:
                groups.setdefault(owner, {})[key] = tensor
        self.net.load_state_dict(groups["net"])
        self.average.load_state_dict(groups["average"])
        for number, optimizer in enumerate(self.optimizers):
            optimizer.load_state_dict({**optimizer.state_dict(), "state": groups[str(number)]})


def vocabulary_of(out: Path, start: NetConfig | Model) -> Vocabulary:
    """The words of a run: those that it began with, whatever the catalogue has gained since."""
    if isinstance(start, Model):
        return start.vocabulary
    if (out / _CHECKPOINT).exists():
        return stored_vocabulary(read_tensors(out / _CHECKPOINT)[1], start.design)
    return Vocabulary.of_catalogue(start.design)


def train(
    out: Path,
    start: NetConfig | Model,
    config: TrainConfig,
    layouts: Sequence[Layout] = (),
    device: str = "auto",
    report: Report | None = None,
    terms: Sequence[str] = (UNSTATED,),
) -> Path:
    """Train on `layouts`, the built-in corpus or both, and write `out/model.safetensors`. A stopped run resumes.

    `terms` are the conditions of `layouts`. The model records them, with those of the model that it starts from.
    """
    rank, place = int(os.environ.get("RANK", 0)), choose_device(device)[0]
    with sole_writer(out) if rank == 0 else nullcontext(), _joined(place) as place:
        if (out / _MODEL).exists() and not (out / _CHECKPOINT).exists():
            raise CageError(f"{out / _MODEL} exists and has no checkpoint to resume from; choose another --out")
        try:
            torch.manual_seed(config.seed)
            net = start.net if isinstance(start, Model) else Denoiser(start, vocabulary_of(out, start))
            trainer = Trainer(net, config, place, rank)
            trainer.terms = conditions(
                [*(start.terms if isinstance(start, Model) else ()), *(terms if layouts else ())]
            )
            _run(trainer, out, start.hash if isinstance(start, Model) else None, layouts, report)
        except RuntimeError as error:
            if not out_of_memory(error):
                raise
            raise CageError(f"{failure(place, error)}; free some, or lower `parts` and raise `groups`") from error
    return out / _MODEL


@contextmanager
def _joined(place: torch.device) -> Iterator[torch.device]:
    """This process's own device, within the group of processes if torchrun started it."""
    if "WORLD_SIZE" not in os.environ:
        yield place
        return
    if place.type == "cuda":
        place = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
        torch.cuda.set_device(place)
    distributed.init_process_group("nccl" if place.type == "cuda" else "gloo")
    yield place
    distributed.destroy_process_group()


def _hash_if_same(stored: Model, model: Model) -> str:
    weights = zip(stored.net.parameters(), model.net.parameters(), strict=True)
    return stored.hash if all(torch.equal(old, new.cpu()) for old, new in weights) else ""


def _run(trainer: Trainer, out: Path, init: str | None, layouts: Sequence[Layout], report: Report | None) -> None:
    config, rank, model_path, checkpoint = trainer.config, trainer.rank, out / _MODEL, out / _CHECKPOINT
    identity = asdict(trainer.net.config) | asdict(config) | {
        "data": round(sum(float(np.abs(layout.box).sum()) for layout in layouts), 6),
        "init": init,
    }  # fmt: skip
    del identity["steps"], identity["save_every"], identity["compile"]
    if checkpoint.exists():
        trainer.resume(checkpoint, identity)

    share = config.corpus_share if layouts else 1.0
    corpus_size = min(config.corpus_size, config.steps * config.groups * config.parts) if share else 0
    seeds = tqdm(range(corpus_size), "corpus", leave=False, disable=rank > 0 or None)
    words = trainer.net.encoding.vocabulary
    corpus = filter(words.covers, (corpus_layout(seed, words.categories) for seed in seeds))
    most = trainer.net.config.most_parts
    datasets = [batches.Dataset(layout for layout in source if layout.count <= most) for source in (layouts, corpus)]
    model = Model(trainer.average, commonest(dataset.sizes for dataset in datasets), terms=trainer.terms)
    if trainer.step and model_path.exists():  # a run keeps its graphs, whatever the corpus has gained since
        stored = load_model(model_path)
        model.graphs, model.hash = stored.graphs, _hash_if_same(stored, model) if trainer.step >= config.steps else ""
    with tqdm(
        desc="training", total=config.steps, initial=trainer.step, disable=rank > 0, mininterval=2, delay=2
    ) as bar:
        while trainer.step < config.steps:
            rate, loss = trainer.rate, trainer.advance(datasets, [1 - share, share])
            if not math.isfinite(loss):
                raise CageError(f"the loss is {loss} at step {trainer.step}; lower learning_rate")
            bar.set_postfix(loss=f"{loss:.4f}", samples=trainer.samples, refresh=False)
            bar.update()
            due = trainer.step % config.save_every == 0 or trainer.step == config.steps
            if rank == 0 and due:
                trainer.save(checkpoint, identity)
                save_model(model_path, model)
            if rank == 0 and report:
                report(trainer.step, loss, rate, model if due else None)
    if rank == 0:
        save_model(model_path, model)
