"""What a model is told of its data beyond boxes and joints: each object's brief, and the commonest graphs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from ..asset.layout import Array, Brief, Layout, words
from ..asset.request import Graph
from ..asset.types import NONE, Construction
from ..catalog.arrangement import with_grid
from ..catalog.designs.fittings import handle_design
from ..catalog.kinds import KINDS, kind_name, kind_of, structure_of
from ..catalog.survey import grid_of, mounting_of, pull_of, rough_support

Tree = tuple[str, tuple[int, ...], tuple[str, ...]]  # kind, parents and labels
_KEPT_A_KIND = 120


def described(layout: Layout) -> Layout:
    """A copy with the brief that would have asked for it."""
    layout = replace(layout, briefs=words(Brief(kind_name(layout))), cell=np.zeros(0))
    structure = structure_of(layout)
    pull = pull_of(structure)
    handle = NONE if pull is None else handle_design(pull, "cup", False)
    layout.briefs = words(Brief(layout.kind, Construction(mounting_of(structure), rough_support(structure), handle)))
    if kind_of(layout).has_fronts and (found := grid_of(structure)):
        with_grid(layout, *found)
    return layout


def tree_of(layout: Layout) -> Tree:
    """The same for any order of siblings."""
    labels, below = layout.label.tolist(), dict[int, list[int]]()
    for index, parent in enumerate(layout.parent.tolist()):
        below.setdefault(parent, []).append(index)

    def branch(index: int) -> list[tuple[int, str]]:
        """Each part's label, and how many places before it its parent is."""
        found = [(0, labels[index])]
        for first, *rest in sorted(map(branch, below.get(index, ()))):
            found += [(len(found), first[1]), *rest]
        return found

    parts = branch(layout.root)
    parents = tuple(place - back if place else -1 for place, (back, _) in enumerate(parts))
    return kind_name(layout), parents, tuple(label for _, label in parts)


def commonest(datasets: Iterable[Mapping[Tree, list[Array]]]) -> list[Graph]:
    """From the sizes that each tree was seen in."""
    seen: dict[Tree, list[Array]] = {}
    for sizes in datasets:
        for tree, own in sizes.items():
            seen.setdefault(tree, []).extend(own)
    kinds: dict[str, list[Graph]] = {}
    for (kind, parents, labels), own in sorted(seen.items(), key=lambda entry: -len(entry[1])):
        if len(graphs := kinds.setdefault(kind, [])) < _KEPT_A_KIND:
            size, spread = (measure(np.log(own), 0).round(2).tolist() for measure in (np.mean, np.std))
            graphs.append(Graph(KINDS[kind].category, parents, labels, len(own), kind, size, spread))
    return [graph for graphs in kinds.values() for graph in graphs]
