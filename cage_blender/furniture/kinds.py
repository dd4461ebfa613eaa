"""Choosing the kind. The graph stores a category and, among its pins, perhaps a kind; the menu shows both as one."""

from typing import Any

from bpy.props import EnumProperty

from cage.asset.types import Asset

from .. import menus
from ..common import say
from ..graph import fields, tree
from ..menus import AUTO
from . import icons


@menus.lazy
def _entries() -> list[Any]:
    from cage.catalog.kinds import KINDS, NUMBERS, generated_categories, generated_kinds

    names = sorted(generated_kinds(), key=lambda name: generated_categories().index(KINDS[name].category))
    found = [(name, menus.title(name), "", icons.picture(name), NUMBERS[name]) for name in names]
    return [*found, (AUTO, "Any", "Left to the model", "QUESTION", 0)]


def _get(self: Any) -> int:
    from cage.catalog.kinds import NUMBERS, kind_name

    graph = self.id_data.cage
    return 0 if graph.category == AUTO else NUMBERS[kind_name(Asset(graph.category, kind=fields.read(graph, "kind")))]


def _set(self: Any, number: int) -> None:
    from cage.catalog.kinds import KINDS

    graph, name = self.id_data.cage, next(entry[0] for entry in _entries(None, None) if entry[-1] == number)
    if number != _get(self):
        _leave(graph)
    tree.set_kind(graph, *((AUTO, None) if name == AUTO else (KINDS[name].category, name)))


def _leave(graph: Any) -> None:
    """A wardrobe is not to have the size and the drawers of a chest that was chosen before it."""
    tree.drop_preset(graph)
    stale = [key for key in ("size", "fronts") if fields.read(graph, "kind") and fields.read(graph, key)]
    for key in stale:
        fields.write(graph, key, to=None)
    say(f"A new kind starts with its own {' and '.join(stale)}" if stale else "")


def kind_property() -> Any:
    return EnumProperty(name="Kind", description="What to make", items=_entries, get=_get, set=_set, options=set())
