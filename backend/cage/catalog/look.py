"""Checking an asset's look, and drawing what it leaves open from its seed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..asset.layout import to_layout
from ..asset.rules import choose
from ..asset.types import SLOTS, Asset
from ..errors import CageError, about
from .designs import BUILTIN, DESIGNS, LIBRARY, designs_for
from .kinds import kind_of
from .labels import BASE, label_of
from .materials import material_name
from .stated import with_construction
from .styles import STYLES

_PLAIN = {"glass": "clear", "interior": "birch", "trim": "black", "display": "display"}


def check_look(asset: Asset) -> None:
    """Refuse unknown styles, slots, materials and meshes."""
    _check_meshes(asset)
    if asset.style:
        with about("style"):
            choose(asset.style, STYLES)
    with about("materials"):
        for slot, name in (asset.materials or {}).items():
            choose(slot, SLOTS)
            material_name(name)


def _check_meshes(asset: Asset) -> None:
    """Refuse pinned meshes that name no design, or none for the part's label."""
    for part in (part for part in asset.parts if part.mesh and not part.mesh.startswith(LIBRARY)):
        with about(f"part {part.name!r}: mesh"):
            if not str(part.mesh).startswith(BUILTIN):
                raise CageError(f"{part.mesh!r} is neither '{BUILTIN}<design>' nor '{LIBRARY}<object>#<part>'")
            label = BASE if part.parent is None else part.label and label_of(part.label)
            options = (
                designs_for(label, kind_of(asset).parts)
                if label
                else [name for names in DESIGNS.values() for name in names]
            )
            choose(str(part.mesh).removeprefix(BUILTIN), options)


def with_look(asset: Asset, seed: int) -> Asset:
    """Fill in the style and materials that are not pinned. The layout has a say only where its kind asks it."""
    first, second = np.random.default_rng([seed, 2]).random(2)
    kind = kind_of(asset)
    name = asset.style or kind.styles[int(first * len(kind.styles))]
    palettes: Sequence[str] = STYLES[choose(name, STYLES)].palettes
    if kind.palettes and not asset.style and asset.parts and (layout := to_layout(asset)).boxed.all():
        palettes = kind.palettes(layout)
    drawn = dict(zip(SLOTS, palettes[int(second * len(palettes))].split(), strict=False))
    pinned = {choose(slot, SLOTS): value for slot, value in (asset.materials or {}).items()}
    if "body" in pinned:  # what matched the body in the palette goes on matching it
        drawn |= {slot: pinned["body"] for slot in ("front", "top") if drawn[slot] == drawn["body"]}
    drawn = {**_PLAIN, **kind.materials, **drawn} if kind.palettes else {**drawn, **_PLAIN, **kind.materials}
    free = {slot: value for slot, value in drawn.items() if slot not in pinned}
    asset = replace(asset, style=name, materials=free | (asset.materials or {}))
    return with_construction(asset, STYLES[choose(name, STYLES)]) if asset.parts else asset
