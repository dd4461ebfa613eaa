"""Training batches: objects of one part count, with random values hidden."""

from collections.abc import Iterable

import numpy as np

from ..asset.layout import FIXED, PART_FIELDS, REVOLUTE, UNKNOWN, Array, Brief, Layout, slides, stack, words
from ..asset.types import Construction
from ..catalog.kinds import CATEGORIES
from ..catalog.labels import LABELS, Role
from .graphs import Tree, described, tree_of

# The chance that each of label, box, root box, type, direction, origin, range and size is pinned, by mode.
# NaN stands for a chance drawn anew for each object.
_N = np.nan
_MODES = np.array([
    (0, 0, 0, 0, 0, 0, 0, 0.15),  # the graph alone
    (1, 0, 0, 0, 0, 0, 0, 0.25),  # labels
    (1, 1, 1, 0, 0, 0, 0, 0),  # part to motion
    (0, 1, 1, 0, 0, 0, 0, 0),  # the same without labels
    (_N, 0, 0, 1, 0, 0, 0, 0.1),  # type to part
    (_N, 0, 0.3, _N, 1, 1, 0, 0.1),  # axis to part
    (1, _N, 0.6, 0, 0, 0, 0, 0.2),  # a blockout
    (1, _N, 1, 0, 0, 0, 0, 0),  # locked parts, whose joints are pinned with their boxes
    (_N, _N, 0.4, _N, _N, _N, _N, 0.3),  # anything
])  # fmt: skip
_SHARES = np.array([21, 33, 7, 4, 3, 7, 8, 5, 12]) / 100
_LOCKED, _BOXED = 7, (2, 3)
_TOLD = {"kind": 0.7, "grid": 0.3, "fronts": 0.3, "support": 0.3, "handle": 0.3}  # the chances that a brief says so
_WIDER_WORD, _AIMED_ONLY, _NO_CATEGORY = 0.25, 0.25, 0.12


class Dataset:
    """Layouts grouped by part count, so that no batch needs padding."""

    def __init__(self, layouts: Iterable[Layout]) -> None:
        groups: dict[int, list[Layout]] = {}
        self.sizes: dict[Tree, list[Array]] = {}
        for layout in map(described, layouts):
            groups.setdefault(layout.count, []).append(layout)
            self.sizes.setdefault(tree_of(layout), []).append(layout.size)
        self.groups = [stack(groups[count]) for count in sorted(groups)]
        parts = np.array([group.parent.size for group in self.groups])
        self.shares = parts / parts.sum()

    def draw(self, rng: np.random.Generator, parts: int, repeats: int = 1) -> Layout:
        """About `parts` parts. Every part of the data is equally likely."""
        group = self.groups[rng.choice(len(self.groups), p=self.shares)]
        objects = max(round(parts / (max(group.count, 2) * repeats)), 1)
        return group[np.repeat(rng.integers(len(group.parent), size=objects), repeats)]


def permuted(batch: Layout, rng: np.random.Generator) -> Layout:
    """Each object with its parts in a random order."""
    order = rng.random(batch.parent.shape).argsort(1)
    rows, result = np.arange(len(order))[:, None], batch.copy()
    for name in PART_FIELDS:
        setattr(result, name, getattr(batch, name)[rows, order])
    for links in (result.parent, result.leader):
        links[...] = np.where(links < 0, -1, order.argsort(1)[rows, links])
    return result


def reading_order(batch: Layout) -> Array:
    """Each part's rank from top to bottom, then from left to right."""
    top = np.round(batch.box[:, :, 1, 2] / batch.size[:, None, 2] * 50 + 0.123)
    return np.lexsort((batch.centre[..., 1], batch.centre[..., 0], -top)).argsort(1)


def _loses_category(batch: Layout, boxed: Array, rng: np.random.Generator) -> Array:
    """A graph alone does not tell a window from a cabinet, and whoever names no category means furniture."""
    furniture = np.array([not CATEGORIES[category].fit for category in batch.category])
    telling = np.isin(batch.label, [name for name, label in LABELS.items() if label.role is Role.FIXTURE]).any(1)
    return (rng.random(len(boxed)) < _NO_CATEGORY) & (furniture | boxed | telling)


def _hide_briefs(pins: Layout, rng: np.random.Generator) -> None:
    told = rng.random((len(pins.briefs), len(_TOLD))) < list(_TOLD.values())
    briefs = []
    for brief, category, (kind, grid, *made) in zip(pins.briefs, pins.category, told.tolist(), strict=True):
        said = (word if on else None for word, on in zip(vars(brief.made).values(), made, strict=False))
        briefs.append(
            Brief(brief.kind if kind and category else None, Construction(*said), brief.grid if grid else None)
        )
    pins.briefs = words(briefs)
    pins.cell[[brief.grid is None for brief in briefs]] = np.nan


def hide(batch: Layout, rng: np.random.Generator) -> tuple[Layout, Layout]:
    """The batch, resized at random where its size is given away, and the pins of a request for it."""
    objects, count = batch.parent.shape
    mode = rng.choice(len(_MODES), objects, p=_SHARES)
    chance = np.where(np.isnan(_MODES[mode]), np.clip(rng.uniform(-0.3, 1.2, (objects, 8)), 0, 1), _MODES[mode])
    label, box, body, joint, direction, origin, travel, size = rng.random((8, objects, count)) < chance.T[..., None]
    root, locked = batch.parent < 0, (mode == _LOCKED)[:, None] & box
    box = np.where(root, body, box)
    moves = batch.joint != FIXED
    joint, direction, origin, travel = (
        joint | locked,
        (direction | locked) & moves,
        (origin | locked) & moves,
        travel | locked,
    )
    sized = size[:, :1] & (rng.random((objects, 3)) < 0.8)

    aimed = (rng.random((objects, 1)) < _AIMED_ONLY * (mode == 1)[:, None]) & (rng.random((objects, count)) < 0.7)
    joint, direction = joint | aimed, direction | (aimed & (batch.joint == REVOLUTE))

    odd = (box.any(1) | sized.any(1)) & (rng.random(objects) < 0.4)
    scale = np.exp(odd[:, None] * (rng.normal(0.1, 0.3, (objects, 1)) + rng.normal(0, 0.15, (objects, 3))))
    batch = batch.copy()
    wider = rng.random((objects, 1)) < _WIDER_WORD
    for own in (own for own in LABELS.values() if own.like):
        batch.label[wider & (batch.label == own.name)] = own.like and own.like.name
    batch.size *= scale
    batch.box *= scale[:, None, None]
    batch.origin *= scale[:, None]
    batch.travel *= np.where(slides(batch.joint), np.abs(batch.direction * scale[:, None]).sum(-1), 1)

    # Blockouts and scanned objects are not exact, and an origin may lie anywhere on its axis.
    rough = np.maximum(rng.uniform(-0.012, 0.014, (objects, 1, 1, 1)), 0) * batch.size[:, None, None] * [0.8, 2.0, 0.8]
    shaken = batch.box + rough * rng.normal(size=(objects, count, 1, 3))
    shaken += np.minimum(rough, 0.3 * batch.extent[:, :, None]) * rng.uniform(-1.5, 1.5, batch.box.shape)
    along = batch.direction * batch.size[:, None] * rng.uniform(-0.5, 0.5, (objects, count, 1))
    pins = batch.copy()
    pins.category = np.where(_loses_category(batch, np.isin(mode, _BOXED), rng), UNKNOWN, batch.category)
    _hide_briefs(pins, rng)
    pins.label, pins.joint = np.where(label, batch.label, UNKNOWN), np.where(joint, batch.joint, -1)
    pins.box = np.where(box[..., None, None], shaken, np.nan)
    pins.size = np.where(box[root][:, None], pins.extent[root], np.where(sized, batch.size, np.nan))
    opening = np.where(~travel & (batch.travel < 0), -1, 1)[..., None]  # a direction alone is the way that it opens
    pins.direction = np.where(direction[..., None], opening * batch.direction, np.nan)
    pins.origin = np.where(origin[..., None], batch.origin + along, np.nan)
    pins.travel = np.where(travel & joint & ((batch.joint == REVOLUTE) | slides(batch.joint)), batch.travel, np.nan)
    return batch, pins
