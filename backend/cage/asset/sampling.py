"""Algorithm 1 of Hu et al. (2017): step a motion until it first becomes invalid."""

from collections.abc import Callable

import numpy as np

from .layout import Array


def free_steps(invalid: Callable[[Array], Array], most: int, chunk: int | None = None) -> int:
    """How many of the steps 1 to `most` can be taken in a row. `invalid` judges `chunk` step numbers at a time."""
    chunk = chunk or max(most, 1)
    for first in range(1, most + 1, chunk):
        blocked = invalid(np.arange(first, min(first + chunk, most + 1)))
        if blocked.any():
            return first + int(blocked.argmax()) - 1
    return most
