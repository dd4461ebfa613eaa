"""The built-in corpus: seeded procedural layouts of the eight categories, for training."""

from random import Random

from ..asset.layout import Layout
from ..asset.types import GENERATED_CATEGORIES, MAX_GENERATED_PARTS
from . import appliances, furniture

_MAKERS = (
    furniture.storage, furniture.table, appliances.fridge, appliances.dishwasher,
    appliances.safe, appliances.oven, appliances.washer, appliances.microwave,
)  # fmt: skip
_SHARES = (34, 22, 9, 6, 7, 9, 6, 7)


def corpus_layout(seed: int, category: str | None = None) -> Layout:
    """The corpus object with this seed, of the given category or a drawn one."""
    rng = Random(seed)
    index = GENERATED_CATEGORIES.index(category) if category else rng.choices(range(len(_MAKERS)), _SHARES)[0]
    while True:
        plan = _MAKERS[index](rng)
        if rng.random() < 0.06:
            plan.drop_some()
        if len(plan.rows) <= MAX_GENERATED_PARTS and plan.is_sound():
            return plan.layout(index)
