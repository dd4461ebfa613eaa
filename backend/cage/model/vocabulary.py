"""The words that a model knows, in the order of its weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from ..asset.layout import Array, Layout, words
from ..asset.rules import WordOf
from ..asset.types import Asset
from ..catalog.kinds import CATEGORIES, generated_categories, generated_kinds, kind_of
from ..catalog.labels import BASE, Role, generated_labels, label_of
from ..errors import CageError

# The CAGE authors' weights number their categories and labels in these orders.
AUTHORS_CATEGORIES = (
    "Table", "Dishwasher", "StorageFurniture", "Refrigerator", "WashingMachine", "Microwave", "Oven", "Safe",
)  # fmt: skip
AUTHORS_LABELS = ("door", "drawer", "base", "handle", "wheel", "knob", "shelf", "tray")


@dataclass(frozen=True)
class Vocabulary:
    categories: tuple[Annotated[str, WordOf("categories")], ...]
    labels: tuple[Annotated[str, WordOf("labels")], ...]
    kinds: tuple[Annotated[str, WordOf("kinds")], ...] = ()  # a model that knows none is told nothing of a brief

    @staticmethod
    def of_catalogue(design: str) -> "Vocabulary":
        """The words of a new model."""
        first = AUTHORS_LABELS if design == "paper" else ()
        labels = tuple(dict.fromkeys((*first, *generated_labels())))
        return Vocabulary(generated_categories(), labels, () if design == "paper" else generated_kinds())

    def __contains__(self, word: str) -> bool:
        return word in self.categories or word in self.labels or word in self.kinds

    def require(self, request: Asset) -> None:
        """Refuse a request that uses another word. A label that says nothing of its part counts as left open."""
        labels = [part.label for part in request.parts if label_of(part.label).role is not Role.OTHER]
        kinds = [request.kind] if kind_of(request) is not CATEGORIES[kind_of(request).category] else []
        for noun, used, known in (
            ("category", [request.category], self.categories),
            ("label", labels, self.labels),
            ("kind", kinds, self.kinds or self.categories),
        ):
            for word in (word for word in used if word and word not in known):
                raise CageError(f"the model does not know the {noun} {word!r}; it was trained on {', '.join(known)}")

    def covers(self, layout: Layout) -> bool:
        """Whether a layout can be trained on: one carcass, and no other word."""
        labels = layout.label.tolist()
        known = layout.category.item() in self.categories and set(labels) <= set(self.labels)
        return known and labels.count(BASE.name) == (labels[layout.root] == BASE.name)


def numbered(values: Array, known: Sequence[str]) -> Array:
    """Each word's place among the known ones, or -1."""
    places = {word: place for place, word in enumerate(known)}
    return np.array([places.get(word, -1) for word in values.flat], np.int64).reshape(values.shape)


def named(places: Array, known: Sequence[str]) -> Array:
    return words(known)[places]
