"""Model files: safetensors, with the network's settings and its training graphs in the metadata."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from ..errors import CageError, about
from ..files import atomic, file_hash, parse_json
from . import SHIPPED
from .config import NetConfig, updated
from .denoiser import Denoiser

MODEL_FORMAT = 1


@dataclass
class Model:
    """A denoiser. `graphs` lists [category, parents, labels, count] for the commonest graphs that it was trained on."""

    net: Denoiser
    graphs: list[Any]
    hash: str = ""


def write_tensors(path: Path, tensors: dict[str, torch.Tensor], header: dict[str, Any]) -> None:
    """Write tensors and a JSON header, whole or not at all."""
    metadata = {"cage": json.dumps({"format": MODEL_FORMAT, **header}, separators=(",", ":"))}
    with atomic(path) as draft:
        draft.write_bytes(
            save({name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}, metadata)
        )


def read_tensors(path: Path) -> tuple[dict[str, torch.Tensor], dict[str, Any]]:
    """The tensors and header that `write_tensors` wrote."""
    with about(path):
        try:
            with safe_open(path, "pt") as file:
                tensors, metadata = {name: file.get_tensor(name) for name in file.keys()}, file.metadata() or {}  # noqa: SIM118
        except FileNotFoundError:
            raise CageError("no such model file") from None
        except (SafetensorError, OSError) as error:
            raise CageError(f"not a whole safetensors file ({error})") from None
        header = parse_json(metadata.get("cage", "null"))
        if not isinstance(header, dict):
            raise CageError("not a CAGE model; `cage convert` reads the authors' checkpoints")
        if header.get("format") != MODEL_FORMAT:
            raise CageError(f"model format {header.get('format')} needs a newer release")
    return tensors, header


def save_model(path: Path, model: Model) -> None:
    write_tensors(path, model.net.state_dict(), {"net": asdict(model.net.config), "graphs": model.graphs})


def load_model(path: Path | None = None) -> Model:
    """A model file, or the shipped model."""
    path = path or SHIPPED
    tensors, header = read_tensors(path)
    with about(path):
        net = network(updated(NetConfig(), header.get("net")), tensors)
    return Model(net, header.get("graphs", []), file_hash(path))


def network(config: NetConfig, tensors: dict[str, torch.Tensor]) -> Denoiser:
    """A denoiser with these weights."""
    if config.layers * config.width * config.hidden > sum(tensor.numel() for tensor in tensors.values()):
        raise CageError("the weights do not fit the network's settings")
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise CageError("the weights hold NaN or infinity")
    net = Denoiser(config)
    try:
        net.load_state_dict(tensors)
    except RuntimeError:
        raise CageError("the weights do not fit the network's settings") from None
    return net.eval()
