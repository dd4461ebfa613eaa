"""What generating does to the scene, for buttons and the live mode alike."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from mathutils import Matrix

from cage.asset.mesh import Built
from cage.asset.types import Asset
from cage.errors import some_of

from ..common import say_all, status
from ..documents import text_of
from ..rig import armature, find, provenance, record
from ..rig.build import build
from ..rig.edits import edits_of
from ..rig.places import frame_of, in_world
from ..rig.record import Record
from ..rig.renew import Renewal
from . import brief, held, renames
from .renames import Keys, Renames
from .survey import mend, survey

_MOST_NOTES = 3


@dataclass(frozen=True)
class Order:
    """One generation: what the user asked for, and the request that also holds a rig's locks and hand edits."""

    asked: Asset
    request: Asset
    seed: int
    keys: Keys
    renamed: Renames  # of the rig's parts
    graph_seed: int | None = None  # None: the graph is drawn anew
    same: frozenset[str] = frozenset()  # the parts whose edits go on
    overruled: frozenset[str] = frozenset()  # of those, the ones whose lock or edited joint the request contradicts

    def command(self) -> tuple[str, dict[str, Any]]:
        return "generate", {"request": self.request, "seeds": [self.seed]}


def prepare(root: Any) -> Any:
    """Make sure that a rig can be changed, and that all its hand edits are known."""
    survey(find.require_local(root))
    mend(root)
    return root


def order(root: Any, asked: Asset, seed: int, library: bool, keys: Keys | None = None) -> Order:
    """What to ask the backend, so that a request and seed keep what was done to `root` by hand.

    `keys` are those of the graph that the request comes from, if that is not the rig's own.
    """
    if not root:
        return Order(asked, asked, seed, keys or {}, Renames({}))
    stored = record.read(prepare(root))
    keys = stored.keys if keys is None else keys
    renamed = renames.in_rig(root, asked, keys)
    plain, edits = Order(asked, asked, seed, keys, renamed), renamed.edits(edits_of(root))
    if not (edits.listed() or edits.locked):
        return plain
    asset, graph_seed = renamed.asset(find.asset_of(root)), stored.graph_seed
    answered = _answered(root, plain)
    if not asked.parts and brief.is_another_kind(asked, answered, asset):
        return plain
    if not (asked.parts or edits.locked) and asked.category not in (None, asset.category):
        return plain
    request = brief.with_fixed_graph(asked, answered, asset, graph_seed)
    same = held.same_parts(request, asset)
    displaced = brief.displaced(request, answered, asset) & same
    staying = same - displaced
    unchanged = seed == provenance.seed_of(asset) and held.lays_out_alike(asked, answered)
    if unchanged and len(same) == len(request.parts):  # more pins would otherwise give another layout
        request = held.with_layout(request, asset)
    if locked := held.with_dependants(asset, edits.locked & staying) & staying:
        same_style = request.style in (None, asset.style) and not library
        request = brief.matching(held.with_locks(request, asset, locked, seed), asset, locked, same_style)
        if same_style:
            request = replace(request, style=asset.style, materials=(asset.materials or {}) | (request.materials or {}))
    request = held.with_places(request, asset, edits, staying, seed)
    request = brief.with_free_ways(request, edits.joints & staying)
    request = held.with_designs(request, asset, edits.designs & same, library)
    overruled = frozenset(displaced & (edits.locked | edits.joints))
    return replace(plain, request=request, graph_seed=graph_seed, same=frozenset(same), overruled=overruled)


def _answered(root: Any, made: Order) -> Asset:
    """The request that a rig answers, in the names of an order."""
    return renames.in_graph(root, made.asked, made.keys).asset(record.request_of(root))


def deliver(context: Any, built: Built, made: Order, root: Any, like: Any = None) -> Any:
    """Show the answer to an order: in `root`, or else as a new rig, which has the hand edits of `like`."""
    source, renamed, gone = root or like, made.renamed, frozenset[str]()
    stored = record.read(source) if source else Record("", 0)
    if source and (gone := renamed.each(deleted(source))):
        gone &= made.same or held.same_parts(built.asset, renamed.asset(find.asset_of(source)))
    if root:
        renamed.apply(root)
    shown = show(context, built, root, gone, moves=renamed.edits(edits_of(like)).moved if like else None)
    record.write(
        shown,
        Record(
            text_of(made.asked),
            provenance.seed_of(built.asset) if made.graph_seed is None else made.graph_seed,
            stored.frame if root else None,
            tuple(sorted(renamed.each(stored.joints) & made.same - made.overruled)),
            tuple(sorted(renamed.each(stored.designs or ()) & made.same)),
            dict(made.keys),
        ),
    )
    if made.overruled:
        names = some_of(sorted(made.overruled), _MOST_NOTES, ", ")
        say_all([f"the new fronts or construction overrule what was locked or edited on {names}", status.message])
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
    with renewal.in_one_go():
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
        frame = in_world(root) @ Matrix(np.reshape(stored.frame, (4, 4))).inverted() @ frame
    if stored.frame or not stay:
        root.matrix_world = frame @ frame_of(root).inverted()
    record.write(root, replace(stored, frame=flat))


def update(context: Any, built: Built, made: Order, root: Any, frame: Matrix | None) -> Any:
    """Show an answer in `root`, or as a new rig on the blockout or else at the 3D cursor."""
    stay = bool(root and frame) and held.lays_out_alike(made.asked, _answered(root, made))
    shown = deliver(context, built, made, root)
    if root is None:
        shown.location = context.scene.cursor.location
    follow_blockout(shown, frame, stay)
    return shown
