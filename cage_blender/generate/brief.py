"""How a request's kind, fronts and construction bear on a rig that was made before, and on its hand edits."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from cage.asset import fronts
from cage.asset.fronts import Cell, Place
from cage.asset.request import depth_first, resolve
from cage.asset.types import NONE, Asset, Construction, Joint, Part
from cage.catalog.kinds import kind_name, kind_of
from cage.catalog.labels import FRONTS, HANDLE, Role, label_of
from cage.catalog.outfit import needs_equipment, outfitted

from ..graph.grid import mapped


def made(asset: Asset) -> Construction:
    return asset.construction or Construction()


def is_another_kind(request: Asset, answered: Asset, asset: Asset) -> bool:
    return request.kind != answered.kind and bool(request.category) and kind_name(request) != kind_name(asset)


def with_fixed_graph(request: Asset, answered: Asset, asset: Asset, graph_seed: int) -> Asset:
    """The request with every part listed. What it leaves to the seed is as in `asset`, which answers `answered`."""
    last = tuple(Part(part.name, part.parent, part.label) for part in depth_first(asset).parts)
    if any(part.count is not None for part in request.parts):
        request = replace(request, parts=resolve(request, graph_seed).parts)
    if not request.parts and not request.category:
        request = replace(request, category=asset.category)
    if not (request.parts or request.fronts):
        return replace(request, parts=last) if made(request) == made(answered) else outfitted(request, last)
    if not (request.fronts or request.construction or request.kind):
        return request
    own = {part.name: part.joint for part in request.parts}  # the backend turns a cell's word into a joint again
    parts = outfitted(request, last if needs_equipment(request) else ()).parts
    return replace(request, parts=tuple(replace(part, joint=own.get(part.name, Joint())) for part in parts))


def _cells(asset: Asset) -> dict[str, tuple[Place, str | None]]:
    """Where the arrangement puts each front, and how that opens."""
    if not asset.fronts:
        return {}
    grid = fronts.parse(asset.fronts)
    found = zip(fronts.claims(grid, asset.parts), fronts.places(grid), fronts.cells(grid), strict=True)
    return {name: (place, cell.way) for name, place, cell in found if name}


def displaced(request: Asset, answered: Asset, asset: Asset) -> set[str]:
    """The parts that cannot stay as they are, because the request now wants another cell, mounting or handle."""
    before = _cells(replace(asset, fronts=answered.fronts))
    found = {name for name, cell in _cells(request).items() if before.get(name) != cell}

    def is_new(key: str) -> bool:
        return getattr(made(request), key) not in (None, getattr(made(answered), key), getattr(made(asset), key))

    for part in depth_first(request).parts:
        remounted = is_new("fronts") and label_of(part.label).role in FRONTS
        if part.parent in found or remounted or (is_new("handle") and part.label == HANDLE.name):
            found.add(part.name)
    return found


def with_free_ways(request: Asset, names: Collection[str]) -> Asset:
    """The request whose cells no longer say how these parts open, since their joints were edited."""
    if not request.fronts or not names:
        return request
    grid, numbers = fronts.parse(request.fronts), count()
    claimed = fronts.claims(grid, request.parts)
    freed = mapped(grid, lambda cell: Cell(cell.word) if claimed[next(numbers)] in names else cell)
    return replace(request, fronts=freed and fronts.write(freed))


def matching(request: Asset, asset: Asset, locked: Collection[str], same_style: bool) -> Asset:
    """The request with the mounting and the handles that locked parts have, so that the others come out like them."""
    roles = {label_of(asset.part(name).label).role for name in locked}
    wanted, has = made(request), made(asset)
    if roles & set(FRONTS) and kind_of(request).has_fronts:
        wanted = replace(wanted, fronts=wanted.fronts or has.fronts)
    if Role.GRIP in roles and same_style and has.handle != NONE and any(p.label == HANDLE.name for p in request.parts):
        wanted = replace(wanted, handle=wanted.handle or has.handle)
    return request if wanted == made(request) else replace(request, construction=wanted)


def restyled(asset: Asset, answered: Asset, style: str) -> Asset:
    """The style chooses the finishes, the handles and the support again, but for those that were asked for."""
    construction = replace(made(asset), handle=made(answered).handle, support=made(answered).support)
    return replace(asset, style=style, materials=answered.materials, construction=construction)
