"""The material of each slot: left to the style, a finish from the catalogue, or a colour."""

from contextlib import suppress
from typing import Any

from bpy.props import EnumProperty, FloatVectorProperty

from cage.asset.rules import choose
from cage.asset.types import SLOTS
from cage.errors import CageError

from .. import menus
from ..graph import fields
from ..menus import AUTO
from ..rig import find
from . import icons

COLOUR = "COLOUR"
_UNKNOWN = "grey"  # shown for a slot that is left open, until there is an asset


@menus.lazy
def _entries() -> list[Any]:
    from cage.catalog.materials import FINISHES

    named = [(name, menus.title(name), "", icons.swatch(finish.colour)) for name, finish in FINISHES.items()]
    first = [(AUTO, "Any", "Left to the style", 0), (COLOUR, "Colour", "The paint in the swatch", "COLOR")]
    return [(*entry, number) for number, entry in enumerate([*first, *named])]


def _in(materials: dict[str, str] | None, slot: str) -> str | None:
    """A loaded request may spell slots and finishes in any way. Generate reports those that are unknown."""
    from cage.catalog.materials import material_name

    for key, value in (materials or {}).items():
        with suppress(CageError):
            if choose(key, SLOTS) == slot:
                return material_name(value)
    return None


def _pin(graph: Any, slot: str, material: str | None) -> None:
    for key in fields.read(graph, "materials") or ():
        if _in({key: _UNKNOWN}, slot):
            fields.write(graph, "materials", key, to=None)
    fields.write(graph, "materials", slot, to=material)


def _shown(graph: Any, slot: str) -> str:
    """The six hex digits of the slot's pin, or else of what the last asset has."""
    from cage.catalog.materials import finish_of

    name = _in(fields.read(graph, "materials"), slot)
    if not name and graph.target and find.ASSET in graph.target:
        with suppress(CageError):
            name = _in(find.asset_of(graph.target).materials, slot)
    return finish_of(name or _UNKNOWN).colour


def _painted(rgb: tuple[float, ...]) -> str:
    """A finish's own colour means that finish: cancelling the colour picker sets the colour that it started from."""
    from cage.catalog.materials import FINISHES

    digits = bytes(round(255 * channel) for channel in rgb).hex()
    return next((name for name, finish in FINISHES.items() if finish.colour == digits), f"#{digits}")


def properties(slot: str) -> dict[str, Any]:
    def get(owner: Any) -> int:
        name = _in(fields.read(owner.id_data.cage, "materials"), slot) or AUTO
        return [entry[0] for entry in _entries(None, None)].index(COLOUR if name.startswith("#") else name)

    def choose_entry(owner: Any, number: int) -> None:
        graph, name = owner.id_data.cage, _entries(None, None)[number][0]
        _pin(graph, slot, {AUTO: None, COLOUR: f"#{_shown(graph, slot)}"}.get(name, name))

    finish = EnumProperty(name=slot.title(), items=_entries, get=get, set=choose_entry, options=set())
    colour = FloatVectorProperty(
        name=f"{slot.title()} Colour",
        description="Paint it in any colour",
        subtype="COLOR_GAMMA",
        min=0,
        max=1,
        options=set(),
        get=lambda owner: [channel / 255 for channel in bytes.fromhex(_shown(owner.id_data.cage, slot))],
        set=lambda owner, rgb: _pin(owner.id_data.cage, slot, _painted(rgb)),
    )
    return {slot: finish, f"{slot}_colour": colour}
