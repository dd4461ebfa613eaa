"""Whether a result is what was asked for. These checks read the asset alone, and share no rule with the product."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

# From makers' catalogues: the least and greatest width, depth and height, in metres.
SIZES = {
    "wardrobe": (0.4, 4.6, 0.45, 0.7, 1.7, 2.45),
    "chest_of_drawers": (0.4, 2.1, 0.35, 0.56, 0.6, 1.5),
    "nightstand": (0.3, 0.7, 0.3, 0.5, 0.45, 0.75),
    "sideboard": (1.0, 2.6, 0.35, 0.55, 0.65, 1.0),
    "tv_bench": (1.0, 2.6, 0.3, 0.5, 0.35, 0.65),
    "bookcase": (0.4, 3.1, 0.24, 0.42, 0.9, 2.3),
    "display_cabinet": (0.4, 2.2, 0.3, 0.5, 1.4, 2.2),
    "filing_cabinet": (0.36, 1.0, 0.42, 0.72, 0.6, 1.7),
    "shoe_cabinet": (0.48, 1.4, 0.17, 0.36, 0.7, 1.9),
    "locker": (0.28, 2.6, 0.4, 0.56, 1.6, 2.05),
    "blanket_chest": (0.7, 1.4, 0.38, 0.6, 0.38, 0.65),
    "vanity": (0.45, 1.6, 0.4, 0.58, 0.78, 0.92),
    "trolley": (0.35, 1.1, 0.35, 0.55, 0.6, 0.9),
    "base_unit": (0.2, 1.3, 0.54, 0.63, 0.85, 0.94),
    "sink_unit": (0.5, 1.3, 0.54, 0.63, 0.85, 0.94),
    "corner_unit": (0.85, 1.35, 0.54, 0.63, 0.85, 0.94),
    "wall_unit": (0.2, 1.3, 0.27, 0.4, 0.34, 1.1),
    "tall_unit": (0.3, 0.95, 0.54, 0.63, 1.95, 2.4),
    "desk": (0.9, 2.1, 0.48, 0.85, 0.7, 0.8),
    "coffee_table": (0.8, 1.5, 0.45, 0.8, 0.35, 0.52),
    "side_table": (0.35, 0.65, 0.3, 0.62, 0.45, 0.72),
    "refrigerator": (0.42, 1.6, 0.42, 0.9, 0.48, 2.1),
    "dishwasher": (0.42, 0.8, 0.45, 0.68, 0.42, 0.92),
    "oven": (0.38, 1.55, 0.28, 0.78, 0.22, 1.45),
    "washing_machine": (0.4, 0.75, 0.4, 0.8, 0.65, 1.15),
    "microwave": (0.42, 0.8, 0.25, 0.56, 0.23, 0.5),
    "safe": (0.28, 0.9, 0.2, 0.8, 0.2, 1.7),
}


def way(part):
    """`left`, `right`, `top`, `bottom`, `lid`, `sliding`, `drawer`, `tilt` or `panel`; None for other parts."""
    joint, size = part.joint, np.subtract(part.box.max, part.box.min)
    if part.label not in ("door", "drawer", "lid", "panel"):
        return None
    if joint.type != "revolute":
        return "panel" if joint.type == "fixed" else "drawer" if part.label == "drawer" else "sliding"
    if part.label == "drawer" or size.argmin() == 2:
        return "tilt" if part.label == "drawer" else "lid"
    x, _, z = np.multiply(joint.direction, np.sign(sum(joint.range)))
    return ("right" if z > 0 else "left") if abs(z) > abs(x) else "bottom" if x > 0 else "top"


def fronts_of(asset):
    return [part for part in asset.parts if part.parent == asset.root.name and way(part) and not part.after]


def _face(asset, part):
    """Left, right, bottom and top, with a folding door's second leaf."""
    leaves = [part, *(leaf for leaf in asset.parts if leaf.parent == part.name and leaf.label == "door")]
    low, high = np.min([leaf.box.min for leaf in leaves], 0), np.max([leaf.box.max for leaf in leaves], 0)
    return low[0], high[0], low[2], high[2]


def flaws(asset, kind):
    """Why a result does not pass for its kind."""
    fronts, labels = fronts_of(asset), Counter(part.label for part in asset.parts)
    ways, (width, _, height) = Counter(map(way, fronts)), asset.size
    faces = np.array([_face(asset, part) for part in fronts if way(part) != "lid"]).reshape(-1, 4)
    sizes = faces[:, 1::2] - faces[:, ::2]
    covered, doors = sizes.prod(1).sum() / (width * height), ways["left"] + ways["right"] + ways["sliding"]
    only = lambda *wanted: bool(ways) and set(ways) <= set(wanted)  # noqa: E731
    alike = len(sizes) and np.ptp(sizes, axis=0).max() < 0.003
    cupboard = only("left", "right", "sliding", "drawer", "panel") and covered > 0.6
    looks = {
        "wardrobe": cupboard and doors and sizes[:, 1].max() > 1.05,
        "chest_of_drawers": only("drawer") and len(fronts) > 2 and covered > 0.55,
        "nightstand": only("drawer", "left", "right") and len(fronts) < 4,
        "sideboard": cupboard or (doors > 1 and covered > 0.5),
        "tv_bench": 0.15 < covered < 0.7,
        "bookcase": labels["shelf"] > 0 and covered < 0.42,
        "display_cabinet": cupboard and doors and sizes[:, 1].max() > 0.85,
        "filing_cabinet": only("drawer") and alike and len(set(faces[:, 0].round(2))) == 1 and sizes[0, 1] > 0.24,
        "shoe_cabinet": only("tilt") and alike and covered > 0.6,
        "locker": only("left", "right") and alike and covered > 0.7,
        "blanket_chest": any(way(p) == "lid" and p.box.max[0] - p.box.min[0] > 0.95 * width for p in fronts),
        "trolley": labels["wheel"] == 4,
        "corner_unit": cupboard and doors and ways["panel"],
        "sink_unit": cupboard and doors,
        "wall_unit": only("left", "right", "top") and covered > 0.9,
        "desk": only("drawer", "left", "right") and covered < 0.65,
        "refrigerator": only("left", "right", "drawer", "lid"),
        "oven": ways["bottom"] + doors > 0,
        "dishwasher": only("bottom", "drawer"),
        **dict.fromkeys(("vanity", "base_unit", "tall_unit"), cupboard),
        **dict.fromkeys(("coffee_table", "side_table"), only("drawer") and covered < 0.45),
    }
    limits = np.reshape(SIZES.get(kind, (0, np.inf) * 3), (3, 2))
    gripped = {part.parent for part in asset.parts if part.label in ("handle", "lever", "door")}
    checks = {
        "its kind": asset.kind == kind and not asset.made_from["conflicts"],
        "its size": ((limits[:, 0] <= asset.size) & (asset.size <= limits[:, 1])).all(),
        "its fronts": looks.get(kind, True),
        "a sliver": kind not in SIZES or not len(sizes) or (sizes.min(0) > (0.14, 0.04)).all(),
        "a handle": kind not in SIZES or all(part.name in gripped for part in fronts if way(part) != "panel"),
    }
    return [name for name, passed in checks.items() if not passed]


def random_fronts(rng, depth=2):
    """Nested lists, rows within stacks within rows, and their text."""
    words = ["door", "drawer", "drawer", "drawer", "open", "panel", "door:left", "door:right", "door:top"]
    words += ["door:bottom", "door:folding"]

    def grid(down, left):
        if not left or (left < depth and rng.random() < 0.5):
            return str(rng.choice(words))
        return down, [grid(not down, left - 1) for _ in range(rng.integers(2, 4))]

    def text(node):
        return node if isinstance(node, str) else f"({(' / ' if node[0] else ' ').join(map(text, node[1]))})"

    tree = grid(bool(rng.integers(2)), depth)
    return tree, text(tree)


def keeps_fronts(asset, tree):
    """Whether the fronts, in the order that they are listed, are the tree's and lie as it says."""
    left = iter(fronts_of(asset))

    def faces(node):
        if node == "open":
            return []
        if isinstance(node, str):
            part, (word, wanted) = next(left), re.fullmatch(r"(\w+):?(\w*)", node).groups()
            folds = any(leaf.parent == part.name and leaf.joint.follows for leaf in asset.parts)
            assert part.label == word and wanted in ("", "folding" if folds else way(part))
            return [_face(asset, part)]
        down, inner = node
        groups, end = [faces(each) for each in inner], None
        for step, group in enumerate(groups):
            if group:
                ends = -np.array(group)[:, 2:] if down else np.array(group)[:, :2]
                assert end is None or ends.min() - end[1] > (0.05 if step - end[0] > 1 else 0)
                end = step, ends.max()
        return [face for group in groups for face in group]

    try:
        faces(tree)
    except (AssertionError, StopIteration):
        return False
    return next(left, None) is None


def is_patchwork(asset):
    """Like fronts in more than two widths, or in rows that do not run across."""
    faces = np.array([_face(asset, part) for part in fronts_of(asset)]).round(3)
    rows = sorted({(bottom, top) for _, _, bottom, top in faces.tolist()})
    staggered = any(below[1] > above[0] for below, above in pairwise(rows))
    return staggered or (np.diff(np.sort(faces[:, 1] - faces[:, 0])) > 0.003).sum() > 1
