"""Settings of the network and of training, and the two presets."""

import tomllib
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, TypeVar

from ..asset.types import MAX_GENERATED_PARTS
from ..errors import CageError, about

PAPER_PARTS = 32


@dataclass(frozen=True)
class NetConfig:
    """`design` fixes the encoding and the objective; the rest sizes the denoiser."""

    design: str = "fast"
    layers: int = 8
    width: int = 160
    heads: int = 5
    hidden: int = 320
    dropout: float = 0.0
    local_attention: bool = False
    global_attention: bool = True
    graph_attention: bool = False
    sampling_steps: int = 8
    # The rest is for `paper` alone. The defaults are what its files meant before they had these settings.
    pinned_steps: int = 0  # steps for a request with pins, which go in clean; with 0 they go in noised
    continuous_degrees: float = 0.0  # the range that a continuous joint is encoded with

    @property
    def most_parts(self) -> int:
        """Of one carcass. The paper's network has an embedding for each."""
        return PAPER_PARTS if self.design == "paper" else MAX_GENERATED_PARTS


@dataclass(frozen=True)
class TrainConfig:
    """A step is `groups` batches, each of one part count and about `parts` parts, each object drawn `repeats` times."""

    steps: int = 14000
    groups: int = 4
    parts: int = 320
    repeats: int = 1
    optimizer: str = "muon"
    learning_rate: float = 3e-3
    weight_decay: float = 0.02
    warmup: int = 100
    schedule: str = "plateau"
    ema: float = 0.995
    corpus_size: int = 200_000
    corpus_share: float = 0.0
    precision: str = "auto"
    compile: bool = False
    seed: int = 0
    save_every: int = 250


PRESETS = {
    "fast": (NetConfig(), TrainConfig()),
    "paper": (
        NetConfig("paper", 12, 128, 8, 512, 0.1, True, True, True, 100, pinned_steps=1000, continuous_degrees=360.0),
        TrainConfig(
            steps=41000, groups=8, parts=400, repeats=10, optimizer="adamw", learning_rate=5e-4,
            weight_decay=0.01, warmup=164, schedule="cosine", ema=0.999,
        ),
    ),
}  # fmt: skip
FINE_TUNING: dict[str, Any] = {"steps": 500, "learning_rate": 5e-4, "warmup": 20, "ema": 0.98}
_CHOICES = {
    "design": ("fast", "paper"),
    "optimizer": ("muon", "adamw"),
    "schedule": ("plateau", "cosine"),
    "precision": ("auto", "float32", "bfloat16"),
}
_MAY_BE_ZERO = {
    "dropout",
    "weight_decay",
    "warmup",
    "ema",
    "corpus_share",
    "seed",
    "pinned_steps",
    "continuous_degrees",
}
_MOST = {"dropout": 0.9, "ema": 1, "corpus_share": 1, "layers": 256, "width": 8192, "sampling_steps": 1000}
_MOST |= {"pinned_steps": 1000, "continuous_degrees": 360}
Config = TypeVar("Config", NetConfig, TrainConfig)


def updated(config: Config, changes: Any) -> Config:
    """A config with checked changes."""
    if not isinstance(changes, dict):
        raise CageError("settings must be a table")
    known = {field.name: type(getattr(config, field.name)) for field in fields(config)}
    for key, value in changes.items():
        if key not in known:
            raise CageError(f"unknown setting {key!r}; choose from {', '.join(known)}")
        if type(value) is not known[key] and (type(value), known[key]) != (int, float):
            raise CageError(f"{key} must be of type {known[key].__name__}")
        if key in _CHOICES and value not in _CHOICES[key]:
            raise CageError(f"{key} must be one of {', '.join(_CHOICES[key])}")
        if type(value) in (int, float) and not (
            0 < value <= _MOST.get(key, 1e12) or (value == 0 and key in _MAY_BE_ZERO)
        ):
            raise CageError(f"{key} = {value} is out of range")
    result = replace(config, **{key: known[key](value) for key, value in changes.items()})
    if isinstance(result, NetConfig) and result.width % result.heads:
        raise CageError("width must be a multiple of heads")
    return result


def read_config(path: Path, net: NetConfig, train: TrainConfig) -> tuple[NetConfig, TrainConfig]:
    """Apply a TOML file with the tables `model` and `train`."""
    with about(path):
        try:
            document = tomllib.loads(path.read_text("utf-8-sig"))
        except (OSError, ValueError) as error:
            raise CageError(str(error)) from None
        for key in document.keys() - {"model", "train"}:
            raise CageError(f"unknown table {key!r}; use [model] and [train]")
        return updated(net, document.get("model", {})), updated(train, document.get("train", {}))
