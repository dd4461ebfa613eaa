"""The panels' properties. They are views of the graph's pins, and store nothing but the selected cell."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import EnumProperty, PointerProperty

from cage.asset.types import DETAILS, MEDIUM, MOUNTINGS, SLOTS, SUPPORTS

from .. import menus
from ..graph import fields
from ..graph.prop import CageScene
from ..graph.tree import kind_in
from . import finishes, lengths
from .fronts import CageFronts
from .kinds import kind_property

Menu = Callable[[Any, Any], list[Any]]
_MOUNTINGS, _SUPPORTS = menus.entries(menus.in_order(MOUNTINGS)), menus.entries(menus.in_order(SUPPORTS))


def _supports(owner: Any, _context: Any) -> list[menus.Entry]:
    """Those that the kind can stand on, and whatever a loaded request asks for."""
    graph = owner.id_data.cage
    offered = (menus.AUTO, *kind_in(graph).supports, fields.read(graph, "construction", "support"))
    return [entry for entry in _SUPPORTS if entry[0] in offered]


def _choice(key: str, name: str, about: str, menu: Menu) -> Any:
    def get(owner: Any) -> int:
        word = fields.read(owner.id_data.cage, "construction", key)
        return next((int(entry[-1]) for entry in menu(owner, None) if entry[0] == word), 0)

    def choose(owner: Any, number: int) -> None:
        word = next(entry[0] for entry in menu(owner, None) if entry[-1] == number)
        fields.write(owner.id_data.cage, "construction", key, to=word if number else None)

    return EnumProperty(name=name, description=about, items=menu, get=get, set=choose, options=set())


def _detail() -> Any:
    def get(owner: Any) -> int:
        word = fields.read(owner.id_data.cage, "detail")
        return DETAILS.index(word if word in DETAILS else MEDIUM)

    def choose(owner: Any, number: int) -> None:
        fields.write(owner.id_data.cage, "detail", to=None if DETAILS[number] == MEDIUM else DETAILS[number])

    return EnumProperty(
        name="Detail",
        description="How many triangles built-in parts have. The layout stays the same",
        items=menus.entries(menus.in_order(DETAILS, first=0), automatic=False),
        get=get,
        set=choose,
        options=set(),
    )


def _group(name: str, *declared: dict[str, Any]) -> type:
    annotations = {key: value for properties in declared for key, value in properties.items()}
    return type(name, (bpy.types.PropertyGroup,), {"__annotations__": annotations})


_GROUPS = {
    "furniture": _group(
        "CageFurniture",
        {"kind": kind_property(), "detail": _detail()},
        *(length.properties(key) for key, length in lengths.SIZE.items()),
    ),
    "fronts": CageFronts,
    "construction": _group(
        "CageConstruction",
        {
            "fronts": _choice("fronts", "Fronts", "Set into the body, or laid over it", lambda _o, _c: _MOUNTINGS),
            "support": _choice("support", "Support", "What it stands or hangs on", _supports),
            "handle": _choice("handle", "Handle", "The design of every handle", menus.handles),
        },
        *(length.properties(key) for key, length in lengths.MADE.items()),
    ),
    "finishes": _group("CageFinishes", *map(finishes.properties, SLOTS)),
}
CLASSES = tuple(_GROUPS.values())


def register() -> None:
    for name, group in _GROUPS.items():
        setattr(CageScene, name, PointerProperty(type=group))


def unregister() -> None:
    for name in _GROUPS:
        delattr(CageScene, name)
