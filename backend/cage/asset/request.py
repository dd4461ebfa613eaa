"""From a request as written to one definite graph with definite pins."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import CageError
from .layout import default_names
from .types import MAX_GENERATED_PARTS, Asset, Joint, Part
from .validate import validate

_LARGEST_SIZE = 20


class Graph(NamedTuple):
    """A tree that a model was trained on, and how often it was seen."""

    category: str
    parents: Sequence[int]
    labels: Sequence[str]
    seen: int
    kind: str | None = None
    size: Sequence[float] = ()  # the mean logarithms of width, depth and height
    spread: Sequence[float] = ()  # and their deviations


def needs_units(request: Asset) -> bool:
    """Whether a size is too large to be in metres, and nothing says that it is."""
    sizes = [np.max(value) for value in request.size or () if value is not None]
    return max(sizes, default=0) > _LARGEST_SIZE and not request.units and not any(part.box for part in request.parts)


def check_request(request: Asset) -> None:
    """Refuse what no seed could generate."""
    if needs_units(request):
        raise CageError(f'its size is over {_LARGEST_SIZE} m; add "units": "mm", "cm" or "in", or "m" if you mean it')
    if not request.parts:
        return
    if len(request.parts) > 4 * MAX_GENERATED_PARTS:
        raise CageError(f"lists {len(request.parts)} parts; generation takes 1 to {MAX_GENERATED_PARTS}")
    fewest = _total(request.parts, {part.name: _span(part)[0] for part in request.parts})
    if fewest > MAX_GENERATED_PARTS:
        amount = fewest if fewest < 10**6 else "over a million"
        raise CageError(
            f"asks for {amount} parts, with the body and handles; generation takes 1 to {MAX_GENERATED_PARTS}"
        )
    for part in request.parts:
        if part.box and any(low >= high for low, high in zip(part.box.min, part.box.max, strict=True)):
            raise CageError(f"part {part.name!r}: its box is flat")
    box = request.root.box
    for axis, wanted in enumerate(request.size or ()):
        if box and wanted is not None:
            extent, slack = box.max[axis] - box.min[axis], 1e-4 * np.max(wanted)
            if not np.min(wanted) - slack <= extent <= np.max(wanted) + slack:
                raise CageError(
                    f"part {request.root.name!r}: its box is {extent:g} in {'xyz'[axis]}, but size says {wanted}; "
                    "to resize a result, change its `made_from.request` and generate that"
                )


def is_definite(request: Asset) -> bool:
    """Whether it has the same parts and size for every seed."""
    physics = (request.physics.mass, request.physics.friction) if request.physics else ()
    values = [*(request.size or ()), *physics, *(part.count for part in request.parts)]
    return bool(request.parts and not request.fronts) and not any(isinstance(value, tuple) for value in values)


def resolve(request: Asset, seed: int) -> Asset:
    """Draw part counts and sizes within their ranges."""
    rng = np.random.default_rng([seed, 0])
    resolved = replace(request, parts=_repeated(depth_first(request).parts, rng), made_from=None)
    size = None if resolved.parts and resolved.root.box else request.size
    physics = request.physics and replace(
        request.physics, mass=_within(request.physics.mass, rng), friction=_within(request.physics.friction, rng)
    )
    kept = request.size and tuple(None if isinstance(value, tuple) else value for value in request.size)
    return validate(
        replace(resolved, size=tuple(_within(value, rng) for value in size) if size else kept, physics=physics)
    )


def depth_first(request: Asset) -> Asset:
    """The request with each part followed by its children, so that only the order of siblings bears on the result."""

    def below(name: str | None) -> list[Part]:
        return [found for part in request.parts if part.parent == name for found in (part, *below(part.name))]

    return replace(request, parts=tuple(below(None)))


def graph_request(category: str | None, parents: Sequence[int], labels: Sequence[str | None]) -> Asset:
    """A request for a graph given by parent indices, with -1 at the root."""
    names = default_names([label or "part" for label in labels])
    parts = (
        Part(name, names[up] if up >= 0 else None, label)
        for name, up, label in zip(names, parents, labels, strict=True)
    )
    return Asset(category, parts=tuple(parts))


def _within(value: Any, rng: np.random.Generator) -> Any:
    return min(max(round(rng.uniform(*value), 4), value[0]), value[1]) if isinstance(value, tuple) else value


def _span(part: Part) -> tuple[int, int]:
    return part.count if isinstance(part.count, tuple) else (1, 1) if part.count is None else (part.count, part.count)


def _total(parts: Sequence[Part], counts: dict[str, int]) -> int:
    below: dict[str | None, list[str]] = {}
    for part in parts:
        below.setdefault(part.parent, []).append(part.name)
    copies = [(name, 1) for name in below[None]]
    for name, number in copies:
        copies += [(child, min(number * counts[child], 10**6)) for child in below.get(name, [])]
    return sum(number for _, number in copies)


def _repeated(parts: tuple[Part, ...], rng: np.random.Generator) -> tuple[Part, ...]:
    if all(part.count is None for part in parts):
        return parts
    spans = {part.name: _span(part) for part in parts}
    counts = {
        name: int(rng.integers(low, max(low, min(high, MAX_GENERATED_PARTS)) + 1))
        for name, (low, high) in spans.items()
    }
    while _total(parts, counts) > MAX_GENERATED_PARTS:
        spare = [name for name in counts if counts[name] > spans[name][0]]
        counts[spare[rng.integers(len(spare))]] -= 1
    made: list[Part] = []
    copies: dict[str, list[str]] = {name: [] for name in spans}

    def add(parent: str | None, copy: str | None, suffix: str) -> None:
        for part in (part for part in parts if part.parent == parent):
            for number in range(1, counts[part.name] + 1):
                ending = suffix if spans[part.name] == (1, 1) else f"{suffix}_{number}"
                made.append(replace(part, name=part.name + ending, parent=copy, count=None))
                copies[part.name].append(part.name + ending)
                add(part.name, part.name + ending, ending)

    add(None, None, "")
    endings = {copy: copy.removeprefix(name) for name, own in copies.items() for copy in own}

    def follower(part: Part) -> Joint:
        """A copy follows the leader that was copied with it, or else the first."""
        follows = part.joint.follows
        if follows is None or not copies[follows.part]:
            return replace(part.joint, follows=None)
        own = [name for name in copies[follows.part] if f"{endings[part.name]}_".startswith(f"{endings[name]}_")]
        return replace(part.joint, follows=replace(follows, part=(own or copies[follows.part])[0]))

    return tuple(
        replace(part, after=part.after and tuple(c for name in part.after for c in copies[name]), joint=follower(part))
        for part in made
    )
