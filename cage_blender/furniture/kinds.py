"""Choosing the kind. The graph stores a category and, among its pins, perhaps a kind; the menu shows both as one."""

from typing import Any

from bpy.props import EnumProperty

from .. import menus
from ..common import say
from ..graph import fields, tree
from ..menus import AUTO
from . import icons

_ANY_OF = 1000  # added to a category's number, for the entry that leaves its kind open


def _by_category() -> dict[str, list[str]]:
    from cage.catalog.kinds import KINDS, generated_kinds

    found: dict[str, list[str]] = {}
    for name in generated_kinds():
        found.setdefault(KINDS[name].category, []).append(name)
    return found


@menus.lazy
def _entries() -> list[Any]:
    from cage.catalog.kinds import NUMBERS

    found: list[Any] = []
    for category, names in _by_category().items():
        if names[1:]:
            text, about = f"Any {menus.title(category).split()[0]}", f"{menus.title(category)} of any kind"
            found.append((category, text, about, icons.picture(f"any_{category}"), _ANY_OF + NUMBERS[names[0]]))
        found += [(name, menus.title(name), "", icons.picture(name), NUMBERS[name]) for name in names]
    return [*found, (AUTO, "Anything", "Left to the model", "QUESTION", 0)]


def _get(self: Any) -> int:
    graph, numbers = self.id_data.cage, {entry[0]: entry[-1] for entry in _entries(None, None)}
    only = next((name for name in _by_category().get(graph.category, ())), AUTO)
    return int(next(numbers[name] for name in (fields.read(graph, "kind"), graph.category, only) if name in numbers))


def _set(self: Any, number: int) -> None:
    from cage.catalog.kinds import KINDS

    graph, name = self.id_data.cage, next(entry[0] for entry in _entries(None, None) if entry[-1] == number)
    if number != _get(self):
        _leave(graph, for_another=name in KINDS and self.kind in KINDS)
    tree.set_kind(graph, *((KINDS[name].category, name) if name in KINDS else (name, None)))


def _leave(graph: Any, for_another: bool) -> None:
    """A wardrobe is not to have the size and the drawers of the chest that came before it."""
    tree.drop_preset(graph)
    stale = [key for key in ("size", "fronts") if for_another and fields.read(graph, key)]
    for key in stale:
        fields.write(graph, key, to=None)
    say(f"A new kind starts with its own {' and '.join(stale)}" if stale else "")


def kind_property() -> Any:
    return EnumProperty(name="Kind", description="What to make", items=_entries, get=_get, set=_set, options=set())
