"""The CAGE authors' Lightning checkpoints. Only tensors are read: nothing in the file is ever called."""

import pickle
import zipfile
from collections import OrderedDict
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ..asset.terms import PARTNET
from ..errors import CageError, about
from .config import PRESETS, updated
from .store import Model, load_model, network
from .vocabulary import AUTHORS_CATEGORIES, AUTHORS_LABELS, Vocabulary

_STORAGES = {"FloatStorage": "<f4", "HalfStorage": "<f2", "DoubleStorage": "<f8"}
_ATTRIBUTES = ("aabb", "jtype", "jaxis", "range", "label")
_ATTENTIONS = {"local": "attr_attn", "global": "global_attn", "graph": "graph_attn"}
_NORMS = {"global": "norm2", "graph": "norm3", "feed": "norm4"}
_TERM_ORDER = [0, 1, 3, 4, 5, 2, 6, 7]  # theirs has the first attention's gate third


class _Inert(dict):
    """Stands in for every class and function that a checkpoint names, and swallows whatever it is given."""

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    __setstate__ = append = extend = add = __call__ = __init__
    __hash__ = object.__hash__  # type: ignore[assignment]


def _tensor(
    storage: Any, offset: int, shape: tuple[int, ...], strides: tuple[int, ...], *_: Any
) -> torch.Tensor | None:
    return None if storage is None else torch.as_strided(storage, shape, strides, offset)


class _Reader(pickle.Unpickler):
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive, self.prefix = archive, archive.namelist()[0].split("/")[0]
        super().__init__(archive.open(f"{self.prefix}/data.pkl"))

    def find_class(self, module: str, name: str) -> Any:
        known = {"OrderedDict": OrderedDict, "_rebuild_tensor_v2": _tensor, **_STORAGES}
        return known.get(name, _Inert)

    def persistent_load(self, key: Any) -> torch.Tensor | None:
        if not isinstance(key[1], str):
            return None
        return torch.from_numpy(
            np.frombuffer(self.archive.read(f"{self.prefix}/data/{key[2]}"), key[1]).astype(np.float32)
        )


def convert(path: Path, heads: int = 8) -> Model:
    """The model in a checkpoint. The weights show neither heads nor data: the authors use 8, and PartNet-Mobility."""
    with about(path):
        try:
            with zipfile.ZipFile(path) as archive:
                state = _Reader(archive).load()["state_dict"]
            model = from_authors(state, heads)
        except CageError:
            raise
        except (
            OSError,
            zipfile.BadZipFile,
            pickle.PickleError,
            LookupError,
            TypeError,
            ValueError,
            AttributeError,
            EOFError,
            RuntimeError,
        ) as error:
            raise CageError(f"not a CAGE Lightning checkpoint ({type(error).__name__}: {str(error)[:80]})") from None
    known = set(AUTHORS_CATEGORIES + AUTHORS_LABELS)
    graphs = [graph for graph in load_model().graphs if {graph.category, *graph.labels} <= known]
    graphs = [graph for graph in graphs if len(graph.parents) <= model.net.config.most_parts]
    return Model(model.net, graphs, terms=(PARTNET,))


def from_authors(state: dict[str, torch.Tensor], heads: int) -> Model:
    """Our `paper` network from tensors under the authors' names."""
    theirs = {name.removeprefix("model."): tensor for name, tensor in state.items()}
    layers = len({name.split(".")[1] for name in theirs if name.startswith("attn_layers.")})
    ours = {"node": theirs["pe_node.embed.weight"], "attribute": theirs["pe_attr.embed.weight"]}

    def copy(target: str, source: str) -> None:
        ours.update({f"{target}.{field}": theirs[f"{source}.{field}"] for field in ("weight", "bias")})

    for i, attribute in enumerate(_ATTRIBUTES):
        for layer in (0, 2):
            copy(f"embed.{i}.{layer}", f"{attribute}_emb.{layer}")
    for i, norm in enumerate([*(f"attn_layers.{i}.norm1" for i in range(layers)), "final_layer.norm"]):
        copy(f"contexts.{i}.time.0", f"{norm}.emb.timestep_embedder.linear_1")
        copy(f"contexts.{i}.time.2", f"{norm}.emb.timestep_embedder.linear_2")
        table = theirs[f"{norm}.emb.class_embedder.embedding_table.weight"]
        ours[f"contexts.{i}.category.weight"] = table[: len(AUTHORS_CATEGORIES) + 1]
        copy(f"modulate.{i}", f"{norm}.linear")
    for i in range(layers):
        block, layer_name = f"blocks.{i}", f"attn_layers.{i}"
        for field in ("weight", "bias"):
            ours[f"modulate.{i}.{field}"] = (
                ours[f"modulate.{i}.{field}"].unflatten(0, (8, -1))[_TERM_ORDER].flatten(0, 1)
            )
        for kind, name in _ATTENTIONS.items():
            ours[f"{block}.attention.{kind}.qkv.weight"] = torch.cat(
                [theirs[f"{layer_name}.{name}.to_{x}.weight"] for x in "qkv"]
            )
            copy(f"{block}.attention.{kind}.out", f"{layer_name}.{name}.to_out.0")
        for kind, name in _NORMS.items():
            copy(f"{block}.norms.{kind}", f"{layer_name}.{name}")
        copy(f"{block}.expand", f"{layer_name}.ff.net.0.proj")
        copy(f"{block}.contract", f"{layer_name}.ff.net.2")
    copy("head", "final_layer.linear")
    width, hidden = ours["blocks.0.contract.weight"].shape
    config = updated(PRESETS["paper"][0], {"layers": layers, "width": width, "hidden": hidden, "heads": heads})
    return Model(network(config, Vocabulary(AUTHORS_CATEGORIES, AUTHORS_LABELS), ours), [])
