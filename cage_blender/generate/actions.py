"""What generating does to the scene, for buttons and the live mode alike."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from mathutils import Matrix

from cage.asset.mesh import Built
from cage.asset.types import Asset

from ..common import say_all
from ..documents import text_of
from ..rig import armature, find, provenance, record
from ..rig.build import build
from ..rig.edits import edits_of
from ..rig.record import Record
from ..rig.renew import Renewal
from . import held
from .survey import survey

_MOST_NOTES = 3


@dataclass(frozen=True)
class Order:
    """One generation: what the user asked for, and the request that also holds a rig's locks and hand edits."""

    asked: Asset
    request: Asset
    seed: int
    graph_seed: int | None = None  # None: the graph is drawn anew
    same: frozenset[str] = frozenset()  # the parts whose edits go on

    def command(self) -> tuple[str, dict[str, Any]]:
        return "generate", {"request": self.request, "seeds": [self.seed]}


def prepare(root: Any) -> Any:
    """Make sure that a rig can be changed, and that all its hand edits are known."""
    survey(find.require_local(root))
    return root


def order(root: Any, asked: Asset, seed: int, library: bool) -> Order:
    """What to ask the backend, so that a request and seed keep what was done to `root` by hand."""
    edits = edits_of(prepare(root)) if root else None
    if edits is None or not (edits.listed() or edits.locked):
        return Order(asked, asked, seed)
    asset, graph_seed = find.asset_of(root), record.read(root).graph_seed
    if not (asked.parts or edits.locked) and asked.category not in (None, asset.category):
        return Order(asked, asked, seed)
    request = held.with_fixed_graph(asked, asset, graph_seed)
    same = held.same_parts(request, asset)
    unchanged = seed == provenance.seed_of(asset) and held.lays_out_alike(asked, record.request_of(root))
    if unchanged and len(same) == len(request.parts):  # more pins would otherwise give another layout
        request = held.with_layout(request, asset)
    if locked := edits.locked & same:
        locked |= {part.name for part in asset.parts if part.parent in locked - {asset.root.name}} & same
        request = held.with_locks(request, asset, locked)
        if request.style in (None, asset.style) and not library:
            request = replace(request, style=asset.style, materials=(asset.materials or {}) | (request.materials or {}))
    request = held.with_places(request, asset, edits, same, seed)
    request = held.with_designs(request, asset, edits.designs & same, library)
    return Order(asked, request, seed, graph_seed, frozenset(same))


def deliver(context: Any, built: Built, made: Order, root: Any, like: Any = None) -> Any:
    """Show the answer to an order: in `root`, or else as a new rig, which has the hand edits of `like`."""
    source = root or like
    stored = record.read(source) if source else Record("", 0)
    gone = (deleted(source) & (made.same or held.same_parts(built.asset, find.asset_of(source)))) if source else set()
    shown = show(context, built, root, gone, moves=edits_of(like).moved if like else None)
    record.write(
        shown,
        Record(
            text_of(made.asked),
            provenance.seed_of(built.asset) if made.graph_seed is None else made.graph_seed,
            stored.frame if root else None,
            tuple(name for name in stored.joints if name in made.same),
            tuple(name for name in stored.designs or () if name in made.same),
        ),
    )
    return shown


def deleted(root: Any) -> set[str]:
    return {part.name for part in find.asset_of(root).parts} - find.parts(root).keys()


def show(
    context: Any,
    built: Built,
    root: Any,
    without: Collection[str],
    reset: Collection[str] = (),
    moves: dict[str, Matrix] | None = None,
    renewal: Renewal | None = None,
) -> Any:
    """Update `root` or add a rig, and say what became of the user's work. A rig that was selected whole stays so."""
    renewal = renewal or Renewal(root)
    whole = root and root.select_get() and all(obj.select_get() for obj in find.ours(root))
    root = build(context, built, root, renewal, without, reset, moves or {})
    armature.refresh(root, renewal)
    for obj in find.ours(root) if whole else ():
        obj.select_set(True)
    say_all(renewal.notes() + provenance.notes_of(built.asset)[:_MOST_NOTES])
    return root


def follow_blockout(root: Any, frame: Matrix | None, stay: bool = False) -> None:
    """Move a rig as its blockout has moved, so that one that was put elsewhere stays there."""
    stored = record.read(root)
    flat = None if frame is None else tuple(np.ravel(frame).tolist())
    if frame is None or flat == stored.frame:
        return
    if stored.frame:
        root.matrix_world = root.matrix_world @ Matrix(np.reshape(stored.frame, (4, 4))).inverted() @ frame
    elif not stay:
        root.matrix_world = frame
    record.write(root, replace(stored, frame=flat))


def update(context: Any, built: Built, made: Order, root: Any, frame: Matrix | None) -> Any:
    """Show an answer in `root`, or as a new rig on the blockout or else at the 3D cursor."""
    stay = bool(root and frame) and held.lays_out_alike(made.asked, record.request_of(root))
    shown = deliver(context, built, made, root)
    if root is None:
        shown.location = context.scene.cursor.location
    follow_blockout(shown, frame, stay)
    return shown
