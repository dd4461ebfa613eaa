"""Model files: safetensors, with the network's settings and its training graphs in the metadata."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from ..asset.terms import UNRECORDED, of_model
from ..errors import CageError, about
from ..files import atomic, file_hash, parse_json
from . import SHIPPED
from .config import NetConfig, updated
from .denoiser import Denoiser

MODEL_FORMAT = 1


@dataclass
class Model:
    """A denoiser, and what is known of its training data.

    `graphs` lists [category, parents, labels, count] for the commonest graphs, and `terms` the data's conditions.
    """

    net: Denoiser
    graphs: list[Any]
    hash: str = ""
    terms: tuple[str, ...] = (UNRECORDED,)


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
                # Copies, because the file's own tensors keep it mapped, and Windows cannot replace a mapped file.
                tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
                metadata = file.metadata() or {}
        except FileNotFoundError:
            raise CageError("no such model file") from None
        except (SafetensorError, OSError) as error:
            raise CageError(f"not a whole safetensors file ({error})") from None
        header = parse_json(metadata.get("cage", "null"))
        if not isinstance(header, dict):
            raise CageError("not a CAGE model; `cage convert` reads the authors' checkpoints")
        if header.get("format") != MODEL_FORMAT:
            raise CageError(f"model format {header.get('format')} needs a newer release")
        recorded = header.get("terms", [])
        if not isinstance(recorded, list) or not all(isinstance(term, str) for term in recorded):
            raise CageError("its terms must be a list of texts")
    return tensors, header


def save_model(path: Path, model: Model) -> None:
    header = {"net": asdict(model.net.config), "graphs": model.graphs, "terms": model.terms}
    write_tensors(path, model.net.state_dict(), header)


def load_model(path: Path | None = None) -> Model:
    """A model file, or the shipped model."""
    path = path or SHIPPED
    tensors, header = read_tensors(path)
    with about(path):
        net = network(updated(NetConfig(), header.get("net")), tensors)
    digest = file_hash(path)
    return Model(net, header.get("graphs", []), digest, of_model(header.get("terms"), digest))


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
