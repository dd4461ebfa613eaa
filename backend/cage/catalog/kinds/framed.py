"""What doors and windows share as kinds: leaves that hang in a frame."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from ...asset.types import INSET, NONE, Asset, Construction, Vec3
from ..kind import Kind
from ..labels import DOOR, HANDLE, KNOB, LATCH, LEVER, LID, PANEL
from ..openings.fit import CONSTRUCTION, fit
from ..openings.frame import build
from ..openings.framing import Framing
from ..openings.ironmongery import grip
from ..openings.leaves import leaf


def framed(
    category: str, framing: Framing, presets: Mapping[str, tuple[str, Vec3]], palettes: Sequence[str], **fields: Any
) -> Kind:
    """Each preset is its `fronts` and its size."""
    return Kind(
        category,
        construction=CONSTRUCTION,
        build=partial(build, framing),
        share=4,
        presets={name: Asset(category, size, fronts=fronts) for name, (fronts, size) in presets.items()},
        palettes=lambda _: palettes,
        supports=(NONE,),
        usual=Construction(fronts=INSET, support=NONE),
        limits=framing.sizes,
        gripped=(),
        fit=partial(fit, framing),
        parts={
            **dict.fromkeys((DOOR, PANEL, LID), partial(leaf, framing)),
            **dict.fromkeys((LEVER, KNOB, HANDLE, LATCH), grip),
        },
        **fields,
    )
