"""Lengths in a request. One that is left open shows the usual value, and typing or dragging pins it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bpy.props import BoolProperty, FloatProperty

from ..common import units_per_metre
from ..graph import fields
from ..graph.tree import kind_in

_DIGITS = 6  # of a length in metres; Blender's floats hold no more
_SHORTEST = 1e-4  # metres
_NEARLY = 1 + 2e-7  # Blender ignores a typed value that equals the one shown, and the usual one must pin too


@dataclass(frozen=True)
class Length:
    name: str
    about: str
    read: Callable[[Any], Any]  # the graph's pin: metres, [low, high] or None
    write: Callable[[Any, float | None], None]
    usual: Callable[[Any], float]
    step: float  # in hundredths of a unit, as Blender counts

    def _metres(self, graph: Any) -> float:
        pin = self.read(graph)
        return sum(pin) / 2 if isinstance(pin, list) else pin or self.usual(graph) * _NEARLY

    def _pin(self, graph: Any, metres: float) -> None:
        self.write(graph, max(round(metres, _DIGITS), _SHORTEST))

    def properties(self, key: str) -> dict[str, Any]:
        """The value in the scene's units, and whether it is pinned."""

        def switch(owner: Any, on: bool) -> None:
            graph = owner.id_data.cage
            if not on:
                self.write(graph, None)
            elif not self.read(graph):
                self._pin(graph, self.usual(graph))

        value = FloatProperty(
            name=self.name,
            description=f"{self.about}. Type any unit, as in 160cm or 18in",
            subtype="DISTANCE",
            min=0,
            step=self.step,
            precision=3,
            options=set(),
            get=lambda owner: self._metres(owner.id_data.cage) * units_per_metre(owner.id_data),
            set=lambda owner, value: self._pin(owner.id_data.cage, value / units_per_metre(owner.id_data)),
        )
        pinned = BoolProperty(
            name=f"Pin {self.name}",
            description="Keep exactly this value. Otherwise it is left to the model",
            options=set(),
            get=lambda owner: bool(self.read(owner.id_data.cage)),
            set=switch,
        )
        return {key: value, f"use_{key}": pinned}


def _extent(axis: int, name: str) -> Length:
    def size(graph: Any) -> list[Any]:
        return fields.read(graph, "size") or [None] * 3

    def write(graph: Any, metres: float | None) -> None:
        new = [metres if index == axis else old for index, old in enumerate(size(graph))]
        fields.write(graph, "size", to=new if any(new) else None)

    about = f"The body's {name.lower()}"
    return Length(name, about, lambda graph: size(graph)[axis], write, lambda graph: kind_in(graph).size[axis], 1)


def _made(key: str, measure: str, about: str) -> Length:
    def usual(graph: Any) -> float:
        return float(getattr(kind_in(graph).construction, measure))

    def write(graph: Any, metres: float | None) -> None:
        fields.write(graph, "construction", key, to=metres)

    return Length(key.title(), about, lambda graph: fields.read(graph, "construction", key), write, usual, 0.1)


SIZE = {name.lower(): _extent(axis, name) for axis, name in enumerate(("Width", "Depth", "Height"))}
MADE = {
    "board": _made("board", "wall", "The thickness of walls and shelves"),
    "gap": _made("gap", "gap", "Between two fronts"),
}


def draw(layout: Any, owner: Any, lengths: dict[str, Length]) -> None:
    column = layout.column(align=True)
    for key, length in lengths.items():
        pin, row = length.read(owner.id_data.cage), column.row(align=True)
        if isinstance(pin, list):
            row.label(text=f"{length.name} {pin[0]:g} to {pin[1]:g} m")
        else:
            row.prop(owner, key, text=length.name if pin else f"{length.name}, about")
        row.prop(owner, f"use_{key}", text="", icon="PINNED" if pin else "UNPINNED")
