"""Model files: safetensors, with the network's settings and its training graphs in the metadata."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from ..asset.request import Graph
from ..asset.rules import rule_for
from ..asset.terms import UNRECORDED, of_model
from ..catalog.kinds import CATEGORIES, KINDS
from ..catalog.labels import LABELS
from ..errors import CageError, about
from ..files import atomic, file_hash, parse_json
from . import SHIPPED
from .config import NetConfig, updated
from .denoiser import Denoiser
from .vocabulary import AUTHORS_LABELS, Vocabulary

MODEL_FORMAT = 3
# Format 1 stored no words. Its graphs count labels in this order, whatever the design.
_WORDS_1 = Vocabulary(
    ("StorageFurniture", "Table", "Refrigerator", "Dishwasher", "Safe", "Oven", "WashingMachine", "Microwave"),
    ("base", "door", "drawer", "tray", "shelf", "knob", "wheel", "handle"),
)


@dataclass
class Model:
    """A denoiser, and what is known of its training data: the commonest graphs, and the conditions of its use."""

    net: Denoiser
    graphs: list[Graph]
    hash: str = ""
    terms: tuple[str, ...] = (UNRECORDED,)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.net.encoding.vocabulary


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
        if header.get("format") not in range(1, MODEL_FORMAT + 1):
            raise CageError(f"model format {header.get('format')} needs a newer release")
        recorded = header.get("terms", [])
        if not isinstance(recorded, list) or not all(isinstance(term, str) for term in recorded):
            raise CageError("its terms must be a list of texts")
    return tensors, header


def stored_vocabulary(header: dict[str, Any], design: str) -> Vocabulary:
    """The words of a model file or checkpoint."""
    if header["format"] == 1:
        return replace(_WORDS_1, labels=AUTHORS_LABELS) if design == "paper" else _WORDS_1
    with about("vocabulary"):
        return rule_for(Vocabulary, {"categories": CATEGORIES, "labels": LABELS, "kinds": KINDS}).read(
            header.get("vocabulary")
        )


def save_model(path: Path, model: Model) -> None:
    """Graphs are stored as lists of their fields, with category and labels by their place in the vocabulary.

    A model that has a hash keeps it, so that its results still know it in a file that is written anew.
    """
    words = model.vocabulary
    graphs = [
        [words.categories.index(graph.category), graph.parents, list(map(words.labels.index, graph.labels)), *graph[3:]]
        for graph in model.graphs
    ]
    header = {"net": asdict(model.net.config), "vocabulary": asdict(words), "graphs": graphs, "terms": model.terms}
    write_tensors(path, model.net.state_dict(), header | ({"hash": model.hash} if model.hash else {}))


def _sized(
    kind: str | None = None, size: Sequence[float] = (), spread: Sequence[float] = ()
) -> tuple[str | None, tuple[float, ...], tuple[float, ...]]:
    """Formats 1 and 2 stored none of these."""
    return kind, tuple(map(float, size)), tuple(map(float, spread))


def _stored_graphs(header: dict[str, Any], vocabulary: Vocabulary) -> list[Graph]:
    words = _WORDS_1 if header["format"] == 1 else vocabulary
    try:
        return [
            Graph(words.categories[category], parents, [words.labels[label] for label in labels], seen, *_sized(*rest))
            for category, parents, labels, seen, *rest in header.get("graphs", [])
        ]
    except (IndexError, TypeError, ValueError):
        raise CageError("its graphs are damaged") from None


def load_model(path: Path | None = None) -> Model:
    """A model file, or the shipped model."""
    path = path or SHIPPED
    tensors, header = read_tensors(path)
    with about(path):
        config = updated(NetConfig(), header.get("net"))
        vocabulary = stored_vocabulary(header, config.design)
        net, graphs = network(config, vocabulary, tensors), _stored_graphs(header, vocabulary)
    digest = str(header.get("hash") or file_hash(path))
    return Model(net, graphs, digest, of_model(header.get("terms"), digest))


def network(config: NetConfig, vocabulary: Vocabulary, tensors: dict[str, torch.Tensor]) -> Denoiser:
    """A denoiser with these weights."""
    if config.layers * config.width * config.hidden > sum(tensor.numel() for tensor in tensors.values()):
        raise CageError("the weights do not fit the network's settings")
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise CageError("the weights hold NaN or infinity")
    net = Denoiser(config, vocabulary)
    try:
        net.load_state_dict(tensors)
    except RuntimeError:
        raise CageError("the weights do not fit the network's settings") from None
    return net.eval()
