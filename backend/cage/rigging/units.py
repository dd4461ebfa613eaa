"""Mobility units, grouped in motion classes, and the learned distance from a snapshot to them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ..asset import layout as ids
from ..asset.layout import Array
from ..errors import CageError
from ..files import atomic
from . import descriptors

UNITS_FORMAT = 1
SHIPPED = Path(__file__).with_name("units.safetensors")
CLASSES = (
    "fixed", "hinge, level axis at the side", "hinge, upright axis at the side", "spin, level axis at the centre",
    "spin, upright axis at the centre", "slide, level", "slide, upright", "screw",
)  # fmt: skip


def motion_class(kind: int, direction: Array) -> int:
    """By joint type, axis direction and axis position."""
    first = {ids.REVOLUTE: 1, ids.CONTINUOUS: 3, ids.PRISMATIC: 5}.get(kind)
    return (0 if kind == ids.FIXED else 7) if first is None else first + int(abs(direction[2]) > 0.8)


@dataclass
class Units:
    ends: Array  # (units, 2, descriptors, bins): the start and the end snapshot
    classes: Array  # (units,)
    scale: Array  # (descriptors,) the distance that counts as 1
    weights: Array  # (classes, descriptors), each row summing to 1

    def table(self, snapshot: Array) -> Array:
        """Each descriptor's distance (units, descriptors) to each unit: the mean of those to its two ends."""
        return np.minimum(descriptors.distances(snapshot, self.ends) / self.scale, 1).mean(-2)

    def class_distances(self, snapshot: Array, nearest: int = 3) -> Array:
        """For each class, the mean distance to its nearest units."""
        distance = (self.table(snapshot) * self.weights[self.classes]).sum(1)
        return np.array(
            [
                np.sort(found)[:nearest].mean() if len(found := distance[self.classes == c]) else 1.0
                for c in range(len(CLASSES))
            ]
        )

    def save(self, path: Path) -> None:
        arrays = {
            "ends": self.ends.astype(np.float16),
            "classes": self.classes,
            "scale": self.scale,
            "weights": self.weights,
        }
        with atomic(path) as draft:
            draft.write_bytes(
                save({k: np.ascontiguousarray(v) for k, v in arrays.items()}, {"cage_units": json.dumps(UNITS_FORMAT)})
            )


@cache
def load_units(path: Path | None = None) -> Units:
    """A file from `cage learn`, or the shipped units."""
    try:
        with safe_open(path or SHIPPED, "np") as file:
            version = (file.metadata() or {}).get("cage_units")
            if version != json.dumps(UNITS_FORMAT):
                raise CageError(
                    f"{path}: "
                    + (f"units format {version} needs a newer release" if version else "not a file from `cage learn`")
                )
            ends, classes, scale, weights = (file.get_tensor(name) for name in ("ends", "classes", "scale", "weights"))
    except (SafetensorError, OSError) as error:
        raise CageError(f"{path}: not a whole file of units ({error})") from None
    return Units(ends.astype(float), classes, scale, weights)
