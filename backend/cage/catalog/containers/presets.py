"""Requests for the variants, some of which only a size or a range tells apart."""

from ...asset.layout import default_names
from ...asset.types import Asset, Joint, Part, Span
from ..labels import BASE, HANDLE, LID


def preset(
    category: str, children: str, size: tuple[float | Span | None, ...] | None = None, swing: float | None = None
) -> Asset:
    """`children` are the labels of the body's parts. A `+` gives one a handle, and `swing` is the lids' range."""
    words, parts = children.split(), [Part("body", label=BASE.name)]
    labels = [word.removesuffix("+") for word in words]
    for word, label, name in zip(words, labels, default_names(labels), strict=True):
        joint = Joint("revolute", range=(0.0, swing)) if swing and label == LID.name else Joint()
        parts.append(Part(name, "body", label, joint=joint))
        parts += [Part(f"{name}_{HANDLE.name}", name, HANDLE.name)] * (word != label)
    return Asset(category, size, tuple(parts))
