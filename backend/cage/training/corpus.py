"""The built-in corpus: seeded procedural layouts of the catalogue's kinds."""

from collections.abc import Collection
from random import Random

from ..asset.layout import Layout
from ..asset.types import MAX_GENERATED_PARTS
from ..catalog.kinds import CATEGORIES, KINDS, generated_kinds
from ..catalog.sketch import Sketch

_IRREGULAR = 0.06  # the share of objects that lose a few parts


def corpus_sketch(seed: int, categories: Collection[str] | None = None) -> tuple[str, Sketch]:
    """The category and sketch of the corpus object with this seed, among all categories or these."""
    rng = Random(seed)
    names = [name for name in generated_kinds() if categories is None or KINDS[name].category in categories]
    (name,) = rng.choices(names, [KINDS[name].share for name in names])
    kind = KINDS[name]
    assert kind.sample
    while True:
        sketch = kind.sample(rng)
        sketch.kind = name
        if rng.random() < _IRREGULAR and kind is CATEGORIES[kind.category] and not kind.fit:
            sketch.drop_some()
        if len(sketch.rows) <= MAX_GENERATED_PARTS and sketch.is_sound():
            return kind.category, sketch


def corpus_layout(seed: int, categories: Collection[str] | None = None) -> Layout:
    category, sketch = corpus_sketch(seed, categories)
    return sketch.layout(category)
