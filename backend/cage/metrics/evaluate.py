"""Scoring samples against real objects."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..asset.layout import Array, to_layout
from ..asset.mesh import Built
from ..asset.types import Asset, Part
from ..catalog.labels import FRONTS, OTHER, playing
from ..layout.choose import layouts
from .checks import motion_agrees, pins_kept
from .distances import aid_matrix, aor, id_matrix, point_states
from .soundness import floating, overlapping, restricted

if TYPE_CHECKING:
    from ..model.sampler import Sampler
    from ..model.store import Model

Scores = dict[str, float]


def can_generate(asset: Asset, model: "Model") -> bool:
    """Whether a model knows an object's words, and takes so many parts."""
    words = {asset.category, *(part.label for part in request_for(asset).parts if part.label)}
    return all(word and word in model.vocabulary for word in words) and len(asset.parts) <= model.net.config.most_parts


def request_for(asset: Asset, with_boxes: bool = False) -> Asset:
    """An object's graph and labels, and perhaps its boxes. A flat box is given a hair of thickness."""
    parts = []
    for part in asset.parts:
        box = part.box and replace(part.box, max=tuple(np.maximum(part.box.max, np.add(part.box.min, 1e-4)).tolist()))
        parts.append(
            Part(part.name, part.parent, None if part.label == OTHER.name else part.label, box if with_boxes else None)
        )
    return Asset(asset.category, parts=tuple(parts))


def sample_for(sampler: "Sampler", real: Sequence[Asset], each: int, raw: bool) -> tuple[list[Asset], Scores]:
    """Samples for the graphs of real objects, and the scores that need the model itself."""
    wanted = [(request_for(asset), number * each + k) for number, asset in enumerate(real) for k in range(each)]
    boxed = [(request_for(asset, True), number) for number, asset in enumerate(real)]
    results = layouts(sampler, wanted + boxed, raw)
    kept = [
        pins_kept(request, made)
        for (request, _), made in zip(wanted + boxed, results, strict=True)
        if isinstance(made, Asset)
    ]
    right = []
    for asset, made in zip(real, results[len(wanted) :], strict=True):
        truth, guess = to_layout(asset), to_layout(made) if isinstance(made, Asset) else None
        opens = np.flatnonzero(playing(truth, *FRONTS))
        right += [guess is not None and motion_agrees(truth, i, guess, i) for i in opens]
    samples = [made for made in results[: len(wanted)] if isinstance(made, Asset)]
    return samples, {"answered": len(samples) / len(wanted), "pins kept": _mean(kept), "part to motion": _mean(right)}


def plausibility(samples: Sequence[Asset]) -> Scores:
    """Scores that need no real objects."""
    made = [to_layout(sample) for sample in samples]
    loose = np.array([floating(layout).any() for layout in made])
    return {
        "AOR": _mean([ratio for layout in made if (ratio := aor(layout)) is not None]),
        "with an overlap": _mean(np.array([overlapping(layout).any() for layout in made])),
        "with floating parts": _mean(loose),
        "nothing floating, full ranges": _mean(~loose & ~np.array([restricted(sample).any() for sample in samples])),
    }


def likeness(real: Sequence[Asset], samples: Sequence[Asset]) -> Scores:
    """MMD, COV and 1-NNA by AID, matched within each category. The real objects may stand in for the samples too:
    each is then matched with the others, and there is no 1-NNA.
    """
    every = [to_layout(asset) for asset in (*real, *samples)]

    def distance(rows: Array, columns: Array) -> Array:
        return aid_matrix([every[i] for i in rows], [every[i] for i in columns])

    return _matched(real, samples, distance, "AID", True)


def mesh_likeness(real: Sequence[Built], samples: Sequence[Built], points: int, as_authors: bool = False) -> Scores:
    """MMD and COV by ID."""
    clouds = [point_states(built, points, as_authors) for built in (*real, *samples)]

    def distance(rows: Array, columns: Array) -> Array:
        return id_matrix([clouds[i] for i in rows], [clouds[i] for i in columns], as_authors)

    name = "ID (authors)" if as_authors else "ID"
    return _matched([built.asset for built in real], [built.asset for built in samples], distance, name, False)


def _matched(
    real: Sequence[Asset], samples: Sequence[Asset], distance: Callable[[Array, Array], Array], name: str, nna: bool
) -> Scores:
    categories = np.array([str(asset.category) for asset in (*real, *samples)])
    is_real = np.arange(len(categories)) < len(real)
    nearest: list[float] = []
    covered, told_apart = 0, []
    for category in sorted(set(categories[is_real]) & set(categories[~is_real])):
        truths, fakes = (np.flatnonzero((categories == category) & side) for side in (is_real, ~is_real))
        table = distance(fakes, truths)
        same = np.array([[samples[i - len(real)] is real[k] for k in truths] for i in fakes])
        if same.all():
            continue
        table[same] = np.inf
        nearest += table.min(0).tolist()
        covered += len(set(table.argmin(1).tolist()))
        if nna and not same.any():  # on sets of equal size, so that 0.5 is ideal
            both = np.concatenate([truths, fakes[np.unique(np.linspace(0, len(fakes) - 1, len(truths)).astype(int))]])
            within = distance(both, both) + np.diag(np.full(len(both), np.inf))
            told_apart += (is_real[both[within.argmin(1)]] == is_real[both]).tolist()
    scores = {f"MMD-{name}": _mean(nearest), f"COV-{name}": covered / len(nearest) if nearest else np.nan}
    return scores | ({f"1-NNA-{name}": _mean(told_apart)} if nna else {})


def _mean(values: Sequence[float] | Array) -> float:
    return float(np.mean(values)) if len(values) else np.nan
