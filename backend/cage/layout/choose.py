"""From requests to assets without meshes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..asset import boxes
from ..asset.layout import Layout, to_asset, to_layout
from ..asset.provenance import Conflict, Provenance
from ..asset.request import check_request, is_definite
from ..asset.schema import to_json
from ..asset.sweep import with_after
from ..asset.terms import made_by
from ..asset.types import Asset
from ..catalog.kinds import kind_name, kind_of, require_generated
from ..catalog.labels import FITTINGS, FRONTS, Role, playing
from ..catalog.stated import check_construction, check_size, contradictions
from ..errors import CageError
from .coupling import pin_types
from .draw import Order, draw
from .faults import STOPPED_SHORT
from .folds import pin_folds
from .graphs import definite
from .intent import pin_body, pin_hinges, pin_usual
from .units import draw_units, has_units, name_carcasses

if TYPE_CHECKING:
    from ..model.sampler import Sampler
    from ..model.store import Model

_LAYOUT_STREAM = 1  # of a seed's random numbers; 0 draws the request, 2 the look, and 3 the graph
_WHOLE_OF_FRONTS, _WHOLE_OF_FITTINGS = 2, 20  # how much larger than its pinned parts an asset may be


class _Task(NamedTuple):
    given: Asset
    request: Asset  # with one definite graph and size
    seed: int
    scale: float  # of the request's units to a metre of real furniture
    order: Order


def layouts(sampler: "Sampler", wanted: Sequence[tuple[Asset, int]], raw: bool = False) -> list[Asset | CageError]:
    """An asset without meshes for each request and seed, or the reason why there is none."""
    tasks, single = list(_tasks(wanted, sampler.model)), []
    for task in tasks:
        if has_units(task.order.pins):
            draw_units(sampler, task.order, raw)
        else:
            single.append(task.order)
    draw(sampler, single, raw)
    return [_result(task, sampler.model, raw) for task in tasks]


def _tasks(wanted: Sequence[tuple[Asset, int]], model: "Model") -> Iterator[_Task]:
    """Seeds of one definite request share its pins."""
    task = None
    for request, seed in wanted:
        if seed < 0:
            raise CageError("a seed is zero or more")
        if task and task.given is request and is_definite(request):
            yield task._replace(seed=seed, order=task.order.again((seed, _LAYOUT_STREAM)))
        else:
            yield (task := _task(request, seed, model))


def _task(given: Asset, seed: int, model: "Model") -> _Task:
    require_generated(given.category)
    check_request(given)
    model.vocabulary.require(given)
    request = definite(given, seed, model.graphs)
    model.vocabulary.require(request)
    pins, names = to_layout(request), [part.name for part in request.parts]
    pin_usual(pins)
    pin_folds(pins)
    pin_types(pins)
    name_carcasses(pins)
    after = {i: list(map(names.index, part.after)) for i, part in enumerate(request.parts) if part.after is not None}
    pin_hinges(pins, after)
    scale = _scale(pins)
    check_size(request)
    check_construction(request, scale)
    pin_body(pins := pins.moved(1 / scale))
    return _Task(given, request, seed, scale, Order(pins, (seed, _LAYOUT_STREAM), after))


def _scale(pins: Layout) -> float:
    kind, known, boxed = kind_of(pins), ~np.isnan(pins.size), pins.boxed
    if known.all():
        return kind.scale(float(np.linalg.norm(pins.size)))
    diagonals = [float(np.max(pins.size[known] / np.array(kind.size)[known])) * kind.diagonal] if known.any() else []
    if boxed.any():
        span = float(np.linalg.norm(np.diff(boxes.around(pins.box[boxed]), axis=0)))
        whole = span * (_WHOLE_OF_FITTINGS if playing(pins, *FITTINGS)[boxed].all() else _WHOLE_OF_FRONTS)
        diagonals.append(max(span, min(whole, kind.diagonal)))
    return kind.scale(max(diagonals)) if diagonals else 1.0


def _pins_geometry(request: Asset) -> bool:
    """Whether a fault may come of the pins, rather than of asking for too much."""
    return any(
        part.box or part.after is not None or any((joint.direction, joint.origin, joint.range, joint.follows))
        for part in request.parts
        if part.parent is not None and (joint := part.joint)
    )


def _advice(layout: Layout, index: int, request: Asset) -> str:
    """What to change, when this part is the first that failed."""
    if kind_of(request).fit:
        return f"a {kind_name(request)} takes only the parts and construction of its variants"
    if playing(layout, *FRONTS)[index] and not playing(layout, Role.CARCASS)[layout.parent[index]]:
        return "only a carcass has room for it: make it a child of the body"
    return "ask for fewer parts" + " or a larger size" * bool(request.size or request.root.box)


def _result(task: _Task, model: "Model", raw: bool) -> Asset | CageError:
    best, conflicts = task.order.best(), list[Conflict]()
    for fault in best.faults:
        names = [task.request.parts[index].name for index in fault.parts]
        conflicts.append({"parts": names, "reason": fault.text.format(*map(repr, names))})
    only_tight = task.given.fronts and all(fault.text == STOPPED_SHORT for fault in best.faults)
    if conflicts and not (_pins_geometry(task.given) or only_tight):
        advice = _advice(best.layout, best.faults[0].parts[0], task.request)
        return CageError(f"no valid layout in {task.order.drawn} samples: {conflicts[0]['reason']}; {advice}")
    conflicts += [{"parts": names, "reason": text} for names, text in contradictions(task.given, task.scale)]
    asset = with_after(to_asset(best.layout.moved(task.scale), task.request), best.after)
    if all(part.count is None for part in task.given.parts):
        listed = {part.name: place for place, part in enumerate(task.given.parts)}
        asset = replace(asset, parts=tuple(sorted(asset.parts, key=lambda part: listed.get(part.name, len(listed)))))
    made_from = Provenance(request=to_json(replace(task.given, made_from=None)), seed=task.seed, conflicts=conflicts)
    if raw:
        made_from["raw"] = True
    return made_by(replace(asset, made_from=made_from), model.hash, model.terms)
