"""Checking what a request says of its construction, and stating what it leaves open."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..asset import boxes
from ..asset.faces import UP
from ..asset.layout import PRISMATIC, to_layout
from ..asset.types import CASTERS, JOINT_TYPES, LEGS, NONE, PLINTH, Asset, Construction
from ..errors import CageError, about
from .carcass import Carcass
from .designs import BUILTIN
from .designs.fittings import handle_design
from .kinds import kind_name, kind_of, structure_of
from .labels import DOOR, FRONTS, HANDLE, KNOB, LEVER, Role, label_of, playing
from .measures import ROOM_FOR_FEET, TALLEST_PLINTH, THICKEST_BOARD
from .structure import Structure
from .style import Style
from .survey import mounting_of, pull_of, pulls

_BOARDS, _GAPS = (0.006, THICKEST_BOARD), (0.001, 0.02)
_SHORTEST_LEGS, _DIGITS, _SAME = 0.05, 9, 0.01
_FAR_OFF = 10  # times a kind's usual size


def check_size(request: Asset) -> None:
    """Refuse a size that a named kind has only by a slip, unless `units` or a box shows that it is meant."""
    if not request.kind or request.units or any(part.box for part in request.parts):
        return
    usual = kind_of(request).size
    ratios = np.array(request.size or (None,) * 3, float) / usual
    if np.fmax.reduce(ratios) > _FAR_OFF:
        raise CageError(
            f"size is width, depth and height in metres, and a {request.kind} is about {list(usual)}; "
            'add "units", even "m", if you mean it'
        )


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
            if value and not np.isclose(value / scale, own, rtol=_SAME):
                if kind.fit:
                    raise CageError(f"the {noun} of a {name} cannot be chosen")
                if not least <= round(value / scale, _DIGITS) <= most:
                    raise CageError(f"{noun} is {value:g} m, but must be from {least * scale:g} to {most * scale:g} m")


def contradictions(request: Asset, scale: float) -> Iterator[tuple[list[str], str]]:
    """Pinned parts that leave no place for what the construction says, as when it is changed in a result."""
    made, usual = request.construction, kind_of(request).construction
    if not made or kind_of(request).fit:
        return
    sliding = DOOR.name, JOINT_TYPES[PRISMATIC]  # such doors have flush pulls, and the gap of their track
    fronts = {
        p.name: p for p in request.parts if label_of(p.label).role in FRONTS and (p.label, p.joint.type) != sliding
    }
    meshes = {
        part.name: part.mesh or "" for part in request.parts if part.parent in fronts and part.label == HANDLE.name
    }
    designs = {mesh.removeprefix(BUILTIN) if mesh.startswith(BUILTIN) else made.handle for mesh in meshes.values()}
    if made.handle and designs and made.handle not in designs:
        yield (
            list(meshes),
            f"the handle is {made.handle}, but the pinned meshes are {' and '.join(sorted(map(str, designs)))}",
        )
    pinned = np.array([(part.box.min, part.box.max) for part in fronts.values() if part.box])
    if not fronts or len(pinned) < len(fronts) or not usual.of_boards:
        return
    doors = [box for box, part in zip(pinned, fronts.values(), strict=True) if label_of(part.label).role is Role.DOOR]
    apart = -boxes.common(pinned[:, None], pinned).min(-1)[np.triu_indices(len(pinned), 1)]
    found = (
        ("board", made.board, usual.board, [np.ptp(box, axis=0).min() for box in doors]),
        ("gap", made.gap, usual.gap, apart[(apart > 0) & (apart < _GAPS[1] * scale)]),
    )
    for noun, asked, default, values in found:
        is_chosen = asked and not np.isclose(asked, default * scale, rtol=_SAME)
        if asked and is_chosen and len(values) and not np.isclose(values, asked, rtol=_SAME).any():
            yield list(fronts), f"the {noun} is {asked:g} m, but the pinned fronts have {min(values):.3g} m"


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
    if playing(structure.layout, Role.SUPPORT).any():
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
        held = {m.label for m in structure.members if not m.on_carcass and structure.members[m.parent].role in FRONTS}
        turned = (LEVER, KNOB) if kind_of(structure.layout).furnishes else (LEVER,)
        return next((label.name for label in turned if label in held), NONE)
    designs = [handle_design(structure.local[index], style.pull, False) for index in pulls(structure)]
    design = handle_design(usual, style.pull, False)
    return "bar" if design == "cup" and "bar" in designs else design
