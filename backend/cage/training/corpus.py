"""The built-in corpus: seeded procedural layouts of the catalogue's kinds."""

from collections.abc import Collection
from random import Random

from ..asset.layout import Layout
from ..asset.types import MAX_GENERATED_PARTS
from ..catalog.kinds import KINDS
from ..catalog.sketch import Sketch

_IRREGULAR = 0.06  # the share of objects that lose a few parts


def corpus_sketch(seed: int, categories: Collection[str] | None = None) -> tuple[str, Sketch]:
    """The category and sketch of the corpus object with this seed, among all categories or these."""
    rng = Random(seed)
    kinds = [kind for kind in KINDS.values() if kind.sample and (categories is None or kind.category in categories)]
    (kind,) = rng.choices(kinds, [kind.share for kind in kinds])
    assert kind.sample
    while True:
        sketch = kind.sample(rng)
        if rng.random() < _IRREGULAR:
            sketch.drop_some()
        if len(sketch.rows) <= MAX_GENERATED_PARTS and sketch.is_sound():
            return kind.category, sketch


def corpus_layout(seed: int, categories: Collection[str] | None = None) -> Layout:
    category, sketch = corpus_sketch(seed, categories)
    return sketch.layout(category)
