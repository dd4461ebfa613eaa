"""From a request as written to one with every part: drawn from a model's graphs, or implied by its brief."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..asset import fronts
from ..asset.request import Graph, check_request, depth_first, graph_request, resolve
from ..asset.types import Asset, Part
from ..catalog.kinds import CATEGORIES, kind_name, kind_of
from ..catalog.labels import FRONTS, WIDEST_FRONTS, Role, label_of
from ..catalog.outfit import needs_equipment, outfitted
from ..errors import CageError

_FAVOUR_COMMON = 1.2  # the power of a graph's frequency with which it is drawn
_LEAST_SPREAD = 0.07  # of the logarithm of a size that suits a graph
_TOO_FEW = 20  # taken from the score of a graph whose fronts cannot fill the width
_GRAPH_STREAM = 3


def definite(given: Asset, seed: int, graphs: Sequence[Graph]) -> Asset:
    """With one size and one graph."""
    rng = np.random.default_rng([seed, _GRAPH_STREAM])
    request, usual = resolve(given, seed), tuple[Part, ...]()
    if request.fronts and not request.category:
        request = replace(request, category=kind_of(request).category)
    if not (request.parts or request.fronts):
        graph = _drawn(_of_kind(request, graphs), request, rng)
        request = replace(request, category=graph.category, kind=request.kind or graph.kind)
        usual = graph_request(None, graph.parents, graph.labels).parts
    elif needs_equipment(request):
        graph = _drawn(_best_equipped(_of_kind(request, graphs), request), request, rng)
        usual = graph_request(None, graph.parents, graph.labels).parts
    if usual or request.fronts or request.construction or request.kind:
        check_request(request := depth_first(outfitted(request, usual)))
    return request


def _of_kind(request: Asset, graphs: Sequence[Graph]) -> list[Graph]:
    """Without a category, any furniture or appliance."""
    categories = [request.category] if request.category else [name for name, kind in CATEGORIES.items() if not kind.fit]
    names = {request.kind or kind_name(Asset(category)) for category in categories}
    found = [g for g in graphs if len(g.parents) > 1 and (g.kind or kind_name(Asset(g.category))) in names]
    if not found:
        raise CageError(
            f"the model knows no graph for {request.kind or request.category or 'any category'}; list the parts"
        )
    return found


def _best_equipped(graphs: list[Graph], request: Asset) -> list[Graph]:
    """Those with the most of controls, grips and racks; among them, those whose fronts are most as asked."""
    asked = Counter(cell.word for cell in fronts.cells(fronts.parse(str(request.fronts))) if cell.word in fronts.WORDS)

    def rank(graph: Graph) -> tuple[int, int]:
        own = Counter(label for label in graph.labels if label_of(label).role in FRONTS)
        roles = {label_of(label).role for label in graph.labels} & {Role.CONTROL, Role.GRIP, Role.INTERIOR}
        return len(roles), -((own - asked) + (asked - own)).total()

    ranks = list(map(rank, graphs))
    best = max(ranks)
    return [graph for graph, own in zip(graphs, ranks, strict=True) if own == best]


def _widest(graph: Graph) -> float:
    """What its fronts can fill, side by side."""
    return sum(WIDEST_FRONTS.get(label_of(label), 0) for label in graph.labels)


def _drawn(graphs: list[Graph], request: Asset, rng: np.random.Generator) -> Graph:
    """By how often each was seen, and how well it suits the size."""
    scores = _FAVOUR_COMMON * np.log([graph.seen for graph in graphs])
    size = np.log(np.array(request.size or (None,) * 3, float))
    kind = kind_of(request)
    usual = np.log(kind.size)
    is_real = kind.scale(float(np.linalg.norm(np.exp(np.where(np.isnan(size), usual, size))))) == 1
    if is_real and not np.isnan(size).all() and all(graph.size for graph in graphs):
        spread = np.hypot([graph.spread for graph in graphs], _LEAST_SPREAD)
        scores -= np.nansum(
            ((size - [graph.size for graph in graphs]) / spread) ** 2 / 2 + np.log(spread) + 0 * size, 1
        )
        if kind.construction.plinth and not kind.construction.niches:
            scores -= _TOO_FEW * (np.array([_widest(graph) for graph in graphs]) < np.exp(size[0]))
    weights = np.exp(scores - scores.max())
    return graphs[rng.choice(len(graphs), p=weights / weights.sum())]
