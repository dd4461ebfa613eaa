"""Checking what a request says of its construction, and stating what it leaves open."""

from dataclasses import replace

import numpy as np

from ..asset.faces import UP
from ..asset.layout import to_layout
from ..asset.types import CASTERS, LEGS, NONE, PLINTH, Asset, Construction
from ..errors import CageError, about
from .carcass import Carcass
from .designs.fittings import handle_design
from .kinds import kind_name, kind_of, structure_of
from .labels import Role
from .measures import ROOM_FOR_FEET, TALLEST_PLINTH, THICKEST_BOARD
from .structure import Structure
from .style import Style
from .survey import mounting_of, pull_of, pulls

_BOARDS, _GAPS = (0.006, THICKEST_BOARD), (0.001, 0.02)
_SHORTEST_LEGS, _DIGITS = 0.05, 9


def check_construction(request: Asset, scale: float) -> None:
    """`scale` is that of the request's units to real furniture."""
    made, kind, name = request.construction or Construction(), kind_of(request), kind_name(request)
    with about("construction"):
        if made.support and made.support not in kind.supports:
            raise CageError(f"the support of a {name} is {' or '.join(kind.supports)}")
        usual = kind.construction
        for noun, value, own, (least, most) in (
            ("board", made.board, usual.wall, _BOARDS),
            ("gap", made.gap, usual.gap, _GAPS),
        ):
            if value and not np.isclose(value / scale, own, rtol=0.01):
                if kind.fit:
                    raise CageError(f"the {noun} of a {name} cannot be chosen")
                if not least <= round(value / scale, _DIGITS) <= most:
                    raise CageError(f"{noun} is {value:g} m, but must be from {least * scale:g} to {most * scale:g} m")


def with_construction(asset: Asset, style: Style) -> Asset:
    """A complete layout with its kind, and all of its construction."""
    made, kind = asset.construction or Construction(), kind_of(asset)
    if all((asset.kind, made.fronts, made.support, made.handle, made.board, made.gap)):
        return asset
    layout = to_layout(asset)
    scale = kind.scale(float(np.linalg.norm(layout.size)))
    structure = structure_of(layout if scale == 1 else layout.moved(1 / scale))
    support = made.support or _support(structure, style)
    stated = replace(
        made,
        fronts=made.fronts or mounting_of(structure),
        support=support if support in (*kind.supports, CASTERS) else kind.supports[0],
        handle=made.handle or _handle(structure, style),
        board=made.board or round(kind.construction.wall * scale, _DIGITS),
        gap=made.gap or round(kind.construction.gap * scale, _DIGITS),
    )
    return replace(asset, kind=kind_name(asset), construction=stated)


def _support(structure: Structure, style: Style) -> str:
    if any(member.role is Role.SUPPORT for member in structure.members):
        return CASTERS
    if (usual := kind_of(structure.layout).usual.support) not in (None, CASTERS):
        return str(usual)
    bodies = (carcass for index in structure.carcasses if not (carcass := Carcass(structure, index)).is_frame)
    lowest = min(bodies, key=lambda carcass: carcass.box[0, UP], default=None)
    if lowest is None or not structure.construction.plinth:
        return LEGS if lowest and lowest.footroom > ROOM_FOR_FEET else NONE
    on_legs = lowest.foot > (_SHORTEST_LEGS if style.stands_on_legs else TALLEST_PLINTH)
    return LEGS if on_legs else PLINTH if lowest.foot else NONE


def _handle(structure: Structure, style: Style) -> str:
    """The style's, if it suits every handle's box."""
    if (usual := pull_of(structure)) is None:
        return NONE
    designs = [handle_design(structure.local[index], style.pull, False) for index in pulls(structure)]
    design = handle_design(usual, style.pull, False)
    return "bar" if design == "cup" and "bar" in designs else design
